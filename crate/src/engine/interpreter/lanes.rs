//! The agents that a routine runs for: one, or a chunk. The interpreter is written once, over this trait.

use wide::f64x2;

use super::divergence::Divergence;
use super::selection::{LaneList, Selection};
use crate::compile::{Comparison, Function};
use crate::engine::routines::Return;
use crate::engine::simd::both;
use crate::engine::storage::{Address, Cells};

pub trait Lanes: Copy {
    type Selection: Selection;
    /// What [`Lanes::map`] works on.
    type Operands<'a>: Copy;

    fn slot(self, lane: usize) -> usize;
    /// That slot's lane, if it is among those selected.
    fn only(self, on: Self::Selection, slot: usize) -> Self::Selection;

    /// `operands` are the addresses of the result and of the two values.
    fn fetch<'a>(self, cells: &mut Cells, operands: &'a [Address; 3]) -> Self::Operands<'a>;
    /// Stores `f` of the two values as the result, in each selected lane.
    fn map(
        self,
        cells: &mut Cells,
        on: Self::Selection,
        operands: Self::Operands<'_>,
        f: impl Fn(f64x2, f64x2) -> f64x2 + Copy,
    );
    /// The selected lanes in which the comparison holds.
    fn compare(self, cells: &mut Cells, on: Self::Selection, test: Comparison, sides: &[Address; 2])
    -> Self::Selection;

    /// Lists the selected lanes, for work that has no SIMD form.
    fn list(self, on: Self::Selection, list: &mut LaneList) -> &[u8];
    /// The selected lanes for whose slots `keep` is true.
    fn filter(self, on: Self::Selection, list: &mut LaneList, keep: impl FnMut(usize) -> bool) -> Self::Selection;

    /// Sends some of the selected lanes to `target`.
    fn jump(
        self,
        divergence: &mut Divergence,
        cursor: &mut Cursor<Self::Selection>,
        taken: Self::Selection,
        target: u32,
    );
    /// Selects again the lanes that have jumped to where the cursor now is.
    fn rejoin(self, divergence: &mut Divergence, cursor: &mut Cursor<Self::Selection>);
    /// The selected lanes have reached the end of their routine. Returns whether others have yet to.
    fn retire(
        self,
        divergence: &mut Divergence,
        cursor: &mut Cursor<Self::Selection>,
        end: &Return,
        has_mail: bool,
    ) -> bool;

    /// Returns false, and does nothing, for a function that has no SIMD form.
    #[inline(always)]
    fn compute(self, cells: &mut Cells, on: Self::Selection, function: Function, operands: &[Address; 3]) -> bool {
        let operands = self.fetch(cells, operands);
        match function {
            Function::Add(scale) | Function::Subtract(scale) => {
                let scale = both(if let Function::Add(_) = function { cells[scale] } else { -cells[scale] });
                self.map(cells, on, operands, move |a, b| a + b * scale);
            }
            Function::Copy => self.map(cells, on, operands, |a, _| a),
            Function::Multiply => self.map(cells, on, operands, |a, b| a * b),
            Function::Divide => self.map(cells, on, operands, |a, b| a / b),
            // As `f64::min` and `max`, except that the sign of a zero does not depend on the platform.
            Function::Min => self.map(cells, on, operands, |a, b| (b.simd_lt(a) | a.is_nan()).select(b, a)),
            Function::Max => self.map(cells, on, operands, |a, b| (a.simd_lt(b) | a.is_nan()).select(b, a)),
            Function::Abs => self.map(cells, on, operands, |a, _| a.abs()),
            Function::Sqrt => self.map(cells, on, operands, |a, _| a.sqrt()),
            Function::Floor => self.map(cells, on, operands, |a, _| a.floor()),
            Function::Ceil => self.map(cells, on, operands, |a, _| a.ceil()),
            Function::Apply(_) | Function::Random | Function::Arm => return false,
        }
        true
    }
}

/// How far along a routine some lanes are.
pub struct Cursor<S> {
    /// The lanes that run the next instruction.
    pub on: S,
    /// The next instruction.
    pub at: u32,
    /// The nearest instruction at which other lanes are parked, or `Code::FAIL` if none are.
    pub rejoin: u32,
}

/// The agent in a slot.
#[derive(Clone, Copy, Debug)]
pub struct One(pub usize);

/// A single lane is selected whenever code runs for it, so these ignore the selection.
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

    fn list(self, _: bool, _: &mut LaneList) -> &[u8] {
        &[0]
    }

    fn filter(self, on: bool, _: &mut LaneList, mut keep: impl FnMut(usize) -> bool) -> bool {
        on && keep(self.0)
    }

    fn jump(self, _: &mut Divergence, cursor: &mut Cursor<bool>, _: bool, target: u32) {
        cursor.at = target;
    }

    fn rejoin(self, _: &mut Divergence, _: &mut Cursor<bool>) {}

    fn retire(self, _: &mut Divergence, _: &mut Cursor<bool>, _: &Return, _: bool) -> bool {
        false
    }
}
