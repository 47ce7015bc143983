//! A diagram's boxes as states.

use super::diagram::{Diagram, Kind, ShapeId, TOP};
use super::escape::unescape;
use super::forks;
use super::label::CodeDetector;
use crate::definition::{Definition, Row, State, StateType, Value};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::draft::{Draft, NodeId, ROOT, annotate, append};
use crate::formats::findings::at_line;
use crate::formats::naming::Unique;

pub struct Reading<'d> {
    pub diagram: &'d Diagram,
    pub draft: Draft,
    pub is_export: bool,
    pub detector: CodeDetector,
    /// By shape: the state that it became. The one that stands for any state is the root.
    pub nodes: Vec<Option<NodeId>>,
    /// By shape: the arrows that leave it.
    pub exits: Vec<Vec<usize>>,
    /// By shape: it leads only to its `[*]`, with no label, so it is itself final.
    pub are_final: Vec<bool>,
    pub names: Unique,
    children: Vec<Vec<ShapeId>>,
    /// By shape: whether an arrow ends there that becomes a row.
    are_reached: Vec<bool>,
    /// By shape: what an export's comment says of it.
    details: Vec<Option<State>>,
}

impl<'d> Reading<'d> {
    /// Adds the diagram's states to the draft.
    pub fn of_states(diagram: &'d Diagram, draft: Draft, is_export: bool) -> Result<Self, Error> {
        let mut reading = Reading::new(diagram, draft, is_export);
        reading.comments()?;
        reading.describe(TOP, ROOT);
        reading.states(TOP, ROOT)?;
        Ok(reading)
    }

    fn new(diagram: &'d Diagram, draft: Draft, is_export: bool) -> Self {
        let (children, exits, count) = (diagram.children(), diagram.exits(), diagram.shapes.len());
        let is_final = |shape: ShapeId| {
            let ends = |&arrow: &usize| {
                let arrow = &diagram.arrows[arrow];
                let end = &diagram.shapes[arrow.to];
                arrow.label.is_empty() && end.kind == Kind::End && end.parent == diagram.shapes[shape].parent
            };
            // In prose, a nested state that was final would be passed through unseen.
            let is_leaf = children[shape].iter().all(|&child| diagram.kind(child) == Kind::Start);
            diagram.kind(shape) == Kind::State
                && is_leaf
                && (is_export || (exits[shape].len() == 1 && diagram.shapes[shape].parent == TOP))
                && exits[shape].iter().any(ends)
        };
        let are_final: Vec<bool> = (0..count).map(is_final).collect();
        let mut are_reached = vec![false; count];
        diagram.arrows.iter().filter(|arrow| !are_final[arrow.from]).for_each(|arrow| are_reached[arrow.to] = true);
        // Names that the author chose come before those made up here.
        let names = Unique::reserving(
            diagram.shapes.iter().filter(|shape| shape.title.is_none()).map(|shape| shape.id.as_str()).chain(["*"]),
        );
        let (nodes, details) = (vec![None; count], vec![None; count]);
        Self {
            diagram,
            draft,
            is_export,
            detector: CodeDetector::default(),
            nodes,
            exits,
            are_final,
            names,
            children,
            are_reached,
            details,
        }
    }

    /// An export's comments: a machine with no states or rows, or a shape's id and what its box does not show.
    fn comments(&mut self) -> Result<(), Error> {
        self.draft.state(ROOT).name = unescape(self.diagram.shapes[TOP].title.as_deref().unwrap_or_default());
        for (comment, line) in &self.diagram.comments {
            let (id, json) = comment.split_at(comment.find('{').unwrap_or(comment.len()));
            let located = |error: Error| Error {
                diagnostics: error.diagnostics.into_iter().map(|it| at_line(*line, it)).collect(),
            };
            let value =
                if json.is_empty() { Value::Object(Vec::new()) } else { Value::from_json(json).map_err(located)? };
            if id.is_empty() {
                let mut machine = Definition::from_value(&value).map_err(located)?;
                machine
                    .vars
                    .iter()
                    .map(|var| &var.name)
                    .chain(machine.params.iter().map(|param| &param.name))
                    .for_each(|name| self.draft.mark_declared(name, *line));
                *self.draft.state(ROOT) = std::mem::take(&mut machine.root);
                self.draft.nodes[ROOT].line = *line;
                self.draft.machine = machine;
            } else if let Some(shape) = self.diagram.find(id.trim()) {
                let machine = Value::object([("states", Value::List(vec![value]))]);
                self.details[shape] = Definition::from_value(&machine).map_err(located)?.root.states.pop();
            }
        }
        Ok(())
    }

