//! Agents' data in columns, kept so that those in the same set of states lie side by side.

use std::cell::Cell;
use std::ops::Range;

use super::{ActiveSet, AgentId, SetId, VACANT, timer};
use crate::compile::column;
use crate::definition::Error;

/// Cells, because an operation may read and write the same column.
pub(super) type Column = Vec<Cell<f64>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    /// Each is indexed by slot. Those before the variables stay empty until they are needed.
    pub columns: Vec<Column>,
    needed: [bool; column::FIRST_VARIABLE as usize],
    /// By slot.
    pub sets: Vec<SetId>,
    /// By slot; the inverse of `slots`.
    pub ids: Vec<AgentId>,
    pub slots: Vec<u32>,
    /// Each set's slots. True to `sets` only while `is_grouped`; any order of slots is valid for one agent at a time.
    pub groups: Vec<(SetId, Range<u32>)>,
    pub is_grouped: bool,
    /// By set, while regrouping: its first slot that may hold a stranger.
    cursors: Vec<u32>,
    swaps: Vec<[u32; 2]>,
}

/// Swaps are made a column at a time, in batches that keep the list in cache.
const SWAP_BATCH: usize = 512;

impl Store {
    pub fn new(columns: u32, needed: [bool; column::FIRST_VARIABLE as usize]) -> Self {
        Self { columns: vec![Column::new(); columns as usize], needed, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.sets.len()
    }

    #[inline(always)]
    pub fn cell(&self, column: u32, slot: usize) -> &Cell<f64> {
        &self.columns[column as usize][slot]
    }

    /// Also for a column that may not be there.
    pub fn get(&self, column: u32, slot: usize) -> f64 {
        self.columns[column as usize].get(slot).map_or(blank(column as usize), Cell::get)
    }

    pub fn clear(&self, slot: usize) {
        for (index, column) in self.columns.iter().enumerate() {
            column.get(slot).inspect(|cell| cell.set(blank(index)));
        }
    }

    pub fn require(&mut self, column: u32) -> Result<(), Error> {
        if !std::mem::replace(&mut self.needed[column as usize], true) {
            self.grow(0).inspect_err(|_| self.needed[column as usize] = false)?;
        }
        Ok(())
    }

    /// Adds vacant slots, whose ids are their indexes. If memory runs out, it adds none.
    pub fn grow(&mut self, count: usize) -> Result<(), Error> {
        let (old, new) = (self.len(), self.len() + count);
        let is_needed = |index: usize| self.needed.get(index) != Some(&false);
        // A quarter more at a time: doubling would waste up to half of a crowd's memory.
        let room = if new <= self.sets.capacity() { self.sets.capacity() } else { new.max(old + old / 4) };
        if room as u64 * self.columns.len() as u64 > isize::MAX as u64 / 8 {
            return Err(Error::out_of_memory());
        }
        for (_, column) in self.columns.iter_mut().enumerate().filter(|&(index, _)| is_needed(index)) {
            column.try_reserve_exact(room - column.len())?;
        }
        for list in [&mut self.ids, &mut self.slots, &mut self.sets] {
            list.try_reserve_exact(room - old)?;
        }
        for (index, column) in self.columns.iter_mut().enumerate().filter(|&(index, _)| is_needed(index)) {
            column.resize(new, Cell::new(blank(index)));
        }
        self.sets.resize(new, VACANT);
        self.ids.extend(old as u32..new as u32);
        self.slots.extend(old as u32..new as u32);
        self.is_grouped = false;
        Ok(())
    }

    /// Sorts the slots by set, moving only the agents that lie outside their set's new range.
    pub fn regroup(&mut self, sets: &[ActiveSet]) {
        if std::mem::replace(&mut self.is_grouped, true) {
            return;
        }
        self.groups.clear();
        self.cursors.clear();
        let mut start = 0;
        for (id, set) in sets.iter().enumerate() {
            self.cursors.push(start);
            if set.agents > 0 {
                self.groups.push((id as SetId, start..start + set.agents));
                start += set.agents;
            }
        }
        // When all other groups are in place, so is the last.
        for group in 0..self.groups.len().saturating_sub(1) {
            let (owner, end) = (self.groups[group].0, self.groups[group].1.end as usize);
            let mut slot = self.cursors[owner as usize] as usize;
            loop {
                slot += run_length(&self.sets[slot..end], owner);
                if slot == end {
                    break;
                }
                self.send_home(slot);
            }
        }
        self.apply_swaps();
    }

    /// Swaps the agent in `slot` with a stranger in its own group.
    #[inline(always)]
    fn send_home(&mut self, slot: usize) {
        let set = self.sets[slot];
        let cursor = self.cursors[set as usize] as usize;
        let home = cursor + run_length(&self.sets[cursor..], set);
        self.cursors[set as usize] = home as u32 + 1;
        self.sets.swap(slot, home);
        self.swaps.push([slot as u32, home as u32]);
        if self.swaps.len() == SWAP_BATCH {
            self.apply_swaps();
        }
    }

    #[inline(never)]
    fn apply_swaps(&mut self) {
        for column in self.columns.iter_mut().filter(|column| !column.is_empty()) {
            let column = column.as_mut_slice();
            self.swaps.iter().for_each(|&[a, b]| column.swap(a as usize, b as usize));
        }
        for [a, b] in self.swaps.drain(..) {
            self.ids.swap(a as usize, b as usize);
            self.slots[self.ids[a as usize] as usize] = a;
            self.slots[self.ids[b as usize] as usize] = b;
        }
    }
}

fn blank(column: usize) -> f64 {
    if column == column::NEXT_SEND as usize { timer::NEVER } else { 0.0 }
}

/// How many slots at the start are in `set`.
#[inline(always)]
fn run_length(sets: &[SetId], set: SetId) -> usize {
    let (blocks, rest) = sets.as_chunks::<16>();
    for (index, block) in blocks.iter().enumerate() {
        let quads = block.as_chunks::<4>().0.iter().map(|quad| wide::i32x4::from_array(quad.map(u32::cast_signed)));
        let matches = quads.map(|quad| quad.simd_eq(wide::i32x4::splat(set.cast_signed())).to_bitmask());
        let bits = matches.enumerate().fold(0, |bits, (at, quad)| bits | quad << (4 * at));
        if bits != 0xffff {
            return index * 16 + bits.trailing_ones() as usize;
        }
    }
    blocks.len() * 16 + rest.iter().take_while(|&&other| other == set).count()
}
