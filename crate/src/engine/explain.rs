//! Why each row would fire or not: a rehearsal of the pass, after which the agent is put back as it was.

use std::sync::Arc;

use serde::Serialize;

use super::lanes::One;
use super::{AgentId, Crowd, Gate, GuardExplanation, Host, Hosted, timer};
use crate::compile::{Cause, Code, EventId, LocalKind, Program, Rule, RuleId, RuleKind, UNITS_PER_SECOND, scalar};
use crate::definition::Error;
use crate::rules::{Pick, Standing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Fires,
    Guard,
    Beaten,
    HeldOff,
    AlreadyThere,
    NotDue,
    Spent,
    NotTriggered,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RowExplanation {
    pub row: u32,
    pub from: String,
    pub kind: &'static str,
    pub fires: bool,
    pub verdict: Verdict,
    /// The verdict as a sentence, in which rows count from 1.
    pub reason: String,
    /// The row that beats this one or holds it off.
    pub by: Option<u32>,
    pub guard: Option<GuardExplanation>,
    pub timer: Option<TimerProgress>,
}

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TimerProgress {
    pub elapsed: f64,
    pub remaining: f64,
}

impl Hosted<'_> {
    /// Each row whose `from` is active, in table order. With an event, it says what `send` would do. With none, it
    /// says what the `always`, timer and polled rows make of the present values; `tick` actions are not run.
    /// The host must change nothing either.
    pub fn explain(
        &mut self,
        agent: AgentId,
        event: Option<EventId>,
        payload: &[(u32, f64)],
    ) -> Result<Vec<RowExplanation>, Error> {
        let lane = One(self.crowd.slot(agent)?);
        if self.crowd.active(agent)?.ended {
            return Ok(Vec::new());
        }
        let (states, memory) = (Arc::clone(&self.crowd.active(agent)?.states), &mut self.crowd.memory);
        let values: Vec<f64> = (0..self.crowd.program.columns).map(|it| memory.cells.get(it, lane.0)).collect();
        let clock = memory.clock;
        memory.is_rehearsal = true;
        memory.clock.ticks += 1.0;
        memory.cells[scalar::TICK_START] = clock.now;
        memory.set_time(clock.now, if event.is_some() { 0.0 } else { self.crowd.last_dt });
        self.crowd.load_payload(payload);

        let (program, found) = (Arc::clone(&self.crowd.program), Vec::new());
        let rows = Rehearsal { crowd: self.crowd, host: self.host, program: &program, lane, states, found }.all(event);

        self.crowd.load_payload(&[]);
        let memory = &mut self.crowd.memory;
        (0..).zip(values).for_each(|(column, value)| memory.cells.put(column, lane.0..lane.0 + 1, value));
        (memory.clock, memory.is_rehearsal) = (clock, false);
        memory.set_time(clock.now, 0.0);
        Ok(rows)
    }
}

struct Rehearsal<'a> {
    crowd: &'a mut Crowd,
    host: &'a mut dyn Host,
    program: &'a Program,
    lane: One,
    states: Arc<[u32]>,
    /// By rule.
    found: Vec<Option<Box<RowExplanation>>>,
}

