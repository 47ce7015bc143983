//! Reads what a machine declares: its variables, params, functions and events.

use super::{Event, Function, Param, Reader, Scalar, Texts, Type, Value, Variable, limits};
use crate::diagnostic::Path;
use crate::diagnostic::catalogue::definition as say;
use crate::text::nfc;

impl Variable {
    /// Reads `{name: number or boolean}`.
    pub fn read_all(reader: &mut Reader, value: &Value, path: &Path) -> Option<Vec<Variable>> {
        Variable::read_each(reader, value, path, &mut scalar)
    }

    /// Reads `{name: value}`, each value as [`Scalar::read`] does.
    pub fn read_plain(reader: &mut Reader, value: &Value, path: &Path, texts: &mut Texts) -> Option<Vec<Variable>> {
        Variable::read_each(reader, value, path, &mut |reader, value, path| Scalar::read(reader, value, path, texts))
    }

    /// Reads `{name: value}`, each value with `read`.
    fn read_each(
        reader: &mut Reader,
        value: &Value,
        path: &Path,
        read: &mut dyn FnMut(&mut Reader, &Value, &Path) -> Option<Scalar>,
    ) -> Option<Vec<Variable>> {
        let variables = named(reader.entries(value, path)?).map(|(name, value)| Variable {
            name: nfc(name),
            value: read(reader, value, &path.key(name)).unwrap_or(Scalar::Number(0.0)),
        });
        Some(variables.collect())
    }
}

impl Scalar {
    /// Reads a number, a boolean, text, or a place as `[x, y]`.
    pub fn read(reader: &mut Reader, value: &Value, path: &Path, texts: &mut Texts) -> Option<Scalar> {
        match value {
            Value::Boolean(boolean) => Some(Scalar::Boolean(*boolean)),
            Value::Number(number) if !number.is_nan() => Some(Scalar::Number(*number)),
            Value::Text(text) => Some(Scalar::Text(texts.add(&nfc(text)))),
            Value::List(_) => place(reader, value, path),
            _ => reader.mismatch(value, path, say::a_plain_value()),
        }
    }
}

/// `note` with text is a note here too, and not a variable.
fn named(entries: &[(String, Value)]) -> impl Iterator<Item = &(String, Value)> {
    entries.iter().filter(|(name, value)| !(name == "note" && matches!(value, Value::Text(_))))
}

fn scalar(reader: &mut Reader, value: &Value, path: &Path) -> Option<Scalar> {
    match value {
        Value::Boolean(boolean) => Some(Scalar::Boolean(*boolean)),
        Value::Number(number) if !number.is_nan() => Some(Scalar::Number(*number)),
        _ => reader.mismatch(value, path, say::a_number_or_boolean()),
    }
}

fn place(reader: &mut Reader, value: &Value, path: &Path) -> Option<Scalar> {
    match value {
        Value::List(items)
            if let [Value::Number(x), Value::Number(y)] = items[..]
                && x.abs() <= limits::COORDINATE
                && y.abs() <= limits::COORDINATE =>
        {
            Some(Scalar::Place([x, y]))
        }
        _ => reader.mismatch(value, path, say::a_pair_of_coordinates()),
    }
}

pub(super) fn vars(reader: &mut Reader, value: &Value, path: &Path, texts: &mut Texts) -> Option<Vec<Variable>> {
    Variable::read_each(reader, value, path, &mut |reader, value, path| match value {
        Value::Object(_) => typed_variable(reader, value, path),
        Value::Null | Value::List(_) => reader.mismatch(value, path, say::a_start_value()),
        _ => Scalar::read(reader, value, path, texts),
    })
}

/// `{"type": "agent"}`, or `{"type": "place"}` with perhaps a `value`.
fn typed_variable(reader: &mut Reader, value: &Value, path: &Path) -> Option<Scalar> {
    let is_place = matches!(value.get("type"), Some(Value::Text(word)) if word == Type::Place.word());
    let fields = reader.object(value, path, if is_place { &["type", "value"] } else { &["type"] })?;
    if is_place {
        return fields.optional("value", reader, place).or(Some(Type::Place.nothing()));
    }
    match fields.required("type", reader, kind)? {
        Type::Agent => Some(Type::Agent.nothing()),
        plain => {
            reader.report(say::type_from_start_value().at(path));
            Some(plain.nothing())
        }
    }
}

