//! A table's rows as the transitions of a statechart that behaves the same. A row that has none is refused.

use std::rc::Rc;

use super::priority::{Entry, Priorities};
use super::{AFTER_TICK, BEFORE_TICK, Delay, Flavour, OWN, Reactions, Signal, TICK, Transition};
use crate::compile::{Kind, Program, ROOT, Rule, RuleKind, StateId};
use crate::definition::{Duration, Order, Row, Trigger};
use crate::diagnostic::catalogue::formats as say;
use crate::expr::{Operator, Statement};
use crate::formats::code::build;
use crate::formats::findings::Findings;

use crate::rules::{goes_on, leaves_source};

/// How many rows below a timer are searched for one that is due with it. It keeps the export linear.
const FALLBACK_REACH: usize = 100;

pub struct Statechart {
    /// By state.
    pub states: Vec<Reactions>,
}

impl Statechart {
    pub fn new(program: &Program, flavour: Flavour, findings: &mut Findings) -> Self {
        let written = &program.syntax.states;
        let reactions = written.iter().enumerate().map(|(id, state)| Reactions {
            enter: state.enter.clone(),
            // A statechart leaves its last state when it ends, and a table stays in it.
            exit: if program.chart.is_end(id as StateId) { Vec::new() } else { state.exit.clone() },
            transitions: Vec::new(),
        });
        let mut lowering = Lowering { program, flavour, findings, states: reactions.collect(), entries: Vec::new() };
        program.rules.iter().enumerate().for_each(|(index, rule)| lowering.rule(index, rule));
        let Lowering { mut states, entries, .. } = lowering;
        let mut priorities = Priorities::new(program, flavour, &entries, findings);
        (0..entries.len()).for_each(|index| priorities.place(index, &mut states));

        let ticking = written.iter().enumerate().filter(|(id, _)| !program.chart.is_end(*id as StateId));
        let ticks = ticking.flat_map(|(id, state)| match id as StateId {
            id if id == ROOT || state.tick.is_empty() => state.tick.clone(),
            id => vec![build::only_if(build::within(program.chart.name(id)), &state.tick)],
        });
        let action: Rc<[Statement]> = ticks.collect();
        let act = if program.definition.order == Order::ActFirst { BEFORE_TICK } else { AFTER_TICK };
        let is_polled = entries.iter().any(|entry| entry.signal == Signal::Event(TICK.into()));
        let mut sent = [(act, !action.is_empty()), (TICK, is_polled)];
        sent.rotate_left(usize::from(act == AFTER_TICK));
        let sent: Vec<&str> = sent.iter().filter(|event| event.1).map(|event| event.0).collect();
        match sent[..] {
            [] => {}
            [event] => findings.note(None, say::chart_tick_event(flavour.name(), event)),
            [first, second, ..] => findings.note(None, say::chart_tick_events(flavour.name(), first, second)),
        }
        if !action.is_empty() {
            let signal = Signal::Event(act.into());
            let tick = Transition {
                signal,
                conditions: Vec::new(),
                targets: Vec::new(),
                is_internal: false,
                action,
                note: None,
            };
            states[ROOT as usize].transitions.push(tick);
        }
        refuse_catch_all(&entries, !sent.is_empty(), flavour, findings);
        Statechart { states }
    }
}

/// Timers and ticks become events, which a row on `*` would take.
fn refuse_catch_all(entries: &[Entry], has_ticks: bool, flavour: Flavour, findings: &mut Findings) {
    let is_timer = |entry: &Entry| match &entry.signal {
        Signal::Event(event) => event.starts_with(OWN),
        signal => *signal != Signal::Always,
    };
    if let Some(entry) = entries.iter().find(|entry| entry.signal == Signal::Event("*".into()))
        && (has_ticks || entries.iter().any(is_timer))
    {
        findings.refuse_row(entry.row, say::chart_catch_all(flavour.name()));
    }
}

struct Lowering<'l, 'f> {
    program: &'l Program,
    flavour: Flavour,
    findings: &'f mut Findings,
    states: Vec<Reactions>,
    entries: Vec<Entry<'l>>,
}

