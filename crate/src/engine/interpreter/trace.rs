//! Evaluates a guard part by part, keeping the values that it saw.

use std::ops::Range;

use super::evaluate::Evaluator;
use crate::compile::{Operand, Part, RuleId, UNITS_PER_SECOND};
use crate::definition::{Scalar, Type, Value};
use crate::engine::report::{CallExplanation, GuardExplanation, HeldProgress, PartExplanation, Side};
use crate::text::{slice, utf16_offset};

/// Has the effects of running the guard once. A dry run draws nothing, and also shows the parts not reached.
/// `None` if the row has no guard.
pub fn trace_guard(evaluator: &mut Evaluator, rule: RuleId) -> Option<GuardExplanation> {
    let program = evaluator.context.program;
    let rule = program.rule(rule);
    let source = program.definition.rows[rule.row as usize].when.as_deref()?;
    let (mut next, mut parts) = (rule.guard.start, Vec::new());
    let mut offsets = Offsets { source, byte: 0, unit: 0 };
    let first_draws = evaluator.draws();
    for part in &program.parts[rule.parts.clone()] {
        let (reached, draws) = (part.code.start == next, evaluator.draws());
        if reached || evaluator.is_dry_run {
            let (traced, after) = trace_part(evaluator, part, &mut offsets);
            parts.push(PartExplanation { reached, ..traced });
            if reached { next = after } else { evaluator.undo_draws(draws) }
        }
    }
    if evaluator.is_dry_run {
        evaluator.undo_draws(first_draws);
    }
    Some(GuardExplanation { text: source.to_owned(), value: next == rule.guard.end, parts })
}

/// Also returns where the guard goes on.
fn trace_part(evaluator: &mut Evaluator, part: &Part, offsets: &mut Offsets) -> (PartExplanation, u32) {
    let (branch, source) = (part.code.end - 1, offsets.source);
    let calls = run_probing(evaluator, part, source);
    let jump = evaluator.step(branch);

    let read = |operand| evaluator.context.storage.cells.value(operand, evaluator.slot);
    let side = |index: usize| {
        let sides = part.comparison.as_ref()?;
        let value = show(evaluator, sides.kind, [sides.values[index]; 2]);
        Some(Side { text: slice(source, &sides.spans[index]).to_owned(), value })
    };
    let traced = PartExplanation {
        text: slice(source, &part.span).to_owned(),
        span: offsets.of(&part.span),
        value: jump.is_some() == part.jumps_when,
        reached: true,
        left: side(0),
        operator: part.comparison.as_ref().map(|it| it.operator.symbol()),
        right: side(1),
        calls,
        held: part.held.map(|held| HeldProgress {
            elapsed: read(held.elapsed).max(0.0) / UNITS_PER_SECOND,
            needed: read(held.needed) / UNITS_PER_SECOND,
        }),
    };
    (traced, jump.unwrap_or(part.code.end))
}

/// Runs a part up to its last branch, and notes what each of its calls gives.
fn run_probing(evaluator: &mut Evaluator, part: &Part, source: &str) -> Vec<CallExplanation> {
    let (mut at, mut calls) = (part.code.start, Vec::new());
    while at < part.code.end - 1 {
        let next = evaluator.step(at).unwrap_or(at + 1);
        for probe in part.probes.iter().filter(|probe| probe.code.start <= at && probe.code.end == next) {
            let (text, value) = (slice(source, &probe.span).to_owned(), show(evaluator, probe.kind, probe.values));
            calls.push(CallExplanation { name: probe.name.clone(), text, value });
        }
        at = next;
    }
    calls
}

fn show(evaluator: &Evaluator, kind: Type, operands: [Operand; 2]) -> Value {
    let cells = operands.map(|operand| evaluator.context.storage.cells.value(operand, evaluator.slot));
    evaluator.context.storage.texts.show(evaluator.context.program, Scalar::from_cells(kind, cells))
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
