//! Runs one guard or action for one agent, outside any routine: to explain it, or to start a timer anew.

use super::context::Context;
use super::lanes::{Lanes, One};
use crate::compile::{Code, Op, column};
use crate::rules::{ActiveSet, Planner};

pub struct Evaluator<'a> {
    pub context: Context<'a>,
    pub slot: usize,
    /// What `in()` sees.
    pub active: &'a ActiveSet,
    sets: &'a [ActiveSet],
    /// If set, no event is queued and nothing is emitted.
    pub is_dry_run: bool,
}

impl<'a> Evaluator<'a> {
    pub fn new(context: Context<'a>, slot: usize, planner: &'a Planner) -> Self {
        let active = planner.set(context.storage.slots.sets[slot]);
        Self { context, slot, active, sets: &planner.sets.all, is_dry_run: false }
    }

    /// Returns whether it reached the end of the code, which for a guard is whether it is true.
    pub fn run(&mut self, code: Code) -> bool {
        let mut at = code.start;
        while at < code.end {
            at = self.step(at).unwrap_or(at + 1);
        }
        at == code.end
    }

    /// Runs one of the program's operations. If it jumps, returns where to.
    pub(super) fn step(&mut self, at: u32) -> Option<u32> {
        let (context, slot) = (&mut self.context, self.slot);
        let (program, cells) = (context.program, &mut context.storage.cells);
        match program.ops[at as usize] {
            Op::Jump { target } => return Some(target),
            Op::BranchIn { state, when, target } => return (self.active.contains(state) == when).then_some(target),
            Op::Branch { test, left, right, when, target } => {
                let sides = [cells.address(left), cells.address(right)];
                return (One(slot).compare(cells, true, test, &sides) == when).then_some(target);
            }
            Op::Compute(function, [to, a, b]) => {
                let operands = [cells.address(to), cells.address(a), cells.address(b)];
                if !One(slot).compute(cells, true, function, &operands) {
                    context.compute_each(slot, &[0], function, operands);
                }
            }
            Op::Effect(_) if self.is_dry_run => {}
            Op::Effect(index) => context.effect(slot, index),
            Op::Host(index) => {
                let site = &program.host_sites[index as usize];
                let operands: Vec<_> = site.operands.iter().map(|&operand| cells.address(operand)).collect();
                if program.calls.is_empty() {
                    context.call_world(slot, &[0], site.site, &operands);
                } else {
                    context.call_game(self.sets, slot, site.site, &operands);
                }
            }
        }
        None
    }

    /// How many random numbers the agent has drawn.
    pub fn draws(&self) -> f64 {
        self.context.storage.cells.get(column::DRAWS, self.slot)
    }

    /// Takes back the random numbers drawn since the count was `draws`.
    pub fn undo_draws(&mut self, draws: f64) {
        self.context.storage.cells.put(column::DRAWS, self.slot..self.slot + 1, draws);
    }
}
