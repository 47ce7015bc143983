//! The shape of a machine. What its names refer to is checked when it is compiled.

use super::{
    Definition, Duration, Fields, Order, Reader, Row, State, StateType, Texts, Trigger, Value, declarations, limits,
};
use crate::diagnostic::catalogue::definition as say;
use crate::diagnostic::{Error, Path};
use crate::text::nfc;

const MACHINE_KEYS: [&str; 12] = [
    "name",
    "vars",
    "params",
    "functions",
    "events",
    "states",
    "initial",
    "enter",
    "tick",
    "order",
    "transitions",
    "$schema",
];
const STATE_KEYS: [&str; 7] = ["name", "type", "states", "initial", "enter", "tick", "exit"];
const ROW_KEYS: [&str; 10] = ["from", "on", "after", "every", "always", "when", "to", "do", "continue", "reenter"];

impl Definition {
    /// Checks the shape only. Names and expressions are checked when it is compiled.
    pub fn from_value(value: &Value) -> Result<Definition, Error> {
        let mut reader = Reader::default();
        let definition = Definition::read(&mut reader, value, &Path::ROOT);
        reader.finish(definition.unwrap_or_default())
    }

    /// Reads what it can. A bad state or row is kept in part, so that later stages report theirs at the right index.
    pub fn read(reader: &mut Reader, value: &Value, path: &Path) -> Option<Definition> {
        let fields = reader.object(value, path, &MACHINE_KEYS)?;
        fields.optional("$schema", reader, Reader::text);
        let name = fields.optional("name", reader, Reader::text).map(nfc).unwrap_or_default();
        let mut texts = Texts::default();
        let vars =
            fields.optional("vars", reader, |reader, value, path| declarations::vars(reader, value, path, &mut texts));
        let params = fields.optional("params", reader, declarations::params).unwrap_or_default();
        let functions = fields.optional("functions", reader, declarations::functions).unwrap_or_default();
        let events = fields.optional("events", reader, declarations::events).unwrap_or_default();
        let root = State { name, ..state_body(reader, &fields, 0) };
        let order = fields.optional("order", reader, |reader, value, path| {
            reader.one_of(value, path, &["act-first", "decide-first"], say::no_order)
        });
        let rows = fields.optional("transitions", reader, |reader, value, path| {
            let items = reader.list(value, path)?.iter().enumerate();
            Some(items.map(|(index, item)| row(reader, item, &path.index(index)).unwrap_or_default()).collect())
        });
        let order = if order == Some(1) { Order::DecideFirst } else { Order::ActFirst };
        let (vars, rows, fingerprint) = (vars.unwrap_or_default(), rows.unwrap_or_default(), value.fingerprint());
        Some(Definition { vars, params, texts, functions, events, order, root, rows, fingerprint })
    }
}

fn state(reader: &mut Reader, value: &Value, path: &Path, depth: usize) -> Option<State> {
    if !matches!(value, Value::Object(_)) {
        return Some(State { name: reader.name(value, path)?, ..State::default() });
    }
    let fields = reader.object(value, path, &STATE_KEYS)?;
    let name = fields.required("name", reader, Reader::name).unwrap_or_default();
    let kind = fields.optional("type", reader, |reader, value, path| {
        let kinds = [StateType::Parallel, StateType::Final, StateType::History, StateType::DeepHistory];
        reader.one_of(value, path, &StateType::WORDS, say::no_state_type).map(|index| kinds[index])
    });
    let body = state_body(reader, &fields, depth);
    Some(State { name, kind: kind.unwrap_or_default(), exit: fields.optional("exit", reader, code), ..body })
}

/// What a state shares with the machine as a whole.
fn state_body(reader: &mut Reader, fields: &Fields, depth: usize) -> State {
    let states = fields.optional("states", reader, |reader, value, path| {
        if matches!(value, Value::Object(_)) {
            return reader.mismatch(value, path, say::a_list_of_states());
        }
        let items = reader.list(value, path)?;
        if depth == limits::STATE_DEPTH && !items.is_empty() {
            reader.report(say::states_too_deep().at(path));
            return None;
        }
        let child = |(index, item)| state(reader, item, &path.index(index), depth + 1).unwrap_or_default();
        Some(items.iter().enumerate().map(child).collect())
    });
    State {
        states: states.unwrap_or_default(),
        initial: fields.optional("initial", reader, Reader::names).unwrap_or_default(),
        enter: fields.optional("enter", reader, code),
        tick: fields.optional("tick", reader, code),
        note: fields.note(),
        ..State::default()
    }
}

/// Blank text is an empty cell.
pub(super) fn code(reader: &mut Reader, value: &Value, path: &Path) -> Option<String> {
    reader.text(value, path).filter(|text| !text.trim().is_empty()).map(str::to_owned)
}

fn duration(reader: &mut Reader, value: &Value, path: &Path) -> Option<Duration> {
    match value {
        Value::Number(seconds) if !seconds.is_nan() => Some(Duration::Seconds(*seconds)),
        Value::Text(text) if !text.trim().is_empty() => Some(Duration::Expression(text.clone())),
        _ => reader.mismatch(value, path, say::a_duration()),
    }
}

fn row(reader: &mut Reader, value: &Value, path: &Path) -> Option<Row> {
    let fields = reader.object(value, path, &ROW_KEYS)?;
    let row = Row {
        from: fields.required("from", reader, Reader::names).unwrap_or_default(),
        trigger: trigger(reader, &fields, path),
        when: fields.optional("when", reader, code),
        to: fields.optional("to", reader, Reader::names).unwrap_or_default(),
        action: fields.optional("do", reader, code),
        continues: fields.optional("continue", reader, Reader::boolean).unwrap_or(false),
        reenter: fields.optional("reenter", reader, Reader::boolean).unwrap_or(false),
        note: fields.note(),
    };
    Some(row)
}

fn trigger(reader: &mut Reader, fields: &Fields, path: &Path) -> Trigger {
    let always = fields.optional("always", reader, Reader::boolean).unwrap_or(false);
    let triggers = [
        ("on", fields.optional("on", reader, Reader::names).map(Trigger::On)),
        ("after", fields.optional("after", reader, duration).map(Trigger::After)),
        ("every", fields.optional("every", reader, duration).map(Trigger::Every)),
        ("always", always.then_some(Trigger::Always)),
    ];
    let mut present = triggers.into_iter().filter_map(|(key, trigger)| Some((key, trigger?)));
    let Some((first, trigger)) = present.next() else { return Trigger::Polled };
    for (second, _) in present {
        reader.report(say::two_triggers(first, second).at(&path.key(second)));
    }
    trigger
}
