//! The instructions of all the routines that have been linked so far.

use super::instruction::{Instruction, Return};
use super::task::Phases;
use crate::compile::{Cause, Code, Op, Program, StateId, column};
use crate::engine::report::{Audience, Notices};
use crate::engine::storage::{Address, Cells, Layout};
use crate::rules::{NodeId, SetId};

/// What routines depend on, beside the program. When it changes they are all dropped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mode {
    /// Instructions hold addresses.
    layout: Layout,
    /// These mirror [`Notices`], so that a routine holds no instruction for a notice that nobody wants.
    pub is_heard: bool,
    pub hears_dropped: bool,
    pub is_detailed: bool,
    pub ticking: Vec<StateId>,
    /// The [keys](Hook::key) of the game's hooks. One for a state that the program does not have matches none.
    pub hooks: Vec<u32>,
    /// Whether the game is called in the middle of a step. What it does for one agent may change what it tells the next,
    /// so they run one at a time.
    pub calls_game: bool,
}

/// Which of a state's actions the game's own code follows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "they are the keys of a state")]
pub enum Hook {
    Enter,
    Tick,
    Exit,
}

impl Hook {
    /// One number for this hook of that state.
    pub(crate) fn key(self, state: StateId) -> u32 {
        3 * state + self as u32
    }
}

impl Mode {
    pub fn new(program: &Program, cells: &Cells, notices: &Notices, hooks: &[(String, Hook)]) -> Mode {
        let mut hooked = vec![u32::MAX; hooks.len()];
        for (key, (state, hook)) in hooked.iter_mut().zip(hooks) {
            *key = program.chart.names.id(state).map_or(u32::MAX, |state| hook.key(state));
        }
        Mode {
            layout: cells.layout(),
            is_heard: notices.audience != Audience::Nobody,
            hears_dropped: notices.hears_dropped,
            is_detailed: notices.detailed.is_some(),
            ticking: notices.ticking.clone(),
            hooks: hooked,
            calls_game: !(program.calls.is_empty() && hooks.is_empty()),
        }
    }

    pub fn has_delayed_sends(&self) -> bool {
        self.layout.has(column::NEXT_SEND)
    }
}

/// A point in a task, from which the linker can go on.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub set: SetId,
    /// The pass that is under way, if any.
    pub pass: Option<(Cause, NodeId)>,
    /// Whether a row of that pass may have fired and gone on.
    pub may_have_fired: bool,
    /// The phases still to come.
    pub rest: Phases,
    /// About how many operations lead here.
    pub work: u32,
    /// An index into [`Listing::recalled`].
    pub recalled: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub code: Vec<Instruction>,
    /// The operands of all the calls to the host.
    pub operands: Vec<Address>,
    /// Where linking stopped, for each [`Instruction::Unlinked`] and [`Instruction::Recall`].
    pub places: Vec<Place>,
    /// For each [`Instruction::Recall`]: what has been remembered so far, and where that leads.
    pub recalled: Vec<Vec<(SetId, u32)>>,
}

impl Listing {
    pub fn here(&self) -> u32 {
        self.code.len() as u32
    }

    pub fn push(&mut self, instruction: Instruction) {
        self.code.push(instruction);
    }

    /// Appends `ops`, which began at `origin`. `in()` is answered now, and a guard's ways to fail are left to `land`.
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
                    let call = if program.calls.is_empty() { Instruction::Host } else { Instruction::Game };
                    call(site.site, [first, self.operands.len() as u32])
                }
            };
            self.push(instruction);
        }
    }

    /// Makes an [`Instruction::Unlinked`] lead to what has been linked for it. A branch that only steps over it is turned
    /// round to go there at once, so that lanes for which no row fires make no jump at all.
    pub fn connect(&mut self, at: u32, linked: u32) {
        let open = std::mem::replace(&mut self.code[at as usize], Instruction::Jump { target: linked });
        if let Instruction::Unlinked { has_one_way_in: true, .. } = open
            && let Instruction::Branch { when, skips, target, .. } = &mut self.code[at as usize - 1]
            && *target == at + 1
        {
            (*when, *skips, *target) = (!*when, true, linked);
        }
    }

    /// Makes the last three instructions one, if they are a `Fire`, a `Stamp` and a `Return`. No jump can land between them.
    pub fn fuse_arrival(&mut self, start: u32) {
        if let [.., Instruction::Fire(rule), Instruction::Stamp(to), Instruction::Return(end)] =
            self.code[start as usize..]
        {
            self.code.truncate(self.code.len() - 3);
            self.push(Instruction::Return(Return { arrival: Some((rule, to)), ..end }));
        }
    }

    /// Makes the jumps from `start` on that have no target yet arrive at the next instruction.
    pub fn land(&mut self, start: u32) {
        self.land_from(start..self.here());
    }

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
