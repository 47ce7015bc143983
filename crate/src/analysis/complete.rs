//! What may be typed at the cursor.

use std::fmt::Display;
use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::lenient;
use super::names::mentions::{DONE, Mention, Role, mentions};
use super::names::vocabulary::{self, Entry, Form};
use super::names::words::{NameKind, Part, Utf16, Word, byte_offset, escape, words};
use crate::definition::Value;
use crate::diagnostic::catalogue::analysis as say;
use crate::diagnostic::{Key, Message};
use crate::expr::TokenKind;
use crate::world::built_ins::{ALLY, BULLET_EVENT, ENEMY};

/// One thing that may be typed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Completion {
    /// What the list shows.
    pub label: String,
    /// What choosing it types.
    pub insert: String,
    /// Where in `insert` the cursor belongs, in UTF-16 units.
    pub cursor: u32,
    /// Such as `state`, `variable` or `function`.
    pub kind: &'static str,
    /// The label with its arguments, if it has any.
    pub signature: String,
    /// One line.
    pub help: String,
}

/// All that may be typed at a cursor.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Completions {
    /// What an item replaces, in UTF-16 units.
    pub span: [u32; 2],
    /// Not narrowed by what has been typed so far.
    pub items: Vec<Completion>,
    /// The call whose brackets the cursor is in.
    pub call: Option<Entry>,
}

/// Completes `text`, which is being written under `key` in a machine. `cursor` is in UTF-16 units.
/// The key of a stand-in is `functions.` and its function's name.
pub fn complete(document: &Value, machine: Option<&str>, key: &str, text: &str, cursor: u32) -> Completions {
    let functions = lenient::machine(document, machine).and_then(|machine| machine.get("functions"));
    let stands_for = key.strip_prefix("functions.").and_then(|name| functions?.get(name));
    let is_action =
        stands_for.map_or(matches!(key, "do" | "enter" | "tick" | "exit"), |it| it.get("returns").is_none());
    let functions = lenient::entries(functions.filter(|_| stands_for.is_none()));
    let arguments = lenient::entries(stands_for.and_then(|function| function.get("args")));
    let mut menu = Menu { document, machine, functions, arguments, items: Vec::new(), seen: FxHashSet::default() };
    let cursor = byte_offset(text, cursor);
    let (bytes, call) = match key {
        "on" | "from" | "to" | "initial" => (menu.cell(key, text, cursor), None),
        _ => menu.code(is_action, text, cursor),
    };
    Completions { span: Utf16::new(text).span(&bytes), items: menu.items, call }
}

struct Menu<'d> {
    document: &'d Value,
    machine: Option<&'d str>,
    /// The declared functions that may be called here.
    functions: &'d [(String, Value)],
    /// In a stand-in, its function's.
    arguments: &'d [(String, Value)],
    items: Vec<Completion>,
    seen: FxHashSet<String>,
}

