//! A [`Definition`] as the shortest document that reads back as it.

use super::{Definition, Duration, Function, Order, Param, Row, Scalar, State, Texts, Trigger, Type, Value};

impl Definition {
    /// The shortest document that reads back as it.
    pub fn to_value(&self) -> Value {
        let root = &self.root;
        let vars = self.vars.iter().map(|var| (var.name.as_str(), start_value(var.value, &self.texts)));
        let functions = self.functions.iter().map(|function| (function.name.as_str(), function_value(function)));
        let events = self.events.iter().map(|event| (event.name.as_str(), typed_names(&event.fields)));
        let params = self.params.iter().map(|param| (param.name.as_str(), param_value(param, &self.texts)));
        Value::object([
            ("name", (!root.name.is_empty()).then_some(root.name.as_str()).into()),
            ("note", root.note.as_deref().into()),
            ("order", (self.order == Order::DecideFirst).then_some("decide-first").into()),
            ("vars", (!self.vars.is_empty()).then(|| Value::object(vars)).into()),
            ("params", (!self.params.is_empty()).then(|| Value::object(params)).into()),
            ("functions", (!self.functions.is_empty()).then(|| Value::object(functions)).into()),
            ("events", (!self.events.is_empty()).then(|| Value::object(events)).into()),
            ("enter", root.enter.as_deref().into()),
            ("tick", root.tick.as_deref().into()),
            ("initial", names(&root.initial)),
            ("states", states(root)),
            ("transitions", Value::List(self.rows.iter().map(Row::to_value).collect())),
        ])
    }
}

fn start_value(value: Scalar, texts: &Texts) -> Value {
    let place = match value {
        Scalar::Place([x, y]) if !x.is_nan() => Value::List(vec![x.into(), y.into()]),
        Scalar::Place(_) | Scalar::Agent(_) => Value::Null,
        _ => return texts.value(value),
    };
    Value::object([("type", value.kind().word().into()), ("value", place)])
}

fn typed_names(names: &[(String, Type)]) -> Value {
    Value::object(names.iter().map(|(name, kind)| (name.as_str(), kind.word().into())))
}

fn function_value(function: &Function) -> Value {
    Value::object([
        ("args", (!function.args.is_empty()).then(|| typed_names(&function.args)).into()),
        ("returns", function.returns.map(Type::word).into()),
        ("stand_in", function.stand_in.as_deref().into()),
        ("note", function.note.as_deref().into()),
    ])
}

/// An object with one member is written as that member.
fn shortened(object: Value) -> Value {
    match object {
        Value::Object(mut entries) if entries.len() == 1 => entries.remove(0).1,
        object => object,
    }
}

fn param_value(param: &Param, texts: &Texts) -> Value {
    shortened(Value::object([
        ("value", texts.value(param.value)),
        ("min", param.min.into()),
        ("max", param.max.into()),
        ("step", param.step.into()),
        ("note", param.note.as_deref().into()),
    ]))
}

fn names(names: &[String]) -> Value {
    match names {
        [] => Value::Null,
        [name] => name.as_str().into(),
        _ => Value::List(names.iter().map(|name| name.as_str().into()).collect()),
    }
}

fn states(parent: &State) -> Value {
    (!parent.states.is_empty()).then(|| Value::List(parent.states.iter().map(state_value).collect())).into()
}

fn state_value(state: &State) -> Value {
    shortened(Value::object([
        ("name", state.name.as_str().into()),
        ("type", state.kind.word().into()),
        ("note", state.note.as_deref().into()),
        ("enter", state.enter.as_deref().into()),
        ("tick", state.tick.as_deref().into()),
        ("exit", state.exit.as_deref().into()),
        ("initial", names(&state.initial)),
        ("states", states(state)),
    ]))
}

impl Row {
    /// The row as it stands in a document's `transitions`.
    pub fn to_value(&self) -> Value {
        let duration = |duration: &Duration| match duration {
            Duration::Seconds(seconds) => Value::Number(*seconds),
            Duration::Expression(text) => text.as_str().into(),
        };
        let trigger = match &self.trigger {
            Trigger::Polled => ("on", Value::Null),
            Trigger::Always => ("always", true.into()),
            Trigger::On(events) => ("on", names(events)),
            Trigger::After(delay) => ("after", duration(delay)),
            Trigger::Every(period) => ("every", duration(period)),
        };
        Value::object([
            ("from", names(&self.from)),
            trigger,
            ("when", self.when.as_deref().into()),
            ("to", names(&self.to)),
            ("do", self.action.as_deref().into()),
            ("continue", self.continues.then_some(true).into()),
            ("reenter", self.reenter.then_some(true).into()),
            ("note", self.note.as_deref().into()),
        ])
    }
}
