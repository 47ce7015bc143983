//! Takes a crowd through an errand, a chunk at a time. Agents that go the same way stay together; the rest, and all
//! that queued events set off, go on one by one.

use std::ops::Range;

use super::chunk::{Chunk, WIDTH};
use super::lanes::{Lanes, One, Selection};
use super::mask::Mask;
use super::route::{Leave, Then};
use super::stages::{Errand, Stages};
use super::{Crowd, Host, SetId, VACANT};
use crate::compile::{Code, scalar};

/// Below this many lanes, one at a time is faster.
const FEWEST: usize = 5;
/// A cascade this long may be endless, and only single agents are checked for that.
const LONGEST_CASCADE: u32 = 8;

/// How far some lanes have come in an errand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Progress {
    /// Passes that have fired with no time passing.
    fired: u32,
    /// Whether they have fired timers together. Any more that are due may be endless, and go one by one.
    has_rung: bool,
}

/// Lanes of the chunk that have left their route with more to do.
#[derive(Clone, Debug, Default)]
pub(super) struct Left {
    lanes: Vec<Mask>,
    /// Their set, and what comes next.
    errands: Vec<(SetId, Then, Stages, Progress)>,
    /// Those before this many were there when the present route began, with this progress.
    earlier: usize,
    progress: Progress,
}

impl Left {
    #[inline(never)]
    pub fn push(&mut self, on: &Mask, leave: &Leave) {
        let errand = (leave.to, leave.next.then, leave.next.rest, self.progress);
        match self.lanes.last_mut() {
            Some(last) if self.errands[self.earlier..].last() == Some(&errand) => *last = last.or(*on),
            _ => {
                self.lanes.push(*on);
                self.errands.push(errand);
            }
        }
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
        if self.is_lone() {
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
            let is_whole = slots.start == chunk.0 && slots.len() >= WIDTH;
            let on = if is_whole { Mask::ALL } else { chunk.covering(slots.clone()) };
            slots.start = chunk.0 + WIDTH;
            self.run_lanes(host, chunk, &on, (set, errand), Progress::default());
        }
        for slot in slots {
            self.run_one(host, One(slot), errand);
        }
    }

    /// Takes lanes that are all in one set to the end of an errand.
    #[inline(never)]
    fn run_lanes(
        &mut self,
        host: &mut dyn Host,
        chunk: Chunk,
        on: &Mask,
        (set, errand): (SetId, Errand),
        progress: Progress,
    ) {
        let (start, earlier) = (self.route(set, errand), self.memory.left.errands.len());
        (self.memory.left.earlier, self.memory.left.progress) = (earlier, progress);
        self.follow(host, chunk, *on, start);
        while self.memory.left.errands.len() > earlier
            && let (Some(on), Some((set, then, rest, progress))) =
                (self.memory.left.lanes.pop(), self.memory.left.errands.pop())
        {
            let Progress { fired, has_rung } = progress;
            let rings_together = !has_rung && !self.routes.mode.has_delayed && !self.memory.cells.moment.is_shared();
            match then {
                _ if (on.count() as usize) < FEWEST => self.finish_each(host, chunk, &on, (then, rest, fired)),
                Then::Fired | Then::Settle if fired < LONGEST_CASCADE => {
                    let progress = Progress { fired: fired + u32::from(then == Then::Fired), has_rung };
                    self.run_lanes(host, chunk, &on, (set, Errand::Stages(rest.with(Stages::LOOK, true))), progress);
                }
                Then::Timers if rings_together => self.ring(host, chunk, on, set, (rest, fired)),
                _ => self.finish_each(host, chunk, &on, (then, rest, fired)),
            }
        }
    }

    #[inline(never)]
    fn finish_each(&mut self, host: &mut dyn Host, chunk: Chunk, on: &Mask, (then, rest, fired): (Then, Stages, u32)) {
        for index in 0..on.count() as usize {
            let lane = self.listed.of(*on)[index];
            self.finish(host, One(chunk.slot(lane.into())), then, rest, fired);
        }
    }

    /// Fires each lane's earliest timers, at that lane's own deadline, and goes on with the tick.
    #[inline(never)]
    fn ring(&mut self, host: &mut dyn Host, chunk: Chunk, mut on: Mask, mut set: SetId, (rest, fired): (Stages, u32)) {
        let (memory, timers) = (&mut self.memory, &self.planner.set(set).timers[..]);
        for &lane in self.listed.of(on) {
            let slot = chunk.slot(lane.into());
            memory.go_to_deadline(slot, memory.earliest_of(timers, slot));
        }
        let dt = std::mem::take(&mut memory.cells[scalar::DT]);
        self.run_lanes(host, chunk, &on, (set, Errand::Timers), Progress::default());
        self.memory.set_time(self.memory.clock.now, dt);

        // Most have stayed in their set, or else gone to one other.
        for _ in 0..2 {
            let sets = &self.memory.store.sets[..];
            let together = chunk.filter(on, &mut self.listed, |slot| sets[slot] == set);
            if together.count() as usize >= FEWEST {
                let errand = Errand::Stages(rest.with(Stages::TIMERS, true));
                self.run_lanes(host, chunk, &together, (set, errand), Progress { fired, has_rung: true });
                on = on.without(together);
            }
            if !on.any() {
                return;
            }
            set = self.memory.store.sets[chunk.slot(self.listed.of(on)[0].into())];
        }
        self.finish_each(host, chunk, &on, (Then::Timers, rest, fired));
    }
}
