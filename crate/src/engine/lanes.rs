//! The agents that a piece of code runs for: one, or a chunk. All else in the engine is written once, over this.

use wide::f64x2;

use super::cells::{Address, Cells};
use super::listed::Listed;
use super::memory::Memory;
use super::route::Leave;
use crate::compile::Comparison;

/// `f64x2::splat` is a loop, which the build for size leaves as one, and its result is then slow to read back.
#[inline(always)]
pub(crate) fn both(value: f64) -> f64x2 {
    f64x2::from_array([value, value])
}

/// Adding 2^52 leaves the nearest whole number in the low bits: far quicker in wasm than `as`, which saturates.
pub(crate) const TO_LOW_BITS: f64 = 4_503_599_627_370_496.0;

/// Some of the lanes.
pub(super) trait Selection: Copy {
    const NONE: Self;
    fn any(self) -> bool;
    fn count(self) -> u32;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
}

pub(super) trait Lanes: Copy {
    type Selection: Selection;
    /// What [`Lanes::map`] works on.
    type Operands<'a>: Copy;

    fn slot(self, lane: usize) -> usize;
    /// That slot's lane, if it is among those selected.
    fn only(self, on: Self::Selection, slot: usize) -> Self::Selection;

    /// The result's address, then those of the two values.
    fn fetch<'a>(self, cells: &mut Cells, operands: &'a [Address; 3]) -> Self::Operands<'a>;
    fn map(
        self,
        cells: &mut Cells,
        on: Self::Selection,
        operands: Self::Operands<'_>,
        f: impl Fn(f64x2, f64x2) -> f64x2 + Copy,
    );
    fn compare(self, cells: &mut Cells, on: Self::Selection, test: Comparison, sides: &[Address; 2])
    -> Self::Selection;

    /// Lists the selected lanes, for work that has no SIMD form.
    fn list(self, on: Self::Selection, listed: &mut Listed) -> &[u8];
    /// Those of them whose slots it keeps.
    fn filter(self, on: Self::Selection, listed: &mut Listed, keep: impl FnMut(usize) -> bool) -> Self::Selection;

    /// Sends some of the selected lanes to `target`.
    fn jump(self, memory: &mut Memory, course: &mut Course<Self::Selection>, taken: Self::Selection, target: u32);
    /// Takes in the lanes that have jumped to where the course has got.
    fn rejoin(self, memory: &mut Memory, course: &mut Course<Self::Selection>);
    /// Takes the selected lanes off the route. Returns whether others go on.
    fn leave(self, memory: &mut Memory, course: &mut Course<Self::Selection>, leave: &Leave) -> bool;
}

/// How far along a route some lanes are.
pub(super) struct Course<S> {
    pub on: S,
    /// The next instruction.
    pub at: u32,
    /// Lanes that have jumped wait until the others catch up. This is where the first of them are.
    pub rejoin: u32,
}

/// The agent in a slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct One(pub usize);

impl Selection for bool {
    const NONE: bool = false;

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
}

/// Code is never run for a lone lane that is not selected, so these need not look.
impl Lanes for One {
    type Selection = bool;
    type Operands<'a> = (usize, f64, f64);

    fn slot(self, _: usize) -> usize {
        self.0
    }

    fn only(self, _: bool, slot: usize) -> bool {
        slot == self.0
    }

    #[inline(always)]
    fn fetch(self, cells: &mut Cells, [to, a, b]: &[Address; 3]) -> (usize, f64, f64) {
        (to.at(self.0), cells.values[a.at(self.0)], cells.values[b.at(self.0)])
    }

    #[inline(always)]
    fn map(self, cells: &mut Cells, _: bool, (to, a, b): (usize, f64, f64), f: impl Fn(f64x2, f64x2) -> f64x2 + Copy) {
        cells.values[to] = f(both(a), both(b)).to_array()[0];
    }

    #[inline(always)]
    fn compare(self, cells: &mut Cells, _: bool, test: Comparison, [a, b]: &[Address; 2]) -> bool {
        let (a, b) = (cells.values[a.at(self.0)], cells.values[b.at(self.0)]);
        (u8::from(a < b) | u8::from(a == b) << 1) & test as u8 != 0
    }

    #[inline(always)]
    fn list(self, _: bool, _: &mut Listed) -> &[u8] {
        &[0]
    }

    #[inline(always)]
    fn filter(self, on: bool, _: &mut Listed, mut keep: impl FnMut(usize) -> bool) -> bool {
        on && keep(self.0)
    }

    #[inline(always)]
    fn jump(self, _: &mut Memory, course: &mut Course<bool>, _: bool, target: u32) {
        course.at = target;
    }

    #[inline(always)]
    fn rejoin(self, _: &mut Memory, _: &mut Course<bool>) {}

    #[inline(always)]
    fn leave(self, _: &mut Memory, _: &mut Course<bool>, _: &Leave) -> bool {
        false
    }
}
