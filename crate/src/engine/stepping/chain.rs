//! Catches an endless loop that goes through a listener: a row fires, the listener sends an event, and so on.

use super::agent::Agent;
use crate::compile::RuleId;
use crate::definition::limits;

/// How many of the rows that fired last are kept, to name the loop.
const TRAIL: usize = 16;

/// What has fired in the calls that listeners have made, since the call that set them off.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    /// By id: how many passes.
    fired: Vec<u32>,
    trail: Vec<RuleId>,
}

impl Chain {
    pub fn clear(&mut self) {
        self.fired.clear();
    }

    /// Adds what one call has fired, and stops the agent if that takes it to the limit.
    #[cold]
    pub fn count(&mut self, agent: &mut Agent, fired: u32) {
        let context = &agent.interpreter.context;
        let id = context.storage.slots.ids[agent.slot] as usize;
        self.fired.resize(self.fired.len().max(id + 1), 0);
        self.fired[id] += fired;
        if fired > 0 {
            self.trail.drain(..self.trail.len().saturating_sub(TRAIL));
            self.trail.push(context.report.last_rule);
        }
        if self.fired[id] >= limits::INSTANT_ROWS {
            agent.stop_loop(&self.trail);
        }
    }
}
