//! In a table the higher row wins, and in a statechart the inner state. Where those differ, the inner transition's
//! guard also tests that the higher row does not fire.

use std::rc::Rc;

use super::{Flavour, Reactions, Signal, TICK, Transition};
use crate::compile::{Kind, Program, ROOT, Rule, RuleKind, StateId};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::catalogue::formats as say;
use crate::expr::{Expr, ExprKind, Statement};
use crate::formats::code::built_ins::{draws, is_timed_by_state};
use crate::formats::code::{Dialect, Stateyard, build};
use crate::formats::findings::Findings;
use crate::formats::naming::covers;
use crate::rules::{goes_inward, leaves_source};

/// Rows compared and guard text copied, in all, so that a huge table is refused and never hangs.
const BUDGET: usize = 30_000_000;
/// What copying one byte of a guard costs of the budget, where comparing two rows costs 1.
const BYTE_COST: usize = 10;

/// One rule with one thing that sets it off. They come in table order.
pub struct Entry<'p> {
    pub rule: &'p Rule,
    pub row: u32,
    pub signal: Signal,
    pub guard: Option<Rc<Expr>>,
    pub action: Rc<[Statement]>,
    /// The search goes on below it.
    pub goes_on: bool,
}

/// Entries can compete only if they have the same key, or one of them has a pattern.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SignalKey<'p> {
    Pattern,
    Eventless,
    Event(&'p str),
}

impl Entry<'_> {
    fn key(&self) -> SignalKey<'_> {
        match &self.signal {
            Signal::Event(event) if event.ends_with('*') => SignalKey::Pattern,
            Signal::Event(event) => SignalKey::Event(event),
            Signal::Always | Signal::After(_) => SignalKey::Eventless,
        }
    }
}

pub struct Priorities<'p> {
    program: &'p Program,
    flavour: Flavour,
    entries: &'p [Entry<'p>],
    findings: &'p mut Findings,
    /// By state: the key and index of each of its entries, sorted.
    owned: Vec<Vec<(SignalKey<'p>, usize)>>,
    /// By entry: all that must hold for it to fire.
    conditions: Vec<Vec<Rc<Expr>>>,
    spent: usize,
}

impl<'p> Priorities<'p> {
    pub fn new(program: &'p Program, flavour: Flavour, entries: &'p [Entry], findings: &'p mut Findings) -> Self {
        let mut owned = vec![Vec::new(); program.chart.states.len()];
        entries
            .iter()
            .enumerate()
            .for_each(|(index, entry)| owned[entry.rule.from as usize].push((entry.key(), index)));
        owned.iter_mut().for_each(|keys| keys.sort_unstable());
        Self { program, flavour, entries, findings, owned, conditions: Vec::new(), spent: 0 }
    }

    /// Adds the entry's transitions. Entries must be placed in order.
    pub fn place(&mut self, index: usize, states: &mut [Reactions]) {
        let entry = &self.entries[index];
        if self.spent > BUDGET {
            return;
        }
        self.check_rivals(index);
        let own = self.own_conditions(index);
        for (state, test, moves) in self.placements(entry) {
            let Some(blocked) = self.unless_higher(index, state) else { continue };
            let rule = entry.rule;
            states[state as usize].transitions.push(Transition {
                signal: entry.signal.clone(),
                conditions: blocked.into_iter().chain(test).chain(own.iter().cloned()).collect(),
                targets: if moves { rule.to.clone() } else { Vec::new() },
                is_internal: moves && !leaves_source(&self.program.chart, rule),
                action: entry.action.clone(),
                note: self.program.definition.rows[entry.row as usize].note.clone(),
            });
        }
        self.conditions.push(own);
        if self.spent > BUDGET {
            self.findings.refuse_row(entry.row, say::chart_too_many_rivals(self.flavour.name()));
        }
    }

    /// Polled and `always` rows to a state inside their own are passed over while it is active.
    fn is_passed_over(&self, entry: &Entry) -> bool {
        let is_eventless =
            matches!(&entry.signal, Signal::Event(event) if event == TICK) || entry.signal == Signal::Always;
        let ends = entry.rule.to.first().is_some_and(|&to| self.program.chart.is_end(to));
        is_eventless && goes_inward(&self.program.chart, entry.rule) && !entry.rule.reenter && !ends
    }

