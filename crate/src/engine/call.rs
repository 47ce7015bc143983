//! What goes before and after each call: its budget, its payload and its refusal.

use super::lanes::One;
use super::single::over_budget;
use super::stages::Errand;
use super::{AgentId, Crowd, Host};
use crate::compile::{EventId, RuleId};
use crate::definition::text::number_text;
use crate::definition::{Error, limits};

/// Calls that listeners make count toward the limits of the call that set them off.
#[derive(Clone, Debug, Default)]
pub(super) struct Chain {
    continues: bool,
    /// By id: passes fired by such calls.
    pub fired: Vec<u32>,
    trail: Vec<RuleId>,
}

impl Crowd {
    /// Makes the next call count toward the limits of the last one, as a listener's calls must.
    pub fn continue_call(&mut self) {
        (self.chain.continues, self.needs_care) = (true, true);
    }

    /// Whether the call has left no notice and no error.
    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        self.memory.notices.is_empty() && self.memory.failure.is_none()
    }

    /// Returns whether this call continues the last one, or `None` if that has used up the budget.
    #[inline(always)]
    pub(super) fn begin(&mut self) -> Option<bool> {
        if self.needs_care && self.take_care() {
            return (!self.memory.is_over_budget()).then_some(true);
        }
        (self.memory.work, self.planner.work) = (0, 0);
        Some(false)
    }

    #[cold]
    #[inline(never)]
    fn take_care(&mut self) -> bool {
        if self.routes.mode != self.mode() {
            self.forget_routes();
        }
        // The call after a chain has that chain to clear away.
        self.needs_care = std::mem::take(&mut self.chain.continues);
        if self.needs_care {
            // About what a listener's call costs in JavaScript.
            self.memory.work += 100;
        } else {
            self.chain.fired.clear();
        }
        self.needs_care
    }

    #[cold]
    #[inline(never)]
    pub(super) fn refuse_over_budget(&mut self) {
        self.memory.failure = Some((0, over_budget()));
    }

    #[cold]
    #[inline(never)]
    pub(super) fn refuse_dt(&mut self, dt: f64) {
        let help = "Pass the seconds since the last tick: 0 or more, and few enough for the clock to stay finite.";
        self.memory.failure = Some((0, Error::new("bad-dt", &format!("dt is {}", number_text(dt)), help)));
    }

    #[inline(never)]
    pub(super) fn load_payload(&mut self, payload: &[(u32, f64)]) {
        self.memory.call_payload.clear();
        payload.iter().for_each(|&field| self.memory.call_payload.push(field));
        self.memory.load_fields(&self.program, None);
    }

    #[inline(never)]
    pub(super) fn send_with_care(
        &mut self,
        host: &mut dyn Host,
        agent: AgentId,
        event: EventId,
        payload: &[(u32, f64)],
    ) -> bool {
        let begun = self.begin().ok_or_else(over_budget).and_then(|continues| Ok((continues, self.slot(agent)?)));
        let Ok((continues, slot)) = begun.map_err(|error| self.memory.failure = Some((agent, error))) else {
            return false;
        };
        self.load_payload(payload);
        let (taken, fired) = self.run_one(host, One(slot), Errand::Event(event));
        self.load_payload(&[]);
        if continues {
            self.count_toward_chain(agent, One(slot), fired);
        }
        taken
    }

    #[cold]
    fn count_toward_chain(&mut self, agent: AgentId, lane: One, fired: u32) {
        let Crowd { chain, memory, .. } = self;
        chain.fired.resize(chain.fired.len().max(agent as usize + 1), 0);
        chain.fired[agent as usize] += fired;
        if fired > 0 {
            chain.trail.drain(..chain.trail.len().saturating_sub(16));
            chain.trail.push(memory.last_rule);
        }
        if chain.fired[agent as usize] >= limits::INSTANT_ROWS {
            let trail = chain.trail.clone();
            self.stop_loop(lane, &trail);
        }
    }
}
