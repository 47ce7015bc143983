//! A machine as tables.

use super::cell::{exactly, from_names, guard};
use super::columns::{Column, Table};
use super::list::is_idle;
use crate::cell_text::{reads_as_events, reads_as_states};
use crate::compile::Names;
use crate::definition::{Definition, Duration, Order, Row, State, Trigger, Value};

/// Its header, then its records.
pub type Records = Vec<Vec<String>>;

/// The tables with an empty record between them, all as wide as the widest.
pub fn tables(tables: &[Records], delimiter: u8) -> String {
    let width = tables.iter().map(|table| table[0].len()).max().unwrap_or(0);
    let mut writer =
        csv::WriterBuilder::new().delimiter(delimiter).terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    let gap = Vec::new();
    for record in tables.iter().flat_map(|table| std::iter::once(&gap).chain(table)).skip(1) {
        // Writing to memory can't fail.
        let _ =
            writer.write_record((0..width).map(|index| record.get(index).map(|cell| guard(cell)).unwrap_or_default()));
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

fn headed(table: Table, records: impl Iterator<Item = Vec<String>>) -> Records {
    let header = table.columns().iter().map(|&column| table.word(column).to_owned()).collect();
    std::iter::once(header).chain(records).collect()
}

fn text(text: &Option<String>) -> String {
    text.clone().unwrap_or_default()
}

fn value(value: impl Into<Value>) -> String {
    Some(value.into()).filter(|value| *value != Value::Null).map(|value| value.to_json()).unwrap_or_default()
}

fn states_cell(names: &[String]) -> String {
    from_names(names, reads_as_states)
}

fn name(name: &String) -> String {
    match Column::named(name) {
        _ if name.is_empty() => String::new(),
        Some(column) if column.starts_header() => exactly(std::slice::from_ref(name)),
        _ => states_cell(std::slice::from_ref(name)),
    }
}

/// Code as it was written, unless its commas would read as decimal ones.
fn code(source: &Option<String>) -> String {
    let source = text(source);
    let tokens = if source.contains(',') { crate::expr::tokenize(&source) } else { Vec::new() };
    let is_digit = |at: usize| source.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let commas =
        tokens.iter().filter(|token| token.kind == crate::expr::TokenKind::Mark(b',')).map(|token| token.span.end);
    let (mut spaced, mut done) = (String::new(), 0);
    for end in commas.filter(|&end| is_digit(end) && is_digit(end.wrapping_sub(2))) {
        spaced.extend([&source[done..end], " "]);
        done = end;
    }
    spaced + &source[done..]
}

/// The five usual columns, and those of the others that are used.
pub fn rows(rows: &[Row]) -> Records {
    let mut records = headed(Table::Rows, rows.iter().map(row));
    let is_used = |(index, column): (usize, &Column)| {
        matches!(column, Column::From | Column::On | Column::When | Column::To | Column::Do)
            || records[1..].iter().any(|record| !record[index].is_empty())
    };
    let used: Vec<bool> = Table::Rows.columns().iter().enumerate().map(is_used).collect();
    for record in &mut records {
        let mut used = used.iter();
        record.retain(|_| used.next() == Some(&true));
    }
    records
}

fn row(row: &Row) -> Vec<String> {
    let duration = |duration: &Duration| match duration {
        Duration::Seconds(seconds) => value(*seconds),
        Duration::Expression(text) => code(&Some(text.clone())),
    };
    let flag = |is_set: bool| value(is_set.then_some(true));
    let cell = |column: &Column| match (column, &row.trigger) {
        (Column::From, _) => states_cell(&row.from),
        (Column::On, Trigger::On(events)) => from_names(events, reads_as_events),
        (Column::After, Trigger::After(time)) | (Column::Every, Trigger::Every(time)) => duration(time),
        (Column::Always, trigger) => flag(*trigger == Trigger::Always),
        (Column::When, _) => code(&row.when),
        (Column::To, _) => states_cell(&row.to),
        (Column::Do, _) => code(&row.action),
        (Column::Continue, _) => flag(row.continues),
        (Column::Reenter, _) => flag(row.reenter),
        (Column::Note, _) => text(&row.note),
        _ => String::new(),
    };
    Table::Rows.columns().iter().map(cell).collect()
}

/// A table for each thing that the machine has and its rows do not say.
pub fn further_tables(definition: &Definition) -> Vec<Records> {
    let Definition { root, vars, params, order, rows, .. } = definition;
    let mut states = Vec::new();
    let top = if root.states.is_empty() { &implied(rows.iter()) } else { &root.states };
    if *top != implied(rows.iter().filter(|row| !is_idle(row))) {
        list_states(top, "", &mut states);
    }
    let vars = vars.iter().map(|var| vec![name(&var.name), value(definition.texts.value(var.value))]);
    let params = params.iter().map(|it| {
        vec![
            name(&it.name),
            value(definition.texts.value(it.value)),
            value(it.min),
            value(it.max),
            value(it.step),
            text(&it.note),
        ]
    });
    let mut tables =
        vec![headed(Table::States, states.into_iter()), headed(Table::Variables, vars), headed(Table::Params, params)];
    tables.retain(|table| table.len() > 1);
    let order = if *order == Order::DecideFirst { "decide-first" } else { "" };
    let machine = vec![
        name(&root.name),
        order.into(),
        states_cell(&root.initial),
        code(&root.enter),
        code(&root.tick),
        text(&root.note),
    ];
    if machine.iter().skip(usize::from(tables.is_empty())).any(|cell| !cell.is_empty()) {
        tables.push(headed(Table::Machine, std::iter::once(machine)));
    }
    tables
}

/// The states of a machine that leaves them to these rows.
fn implied<'r>(rows: impl Iterator<Item = &'r Row> + Clone) -> Vec<State> {
    let mut names = Names::default();
    let named = rows.clone().flat_map(|row| &row.from).chain(rows.flat_map(|row| &row.to));
    named.filter(|name| *name != "*").for_each(|name| _ = names.intern(name));
    names.iter().map(|name| State { name: name.to_owned(), ..State::default() }).collect()
}

fn list_states(states: &[State], parent_cell: &str, records: &mut Records) {
    for state in states {
        let (cell, kind) = (name(&state.name), state.kind.word().unwrap_or_default());
        let [enter, tick, exit] = [&state.enter, &state.tick, &state.exit].map(code);
        records.push(vec![
            cell.clone(),
            parent_cell.into(),
            kind.into(),
            states_cell(&state.initial),
            enter,
            tick,
            exit,
            text(&state.note),
        ]);
        list_states(&state.states, &cell, records);
    }
}
