//! Which slot of the columns each agent has, kept so that those in the same set of states lie side by side.

use std::ops::Range;

use bytemuck::cast;
use wide::{i8x16, i32x4};

use super::cells::Cells;
use super::chunk::narrow;
use super::{ActiveSet, AgentId, SetId, VACANT};
use crate::compile::sort;
use crate::definition::Error;

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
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
    order: Vec<u64>,
    swaps: Vec<[u32; 2]>,
}

/// Swaps are made a column at a time, in batches that keep the list in cache.
const SWAP_BATCH: usize = 512;

impl Store {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.sets.len()
    }

    /// Puts the slots in another set, and returns their sum.
    #[inline(always)]
    pub fn relabel(&mut self, slots: impl Iterator<Item = usize>, set: SetId) -> u64 {
        let mut sum = 0;
        for slot in slots {
            self.sets[slot] = set;
            sum += slot as u64;
        }
        self.is_grouped = false;
        sum
    }

    /// Adds vacant slots, whose ids are their indexes, and keeps `room` for all. If memory runs out, it adds none.
    pub fn grow(&mut self, count: usize, room: usize) -> Result<(), Error> {
        let (old, new) = (self.len(), self.len() + count);
        for list in [&mut self.ids, &mut self.slots, &mut self.sets] {
            list.try_reserve_exact(room - old)?;
        }
        self.sets.resize(new, VACANT);
        self.ids.extend(old as u32..new as u32);
        self.slots.extend(old as u32..new as u32);
        self.is_grouped = false;
        Ok(())
    }

    /// Sorts the slots by set, moving only the agents that lie outside their set's new range.
    pub fn regroup(&mut self, cells: &mut Cells, sets: &mut [ActiveSet]) {
        if std::mem::replace(&mut self.is_grouped, true) {
            return;
        }
        // Groups keep the order in which they lie now, so one that changes state as a whole is not moved.
        self.order.clear();
        for (id, set) in sets.iter().enumerate() {
            if set.agents > 0 {
                self.order.push((set.slot_sum / u64::from(set.agents)) << 32 | id as u64);
            }
        }
        sort(&mut self.order);
        self.groups.clear();
        self.cursors.resize(sets.len(), 0);
        let mut start = 0;
        for &key in &self.order {
            let (id, set) = (key as SetId, &mut sets[key as SetId as usize]);
            self.cursors[id as usize] = start;
            self.groups.push((id, start..start + set.agents));
            set.slot_sum = sum_of(start..start + set.agents);
            start += set.agents;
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
                self.send_home(cells, slot);
            }
        }
        self.apply_swaps(cells);
    }

    /// Puts each group in order of id. The slots must be grouped.
    pub fn tidy(&mut self, cells: &mut Cells) {
        self.groups.iter().for_each(|(set, slots)| self.cursors[*set as usize] = slots.start);
        // By slot: the one whose agent belongs there.
        let (mut sources, mut values) = (vec![0; self.len()], vec![0.0; self.len()]);
        for (agent, slot) in (0..).zip(&mut self.slots) {
            let home = &mut self.cursors[self.sets[*slot as usize] as usize];
            (sources[*home as usize], self.ids[*home as usize], *slot) = (*slot, agent, *home);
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

    /// Swaps the agent in `slot` with a stranger in its own group.
    #[inline(always)]
    fn send_home(&mut self, cells: &mut Cells, slot: usize) {
        let set = self.sets[slot];
        let cursor = self.cursors[set as usize] as usize;
        let home = cursor + run_length(&self.sets[cursor..], set);
        self.cursors[set as usize] = home as u32 + 1;
        (self.sets[slot], self.sets[home]) = (self.sets[home], set);
        self.swaps.push([slot as u32, home as u32]);
        if self.swaps.len() == SWAP_BATCH {
            self.apply_swaps(cells);
        }
    }

    #[inline(never)]
    fn apply_swaps(&mut self, cells: &mut Cells) {
        #[inline(always)]
        fn swap<T: Copy>(items: &mut [T], [a, b]: [u32; 2]) -> [T; 2] {
            let swapped = [items[b as usize], items[a as usize]];
            [items[a as usize], items[b as usize]] = swapped;
            swapped
        }
        let Self { swaps, ids, slots, .. } = self;
        for column in cells.columns() {
            let column = cells.column_mut(column);
            for &pair in if column.is_empty() { &[] } else { &swaps[..] } {
                swap(column, pair);
            }
        }
        let (ids, slots) = (ids.as_mut_slice(), slots.as_mut_slice());
        for &pair in swaps.iter() {
            let [first, second] = swap(ids, pair);
            [slots[first as usize], slots[second as usize]] = pair;
        }
        swaps.clear();
    }
}

pub(super) fn sum_of(slots: Range<u32>) -> u64 {
    (u64::from(slots.start) + u64::from(slots.end)).saturating_sub(1) * slots.len() as u64 / 2
}

/// How many slots at the start are in `set`.
#[inline(always)]
fn run_length(sets: &[SetId], set: SetId) -> usize {
    let (wanted, mut length) = (cast::<_, i32x4>([set, set, set, set]), 0);
    for block in sets.as_chunks::<16>().0 {
        let [a, b, c, d]: [i32x4; 4] = cast(*block);
        let halves = [narrow(a.simd_eq(wanted), b.simd_eq(wanted)), narrow(c.simd_eq(wanted), d.simd_eq(wanted))];
        let same = i8x16::from_i16x16_saturate(cast(halves)).to_bitmask();
        if same != 0xffff {
            return length + same.trailing_ones() as usize;
        }
        length += 16;
    }
    while sets.get(length) == Some(&set) {
        length += 1;
    }
    length
}
