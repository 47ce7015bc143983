//! The agents that a piece of code runs for: one, or a chunk. All else in the engine is written once, over this.

use wide::f64x2;

use super::chunk::Mask;
use super::memory::Memory;
use crate::compile::{Comparison, Operand};

/// `f64x2::splat` is a loop, which the build for size leaves as one, and its result is then slow to read back.
#[inline(always)]
pub(super) fn both(value: f64) -> f64x2 {
    f64x2::from_array([value, value])
}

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
    fn widen(self) -> Mask;
    fn narrow(mask: Mask) -> Self;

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
    fn spread(self) -> Spread;

    /// Sets the first operand from the other two.
    fn map(self, memory: &mut Memory, on: Self::Selection, operands: [Operand; 3], f: impl Fn(f64x2, f64x2) -> f64x2);
    fn compare(
        self,
        memory: &mut Memory,
        on: Self::Selection,
        test: Comparison,
        a: Operand,
        b: Operand,
    ) -> Self::Selection;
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

    #[inline(always)]
    pub fn get(self, memory: &Memory, operand: Operand) -> f64 {
        match operand {
            Operand::Column(column) => memory.store.columns[column as usize][self.slot],
            Operand::Shared(slot) | Operand::Temporary { slot, .. } => memory.scalars[slot as usize],
        }
    }

    #[inline(always)]
    pub fn set(self, memory: &mut Memory, operand: Operand, value: f64) {
        match operand {
            Operand::Column(column) => *memory.store.cell(column, self.slot) = value,
            Operand::Shared(slot) | Operand::Temporary { slot, .. } => memory.scalars[slot as usize] = value,
        }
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

    fn widen(self) -> Mask {
        Mask::first(self.into())
    }

    fn narrow(mask: Mask) -> bool {
        mask.any()
    }
}

/// Code is never run for a lone lane that is not selected, so these need not look.
impl Lanes for One {
    type Selection = bool;
    const WIDE: bool = false;

    fn slot(self, _: usize) -> usize {
        self.slot
    }

    fn spread(self) -> Spread {
        Spread { start: self.slot, mailbox: self.mailbox, is_wide: false }
    }

    #[inline(always)]
    fn map(self, memory: &mut Memory, _: bool, [to, a, b]: [Operand; 3], f: impl Fn(f64x2, f64x2) -> f64x2) {
        let result = f(both(self.get(memory, a)), both(self.get(memory, b)));
        self.set(memory, to, result.to_array()[0]);
    }

    #[inline(always)]
    fn compare(self, memory: &mut Memory, _: bool, test: Comparison, a: Operand, b: Operand) -> bool {
        let (a, b) = (self.get(memory, a), self.get(memory, b));
        match test {
            Comparison::Less => a < b,
            Comparison::LessOrEqual => a <= b,
            Comparison::Equal => a == b,
        }
    }
}

/// Either kind of lanes, for code that visits them singly and so need not be compiled for each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spread {
    /// The slot and the mailbox of lane 0.
    pub start: usize,
    pub mailbox: usize,
    pub is_wide: bool,
}

impl Spread {
    #[inline(always)]
    pub fn get(self, memory: &Memory, operand: Operand, lane: usize) -> f64 {
        match operand {
            Operand::Temporary { register, .. } if self.is_wide => memory.registers[register as usize][lane],
            _ => One::at(self.start + lane).get(memory, operand),
        }
    }

    #[inline(always)]
    pub fn set(self, memory: &mut Memory, operand: Operand, lane: usize, value: f64) {
        match operand {
            Operand::Temporary { register, .. } if self.is_wide => memory.registers[register as usize][lane] = value,
            _ => One::at(self.start + lane).set(memory, operand, value),
        }
    }
}
