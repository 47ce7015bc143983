//! The budget of a whole call. Ordinary work is free, so that a long run of a large crowd is never refused.

use crate::world::limits;

/// In the engine's units, of which a transition costs about ten.
const FREE_PER_RUN: u64 = 32;
const FREE_PER_AGENT: u64 = 256;
const FREE_PER_STEP: u64 = 1_024;
/// Rounds of replies to replies that a step gets for nothing, and the cost of each reply after them.
const FREE_ROUNDS: usize = 8;
const REPLY: u64 = 50;

/// Work on timers, cascades and replies, beyond what the agents would ordinarily need.
#[derive(Debug, Default)]
pub struct Budget {
    /// In the earlier steps of this call.
    earlier: u64,
    /// In this step or input, and how much of that is free.
    spent: u64,
    free: u64,
}

impl Budget {
    pub fn begin(&mut self, population: usize) {
        *self = Budget { earlier: self.earlier, spent: 0, free: FREE_PER_STEP + FREE_PER_AGENT * population as u64 };
    }

    pub fn charge_run(&mut self, work: u64) {
        self.spent += work.saturating_sub(FREE_PER_RUN);
    }

    pub fn charge_reply(&mut self, round: usize) {
        self.spent += if round < FREE_ROUNDS { 0 } else { REPLY };
    }

    fn excess(&self) -> u64 {
        self.spent.saturating_sub(self.free)
    }

    /// Whether this step or input is over the limit by itself, and must be cut short.
    pub fn is_runaway(&self) -> bool {
        self.excess() > limits::CALL_WORK
    }

    /// Adds a finished step to its call, and returns whether the call is over the limit.
    pub fn end_step(&mut self) -> bool {
        self.earlier += self.excess();
        self.earlier > limits::CALL_WORK
    }
}
