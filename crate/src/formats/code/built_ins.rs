//! What an import or export asks about a name, whether the language has it or a scene does.

use crate::compile::{BUILTINS, Form, Type};
use crate::world::built_ins::{BuiltIn, find};

/// Whether a scene gives this word a value, as it does `player`.
pub fn is_name(name: &str) -> bool {
    find(Form::Name, name).is_some()
}

/// Whether the language or a scene has this function. With no arguments, `shoot()` is more likely someone's own.
pub fn is_function(name: &str, has_arguments: bool) -> bool {
    signature(name).is_some() && (has_arguments || name == "random")
}

fn signature(name: &str) -> Option<&'static str> {
    let core = BUILTINS.iter().find(|it| it.is_function() && it.name() == name).map(|it| it.signature);
    core.or_else(|| Some(find(Form::Call, name)?.signature))
}

pub fn takes_one(function: &str) -> bool {
    signature(function).is_some_and(|signature| !signature.contains(','))
}

/// `None` unless the function gives a number or a boolean.
pub fn gives_boolean(function: &str) -> Option<bool> {
    match find(Form::Call, function) {
        Some(sense) => {
            sense.returns.filter(|kind| matches!(kind, Type::Number | Type::Boolean)).map(|kind| kind == Type::Boolean)
        }
        None => Some(["in", "chance", "held"].contains(&function)),
    }
}

/// The names of its parameters, and its line of help.
pub fn describe(form: Form, name: &str) -> (Vec<&'static str>, &'static str) {
    let Some(BuiltIn { signature, help, .. }) = find(form, name) else { return Default::default() };
    let parameters = signature.split_once('(').map_or("", |(_, rest)| rest).split(',');
    let word =
        |parameter: &'static str| parameter.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty());
    (parameters.filter_map(word).collect(), help)
}