impl Menu<'_> {
    fn add(&mut self, kind: &'static str, label: &str, help: impl Display) -> Option<&mut Completion> {
        if !self.seen.insert(label.to_owned()) {
            return None;
        }
        let (label, help, cursor) = (label.to_owned(), help.to_string(), label.encode_utf16().count() as u32);
        self.items.push(Completion { insert: label.clone(), signature: label.clone(), label, cursor, kind, help });
        self.items.last_mut()
    }

    /// A cell that holds names, with commas between them.
    fn cell(&mut self, key: &str, text: &str, cursor: usize) -> Range<usize> {
        self.names(if key == "on" { NameKind::Event } else { NameKind::State }, key == "on");
        match key {
            "from" => self.add("state", "*", say::about_any_state()),
            "on" => self.add("event", "*", say::about_any_event()),
            _ => None,
        };
        let start = text[..cursor].rfind(',').map_or(0, |comma| comma + 1);
        let end = text[cursor..].find(',').map_or(text.len(), |comma| cursor + comma);
        cursor - text[start..cursor].trim_start().len()..end
    }

    fn code(&mut self, is_action: bool, text: &str, cursor: usize) -> (Range<usize>, Option<Entry>) {
        let words = words(text);
        let before = &words[..words.partition_point(|word| word.span.start < cursor)];
        let current = before.last().filter(|word| cursor <= word.inside().end && is_typed_into(word));
        let call = before.last().and_then(|word| word.call);
        let earlier = &before[..before.len() - usize::from(current.is_some())];
        let previous = earlier.last().map_or("\n", |word| word.text);
        let mut bytes = current.map_or(cursor..cursor, Word::inside);
        match current {
            Some(word) if word.is_quoted() => {
                if word.part == Part::Other(TokenKind::OpenText) {
                    bytes.end = cursor;
                }
                self.quoted(word.quoted_kind(), word.text.chars().next().unwrap_or('\''), "");
            }
            Some(Word { part: Part::Other(TokenKind::Comment | TokenKind::Number), .. }) => {}
            _ if previous == "." => self.members(earlier.iter().nth_back(1).map_or("", |word| word.text)),
            _ => {
                let has_brackets = text[bytes.end..].starts_with('(');
                let named = call.filter(|_| matches!(previous, "(" | ",")).and_then(vocabulary::quoted_kind);
                self.quoted(named, '\'', "'");
                if is_action && call.is_none() && matches!(previous, "\n" | ";" | "{" | "}") {
                    self.statements(has_brackets);
                } else if named.is_none_or(|kind| kind == NameKind::Group) {
                    self.values(earlier.last().is_some_and(ends_value), has_brackets);
                }
            }
        }
        let mut entries = vocabulary::entries();
        let call = call.filter(|call| self.functions.iter().all(|(name, _)| name != call.function));
        (bytes, call.and_then(|call| entries.find(|entry| entry.name == call.function)))
    }

    fn quoted(&mut self, kind: Option<NameKind>, quote: char, around: &str) {
        let Some(kind) = kind else { return };
        self.names(kind, false);
        for item in &mut self.items {
            item.insert = format!("{around}{}{around}", escape(&item.label, quote));
            item.cursor = item.insert.encode_utf16().count() as u32;
        }
    }

    fn names(&mut self, kind: NameKind, for_on_cell: bool) {
        let mut found = mentions(self.document, &mut |found, _| found == kind);
        found.retain(|mention| kind != NameKind::State || mention.is_owned_by(self.machine));
        // States and events need no declaration, but once there is one, any other spelling is a mistake.
        let has_list = found.iter().any(|mention| mention.role == Role::Declares);
        let (word, help) = match kind {
            NameKind::State => ("state", say::about_state()),
            NameKind::Event => ("event", say::about_event()),
            NameKind::Route => ("route", say::about_route()),
            _ => ("group", say::about_group()),
        };
        for mention in found.iter().filter(|mention| !has_list || mention.role == Role::Declares) {
            if for_on_cell || !(mention.name.ends_with('*') || mention.name.starts_with(DONE)) {
                self.add(word, &mention.name, note_or(mention, &help));
            }
        }
        if kind == NameKind::Group {
            self.add(word, ENEMY, say::about_enemy());
            self.add(word, ALLY, say::about_ally());
        }
        if for_on_cell {
            self.unwritten_events();
        }
    }

    /// The events that nobody writes out in order to send them.
    fn unwritten_events(&mut self) {
        if vocabulary::shoots(self.document) {
            self.add("event", BULLET_EVENT, say::about_bullet_event());
        }
        for state in mentions(self.document, &mut |kind, _| kind == NameKind::State) {
            if state.is_owned_by(self.machine) && can_finish(state.declared) {
                self.add("event", &format!("{DONE}{}", state.name), say::about_done_event());
            }
        }
    }

    fn members(&mut self, owner: &str) {
        if vocabulary::is_event(owner) {
            for field in vocabulary::fields(self.document) {
                self.add("field", &field, say::about_field());
            }
        } else {
            self.variables(vocabulary::is_self(owner), false);
            self.built_ins(&|entry| entry.form == Form::Member, false);
        }
    }

    fn statements(&mut self, has_brackets: bool) {
        self.variables(true, false);
        self.declared_functions(false, has_brackets);
        self.built_ins(&|entry| matches!(entry.form, Form::Action | Form::Setter), has_brackets);
        self.add("keyword", "if", say::about_if());
        self.add("keyword", "else", say::about_else());
    }

    fn values(&mut self, follows_value: bool, has_brackets: bool) {
        if follows_value {
            self.add("keyword", "and", say::about_and());
            self.add("keyword", "or", say::about_or());
            return;
        }
        for (name, _) in self.arguments {
            self.add("variable", name, say::about_argument());
        }
        self.variables(true, true);
        self.declared_functions(true, has_brackets);
        self.built_ins(&|entry| matches!(entry.form, Form::Value | Form::Function), has_brackets);
        self.add("keyword", "not", say::about_not());
        self.add("keyword", "true", say::about_true());
        self.add("keyword", "false", say::about_false());
    }

    fn variables(&mut self, own: bool, with_params: bool) {
        for mention in mentions(self.document, &mut |kind, _| kind == NameKind::Var) {
            let is_param = matches!(mention.keys.iter().nth_back(1), Some(Key::Name(section)) if section == "params");
            if mention.role != Role::Declares
                || (own && !mention.is_owned_by(self.machine))
                || (is_param && !with_params)
            {
                continue;
            }
            let Some(declared) = mention.declared else { continue };
            let value = declared.get("value").unwrap_or(declared).term();
            let (kind, help) = match lenient::text(declared.get("type")) {
                Some(word) => ("variable", say::about_typed_variable(word)),
                None if is_param => ("param", say::about_param(value)),
                None => ("variable", say::about_variable(value)),
            };
            self.add(kind, &mention.name, note_or(&mention, &help));
        }
    }

    fn declared_functions(&mut self, senses: bool, has_brackets: bool) {
        for (name, function) in self.functions {
            if !matches!(function, Value::Object(_)) || function.get("returns").is_some() != senses {
                continue;
            }
            let note = lenient::text(function.get("note")).and_then(|note| note.lines().next());
            let help = note.map_or_else(|| say::about_function().to_string(), str::to_owned);
            let Some(item) = self.add(if senses { "function" } else { "action" }, name, help) else { continue };
            let arguments: Vec<&str> = lenient::entries(function.get("args")).iter().map(|it| it.0.as_str()).collect();
            item.signature = format!("{name}({})", arguments.join(", "));
            if !has_brackets {
                item.insert = format!("{name}()");
                item.cursor += if arguments.is_empty() { 2 } else { 1 };
            }
        }
    }

    fn built_ins(&mut self, wanted: &dyn Fn(&Entry) -> bool, has_brackets: bool) {
        for entry in vocabulary::entries().filter(wanted) {
            let kind = match entry.form {
                Form::Function => "function",
                Form::Action => "action",
                Form::Member => "field",
                Form::Value | Form::Setter => "value",
            };
            let Some(item) = self.add(kind, entry.name, entry.help) else { continue };
            item.signature = entry.signature.to_owned();
            let (opening, closing) = match entry.form {
                Form::Function | Form::Action if has_brackets => continue,
                Form::Function | Form::Action if entry.starts_with_text => ("('", "')"),
                Form::Function | Form::Action => ("(", ")"),
                Form::Value if vocabulary::is_event(entry.name) => (".", ""),
                _ => continue,
            };
            item.insert = format!("{}{opening}{closing}", entry.name);
            item.cursor += opening.len() as u32;
        }
    }
}

