//! Takes one agent through a call, each stage to completion.

use super::interpret::Activity;
use super::lanes::One;
use super::mail::{Mailbox, Message};
use super::memory::Memory;
use super::stages::{Call, Stage, Stages};
use super::walk::Runner;
use super::{SetId, timer};
use crate::compile::{Cause, LocalKind, Program, RuleId, column, scalar};
use crate::definition::{Diagnostic, Error, Path, limits};

/// The rows that fire last before the limit are kept, to name the cycle.
const TRAIL: u32 = 32;

impl Runner<'_> {
    #[inline(always)]
    pub fn set_of(&self, agent: One) -> SetId {
        self.code.memory.store.sets[agent.slot]
    }

    #[inline(always)]
    pub fn pass_one(&mut self, agent: One, cause: Cause) -> bool {
        self.pass(agent, true, self.set_of(agent), cause, &mut ignore_moves)
    }

    /// The stages that may have work for an agent in this set.
    #[inline(always)]
    pub fn with_work(&self, set: SetId) -> Stages {
        self.planner.set(set).stages.with(self.code.memory.everywhere, true)
    }

    #[inline(never)]
    pub fn run_one(&mut self, agent: One, mut call: Call) {
        loop {
            let set = self.set_of(agent);
            let fired = match call.stages.next(self.with_work(set)) {
                None => return,
                Some(Stage::Look) => false,
                Some(Stage::ActFirst | Stage::ActLast) => {
                    self.act(agent, true, set);
                    false
                }
                Some(Stage::Timers) => {
                    if self.earliest_deadline(agent).is_some() {
                        self.fire_timers(agent);
                    }
                    continue;
                }
                Some(stage) => {
                    if stage == Stage::Poll {
                        self.sample(agent, true, set);
                    }
                    let fired = self.pass(agent, true, set, call.cause, &mut ignore_moves);
                    if !fired && !call.settles_anyway() {
                        continue;
                    }
                    fired && call.cause != Cause::Start
                }
            };
            self.settle(agent, fired.into());
        }
    }

    /// `fired` counts the passes that have fired with no time passing; the new count is returned.
    #[inline(always)]
    pub fn settle(&mut self, agent: One, fired: u32) -> u32 {
        let has_always = self.planner.set(self.set_of(agent)).stages.has(Stages::LOOK);
        if has_always || self.code.memory.mail > 0 { self.cascade(agent, fired, true) } else { fired }
    }

    /// With `look` false, the `always` rows have just been looked at.
    #[inline(never)]
    pub fn cascade(&mut self, agent: One, mut fired: u32, mut look: bool) -> u32 {
        let (first, mut trail, mut took_mail) = (fired, Vec::new(), false);
        loop {
            if !(look && self.pass_one(agent, Cause::Always)) {
                let memory = &mut *self.code.memory;
                let Some(message) = memory.mailboxes[agent.mailbox].next() else { break };
                memory.mail -= 1;
                (look, took_mail) = (true, true);
                if !self.deliver(agent, &message) && !self.code.memory.is_over_budget() {
                    continue;
                }
            }
            fired += 1;
            self.code.memory.work += 8 + std::mem::take(&mut self.planner.work);
            if fired + TRAIL > limits::INSTANT_ROWS {
                trail.push(self.code.memory.last_rule);
            }
            if fired >= limits::INSTANT_ROWS {
                self.stop_loop(agent, &trail);
                break;
            }
            // Past the budget, other agents still finish a short cascade.
            if fired > first + 8 && self.code.memory.is_over_budget() {
                self.stop(agent, &over_budget);
                break;
            }
        }
        if took_mail {
            self.code.memory.load_fields(self.code.program, None);
        }
        fired
    }

    fn deliver(&mut self, agent: One, message: &Message) -> bool {
        self.code.memory.work += 4;
        self.code.memory.load_fields(self.code.program, Some(&message.payload));
        self.pass_one(agent, Cause::Event(message.event))
    }

    #[cold]
    pub fn stop_loop(&mut self, agent: One, trail: &[RuleId]) {
        let (program, store) = (self.code.program, &self.code.memory.store);
        let id = (store.len() > 1).then(|| store.ids[agent.slot]);
        self.stop(agent, &|| endless_loop(program, id, trail));
    }

    #[cold]
    fn stop(&mut self, agent: One, error: &dyn Fn() -> Error) {
        let memory = &mut *self.code.memory;
        let Mailbox { raised, sent } = std::mem::take(&mut memory.mailboxes[agent.mailbox]);
        memory.mail -= raised.len() + sent.len();
        memory.fail(agent.slot, error);
    }

    /// Of the rows and delayed sends that are due in this tick: when, and which delayed send if no row is as early.
    #[inline(always)]
    fn earliest_deadline(&self, agent: One) -> Option<(f64, Option<usize>)> {
        let memory = &*self.code.memory;
        let timers = self.planner.set(self.set_of(agent)).timers.iter();
        let deadlines = timers.map(|&column| memory.clock.deadline(memory.store.get(column, agent.slot)));
        let mut earliest = (deadlines.fold(timer::NEVER, |a, b| if b < a { b } else { a }), None);
        if memory.store.get(column::NEXT_SEND, agent.slot) <= memory.clock.now {
            for (index, delayed) in memory.delayed[memory.store.ids[agent.slot] as usize].iter().enumerate() {
                if memory.clock.deadline(delayed.timer) < earliest.0 {
                    earliest = (memory.clock.deadline(delayed.timer), Some(index));
                }
            }
        }
        (earliest.0 <= memory.clock.now).then_some(earliest)
    }

    #[inline(never)]
    fn fire_timers(&mut self, agent: One) {
        let scalars = &self.code.memory.scalars;
        let (dt, tick_start) = (scalars[scalar::DT as usize], scalars[scalar::TICK_START as usize]);
        let mut rounds = 0;
        while let Some((deadline, delayed)) = self.earliest_deadline(agent) {
            let memory = &mut *self.code.memory;
            memory.work += 8 + std::mem::take(&mut self.planner.work);
            rounds += 1;
            if rounds > 8 && memory.is_over_budget() {
                self.restart_overdue(agent);
                break;
            }
            memory.set_time(deadline.max(tick_start), 0.0);
            let mut message = None;
            if let Some(index) = delayed {
                memory.edit_delayed(agent.slot, &mut |list| message = Some(list.remove(index).message));
            }
            let fired = match &message {
                Some(message) => self.deliver(agent, message),
                None => self.pass_one(agent, Cause::Timers),
            };
            if fired || message.is_some() {
                self.settle(agent, fired.into());
                self.code.memory.load_fields(self.code.program, None);
            }
        }
        self.code.memory.set_time(self.code.memory.clock.now, dt);
    }

    #[cold]
    fn restart_overdue(&mut self, agent: One) {
        let (program, clock) = (self.code.program, self.code.memory.clock);
        self.code.memory.set_time(clock.now, 0.0);
        let states = &self.planner.set(self.set_of(agent)).states;
        for local in states.iter().flat_map(|&state| &program.behaviour(state).locals) {
            let deadline = clock.deadline(self.code.memory.store.get(local.column, agent.slot));
            if matches!(local.kind, LocalKind::Timer) && deadline <= clock.now {
                self.code.run(agent, true, local.start, &Activity::of(states));
            }
        }
        self.code.memory.edit_delayed(agent.slot, &mut |list| {
            let overdue = list.iter_mut().filter(|delayed| clock.deadline(delayed.timer) <= clock.now);
            overdue.for_each(|delayed| delayed.timer = clock.arm(clock.now, 0.0));
        });
        self.stop(agent, &over_budget);
    }
}

