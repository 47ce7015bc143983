//! Calls of `send_to`, `shoot` and `spawn`, which wait for the end of the step.

use super::agents::AgentId;
use crate::compile::heap_sort;
use crate::world::limits;

/// A call counts once more toward the limit for every so many arguments, which keeps the memory bounded too.
const ARGUMENTS_PER_MESSAGE: usize = 8;

#[derive(Debug, Default)]
pub struct Outbox {
    pending: Vec<PendingEffect>,
    arguments: Vec<f64>,
    /// Calls and deliveries so far in this step or input.
    pub traffic: usize,
}

/// One call. They sort by agent, and then in the order they were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PendingEffect {
    pub agent: AgentId,
    order: u32,
    pub site: u32,
    /// The range of its arguments in the outbox.
    start: u32,
    end: u32,
}

impl Outbox {
    pub fn push(&mut self, agent: AgentId, site: u32, arguments: impl ExactSizeIterator<Item = f64>) {
        self.traffic += 1 + arguments.len() / ARGUMENTS_PER_MESSAGE;
        if !self.is_over_limit() {
            let (order, start) = (self.pending.len() as u32, self.arguments.len() as u32);
            self.arguments.extend(arguments);
            self.pending.push(PendingEffect { agent, order, site, start, end: self.arguments.len() as u32 });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    pub fn is_over_limit(&self) -> bool {
        self.traffic > limits::MESSAGES
    }

    /// Takes the calls so far, in the order they are to run. Their arguments stay until `clear`.
    pub fn take_round(&mut self) -> Vec<PendingEffect> {
        heap_sort(&mut self.pending);
        std::mem::take(&mut self.pending)
    }

    pub fn arguments_of(&self, effect: PendingEffect) -> &[f64] {
        &self.arguments[effect.start as usize..effect.end as usize]
    }

    pub fn clear(&mut self) {
        self.pending.clear();
        self.arguments.clear();
    }
}