impl<'l> Lowering<'l, '_> {
    fn rule(&mut self, index: usize, rule: &'l Rule) {
        let row = &self.program.definition.rows[rule.row as usize];
        self.check_targets(rule);
        let syntax = &self.program.syntax.rows[rule.row as usize];
        let (guard, action) = (syntax.guard.clone().map(Rc::new), Rc::<[Statement]>::from(&syntax.action[..]));
        let goes_on = goes_on(rule);
        let entry =
            |signal| Entry { rule, row: rule.row, signal, guard: guard.clone(), action: action.clone(), goes_on };
        let seconds = |written: &Duration| match (written, &syntax.duration) {
            (Duration::Expression(_), Some(expr)) => expr.clone(),
            (Duration::Seconds(seconds), _) => build::number(*seconds),
            (_, None) => build::number(0.0),
        };
        match &row.trigger {
            Trigger::Always => self.entries.push(entry(Signal::Always)),
            Trigger::Polled => self.entries.push(entry(Signal::Event(TICK.into()))),
            Trigger::On(events) => self.entries.extend(events.iter().map(|event| entry(Signal::Event(event.clone())))),
            Trigger::After(written) => {
                let delay = Rc::new(Delay { written: written.clone(), seconds: seconds(written) });
                self.entries.push(entry(Signal::After(delay.clone())));
                if guard.is_some() && !self.has_fallback(index, row) {
                    self.keep_waiting(entry(Signal::Event(TICK.into())), &delay);
                }
            }
            Trigger::Every(period) => {
                let event = format!("{OWN}every.{index}");
                let arm = build::send_later(&event, seconds(period));
                let state = &mut self.states[rule.from as usize];
                state.enter.push(arm.clone());
                state.exit.push(build::cancel(&event));
                let mut body = match &syntax.guard {
                    Some(guard) => vec![build::only_if(guard.clone(), &action)],
                    None => action.to_vec(),
                };
                body.push(arm);
                self.entries.push(Entry {
                    guard: None,
                    action: body.into(),
                    goes_on: false,
                    ..entry(Signal::Event(event))
                });
            }
        }
    }

    /// Whether a row soon below is sure to leave the state at the same moment.
    fn has_fallback(&self, index: usize, row: &Row) -> bool {
        let Program { rules, definition, chart, .. } = self.program;
        rules[index + 1..].iter().take(FALLBACK_REACH).any(|lower| {
            let other = &definition.rows[lower.row as usize];
            lower.from == rules[index].from
                && other.trigger == row.trigger
                && other.when.is_none()
                && leaves_source(chart, lower)
        })
    }

    /// A statechart tests a delayed transition's guard once, where a table goes on polling it.
    fn keep_waiting(&mut self, mut polled: Entry<'l>, delay: &Delay) {
        let is_fixed = match &delay.written {
            Duration::Seconds(seconds) => *seconds > 0.0,
            Duration::Expression(text) => self
                .program
                .definition
                .params
                .iter()
                .any(|param| param.name == text.trim() && param.value.as_f64() > 0.0),
        };
        if is_fixed && leaves_source(&self.program.chart, polled.rule) {
            let is_due = build::binary(build::time_in_state(), Operator::GreaterOrEqual, delay.seconds.clone());
            polled.guard = build::all([&is_due].into_iter().chain(polled.guard.as_deref())).map(Rc::new);
            self.entries.push(polled);
        } else {
            self.findings.refuse_row(polled.row, say::chart_timer_guard(self.flavour.name()));
        }
    }

    /// Refuses a row that would exit or enter other states in a statechart.
    fn check_targets(&mut self, rule: &Rule) {
        let (chart, format) = (&self.program.chart, self.flavour.name());
        let is_parallel = |state: StateId| chart[state].kind == Kind::Parallel;
        let is_around = |to: StateId| chart.lineage(rule.from).any(|it| it == chart[to].parent);
        let leads_deep = |to: StateId| match chart[to].kind {
            Kind::History { deep } => deep || chart[to].initial.iter().any(|&it| chart[it].parent != chart[to].parent),
            _ => false,
        };
        if rule.to.iter().any(|&to| leads_deep(to) && is_around(to)) {
            self.findings.note(None, say::chart_history_may_differ(format));
        }
        if self.flavour == Flavour::Xstate && rule.from == ROOT && rule.reenter && rule.kind == RuleKind::Always {
            self.findings.refuse_row(rule.row, say::xstate_always_reenters());
        } else if rule.to.is_empty() {
        } else if !leaves_source(chart, rule) {
            let first = |target: StateId| if rule.from == ROOT { chart.stand_in(target) } else { target };
            let above =
                |target| chart.lineage(first(target)).skip(1).take_while(|&state| chart.contains(rule.from, state));
            if rule.to.iter().any(|&target| above(target).any(is_parallel)) {
                self.findings.refuse_row(rule.row, say::chart_one_region(format));
            }
        } else if self.flavour == Flavour::Xstate {
            let holds_all = |&outer: &StateId| rule.to.iter().all(|&to| to != outer && chart.contains(outer, to));
            if chart.lineage(rule.from).skip(1).find(holds_all).is_some_and(is_parallel) {
                self.findings.refuse_row(rule.row, say::xstate_between_regions());
            }
        }
    }
}
