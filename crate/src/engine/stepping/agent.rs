//! Runs a task to completion for one agent.

use crate::compile::{LocalKind, RuleId, column, scalar};
use crate::definition::limits;
use crate::diagnostic::Error;
use crate::engine::errors;
use crate::engine::interpreter::{Interpreter, One};
use crate::engine::routines::{Continuation, Phases, Task, Then};
use crate::engine::storage::{Message, Storage};

/// How many of the rows that fire last before the limit are kept, to name the loop.
const TRAIL: u32 = 32;
/// Past the budget, each agent still gets this many rounds of a loop, so that ordinary ones finish their step.
const GRACE: u32 = 8;
/// What one such round costs of the budget, in operations.
const ROUND_WORK: u64 = 6;

pub struct Agent<'s, 'a> {
    pub interpreter: &'s mut Interpreter<'a>,
    pub slot: usize,
}

/// What came of a task.
pub struct Outcome {
    /// Whether a row fired on the task itself: for an event, whether it was taken.
    pub taken: bool,
    /// How many passes fired in all.
    pub fired: u32,
}

impl Agent<'_, '_> {
    #[inline(never)]
    pub fn run(self, task: Task) -> Outcome {
        self.run_inline(task)
    }

    /// For a lone machine's `send` and `tick`, in which one more call would show.
    #[inline(always)]
    pub fn run_inline(mut self, task: Task) -> Outcome {
        let next = self.run_routine(task);
        let taken = next.then == Then::Fired;
        let is_done = next.is_last && self.storage().mailboxes.are_all_empty();
        Outcome { taken, fired: if is_done { taken.into() } else { self.finish(next.then, next.rest, 0) } }
    }

    #[inline(always)]
    fn run_routine(&mut self, task: Task) -> Continuation {
        let set = self.interpreter.context.storage.slots.sets[self.slot];
        self.interpreter.run(One(self.slot), true, set, task)
    }

    fn storage(&mut self) -> &mut Storage {
        self.interpreter.context.storage
    }

    /// Goes on from the end of a routine. `fired` counts the passes that have fired with no time passing, and the new
    /// count is returned.
    #[inline(never)]
    pub(super) fn finish(mut self, mut then: Then, mut rest: Phases, mut fired: u32) -> u32 {
        loop {
            match then {
                Then::Nothing => return fired,
                Then::Timers => self.fire_timers(),
                _ => fired = self.settle(then, fired),
            }
            if rest == Phases::NONE {
                return fired;
            }
            Continuation { then, rest, .. } = self.run_routine(Task::Phases(rest));
        }
    }

    /// Looks at the `always` rows and takes up queued events until there is no more to do.
    #[inline(never)]
    fn settle(&mut self, mut then: Then, mut fired: u32) -> u32 {
        let (slot, mut rounds, mut trail, mut took_mail) = (self.slot, 0, Vec::new(), false);
        while then != Then::Nothing {
            if then == Then::Fired {
                fired += 1;
                if fired + TRAIL > limits::INSTANT_ROWS {
                    trail.push(self.interpreter.context.report.last_rule);
                }
                if fired >= limits::INSTANT_ROWS {
                    self.stop_loop(&trail);
                    fired = 0;
                    break;
                }
            }
            if !self.afford_round(&mut rounds) {
                self.stop(&errors::over_budget);
                break;
            }
            let message = if then == Then::Mail { self.storage().mailboxes.take_next(slot) } else { None };
            took_mail |= message.is_some();
            then = match message {
                Some(message) => self.deliver(&message),
                None => self.run_routine(Task::Phases(Phases::ALWAYS)).then,
            };
        }
        if took_mail {
            self.interpreter.context.load_fields(None);
        }
        fired
    }

    /// Pays for one more round of a loop. Returns false if the loop must stop.
    fn afford_round(&mut self, rounds: &mut u32) -> bool {
        let Interpreter { context, routines, .. } = self.interpreter;
        *rounds += 1;
        context.report.work += ROUND_WORK + std::mem::take(&mut routines.planner.work);
        *rounds <= GRACE || !context.report.is_over_budget()
    }

