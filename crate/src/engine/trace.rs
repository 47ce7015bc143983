//! Evaluates a guard part by part, keeping the values that it saw.

use std::ops::Range;

use serde::Serialize;

use super::interpret::{Activity, Interpreter};
use super::lanes::{Lanes, One, Selection};
use crate::compile::{Code, Part, Rule, RuleId, column};
use crate::definition::text::utf16_offset;
use crate::definition::{Scalar, Value};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GuardExplanation {
    pub text: String,
    pub value: bool,
    pub parts: Vec<PartExplanation>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PartExplanation {
    pub text: String,
    /// In UTF-16 units.
    pub span: [u32; 2],
    pub value: bool,
    /// False if `and` or `or` had its answer before this part.
    pub reached: bool,
    pub left: Option<Side>,
    pub operator: Option<&'static str>,
    pub right: Option<Side>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Side {
    pub text: String,
    pub value: Value,
}

/// What stood behind a transition or a dropped event.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Detail {
    /// With only the parts that were reached.
    pub guard: Option<GuardExplanation>,
    /// Those fields of the event that the machine reads.
    pub payload: Value,
}

impl Interpreter<'_> {
    /// Runs `body`, and takes back the random numbers that it draws.
    pub fn peek<T>(&mut self, agent: One, body: &mut dyn FnMut(&mut Self) -> T) -> T {
        let draws = self.memory.store.get(column::DRAWS, agent.slot);
        let result = body(self);
        self.memory.store.put(column::DRAWS, agent.slot..agent.slot + 1, draws);
        result
    }

    /// Has the effects of running the guard once. A rehearsal also peeks at the parts that are not reached.
    pub fn trace_guard(&mut self, agent: One, rule: &Rule, activity: &Activity) -> Option<GuardExplanation> {
        let source = self.program.definition.rows[rule.row as usize].when.as_deref()?;
        let (mut next, mut parts) = (rule.guard.start, Vec::new());
        let mut offsets = Offsets { source, byte: 0, unit: 0 };
        for part in &self.program.parts[rule.parts.clone()] {
            let reached = part.code.start == next;
            let mut trace = |this: &mut Self| this.trace_part(agent, part, reached, &mut offsets, activity);
            if reached {
                let (traced, after) = trace(self);
                parts.push(traced);
                next = after;
            } else if self.memory.is_rehearsal {
                parts.push(self.peek(agent, &mut trace).0);
            }
        }
        Some(GuardExplanation { text: source.to_owned(), value: next == rule.guard.end, parts })
    }

    /// Also returns where the guard goes on.
    #[inline(never)]
    fn trace_part(
        &mut self,
        agent: One,
        part: &Part,
        reached: bool,
        offsets: &mut Offsets,
        activity: &Activity,
    ) -> (PartExplanation, u32) {
        let (branch, source) = (part.code.end - 1, offsets.source);
        self.run(agent, true, Code { end: branch, ..part.code }, activity);
        let (taken, target) =
            self.branch(agent, true, &self.program.ops[branch as usize], activity).unwrap_or_default();
        let [left, right] = [0, 1].map(|index| {
            let sides = part.comparison.as_ref()?;
            let value = agent.get(self.memory, sides.values[index], 0);
            let value = if sides.are_booleans { Scalar::Boolean(value != 0.0) } else { Scalar::Number(value) };
            Some(Side { text: source[sides.spans[index].clone()].to_owned(), value: value.into() })
        });
        let (text, span) = (source[part.span.clone()].to_owned(), offsets.of(&part.span));
        let (value, operator) = (taken == part.jumps_when, part.comparison.as_ref().map(|it| it.operator.symbol()));
        (
            PartExplanation { text, span, value, reached, left, operator, right },
            if taken { target } else { part.code.end },
        )
    }

    /// The selected lane, if any, of the agent whose notices come with details.
    fn detailed_lane<L: Lanes>(&self, lanes: L, on: L::Selection) -> Option<usize> {
        let agent = self.memory.notices.detailed.filter(|_| !self.memory.is_rehearsal)?;
        let lane = lanes.lane_of(*self.memory.store.slots.get(agent as usize)? as usize)?;
        self.heard(lanes, on.and(Selection::only(lane))).any().then_some(lane)
    }

    /// Runs a guard, and traces it for that agent.
    #[cold]
    #[inline(never)]
    pub fn run_traced<L: Lanes>(
        &mut self,
        lanes: L,
        on: L::Selection,
        id: RuleId,
        activity: &Activity,
    ) -> L::Selection {
        let rule = self.program.rule(id);
        let Some(lane) = self.detailed_lane(lanes, on) else { return self.run(lanes, on, rule.guard, activity) };
        let guard = self.trace_guard(One::at(lanes.slot(lane)), rule, activity);
        let own = if guard.as_ref().is_none_or(|guard| guard.value) { Selection::only(lane) } else { Selection::NONE };
        let matched = &mut self.memory.notices.matched_guards;
        matched.retain(|earlier| earlier.0 != id);
        matched.extend(guard.filter(|guard| guard.value).map(|guard| (id, guard)));
        self.run(lanes, on.without(Selection::only(lane)), rule.guard, activity).or(own)
    }

    /// Goes with each notice of a transition, and of a dropped event, which has no rule.
    #[cold]
    #[inline(never)]
    pub fn note_detail<L: Lanes>(&mut self, lanes: L, on: L::Selection, rule: Option<RuleId>) {
        if self.detailed_lane(lanes, on).is_some() {
            let payload = self.memory.loaded_payload(self.program);
            let notices = &mut self.memory.notices;
            let traced = notices.matched_guards.iter().position(|matched| Some(matched.0) == rule);
            let guard = traced.map(|at| notices.matched_guards.swap_remove(at).1);
            notices.details.push(Detail { guard, payload });
        }
    }
}

/// Turns rising byte offsets into UTF-16 ones, in one sweep.
struct Offsets<'s> {
    source: &'s str,
    byte: usize,
    unit: usize,
}

impl Offsets<'_> {
    fn of(&mut self, span: &Range<usize>) -> [u32; 2] {
        [span.start, span.end].map(|byte| {
            self.unit += utf16_offset(&self.source[self.byte..], byte - self.byte);
            self.byte = byte;
            self.unit as u32
        })
    }
}
