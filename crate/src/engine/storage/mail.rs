//! Events on their way to an agent, and the fields of the one that is being handled.

use std::collections::VecDeque;

use super::cells::Cells;
use super::clock::timer::NEVER;
use super::slots::AgentId;
use super::texts::Dictionary;
use crate::compile::{EventId, Payload, Program, column};
use crate::definition::{Scalar, Value, limits};
use crate::engine::simd::WIDTH;

#[derive(Clone, Debug)]
pub struct Message {
    pub event: EventId,
    pub payload: Payload,
}

#[derive(Clone, Debug)]
pub struct Delayed {
    pub timer: f64,
    pub message: Message,
}

/// The agent has as many events waiting as it may, and the new one was dropped.
pub struct QueueIsFull;

#[derive(Clone, Debug, Default)]
struct Mailbox {
    raised: VecDeque<Message>,
    sent: VecDeque<Message>,
}

/// The events that agents have raised or sent to themselves. A chunk empties its mailboxes before the next one runs,
/// so there is one for each lane, and not for each agent.
#[derive(Clone, Debug, Default)]
pub struct Mailboxes {
    by_lane: Vec<Mailbox>,
    /// Messages in all of them.
    count: usize,
}

impl Mailboxes {
    pub(super) fn make_room(&mut self, slots: usize) {
        self.by_lane.resize_with(slots.min(WIDTH), Mailbox::default);
    }

    pub fn are_all_empty(&self) -> bool {
        self.count == 0
    }

    pub fn has_mail(&self, slot: usize) -> bool {
        let Mailbox { raised, sent } = &self.by_lane[slot % WIDTH];
        !raised.is_empty() || !sent.is_empty()
    }

    pub fn post(&mut self, slot: usize, message: Message, is_raised: bool) -> Result<(), QueueIsFull> {
        let Mailbox { raised, sent } = &mut self.by_lane[slot % WIDTH];
        let queue = if is_raised { raised } else { sent };
        if queue.len() >= limits::WAITING_EVENTS {
            return Err(QueueIsFull);
        }
        queue.push_back(message);
        self.count += 1;
        Ok(())
    }

    /// Raised events come before sent ones.
    pub fn take_next(&mut self, slot: usize) -> Option<Message> {
        let Mailbox { raised, sent } = &mut self.by_lane[slot % WIDTH];
        let message = raised.pop_front().or_else(|| sent.pop_front())?;
        self.count -= 1;
        Some(message)
    }

    pub(super) fn each_field(&self, visit: &mut dyn FnMut(f64)) {
        for Mailbox { raised, sent } in &self.by_lane {
            raised.iter().chain(sent).for_each(|message| message.payload.iter().for_each(|field| visit(field.1)));
        }
    }

    pub fn discard(&mut self, slot: usize) {
        let Mailbox { raised, sent } = std::mem::take(&mut self.by_lane[slot % WIDTH]);
        self.count -= raised.len() + sent.len();
    }
}

/// The events that agents have sent with a delay. The column `NEXT_SEND` always holds each agent's earliest timer.
#[derive(Clone, Debug, Default)]
pub struct DelayedSends {
    /// In the order they were made. It ends after the last agent that has had one.
    pub(super) by_id: Vec<Vec<Delayed>>,
}

impl DelayedSends {
    pub fn of(&self, agent: AgentId) -> &[Delayed] {
        self.by_id.get(agent as usize).map_or(&[], Vec::as_slice)
    }

    pub fn iter(&self) -> impl Iterator<Item = (AgentId, &Delayed)> {
        (0..).zip(&self.by_id).flat_map(|(agent, list)| list.iter().map(move |send| (agent, send)))
    }

    pub fn post(&mut self, cells: &mut Cells, agent: AgentId, slot: usize, send: Delayed) -> Result<(), QueueIsFull> {
        if send.timer == NEVER {
            return Ok(());
        }
        if self.by_id.len() <= agent as usize {
            self.by_id.resize_with(agent as usize + 1, Vec::new);
        }
        let list = &mut self.by_id[agent as usize];
        if list.len() >= limits::WAITING_EVENTS || list.try_reserve(1).is_err() {
            return Err(QueueIsFull);
        }
        let next = cells.cell(column::NEXT_SEND, slot);
        *next = next.min(send.timer);
        list.push(send);
        Ok(())
    }

    /// Changes the agent's list, if it has any.
    pub fn edit(&mut self, cells: &mut Cells, agent: AgentId, slot: usize, edit: &mut dyn FnMut(&mut Vec<Delayed>)) {
        if let Some(list) = self.by_id.get_mut(agent as usize).filter(|list| !list.is_empty()) {
            edit(list);
            *cells.cell(column::NEXT_SEND, slot) = list.iter().map(|it| it.timer).fold(NEVER, f64::min);
        }
    }
}

/// Keeps the scalars that `event.<field>` reads true to the event that is being handled.
#[derive(Clone, Debug, Default)]
pub struct CurrentEvent {
    /// The fields of the event that the caller sent. They come back after each queued event.
    pub(super) from_caller: Payload,
    /// The fields that are there now.
    loaded: Vec<u32>,
}

impl CurrentEvent {
    /// A call must end by setting this back to nothing.
    pub fn set_from_caller(&mut self, program: &Program, cells: &mut Cells, payload: &[(u32, f64)]) {
        self.from_caller.clear();
        payload.iter().for_each(|&field| self.from_caller.push(field));
        self.load(program, cells, None);
    }

    /// Loads a queued event's fields, or with `None` the caller's.
    pub fn load(&mut self, program: &Program, cells: &mut Cells, payload: Option<&Payload>) {
        while let Some(field) = self.loaded.pop() {
            let scalar = program.field_scalars[field as usize];
            cells[scalar] = program.scalars[scalar as usize];
        }
        for &(field, value) in payload.unwrap_or(&self.from_caller) {
            if let Some(&scalar) = program.field_scalars.get(field as usize) {
                cells[scalar] = value;
                self.loaded.push(field);
            }
        }
    }

    pub fn to_value(&self, program: &Program, cells: &Cells, texts: &Dictionary) -> Value {
        let (mut members, mut at) = (Vec::new(), 0);
        while let Some(&field) = self.loaded.get(at) {
            let kind = program.field_kinds[field as usize];
            at += kind.width();
            let own = [field, self.loaded.get(at - 1).copied().unwrap_or(field)];
            let value = Scalar::from_cells(kind, own.map(|field| cells[program.field_scalars[field as usize]]));
            members.push((program.field_name(field).to_owned(), texts.show(program, value)));
        }
        Value::Object(members)
    }
}