    fn deliver(&mut self, message: &Message) -> Then {
        self.interpreter.context.load_fields(Some(&message.payload));
        self.run_routine(Task::Event(message.event)).then
    }

    /// `trail` holds the rules that fired last.
    #[cold]
    pub(super) fn stop_loop(&mut self, trail: &[RuleId]) {
        let (program, slots) = (self.interpreter.context.program, &self.interpreter.context.storage.slots);
        let id = (slots.len() > 1).then(|| slots.ids[self.slot]);
        self.stop(&|| errors::endless_loop(program, id, trail));
    }

    /// Drops the agent's queued events, and has the call fail at its end.
    #[cold]
    fn stop(&mut self, error: &dyn Fn() -> Error) {
        self.interpreter.context.storage.mailboxes.discard(self.slot);
        self.interpreter.context.fail(self.slot, error);
    }

    /// Fires each timer and delayed send that is due in this tick, in order, at its own deadline.
    #[inline(never)]
    fn fire_timers(&mut self) {
        let (slot, dt, mut rounds) = (self.slot, std::mem::take(&mut self.storage().cells[scalar::DT]), 0);
        while let Some((deadline, delayed)) = self.next_due() {
            if !self.afford_round(&mut rounds) {
                self.restart_overdue();
                break;
            }
            self.storage().go_to_deadline(slot, deadline);
            match delayed {
                Some(index) => self.deliver_delayed(index),
                None => _ = Agent { interpreter: self.interpreter, slot }.run(Task::Timers),
            }
        }
        let storage = self.storage();
        *storage.cells.moment(slot) = storage.clock.now;
        storage.cells[scalar::DT] = dt;
    }

    /// The first deadline in this tick, with the index of the delayed send that has it if no row's timer is as early.
    fn next_due(&self) -> Option<(f64, Option<usize>)> {
        let (storage, slot) = (&*self.interpreter.context.storage, self.slot);
        let mut earliest = (storage.earliest_deadline(&self.interpreter.active(slot).timers, slot), None);
        if storage.cells.get(column::NEXT_SEND, slot) <= storage.clock.now {
            for (index, delayed) in storage.delayed.of(storage.slots.ids[slot]).iter().enumerate() {
                if storage.clock.deadline(delayed.timer) < earliest.0 {
                    earliest = (storage.clock.deadline(delayed.timer), Some(index));
                }
            }
        }
        (earliest.0 <= storage.clock.now).then_some(earliest)
    }

    fn deliver_delayed(&mut self, index: usize) {
        let mut message = None;
        self.interpreter.context.edit_delayed(self.slot, &mut |list| message = Some(list.remove(index).message));
        let then = message.map_or(Then::Nothing, |message| self.deliver(&message));
        self.settle(then, 0);
        self.interpreter.context.load_fields(None);
    }

    /// Past the budget, whatever is still due starts again from now, so that the next tick does not inherit the backlog.
    #[cold]
    fn restart_overdue(&mut self) {
        let (slot, mut evaluator) = (self.slot, self.interpreter.evaluator(self.slot));
        let (program, clock) = (evaluator.context.program, evaluator.context.storage.clock);
        *evaluator.context.storage.cells.moment(slot) = clock.now;
        for local in evaluator.active.states.iter().flat_map(|&state| &program.behaviour(state).locals) {
            let deadline = clock.deadline(evaluator.context.storage.cells.get(local.column, slot));
            if matches!(local.kind, LocalKind::Timer) && deadline <= clock.now {
                evaluator.run(local.start);
            }
        }
        evaluator.context.edit_delayed(slot, &mut |list| {
            let overdue = list.iter_mut().filter(|delayed| clock.deadline(delayed.timer) <= clock.now);
            overdue.for_each(|delayed| delayed.timer = clock.arm(clock.now, 0.0));
        });
        self.stop(&errors::over_budget);
    }
}
