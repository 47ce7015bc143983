//! What a binding to another language must know to turn cells into values. A type or a role goes by its number.

use crate::compile::Program;
use crate::definition::{Type, Value};
use crate::text::nfc;

fn number(index: u32) -> Value {
    Value::Number(index.into())
}

/// By [site](crate::Call::site): the function's name and role, the type that it returns, whether a wrong answer is
/// passed over, whether it takes labels, and each argument's label and type.
pub fn describe_calls(program: &Program) -> Vec<Value> {
    let mut sites = Vec::new();
    for site in &program.calls {
        let (need, mut arguments) = (&program.needs[site.function as usize], Vec::new());
        for (label, kind) in &site.arguments {
            arguments.push(Value::List(vec![label.as_deref().map_or(Value::Null, Value::from), number(*kind as u32)]));
        }
        sites.push(Value::List(vec![
            need.name.as_str().into(),
            number(need.role as u32),
            site.returns.map_or(Value::Null, |kind| number(kind as u32)),
            site.is_optional.into(),
            need.takes_labels.into(),
            Value::List(arguments),
        ]));
    }
    sites
}

/// For the subject of a [`Tag::Emit`](crate::Tag::Emit): its name, and each field's name and type.
pub fn describe_emit(program: &Program, subject: u32) -> Value {
    let (effect, mut fields, mut index) = (&program.effects[subject as usize], Vec::new(), 0);
    while let Some(field) = effect.fields.get(index) {
        fields.push(Value::List(vec![program.field_name(field.id).into(), number(field.kind as u32)]));
        index += field.kind.width();
    }
    Value::List(vec![program.emits.name(effect.name).into(), Value::List(fields)])
}

/// The index and type of an event's field. `None` if the table has no use for it.
pub fn describe_field(program: &Program, event: &str, name: &str) -> Option<(u32, Type)> {
    program.event_field(&nfc(event), &nfc(name))
}
