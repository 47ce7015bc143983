//! One pass down the table: which rows are looked at, and which of those that match will fire.

use std::ops::Range;
use std::sync::Arc;

use super::row::{goes_inward, goes_on, is_inward, leaves_source};
use crate::compile::{Cause, Chart, Kind, Program, ROOT, Rule, RuleId, StateId};

/// How a row stands when the pass reaches it, before its guard is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Every region under its `from` has picked a higher row.
    Beaten(RuleId),
    /// That higher row is already at its target, and this one would leave it.
    HeldOff(RuleId),
    /// Its target is active. If it matches, it only holds off lower rows.
    AlreadyThere,
    /// If it matches, its `do` runs at once and the pass goes on.
    GoesOn,
    /// If it matches, the regions under its `from` pick it.
    Contends,
}

/// What the pass has decided so far about one active state.
#[derive(Clone, Copy, Debug, Default)]
struct Marks {
    /// The row that this state has picked. Each active leaf picks one, on behalf of its region.
    picked: Option<RuleId>,
    exited_by: Option<RuleId>,
}

/// A pass in progress. Its caller goes down the table, asks each row's [`standing`](Self::standing), tests the guard,
/// and reports a match with [`choose`](Self::choose) or [`hold`](Self::hold).
#[derive(Clone, Debug)]
pub(crate) struct Pick {
    pub active: Arc<[StateId]>,
    cause: Cause,
    /// One for each active state.
    marks: Vec<Marks>,
    undecided_leaves: usize,
    /// The rows that have matched while already at their target.
    holding: Vec<RuleId>,
    /// The rows that will fire, each after the index in `active` of the first leaf that picked it. Sorted.
    winners: Vec<(usize, RuleId)>,
}

impl Pick {
    pub fn new(chart: &Chart, active: Arc<[StateId]>, cause: Cause) -> Self {
        let undecided_leaves = active.iter().filter(|&&state| chart.is_leaf(state)).count();
        let marks = vec![Marks::default(); active.len()];
        Self { active, cause, marks, undecided_leaves, holding: Vec::new(), winners: Vec::new() }
    }

    pub fn is_decided(&self) -> bool {
        self.undecided_leaves == 0
    }

    pub fn standing(&self, program: &Program, id: RuleId) -> Standing {
        let (chart, rule) = (&program.chart, program.rule(id));
        let mut picks = self.leaves(chart, rule.from).map(|leaf| self.marks[leaf].picked);
        if let Some(Some(first)) = picks.next()
            && picks.all(|pick| pick.is_some())
        {
            return Standing::Beaten(first);
        }
        if rule.to.is_empty() {
            return if goes_on(rule) { Standing::GoesOn } else { Standing::Contends };
        }
        if self.is_already_there(chart, rule) {
            return Standing::AlreadyThere;
        }
        let holder = self.holding.iter().find(|&&holder| {
            let holder = program.rule(holder);
            let leaves = |root| holder.to.iter().any(|&target| chart.contains(root, chart.stand_in(target)));
            holder.from == rule.from && self.exit_roots(chart, rule).into_iter().any(leaves)
        });
        holder.map_or(Standing::Contends, |&holder| Standing::HeldOff(holder))
    }

    fn is_already_there(&self, chart: &Chart, rule: &Rule) -> bool {
        matches!(self.cause, Cause::Always | Cause::Poll)
            && goes_inward(chart, rule)
            && !rule.reenter
            && rule.to.iter().all(|&target| self.is_active(chart.stand_in(target)))
    }

    /// Whether a row with the same `from` and `to` is holding others off, so that this one's guard need not be tested.
    pub fn holds_already(&self, program: &Program, rule: &Rule) -> bool {
        self.holding.iter().map(|&holder| program.rule(holder)).any(|it| it.from == rule.from && it.to == rule.to)
    }

    /// A row that is already at its target has matched.
    pub fn hold(&mut self, id: RuleId) {
        self.holding.push(id);
    }

