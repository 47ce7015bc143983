//! Takes one agent on from the end of a route: through cascades of rows, queued events and timers.

use super::lanes::One;
use super::mail::{Mailbox, Message};
use super::route::{Next, Then};
use super::stages::{Errand, Stages};
use super::{Crowd, Host};
use crate::compile::{LocalKind, Program, RuleId, column, scalar};
use crate::definition::{Diagnostic, Error, Path, limits};

/// The rows that fire last before the limit are kept, to name the cycle.
const TRAIL: u32 = 32;
/// Past the budget, each agent still gets this many rounds, so that ordinary ones finish their step.
const GRACE: u32 = 8;

impl Crowd {
    #[inline(always)]
    pub(super) fn go(&mut self, host: &mut dyn Host, agent: One, errand: Errand) -> Next {
        let start = self.route(self.memory.store.sets[agent.0], errand);
        self.follow(host, agent, true, start)
    }

    /// Returns whether a row fired on the errand itself, and how many passes fired in all.
    #[inline(always)]
    pub(super) fn run_one(&mut self, host: &mut dyn Host, agent: One, errand: Errand) -> (bool, u32) {
        let next = self.go(host, agent, errand);
        let taken = next.then == Then::Fired;
        let is_done = next.is_last && self.memory.mail == 0;
        (taken, if is_done { taken.into() } else { self.finish(host, agent, next.then, next.rest, 0) })
    }

    /// `fired` counts the passes that have fired with no time passing; the new count is returned.
    #[inline(never)]
    pub(super) fn finish(
        &mut self,
        host: &mut dyn Host,
        agent: One,
        mut then: Then,
        mut rest: Stages,
        mut fired: u32,
    ) -> u32 {
        loop {
            match then {
                Then::Nothing => return fired,
                Then::Timers => self.fire_timers(host, agent),
                _ => fired = self.settle(host, agent, then, fired),
            }
            if rest == Stages::NONE {
                return fired;
            }
            Next { then, rest, .. } = self.go(host, agent, Errand::Stages(rest));
        }
    }

    /// Looks at the `always` rows and takes up queued events until there is no more to do.
    #[inline(never)]
    fn settle(&mut self, host: &mut dyn Host, agent: One, mut then: Then, mut fired: u32) -> u32 {
        let (mut rounds, mut trail, mut took_mail) = (0, Vec::new(), false);
        while then != Then::Nothing {
            if then == Then::Fired {
                fired += 1;
                if fired + TRAIL > limits::INSTANT_ROWS {
                    trail.push(self.memory.last_rule);
                }
                if fired >= limits::INSTANT_ROWS {
                    self.stop_loop(agent, &trail);
                    fired = 0;
                    break;
                }
            }
            if self.spend(&mut rounds) {
                self.stop(agent, &over_budget);
                break;
            }
            let message = if then == Then::Mail { self.memory.mailbox(agent.0).next() } else { None };
            then = match message {
                Some(message) => {
                    self.memory.mail -= 1;
                    took_mail = true;
                    self.deliver(host, agent, &message)
                }
                None => self.go(host, agent, Errand::Stages(Stages::LOOK)).then,
            };
        }
        if took_mail {
            self.memory.load_fields(&self.program, None);
        }
        fired
    }

    /// Pays for one more round of a loop. Returns whether it must stop.
    #[inline(always)]
    fn spend(&mut self, rounds: &mut u32) -> bool {
        *rounds += 1;
        self.memory.work += 6 + std::mem::take(&mut self.planner.work);
        *rounds > GRACE && self.memory.is_over_budget()
    }

    #[inline(never)]
    fn deliver(&mut self, host: &mut dyn Host, agent: One, message: &Message) -> Then {
        self.memory.load_fields(&self.program, Some(&message.payload));
        self.go(host, agent, Errand::Event(message.event)).then
    }

    #[cold]
    pub(super) fn stop_loop(&mut self, agent: One, trail: &[RuleId]) {
        let (program, store) = (std::sync::Arc::clone(&self.program), &self.memory.store);
        let id = (store.len() > 1).then(|| store.ids[agent.0]);
        self.stop(agent, &|| endless_loop(&program, id, trail));
    }

