//! What running a table has to tell the caller: notices, counts, and why a call failed.

mod details;
mod notices;

pub use details::{CallExplanation, Detail, GuardExplanation, HeldProgress, PartExplanation, Side};
pub use notices::{Audience, Notice, Notices, Record, Tag};

use super::storage::AgentId;
use crate::compile::{Program, RuleId};
use crate::definition::limits;
use crate::diagnostic::Error;

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub notices: Notices,
    /// By rule, since the table last changed.
    pub fire_counts: Vec<u64>,
    /// The rule that fired last, to name an endless loop.
    pub last_rule: RuleId,
    /// What this call has spent of its budget, in operations.
    pub work: u64,
    /// The error that this call will return when it ends. The other agents still finish their step.
    pub failure: Option<(AgentId, Error)>,
}

impl Report {
    pub fn new(program: &Program) -> Self {
        Self { fire_counts: vec![0; program.rules.len()], ..Self::default() }
    }

    #[inline(always)]
    pub fn count_firing(&mut self, rule: RuleId, agents: u32) {
        self.fire_counts[rule as usize] += u64::from(agents);
        self.last_rule = rule;
    }

    pub fn is_over_budget(&self) -> bool {
        self.work > limits::WORK
    }

    /// Of several agents' failures the lowest id's is kept, whatever order they ran in.
    #[cold]
    pub fn fail(&mut self, agent: AgentId, error: &dyn Fn() -> Error) {
        if self.failure.as_ref().is_none_or(|(earlier, _)| agent < *earlier) {
            self.failure = Some((agent, error()));
        }
    }
}
