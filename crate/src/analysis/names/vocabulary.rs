//! The built-in names, the core's and a scene's, in one form.

use serde::Serialize;

use super::words::{Call, NameKind, Part, words};
use crate::analysis::lenient::entries as members;
use crate::compile::{self, BUILTINS, Builtin, EffectKind, Meaning};
use crate::definition::Value;
use crate::world::built_ins::{self, BULLET_FIELD, Parameter, RADIUS_LABEL, Trait};
use crate::world::scene::Scene;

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

/// A built-in, as an editor shows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Entry {
    #[serde(skip)]
    pub(in crate::analysis) name: &'static str,
    #[serde(skip)]
    pub(in crate::analysis) form: Form,
    /// Whether its first argument is always in quotes.
    #[serde(skip)]
    pub(in crate::analysis) starts_with_text: bool,
    /// As it is written, such as `clamp(x, low, high)`.
    pub signature: &'static str,
    /// One line.
    pub help: &'static str,
}

pub fn entries() -> impl Iterator<Item = Entry> {
    let core = BUILTINS.iter().map(|builtin| {
        let form = match (builtin.is_action(), builtin.is_function()) {
            (true, _) => Form::Action,
            (_, true) => Form::Function,
            _ => Form::Value,
        };
        let starts_with_text = matches!(builtin.meaning, Meaning::In | Meaning::Effect(_));
        Entry { name: builtin.name(), form, starts_with_text, signature: builtin.signature, help: builtin.help }
    });
    let scene = built_ins::named().map(|built_in| {
        let form = match built_in.form {
            compile::Form::Name => Form::Value,
            compile::Form::Call if built_in.returns.is_some() => Form::Function,
            compile::Form::Call => Form::Action,
            compile::Form::Member => Form::Member,
            compile::Form::Assign => Form::Setter,
        };
        let starts_with_text =
            built_in.parameters.first().is_some_and(|&first| first.is_quoted() && first != Parameter::Recipient);
        Entry { name: built_in.name, form, starts_with_text, signature: built_in.signature, help: built_in.help }
    });
    scene.chain(core)
}

/// Whether it is a scene's own member, such as `x`, and not another agent's variable.
pub fn is_member(name: &str) -> bool {
    built_ins::find(compile::Form::Member, name).is_some()
}

/// Whether the word stands for the current event, whose members are fields.
pub fn is_event(word: &str) -> bool {
    matches!(Builtin::find(word), Some(Builtin { meaning: Meaning::Event, .. }))
}

/// Whether the word stands for the agent that runs it.
pub fn is_self(word: &str) -> bool {
    built_ins::find(compile::Form::Name, word).is_some_and(|built_in| built_in.is(Trait::Itself))
}

/// Whether the function names an event without sending it.
pub fn cancels(function: &str) -> bool {
    matches!(Builtin::find(function), Some(Builtin { meaning: Meaning::Effect(EffectKind::Cancel), .. }))
}

/// What quoted text names in this argument.
pub fn quoted_kind(Call { function, argument }: Call) -> Option<NameKind> {
    if let Some(builtin) = Builtin::find(function) {
        return match (builtin.meaning, argument) {
            (Meaning::In, 0) => Some(NameKind::State),
            (Meaning::Effect(kind), 0) if kind != EffectKind::Emit => Some(NameKind::Event),
            _ => None,
        };
    }
    match built_ins::find(compile::Form::Call, function)?.parameters.get(argument)? {
        Parameter::Group | Parameter::OneGroup | Parameter::Recipient => Some(NameKind::Group),
        Parameter::Route => Some(NameKind::Route),
        Parameter::Event => Some(NameKind::Event),
        _ => None,
    }
}

/// Calls `visit` with each guard, action and duration.
fn each_expression<'d>(value: &'d Value, visit: &mut dyn FnMut(&'d str)) {
    if let Value::List(items) = value {
        items.iter().for_each(|item| each_expression(item, visit));
    }
    for (key, member) in members(Some(value)) {
        match (key.as_str(), member) {
            ("when" | "do" | "after" | "every" | "enter" | "tick" | "exit" | "stand_in", Value::Text(text)) => {
                visit(text)
            }
            _ => each_expression(member, visit),
        }
    }
}

/// Whether it is a scene in which some action fires bullets.
pub fn shoots(document: &Value) -> bool {
    let shooters: Vec<&str> = built_ins::named().filter(|it| it.is(Trait::Shoots)).map(|it| it.name).collect();
    let mut found = false;
    each_expression(document, &mut |text| {
        let calls = |name: &&str| words(text).iter().any(|word| word.part == Part::Function && word.text == *name);
        found |= shooters.iter().any(|name| text.contains(name) && calls(name));
    });
    found && Scene::is_scene(document)
}

/// The fields that events are given, or are asked for, anywhere in the document.
pub fn fields(document: &Value) -> Vec<String> {
    let mut fields = Vec::from_iter(shoots(document).then(|| BULLET_FIELD.to_owned()));
    each_expression(document, &mut |text| {
        let is_field = |part| part == Part::Label || matches!(part, Part::Member(owner) if is_event(owner));
        fields.extend(words(text).iter().filter(|it| is_field(it.part) && it.text != RADIUS_LABEL).map(|it| it.name()));
    });
    let machines = members(document.get("machines")).iter().map(|(_, machine)| machine).chain([document]);
    let events = machines.flat_map(|machine| members(machine.get("events")));
    fields.extend(events.flat_map(|(_, event)| members(Some(event))).map(|field| field.0.clone()));
    if let Some(Value::List(controls)) = document.get("controls") {
        fields.extend(controls.iter().flat_map(|control| members(control.get("with"))).map(|field| field.0.clone()));
    }
    fields
}