/// The first line of the author's own `note` on a state or param, or else `help`.
fn note_or(mention: &Mention, help: &Message) -> String {
    let note = mention.declared.and_then(|declared| lenient::text(declared.get("note"))?.lines().next());
    note.map_or_else(|| help.to_string(), str::to_owned)
}

fn can_finish(state: Option<&Value>) -> bool {
    let has_type = |state: &Value, word: &str| lenient::text(state.get("type")) == Some(word);
    let Some((state, Some(Value::List(children)))) = state.map(|state| (state, state.get("states"))) else {
        return false;
    };
    if has_type(state, "parallel") {
        children.iter().all(|region| can_finish(Some(region)))
    } else {
        children.iter().any(|child| has_type(child, "final"))
    }
}

/// Whether typing at its end makes it longer.
fn is_typed_into(word: &Word) -> bool {
    let is_literal = matches!(word.part, Part::Other(TokenKind::Comment | TokenKind::Number));
    is_literal || word.is_quoted() || word.text.starts_with(|first: char| first == '_' || first.is_alphabetic())
}

fn ends_value(word: &Word) -> bool {
    matches!(word.part, Part::Name | Part::Member(_) | Part::Other(TokenKind::Number | TokenKind::Text))
        || matches!(word.text, ")" | "true" | "false")
}