    /// A row that contends has matched. Returns the higher pick that it loses to, if they would exit the same state.
    pub fn choose(&mut self, program: &Program, id: RuleId) -> Option<RuleId> {
        let (chart, rule) = (&program.chart, program.rule(id));
        let undecided: Vec<usize> =
            self.leaves(chart, rule.from).filter(|&at| self.marks[at].picked.is_none()).collect();
        undecided.iter().for_each(|&leaf| self.marks[leaf].picked = Some(id));
        self.undecided_leaves -= undecided.len();

        let exits: Vec<Range<usize>> =
            self.exit_roots(chart, rule).iter().map(|&root| self.span(chart, root)).collect();
        let rival = exits.iter().find_map(|span| self.marks[span.clone()].iter().find_map(|marks| marks.exited_by));
        if rival.is_none() {
            exits.into_iter().flatten().for_each(|at| self.marks[at].exited_by = Some(id));
            let winner = (undecided.first().copied().unwrap_or(0), id);
            self.winners.insert(self.winners.partition_point(|&other| other < winner), winner);
        }
        rival
    }

    /// The rows that fire, in the order of their regions.
    pub fn winners(&self) -> Vec<RuleId> {
        self.winners.iter().map(|&(_, rule)| rule).collect()
    }

    /// The row that exits this state, if it is active and one does.
    pub fn exited_by(&self, state: StateId) -> Option<RuleId> {
        self.marks[self.active.binary_search(&state).ok()?].exited_by
    }

    pub fn is_active(&self, state: StateId) -> bool {
        self.active.binary_search(&state).is_ok()
    }

    /// The indexes in `active` of the state and its descendants.
    pub fn span(&self, chart: &Chart, state: StateId) -> Range<usize> {
        let first_from = |state: StateId| self.active.partition_point(|&active| active < state);
        first_from(state)..first_from(chart[state].end)
    }

    fn leaves(&self, chart: &Chart, state: StateId) -> impl Iterator<Item = usize> {
        self.span(chart, state).filter(|&at| chart.is_leaf(self.active[at]))
    }

    /// The targets that the row moves to: a `*` row leaves alone those that are active.
    pub fn targets(&self, chart: &Chart, rule: &Rule) -> impl Iterator<Item = StateId> {
        let moves = |&target: &StateId| rule.from != ROOT || rule.reenter || !self.is_active(chart.stand_in(target));
        rule.to.iter().copied().filter(moves)
    }

    /// The outermost states that the row exits.
    fn exit_roots(&self, chart: &Chart, rule: &Rule) -> Vec<StateId> {
        let mut roots = Vec::new();
        let exit_below = |roots: &mut Vec<StateId>, parent: StateId| match chart[parent].kind {
            Kind::Parallel => roots.extend(chart.children(parent)),
            _ => roots.extend(self.active.get(self.span(chart, parent).start + 1)),
        };
        if leaves_source(chart, rule) {
            let holds_all = |&ancestor: &StateId| {
                chart[ancestor].kind == Kind::Compound
                    && is_inward(ancestor, &rule.to, |outer, inner| chart.contains(outer, inner))
            };
            exit_below(&mut roots, chart.lineage(rule.from).skip(1).find(holds_all).unwrap_or(ROOT));
            return roots;
        }
        for target in self.targets(chart, rule) {
            if rule.from == ROOT {
                match chart.lineage(chart.stand_in(target)).find(|&state| self.is_active(state)) {
                    Some(active) if active == chart.stand_in(target) => roots.push(active),
                    active => exit_below(&mut roots, active.unwrap_or(ROOT)),
                }
                continue;
            }
            let is_region = |&state: &StateId| {
                chart[chart[state].parent].kind == Kind::Parallel && self.is_active(chart[state].parent)
            };
            match chart.lineage(target).take_while(|&state| state != rule.from).find(is_region) {
                Some(history) if chart.is_history(history) => exit_below(&mut roots, chart[history].parent),
                Some(region) => roots.push(region),
                None => exit_below(&mut roots, rule.from),
            }
        }
        roots
    }
}
