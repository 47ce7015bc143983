//! The agents' data: their states, variables, timers and queued events.
//!
//! ```text
//!   agent id ──slots──► slot ──► slots.sets[slot]       its active set
//!                            └─► cells, column by slot  its variables, timers and history
//! ```
//!
//! An agent keeps its id for life. Its slot changes, because agents in the same active set are kept side by side.

mod cells;
mod clock;
mod groups;
mod mail;
mod slots;
mod texts;

pub use cells::{Address, Cells, Layout};
pub use clock::{Clock, timer};
pub use mail::{Delayed, Message, QueueIsFull};
pub use slots::{AgentId, Slots};
pub use texts::Dictionary;

use super::errors;
use super::simd::BLOCK;
use crate::compile::{Program, column, scalar};
use crate::diagnostic::Error;
use crate::rules::VACANT;
use groups::Groups;
use mail::{CurrentEvent, DelayedSends, Mailboxes};

#[derive(Clone, Debug, Default)]
pub struct Storage {
    pub slots: Slots,
    pub groups: Groups,
    pub cells: Cells,
    pub clock: Clock,
    pub seed: u64,
    /// False only if no timer has ever held a [sentinel](timer::is_sentinel), so that all can be compared as times.
    pub has_sentinels: bool,
    pub mailboxes: Mailboxes,
    pub delayed: DelayedSends,
    pub event: CurrentEvent,
    pub texts: Dictionary,
}

/// A quarter more at a time: doubling would waste up to half of a crowd's memory.
fn grown(slots: usize) -> usize {
    slots + slots / 4
}

impl Storage {
    pub fn new(program: &Program, seed: u64) -> Self {
        Self { cells: Cells::new(program), seed, ..Self::default() }
    }

    /// The agent's slot.
    #[inline(always)]
    pub fn slot(&self, agent: AgentId) -> Result<usize, Error> {
        match self.slots.find(agent) {
            Some(slot) => Ok(slot),
            None => Err(errors::no_agent(agent, (agent as usize) < self.slots.len())),
        }
    }

    /// Takes the memory for that many agents and their first growth, which then leaves no gap in the heap.
    pub fn reserve(&mut self, agents: usize) -> Result<(), Error> {
        let room = grown(agents + BLOCK).next_multiple_of(BLOCK);
        self.cells.reserve(Layout { room, ..self.cells.layout().with(column::BORN) })?;
        self.slots.grow(0, room.max(self.slots.len()))
    }

    /// Adds vacant slots. This may change the [`Layout`].
    pub fn grow(&mut self, count: usize) -> Result<(), Error> {
        let (start, end, mut layout) = (self.slots.len(), self.slots.len() + count, self.cells.layout());
        if self.clock.now > 0.0 {
            layout = layout.with(column::BORN);
        }
        if end > layout.room {
            layout.room = end.max(grown(start)).next_multiple_of(BLOCK);
        }
        self.cells.lay_out(layout)?;
        self.slots.grow(count, layout.room)?;
        self.mailboxes.make_room(end);
        Ok(())
    }

    pub fn remove(&mut self, slot: usize) {
        self.delayed.edit(&mut self.cells, self.slots.ids[slot], slot, &mut |list| *list = Vec::new());
        self.cells.clear(slot);
        self.slots.assign(slot, VACANT);
        self.slots.free_ids.push(self.slots.ids[slot]);
    }

    /// Brings [`groups`](Self::groups) up to date, moving the agents that have changed state.
    pub fn regroup(&mut self) {
        self.groups.update(&mut self.slots, &mut self.cells);
    }

    /// Sets what expressions read as `time` and `dt`.
    #[inline(always)]
    pub fn set_time(&mut self, now: f64, dt: f64) {
        (self.cells[scalar::DT], self.cells[scalar::NOW]) = (dt, now);
        if !self.cells.moment.is_shared() {
            self.cells.reset_moments();
        }
    }

    /// Sets the agent's moment to the deadline of a timer that is about to fire, but not before this tick's start.
    #[inline(always)]
    pub fn go_to_deadline(&mut self, slot: usize, deadline: f64) {
        let tick_start = self.cells[scalar::TICK_START];
        *self.cells.moment(slot) = if deadline < tick_start { tick_start } else { deadline };
    }

    /// The first deadline among the agent's timers in these columns.
    #[inline(always)]
    pub fn earliest_deadline(&self, timers: &[u32], slot: usize) -> f64 {
        let mut earliest = timer::NEVER;
        for &column in timers {
            earliest = timer::sooner(earliest, self.clock.deadline(self.cells.get(column, slot)));
        }
        earliest
    }

    /// Whether the timer is due at the agent's moment.
    #[inline(always)]
    pub fn is_due(&self, timer: f64, slot: usize) -> bool {
        self.clock.deadline(timer) <= self.cells.values[self.cells.moment.at(slot)]
    }

    /// Copies a column out, by id. `out` has one value for each id.
    pub fn read(&self, column: u32, out: &mut [f64]) {
        let (column, slots) = (self.cells.column(column), &self.slots.by_id[..out.len()]);
        for id in 0..out.len() {
            out[id] = column[slots[id] as usize];
        }
    }

    /// The inverse of [`read`](Self::read). A removed agent's value stays 0.
    pub fn write(&mut self, column: u32, is_boolean: bool, values: &[f64]) {
        let (column, ids) = (&mut self.cells.column_mut(column)[..values.len()], &self.slots.ids[..values.len()]);
        for slot in 0..values.len() {
            let value = values[ids[slot] as usize];
            column[slot] = if is_boolean { u8::from(value != 0.0).into() } else { value };
        }
        self.slots.free_ids.iter().for_each(|&agent| column[self.slots.by_id[agent as usize] as usize] = 0.0);
    }
}
