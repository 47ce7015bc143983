//! Which states a transition leaves and enters in XState, and the rows that do the same.

use super::tree::Tree;
use crate::definition::{Row, StateType, Trigger};
use crate::diagnostic::Message;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::code::Stateyard;
use crate::formats::draft::{Draft, NodeId, ROOT};
use crate::formats::findings::Line;
use crate::formats::statechart::raise::{from_children, is_inward, spares_states};

/// One transition as it was written, with its names resolved.
pub struct Written {
    pub source: NodeId,
    pub targets: Vec<NodeId>,
    /// Whether it leaves its source even if it goes nowhere outside it.
    pub reenters: bool,
    /// Without its `from` and `to`.
    pub row: Row,
    pub line: Line,
}

/// A transition as XState takes it.
pub struct Traversal<'r> {
    tree: &'r Tree<'r>,
    draft: &'r Draft,
    written: &'r Written,
    targets: Vec<NodeId>,
}

impl<'r> Traversal<'r> {
    pub fn new(tree: &'r Tree, written: &'r Written) -> Self {
        let draft = &tree.named.draft;
        let mut targets = written.targets.clone();
        // To the machine itself, or to the source without leaving it: in version 5, what is inside starts again.
        if let [target] = targets[..]
            && (target == ROOT || target == written.source && !written.reenters)
        {
            let is_initial = |&child: &NodeId| draft.nodes[target].state.initial == [draft.name(child)];
            let first = draft.nodes[target].children.iter().copied().find(is_initial).or(draft.children(target).next());
            targets = first.filter(|_| !tree.is_version_4 || target == ROOT).into_iter().collect();
        }
        Self { tree, draft, written, targets }
    }

    pub fn stays(&self) -> bool {
        self.targets.is_empty()
    }

    fn is_parallel(&self, node: NodeId) -> bool {
        self.draft.kind(node) == StateType::Parallel
    }

    fn is_inward(&self) -> bool {
        is_inward(self.draft, self.written.source, &self.targets)
    }

    /// Whether leaving and entering the state does anything.
    fn has_actions(&self, node: NodeId) -> bool {
        ["entry", "exit", "onEntry", "onExit", "after"].iter().any(|key| self.tree.configs[node].get(key).is_some())
    }

    fn is_external(&self) -> bool {
        let Written { source, reenters, .. } = *self.written;
        // Version 4 keeps the regions that the target is not in, as a row that stays inside its state does.
        let keeps_regions = self.is_parallel(source)
            || spares_states(self.draft, source, &self.targets)
            || (self.is_parallel(self.draft.nodes[source].parent) && !self.has_actions(source));
        !self.is_inward() || (reenters && source != ROOT && !(self.tree.is_version_4 && keeps_regions))
    }

    /// Between the regions of a parallel state, a table would leave that state too, and XState does not. Where that
    /// can be seen, the row must start from the parallel state.
    pub fn lifted_to(&self) -> Option<NodeId> {
        let holds_all = |&outer: &NodeId| is_inward(self.draft, outer, &self.targets);
        let outer = self.draft.lineage(self.written.source).skip(1).find(holds_all)?;
        let is_visible = self.tree.is_version_4 || self.exit_is_visible(outer);
        (self.is_external() && self.is_parallel(outer) && is_visible).then_some(outer)
    }

    /// Whether the transition restarts a parallel state's regions, but a row would only restart one that lies deeper.
    fn falls_short(&self, parallel: NodeId) -> bool {
        !self.tree.is_version_4 && self.is_parallel(parallel) && spares_states(self.draft, parallel, &self.targets)
    }

    /// False if no rows leave and enter just what the transition does.
    pub fn is_exact(&self) -> bool {
        let outer = self.lifted_to().or((!self.is_external()).then_some(self.written.source));
        !outer.is_some_and(|outer| self.falls_short(outer) && self.exit_is_visible(outer))
    }

