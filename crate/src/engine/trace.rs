//! Evaluates a guard part by part, keeping the values that it saw.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::lanes::One;
use super::memory::Memory;
use super::{Crowd, Host};
use crate::compile::{Code, Op, Part, Program, RuleId, UNITS_PER_SECOND, column};
use crate::definition::text::{slice, utf16_offset};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<HeldProgress>,
}

/// How far a `held(condition, seconds)` has come, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct HeldProgress {
    /// How long the condition has been true; 0 while it is false.
    pub elapsed: f64,
    /// How long it must be.
    pub needed: f64,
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

impl Crowd {
    /// Has the effects of running the guard once. A rehearsal draws nothing, and also shows the parts not reached.
    pub(super) fn trace_guard(&mut self, host: &mut dyn Host, agent: One, rule: RuleId) -> Option<GuardExplanation> {
        let (program, is_rehearsal) = (Arc::clone(&self.program), self.memory.is_rehearsal);
        let rule = program.rule(rule);
        let source = program.definition.rows[rule.row as usize].when.as_deref()?;
        let (mut next, mut parts) = (rule.guard.start, Vec::new());
        let mut offsets = Offsets { source, byte: 0, unit: 0 };
        let first_draws = self.memory.draws(agent);
        for part in &program.parts[rule.parts.clone()] {
            let (reached, draws) = (part.code.start == next, self.memory.draws(agent));
            if reached || is_rehearsal {
                let (traced, after) = self.trace_part(host, agent, &program, part, &mut offsets);
                parts.push(PartExplanation { reached, ..traced });
                if reached { next = after } else { self.memory.take_back(agent, draws) }
            }
        }
        if is_rehearsal {
            self.memory.take_back(agent, first_draws);
        }
        Some(GuardExplanation { text: source.to_owned(), value: next == rule.guard.end, parts })
    }

    /// Also returns where the guard goes on.
    fn trace_part(
        &mut self,
        host: &mut dyn Host,
        agent: One,
        program: &Program,
        part: &Part,
        offsets: &mut Offsets,
    ) -> (PartExplanation, u32) {
        let (last, source) = (part.code.end - 1, offsets.source);
        self.evaluate(host, agent, program.ops(Code { end: last, ..part.code }), part.code.start);
        let (mut branch, mut after) = (program.ops[last as usize], Code::FAIL);
        if let Op::Branch { target, .. } | Op::BranchIn { target, .. } = &mut branch {
            std::mem::swap(target, &mut after);
        }
        let taken = !self.evaluate(host, agent, &[branch], last);
        let side = |index: usize| {
            let sides = part.comparison.as_ref()?;
            let value = self.memory.cells.value(sides.values[index], agent.0);
            let value = if sides.are_booleans { Scalar::Boolean(value != 0.0) } else { Scalar::Number(value) };
            Some(Side { text: slice(source, &sides.spans[index]).to_owned(), value: value.into() })
        };
        let (text, span) = (slice(source, &part.span).to_owned(), offsets.of(&part.span));
        let (value, operator) = (taken == part.jumps_when, part.comparison.as_ref().map(|it| it.operator.symbol()));
        let seconds = |time| self.memory.cells.value(time, agent.0) / UNITS_PER_SECOND;
        let held =
            part.held.map(|it| HeldProgress { elapsed: seconds(it.elapsed).max(0.0), needed: seconds(it.needed) });
        let traced =
            PartExplanation { text, span, value, reached: true, left: side(0), operator, right: side(1), held };
        (traced, if taken { after } else { part.code.end })
    }

    /// Runs a guard for the agent whose notices come with details, and keeps what it saw until its row fires.
    #[inline(never)]
    pub(super) fn trace_match(&mut self, host: &mut dyn Host, agent: One, rule: RuleId) -> bool {
        let Some(guard) = self.trace_guard(host, agent, rule) else { return true };
        let (matched, value) = (&mut self.memory.notices.matched_guards, guard.value);
        if value {
            matched.push((rule, guard));
        }
        value
    }
}

impl Memory {
    pub fn draws(&self, agent: One) -> f64 {
        self.cells.get(column::DRAWS, agent.0)
    }

    /// Takes back the random numbers drawn since the count was `draws`.
    pub fn take_back(&mut self, agent: One, draws: f64) {
        self.cells.put(column::DRAWS, agent.0..agent.0 + 1, draws);
    }

    /// Goes with each notice of a transition, and of a dropped event, which has no rule.
    #[cold]
    #[inline(never)]
    pub fn note_detail(&mut self, program: &Program, rule: Option<RuleId>) {
        let (payload, notices) = (self.loaded_payload(program), &mut self.notices);
        let traced = notices.matched_guards.iter().rposition(|matched| Some(matched.0) == rule);
        let guard = traced.map(|at| notices.matched_guards.remove(at).1);
        notices.details.push(Detail { guard, payload });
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
            self.unit += utf16_offset(slice(self.source, &(self.byte..byte)), usize::MAX);
            self.byte = byte;
            self.unit as u32
        })
    }
}
