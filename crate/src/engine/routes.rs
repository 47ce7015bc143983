//! The routes that have been linked so far, in one list of instructions.

use super::SetId;
use super::cells::{Address, Cells};
use super::link::Place;
use super::route::{Instruction, Leave};
use crate::compile::{Code, Op, Program, StateId};

/// What routes depend on, beside the program. When it changes they are all dropped.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Mode {
    pub is_heard: bool,
    pub hears_dropped: bool,
    pub is_detailed: bool,
    pub ticking: Vec<StateId>,
    pub has_delayed: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Routes {
    pub code: Vec<Instruction>,
    /// Those of the calls to the host.
    pub operands: Vec<Address>,
    pub mode: Mode,
    pub places: Vec<Place>,
    /// For each [`Instruction::Recall`]: what has been remembered so far, and where that leads.
    pub recalled: Vec<Vec<(SetId, u32)>>,
}

impl Routes {
    pub fn reset(&mut self, mode: Mode) {
        *self = Routes { mode, ..Routes::default() };
    }

    pub fn here(&self) -> u32 {
        self.code.len() as u32
    }

    #[inline(never)]
    pub fn push(&mut self, instruction: Instruction) {
        self.code.push(instruction);
    }

    /// Appends `ops`, which began at `origin`. `in()` is answered now, and a guard's ways to fail are left to `land`.
    #[inline(never)]
    pub fn append(
        &mut self,
        program: &Program,
        cells: &Cells,
        ops: &[Op],
        origin: u32,
        is_active: &dyn Fn(StateId) -> bool,
    ) {
        let start = self.here();
        let moved = |target: u32| if target == Code::FAIL { target } else { target - origin + start };
        for &op in ops {
            let instruction = match op {
                Op::Compute(function, [to, a, b]) => {
                    Instruction::Compute(function, [cells.address(to), cells.address(a), cells.address(b)])
                }
                Op::Branch { test, left, right, when, target } => {
                    let sides = [cells.address(left), cells.address(right)];
                    Instruction::Branch { test, when, skips: false, target: moved(target), sides }
                }
                Op::BranchIn { state, when, .. } if is_active(state) != when => {
                    Instruction::Jump { target: self.here() + 1 }
                }
                Op::Jump { target } | Op::BranchIn { target, .. } => Instruction::Jump { target: moved(target) },
                Op::Effect(index) => Instruction::Effect(index),
                Op::Host(index) => {
                    let (site, first) = (&program.host_sites[index as usize], self.operands.len() as u32);
                    site.operands.iter().for_each(|&operand| self.operands.push(cells.address(operand)));
                    Instruction::Host(site.site, [first, self.operands.len() as u32])
                }
            };
            self.push(instruction);
        }
    }

    /// Makes an [`Instruction::Open`] lead to what has been linked for it. A branch that only steps over it is turned
    /// round to go there at once, so that lanes for which no row fires make no jump at all.
    pub fn connect(&mut self, at: u32, linked: u32) {
        let open = std::mem::replace(&mut self.code[at as usize], Instruction::Jump { target: linked });
        if let Instruction::Open { is_led_to: true, .. } = open
            && let Instruction::Branch { when, skips, target, .. } = &mut self.code[at as usize - 1]
            && *target == at + 1
        {
            (*when, *skips, *target) = (!*when, true, linked);
        }
    }

    /// Joins the last three instructions, if they are a transition's plain end. No jump can land between them.
    pub fn join_arrival(&mut self, start: u32) {
        if let [.., Instruction::Fire(rule), Instruction::Stamp(to), Instruction::Leave(leave)] =
            self.code[start as usize..]
        {
            self.code.truncate(self.code.len() - 3);
            self.push(Instruction::Leave(Leave { arrival: Some((rule, to)), ..leave }));
        }
    }

    /// Makes the jumps from `start` on that have no target yet arrive at the next instruction.
    pub fn land(&mut self, start: u32) {
        self.land_from(start..self.here());
    }

    #[inline(never)]
    pub fn land_from(&mut self, jumps: std::ops::Range<u32>) {
        let here = self.here();
        for instruction in &mut self.code[jumps.start as usize..jumps.end as usize] {
            if let Instruction::Jump { target }
            | Instruction::Branch { target, .. }
            | Instruction::Unless { target, .. }
            | Instruction::Trace { no: target, .. } = instruction
                && *target == Code::FAIL
            {
                *target = here;
            }
        }
    }
}
