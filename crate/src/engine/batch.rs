//! Takes a crowd through a call, a chunk at a time. Agents that go the same way stay together; the rest, and all
//! that timers and queued events set off, go on one by one.

use std::cell::Cell;
use std::ops::Range;

use smallvec::SmallVec;

use super::chunk::{Chunk, Mask, WIDTH};
use super::lanes::{Lanes, One, Selection};
use super::single::Stage;
use super::walk::Runner;
use super::{Gate, SetId, VACANT};
use crate::compile::{Cause, Comparison, Operand, column};

/// Below this many lanes, one at a time is faster.
const FEWEST: u32 = 6;
/// A cascade this long may be endless, and only single agents are checked for that.
const LONGEST_CASCADE: u32 = 8;

/// Lanes that are in the same set, at the same point in the call.
#[derive(Clone, Copy)]
struct Batch {
    on: Mask,
    set: SetId,
    /// The index of the next stage.
    stage: usize,
    /// If they must settle first: how many passes have fired.
    settling: Option<u32>,
}

type Batches = SmallVec<[Batch; 8]>;

impl Runner<'_> {
    #[inline(always)]
    pub fn run_all(&mut self, stages: &[Stage]) {
        if self.code.memory.store.len() >= 2 * FEWEST as usize {
            return self.run_groups(stages);
        }
        for agent in (0..self.code.memory.store.len()).map(One::at) {
            if self.set_of(agent) != VACANT {
                self.run_one(agent, stages);
            }
        }
    }

    #[inline(never)]
    fn run_groups(&mut self, stages: &[Stage]) {
        self.code.memory.store.regroup(&self.planner.sets.all);
        for group in 0..self.code.memory.store.groups.len() {
            let (set, slots) = self.code.memory.store.groups[group].clone();
            if set != VACANT {
                self.run_slots(slots.start as usize..slots.end as usize, set, stages);
            }
        }
    }

    /// The slots must all be in `set`.
    pub fn run_slots(&mut self, slots: Range<usize>, set: SetId, stages: &[Stage]) {
        if slots.len() < FEWEST as usize {
            return slots.for_each(|slot| self.run_one(One::at(slot), stages));
        }
        let memory = &mut *self.code.memory;
        if memory.registers.is_empty() {
            memory.registers = vec![vec![Cell::new(0.0); WIDTH]; self.code.program.registers + 1];
            memory.mailboxes.resize_with(WIDTH, Default::default);
        }
        let mut batches = Batches::new();
        for start in slots.clone().step_by(WIDTH) {
            let chunk = Chunk { start, len: WIDTH.min(slots.end - start) };
            batches.push(Batch { on: Mask::first(chunk.len), set, stage: 0, settling: None });
            while let Some(batch) = batches.pop() {
                self.run_batch(chunk, batch, stages, &mut batches);
            }
        }
    }

    /// Runs the batch to the end of the call, less the lanes that leave it on the way.
    fn run_batch(&mut self, chunk: Chunk, mut batch: Batch, stages: &[Stage], others: &mut Batches) {
        loop {
            let rest = &stages[batch.stage..];
            if let Some(fired) = batch.settling
                && self.planner.entry(self.code.program, batch.set, Cause::Always).is_none()
            {
                batch.on = self.drain(chunk, batch.on, fired, rest);
                batch.settling = None;
            }
            if rest.is_empty() && batch.settling.is_none() {
                return;
            }
            if batch.on.count() < FEWEST || batch.settling >= Some(LONGEST_CASCADE) {
                return batch.on.lanes().map(|lane| chunk.one(lane)).for_each(|agent| {
                    batch.settling.map(|fired| self.settle(agent, fired));
                    self.run_one(agent, rest);
                });
            }
            if let Some(fired) = batch.settling.take() {
                let still = self.split(chunk, batch, Cause::Always, fired + 1, others);
                batch.on = self.drain(chunk, still, fired, rest);
                continue;
            }
            let stage = rest[0];
            batch.stage += 1;
            let Batch { on, set, .. } = batch;
            batch.on = match stage {
                Stage::Start => self.split(chunk, batch, Cause::Start, stage.counts(true), others),
                Stage::Event(event) => self.split(chunk, batch, Cause::Event(event), stage.counts(true), others),
                Stage::Look => on,
                Stage::Act => {
                    self.act(chunk, on, set);
                    on
                }
                Stage::Timers => {
                    let due = self.due(chunk, on, set);
                    due.lanes().for_each(|lane| self.run_one(chunk.one(lane), rest));
                    on.without(due)
                }
                Stage::Poll => {
                    self.sample(chunk, on, set);
                    self.split(chunk, batch, Cause::Poll, stage.counts(true), others)
                }
            };
            if !batch.on.any() {
                return;
            }
            batch.settling = stage.always_settles().then_some(0);
        }
    }

    /// Makes a pass. Lanes where a row fired become batches of their own, and the rest are returned.
    #[inline(never)]
    fn split(&mut self, chunk: Chunk, batch: Batch, cause: Cause, count: u32, others: &mut Batches) -> Mask {
        let mut moved = Mask::NONE;
        let fired = self.pass(chunk, batch.on, batch.set, cause, &mut |on, set| {
            moved = moved.or(on);
            others.push(Batch { on, set, settling: Some(count), ..batch });
        });
        if fired != moved {
            others.push(Batch { on: fired.without(moved), settling: Some(count), ..batch });
        }
        batch.on.without(fired)
    }

    /// Finishes the call for each lane that has events queued, and returns the rest.
    #[inline(always)]
    fn drain(&mut self, chunk: Chunk, on: Mask, fired: u32, rest: &[Stage]) -> Mask {
        if self.code.memory.mail == 0 {
            return on;
        }
        on.filter(|lane| {
            let is_idle = self.code.memory.mailboxes[lane].is_empty();
            if !is_idle {
                self.cascade(chunk.one(lane), fired, false);
                self.run_one(chunk.one(lane), rest);
            }
            is_idle
        })
    }

    /// The lanes with a timer or a delayed send that may be due.
    fn due(&self, chunk: Chunk, on: Mask, set: SetId) -> Mask {
        let memory = &*self.code.memory;
        let sends = match memory.delayed.is_empty() {
            true => Mask::NONE,
            false => {
                chunk.compare(memory, on, Comparison::LessOrEqual, Operand::Column(column::NEXT_SEND), Operand::NOW)
            }
        };
        let timers = self.planner.set(set).timers.iter();
        timers.fold(sends, |due, &column| due.or(self.code.open(chunk, on, Gate::Due(column))))
    }
}
