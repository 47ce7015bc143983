//! The agents that a piece of code runs for: one, or a chunk. All else in the engine is written once, over this.

use super::memory::Memory;
use crate::compile::{Comparison, Operand};

/// Some of the lanes.
pub(super) trait Selection: Copy {
    const NONE: Self;
    fn only(lane: usize) -> Self;
    fn any(self) -> bool;
    fn count(self) -> u32;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn lanes(self) -> impl Iterator<Item = usize>;

    #[inline(always)]
    fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        self.lanes().filter(|&lane| keep(lane)).fold(Self::NONE, |kept, lane| kept.or(Self::only(lane)))
    }
}

pub(super) trait Lanes: Copy {
    type Selection: Selection;
    /// Whether a branch can send lanes both ways.
    const WIDE: bool;

    fn slot(self, lane: usize) -> usize;
    fn lane_of(self, slot: usize) -> Option<usize>;
    fn mailbox(self, lane: usize) -> usize;
    fn get(self, memory: &Memory, operand: Operand, lane: usize) -> f64;
    fn set(self, memory: &mut Memory, operand: Operand, lane: usize, value: f64);

    /// May also overwrite lanes of a temporary that are not selected.
    fn map(
        self,
        memory: &mut Memory,
        on: Self::Selection,
        to: Operand,
        a: Operand,
        b: Operand,
        f: impl Fn(f64, f64) -> f64,
    );
    fn copy(self, memory: &mut Memory, on: Self::Selection, to: Operand, from: Operand);
    fn compare(self, memory: &Memory, on: Self::Selection, test: Comparison, a: Operand, b: Operand)
    -> Self::Selection;
}

impl Comparison {
    #[inline(always)]
    pub(super) fn holds(self, a: f64, b: f64) -> bool {
        match self {
            Comparison::Less => a < b,
            Comparison::LessOrEqual => a <= b,
            Comparison::Equal => a == b,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct One {
    pub slot: usize,
    pub mailbox: usize,
}

impl One {
    pub fn at(slot: usize) -> Self {
        Self { slot, mailbox: 0 }
    }
}

impl Selection for bool {
    const NONE: bool = false;

    fn only(_: usize) -> bool {
        true
    }

    fn any(self) -> bool {
        self
    }

    fn count(self) -> u32 {
        self.into()
    }

    fn and(self, other: bool) -> bool {
        self & other
    }

    fn or(self, other: bool) -> bool {
        self | other
    }

    fn without(self, other: bool) -> bool {
        self & !other
    }

    fn lanes(self) -> impl Iterator<Item = usize> {
        self.then_some(0).into_iter()
    }
}

/// Code is never run for a lone lane that is not selected, so these need not look.
impl Lanes for One {
    type Selection = bool;
    const WIDE: bool = false;

    fn slot(self, _: usize) -> usize {
        self.slot
    }

    fn lane_of(self, slot: usize) -> Option<usize> {
        (slot == self.slot).then_some(0)
    }

    fn mailbox(self, _: usize) -> usize {
        self.mailbox
    }

    #[inline(always)]
    fn get(self, memory: &Memory, operand: Operand, _: usize) -> f64 {
        match operand {
            Operand::Column(column) => memory.store.cell(column, self.slot).get(),
            Operand::Shared(slot) | Operand::Temporary { slot, .. } => memory.scalars[slot as usize],
        }
    }

    #[inline(always)]
    fn set(self, memory: &mut Memory, operand: Operand, _: usize, value: f64) {
        match operand {
            Operand::Column(column) => memory.store.cell(column, self.slot).set(value),
            Operand::Shared(slot) | Operand::Temporary { slot, .. } => memory.scalars[slot as usize] = value,
        }
    }

    #[inline(always)]
    fn map(self, memory: &mut Memory, _: bool, to: Operand, a: Operand, b: Operand, f: impl Fn(f64, f64) -> f64) {
        self.set(memory, to, 0, f(self.get(memory, a, 0), self.get(memory, b, 0)));
    }

    #[inline(always)]
    fn copy(self, memory: &mut Memory, _: bool, to: Operand, from: Operand) {
        self.set(memory, to, 0, self.get(memory, from, 0));
    }

    #[inline(always)]
    fn compare(self, memory: &Memory, _: bool, test: Comparison, a: Operand, b: Operand) -> bool {
        test.holds(self.get(memory, a, 0), self.get(memory, b, 0))
    }
}
