//! Why each row would fire or not: a dry run of the pass, after which the agent is put back as it was.

use serde::Serialize;

use super::interpreter::{Evaluator, trace_guard};
use super::report::GuardExplanation;
use super::storage::timer;
use crate::compile::{Cause, Code, EventId, LocalKind, Rule, RuleId, RuleKind, UNITS_PER_SECOND, scalar};
use crate::diagnostic::catalogue::engine as say;
use crate::rules::{Gate, Pick, Standing};

/// Whether a row would fire, or else why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// It would fire.
    Fires,
    /// Its guard is false.
    Guard,
    /// A higher row wins first.
    Beaten,
    /// A higher row is already at its target, which this one would leave.
    HeldOff,
    /// Its target is active already.
    AlreadyThere,
    /// Its timer is still running.
    NotDue,
    /// Its timer has fired already.
    Spent,
    /// It waits for another event, or for a tick.
    NotTriggered,
}

/// What [`Crowd::explain`](crate::Crowd::explain) says of one row.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RowExplanation {
    /// Its index in the table.
    pub row: u32,
    /// The active state that it starts from.
    pub from: String,
    /// `on`, `after`, `every`, `always` or `polled`.
    pub kind: &'static str,
    /// Whether the verdict is [`Verdict::Fires`].
    pub fires: bool,
    /// Why it would fire, or not.
    pub verdict: Verdict,
    /// The verdict as a sentence, in which rows count from 1.
    pub reason: String,
    /// The row that beats this one or holds it off.
    pub by: Option<u32>,
    /// Its `when`, test by test.
    pub guard: Option<GuardExplanation>,
    /// Its `after` or `every`.
    pub timer: Option<TimerProgress>,
}

/// How far a timer has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TimerProgress {
    /// Seconds since it was started.
    pub elapsed: f64,
    /// Seconds until it is due.
    pub remaining: f64,
}

/// Explains the event, or with `None` a tick of `dt` seconds that ends now.
pub(super) fn explain(mut evaluator: Evaluator, event: Option<EventId>, dt: f64) -> Vec<RowExplanation> {
    if evaluator.active.ended {
        return Vec::new();
    }
    let (storage, slot) = (&mut *evaluator.context.storage, evaluator.slot);
    let values: Vec<f64> = storage.cells.columns().map(|column| storage.cells.get(column, slot)).collect();
    let clock = storage.clock;
    storage.clock.ticks += 1.0;
    storage.cells[scalar::TICK_START] = clock.now;
    storage.set_time(clock.now, if event.is_some() { 0.0 } else { dt });
    evaluator.is_dry_run = true;

    let mut dry_run = DryRun { evaluator, found: Vec::new() };
    let rows = dry_run.all(event);

    let storage = dry_run.evaluator.context.storage;
    (0..).zip(values).for_each(|(column, value)| storage.cells.put(column, slot..slot + 1, value));
    storage.clock = clock;
    storage.set_time(clock.now, 0.0);
    rows
}

struct DryRun<'a> {
    evaluator: Evaluator<'a>,
    /// By rule: the explanation of each that a pass has looked at.
    found: Vec<Option<Box<RowExplanation>>>,
}

