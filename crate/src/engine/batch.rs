//! Takes a crowd through a call, a chunk at a time. Agents that go the same way stay together; the rest, and all
//! that timers and queued events set off, go on one by one.

use std::ops::Range;

use super::chunk::{Chunk, Mask, WIDTH};
use super::lanes::{Lanes, One, Selection};
use super::stages::{Call, Stage, Stages};
use super::walk::Runner;
use super::{Gate, SetId, VACANT};
use crate::compile::{Cause, Comparison, Operand, column};

/// Below this many lanes, one at a time is faster.
const FEWEST: u32 = 6;
/// A cascade this long may be endless, and only single agents are checked for that.
const LONGEST_CASCADE: u32 = 8;

/// Lanes that are in the same set, at the same point in the call.
#[derive(Clone, Copy, Debug)]
pub(super) struct Batch {
    on: Mask,
    set: SetId,
    /// What is left of it.
    call: Call,
    /// If they must settle first: how many passes have fired.
    settling: Option<u32>,
}

impl Runner<'_> {
    #[inline(always)]
    pub fn run_all(&mut self, call: Call) {
        if self.code.memory.store.len() >= 2 * FEWEST as usize {
            return self.run_groups(call);
        }
        for slot in 0..self.code.memory.store.len() {
            if self.set_of(One::at(slot)) != VACANT {
                self.run_one(One::at(slot), call);
            }
        }
    }

    #[inline(never)]
    fn run_groups(&mut self, call: Call) {
        self.code.memory.store.regroup(&mut self.planner.sets.all);
        for group in 0..self.code.memory.store.groups.len() {
            let (set, slots) = self.code.memory.store.groups[group].clone();
            if set != VACANT {
                self.run_slots(slots.start as usize..slots.end as usize, set, call);
            }
        }
    }

    /// The slots must all be in `set`.
    pub fn run_slots(&mut self, mut slots: Range<usize>, set: SetId, call: Call) {
        if slots.len() < FEWEST as usize {
            return slots.for_each(|slot| self.run_one(One::at(slot), call));
        }
        let memory = &mut *self.code.memory;
        if memory.mailboxes.len() < WIDTH {
            memory.registers = vec![vec![0.0; WIDTH]; self.code.program.registers];
            memory.mailboxes.resize_with(WIDTH, Default::default);
        }
        while !slots.is_empty() {
            let chunk = Chunk { start: slots.start, len: WIDTH.min(slots.len()) };
            slots.start += chunk.len;
            let mut next = Some(Batch { on: Mask::first(chunk.len), set, call, settling: None });
            while let Some(batch) = &mut next {
                self.run_batch(chunk, batch);
                next = self.code.memory.batches.pop();
            }
        }
    }

    /// Runs the batch to the end of the call, less the lanes that leave it on the way.
    #[inline(always)]
    fn run_batch(&mut self, chunk: Chunk, batch: &mut Batch) {
        while batch.on.any() {
            let with_work = self.with_work(batch.set);
            let (looks, mut call) = (batch.settling.filter(|_| with_work.has(Stages::LOOK)), batch.call);
            let has_mail = batch.settling.is_some() && self.code.memory.mail > 0;
            let stage = if looks.is_some() || has_mail { None } else { call.stages.next(with_work) };
            if stage.is_none() && looks.is_none() && !has_mail {
                return;
            }
            if batch.on.count() < FEWEST || batch.settling >= Some(LONGEST_CASCADE) {
                return self.run_singly(chunk, batch.on, batch.call, batch.settling);
            }
            let settling = batch.settling.take();
            batch.call = call;
            match stage {
                None => {
                    if let Some(fired) = looks {
                        self.split(chunk, batch, Cause::Always, fired + 1);
                    }
                    self.drain(chunk, batch, settling.unwrap_or(0));
                }
                Some(Stage::Look) => batch.settling = Some(0),
                Some(Stage::ActFirst | Stage::ActLast) => {
                    self.act(chunk, batch.on, batch.set);
                    batch.settling = Some(0);
                }
                Some(Stage::Timers) => {
                    let due = self.due(chunk, batch.on, batch.set);
                    batch.on = batch.on.without(due);
                    self.run_singly(chunk, due, Call { stages: call.stages.with(Stages::TIMERS, true), ..call }, None);
                }
                Some(stage) => {
                    if stage == Stage::Poll {
                        self.sample(chunk, batch.on, batch.set);
                    }
                    self.split(chunk, batch, call.cause, (call.cause != Cause::Start).into());
                    batch.settling = call.settles_anyway().then_some(0);
                }
            }
        }
    }

    #[inline(never)]
    fn run_singly(&mut self, chunk: Chunk, on: Mask, call: Call, settling: Option<u32>) {
        for lane in on.lanes() {
            if let Some(fired) = settling {
                self.settle(chunk.one(lane), fired);
            }
            self.run_one(chunk.one(lane), call);
        }
    }

    /// Makes a pass. Lanes where a row fired leave for batches of their own.
    #[inline(never)]
    fn split(&mut self, chunk: Chunk, batch: &mut Batch, cause: Cause, count: u32) {
        let (mut moved, call, settling) = (Mask::NONE, batch.call, Some(count));
        let fired = self.pass(chunk, batch.on, batch.set, cause, &mut |memory, on, set| {
            moved = moved.or(on);
            memory.batches.push(Batch { on, set, call, settling });
        });
        if fired.without(moved).any() {
            self.code.memory.batches.push(Batch { on: fired.without(moved), set: batch.set, call, settling });
        }
        batch.on = batch.on.without(fired);
    }

    /// Lanes that have events queued leave, and finish the call singly.
    fn drain(&mut self, chunk: Chunk, batch: &mut Batch, fired: u32) {
        if self.code.memory.mail > 0 {
            let busy = batch.on.filter(|lane| !self.code.memory.mailboxes[lane].is_empty());
            batch.on = batch.on.without(busy);
            for lane in busy.lanes() {
                self.cascade(chunk.one(lane), fired, false);
                self.run_one(chunk.one(lane), batch.call);
            }
        }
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
