//! Every number that running code reads or writes, in one array, so that reaching any of them takes one index.
//!
//! ```text
//!   │ scalars │ scratch  │ moments │ temporary 0 │ temporary 1 │ … │ column 0 │ column 1 │ … │
//!     shared    2 blocks   ╰─────── one value for each lane ─────╯   ╰─ one for each slot ──╯
//! ```
//!
//! Each part begins on a multiple of [`BLOCK`].

use std::ops::{Index, IndexMut, Range};

use crate::compile::{Operand, Program, column, scalar};
use crate::diagnostic::Error;
use crate::engine::simd::{BLOCK, WIDTH, both};

/// Where an operand is in the cells. It holds until the [`Layout`] changes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Address {
    base: u32,
    /// The bits of a slot that count: none for a shared value, those of the lane for a temporary, all for a column.
    mask: u32,
}

impl Address {
    pub const fn shared(index: u32) -> Address {
        Address { base: index, mask: 0 }
    }

    /// The index of the value for the agent in this slot.
    pub fn at(self, slot: usize) -> usize {
        self.base as usize + (slot & self.mask as usize)
    }

    pub fn is_shared(self) -> bool {
        self.mask == 0
    }
}

/// What decides where each column is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    /// The slots that each column has room for: a multiple of [`BLOCK`].
    pub room: usize,
    /// Which of the columns before the variables exist. They take no memory until they are needed.
    pub optional: [bool; column::FIRST_VARIABLE as usize],
}

impl Layout {
    pub fn has(self, column: u32) -> bool {
        self.optional.get(column as usize) != Some(&false)
    }

    pub fn with(mut self, optional_column: u32) -> Layout {
        self.optional[optional_column as usize] = true;
        self
    }
}

/// A block for each side of an operation, over which a shared value is spread.
const SCRATCH: usize = 2 * BLOCK;

#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub values: Vec<f64>,
    /// Where the scratch begins.
    pub scratch: usize,
    /// Where an agent's *moment* is: the time that its code sees. That is the clock's, except while a timer fires, when
    /// it is the deadline. A crowd big enough to fire timers together has one for each lane; others use the clock's scalar.
    pub moment: Address,
    /// By column. One that does not exist reads as a scalar with its blank value.
    columns: Vec<Address>,
    /// How many values each lane has: its moment, and then the temporaries.
    registers: usize,
    has_timers: bool,
    layout: Layout,
}

/// The scalar with the value that a column holds for a vacant slot.
fn blank(column: usize) -> Address {
    Address::shared(if column == column::NEXT_SEND as usize { scalar::INFINITY } else { scalar::ZERO })
}

