//! Keeps the agents of each active set side by side, so that they can run a chunk at a time.

use std::ops::Range;

use bytemuck::cast;
use wide::{i8x16, i32x4};

use super::cells::Cells;
use super::slots::{Slots, Tally};
use crate::compile::heap_sort;
use crate::engine::simd::{four, narrow};
use crate::rules::SetId;

#[derive(Clone, Debug, Default)]
pub struct Groups {
    /// Each set's slots, as of the last update.
    pub ranges: Vec<(SetId, Range<u32>)>,

    // The rest is working space for an update, kept to save allocations.
    /// Each set after the mean of its slots.
    order: Vec<(u32, SetId)>,
    /// The slots that hold an agent of another group, rising.
    misplaced: Vec<u32>,
    /// By set: the index in `misplaced` of the next slot in its range that one of its agents can move to.
    cursors: Vec<u32>,
    swaps: Vec<[u32; 2]>,
}

/// Swaps are made a column at a time, in batches that keep the list in cache.
const SWAP_BATCH: usize = 512;
/// The slots that are searched at once: a bit for each in a `u64`.
const WINDOW: usize = 64;

impl Groups {
    /// Sorts the slots by set, moving only the agents that lie outside their set's new range.
    pub(super) fn update(&mut self, slots: &mut Slots, cells: &mut Cells) {
        if std::mem::replace(&mut slots.is_grouped, true) {
            return;
        }
        let found = self.choose_ranges(slots);
        // When all other groups are in place, so is the last.
        for group in 0..self.ranges.len().saturating_sub(1) {
            let (owner, end) = (self.ranges[group].0, self.ranges[group].1.end);
            for index in self.cursors[owner as usize]..found {
                let slot = self.misplaced[index as usize];
                if slot >= end {
                    break;
                }
                self.swap_into_place(slots, cells, slot, owner);
            }
        }
        self.apply_swaps(slots, cells);
    }

    /// Gives each set its range, and returns how many agents are misplaced.
    /// Groups keep the order in which they lie now, so one that changes state as a whole is not moved.
    fn choose_ranges(&mut self, slots: &mut Slots) -> u32 {
        self.order.clear();
        for (set, tally) in slots.tallies.iter().enumerate() {
            if tally.agents > 0 {
                self.order.push(((tally.slot_sum / u64::from(tally.agents)) as u32, set as SetId));
            }
        }
        heap_sort(&mut self.order);
        self.ranges.clear();
        self.cursors.resize(slots.tallies.len(), 0);
        let (mut start, mut found) = (0, 0);
        for index in 0..self.order.len() {
            let set = self.order[index].1;
            let tally = &mut slots.tallies[set as usize];
            let range = start..start + tally.agents;
            (*tally, self.cursors[set as usize], start) = (Tally::of(range.clone()), found, range.end);
            found = self.list_misplaced(&slots.sets, set, range.clone(), found as usize) as u32;
            self.ranges.push((set, range));
        }
        found
    }

    /// Adds the slots of `range` that are not in `set` to the `found` so far, and returns how many that makes.
    #[inline(never)]
    fn list_misplaced(&mut self, sets: &[SetId], set: SetId, range: Range<u32>, mut found: usize) -> usize {
        let (mut start, end) = (range.start as usize, range.end as usize);
        while start < end {
            let mut others = !members(&sets[start..], set) & !u64::MAX.unbounded_shl((end - start) as u32);
            if self.misplaced.len() < found + WINDOW {
                self.misplaced.resize(found + found / 4 + WINDOW, 0);
            }
            let (room, count) = (&mut self.misplaced[found..found + WINDOW], others.count_ones() as usize);
            // Writes four at a time, even past the last, because the exact end of a loop can't be predicted.
            for four in room.as_chunks_mut().0 {
                *four = four!(|_index| {
                    let first = others.trailing_zeros();
                    others &= others.wrapping_sub(1);
                    start as u32 + first
                });
                if others == 0 {
                    break;
                }
            }
            (start, found) = (start + WINDOW, found + count);
        }
        found
    }

    /// Swaps the agent in `slot` into its own group, and so on with the one that comes back, until that is the `owner`'s.
    fn swap_into_place(&mut self, slots: &mut Slots, cells: &mut Cells, slot: u32, owner: SetId) {
        let mut set = std::mem::replace(&mut slots.sets[slot as usize], owner);
        while set != owner {
            let cursor = &mut self.cursors[set as usize];
            let home = self.misplaced[*cursor as usize];
            *cursor += 1;
            set = std::mem::replace(&mut slots.sets[home as usize], set);
            self.swaps.push([slot, home]);
            if self.swaps.len() == SWAP_BATCH {
                self.apply_swaps(slots, cells);
            }
        }
    }

    #[inline(never)]
    fn apply_swaps(&mut self, slots: &mut Slots, cells: &mut Cells) {
        #[inline(always)]
        fn swap<T: Copy>(items: &mut [T], [a, b]: [u32; 2]) -> [T; 2] {
            let swapped = [items[b as usize], items[a as usize]];
            [items[a as usize], items[b as usize]] = swapped;
            swapped
        }
        for column in cells.columns() {
            let column = cells.column_mut(column);
            for &pair in if column.is_empty() { &[] } else { &self.swaps[..] } {
                swap(column, pair);
            }
        }
        let (ids, by_id) = (slots.ids.as_mut_slice(), slots.by_id.as_mut_slice());
        for &pair in &self.swaps {
            let [first, second] = swap(ids, pair);
            [by_id[first as usize], by_id[second as usize]] = pair;
        }
        self.swaps.clear();
    }

    /// Puts the agents of each group in order of id.
    pub fn sort_by_id(&mut self, slots: &mut Slots, cells: &mut Cells) {
        self.update(slots, cells);
        self.ranges.iter().for_each(|(set, range)| self.cursors[*set as usize] = range.start);
        // By new slot: the old one.
        let (mut sources, mut values) = (vec![0; slots.len()], vec![0.0; slots.len()]);
        for (agent, slot) in (0..).zip(&mut slots.by_id) {
            let home = &mut self.cursors[slots.sets[*slot as usize] as usize];
            (sources[*home as usize], slots.ids[*home as usize], *slot) = (*slot, agent, *home);
            *home += 1;
        }
        for column in cells.columns() {
            let Some(column) = cells.column_mut(column).get_mut(..values.len()) else { continue };
            values.copy_from_slice(column);
            for slot in 0..column.len() {
                column[slot] = values[sources[slot] as usize];
            }
        }
    }
}

/// A bit for each of the first [`WINDOW`] that is `set`.
fn members(sets: &[SetId], set: SetId) -> u64 {
    let Some(sets) = sets.first_chunk::<WINDOW>() else {
        return sets.iter().rev().fold(0, |bits, &other| bits << 1 | u64::from(other == set));
    };
    let (wanted, sets) = (cast::<_, i32x4>([set, set, set, set]), sets.as_chunks::<16>().0);
    let [a, b, c, d] = four!(|quarter| {
        let [a, b, c, d]: [i32x4; 4] = cast(sets[quarter]);
        let halves = [narrow(a.simd_eq(wanted), b.simd_eq(wanted)), narrow(c.simd_eq(wanted), d.simd_eq(wanted))];
        u64::from(i8x16::from_i16x16_saturate(cast(halves)).to_bitmask()) << (16 * quarter)
    });
    a | b | c | d
}
