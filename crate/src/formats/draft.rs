//! A machine while it is being imported, with the line that each part came from.

use rustc_hash::FxHashMap;

use super::code::Uses;
use super::code::senses::Senses;
use super::findings::{Findings, Line, Note, fatal};
use crate::compile::Program;
use crate::definition::{Definition, Reader, Row, Scalar, State, StateType, Variable, limits};
use crate::diagnostic::catalogue::formats as say;
use crate::diagnostic::{Error, Key, Path};

/// An index into [`Draft::nodes`].
pub type NodeId = usize;
pub const ROOT: NodeId = 0;

#[derive(Debug, Default)]
pub struct Node {
    /// Without its `states`, which `children` stands for.
    pub state: State,
    pub parent: NodeId,
    pub children: Vec<NodeId>,
    pub line: Line,
    depth: usize,
}

#[derive(Debug)]
pub struct Draft {
    pub nodes: Vec<Node>,
    pub rows: Vec<(Row, Line)>,
    /// Its variables, params and order.
    pub machine: Definition,
    pub findings: Findings,
    /// Whether the machine may use a scene's senses and actions.
    pub in_scene: bool,
    declared: FxHashMap<String, Line>,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            nodes: vec![Node { line: 1, ..Node::default() }],
            rows: Vec::new(),
            machine: Definition::default(),
            findings: Findings::default(),
            in_scene: false,
            declared: FxHashMap::default(),
        }
    }
}

impl Draft {
    pub fn add_state(&mut self, parent: NodeId, name: String, kind: StateType, line: Line) -> Result<NodeId, Error> {
        let (id, depth) = (self.nodes.len(), self.nodes[parent].depth + 1);
        if id > limits::STATES {
            return Err(too_many_states(line));
        }
        if depth > limits::STATE_DEPTH {
            return Err(too_deep(line));
        }
        let state = State { name, kind, ..State::default() };
        self.nodes.push(Node { state, parent, children: Vec::new(), line, depth });
        self.nodes[parent].children.push(id);
        Ok(id)
    }

    pub fn add_row(&mut self, row: Row, line: Line) -> Result<(), Error> {
        if self.rows.len() == limits::ROWS {
            return Err(too_many_rows(line));
        }
        self.rows.push((row, line));
        Ok(())
    }

    pub fn add_variable(&mut self, name: &str, value: Scalar, line: Line) {
        self.machine.vars.push(Variable { name: name.to_owned(), value });
        self.mark_declared(name, line);
    }

    /// Records where a variable or param comes from.
    pub fn mark_declared(&mut self, name: &str, line: Line) {
        self.declared.insert(name.to_owned(), line);
    }

    /// Declares each name that is used and not declared, with a note. For `opens_events`, see [`Uses::row`].
    pub fn declare_unknown(&mut self, opens_events: bool) {
        let mut uses = Uses::knowing(&self.machine);
        self.nodes.iter().for_each(|node| uses.state(&node.state, node.line));
        self.rows.iter().for_each(|(row, line)| uses.row(row, *line, opens_events));
        for (name, value, line) in uses.undeclared() {
            self.findings.note(line, say::variable_declared(&name, &self.machine.texts.value(value).to_json()));
            self.add_variable(&name, value, line);
        }
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.declared.contains_key(name)
    }

    pub fn name(&self, node: NodeId) -> &str {
        if node == ROOT { "*" } else { &self.nodes[node].state.name }
    }

    pub fn names(&self, nodes: &[NodeId]) -> Vec<String> {
        nodes.iter().map(|&node| self.name(node).to_owned()).collect()
    }

    pub fn kind(&self, node: NodeId) -> StateType {
        self.nodes[node].state.kind
    }

    pub fn state(&mut self, node: NodeId) -> &mut State {
        &mut self.nodes[node].state
    }

    /// The children that can be active, which history states cannot.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.nodes[node].children.iter().copied().filter(|&child| !self.kind(child).is_history())
    }

    /// The node and its ancestors, innermost first, ending with the root.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| (node != ROOT).then(|| self.nodes[node].parent))
    }

    /// Whether `inner` is `outer` or a descendant of it.
    pub fn contains(&self, outer: NodeId, inner: NodeId) -> bool {
        self.lineage(inner).any(|ancestor| ancestor == outer)
    }

    pub fn is_end(&self, node: NodeId) -> bool {
        self.kind(node) == StateType::Final && self.nodes[node].parent == ROOT
    }

    /// The machine, once it compiles. What the compiler finds is reported at the line that it came from.
    pub fn finish(mut self) -> Result<(Definition, Vec<Note>), Error> {
        let (rows, row_lines): (Vec<Row>, Vec<Line>) = std::mem::take(&mut self.rows).into_iter().unzip();
        let definition = Definition { root: self.take_tree(ROOT), rows, ..std::mem::take(&mut self.machine) };
        let mut program = None;
        if !self.findings.has_failed() {
            let mut reader = Reader::default();
            let mut senses = if self.in_scene { Senses::alone(&definition) } else { Senses::new(false) };
            program = Program::build(&mut reader, definition, &Path::ROOT, &mut senses);
            for diagnostic in reader.diagnostics() {
                let mut diagnostic = diagnostic.clone();
                if let [_, .., Key::Name(key)] = &diagnostic.keys[..]
                    && ["when", "do", "after", "every", "enter", "tick", "exit"].contains(&key.as_str())
                {
                    diagnostic.message = say::problem_in_cell(key, diagnostic.message);
                }
                self.findings.error(self.line_of(&diagnostic.keys, &row_lines), diagnostic);
            }
        }
        let notes = self.findings.finish()?;
        Ok((program.unwrap_or_else(Program::blank).definition, notes))
    }

    fn take_tree(&mut self, node: NodeId) -> State {
        let states = self.nodes[node].children.clone().into_iter().map(|child| self.take_tree(child)).collect();
        State { states, ..std::mem::take(self.state(node)) }
    }

    fn line_of(&self, keys: &[Key], row_lines: &[Line]) -> Line {
        let mut node = ROOT;
        for step in keys.chunks(2) {
            match step {
                [Key::Name(list), Key::Index(row)] if list == "transitions" => return row_lines[*row],
                [Key::Name(list), Key::Index(child)] if list == "states" => node = self.nodes[node].children[*child],
                [_, Key::Name(variable)] if self.is_declared(variable) => return self.declared[variable],
                _ => {}
            }
        }
        self.nodes[node].line
    }
}

/// Adds statements to an action.
pub fn append(action: &mut Option<String>, more: &str) {
    join(action, "; ", more);
}

/// Adds a line to a note.
pub fn annotate(note: &mut Option<String>, more: &str) {
    join(note, "\n", more);
}

fn join(text: &mut Option<String>, separator: &str, more: &str) {
    match text {
        _ if more.is_empty() => {}
        Some(text) => text.extend([separator, more]),
        None => *text = Some(more.to_owned()),
    }
}

pub fn too_many_states(line: Line) -> Error {
    fatal(line, say::import_too_many_states())
}

pub fn too_many_rows(line: Line) -> Error {
    fatal(line, say::import_too_many_rows())
}

pub fn too_deep(line: Line) -> Error {
    fatal(line, crate::diagnostic::catalogue::definition::states_too_deep())
}