    #[cold]
    #[inline(never)]
    fn stop(&mut self, agent: One, error: &dyn Fn() -> Error) {
        let Mailbox { raised, sent } = std::mem::take(self.memory.mailbox(agent.0));
        self.memory.mail -= raised.len() + sent.len();
        self.memory.fail(agent.0, error);
    }

    /// Of the rows and delayed sends that are due in this tick: when, and which delayed send if no row is as early.
    fn earliest_deadline(&self, agent: One) -> Option<(f64, Option<usize>)> {
        let (memory, timers) = (&self.memory, &self.planner.set(self.memory.store.sets[agent.0]).timers);
        let mut earliest = (memory.earliest_of(timers, agent.0), None);
        if memory.cells.get(column::NEXT_SEND, agent.0) <= memory.clock.now {
            for (index, delayed) in memory.delayed[memory.store.ids[agent.0] as usize].iter().enumerate() {
                if memory.clock.deadline(delayed.timer) < earliest.0 {
                    earliest = (memory.clock.deadline(delayed.timer), Some(index));
                }
            }
        }
        (earliest.0 <= memory.clock.now).then_some(earliest)
    }

    #[inline(never)]
    fn fire_timers(&mut self, host: &mut dyn Host, agent: One) {
        let (dt, mut rounds) = (std::mem::take(&mut self.memory.cells[scalar::DT]), 0);
        while let Some((deadline, delayed)) = self.earliest_deadline(agent) {
            if self.spend(&mut rounds) {
                self.restart_overdue(host, agent);
                break;
            }
            self.memory.go_to_deadline(agent.0, deadline);
            let Some(index) = delayed else {
                self.run_one(host, agent, Errand::Timers);
                continue;
            };
            let mut message = None;
            self.memory.edit_delayed(agent.0, &mut |list| message = Some(list.remove(index).message));
            let then = message.map_or(Then::Nothing, |message| self.deliver(host, agent, &message));
            self.settle(host, agent, then, 0);
            self.memory.load_fields(&self.program, None);
        }
        *self.memory.cells.moment(agent.0) = self.memory.clock.now;
        self.memory.cells[scalar::DT] = dt;
    }

    #[cold]
    #[inline(never)]
    fn restart_overdue(&mut self, host: &mut dyn Host, agent: One) {
        let (program, clock) = (std::sync::Arc::clone(&self.program), self.memory.clock);
        *self.memory.cells.moment(agent.0) = clock.now;
        for &state in self.planner.set(self.memory.store.sets[agent.0]).states.clone().iter() {
            for local in &program.behaviour(state).locals {
                let deadline = clock.deadline(self.memory.cells.get(local.column, agent.0));
                if matches!(local.kind, LocalKind::Timer) && deadline <= clock.now {
                    self.evaluate(host, agent, program.ops(local.start), local.start.start);
                }
            }
        }
        self.memory.edit_delayed(agent.0, &mut |list| {
            let overdue = list.iter_mut().filter(|delayed| clock.deadline(delayed.timer) <= clock.now);
            overdue.for_each(|delayed| delayed.timer = clock.arm(clock.now, 0.0));
        });
        self.stop(agent, &over_budget);
    }
}

pub(super) fn over_budget() -> Error {
    let message = "this call went past the limit of about a second's work, so it stopped and restarted overdue timers";
    Error::new("budget", message, "Pass a smaller dt, or look for a very short timer or a listener that never rests.")
}

/// `trail` ends with the last rule fired.
fn endless_loop(program: &Program, agent: Option<u32>, trail: &[RuleId]) -> Error {
    let (&last, earlier) = trail.split_last().unwrap_or((&0, &[]));
    let mut message = agent.map_or("the machine".into(), |agent| format!("agent {agent}"));
    let mut separator = " reached the limit of 10,000 rows fired with no time passing, in a loop:";
    for &rule in &trail[earlier.iter().rposition(|&rule| rule == last).map_or(0, |at| at + 1)..] {
        let (rule, chart) = (program.rule(rule), &program.chart);
        let (from, to) = (chart.name(rule.from), chart.name(*rule.to.first().unwrap_or(&rule.from)));
        message += &format!("{separator} {from} → {to} (transitions[{}])", rule.row);
        separator = ",";
    }
    let help = "Add a guard that ends it, or make one of the rows a polled or \"after\" row.";
    let table = Path::ROOT.key("transitions");
    Diagnostic::error("endless-loop", &table.index(program.rule(last).row as usize), message).help(help).into()
}
