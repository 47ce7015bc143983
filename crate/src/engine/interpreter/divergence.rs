//! Keeps track of a chunk's lanes when they go different ways.

use super::selection::{LaneList, Mask, Selection};
use crate::compile::Code;
use crate::engine::routines::{Phases, Return, Then};
use crate::rules::SetId;

/// Working space, which holds no lanes between calls.
#[derive(Clone, Debug, Default)]
pub struct Divergence {
    pub(super) parked: Parked,
    pub worklist: Worklist,
    pub list: LaneList,
}

/// Lanes that have jumped ahead in a routine, and wait there until the others catch up.
#[derive(Clone, Debug, Default)]
pub(super) struct Parked {
    lanes: Vec<Mask>,
    /// The instruction that each waits at. `Code::FAIL` marks an entry that is free.
    targets: Vec<u32>,
}

impl Parked {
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

    /// The lanes that wait at `target`, and where the nearest of the others wait.
    pub fn take(&mut self, target: u32) -> (Mask, u32) {
        let (mut found, mut next) = (0, Code::FAIL);
        for (index, &other) in self.targets.iter().enumerate() {
            if other == target { found = index } else { next = next.min(other) }
        }
        self.targets[found] = Code::FAIL;
        (std::mem::replace(&mut self.lanes[found], Mask::NONE), next)
    }
}

/// Where some lanes stand whose routine has ended before their task has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unfinished {
    pub set: SetId,
    pub then: Then,
    pub rest: Phases,
}

/// A stack of lanes with more to do. Taking one on may run another routine, whose lanes go on top.
#[derive(Clone, Debug, Default)]
pub struct Worklist {
    lanes: Vec<Mask>,
    items: Vec<Unfinished>,
    /// The height of the stack when the present routine began.
    base: usize,
}

impl Worklist {
    /// Call this before following a routine. It returns the height to [`pop_above`](Self::pop_above) afterwards.
    pub fn begin_routine(&mut self) -> usize {
        self.base = self.items.len();
        self.base
    }

    /// Lanes that leave one routine one after the other, with the same left to do, are joined.
    #[inline(never)]
    pub(super) fn push(&mut self, on: &Mask, end: &Return) {
        let item = Unfinished { set: end.to, then: end.next.then, rest: end.next.rest };
        match self.lanes.last_mut() {
            Some(last) if self.items[self.base..].last() == Some(&item) => *last = last.or(*on),
            _ => {
                self.lanes.push(*on);
                self.items.push(item);
            }
        }
    }

    pub fn pop_above(&mut self, height: usize) -> Option<(Mask, Unfinished)> {
        if self.items.len() > height { self.lanes.pop().zip(self.items.pop()) } else { None }
    }
}
