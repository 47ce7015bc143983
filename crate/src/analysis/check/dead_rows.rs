//! `never-true` and `shadowed`: rows that can't fire, whatever the host sets or sends.

use rustc_hash::FxHashMap;

use super::logic::{Answer, Goal, is_impossible, solve};
use super::table::{Guards, RIVALS, Table};
use crate::compile::{Builtin, Meaning, ROOT, Rule, RuleId, RuleKind, StateId, UNITS_PER_SECOND};
use crate::definition::{Duration, Trigger};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::catalogue::analysis as say;
use crate::expr::Expr;
use crate::rules::goes_on;

#[derive(Clone, Debug)]
pub enum DeadCause {
    NeverTrue,
    /// One of these rules always matches first.
    Shadowed(Vec<RuleId>),
    /// This rule's timer always leaves the state first.
    Preempted(RuleId),
}

/// By rule: why it can never fire.
pub fn find(table: &Table) -> Vec<Option<DeadCause>> {
    let mut first_holders = vec![[RuleId::MAX; 2]; table.tree.chart.states.len()];
    for (id, rule) in table.rules().filter(|(_, rule)| rule.kind != RuleKind::On && table.tree.may_be_there(rule)) {
        let first = &mut first_holders[rule.from as usize][usize::from(rule.kind == RuleKind::Always)];
        *first = id.min(*first);
    }
    let mut search = Search { table, guards: table.guards_in_a_pass(), winners: FxHashMap::default(), first_holders };
    let first_timeouts = first_timeouts(table);
    let cause = |(id, rule): (RuleId, &Rule)| {
        if table.row(rule).when.is_some()
            && is_impossible(&search.guards.terms, vec![Goal::holds(search.guards.of(id))])
        {
            return Some(DeadCause::NeverTrue);
        }
        match (duration(table, rule), first_timeouts[rule.from as usize]) {
            (Some(units), Some(first)) if first < (units, id) => Some(DeadCause::Preempted(first.1)),
            _ => search.shadow(id).map(DeadCause::Shadowed),
        }
    };
    table.rules().map(cause).collect()
}

/// A constant duration above 0, in the engine's units.
fn duration(table: &Table, rule: &Rule) -> Option<f64> {
    let (Trigger::After(Duration::Seconds(seconds)) | Trigger::Every(Duration::Seconds(seconds))) =
        table.row(rule).trigger
    else {
        return None;
    };
    Some((seconds * UNITS_PER_SECOND).round()).filter(|&units| units > 0.0)
}

/// By state: the first timer that is sure to leave it.
fn first_timeouts(table: &Table) -> Vec<Option<(f64, RuleId)>> {
    let mut first = vec![None; table.tree.chart.states.len()];
    for (id, rule) in table.rules().filter(|(_, rule)| table.row(rule).when.is_none()) {
        let leaves = rule.from != ROOT && !rule.to.is_empty() && !table.tree.may_be_there(rule);
        let soonest = &mut first[rule.from as usize];
        if let Some(units) = duration(table, rule).filter(|_| leaves && table.tree.has_one_leaf(rule.from))
            && soonest.is_none_or(|soonest| (units, id) < soonest)
        {
            *soonest = Some((units, id));
        }
    }
    first
}

/// What sets off a pass down the table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pass<'a> {
    Poll,
    Always,
    Event(&'a str),
    /// `a.*` is `Family("a")`, and `*` is `Family("")`.
    Family(&'a str),
}

impl<'a> Pass<'a> {
    fn all_of(trigger: &'a Trigger) -> Vec<Pass<'a>> {
        let of_event = |name: &'a String| match name.strip_suffix(".*") {
            _ if name == "*" => Pass::Family(""),
            Some(stem) if !stem.is_empty() => Pass::Family(stem),
            _ => Pass::Event(name),
        };
        match trigger {
            Trigger::Polled => vec![Pass::Poll],
            Trigger::Always => vec![Pass::Always],
            Trigger::On(events) => events.iter().map(of_event).collect(),
            Trigger::After(_) | Trigger::Every(_) => Vec::new(),
        }
    }

    /// Itself and each pattern that matches all that it does.
    fn covers(self) -> Vec<Pass<'a>> {
        let (Pass::Event(name) | Pass::Family(name)) = self else { return vec![self] };
        let stems = name.match_indices('.').take(RIVALS).map(|(dot, _)| &name[..dot]).chain(["", name]);
        stems.map(Pass::Family).chain(matches!(self, Pass::Event(_)).then_some(self)).collect()
    }
}

struct Search<'a> {
    table: &'a Table<'a>,
    guards: Guards,
    /// The live rules so far that end the search when they match.
    winners: FxHashMap<(StateId, Pass<'a>), Vec<RuleId>>,
    /// By state: its first polled rule, and its first `always` rule, that may hold off lower ones.
    first_holders: Vec<[RuleId; 2]>,
}

