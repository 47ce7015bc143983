//! What an import or export asks about a name, whether the language has it or a scene does.

use crate::compile::{Builtin, Form, Meaning, Type};
use crate::expr::{Binding, Expr};
use crate::world::built_ins::{BuiltIn, find};

fn function(name: &str) -> Option<&'static Builtin> {
    Builtin::find(name).filter(|builtin| builtin.is_function())
}

/// What the language's function of this name does.
pub fn meaning(name: &str) -> Option<Meaning> {
    function(name).map(|builtin| builtin.meaning)
}

/// Whether the function takes a condition at this place among its arguments.
pub fn takes_condition(function: &str, place: usize) -> bool {
    place == 0 && matches!(meaning(function), Some(Meaning::Held))
}

/// Whether a compiled expression draws random numbers, so that testing it twice is not the same as once.
pub fn draws(expr: &Expr) -> bool {
    let is_host_draw = |part: &Expr| matches!(part.binding, Binding::Host { draws: 1.., .. });
    expr.any(&|part| is_host_draw(part) || Builtin::of(part).is_some_and(Builtin::draws))
}

/// Whether a compiled expression counts time from when its own state was entered.
pub fn is_timed_by_state(expr: &Expr) -> bool {
    expr.any(&|part| Builtin::of(part).is_some_and(|it| matches!(it.meaning, Meaning::TimeInState | Meaning::Held)))
}

/// Whether a scene gives this word a value, as it does `player`.
pub fn is_name(name: &str) -> bool {
    find(Form::Name, name).is_some()
}

/// Whether the language or a scene has this function. With no arguments, `shoot()` is more likely someone's own.
pub fn is_function(name: &str, has_arguments: bool) -> bool {
    signature(name).is_some() && (has_arguments || matches!(meaning(name), Some(Meaning::Random)))
}

fn signature(name: &str) -> Option<&'static str> {
    let core = function(name).map(|it| it.signature);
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
        None => Some(matches!(meaning(function), Some(Meaning::In | Meaning::Chance | Meaning::Held))),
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
