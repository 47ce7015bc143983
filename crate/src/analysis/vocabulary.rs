//! The built-in names, the core's and a scene's, in one form.

use serde::Serialize;

use super::lenient::entries as members;
use super::words::{Call, NameKind, Part, words};
use crate::compile::{self, BUILTINS};
use crate::definition::Value;
use crate::world::built_ins::{ANY_VARIABLE, BUILT_INS};
use crate::world::scene::Scene;

/// What a bullet sends to the agent that it hits.
pub const BULLET_EVENT: &str = "hit";
/// The variable that a scene draws as a bar without being asked.
pub const DEFAULT_BAR: &str = "hp";
/// Groups that every scene has.
pub const SIDES: [(&str, &str); 2] = [("enemy", "Every agent of another team."), ("ally", "The agent's own team.")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Value,
    Function,
    Action,
    /// After a dot.
    Member,
    /// Before `=`.
    Setter,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Entry {
    #[serde(skip)]
    pub(super) name: &'static str,
    #[serde(skip)]
    pub(super) form: Form,
    pub signature: &'static str,
    pub help: &'static str,
}

impl Entry {
    fn argument(&self, index: usize) -> Option<&'static str> {
        self.signature.split_once('(')?.1.trim_end_matches(')').split(", ").nth(index)
    }

    pub(super) fn starts_with_text(&self) -> bool {
        self.argument(0).is_some_and(|first| first.starts_with('\''))
    }
}

pub fn entries(in_scene: bool) -> impl Iterator<Item = Entry> {
    let core = BUILTINS.iter().map(|builtin| {
        let form = match (builtin.is_action(), builtin.is_function()) {
            (true, _) => Form::Action,
            (_, true) => Form::Function,
            _ => Form::Value,
        };
        Entry { name: builtin.name(), form, signature: builtin.signature, help: builtin.help }
    });
    let scene = BUILT_INS.iter().filter(move |built_in| in_scene && built_in.name != ANY_VARIABLE).map(|built_in| {
        let form = match built_in.form {
            compile::Form::Name => Form::Value,
            compile::Form::Call if built_in.returns.is_some() => Form::Function,
            compile::Form::Call => Form::Action,
            compile::Form::Member => Form::Member,
            compile::Form::Assign => Form::Setter,
        };
        Entry { name: built_in.name, form, signature: built_in.signature, help: built_in.help }
    });
    scene.chain(core)
}

pub fn is_member(name: &str) -> bool {
    BUILT_INS.iter().any(|it| it.form == compile::Form::Member && it.name == name && name != ANY_VARIABLE)
}

/// What quoted text names in this argument, as the signature has it.
pub fn quoted_kind(call: Call) -> Option<NameKind> {
    match entries(true).find(|entry| entry.name == call.function)?.argument(call.argument)? {
        "'State'" => Some(NameKind::State),
        "'event'" => Some(NameKind::Event),
        "'route'" => Some(NameKind::Route),
        other => other.contains("group").then_some(NameKind::Group),
    }
}

/// Calls `visit` with each guard, action and duration.
fn each_expression<'d>(value: &'d Value, visit: &mut dyn FnMut(&'d str)) {
    if let Value::List(items) = value {
        items.iter().for_each(|item| each_expression(item, visit));
    }
    for (key, member) in members(Some(value)) {
        match (key.as_str(), member) {
            ("when" | "do" | "after" | "every" | "enter" | "tick" | "exit", Value::Text(text)) => visit(text),
            _ => each_expression(member, visit),
        }
    }
}

pub fn shoots(document: &Value) -> bool {
    let mut found = false;
    each_expression(document, &mut |text| {
        found |= text.contains("shoot") && words(text).iter().any(|it| (it.part, it.text) == (Part::Function, "shoot"));
    });
    found && Scene::is_scene(document)
}

/// The fields that events are given, or are asked for, anywhere in the document.
pub fn fields(document: &Value) -> Vec<String> {
    let mut fields = Vec::from_iter(shoots(document).then(|| "damage".to_owned()));
    each_expression(document, &mut |text| {
        let is_field = |part| matches!(part, Part::Label | Part::Member("event"));
        fields.extend(words(text).iter().filter(|it| is_field(it.part) && it.text != "within").map(|it| it.name()));
    });
    if let Some(Value::List(controls)) = document.get("controls") {
        fields.extend(controls.iter().flat_map(|control| members(control.get("with"))).map(|field| field.0.clone()));
    }
    fields
}