impl Search<'_> {
    /// Must be asked about the rules in table order.
    fn shadow(&mut self, id: RuleId) -> Option<Vec<RuleId>> {
        let rule = self.table.rule(id);
        let passes = Pass::all_of(&self.table.row(rule).trigger);
        let shadows: Option<Vec<_>> = passes.iter().map(|&pass| self.shadow_in(pass, id)).collect();
        if shadows.is_none() && !goes_on(rule) {
            passes.into_iter().for_each(|pass| self.winners.entry((rule.from, pass)).or_default().push(id));
        }
        shadows.map(|shadows| shadows.concat()).filter(|rules| !rules.is_empty())
    }

    fn shadow_in(&self, pass: Pass, id: RuleId) -> Option<Vec<RuleId>> {
        let (rule, covers) = (self.table.rule(id), pass.covers());
        let keys = self.table.tree.ancestry(rule.from).flat_map(|state| covers.iter().map(move |&pass| (state, pass)));
        let latest = keys.filter_map(|key| self.winners.get(&key)).flat_map(|rules| rules.iter().rev().take(RIVALS));
        let rivals = latest.take(2 * RIVALS).filter(|&&rival| self.surely_beats(rival, rule));
        let mut rivals: Vec<RuleId> = rivals.copied().collect();
        let (guards, terms) = (&self.guards, &self.guards.terms);
        let wins_against = |rivals: &[RuleId]| {
            let goals = rivals.iter().map(|&rival| Goal::fails(guards.of(rival))).chain([Goal::holds(guards.of(id))]);
            solve(terms, goals.collect(), &|_| true)
        };
        let against_all = if rivals.is_empty() { Answer::Possible } else { wins_against(&rivals) };
        if against_all == Answer::Possible || terms.steps_left.get() == 0 {
            return None;
        }
        if let Some(&alone) = rivals.iter().filter(|&&rival| wins_against(&[rival]) == Answer::Impossible).min() {
            return Some(vec![alone]);
        }
        rivals.retain(|&rival| !is_impossible(terms, vec![Goal::holds(guards.of(rival)), Goal::holds(guards.of(id))]));
        (against_all == Answer::Impossible).then_some(rivals)
    }

    /// Whether `lower` can't fire in a pass in which the guard of `higher`, from its state or an ancestor, holds.
    fn surely_beats(&self, id: RuleId, lower: &Rule) -> bool {
        let (tree, higher) = (&self.table.tree, self.table.rule(id));
        let has_same_move = (higher.from, &higher.to, higher.reenter) == (lower.from, &lower.to, lower.reenter);
        if higher.to.is_empty() || higher.kind == RuleKind::On || has_same_move {
            return true;
        }
        // A polled or `always` row that matches can still be passed over, in two ways: its target is active already, or
        // a higher row whose target is active holds it off. Then `lower` must be sure to be held off as well.
        let sibling_target = if let &[target] = &lower.to[..] { Some(target) } else { None };
        let sibling_target = sibling_target.filter(|_| higher.from == lower.from);
        let may_be_there = tree.may_be_there(higher) && !higher.to.iter().any(|&to| tree.exclude(to, lower.from));
        let holds_off = sibling_target.is_some_and(|other| higher.to.iter().any(|&held| tree.exclude(held, other)));
        let may_be_held_off =
            self.first_holders[higher.from as usize][usize::from(higher.kind == RuleKind::Always)] < id;
        let is_held_off_too = sibling_target.is_some_and(|target| tree.replaces_all_in(lower.from, target));
        (!may_be_there || holds_off) && (!may_be_held_off || is_held_off_too)
    }
}

/// Warns of each row that is dead for every name in its `from`.
pub fn report(table: &Table, causes: &[Option<DeadCause>], warnings: &mut Vec<Diagnostic>) {
    let rules: Vec<(&Rule, &Option<DeadCause>)> = table.program.rules.iter().zip(causes).collect();
    for row in rules.chunk_by(|a, b| a.0.row == b.0.row).filter(|row| row.iter().all(|(_, cause)| cause.is_some())) {
        let beaten = row.iter().find(|(_, cause)| !matches!(cause, Some(DeadCause::NeverTrue)));
        if let (rule, Some(cause)) = beaten.unwrap_or(&row[0]) {
            warnings.push(warning(table, rule, cause));
        }
    }
}

fn warning(table: &Table, rule: &Rule, cause: &DeadCause) -> Diagnostic {
    match cause {
        DeadCause::NeverTrue => table.at_row(never_true(table, rule), rule, Some("when")),
        DeadCause::Preempted(first) => {
            table.at_row(say::timer_preempted(table.rule(*first).row + 1, table.name(rule.from)), rule, None)
        }
        DeadCause::Shadowed(winners) => {
            let shadowed = match table.row_numbers(winners)[..] {
                [only] => say::shadowed_by_one(only),
                _ => say::shadowed_by_many(table.rows_term(winners)),
            };
            let could_continue = winners.iter().all(|&winner| table.rule(winner).to.is_empty());
            let help = if could_continue { say::move_above_or_continue } else { say::move_above_or_narrow };
            table.at_row(shadowed.help(help(table.rows_term(winners))), rule, None)
        }
    }
}

/// With the help that fits what the guard tests.
fn never_true(table: &Table, rule: &Rule) -> Diagnostic {
    let guard_has = |test: &dyn Fn(&Expr) -> bool| table.guard(rule).is_some_and(|guard| guard.any(test));
    let is_field = |part: &Expr| matches!(Builtin::of(part), Some(Builtin { meaning: Meaning::Event, .. }));
    if guard_has(&is_field) && !matches!(rule.kind, RuleKind::On | RuleKind::Always) {
        say::never_true().help(say::fields_need_an_event())
    } else if guard_has(&|part| part.tested_state().is_some()) {
        say::never_true().help(say::check_states_together())
    } else {
        say::never_true()
    }
}