pub(super) fn params(reader: &mut Reader, value: &Value, path: &Path) -> Option<Vec<Param>> {
    Some(named(reader.entries(value, path)?).map(|(name, value)| param(reader, name, value, &path.key(name))).collect())
}

fn param(reader: &mut Reader, name: &str, value: &Value, path: &Path) -> Param {
    let is_slider = matches!(value, Value::Object(_));
    let fields = if is_slider { reader.object(value, path, &["value", "min", "max", "step"]) } else { None };
    let start = match &fields {
        Some(fields) => fields.required("value", reader, scalar),
        None => scalar(reader, value, path),
    };
    let mut bound = |key| fields.as_ref()?.optional(key, reader, Reader::number);
    let (min, max, step) = (bound("min"), bound("max"), bound("step"));
    if let (Some(min), Some(max)) = (min, max)
        && min > max
    {
        reader.report(say::param_min_above_max(min, max).at(&path.key("min")));
    }
    if step.is_some_and(|step| step <= 0.0) {
        reader.report(say::step_not_positive().at(&path.key("step")));
    }
    let note = fields.and_then(|fields| fields.note());
    Param { name: nfc(name), value: start.unwrap_or(Scalar::Number(0.0)), min, max, step, note }
}

fn kind(reader: &mut Reader, value: &Value, path: &Path) -> Option<Type> {
    reader.one_of(value, path, &Type::ALL.map(Type::word), say::no_type).map(|index| Type::ALL[index])
}

/// An object of at most `most` names, none of which comes twice.
fn few_entries<'v>(reader: &mut Reader, value: &'v Value, path: &Path, most: usize) -> Option<&'v [(String, Value)]> {
    let entries = reader.entries(value, path)?;
    if entries.len() > most {
        reader.report(say::too_many_declared(most).at(path));
        return None;
    }
    for (index, (name, _)) in entries.iter().enumerate() {
        if entries[..index].iter().any(|(earlier, _)| earlier == name) {
            reader.report(say::key_twice(name).at(&path.key(name)));
        }
    }
    Some(entries)
}

/// `{name: type}`
fn typed_names(reader: &mut Reader, value: &Value, path: &Path) -> Option<Vec<(String, Type)>> {
    let mut names = Vec::new();
    for (name, value) in few_entries(reader, value, path, limits::ARGUMENTS)? {
        names.push((nfc(name), kind(reader, value, &path.key(name)).unwrap_or(Type::Number)));
    }
    Some(names)
}

pub(super) fn functions(reader: &mut Reader, value: &Value, path: &Path) -> Option<Vec<Function>> {
    let mut functions = Vec::new();
    for (name, value) in named(few_entries(reader, value, path, limits::DECLARATIONS)?) {
        let path = path.key(name);
        let Some(fields) = reader.object(value, &path, &["args", "returns", "stand_in"]) else { continue };
        functions.push(Function {
            name: nfc(name),
            args: fields.optional("args", reader, typed_names).unwrap_or_default(),
            returns: fields.optional("returns", reader, kind),
            stand_in: fields.optional("stand_in", reader, super::read::code),
            note: fields.note(),
        });
    }
    Some(functions)
}

pub(super) fn events(reader: &mut Reader, value: &Value, path: &Path) -> Option<Vec<Event>> {
    let mut events = Vec::new();
    for (name, value) in named(few_entries(reader, value, path, limits::DECLARATIONS)?) {
        let path = path.key(name);
        if name.is_empty() || name.ends_with('*') {
            reader.report(say::pattern_declared(name).at(&path));
        }
        events.push(Event { name: nfc(name), fields: typed_names(reader, value, &path).unwrap_or_default() });
    }
    Some(events)
}