impl Cells {
    /// With room for no slots.
    pub fn new(program: &Program) -> Cells {
        Cells {
            values: program.scalars.clone(),
            scratch: program.scalars.len().next_multiple_of(BLOCK),
            moment: Address::shared(scalar::NOW),
            columns: (0..program.columns as usize).map(blank).collect(),
            registers: 1 + program.temporaries,
            has_timers: program.has_timers,
            layout: Layout { room: 0, optional: program.uses },
        }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Takes the memory for [`lay_out`](Self::lay_out), and returns how many values that is.
    pub fn reserve(&mut self, Layout { room, optional }: Layout) -> Result<usize, Error> {
        let first = self.scratch + SCRATCH + self.registers * room.min(WIDTH);
        let present = self.columns.len() - optional.iter().filter(|&&exists| !exists).count();
        let length = room.checked_mul(present).and_then(|cells| cells.checked_add(first)).unwrap_or(usize::MAX);
        self.values.try_reserve_exact(length.saturating_sub(self.values.len()))?;
        Ok(length)
    }

    /// Moves the columns to a layout that is at least as big. If memory runs out, nothing changes.
    pub fn lay_out(&mut self, layout: Layout) -> Result<(), Error> {
        if layout == self.layout {
            return Ok(());
        }
        let mut end = self.reserve(layout)?;
        self.values.resize(end, 0.0);
        // From the last, because each moves up.
        for (column, address) in self.columns.iter_mut().enumerate().rev() {
            if layout.has(column as u32) {
                let (start, kept) = (end - layout.room, if address.is_shared() { 0 } else { self.layout.room });
                self.values.copy_within(address.at(0)..address.at(0) + kept, start);
                let blank = self.values[blank(column).at(0)];
                self.values[start + kept..end].fill(blank);
                (*address, end) = (Address { base: start as u32, mask: u32::MAX }, start);
            }
        }
        self.layout = layout;
        if self.has_timers && layout.room > BLOCK {
            self.moment = self.register(0);
            self.reset_moments();
        }
        Ok(())
    }

    fn register(&self, index: usize) -> Address {
        Address { base: (self.scratch + SCRATCH + index * self.layout.room.min(WIDTH)) as u32, mask: WIDTH as u32 - 1 }
    }

    /// Makes every lane's moment the clock's time. The moment must not be shared.
    #[inline(never)]
    pub fn reset_moments(&mut self) {
        let (now, first) = (both(self[scalar::NOW]), self.moment.at(0));
        for block in self.values[first..first + self.layout.room.min(WIDTH)].as_chunks_mut::<BLOCK>().0 {
            *block = bytemuck::cast([now, now, now, now]);
        }
    }

    #[inline(always)]
    pub fn moment(&mut self, slot: usize) -> &mut f64 {
        &mut self.values[self.moment.at(slot)]
    }

    /// Copies each lane's moment to `to`. Lane 0 is in the slot `first`.
    #[inline(always)]
    pub fn stamp(&mut self, to: Address, first: usize, lanes: &[u8]) {
        let (values, moment) = (&mut self.values[..], self.moment);
        for &lane in lanes {
            let slot = first + usize::from(lane);
            values[to.at(slot)] = values[moment.at(slot)];
        }
    }

    pub fn address(&self, operand: Operand) -> Address {
        match operand {
            Operand::Shared(index) => Address::shared(index),
            Operand::Temporary(index) => self.register(index as usize + 1),
            Operand::Moment => self.moment,
            Operand::Column(column) => self.columns[column as usize],
        }
    }

    pub fn value(&self, operand: Operand, slot: usize) -> f64 {
        self.values[self.address(operand).at(slot)]
    }

    /// The blank value if the column does not exist.
    #[inline(always)]
    pub fn get(&self, column: u32, slot: usize) -> f64 {
        self.values[self.columns[column as usize].at(slot)]
    }

    #[inline(always)]
    pub fn cell(&mut self, column: u32, slot: usize) -> &mut f64 {
        &mut self.values[self.columns[column as usize].at(slot)]
    }

    fn span(&self, column: u32) -> Range<usize> {
        let address = self.columns[column as usize];
        address.at(0)..address.at(0) + (self.layout.room & address.mask as usize)
    }

    /// By slot, and longer than the crowd; empty if the column does not exist.
    pub fn column(&self, column: u32) -> &[f64] {
        &self.values[self.span(column)]
    }

    pub fn column_mut(&mut self, column: u32) -> &mut [f64] {
        let span = self.span(column);
        &mut self.values[span]
    }

    pub fn columns(&self) -> Range<u32> {
        0..self.columns.len() as u32
    }

    /// Does nothing to a column that does not exist.
    pub fn put(&mut self, column: u32, slots: Range<usize>, value: f64) {
        self.column_mut(column).get_mut(slots).unwrap_or_default().fill(value);
    }

    /// Gives the slot the blank value in every column.
    pub fn clear(&mut self, slot: usize) {
        for column in self.columns() {
            self.put(column, slot..slot + 1, self.values[blank(column as usize).at(0)]);
        }
    }
}

/// By scalar.
impl Index<u32> for Cells {
    type Output = f64;

    fn index(&self, scalar: u32) -> &f64 {
        &self.values[scalar as usize]
    }
}

impl IndexMut<u32> for Cells {
    fn index_mut(&mut self, scalar: u32) -> &mut f64 {
        &mut self.values[scalar as usize]
    }
}
