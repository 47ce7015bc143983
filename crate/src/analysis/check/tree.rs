//! What follows from the tree of states alone.

use crate::compile::{Chart, Kind, ROOT, Rule, StateId};
use crate::rules::goes_inward;

pub struct Tree<'a> {
    pub chart: &'a Chart,
    /// By state: whether it is a parallel state or has one below it.
    holds_parallel: Vec<bool>,
}

impl<'a> Tree<'a> {
    pub fn new(chart: &'a Chart) -> Self {
        let mut holds_parallel = vec![false; chart.states.len()];
        for (id, state) in chart.states.iter().enumerate().rev() {
            holds_parallel[id] |= state.kind == Kind::Parallel;
            holds_parallel[state.parent as usize] |= holds_parallel[id];
        }
        Self { chart, holds_parallel }
    }

    pub fn holds_parallel(&self, state: StateId) -> bool {
        self.holds_parallel[state as usize]
    }

    /// Whether only one leaf is active while this state is.
    pub fn has_one_leaf(&self, state: StateId) -> bool {
        !self.holds_parallel(state) && self.chart.lineage(state).all(|outer| self.chart[outer].kind != Kind::Parallel)
    }

    /// The state and its ancestors, with the root.
    pub fn ancestry(&self, state: StateId) -> impl Iterator<Item = StateId> {
        self.chart.lineage(state).chain([ROOT])
    }

    pub fn common_ancestor(&self, a: StateId, b: StateId) -> StateId {
        self.chart.lineage(a).find(|&outer| self.chart.contains(outer, b)).unwrap_or(ROOT)
    }

    /// Whether `state` is active while `active` is, if that is certain.
    pub fn is_active_with(&self, state: StateId, active: StateId) -> Option<bool> {
        let common = self.common_ancestor(state, active);
        match self.chart[common].kind {
            _ if self.chart.is_history(state) => None,
            _ if common == state => Some(true),
            Kind::Compound if common != active => Some(false),
            _ => None,
        }
    }

    pub fn exclude(&self, a: StateId, b: StateId) -> bool {
        self.is_active_with(self.chart.stand_in(a), self.chart.stand_in(b)) == Some(false)
    }

    /// Whether going from `from` to `target`, if that is not active, exits all that is active below `from`.
    pub fn replaces_all_in(&self, from: StateId, target: StateId) -> bool {
        let is_child = self.chart[target].parent == from && self.chart[from].kind == Kind::Compound;
        is_child || !self.chart.contains(from, target)
    }

    /// The innermost state that the rule is sure to stay in. A region counts as restarting its parallel state.
    pub fn scope(&self, rule: &Rule) -> StateId {
        let parents = rule.to.iter().map(|&target| self.chart[target].parent);
        parents.fold(self.chart[rule.from].parent, |scope, parent| self.common_ancestor(scope, parent))
    }

    /// The leaf that the rule is sure to end in, if no history or parallel state is entered on the way down.
    pub fn landing(&self, rule: &Rule) -> Option<StateId> {
        self.first_leaf(&rule.to)
    }

    pub fn first_leaf<'s>(&'s self, mut targets: &'s [StateId]) -> Option<StateId> {
        loop {
            let &[state] = targets else { return None };
            match self.chart[state].kind {
                Kind::Leaf | Kind::Final => return Some(state),
                Kind::Compound => targets = &self.chart[state].initial,
                Kind::Parallel | Kind::History { .. } => return None,
            }
        }
    }

    /// Whether the row, if it is polled or `always`, is passed over while its target is active.
    pub fn may_be_there(&self, rule: &Rule) -> bool {
        !rule.reenter && goes_inward(self.chart, rule)
    }
}
