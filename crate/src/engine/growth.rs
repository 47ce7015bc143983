//! Making room in a crowd, for more agents or another column.

use super::cells::Optional;
use super::chunk::{BLOCK, WIDTH};
use super::mail::Mailbox;
use super::store::sum_of;
use super::{Crowd, VACANT};
use crate::compile::column;
use crate::definition::Error;

/// A quarter more at a time: doubling would waste up to half of a crowd's memory.
fn grown(slots: usize) -> usize {
    slots + slots / 4
}

impl Crowd {
    /// For a crowd of that many that will be added to: takes the memory now, so that its first growth leaves no gap.
    pub fn expect_newcomers(&mut self, agents: usize) -> Result<(), Error> {
        let (room, mut optional) = (grown(agents + BLOCK).next_multiple_of(BLOCK), self.memory.cells.optional);
        optional[column::BORN as usize] = true;
        self.memory.cells.reserve(room, optional)?;
        self.memory.store.grow(0, room.max(self.capacity()))
    }

    /// Adds vacant slots. Once time has passed, those who fill them need a column for when they were born.
    pub(super) fn grow(&mut self, count: usize) -> Result<(), Error> {
        let (start, end) = (self.capacity(), self.capacity() + count);
        let (room, mut optional) = (self.memory.cells.room(), self.memory.cells.optional);
        optional[column::BORN as usize] |= self.memory.clock.now > 0.0;
        if end > room || optional != self.memory.cells.optional {
            self.lay_out(if end > room { end.max(grown(start)) } else { room }, optional)?;
        }
        self.memory.store.grow(count, self.memory.cells.room())?;
        self.memory.mailboxes.resize_with(end.min(WIDTH), Mailbox::default);
        self.planner.sets.transfer(None, VACANT, count as u32, sum_of(start as u32..end as u32));
        Ok(())
    }

    /// Adds one of the columns that take no memory until they are needed.
    pub(super) fn require(&mut self, column: u32) -> Result<(), Error> {
        let mut optional = self.memory.cells.optional;
        if std::mem::replace(&mut optional[column as usize], true) {
            return Ok(());
        }
        self.lay_out(self.memory.cells.room(), optional)
    }

    fn lay_out(&mut self, room: usize, optional: Optional) -> Result<(), Error> {
        self.memory.cells.lay_out(room, optional)?;
        // Routes hold addresses.
        self.planner.sets.all.iter_mut().for_each(|set| set.routes.clear());
        self.routes.reset(self.mode());
        Ok(())
    }
}
