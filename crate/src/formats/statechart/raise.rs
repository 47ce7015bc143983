//! A statechart's transitions as rows.

use super::{AFTER_TICK, BEFORE_TICK, TICK};
use crate::definition::{Order, Row, StateType, Trigger};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use crate::expr::{ExprKind, Statement};
use crate::formats::code::{self, Stateyard};
use crate::formats::draft::{Draft, NodeId, ROOT, append};
use crate::formats::findings::Line;

/// Adds rows in a statechart's order of priority, and turns an export's tick events back into ticks.
#[derive(Default)]
pub struct Rows {
    /// Polled rows that stay would let lower rows fire too, so they go last.
    last: Vec<(Row, Line)>,
    /// States whose `initial` has an action, which runs only if they are entered by default.
    initial_actions: Vec<(NodeId, Line)>,
    /// By node: whether something enters it on the way to a state inside it.
    passed_through: Vec<bool>,
    /// History states that a transition goes to from below their parent.
    histories_around: Vec<(NodeId, Line)>,
}

impl Rows {
    pub fn add(&mut self, draft: &mut Draft, mut row: Row, line: Line) -> Result<(), Error> {
        let event = if let Trigger::On(events) = &row.trigger { events[0].trim_end_matches(".*") } else { "" };
        if event == BEFORE_TICK || event == AFTER_TICK {
            draft.machine.order = if event == AFTER_TICK { Order::DecideFirst } else { Order::ActFirst };
            if row.from == ["*"] && row.to.is_empty() && row.when.is_none() {
                adopt_ticks(draft, &row);
                return Ok(());
            }
        } else if event == TICK {
            row.trigger = Trigger::Polled;
            if row.to.is_empty() {
                self.last.push((row, line));
                return Ok(());
            }
        }
        draft.add_row(row, line)
    }

    /// Notes that `targets` are entered from `source`, or by its `initial`.
    pub fn enter(&mut self, draft: &Draft, source: NodeId, targets: &[NodeId], leaves_source: bool) {
        self.passed_through.resize(draft.nodes.len(), false);
        let is_kept = |node: NodeId| draft.contains(node, source) && !(leaves_source && node == source);
        for &target in targets {
            draft
                .lineage(target)
                .skip(1)
                .take_while(|&node| !is_kept(node))
                .for_each(|node| self.passed_through[node] = true);
        }
    }

    /// As [`enter`](Self::enter), for a transition.
    pub fn enter_by_transition(
        &mut self,
        draft: &Draft,
        source: NodeId,
        targets: &[NodeId],
        leaves_source: bool,
        line: Line,
    ) {
        self.enter(draft, source, targets, leaves_source);
        for &to in targets {
            if draft.kind(to).is_history() && is_inward(draft, draft.nodes[to].parent, &[source]) {
                self.histories_around.push((to, line));
            }
        }
    }

    pub fn add_initial_action(&mut self, draft: &mut Draft, node: NodeId, action: &str, line: Line) {
        if !action.is_empty() {
            append(&mut draft.state(node).enter, action);
            self.initial_actions.push((node, line));
        }
    }

    pub fn finish(self, draft: &mut Draft) -> Result<(), Error> {
        for (_, line) in self.initial_actions.iter().filter(|(node, _)| self.passed_through.get(*node) == Some(&true)) {
            draft.findings.error(*line, say::chart_initial_action());
        }
        for &(history, line) in &self.histories_around {
            if leads_deep(draft, history) {
                draft.findings.note(line, say::chart_history_from_inside());
            }
        }
        // A statechart leaves its last state when it ends.
        for end in draft.children(ROOT).filter(|&node| draft.is_end(node)).collect::<Vec<_>>() {
            let exit = [draft.state(end).exit.take(), draft.state(ROOT).exit.clone()];
            exit.iter().flatten().for_each(|exit| append(&mut draft.state(end).enter, exit));
        }
        if draft.state(ROOT).exit.take().is_some() && !draft.children(ROOT).any(|node| draft.is_end(node)) {
            draft.findings.note(1, say::chart_root_exit());
        }
        self.last.into_iter().try_for_each(|(row, line)| draft.add_row(row, line))
    }
}

/// Whether a history can stand for a state below its siblings. A statechart may then leave less than a row does.
fn leads_deep(draft: &Draft, history: NodeId) -> bool {
    let node = &draft.nodes[history];
    let is_sibling = |name: &String| draft.children(node.parent).any(|sibling| draft.name(sibling) == name);
    draft.kind(history) == StateType::DeepHistory || !node.state.initial.iter().all(is_sibling)
}

/// `if in('A') { … }` is A's tick action, and anything else the machine's.
fn adopt_ticks(draft: &mut Draft, row: &Row) {
    for statement in code::statements(row.action.as_deref()) {
        let owned = match &statement {
            Statement::If(branches, otherwise) if branches.len() == 1 && otherwise.is_empty() => {
                match &branches[0].0.kind {
                    ExprKind::Call(name, arguments) if name.text == "in" => draft
                        .nodes
                        .iter()
                        .rposition(|node| node.state.name == code::first_text(arguments))
                        .zip(Some(&branches[0].1[..])),
                    _ => None,
                }
            }
            _ => None,
        };
        let (node, body) = owned.unwrap_or((ROOT, std::slice::from_ref(&statement)));
        body.iter().for_each(|statement| append(&mut draft.state(node).tick, &Stateyard::statement(statement)));
    }
}

pub fn is_inward(draft: &Draft, from: NodeId, targets: &[NodeId]) -> bool {
    crate::rules::is_inward(from, targets, |outer, inner| draft.contains(outer, inner))
}

/// Whether a plain row from `from` would leave less than all that is below it.
pub fn spares_states(draft: &Draft, from: NodeId, targets: &[NodeId]) -> bool {
    // To a `*` row, a history state stands for its parent.
    let first = |target| 1 + usize::from(from == ROOT && draft.kind(target).is_history());
    let between = |&target: &NodeId| draft.lineage(target).skip(first(target)).take_while(move |&node| node != from);
    targets.iter().flat_map(between).any(|node| from == ROOT || draft.kind(node) == StateType::Parallel)
}

/// Makes the row leave all that is below the compound state `from`, by starting from each of its children.
pub fn from_children(draft: &Draft, from: NodeId, row: Row) -> Row {
    let children: Vec<NodeId> = draft.children(from).filter(|&child| !draft.is_end(child)).collect();
    if children.is_empty() { row } else { Row { from: draft.names(&children), reenter: true, ..row } }
}