impl Rehearsal<'_> {
    fn run(&mut self, code: Code) -> bool {
        self.crowd.evaluate(self.host, self.lane, self.program.ops(code), code.start)
    }

    fn all(&mut self, event: Option<EventId>) -> Vec<RowExplanation> {
        let program = self.program;
        self.found.resize_with(program.rules.len(), || None);
        let mut earlier = Vec::new();
        for cause in event.map_or(vec![Cause::Always, Cause::Timers, Cause::Poll], |event| vec![Cause::Event(event)]) {
            if cause == Cause::Poll {
                self.sample();
            }
            let mut pick = Pick::new(&program.chart, Arc::clone(&self.states), cause);
            program
                .candidates(&self.states, cause)
                .into_iter()
                .for_each(|rule| self.look(rule, cause, &mut pick, &earlier));
            earlier.push(pick);
        }
        let mut rows = Vec::new();
        for (id, found) in (0..).zip(std::mem::take(&mut self.found)) {
            if self.states.binary_search(&program.rule(id).from).is_ok() {
                rows.push(found.map_or_else(|| self.describe(id), |found| *found));
            }
        }
        rows
    }

    fn sample(&mut self) {
        for &state in Arc::clone(&self.states).iter() {
            for local in &self.program.behaviour(state).locals {
                if let LocalKind::Held { sample } = local.kind {
                    self.run(sample);
                }
            }
        }
    }

    /// An `after` whose guard is false at its deadline goes on as a polled row.
    fn matches(&mut self, rule: &Rule, gate: Gate) -> bool {
        let matches = self.run(rule.guard);
        if let (false, Gate::Due(column), RuleKind::After { .. }) = (matches, gate, rule.kind) {
            *self.crowd.memory.cells.cell(column, self.lane.0) = timer::WAITING;
        }
        matches
    }

    /// `earlier` holds the passes that come before this one in a tick.
    fn look(&mut self, id: RuleId, cause: Cause, pick: &mut Pick, earlier: &[Pick]) {
        let program = self.program;
        let rule = program.rule(id);
        let gate = Gate::of(rule, cause);
        let is_open = match gate {
            Gate::Always => true,
            Gate::Due(column) => self.crowd.memory.is_due(self.timer(column), self.lane.0),
            Gate::Waiting(column) => self.timer(column) == timer::WAITING,
        };
        if !is_open && self.found[id as usize].is_some() {
            return;
        }
        let mut row = self.describe(id);
        let left_by = earlier.iter().find_map(|pick| pick.exited_by(rule.from));
        let standing = left_by.map_or_else(|| pick.standing(program, id), Standing::Beaten);
        let (verdict, by) = match standing {
            _ if !is_open && matches!(gate, Gate::Due(column) if self.timer(column) == timer::SPENT) => {
                (Verdict::Spent, None)
            }
            _ if !is_open => (Verdict::NotDue, None),
            Standing::Beaten(_) | Standing::HeldOff(_) if row.guard.as_ref().is_some_and(|guard| !guard.value) => {
                (Verdict::Guard, None)
            }
            Standing::Beaten(winner) => (Verdict::Beaten, Some(winner)),
            Standing::HeldOff(holder) => (Verdict::HeldOff, Some(holder)),
            Standing::AlreadyThere => {
                if !pick.holds_already(program, rule) && self.run(rule.guard) {
                    pick.hold(id);
                }
                (Verdict::AlreadyThere, None)
            }
            _ if !self.matches(rule, gate) => (Verdict::Guard, None),
            Standing::GoesOn => {
                self.run(rule.action);
                (Verdict::Fires, None)
            }
            Standing::Contends => {
                pick.choose(program, id).map_or((Verdict::Fires, None), |it| (Verdict::Beaten, Some(it)))
            }
        };
        row.by = by.map(|rule| program.rule(rule).row);
        (row.fires, row.verdict, row.reason) = (verdict == Verdict::Fires, verdict, reason(verdict, rule, row.by));
        self.found[id as usize] = Some(Box::new(row));
    }

    fn timer(&self, column: u32) -> f64 {
        self.crowd.memory.cells.get(column, self.lane.0)
    }

    /// The row as one that nothing sets off.
    fn describe(&mut self, id: RuleId) -> RowExplanation {
        let (program, rule) = (self.program, self.program.rule(id));
        let (kind, timer) = match rule.kind {
            RuleKind::Always => ("always", None),
            RuleKind::Polled => ("polled", None),
            RuleKind::On => ("on", None),
            RuleKind::After { column, .. } => ("after", Some(self.progress(rule, column, None))),
            RuleKind::Every { column, arm } => ("every", Some(self.progress(rule, column, Some(arm)))),
        };
        let guard = self.crowd.trace_guard(self.host, self.lane, id);
        let (from, verdict) = (program.chart.name(rule.from).to_owned(), Verdict::NotTriggered);
        let reason = reason(verdict, rule, None);
        RowExplanation { row: rule.row, from, kind, fires: false, verdict, reason, by: None, guard, timer }
    }

    fn progress(&mut self, rule: &Rule, column: u32, arm: Option<Code>) -> TimerProgress {
        let (now, timer) = (self.crowd.memory.clock.now, self.timer(column));
        let remaining = if timer == timer::SPENT { 0.0 } else { (timer - now).max(0.0) };
        let mut elapsed = now - self.timer(self.program.behaviour(rule.from).column);
        if let Some(arm) = arm.filter(|_| remaining.is_finite()) {
            // The last beat is not kept, so count back by the period as it would be now.
            let (lane, draws) = (self.lane, self.crowd.memory.draws(self.lane));
            self.run(arm);
            self.crowd.memory.take_back(lane, draws);
            let next = std::mem::replace(self.crowd.memory.cells.cell(column, lane.0), timer);
            elapsed = elapsed.min((next - now - remaining).max(0.0));
        }
        TimerProgress { elapsed: elapsed / UNITS_PER_SECOND, remaining: remaining / UNITS_PER_SECOND }
    }
}

fn reason(verdict: Verdict, rule: &Rule, by: Option<u32>) -> String {
    let by = by.unwrap_or(0) + 1;
    match verdict {
        Verdict::Fires => "It fires.".into(),
        Verdict::Guard => "Its guard is false.".into(),
        Verdict::Beaten => format!("Row {by} wins first."),
        Verdict::HeldOff => format!("Row {by} is already at its target, and holds this row off."),
        Verdict::AlreadyThere => "Its target is active already.".into(),
        Verdict::NotDue => "Its timer is still running.".into(),
        Verdict::Spent => "Its timer has fired already.".into(),
        Verdict::NotTriggered if rule.kind == RuleKind::On => "It waits for its event.".into(),
        Verdict::NotTriggered => "It is not set off by an event.".into(),
    }
}
