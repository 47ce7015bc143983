//! `endless-loop`: `always` rows that fire round and round with nothing to stop them.

use super::logic::{Answer, Constraint, Goal, TermKind, is_impossible, solve};
use super::table::{Guards, MOST_LISTED, RIVALS, Table};
use crate::compile::{Kind, Rule, RuleId, RuleKind, StateId};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::catalogue::analysis as say;

/// Steps of cycles that may be examined for each rule in the table, which keeps the whole check linear.
const STEPS_PER_RULE: usize = 8;
/// And this many more, so that a small table is searched in full.
const BASE_STEPS: usize = 1_000;

/// `live` says which rules can fire at all.
pub fn report(table: &Table, guards: &Guards, live: &[bool], warnings: &mut Vec<Diagnostic>) {
    let is_always = |id: RuleId, rule: &Rule| live[id as usize] && rule.kind == RuleKind::Always;
    let all: Vec<RuleId> = table.rules().filter(|&(id, rule)| is_always(id, rule)).map(|(id, _)| id).collect();
    let search = Search { table, guards, by_state: table.by_state(&is_always), all: &all };
    for cycle in search.cycles() {
        warnings.push(search.warning(&cycle));
    }
}

struct Search<'a> {
    table: &'a Table<'a>,
    guards: &'a Guards,
    all: &'a [RuleId],
    by_state: Vec<Vec<RuleId>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    /// At this depth.
    OnPath(usize),
    Finished,
}