    fn target_is_active(&self, entry: &Entry) -> Expr {
        let chart = &self.program.chart;
        let target = chart.stand_in(entry.rule.to[0]);
        if target == ROOT { ExprKind::Boolean(true).into() } else { build::within(chart.name(target)) }
    }

    /// The row's guard, after tests that neither it nor a higher row of its state is being passed over.
    fn own_conditions(&mut self, index: usize) -> Vec<Rc<Expr>> {
        let (entry, chart) = (&self.entries[index], &self.program.chart);
        let mut conditions = Vec::new();
        if self.is_passed_over(entry) {
            conditions.push(Rc::new(build::not(self.target_is_active(entry))));
        }
        let may_be_held = !entry.rule.to.is_empty() && !matches!(entry.signal, Signal::After(_));
        for higher in if may_be_held { self.rivals(index, [entry.rule.from]) } else { Vec::new() } {
            let holder = &self.entries[higher];
            if higher < index && self.is_passed_over(holder) {
                let (held, target) = (chart.stand_in(holder.rule.to[0]), chart.stand_in(entry.rule.to[0]));
                let stays_inside =
                    entry.rule.from == ROOT && chart.contains(held, target) && (held != target || !entry.rule.reenter);
                if !stays_inside {
                    let holds = build::all([&self.target_is_active(holder)].into_iter().chain(holder.guard.as_deref()));
                    conditions.extend(holds.map(|holds| self.negate(holder, holds, entry.rule.from)));
                }
            }
        }
        conditions.extend(entry.guard.clone());
        conditions
    }

    /// Where the entry's transitions go, each with a test of its own and whether it has the targets. A `*` row
    /// leaves only what its target replaces, so it takes one at each level above that.
    fn placements(&mut self, entry: &Entry) -> Vec<(StateId, Option<Rc<Expr>>, bool)> {
        let (chart, rule) = (&self.program.chart, entry.rule);
        if rule.from != ROOT || rule.to.is_empty() || chart.is_end(rule.to[0]) {
            return vec![(rule.from, None, true)];
        }
        let target = chart.stand_in(rule.to[0]);
        let above: Vec<StateId> = chart.lineage(target).skip(1).chain([ROOT]).collect();
        let is_bound = matches!(entry.signal, Signal::After(_))
            || entry.guard.as_deref().is_some_and(|guard| draws(guard) || is_timed_by_state(guard))
            || (rule.reenter && rule.kind == RuleKind::Polled);
        if above.len() > 1 && is_bound {
            self.findings.refuse_row(entry.row, say::chart_any_state_to_nested(self.flavour.name()));
        }
        if rule.reenter || self.is_passed_over(entry) {
            return above.into_iter().map(|state| (state, None, true)).collect();
        }
        let there = self.target_is_active(entry);
        match above[..] {
            [_] => vec![(ROOT, Some(Rc::new(build::not(there.clone()))), true), (ROOT, Some(Rc::new(there)), false)],
            _ => {
                [(target, None, false)].into_iter().chain(above.into_iter().map(|state| (state, None, true))).collect()
            }
        }
    }

    /// The other entries of these states that the same thing could set off.
    fn rivals(&mut self, index: usize, states: impl IntoIterator<Item = StateId>) -> Vec<usize> {
        let (entry, mut rivals) = (&self.entries[index], Vec::new());
        let key = entry.key();
        for state in states {
            let owned = &self.owned[state as usize];
            let with = |key| &owned[owned.partition_point(|it| it.0 < key)..owned.partition_point(|it| it.0 <= key)];
            let likely =
                if key == SignalKey::Pattern { [owned.as_slice(), &[]] } else { [with(SignalKey::Pattern), with(key)] };
            self.spent += 1 + likely[0].len() + likely[1].len();
            rivals.extend(likely.into_iter().flatten().map(|&(_, other)| other).filter(|&other| {
                match (&entry.signal, &self.entries[other].signal) {
                    _ if other == index => false,
                    (Signal::Event(ours), Signal::Event(theirs)) => covers(ours, theirs) || covers(theirs, ours),
                    (ours, theirs) => ours == theirs,
                }
            }));
        }
        rivals
    }