    /// Whether version 4 ends in the same states as the rows, but has its own way of getting there.
    pub fn may_differ_in_version_4(&self) -> bool {
        let is_nested = |&to: &NodeId| {
            self.draft.children(to).next().is_some() || self.draft.nodes[to].parent != self.written.source
        };
        self.tree.is_version_4 && !self.is_external() && (self.written.reenters || self.targets.iter().any(is_nested))
    }

    /// How XState may differ on the way to a history. That depends on what it remembers, which no row can ask.
    pub fn history_note(&self) -> Option<Message> {
        let (Self { draft, tree, .. }, Written { source, reenters, .. }) = (self, self.written);
        self.targets.iter().filter(|&&to| draft.kind(to).is_history()).find_map(|&history| {
            let holder = draft.nodes[history].parent;
            let is_unsure = match tree.is_version_4 {
                true => draft.contains(holder, *source) || draft.contains(*source, holder),
                false => self.is_parallel(holder) && draft.contains(holder, *source),
            };
            if is_unsure {
                Some(say::xstate_history_of_active_parent())
            } else if tree.is_version_4 && tree.configs[history].get("target").is_some() {
                Some(say::xstate_history_target())
            } else {
                (!reenters && *source != ROOT && draft.nodes[*source].parent == holder)
                    .then(say::xstate_history_to_source)
            }
        })
    }

    /// Whether leaving a parallel state can be told from only restarting its regions.
    fn exit_is_visible(&self, parallel: NodeId) -> bool {
        self.has_actions(parallel) || self.is_parallel(self.draft.nodes[parallel].parent)
    }

    fn row(&self, from: NodeId, targets: &[NodeId], test: Option<String>) -> Row {
        let when = Stateyard::all(test.into_iter().chain(self.written.row.when.clone()));
        Row { from: self.draft.names(&[from]), to: self.draft.names(targets), when, ..self.written.row.clone() }
    }

    /// The targets, and in version 5 the other regions too, since it restarts them.
    fn with_regions(&self, parallel: NodeId) -> Vec<NodeId> {
        let Self { draft, targets, .. } = self;
        let enters = |region, to| {
            draft.contains(region, to) || (draft.kind(to).is_history() && draft.nodes[to].parent == parallel)
        };
        let others = draft
            .children(parallel)
            .filter(|&region| !self.tree.is_version_4 && !targets.iter().any(|&to| enters(region, to)));
        targets.iter().copied().chain(others).collect()
    }

    pub fn rows(&self) -> Vec<Row> {
        let (Self { draft, targets, .. }, source) = (self, self.written.source);
        let plain = self.row(source, targets, None);
        if let Some(outer) = self.lifted_to() {
            return vec![self.row(outer, &self.with_regions(outer), Some(Stateyard::within(draft.name(source))))];
        } else if self.is_external() {
            return vec![Row { reenter: self.is_inward(), ..plain }];
        }
        let is_always = plain.trigger == Trigger::Always;
        let is_there = Stateyard::all(targets.iter().map(|&to| Stateyard::within(draft.name(to))));
        let restarts = self.written.reenters || targets.iter().any(|&to| draft.children(to).next().is_some());
        match () {
            () if targets.iter().all(|&to| draft.is_end(to)) => vec![plain],
            // Version 4 leaves only what the target replaces, as a `*` row does.
            () if self.tree.is_version_4 && source == ROOT => {
                vec![Row { reenter: restarts && !is_always, ..plain }]
            }
            () if self.tree.is_version_4 && (is_always || restarts) => {
                vec![plain]
            }
            () if self.tree.is_version_4 => vec![self.row(source, &[], is_there), plain],
            () if self.falls_short(source) => vec![Row { reenter: true, ..plain }],
            () if self.is_parallel(source) => vec![self.row(source, &self.with_regions(source), None)],
            () if spares_states(draft, source, targets) => {
                let test = is_there.filter(|_| is_always).map(|test| Stateyard::not(&test));
                vec![from_children(draft, source, self.row(source, targets, test))]
            }
            () => vec![Row { reenter: source == ROOT && !is_always, ..plain }],
        }
    }
}
