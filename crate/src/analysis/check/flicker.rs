//! `flicker`: two polled rows that undo each other.

use rustc_hash::FxHashMap;

use super::logic::{Answer, Constraint, Goal, TermKind, solve};
use super::table::{Guards, Table};
use crate::compile::{Rule, RuleId, RuleKind, StateId};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::catalogue::analysis as say;

/// The most rows in the other direction that one row is paired with.
const PARTNERS: usize = 8;
/// The goal bits of the two guards of a pair.
const FIRST: u64 = 0b01;
const SECOND: u64 = 0b10;
const BOTH: u64 = FIRST | SECOND;

/// Warns at the lower row of each pair. `live` says which rules can fire at all.
pub fn report(table: &Table, guards: &Guards, live: &[bool], warnings: &mut Vec<Diagnostic>) {
    let is_move = |id: RuleId, rule: &Rule| live[id as usize] && rule.kind == RuleKind::Polled && !rule.to.is_empty();
    let is_escape = |id: RuleId, rule: &Rule| live[id as usize] && rule.kind == RuleKind::Always && !rule.to.is_empty();
    let search = Search { table, guards, moves: table.by_state(&is_move), escapes: table.by_state(&is_escape) };
    let mut crossings: FxHashMap<(StateId, StateId), Vec<RuleId>> = FxHashMap::default();
    for (id, rule) in table.rules().filter(|&(id, rule)| is_move(id, rule)) {
        let Some((left, entered)) = crossing(table, rule) else { continue };
        let partners = crossings.get(&(entered, left)).into_iter().flatten().take(PARTNERS);
        warnings.extend(partners.filter_map(|&partner| search.warning([partner, id])).take(1));
        crossings.entry((left, entered)).or_default().push(id);
    }
}

/// The outermost state that the rule leaves, and the one beside it that it enters.
fn crossing(table: &Table, rule: &Rule) -> Option<(StateId, StateId)> {
    let (tree, &[target]) = (&table.tree, rule.to.as_slice()) else { return None };
    let common = tree.common_ancestor(rule.from, target);
    let outermost = |state| tree.chart.lineage(state).find(|&outer| tree.chart[outer].parent == common);
    outermost(rule.from).zip(outermost(target)).filter(|_| tree.exclude(rule.from, target))
}

struct Search<'a> {
    table: &'a Table<'a>,
    guards: &'a Guards,
    /// By state: its polled rules that have a target.
    moves: Vec<Vec<RuleId>>,
    /// By state: its `always` rules that have a target. They go first wherever they stand in the table.
    escapes: Vec<Vec<RuleId>>,
}

impl Search<'_> {
    fn warning(&self, pair: [RuleId; 2]) -> Option<Diagnostic> {
        let (table, tree) = (self.table, &self.table.tree);
        let rules = pair.map(|id| table.rule(id));
        // Where each rule is looked at: in the state that the other ends in.
        let places = [tree.landing(rules[1])?, tree.landing(rules[0])?];
        let mut rivals_fail = Vec::new();
        for side in 0..2 {
            tree.chart.contains(rules[side].from, places[side]).then_some(())?;
            let higher = table.above(&self.moves, places[side], pair[side])?;
            let escapes = table.above(&self.escapes, places[side], RuleId::MAX)?;
            rivals_fail.extend(higher.into_iter().chain(escapes).map(|rival| Goal::fails(self.guards.of(rival))));
        }
        let term = |constraint: &Constraint| &self.guards.terms.all[constraint.term as usize];
        // It is no flicker if each guard also tests something that the other does not, or if what they test changes
        // anyway: with the clock, or by the machine's own actions.
        let is_steady = |known: &[Constraint]| {
            let assigned =
                |constraint| (0..2).any(|side| table.may_assign(rules[side], places[side], &term(constraint).names));
            let jumps = |constraint| {
                let mut active = places.iter().flat_map(|&place| tree.ancestry(place));
                active.any(|state| table.assignments.jumps_in(state, &term(constraint).names))
            };
            let mut own = known.iter().filter(|constraint| constraint.goal_bits != 0);
            ![FIRST, SECOND].into_iter().all(|bit| known.iter().any(|constraint| constraint.goal_bits == bit))
                && self.guards.terms.are_independent(known)
                && known.iter().all(|constraint| term(constraint).kind < TermKind::Transient)
                && known.iter().all(|constraint| constraint.goal_bits != 0 || term(constraint).kind <= TermKind::Order)
                && own.all(|constraint| !assigned(constraint) && !jumps(constraint))
        };
        let possible = |inclusive: bool, accept: &dyn Fn(&[Constraint]) -> bool| {
            let own = (0..2).map(|side| Goal {
                goal_bits: [FIRST, SECOND][side],
                inclusive,
                ..Goal::holds(self.guards.of(pair[side]))
            });
            let goals = rivals_fail.iter().copied().chain(own).collect();
            solve(&self.guards.terms, goals, &|known| accept(known) && is_steady(known)) == Answer::Possible
        };
        let overlap = |known: &[Constraint]| {
            known.iter().any(|constraint| constraint.goal_bits == BOTH)
                || known.iter().all(|constraint| constraint.goal_bits == 0)
        };
        // Counts, stocks that run out at 0 and what the machine itself sets do not hover at their threshold.
        let hovers = |constraint: &Constraint| {
            term(constraint).kind != TermKind::Whole
                && !table.assignments.sets_any(&term(constraint).names)
                && (constraint.values.low != 0.0 || term(constraint).kind == TermKind::Order)
        };
        let share_threshold = |known: &[Constraint]| {
            let pinned = known.iter().filter(|it| it.threshold_bits == BOTH && it.values.low == it.values.high);
            pinned.map(hovers).reduce(|a, b| a && b) == Some(true)
        };
        let flicker = match () {
            () if possible(false, &overlap) => say::flicker_overlap,
            () if possible(true, &share_threshold) => say::flicker_threshold,
            () => return None,
        };
        let warning = flicker(table.rows_term(&pair), table.name(rules[0].from), table.name(rules[1].from));
        let key = table.row(rules[1]).when.as_ref().map(|_| "when");
        Some(table.at_row(warning, rules[1], key))
    }
}