    /// The tests that no higher row of an outer state fires; `None` if one always does.
    fn unless_higher(&mut self, index: usize, state: StateId) -> Option<Vec<Rc<Expr>>> {
        let (entry, chart) = (&self.entries[index], &self.program.chart);
        let Signal::After(_) = entry.signal else {
            let mut tests = Vec::new();
            // XState also tries a state's exact names before its patterns.
            let outer = chart.lineage(state).chain([ROOT]).filter(|&it| it != state || self.flavour == Flavour::Xstate);
            for higher in self.rivals(index, outer.collect::<Vec<_>>()).into_iter().filter(|&higher| higher < index) {
                let rival = &self.entries[higher];
                let is_narrower = matches!((&rival.signal, &entry.signal), (Signal::Event(theirs), Signal::Event(ours)) if !covers(theirs, ours));
                if rival.goes_on || (rival.rule.from == state && (is_narrower || rival.signal == entry.signal)) {
                    continue;
                }
                if is_narrower {
                    self.refuse_order(entry, rival, say::chart_order_narrower);
                }
                let fires = build::all(self.conditions[higher].iter().map(Rc::as_ref))?;
                tests.push(self.negate(rival, fires, state));
            }
            return Some(tests);
        };
        Some(Vec::new())
    }

    fn negate(&mut self, owner: &Entry, guard: Expr, state: StateId) -> Rc<Expr> {
        self.spent += BYTE_COST * Stateyard.print(&guard).text.len();
        if draws(&guard) || (state != owner.rule.from && is_timed_by_state(&guard)) {
            self.findings.refuse_row(owner.row, say::chart_guard_twice(self.flavour.name()));
        }
        Rc::new(build::not(guard))
    }

    fn refuse_order(&mut self, entry: &Entry, rival: &Entry, reason: fn(&str, u32) -> Diagnostic) {
        self.findings.refuse_row(entry.row, reason(self.flavour.name(), rival.row));
    }

    /// Refuses the pairs of rows whose order no guard can restore.
    fn check_rivals(&mut self, index: usize) {
        let (entry, chart) = (&self.entries[index], &self.program.chart);
        let from = entry.rule.from;
        let is_parallel = |&state: &StateId| chart[state].kind == Kind::Parallel;
        let top = chart.lineage(from).filter(is_parallel).last().unwrap_or(from);
        let around: Vec<StateId> = chart.lineage(top).skip(1).chain((top != ROOT).then_some(ROOT)).collect();
        for other in self.rivals(index, around.into_iter().chain(top..chart[top].end)) {
            let rival = &self.entries[other];
            let (theirs, is_lower) = (rival.rule.from, other > index);
            let shared = chart.lineage(from).find(|&outer| chart.contains(outer, theirs)).unwrap_or(ROOT);
            let parts_at_parallel =
                chart.lineage(theirs).skip(1).take_while(|&it| chart.contains(shared, it)).any(|it| is_parallel(&it));
            let is_concurrent = shared != from && shared != theirs;
            let [stays, rival_stays] = [entry, rival].map(|it| it.rule.to.is_empty());
            if is_concurrent && !is_parallel(&shared) {
            } else if let Signal::After(_) = entry.signal {
                let stays_in = !leaves_source(chart, entry.rule);
                if is_lower
                    && (theirs == from && stays_in || theirs != from && (theirs < from || is_concurrent && !stays))
                {
                    self.refuse_order(entry, rival, say::chart_order_same_moment);
                }
            } else if entry.goes_on && (is_lower || parts_at_parallel && !rival.goes_on) {
                self.refuse_order(entry, rival, say::chart_order_both_fire);
            } else if is_lower && is_concurrent && theirs < from && !stays && !rival_stays {
                if self.leaves_region(entry, shared) || self.leaves_region(rival, shared) {
                    self.refuse_order(entry, rival, say::chart_order_earlier_region);
                }
            } else if !is_lower
                && self.flavour == Flavour::Xstate
                && entry.signal != Signal::Always
                && shared == from
                && parts_at_parallel
                && (stays || rival_stays)
            {
                self.refuse_order(entry, rival, say::chart_order_event_taken);
            }
        }
    }

    fn leaves_region(&self, entry: &Entry, parallel: StateId) -> bool {
        let (chart, rule) = (&self.program.chart, entry.rule);
        let holds_all = |&outer: &StateId| {
            chart[outer].kind == Kind::Compound && rule.to.iter().all(|&to| to != outer && chart.contains(outer, to))
        };
        let domain = chart.lineage(rule.from).skip(usize::from(rule.reenter)).find(holds_all);
        domain.is_none_or(|domain| chart.contains(domain, parallel))
    }
}