impl DryRun<'_> {
    fn all(&mut self, event: Option<EventId>) -> Vec<RowExplanation> {
        let (program, active) = (self.evaluator.context.program, self.evaluator.active);
        self.found.resize_with(program.rules.len(), || None);
        let mut earlier = Vec::new();
        for cause in event.map_or(vec![Cause::Always, Cause::Timers, Cause::Poll], |event| vec![Cause::Event(event)]) {
            if cause == Cause::Poll {
                self.sample_held();
            }
            let mut pick = Pick::new(&program.chart, active.states.clone(), cause);
            program
                .candidates(&active.states, cause)
                .into_iter()
                .for_each(|rule| self.look(rule, cause, &mut pick, &earlier));
            earlier.push(pick);
        }
        let mut rows = Vec::new();
        for (id, found) in (0..).zip(std::mem::take(&mut self.found)) {
            if active.contains(program.rule(id).from) {
                rows.push(found.map_or_else(|| self.describe(id), |found| *found));
            }
        }
        rows
    }

    fn sample_held(&mut self) {
        for &state in self.evaluator.active.states.iter() {
            for local in &self.evaluator.context.program.behaviour(state).locals {
                if let LocalKind::Held { sample } = local.kind {
                    self.evaluator.run(sample);
                }
            }
        }
    }

    /// An `after` whose guard is false at its deadline goes on as a polled row.
    fn matches(&mut self, rule: &Rule, gate: Gate) -> bool {
        let matches = self.evaluator.run(rule.guard);
        if let (false, Gate::Due(column), RuleKind::After { .. }) = (matches, gate, rule.kind) {
            *self.cell(column) = timer::WAITING;
        }
        matches
    }

    /// Explains a row as the pass reaches it. `earlier` holds the passes that come before this one in a tick.
    fn look(&mut self, id: RuleId, cause: Cause, pick: &mut Pick, earlier: &[Pick]) {
        let program = self.evaluator.context.program;
        let rule = program.rule(id);
        let gate = Gate::of(rule, cause);
        let is_open = match gate {
            Gate::Always => true,
            Gate::Due(column) => self.evaluator.context.storage.is_due(self.value(column), self.evaluator.slot),
            Gate::Waiting(column) => self.value(column) == timer::WAITING,
        };
        if !is_open && self.found[id as usize].is_some() {
            return;
        }
        let mut row = self.describe(id);
        let left_by = earlier.iter().find_map(|pick| pick.exited_by(rule.from));
        let standing = left_by.map_or_else(|| pick.standing(program, id), Standing::Beaten);
        let (verdict, by) = match standing {
            _ if !is_open && matches!(gate, Gate::Due(column) if self.value(column) == timer::SPENT) => {
                (Verdict::Spent, None)
            }
            _ if !is_open => (Verdict::NotDue, None),
            Standing::Beaten(_) | Standing::HeldOff(_) if row.guard.as_ref().is_some_and(|guard| !guard.value) => {
                (Verdict::Guard, None)
            }
            Standing::Beaten(winner) => (Verdict::Beaten, Some(winner)),
            Standing::HeldOff(holder) => (Verdict::HeldOff, Some(holder)),
            Standing::AlreadyThere => {
                if !pick.holds_already(program, rule) && self.evaluator.run(rule.guard) {
                    pick.hold(id);
                }
                (Verdict::AlreadyThere, None)
            }
            _ if !self.matches(rule, gate) => (Verdict::Guard, None),
            Standing::GoesOn => {
                self.evaluator.run(rule.action);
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

    fn cell(&mut self, column: u32) -> &mut f64 {
        self.evaluator.context.storage.cells.cell(column, self.evaluator.slot)
    }

    fn value(&self, column: u32) -> f64 {
        self.evaluator.context.storage.cells.get(column, self.evaluator.slot)
    }

    /// The row with its guard and timer, and the verdict of a row that no pass looks at.
    fn describe(&mut self, id: RuleId) -> RowExplanation {
        let (program, rule) = (self.evaluator.context.program, self.evaluator.context.program.rule(id));
        let (kind, timer) = match rule.kind {
            RuleKind::Always => ("always", None),
            RuleKind::Polled => ("polled", None),
            RuleKind::On => ("on", None),
            RuleKind::After { column, .. } => ("after", Some(self.progress(rule, column, None))),
            RuleKind::Every { column, arm } => ("every", Some(self.progress(rule, column, Some(arm)))),
        };
        let guard = trace_guard(&mut self.evaluator, id);
        let (from, verdict) = (program.chart.name(rule.from).to_owned(), Verdict::NotTriggered);
        let reason = reason(verdict, rule, None);
        RowExplanation { row: rule.row, from, kind, fires: false, verdict, reason, by: None, guard, timer }
    }

    fn progress(&mut self, rule: &Rule, column: u32, arm: Option<Code>) -> TimerProgress {
        let (now, timer) = (self.evaluator.context.storage.clock.now, self.value(column));
        let remaining = if timer == timer::SPENT { 0.0 } else { (timer - now).max(0.0) };
        let mut elapsed = now - self.value(self.evaluator.context.program.behaviour(rule.from).column);
        if let Some(arm) = arm.filter(|_| remaining.is_finite()) {
            // The last beat is not kept, so count back by the period as it would be now.
            let draws = self.evaluator.draws();
            self.evaluator.run(arm);
            self.evaluator.undo_draws(draws);
            let next = std::mem::replace(self.cell(column), timer);
            elapsed = elapsed.min((next - now - remaining).max(0.0));
        }
        TimerProgress { elapsed: elapsed / UNITS_PER_SECOND, remaining: remaining / UNITS_PER_SECOND }
    }
}

fn reason(verdict: Verdict, rule: &Rule, by: Option<u32>) -> String {
    let by = by.unwrap_or(0) + 1;
    let reason = match verdict {
        Verdict::Fires => say::reason_fires(),
        Verdict::Guard => say::reason_guard(),
        Verdict::Beaten => say::reason_beaten(by),
        Verdict::HeldOff => say::reason_held_off(by),
        Verdict::AlreadyThere => say::reason_already_there(),
        Verdict::NotDue => say::reason_not_due(),
        Verdict::Spent => say::reason_spent(),
        Verdict::NotTriggered if rule.kind == RuleKind::On => say::reason_waits_for_event(),
        Verdict::NotTriggered => say::reason_takes_no_event(),
    };
    reason.to_string()
}
