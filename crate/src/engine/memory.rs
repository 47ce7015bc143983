//! Everything that running code reads and writes.

use super::batch::{Left, Waiting};
use super::cells::Cells;
use super::chunk::WIDTH;
use super::mail::{Delayed, Mailbox, Message};
use super::store::Store;
use super::timer::{Clock, NEVER, sooner};
use super::{AgentId, Notices, Payload};
use crate::compile::{Program, RuleId, column, scalar};
use crate::definition::{Error, Value, limits};

#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    pub store: Store,
    pub cells: Cells,
    pub waiting: Waiting,
    pub left: Left,
    pub clock: Clock,
    pub seed: u64,
    /// False only if no timer has ever held a [mark](super::timer::is_mark).
    pub has_marks: bool,

    /// By lane.
    pub mailboxes: Vec<Mailbox>,
    /// Messages in all of them.
    pub mail: usize,
    /// By id, in the order they were made. Only as long as it needs to be.
    pub delayed: Vec<Vec<Delayed>>,
    /// The fields that came with the host's event.
    pub call_payload: Payload,
    /// The fields that the current event has filled.
    loaded_fields: Vec<u32>,

    pub notices: Notices,
    /// By rule.
    pub fire_counts: Vec<u64>,
    pub last_rule: RuleId,
    /// Operations run in this call.
    pub work: u64,
    /// Why this call will throw when it ends.
    pub failure: Option<(AgentId, Error)>,
    /// While `explain` runs, events and notices go nowhere.
    pub is_rehearsal: bool,
}

impl Memory {
    pub fn new(program: &Program, seed: u64) -> Self {
        Self { cells: Cells::new(program), seed, fire_counts: vec![0; program.rules.len()], ..Self::default() }
    }

    #[inline(always)]
    pub fn mailbox(&mut self, slot: usize) -> &mut Mailbox {
        &mut self.mailboxes[slot % WIDTH]
    }

    /// The first deadline among the agent's timers in these columns.
    #[inline(always)]
    pub fn earliest_of(&self, timers: &[u32], slot: usize) -> f64 {
        let mut earliest = NEVER;
        for &column in timers {
            earliest = sooner(earliest, self.clock.deadline(self.cells.get(column, slot)));
        }
        earliest
    }

    #[inline(always)]
    pub fn is_due(&self, timer: f64, slot: usize) -> bool {
        self.clock.deadline(timer) <= self.cells.values[self.cells.moment.at(slot)]
    }

    #[inline(always)]
    pub fn set_time(&mut self, now: f64, dt: f64) {
        (self.cells[scalar::DT], self.cells[scalar::NOW]) = (dt, now);
        if !self.cells.moment.is_shared() {
            self.cells.reset_moments();
        }
    }

    #[inline(always)]
    pub fn count_firing(&mut self, rule: RuleId, agents: u32) {
        self.fire_counts[rule as usize] += u64::from(agents);
        self.last_rule = rule;
    }

    /// What is overdue from before this tick happens at its start.
    #[inline(always)]
    pub fn go_to_deadline(&mut self, slot: usize, deadline: f64) {
        let tick_start = self.cells[scalar::TICK_START];
        *self.cells.moment(slot) = if deadline < tick_start { tick_start } else { deadline };
    }

    /// Makes `event.<field>` read this payload, or with `None` that of the host's event.
    #[inline(never)]
    pub fn load_fields(&mut self, program: &Program, payload: Option<&Payload>) {
        let payload = payload.unwrap_or(&self.call_payload);
        while let Some(field) = self.loaded_fields.pop() {
            self.cells[program.field_scalars[field as usize]] = 0.0;
        }
        for &(field, value) in payload {
            if let Some(&slot) = program.field_scalars.get(field as usize) {
                self.cells[slot] = value;
                self.loaded_fields.push(field);
            }
        }
    }

    pub fn loaded_payload(&self, program: &Program) -> Value {
        let value = |field: u32| Value::Number(self.cells[program.field_scalars[field as usize]]);
        Value::Object(self.loaded_fields.iter().map(|&it| (program.fields.name(it).to_owned(), value(it))).collect())
    }

    /// Of several agents' failures the lowest id's is kept, whatever order they ran in.
    #[cold]
    pub fn fail(&mut self, slot: usize, error: &dyn Fn() -> Error) {
        let agent = self.store.ids[slot];
        if self.failure.as_ref().is_none_or(|(earlier, _)| agent < *earlier) {
            self.failure = Some((agent, error()));
        }
    }

    pub fn is_over_budget(&self) -> bool {
        self.work > limits::WORK
    }

    pub fn post(&mut self, slot: usize, message: Message, is_raised: bool) {
        let mailbox = self.mailbox(slot);
        let queue = if is_raised { &mut mailbox.raised } else { &mut mailbox.sent };
        if queue.len() >= limits::WAITING_EVENTS {
            return self.fail(slot, &too_many_events);
        }
        queue.push_back(message);
        self.mail += 1;
    }

    pub fn post_later(&mut self, slot: usize, delayed: Delayed) {
        if delayed.timer == NEVER {
            return;
        }
        let agent = self.store.ids[slot] as usize;
        if self.delayed.len() <= agent {
            self.delayed.resize_with(agent + 1, Vec::new);
        }
        let list = &mut self.delayed[agent];
        if list.len() >= limits::WAITING_EVENTS || list.try_reserve(1).is_err() {
            return self.fail(slot, &too_many_events);
        }
        let next = self.cells.cell(column::NEXT_SEND, slot);
        *next = next.min(delayed.timer);
        list.push(delayed);
    }

    /// Changes the agent's delayed sends, and keeps its column of the earliest true.
    pub fn edit_delayed(&mut self, slot: usize, edit: &mut dyn FnMut(&mut Vec<Delayed>)) {
        if let Some(list) = self.delayed.get_mut(self.store.ids[slot] as usize).filter(|list| !list.is_empty()) {
            self.work += list.len() as u64;
            edit(list);
            *self.cells.cell(column::NEXT_SEND, slot) = list.iter().map(|it| it.timer).fold(NEVER, f64::min);
        }
    }
}

fn too_many_events() -> Error {
    let message = "an agent has more events waiting than the limit of 10,000, so the newest were dropped";
    Error::new("limit", message, "Look for a row that sends more events than it handles.")
}
