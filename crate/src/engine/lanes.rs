//! The agents that a piece of code runs for: one, or a chunk. All else in the engine is written once, over this.

use wide::f64x2;

use super::memory::Memory;
use crate::compile::{Comparison, Operand};

/// Some of the lanes.
pub(super) trait Selection: Copy {
    const NONE: Self;
    fn add(&mut self, lane: usize);
    fn any(self) -> bool;
    fn count(self) -> u32;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn lanes(self) -> impl Iterator<Item = usize>;

    fn only(lane: usize) -> Self {
        let mut only = Self::NONE;
        only.add(lane);
        only
    }

    #[inline(always)]
    fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let mut kept = Self::NONE;
        for lane in self.lanes() {
            if keep(lane) {
                kept.add(lane);
            }
        }
        kept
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

    /// Sets the first operand from the other two.
    fn map(self, memory: &mut Memory, on: Self::Selection, operands: [Operand; 3], f: impl Fn(f64x2, f64x2) -> f64x2);
    fn compare(self, memory: &Memory, on: Self::Selection, test: Comparison, a: Operand, b: Operand)
    -> Self::Selection;

    #[inline(always)]
    fn copy(self, memory: &mut Memory, on: Self::Selection, to: Operand, from: Operand) {
        self.map(memory, on, [to, from, from], |value, _| value);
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

    fn add(&mut self, _: usize) {
        *self = true;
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
            Operand::Column(column) => memory.store.columns[column as usize][self.slot],
            Operand::Shared(slot) | Operand::Temporary { slot, .. } => memory.scalars[slot as usize],
        }
    }

    #[inline(always)]
    fn set(self, memory: &mut Memory, operand: Operand, _: usize, value: f64) {
        match operand {
            Operand::Column(column) => *memory.store.cell(column, self.slot) = value,
            Operand::Shared(slot) | Operand::Temporary { slot, .. } => memory.scalars[slot as usize] = value,
        }
    }

    #[inline(always)]
    fn map(self, memory: &mut Memory, _: bool, [to, a, b]: [Operand; 3], f: impl Fn(f64x2, f64x2) -> f64x2) {
        let result = f(f64x2::splat(self.get(memory, a, 0)), f64x2::splat(self.get(memory, b, 0)));
        self.set(memory, to, 0, result.to_array()[0]);
    }

    #[inline(always)]
    fn compare(self, memory: &Memory, _: bool, test: Comparison, a: Operand, b: Operand) -> bool {
        let (a, b) = (self.get(memory, a, 0), self.get(memory, b, 0));
        match test {
            Comparison::Less => a < b,
            Comparison::LessOrEqual => a <= b,
            Comparison::Equal => a == b,
        }
    }
}

/// Lanes that have been set aside, each with the operation or node where they go on.
pub(super) type Waiting<L> = smallvec::SmallVec<[(u32, <L as Lanes>::Selection); 6]>;
