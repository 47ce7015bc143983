//! `flicker`: two polled rows that undo each other.

use rustc_hash::FxHashMap;

use super::drive::Driven;
use super::formula::Nature;
use super::solver::{Answer, Goal, Narrowed, solve};
use super::table::{Guards, Table};
use crate::compile::{Rule, RuleId, RuleKind, StateId};
use crate::definition::Diagnostic;

/// Rows back that each row is paired with.
const PARTNERS: usize = 8;
const BOTH: u64 = 0b11;

/// Warns at the lower row of each pair. `live` says which rules can fire at all.
pub fn report(table: &Table, guards: &Guards, driven: &Driven, live: &[bool], warnings: &mut Vec<Diagnostic>) {
    let is_move = |id: RuleId, rule: &Rule| live[id as usize] && rule.kind == RuleKind::Polled && !rule.to.is_empty();
    let is_escape = |id: RuleId, rule: &Rule| live[id as usize] && rule.kind == RuleKind::Always && !rule.to.is_empty();
    let search = Search { table, guards, driven, moves: table.by_state(&is_move), escapes: table.by_state(&is_escape) };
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
    driven: &'a Driven,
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
        let mut undisturbed = Vec::new();
        for side in 0..2 {
            tree.chart.contains(rules[side].from, places[side]).then_some(())?;
            let higher = table.above(&self.moves, places[side], pair[side])?;
            let escapes = table.above(&self.escapes, places[side], RuleId::MAX)?;
            undisturbed.extend(higher.into_iter().chain(escapes).map(|rival| Goal::fails(self.guards.of(rival))));
        }
        let term = |narrowed: &Narrowed| &self.guards.terms.all[narrowed.term as usize];
        // Neither guard has a say of its own that the other lacks too, and nothing in them moves on by itself.
        let is_steady = |known: &[Narrowed]| {
            let assigned =
                |narrowed| (0..2).any(|side| table.may_assign(rules[side], places[side], &term(narrowed).names));
            let jumps = |narrowed| {
                let mut active = places.iter().flat_map(|&place| tree.ancestry(place));
                active.any(|state| self.driven.jumps_in(state, &term(narrowed).names))
            };
            let mut own = known.iter().filter(|narrowed| narrowed.marks != 0);
            !(1..BOTH).all(|mark| known.iter().any(|narrowed| narrowed.marks == mark))
                && self.guards.terms.are_independent(known)
                && known.iter().all(|narrowed| term(narrowed).nature < Nature::Passing)
                && known.iter().all(|narrowed| narrowed.marks != 0 || term(narrowed).nature <= Nature::Order)
                && own.all(|narrowed| !assigned(narrowed) && !jumps(narrowed))
        };
        let possible = |generous: bool, accept: &dyn Fn(&[Narrowed]) -> bool| {
            let own = (0..2).map(|side| Goal { marks: 1 << side, generous, ..Goal::holds(self.guards.of(pair[side])) });
            let goals = undisturbed.iter().copied().chain(own).collect();
            solve(&self.guards.terms, goals, &|known| accept(known) && is_steady(known)) == Answer::Possible
        };
        let overlap = |known: &[Narrowed]| {
            known.iter().any(|narrowed| narrowed.marks == BOTH) || known.iter().all(|narrowed| narrowed.marks == 0)
        };
        // Counts, stocks that run out at 0 and what the machine itself sets do not hover at their threshold.
        let hovers = |narrowed: &Narrowed| {
            term(narrowed).nature != Nature::Whole
                && !self.driven.moves(&term(narrowed).names)
                && (narrowed.values.low != 0.0 || term(narrowed).nature == Nature::Order)
        };
        let touch = |known: &[Narrowed]| {
            let pinned = known.iter().filter(|it| it.threshold_marks == BOTH && it.values.low == it.values.high);
            pinned.map(hovers).reduce(|a, b| a && b) == Some(true)
        };
        let (cause, remedy) = match () {
            () if possible(false, &overlap) => {
                ("both can be true at once", "Make the guards exclude each other and leave a gap")
            }
            () if possible(true, &touch) => ("they share one threshold", "Leave a gap"),
            () => return None,
        };
        let (rows, a, b) = (table.rows_text(&pair), table.name(rules[0].from), table.name(rules[1].from));
        let message = format!("{rows} can flicker between {a} and {b}: {cause}");
        let help = format!("{remedy}, such as 30 one way and 35 back.");
        let key = table.row(rules[1]).when.as_ref().map(|_| "when");
        Some(table.warning("flicker", rules[1], key, message).help(help))
    }
}
