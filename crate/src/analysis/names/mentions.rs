//! Every place where a document names something. It walks the plain value, so mistakes elsewhere do not stop it.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::vocabulary;
use super::words::{NameKind, Part, Utf16, words};
use crate::analysis::lenient::{self, entries};
use crate::compile::Builtin;
use crate::definition::Value;
use crate::diagnostic::{Key, Path};
use crate::text::nfc;
use crate::world::scene::Scene;

/// What comes before a state's name in the event that says it has finished.
pub(in crate::analysis) const DONE: &str = "done.state.";

/// What a mention does with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It brings the name into being.
    Declares,
    /// It reads the variable.
    Reads,
    /// It assigns the variable.
    Writes,
    /// It raises or sends the event.
    Sends,
    /// It is a row's `on`.
    Handles,
    /// Any other use.
    Refers,
}

/// How a name is written at its keys.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::analysis) enum Placement {
    /// As the last key.
    Key,
    /// As the text, after this many bytes.
    Text(usize),
    /// In these bytes of an expression.
    Code(Range<usize>),
}

/// One place where a name stands.
#[derive(Clone, Debug, Serialize)]
pub struct Mention<'d> {
    #[serde(skip)]
    pub(in crate::analysis) kind: NameKind,
    /// In NFC.
    #[serde(skip)]
    pub(in crate::analysis) name: String,
    /// The machine whose state or variable it is. `None` in a bare machine, and for another agent's variable.
    #[serde(skip)]
    pub(in crate::analysis) owner: Option<&'d str>,
    #[serde(skip)]
    pub(in crate::analysis) placement: Placement,
    /// The whole text or key that it stands in.
    #[serde(skip)]
    pub(in crate::analysis) source: &'d str,
    /// What a declaration declares: a variable's value, or a state's or a function's object.
    #[serde(skip)]
    pub(in crate::analysis) declared: Option<&'d Value>,
    /// Where the text or key stands in the document.
    pub keys: Vec<Key>,
    /// Within an expression, in UTF-16 units.
    pub span: Option<[u32; 2]>,
    /// What it does with the name.
    pub role: Role,
    /// The machine of a scene that it stands in.
    pub machine: Option<&'d str>,
    /// The row that it stands in, from 0.
    pub row: Option<usize>,
}

impl Mention<'_> {
    /// Like `transitions[3].when`.
    pub fn path(&self) -> String {
        Path::Keys(&self.keys).to_string()
    }

    pub(in crate::analysis) fn is_owned_by(&self, machine: Option<&str>) -> bool {
        self.owner.map(nfc) == machine.map(nfc)
    }
}

/// Something that has a name.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// What kind of thing it is.
    pub kind: NameKind,
    /// In a scene: the machine that a state or variable belongs to.
    pub machine: Option<&'a str>,
    /// Its name, however its accents are typed.
    pub name: &'a str,
}

/// Every place where the subject stands, in document order. Another agent's `.hp` is a use of each machine's `hp`.
pub fn uses<'d>(document: &'d Value, subject: Subject) -> Vec<Mention<'d>> {
    let mut found = named(document, subject.kind, subject.name);
    if matches!(subject.kind, NameKind::State | NameKind::Var | NameKind::Function) && subject.machine.is_some() {
        found.retain(|mention| mention.owner.is_none() || mention.is_owned_by(subject.machine));
    }
    found
}

/// The mentions of a name, whichever machine it belongs to.
pub(in crate::analysis) fn named<'d>(document: &'d Value, kind: NameKind, name: &str) -> Vec<Mention<'d>> {
    let name = nfc(name);
    mentions(document, &mut |found, spelling| found == kind && spelling == name)
}

/// The mentions that `wanted` picks by their kind and name.
pub(in crate::analysis) fn mentions<'d>(
    document: &'d Value,
    wanted: &mut dyn FnMut(NameKind, &str) -> bool,
) -> Vec<Mention<'d>> {
    let (found, keys, owner, machine, row, functions, arguments) = Default::default();
    let mut walk = Walk { wanted, found, keys, owner, machine, row, functions, arguments };
    if Scene::is_scene(document) {
        walk.scene(document);
    } else {
        walk.machine(document);
    }
    walk.found
}