fn ignore_moves(_: &mut Memory, _: bool, _: SetId) {}

pub(super) fn over_budget() -> Error {
    let message = "this call went past the limit of about a second's work, so it stopped and restarted overdue timers";
    Error::new("budget", message, "Pass a smaller dt, or look for a very short timer or a listener that never rests.")
}

/// `trail` ends with the last rule fired.
fn endless_loop(program: &Program, agent: Option<u32>, trail: &[RuleId]) -> Error {
    let (&last, earlier) = trail.split_last().unwrap_or((&0, &[]));
    let cycle = &trail[earlier.iter().rposition(|&rule| rule == last).map_or(0, |at| at + 1)..];
    let name = |state| program.chart.name(state);
    let hops = cycle.iter().map(|&rule| program.rule(rule)).map(|rule| {
        format!("{} → {} (transitions[{}])", name(rule.from), name(*rule.to.first().unwrap_or(&rule.from)), rule.row)
    });
    let who = agent.map_or("the machine".into(), |agent| format!("agent {agent}"));
    let hops = hops.collect::<Vec<_>>().join(", ");
    let message = format!("{who} reached the limit of 10,000 rows fired with no time passing, in a loop: {hops}");
    let help = "Add a guard that ends it, or make one of the rows a polled or \"after\" row.";
    let table = Path::ROOT.key("transitions");
    Diagnostic::error("endless-loop", &table.index(program.rule(last).row as usize), message).help(help).into()
}
