//! Every number that running code reads or writes, in one array, so that reaching any of them takes one index.

use std::ops::{Index, IndexMut, Range};

use super::chunk::{BLOCK, WIDTH};
use super::lanes::both;
use crate::compile::{Operand, Program, column, scalar};
use crate::definition::Error;

/// Where an operand is. It holds until the cells are next laid out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Address {
    pub(super) base: u32,
    /// The bits of a slot that count: none for a shared value, those of the lane for a temporary, all for a column.
    pub(super) mask: u32,
}

impl Address {
    pub const fn shared(index: u32) -> Address {
        Address { base: index, mask: 0 }
    }

    /// The index of the value for the agent in this slot.
    #[inline(always)]
    pub fn at(self, slot: usize) -> usize {
        self.base as usize + (slot & self.mask as usize)
    }

    #[inline(always)]
    pub(super) fn is_shared(self) -> bool {
        self.mask == 0
    }
}

/// Whether each of the columns before the variables is there.
pub(super) type Optional = [bool; column::FIRST_VARIABLE as usize];

#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    /// The scalars, two blocks of scratch, the temporaries, and the columns. Each part begins on a block.
    pub values: Vec<f64>,
    pub scratch: usize,
    /// By column. One that is not there reads as a scalar with its blank value.
    columns: Vec<Address>,
    /// The first is for the moments.
    registers: usize,
    /// Shared, and the same as the clock, unless there are enough agents to fire their timers together.
    pub moment: Address,
    has_timers: bool,
    /// The slots that each column has room for.
    room: usize,
    pub optional: Optional,
}

fn blank(column: usize) -> Address {
    Address::shared(if column == column::NEXT_SEND as usize { scalar::INFINITY } else { scalar::ZERO })
}

impl Cells {
    /// With room for no slots.
    pub fn new(program: &Program) -> Cells {
        let (values, columns) = (program.scalars.clone(), (0..program.columns as usize).map(blank).collect());
        let scratch = values.len().next_multiple_of(BLOCK);
        let (registers, moment, has_timers) = (program.registers + 1, Address::shared(scalar::NOW), program.has_timers);
        Cells { values, scratch, columns, registers, moment, has_timers, room: 0, optional: program.uses }
    }

    pub fn room(&self) -> usize {
        self.room
    }

    /// Takes the memory for [`lay_out`](Self::lay_out), and returns how many values that is.
    pub fn reserve(&mut self, room: usize, optional: Optional) -> Result<usize, Error> {
        let first = self.scratch + 2 * BLOCK + self.registers * room.min(WIDTH);
        let present = self.columns.len() - optional.iter().filter(|&&is_there| !is_there).count();
        let length = room.checked_mul(present).and_then(|cells| cells.checked_add(first)).unwrap_or(usize::MAX);
        self.values.try_reserve_exact(length.saturating_sub(self.values.len()))?;
        Ok(length)
    }

    /// Gives every column room for that many slots, and adds the optional ones. If memory runs out, nothing changes.
    pub fn lay_out(&mut self, room: usize, optional: Optional) -> Result<(), Error> {
        let room = room.next_multiple_of(BLOCK);
        let mut end = self.reserve(room, optional)?;
        self.values.resize(end, 0.0);
        // From the last, because each moves up.
        for (column, address) in self.columns.iter_mut().enumerate().rev() {
            if optional.get(column) != Some(&false) {
                let (start, kept) = (end - room, if address.is_shared() { 0 } else { self.room });
                self.values.copy_within(address.at(0)..address.at(0) + kept, start);
                let blank = self.values[blank(column).at(0)];
                self.values[start + kept..end].fill(blank);
                (*address, end) = (Address { base: start as u32, mask: u32::MAX }, start);
            }
        }
        (self.room, self.optional) = (room, optional);
        if self.has_timers && room > BLOCK {
            self.moment = self.register(0);
            self.reset_moments();
        }
        Ok(())
    }

    fn register(&self, index: usize) -> Address {
        Address { base: (self.scratch + 2 * BLOCK + index * self.room.min(WIDTH)) as u32, mask: WIDTH as u32 - 1 }
    }

    /// Makes every agent's moment the clock's time. They must not be shared.
    #[inline(never)]
    pub fn reset_moments(&mut self) {
        let (now, first) = (both(self[scalar::NOW]), self.moment.at(0));
        for block in self.values[first..first + self.room.min(WIDTH)].as_chunks_mut::<BLOCK>().0 {
            *block = bytemuck::cast([now, now, now, now]);
        }
    }

    #[inline(always)]
    pub fn moment(&mut self, slot: usize) -> &mut f64 {
        &mut self.values[self.moment.at(slot)]
    }

    /// Writes each lane's moment there. Lane 0 is in the slot `first`.
    #[inline(always)]
    pub fn stamp(&mut self, to: Address, first: usize, lanes: &[u8]) {
        let (values, moment) = (&mut self.values[..], self.moment);
        for &lane in lanes {
            let slot = first + usize::from(lane);
            values[to.at(slot)] = values[moment.at(slot)];
        }
    }

    #[inline]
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

    /// Also for a column that may not be there.
    #[inline(always)]
    pub fn get(&self, column: u32, slot: usize) -> f64 {
        self.values[self.columns[column as usize].at(slot)]
    }

    #[inline(always)]
    pub fn cell(&mut self, column: u32, slot: usize) -> &mut f64 {
        &mut self.values[self.columns[column as usize].at(slot)]
    }

    #[inline(always)]
    fn span(&self, column: u32) -> Range<usize> {
        let address = self.columns[column as usize];
        address.at(0)..address.at(0) + (self.room & address.mask as usize)
    }

    /// By slot, and longer than the crowd; empty if it is not there.
    #[inline(never)]
    pub fn column(&self, column: u32) -> &[f64] {
        &self.values[self.span(column)]
    }

    #[inline]
    pub fn column_mut(&mut self, column: u32) -> &mut [f64] {
        let span = self.span(column);
        &mut self.values[span]
    }

    pub fn columns(&self) -> Range<u32> {
        0..self.columns.len() as u32
    }

    /// Does nothing to a column that is not there.
    pub fn put(&mut self, column: u32, slots: Range<usize>, value: f64) {
        self.column_mut(column).get_mut(slots).unwrap_or_default().fill(value);
    }

    pub fn clear(&mut self, slot: usize) {
        for column in self.columns() {
            self.put(column, slot..slot + 1, self.values[blank(column as usize).at(0)]);
        }
    }
}

/// By scalar.
impl Index<u32> for Cells {
    type Output = f64;

    #[inline(always)]
    fn index(&self, scalar: u32) -> &f64 {
        &self.values[scalar as usize]
    }
}

impl IndexMut<u32> for Cells {
    #[inline(always)]
    fn index_mut(&mut self, scalar: u32) -> &mut f64 {
        &mut self.values[scalar as usize]
    }
}
