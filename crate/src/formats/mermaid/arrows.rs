//! A diagram's arrows as rows. In prose, each arrow gets an event of its own, so that all can be taken.

use super::diagram::{Arrow, Kind, MOST_BRANCHES, ShapeId, TOP};
use super::escape::unescape;
use super::label::{self, Label};
use super::states::Reading;
use crate::definition::{Row, StateType, Trigger, limits};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::code::{Stateyard, is_action};
use crate::formats::draft::{Draft, NodeId, ROOT, annotate};
use crate::formats::naming::Unique;
use crate::formats::statechart::raise::is_inward;

pub struct Arrows<'d> {
    reading: Reading<'d>,
    /// Each state with each event that takes it away unguarded.
    taken: Unique,
    /// By shape: the shapes with an arrow to it, if it is a join.
    joined: Vec<Vec<ShapeId>>,
    /// By shape: whether it is a composite's end, or holds a choice, fork or join.
    may_move_on: Vec<bool>,
}

impl<'d> Arrows<'d> {
    pub fn read(reading: Reading<'d>) -> Result<Draft, Error> {
        let diagram = reading.diagram;
        let mut joined = vec![Vec::new(); diagram.shapes.len()];
        diagram
            .arrows
            .iter()
            .filter(|arrow| diagram.kind(arrow.to) == Kind::Join)
            .for_each(|arrow| joined[arrow.to].push(arrow.from));
        let mut may_move_on: Vec<bool> =
            diagram.shapes.iter().map(|it| it.kind == Kind::End && it.parent != TOP).collect();
        for passing in (0..diagram.shapes.len()).filter(|&shape| diagram.is_passing(shape)) {
            diagram.lineage(passing).skip(1).for_each(|outer| may_move_on[outer] = true);
        }
        let mut arrows = Arrows { reading, taken: Unique::default(), joined, may_move_on };
        arrows.starts()?;
        // Inner states go first, as in UML, and `[else]` after the other arrows. An export keeps its own order.
        let mut ranks: Vec<Vec<(&Arrow, NodeId)>> = vec![Vec::new(); 2 * limits::STATE_DEPTH + 2];
        for arrow in &diagram.arrows {
            let Reading { nodes, draft, are_final, is_export, .. } = &arrows.reading;
            let is_ending = are_final[arrow.from] && diagram.kind(arrow.to) == Kind::End;
            if let Some(from) = nodes[arrow.from].filter(|_| !is_ending) {
                let rank = 2 * (draft.lineage(from).count() - 1) + usize::from(!arrow.label.contains("[else]"));
                ranks[if *is_export { 0 } else { rank }].push((arrow, from));
            }
        }
        for (arrow, from) in ranks.into_iter().rev().flatten() {
            arrows.row(arrow, from)?;
        }
        let Reading { mut draft, detector, .. } = arrows.reading;
        if let Some(name) = detector.from_scene.last() {
            draft.in_scene = true;
            draft.findings.note(None, say::mermaid_needs_scene(name));
        }
        Ok(draft)
    }

    fn targets(&self, shape: ShapeId) -> Vec<NodeId> {
        let Reading { nodes, exits, diagram, .. } = &self.reading;
        let beyond = || exits[shape].iter().filter_map(|&arrow| nodes[diagram.arrows[arrow].to]).collect();
        nodes[shape].map_or_else(beyond, |node| vec![node])
    }

    /// Sets where the machine and each composite start: at their start arrow, or else where their first arrow does.
    fn starts(&mut self) -> Result<(), Error> {
        let diagram = self.reading.diagram;
        let mut starts = vec![Vec::new(); self.reading.draft.nodes.len()];
        let mut firsts = vec![None; starts.len()];
        for arrow in &diagram.arrows {
            if diagram.kind(arrow.from) == Kind::Start {
                let scope = self.reading.nodes[diagram.shapes[arrow.from].parent];
                scope.into_iter().for_each(|scope| starts[scope].push(arrow));
            } else if let Some(from) = self.reading.nodes[arrow.from].filter(|&from| from != ROOT) {
                let draft = &self.reading.draft;
                draft
                    .lineage(from)
                    .filter(|&node| node != ROOT)
                    .for_each(|node| _ = firsts[draft.nodes[node].parent].get_or_insert(node));
            }
        }
        for (scope, arrows) in starts.into_iter().enumerate() {
            let targets = arrows.first().map(|arrow| self.targets(arrow.to)).unwrap_or_default();
            let draft = &mut self.reading.draft;
            let is_inside = |&target: &NodeId| is_inward(draft, scope, &[target]);
            let initial = match arrows[..] {
                _ if draft.kind(scope) == StateType::Parallel || !draft.nodes[scope].state.initial.is_empty() => {
                    continue;
                }
                [] if self.reading.is_export => continue,
                [] => {
                    let Some(first) = firsts[scope].or(draft.children(scope).next()) else { continue };
                    draft.findings.note(draft.nodes[first].line, say::mermaid_no_start(draft.name(first)));
                    vec![first]
                }
                [only] if targets.iter().all(is_inside) && diagram.kind(only.to) != Kind::End => {
                    let label = unescape(&only.label);
                    if !label.is_empty() {
                        draft.findings.note(only.line, say::mermaid_start_label(&label));
                        targets.iter().for_each(|&it| annotate(&mut draft.state(it).note, &label));
                    }
                    targets
                }
                _ => vec![self.waiting_start(scope, &arrows)?],
            };
            let draft = &mut self.reading.draft;
            if draft.children(scope).next().as_slice() != initial {
                draft.state(scope).initial = draft.names(&initial);
            }
        }
        Ok(())
    }