struct Walk<'d, 'w> {
    wanted: &'w mut dyn FnMut(NameKind, &str) -> bool,
    found: Vec<Mention<'d>>,
    keys: Vec<Key>,
    owner: Option<&'d str>,
    machine: Option<&'d str>,
    row: Option<usize>,
    /// The declared functions that the code being walked can call.
    functions: FxHashSet<String>,
    /// In a stand-in: its function's arguments, which hide variables.
    arguments: FxHashSet<String>,
}

fn names_in(object: Option<&Value>) -> FxHashSet<String> {
    entries(object).iter().map(|(name, _)| nfc(name)).collect()
}

impl<'d> Walk<'d, '_> {
    fn members(&mut self, object: &'d Value, visit: &mut dyn FnMut(&mut Self, &'d str, &'d Value)) {
        for (key, member) in entries(Some(object)) {
            self.keys.push(Key::Name(key.clone()));
            visit(self, key, member);
            self.keys.pop();
        }
    }

    /// Each item of a list, or a lone value itself.
    fn items(&mut self, value: &'d Value, visit: &mut dyn FnMut(&mut Self, &'d Value)) {
        let Value::List(items) = value else { return visit(self, value) };
        for (index, item) in items.iter().enumerate() {
            self.keys.push(Key::Index(index));
            visit(self, item);
            self.keys.pop();
        }
    }

    fn record(
        &mut self,
        kind: NameKind,
        role: Role,
        name: &str,
        source: &'d str,
        placement: Placement,
    ) -> Option<&mut Mention<'d>> {
        let name = nfc(name);
        if !(self.wanted)(kind, &name) {
            return None;
        }
        let (keys, owner, machine, row) = (self.keys.clone(), self.owner, self.machine, self.row);
        self.found.push(Mention {
            kind,
            name,
            owner,
            placement,
            source,
            declared: None,
            keys,
            span: None,
            role,
            machine,
            row,
        });
        self.found.last_mut()
    }

    fn key(&mut self, key: &'d str, kind: NameKind, role: Role) {
        self.record(kind, role, key, key, Placement::Key);
    }

    fn names(&mut self, value: &'d Value, kind: NameKind, role: Role) {
        self.items(value, &mut |walk, item| {
            let Value::Text(text) = item else { return };
            if text != "*" || kind != NameKind::State {
                walk.record(kind, role, text, text, Placement::Text(0));
            }
            if let (Role::Handles, Some(done)) = (role, text.strip_prefix(DONE)) {
                walk.record(NameKind::State, Role::Refers, done, text, Placement::Text(DONE.len()));
            }
        });
    }

    fn variables(&mut self, object: &'d Value, role: Role) {
        self.members(object, &mut |walk, name, value| {
            if !(name == "note" && matches!(value, Value::Text(_)))
                && let Some(mention) = walk.record(NameKind::Var, role, name, name, Placement::Key)
            {
                mention.declared = Some(value);
            }
        });
    }

    fn code(&mut self, value: &'d Value) {
        let Value::Text(source) = value else { return };
        let mut offsets = Utf16::new(source);
        for word in words(source) {
            let (kind, role) = match (word.part, word.is_quoted().then(|| word.quoted_kind()).flatten()) {
                (Part::Name | Part::Assigned, _) if self.arguments.contains(&word.name()) => continue,
                (Part::Function, _) if self.functions.contains(&word.name()) => (NameKind::Function, Role::Refers),
                (_, Some(_)) if word.call.is_some_and(|call| self.functions.contains(&nfc(call.function))) => continue,
                (Part::Name, _) => (NameKind::Var, Role::Reads),
                (Part::Assigned, _) => (NameKind::Var, Role::Writes),
                (Part::Member(of), _) if !vocabulary::is_event(of) && !vocabulary::is_member(word.text) => {
                    (NameKind::Var, Role::Reads)
                }
                (_, Some(NameKind::Event)) if word.call.is_some_and(|call| self.sends_within(call.function)) => {
                    (NameKind::Event, Role::Sends)
                }
                (_, Some(kind)) => (kind, Role::Refers),
                _ => continue,
            };
            if let Some(mention) = self.record(kind, role, &word.name(), source, Placement::Code(word.inside())) {
                mention.span = Some(offsets.span(&word.inside()));
                if matches!(word.part, Part::Member(of) if !vocabulary::is_self(of)) {
                    mention.owner = None;
                }
            }
        }
    }

    /// Whether the function's event is for a machine of this document. A lone machine's `send_to` goes to the game.
    fn sends_within(&self, function: &str) -> bool {
        !vocabulary::cancels(function) && (self.machine.is_some() || Builtin::find(function).is_some())
    }

    fn machine(&mut self, machine: &'d Value) {
        self.functions = names_in(machine.get("functions"));
        self.members(machine, &mut |walk, key, value| match key {
            "functions" => walk.members(value, &mut Self::function),
            "events" => walk.members(value, &mut |walk, name, fields| {
                if let Value::Object(_) = fields {
                    walk.key(name, NameKind::Event, Role::Refers);
                }
            }),
            "vars" | "params" => walk.variables(value, Role::Declares),
            "transitions" => walk.items(value, &mut Self::row),
            _ => walk.state_member(key, value),
        });
    }

    fn function(&mut self, name: &'d str, function: &'d Value) {
        let Value::Object(_) = function else { return };
        if let Some(mention) = self.record(NameKind::Function, Role::Declares, name, name, Placement::Key) {
            mention.declared = Some(function);
        }
        let functions = std::mem::take(&mut self.functions);
        self.arguments = names_in(function.get("args"));
        self.members(function, &mut |walk, key, value| {
            if key == "stand_in" {
                walk.code(value);
            }
        });
        (self.functions, self.arguments) = (functions, FxHashSet::default());
    }

    fn state_member(&mut self, key: &str, value: &'d Value) {
        match key {
            "initial" => self.names(value, NameKind::State, Role::Refers),
            "enter" | "tick" | "exit" => self.code(value),
            "states" => self.items(value, &mut |walk, state| match state {
                Value::Object(_) => walk.members(state, &mut |walk, key, value| match (key, value) {
                    ("name", Value::Text(name)) => {
                        if let Some(mention) =
                            walk.record(NameKind::State, Role::Declares, name, name, Placement::Text(0))
                        {
                            mention.declared = Some(state);
                        }
                    }
                    _ => walk.state_member(key, value),
                }),
                _ => walk.names(state, NameKind::State, Role::Declares),
            }),
            _ => {}
        }
    }

    fn row(&mut self, row: &'d Value) {
        self.row = if let Some(&Key::Index(index)) = self.keys.last() { Some(index) } else { None };
        self.members(row, &mut |walk, key, value| match key {
            "from" | "to" => walk.names(value, NameKind::State, Role::Refers),
            "on" => walk.names(value, NameKind::Event, Role::Handles),
            "when" | "do" | "after" | "every" => walk.code(value),
            _ => {}
        });
        self.row = None;
    }

    fn scene(&mut self, scene: &'d Value) {
        self.members(scene, &mut |walk, key, value| match key {
            "machines" => walk.members(value, &mut |walk, name, machine| {
                walk.key(name, NameKind::Machine, Role::Declares);
                (walk.owner, walk.machine) = (Some(name), Some(name));
                walk.machine(machine);
                (walk.owner, walk.machine) = (None, None);
            }),
            "layout" | "colors" => walk.members(value, &mut |walk, name, states| {
                walk.key(name, NameKind::Machine, Role::Refers);
                walk.owner = Some(name);
                walk.members(states, &mut |walk, state, _| walk.key(state, NameKind::State, Role::Refers));
                walk.owner = None;
            }),
            "groups" => walk.items(value, &mut Self::group),
            "controls" | "pointer" | "arena" => {
                walk.items(value, &mut |walk, part| walk.members(part, &mut Self::setting));
            }
            _ => {}
        });
    }

    fn setting(&mut self, key: &str, value: &'d Value) {
        match key {
            "send" => self.names(value, NameKind::Event, Role::Sends),
            "to" => self.names(value, NameKind::Group, Role::Refers),
            "route" => self.names(value, NameKind::Route, Role::Refers),
            "waypoints" => self.members(value, &mut |walk, route, _| walk.key(route, NameKind::Route, Role::Declares)),
            _ => {}
        }
    }

    fn group(&mut self, group: &'d Value) {
        self.owner = Some(lenient::text(group.get("machine")).unwrap_or_default());
        self.members(group, &mut |walk, key, value| match key {
            "name" | "team" => walk.names(value, NameKind::Group, Role::Declares),
            "machine" => walk.names(value, NameKind::Machine, Role::Refers),
            "vars" | "params" => walk.variables(value, Role::Refers),
            "bars" => walk.variables(value, Role::Reads),
            "rings" => walk.names(value, NameKind::Var, Role::Reads),
            _ => {}
        });
        self.owner = None;
    }
}
