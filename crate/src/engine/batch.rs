//! Takes a crowd through an errand, a chunk at a time. Agents that go the same way stay together; the rest, and all
//! that timers and queued events set off, go on one by one.

use std::ops::Range;

use super::chunk::{Chunk, Mask, WIDTH};
use super::lanes::{Lanes, One, Selection};
use super::route::{Leave, Then};
use super::stages::{Errand, Stages};
use super::{Crowd, Host, SetId, VACANT};
use crate::compile::Code;

/// Below this many lanes, one at a time is faster.
const FEWEST: usize = 5;
/// A cascade this long may be endless, and only single agents are checked for that.
const LONGEST_CASCADE: u32 = 8;

/// Lanes of the chunk that have left their route with more to do.
#[derive(Clone, Debug, Default)]
pub(super) struct Left {
    lanes: Vec<Mask>,
    /// Their set, what comes next, and how many passes had fired before.
    errands: Vec<(SetId, Then, Stages, u32)>,
    fired: u32,
}

impl Left {
    #[inline(always)]
    pub fn push(&mut self, on: Mask, leave: &Leave) {
        self.lanes.push(on);
        self.errands.push((leave.to, leave.next.then, leave.next.rest, self.fired));
    }
}

/// Lanes of the chunk that have jumped ahead, and where to.
#[derive(Clone, Debug, Default)]
pub(super) struct Waiting {
    lanes: Vec<Mask>,
    /// `Code::FAIL` marks an entry that is free.
    targets: Vec<u32>,
}

impl Waiting {
    #[inline(always)]
    pub fn add(&mut self, target: u32, on: Mask) {
        let mut free = self.targets.len();
        for (index, &other) in self.targets.iter().enumerate() {
            if other == target || other == Code::FAIL && free == self.targets.len() {
                free = index;
            }
        }
        if free == self.targets.len() {
            self.targets.push(target);
            self.lanes.push(Mask::NONE);
        }
        (self.targets[free], self.lanes[free]) = (target, self.lanes[free].or(on));
    }

    /// Also returns where the next of the others wait.
    #[inline(always)]
    pub fn take(&mut self, target: u32) -> (Mask, u32) {
        let (mut found, mut next) = (0, Code::FAIL);
        for (index, &other) in self.targets.iter().enumerate() {
            if other == target { found = index } else { next = next.min(other) }
        }
        self.targets[found] = Code::FAIL;
        (std::mem::replace(&mut self.lanes[found], Mask::NONE), next)
    }
}

impl Crowd {
    #[inline(always)]
    pub(super) fn run_all(&mut self, host: &mut dyn Host, errand: Errand) {
        if self.memory.store.len() == 1 && self.free_ids.is_empty() {
            self.run_one(host, One(0), errand);
        } else {
            self.run_groups(host, errand);
        }
    }

    #[inline(never)]
    pub(super) fn run_groups(&mut self, host: &mut dyn Host, errand: Errand) {
        self.memory.store.regroup(&mut self.memory.cells, &mut self.planner.sets.all);
        for group in 0..self.memory.store.groups.len() {
            let (set, slots) = self.memory.store.groups[group].clone();
            if set != VACANT {
                self.run_slots(host, slots.start as usize..slots.end as usize, set, errand);
            }
        }
    }

    /// The slots must all be in `set`.
    #[inline(never)]
    pub(super) fn run_slots(&mut self, host: &mut dyn Host, mut slots: Range<usize>, set: SetId, errand: Errand) {
        while slots.len() >= FEWEST {
            let chunk = Chunk(slots.start / WIDTH * WIDTH);
            let on = chunk.covering(slots.clone());
            slots.start = chunk.0 + WIDTH;
            self.memory.left.fired = 0;
            let start = self.route(set, errand);
            self.follow(host, chunk, on, start);
            if !self.memory.left.errands.is_empty() {
                self.finish_chunk(host, chunk);
            }
        }
        for slot in slots {
            self.run_one(host, One(slot), errand);
        }
    }

    #[inline(never)]
    fn finish_chunk(&mut self, host: &mut dyn Host, chunk: Chunk) {
        while let (Some(on), Some((set, then, rest, fired))) =
            (self.memory.left.lanes.pop(), self.memory.left.errands.pop())
        {
            if matches!(then, Then::Fired | Then::Settle) && on.count() as usize >= FEWEST && fired < LONGEST_CASCADE {
                self.memory.left.fired = fired + u32::from(then == Then::Fired);
                let start = self.route(set, Errand::Stages(rest.with(Stages::LOOK, true)));
                self.follow(host, chunk, on, start);
            } else {
                on.lanes().for_each(|lane| _ = self.finish(host, One(chunk.slot(lane)), then, rest, fired));
            }
        }
    }
}