impl Search<'_> {
    /// The leaf that is active once the rule has fired.
    fn leaf_after(&self, rule: &Rule) -> Option<StateId> {
        let tree = &self.table.tree;
        if rule.to.is_empty() { tree.first_leaf(&[rule.from]) } else { tree.landing(rule) }
    }

    /// The rules that may fire next, the highest last.
    fn successors(&self, id: RuleId) -> Vec<RuleId> {
        let (rule, tree) = (self.table.rule(id), &self.table.tree);
        let Some(leaf) = self.leaf_after(rule).filter(|&leaf| !tree.chart.is_end(leaf)) else { return Vec::new() };
        if rule.to.is_empty() {
            return vec![id];
        }
        let applying = tree.ancestry(leaf).flat_map(|state| &self.by_state[state as usize]).take(RIVALS);
        let can_follow = |&&next: &&RuleId| {
            let both = vec![Goal::holds(self.guards.of(id)), Goal::holds(self.guards.of(next))];
            !self.is_there(self.table.rule(next), leaf) && !is_impossible(&self.guards.terms, both)
        };
        applying.filter(can_follow).copied().collect()
    }

    fn is_there(&self, rule: &Rule, leaf: StateId) -> bool {
        let tree = &self.table.tree;
        tree.may_be_there(rule) && !rule.to.iter().any(|&target| tree.exclude(target, leaf))
    }

    /// A depth-first search, with its own stack because a chain may be as long as the table.
    fn cycles(&self) -> Vec<Vec<RuleId>> {
        let mut visits = vec![Visit::Unseen; self.table.program.rules.len()];
        let (mut cycles, mut steps) = (Vec::new(), BASE_STEPS + STEPS_PER_RULE * self.all.len());
        let mut path: Vec<RuleId> = Vec::new();
        let mut choices = vec![self.all.iter().rev().copied().collect::<Vec<_>>()];
        while let Some(open) = choices.last_mut() {
            let Some(next) = open.pop() else {
                choices.pop();
                path.pop().into_iter().for_each(|rule| visits[rule as usize] = Visit::Finished);
                continue;
            };
            match visits[next as usize] {
                Visit::Unseen => {
                    visits[next as usize] = Visit::OnPath(path.len());
                    path.push(next);
                    choices.push(self.successors(next));
                }
                Visit::OnPath(depth) if path.len() - depth <= steps => {
                    steps -= path.len() - depth;
                    if self.is_endless(&path[depth..]) == Some(true) {
                        cycles.push(path[depth..].to_vec());
                        path[depth..].iter().for_each(|&rule| visits[rule as usize] = Visit::Finished);
                    }
                }
                _ => {}
            }
        }
        cycles
    }

    fn is_endless(&self, cycle: &[RuleId]) -> Option<bool> {
        let (table, tree) = (self.table, &self.table.tree);
        let (mut goals, mut steps) = (Vec::new(), Vec::new());
        let mut leaf = self.leaf_after(table.rule(*cycle.last()?))?;
        for (index, &id) in cycle.iter().enumerate() {
            let rule = table.rule(id);
            let mut rivals = table.above(&self.by_state, leaf, id)?;
            // A higher row that is at its target is passed over, and need not be false. But one with the same `from`
            // would hold this row off.
            rivals.retain(|&rival| {
                let rival = table.rule(rival);
                rival.from == rule.from
                    || !tree.may_be_there(rival)
                    || !rival.to.iter().all(|&to| tree.chart.contains(to, leaf))
            });
            rivals.extend(self.concurrent_rules(rule, id, leaf)?);
            goals.extend(rivals.into_iter().map(|rival| Goal::fails(self.guards.of(rival))));
            if table.row(rule).when.is_some() {
                goals.push(Goal { goal_bits: 1 << (index % u64::BITS as usize), ..Goal::holds(self.guards.of(id)) });
            }
            steps.push((rule, leaf));
            leaf = self.leaf_after(rule)?;
        }
        let is_steady = |constraint: &Constraint| {
            let term = &self.guards.terms.all[constraint.term as usize];
            term.kind <= TermKind::Order && !steps.iter().any(|(rule, leaf)| table.may_assign(rule, *leaf, &term.names))
        };
        // `hungry` and `full` may exclude each other in the game, so a loop is certain only if one guard tests every term.
        let one_guard_tests_all = |known: &[Constraint]| {
            known
                .iter()
                .map(|constraint| constraint.goal_bits)
                .filter(|&goal_bits| goal_bits != 0)
                .fold(u64::MAX, |a, b| a & b)
                != 0
        };
        let accept = |known: &[Constraint]| {
            one_guard_tests_all(known) && self.guards.terms.are_independent(known) && known.iter().all(is_steady)
        };
        Some(solve(&self.guards.terms, goals, &accept) == Answer::Possible)
    }

    /// The rules besides those above it that fire in the same pass or the next, and so could break the cycle.
    /// `None` if there is no telling.
    fn concurrent_rules(&self, rule: &Rule, id: RuleId, leaf: StateId) -> Option<Vec<RuleId>> {
        let tree = &self.table.tree;
        if !rule.continues && tree.has_one_leaf(leaf) && self.leaf_after(rule).is_some_and(|end| tree.has_one_leaf(end))
        {
            return Some(Vec::new());
        }
        let is_parallel = |&state: &StateId| tree.chart[state].kind == Kind::Parallel;
        let scope = tree.scope(rule);
        let mut crossed =
            tree.chart.lineage(leaf).filter(is_parallel).filter(|&state| tree.chart.contains(scope, state));
        if (!rule.to.is_empty() && crossed.next().is_some()) || self.all.len() > RIVALS {
            return None;
        }
        let is_alone_in_region =
            |other: &Rule| !rule.continues && tree.chart.contains(other.from, leaf) && !tree.holds_parallel(other.from);
        let may_fire = |other: &Rule| !tree.exclude(other.from, leaf) && !is_alone_in_region(other);
        Some(self.all.iter().copied().filter(|&other| other != id && may_fire(self.table.rule(other))).collect())
    }

    fn warning(&self, cycle: &[RuleId]) -> Diagnostic {
        let table = self.table;
        let last = table.rule(cycle.iter().copied().max().unwrap_or_default());
        let mut states: Vec<&str> = cycle.iter().map(|&rule| table.name(table.rule(rule).from)).collect();
        let warning = match cycle.len() {
            1 => say::row_fires_for_ever(),
            ..=MOST_LISTED => {
                states.push(states[0]);
                say::rows_fire_for_ever(table.rows_term(cycle), &states)
            }
            _ => say::many_rows_fire_for_ever(table.rows_term(cycle), &states[..MOST_LISTED]),
        };
        table.at_row(warning, last, None)
    }
}