    /// Several start arrows are a choice, which needs a state to wait in.
    fn waiting_start(&mut self, scope: NodeId, arrows: &[&Arrow]) -> Result<NodeId, Error> {
        let wanted = self.reading.made_up(scope, "Start");
        let Reading { names, draft, nodes, .. } = &mut self.reading;
        let name = names.claim(&wanted, " ");
        draft.findings.note(arrows[0].line, say::mermaid_several_starts(&name));
        let node = draft.add_state(scope, name, StateType::Plain, arrows[0].line)?;
        draft.nodes[scope].children.rotate_right(1);
        arrows.iter().for_each(|arrow| nodes[arrow.from] = Some(node));
        Ok(node)
    }

    fn row(&mut self, arrow: &Arrow, from: NodeId) -> Result<(), Error> {
        let (text, targets) = (unescape(&arrow.label), self.targets(arrow.to));
        let mut to = self.reading.draft.names(&targets);
        let row = if self.reading.is_export {
            let Label { row, stays } = label::exact(&text);
            to.retain(|_| !stays);
            row
        } else {
            self.prose(arrow, from, text.trim(), &to.join(", "))
        };
        let draft = &mut self.reading.draft;
        draft.add_row(Row { from: draft.names(&[from]), to, ..row }, arrow.line)
    }

    fn prose(&mut self, arrow: &Arrow, from: NodeId, text: &str, target: &str) -> Row {
        let diagram = self.reading.diagram;
        let is_passing = |shape| diagram.is_passing(shape);
        // Where such shapes could form a loop, it goes round once a tick and never hangs.
        let may_loop = (is_passing(arrow.to) && arrow.to <= arrow.from) || self.may_move_on[arrow.to];
        let at_once = if may_loop { Trigger::Polled } else { Trigger::Always };
        let mut row = match self.reading.detector.prose(text) {
            Some(row) if row.trigger != Trigger::Polled => row,
            Some(row) if is_passing(arrow.from) => Row { trigger: at_once, ..row },
            Some(row) if row.when.is_some() || text.starts_with('[') => row,
            Some(row) => Row { trigger: Trigger::On(vec![format!("to {target}")]), ..row },
            None if !text.is_empty() => {
                if text.contains('[') || text.split_once('/').is_some_and(|(_, rest)| is_action(rest)) {
                    self.reading.draft.findings.note(arrow.line, say::mermaid_label_is_event(text));
                }
                Row { trigger: Trigger::On(vec![text.to_owned()]), ..Row::default() }
            }
            None if is_passing(arrow.from) && self.reading.exits[arrow.from].len() == 1 => {
                Row { trigger: at_once, ..Row::default() }
            }
            None => Row { trigger: Trigger::On(vec![self.unlabelled(arrow, from, target)]), ..Row::default() },
        };
        let Reading { draft, nodes, .. } = &mut self.reading;
        if let Trigger::On(events) = &mut row.trigger
            && (events[0] == "*" || events[0].ends_with(".*"))
        {
            let event = format!("{} ({target})", events[0]);
            draft.findings.note(arrow.line, say::mermaid_label_is_wildcard(&events[0], &event));
            events[0] = event;
        }
        if let (Trigger::On(events), None) = (&mut row.trigger, &row.when) {
            let key = |event: &str| format!("{from} {event}");
            if self.taken.is_taken(&key(&events[0])) {
                let free = self.taken.claim(&key(&format!("{} ({target})", events[0])), " ");
                let event = free[key("").len()..].to_owned();
                draft.findings.note(arrow.line, say::mermaid_label_twice(&event));
                events[0] = event;
            } else {
                self.taken.claim(&key(&events[0]), " ");
            }
        }
        // A join of regions waits for them all.
        let others = self.joined[arrow.to]
            .iter()
            .take(MOST_BRANCHES)
            .filter(|&&other| diagram.are_concurrent(arrow.from, other));
        let waits: Vec<String> =
            others.filter_map(|&other| nodes[other]).map(|other| Stateyard::within(draft.name(other))).collect();
        Row { when: Stateyard::all(row.when.take().into_iter().chain(waits)), ..row }
    }

    /// The only unlabelled arrow from a composite is taken when that finishes, if it can.
    fn unlabelled(&mut self, arrow: &Arrow, from: NodeId, target: &str) -> String {
        let Reading { draft, exits, diagram, nodes, .. } = &mut self.reading;
        let is_alone =
            || exits[arrow.from].iter().filter(|&&other| diagram.arrows[other].label.is_empty()).nth(1).is_none();
        if can_finish(draft, from) && !draft.contains(from, nodes[arrow.to].unwrap_or(ROOT)) && is_alone() {
            return format!("done.state.{}", draft.name(from));
        }
        let event = format!("to {target}");
        draft.findings.note(arrow.line, say::mermaid_no_label(&event));
        event
    }
}

fn can_finish(draft: &Draft, node: NodeId) -> bool {
    match draft.kind(node) {
        StateType::Parallel => draft.children(node).all(|region| can_finish(draft, region)),
        _ => draft.children(node).any(|child| draft.kind(child) == StateType::Final),
    }
}
