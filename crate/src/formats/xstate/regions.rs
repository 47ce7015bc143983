//! In XState an event that any region takes goes no further out, while in a table the other regions pass it on.

use super::traversal::Written;
use crate::definition::{Row, StateType, Trigger};
use crate::diagnostic::catalogue::formats as say;
use crate::formats::code::Stateyard;
use crate::formats::draft::{Draft, NodeId, ROOT};
use crate::formats::findings::Line;
use crate::formats::naming::covers;

/// Pairs of transitions compared and guard text written, in all.
const BUDGET: usize = 20_000_000;
/// What adding a row costs of the budget, where comparing two transitions costs 1.
const ROW_COST: usize = 100;

/// A transition in a region of a parallel state.
struct Handler {
    source: NodeId,
    /// Empty for `always`.
    event: String,
    /// A guard that holds when it takes the event.
    takes: String,
    stays: bool,
    acts: bool,
    lifted_to: Option<NodeId>,
    line: Line,
}

pub struct Regions {
    handlers: Vec<Handler>,
    spent: usize,
    is_version_4: bool,
}

fn overlap(first: &str, second: &str) -> bool {
    first.is_empty() == second.is_empty() && (covers(first, second) || covers(second, first))
}

fn is_in_region(draft: &Draft, node: NodeId, within: NodeId) -> bool {
    let mut above = draft.lineage(node).skip(1).take_while(|&outer| draft.contains(within, outer));
    node != within && above.any(|outer| draft.kind(outer) == StateType::Parallel)
}

impl Regions {
    pub fn new(is_version_4: bool) -> Self {
        Self { handlers: Vec::new(), spent: 0, is_version_4 }
    }

    /// Rows to put above the transition's, which take an event and do nothing when a region inside its state handles it.
    /// Call it for inner states first.
    pub fn blocking_rows(
        &mut self,
        draft: &Draft,
        written: &Written,
        stays: bool,
        lifted_to: Option<NodeId>,
    ) -> Vec<Row> {
        let event = match &written.row.trigger {
            Trigger::On(events) => events[0].as_str(),
            Trigger::Always => "",
            _ => return Vec::new(),
        };
        let (source, mut blocking_rows) = (written.source, Vec::new());
        // If both change state they conflict and the inner one wins, unless that has lost to another region's.
        let may_both_fire = stays || self.is_version_4 || is_in_region(draft, source, ROOT);
        let inner = self
            .handlers
            .iter()
            .rev()
            .take_while(|handler| !event.is_empty() && draft.contains(source, handler.source));
        for handler in inner.take(BUDGET.saturating_sub(self.spent)) {
            self.spent += 1;
            if (may_both_fire || handler.stays)
                && overlap(&handler.event, event)
                && is_in_region(draft, handler.source, source)
            {
                let narrower = if covers(event, &handler.event) { &handler.event } else { event };
                let (trigger, when) = (Trigger::On(vec![narrower.to_owned()]), Some(handler.takes.clone()));
                self.spent += ROW_COST;
                blocking_rows.push(Row { from: draft.names(&[source]), trigger, when, ..Row::default() });
            }
        }
        if is_in_region(draft, source, ROOT) {
            let takes =
                Stateyard::all([Stateyard::within(draft.name(source))].into_iter().chain(written.row.when.clone()));
            self.handlers.push(Handler {
                source,
                event: event.to_owned(),
                takes: takes.unwrap_or_default(),
                stays,
                acts: written.row.action.is_some(),
                lifted_to,
                line: written.line,
            });
        }
        blocking_rows
    }

    /// Handlers within a state lie together, so it is enough to compare each with the one before.
    fn note_order(&self, draft: &mut Draft) {
        let mut before = None;
        for handler in self.handlers.iter().filter(|handler| handler.event.is_empty() && handler.acts) {
            let shared = before.and_then(|other| draft.lineage(other).find(|&it| draft.contains(it, handler.source)));
            if shared.is_some_and(|it| draft.kind(it) == StateType::Parallel) {
                draft.findings.note(handler.line, say::xstate_always_order());
            }
            before = Some(handler.source);
        }
    }

    /// A row that starts from the parallel state is picked by all its regions, so it can't share its event freely.
    pub fn finish(mut self, draft: &mut Draft) {
        for (index, handler) in self.handlers.iter().enumerate() {
            let Some(outer) = handler.lifted_to.filter(|_| self.spent < BUDGET) else { continue };
            self.spent += self.handlers.len();
            let is_rival = |&(other, rival): &(usize, &Handler)| {
                other != index
                    && rival.source != outer
                    && overlap(&rival.event, &handler.event)
                    && draft.contains(outer, rival.source)
            };
            let rivals: Vec<&Handler> =
                self.handlers.iter().enumerate().filter(is_rival).map(|(_, rival)| rival).collect();
            let elsewhere = rivals.iter().filter(|rival| rival.source != handler.source).count();
            if rivals.iter().any(|rival| rival.stays || self.is_version_4) || elsewhere > 1 {
                draft.findings.error(handler.line, say::xstate_shared_event());
            } else if is_in_region(draft, outer, ROOT) && rivals.iter().any(|rival| rival.lifted_to != Some(outer)) {
                draft.findings.note(handler.line, say::xstate_lost_conflict());
            }
        }
        self.note_order(draft);
        if self.spent >= BUDGET {
            draft.findings.error(1, say::xstate_too_many_rivals());
        }
    }
}
