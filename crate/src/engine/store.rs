//! Which slot of the columns each agent has, kept so that those in the same set of states lie side by side.

use std::ops::Range;

use bytemuck::cast;
use wide::{i8x16, i32x4};

use super::cells::Cells;
use super::chunk::{four, narrow};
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
    /// While regrouping: the slots that hold an agent of another group, rising; and by set, its next one among them.
    strangers: Vec<u32>,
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

    /// Puts the slots of these lanes in another set, and returns their sum.
    #[inline(always)]
    pub fn relabel(&mut self, first: usize, lanes: &[u8], set: SetId) -> u64 {
        let mut sum = 0;
        for &lane in lanes {
            let slot = first + usize::from(lane);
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
        let (mut start, mut found) = (0, 0);
        for index in 0..self.order.len() {
            let id = self.order[index] as SetId;
            let slots = start..start + sets[id as usize].agents;
            (sets[id as usize].slot_sum, self.cursors[id as usize], start) = (sum_of(slots.clone()), found, slots.end);
            found = self.list_strangers(id, slots.clone(), found as usize) as u32;
            self.groups.push((id, slots));
        }
        // When all other groups are in place, so is the last.
        for group in 0..self.groups.len().saturating_sub(1) {
            let (owner, end) = (self.groups[group].0, self.groups[group].1.end);
            for index in self.cursors[owner as usize]..found {
                let slot = self.strangers[index as usize];
                if slot >= end {
                    break;
                }
                self.send_home(cells, slot, owner);
            }
        }
        self.apply_swaps(cells);
    }

    /// Adds those of the slots that are not in the set to the `found` so far, and returns how many that makes.
    #[inline(never)]
    fn list_strangers(&mut self, set: SetId, slots: Range<u32>, mut found: usize) -> usize {
        let (mut start, end) = (slots.start as usize, slots.end as usize);
        while start < end {
            let mut others = !members(&self.sets[start..], set) & !u64::MAX.unbounded_shl((end - start) as u32);
            if self.strangers.len() < found + 64 {
                self.strangers.resize(found + found / 4 + 64, 0);
            }
            let (room, count) = (&mut self.strangers[found..found + 64], others.count_ones() as usize);
            // Four at a time, wanted or not, since a loop that ends exactly can't be predicted.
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
            (start, found) = (start + 64, found + count);
        }
        found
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

    /// Swaps the agent in `slot` into its own group, and so on, until one of the `owner`'s has come.
    #[inline(always)]
    fn send_home(&mut self, cells: &mut Cells, slot: u32, owner: SetId) {
        let mut set = std::mem::replace(&mut self.sets[slot as usize], owner);
        while set != owner {
            let cursor = &mut self.cursors[set as usize];
            let home = self.strangers[*cursor as usize];
            *cursor += 1;
            set = std::mem::replace(&mut self.sets[home as usize], set);
            self.swaps.push([slot, home]);
            if self.swaps.len() == SWAP_BATCH {
                self.apply_swaps(cells);
            }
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

/// A bit for each of the first 64 that is `set`.
#[inline(always)]
fn members(sets: &[SetId], set: SetId) -> u64 {
    let Some(sets) = sets.first_chunk::<64>() else {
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