    fn states(&mut self, outer: ShapeId, parent: NodeId) -> Result<(), Error> {
        self.nodes[outer].get_or_insert(parent);
        for id in self.children[outer].clone() {
            let shape = &self.diagram.shapes[id];
            let details = self.details[id].take();
            let is_passage =
                shape.kind == Kind::Fork && (self.is_export || forks::enters_regions(self.diagram, &self.exits[id]));
            if shape.kind == Kind::Start || is_passage || (shape.kind == Kind::End && !self.are_reached[id]) {
                continue;
            }
            if details.as_ref().is_some_and(|state| state.name == "*") {
                self.nodes[id] = Some(ROOT);
                continue;
            }
            if shape.kind == Kind::Region && self.is_one_state(id) {
                self.states(id, parent)?;
                continue;
            }
            let kind = match () {
                () if shape.is_parallel => StateType::Parallel,
                () if shape.kind == Kind::End || self.are_final[id] => StateType::Final,
                () => details.as_ref().map_or(StateType::Plain, |state| state.kind),
            };
            let name = self.name(id, parent);
            let node = self.draft.add_state(parent, name, kind, shape.line)?;
            self.draft.state(node).initial = details.map(|state| state.initial).unwrap_or_default();
            self.describe(id, node);
            self.states(id, node)?;
        }
        Ok(())
    }

    /// A region that holds a single state, with no arrows of the region's own, needs no state around it.
    fn is_one_state(&self, region: ShapeId) -> bool {
        let is_state = |shape: ShapeId| {
            self.diagram.kind(shape) == Kind::State
                && !self.details[shape].as_ref().is_some_and(|it| it.kind.is_history())
        };
        let mut states = self.children[region].iter().copied().filter(|&child| is_state(child));
        match (states.next(), states.next()) {
            (Some(_), None) if self.is_export => true,
            (Some(only), None) => self.children[region].len() == 1 && self.exits[only].is_empty(),
            _ => false,
        }
    }

    fn name(&mut self, id: ShapeId, parent: NodeId) -> String {
        let shape = &self.diagram.shapes[id];
        let wanted = match (shape.kind, shape.title.as_deref().map(unescape)) {
            (Kind::Region, _) => format!("{} {}", self.draft.name(parent), self.draft.nodes[parent].children.len() + 1),
            (Kind::End, _) => self.made_up(parent, "End"),
            (_, Some(title)) if !title.trim().is_empty() || self.is_export && !title.is_empty() => {
                let name = self.names.claim(&title, " ");
                if name != title {
                    self.draft.findings.note(shape.line, say::mermaid_title_twice(&title, &name));
                }
                return name;
            }
            (_, None) if shape.id != "*" => return shape.id.clone(),
            _ => shape.id.clone(),
        };
        self.names.claim(&wanted, " ")
    }

    /// The name for a state that a `[*]` becomes.
    pub fn made_up(&self, parent: NodeId, word: &str) -> String {
        if parent == ROOT { word.to_owned() } else { format!("{} {}", self.draft.name(parent), word.to_lowercase()) }
    }

    /// A description or note like `entry / hp = 10` is an action, and any other a note.
    fn describe(&mut self, shape: ShapeId, node: NodeId) {
        for remark in &self.diagram.shapes[shape].remarks {
            let (word, code) = remark.split_once('/').unwrap_or_default();
            let (word, code, remark) = (word.trim(), &unescape(code), unescape(remark));
            let is_action = ["entry", "enter", "do", "tick", "exit"].contains(&word)
                && node != ROOT
                && (self.is_export
                    || self.detector.accepts(&Row {
                        action: Some(code.to_owned()),
                        trigger: crate::definition::Trigger::Always,
                        ..Row::default()
                    }));
            let state = self.draft.state(node);
            match word {
                _ if !is_action => annotate(&mut state.note, &remark),
                "entry" | "enter" => append(&mut state.enter, code),
                "exit" => append(&mut state.exit, code),
                _ => append(&mut state.tick, code),
            }
        }
    }
}
