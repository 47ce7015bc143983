//! Runs a task to completion for many agents, a chunk at a time. Agents that go the same way stay together; the rest,
//! and all that queued events set off, go on one by one.

use std::ops::Range;

use super::agent::Agent;
use crate::compile::scalar;
use crate::engine::interpreter::{Chunk, Interpreter, Lanes, Mask, Selection, Unfinished};
use crate::engine::routines::{Phases, Task, Then};
use crate::engine::simd::WIDTH;
use crate::engine::storage::AgentId;
use crate::rules::{SetId, VACANT};

/// Below this many lanes, one at a time is faster.
const FEWEST: usize = 5;
/// A cascade this long may be endless, and only single agents are checked for that.
const LONGEST_CASCADE: u32 = 8;

/// Runs the task for every agent.
#[inline(never)]
pub fn run_all(interpreter: &mut Interpreter, task: Task) {
    if interpreter.routines.mode().calls_game {
        return run_by_id(interpreter, task);
    }
    interpreter.context.storage.regroup();
    for group in 0..interpreter.context.storage.groups.ranges.len() {
        let (set, slots) = interpreter.context.storage.groups.ranges[group].clone();
        if set != VACANT {
            run_slots(interpreter, slots.start as usize..slots.end as usize, set, task);
        }
    }
}

fn run_by_id(interpreter: &mut Interpreter, task: Task) {
    for agent in 0..interpreter.context.storage.slots.len() as AgentId {
        if let Some(slot) = interpreter.context.storage.slots.find(agent) {
            Agent { interpreter, slot }.run(task);
        }
    }
}

/// The slots must all be in `set`.
pub fn run_slots(interpreter: &mut Interpreter, mut slots: Range<usize>, set: SetId, task: Task) {
    while slots.len() >= FEWEST && !interpreter.routines.mode().calls_game {
        let chunk = Chunk(slots.start / WIDTH * WIDTH);
        let is_whole = slots.start == chunk.0 && slots.len() >= WIDTH;
        let on = if is_whole { Mask::ALL } else { chunk.covering(slots.clone()) };
        slots.start = chunk.0 + WIDTH;
        Batch { interpreter, chunk }.run(&on, set, task, Progress::default());
    }
    for slot in slots {
        Agent { interpreter, slot }.run(task);
    }
}

/// How far some lanes have come in a task.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// Passes that have fired with no time passing.
    fired: u32,
    /// Whether they have fired timers together once. Any more that are due may be endless, and go one by one.
    has_fired_timers: bool,
}

/// The agents of one chunk.
struct Batch<'s, 'a> {
    interpreter: &'s mut Interpreter<'a>,
    chunk: Chunk,
}

impl Batch<'_, '_> {
    /// Takes lanes that are all in one set to the end of a task.
    #[inline(never)]
    fn run(&mut self, on: &Mask, set: SetId, task: Task, progress: Progress) {
        let height = self.interpreter.divergence.worklist.begin_routine();
        self.interpreter.run(self.chunk, *on, set, task);
        while let Some((on, Unfinished { set, then, rest })) = self.interpreter.divergence.worklist.pop_above(height) {
            let fired = progress.fired;
            match then {
                _ if (on.count() as usize) < FEWEST => self.finish_each(&on, then, rest, fired),
                Then::Fired | Then::Settle if fired < LONGEST_CASCADE => {
                    let progress = Progress { fired: fired + u32::from(then == Then::Fired), ..progress };
                    self.run(&on, set, Task::Phases(rest.with(Phases::ALWAYS, true)), progress);
                }
                Then::Timers if !progress.has_fired_timers && self.can_fire_timers() => {
                    self.fire_timers(on, set, rest, fired);
                }
                _ => self.finish_each(&on, then, rest, fired),
            }
        }
    }

    #[inline(never)]
    fn finish_each(&mut self, on: &Mask, then: Then, rest: Phases, fired: u32) {
        for index in 0..on.count() as usize {
            let slot = self.chunk.slot(self.interpreter.divergence.list.of(*on)[index].into());
            Agent { interpreter: self.interpreter, slot }.finish(then, rest, fired);
        }
    }

    /// Lanes can fire timers together if each has a moment of its own, and no delayed send can come between.
    fn can_fire_timers(&self) -> bool {
        let Interpreter { context, routines, .. } = &*self.interpreter;
        !routines.mode().has_delayed_sends() && !context.storage.cells.moment.is_shared()
    }

    /// Fires each lane's earliest timers, at that lane's own deadline, and goes on with the tick.
    #[inline(never)]
    fn fire_timers(&mut self, mut on: Mask, mut set: SetId, rest: Phases, fired: u32) {
        let (chunk, Interpreter { context, routines, divergence }) = (self.chunk, &mut *self.interpreter);
        let (storage, timers) = (&mut *context.storage, &routines.planner.set(set).timers[..]);
        for &lane in divergence.list.of(on) {
            let slot = chunk.slot(lane.into());
            storage.go_to_deadline(slot, storage.earliest_deadline(timers, slot));
        }
        let (now, dt) = (storage.clock.now, std::mem::take(&mut storage.cells[scalar::DT]));
        self.run(&on, set, Task::Timers, Progress::default());
        self.interpreter.context.storage.set_time(now, dt);

        // Most lanes have stayed in their set, or else gone to one other. Those two groups go on together.
        for _ in 0..2 {
            let sets = &self.interpreter.context.storage.slots.sets[..];
            let together = chunk.filter(on, &mut self.interpreter.divergence.list, |slot| sets[slot] == set);
            if together.count() as usize >= FEWEST {
                let task = Task::Phases(rest.with(Phases::TIMERS, true));
                self.run(&together, set, task, Progress { fired, has_fired_timers: true });
                on = on.without(together);
            }
            if !on.any() {
                return;
            }
            let first = chunk.slot(self.interpreter.divergence.list.of(on)[0].into());
            set = self.interpreter.context.storage.slots.sets[first];
        }
        self.finish_each(&on, Then::Timers, rest, fired);
    }
}
