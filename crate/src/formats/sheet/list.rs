//! The list form: a header, then a record for each row. Tables of states and variables may follow.

use rustc_hash::FxHashMap;

use super::cell::{self, Cells};
use super::columns::{Column, Header, Table};
use super::grid::Record;
use crate::cell_text;
use crate::definition::{Order, Param, Row, Scalar, State, StateType, Trigger};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::draft::{Draft, NodeId, ROOT};
use crate::text::nfc;

pub fn read(
    records: &mut dyn Iterator<Item = Record>,
    assumed: Option<Header>,
    delimiter: u8,
    draft: &mut Draft,
) -> Result<(), Error> {
    let mut list = List { draft, delimiter, headings: Vec::new(), states: FxHashMap::default() };
    let mut header = assumed;
    for record in records {
        let next = match &header {
            None => Header::of(&record),
            Some(header) => header.follows(&record, &list.headings),
        };
        match (next, &header) {
            _ if list.draft.findings.is_full() => break,
            (Some(next), _) => {
                list.start(&next, record);
                header = Some(next);
            }
            (None, None) => note_skipped(&record, list.draft),
            (None, Some(header)) => list.record(header, &record)?,
        }
    }
    Ok(())
}

pub fn note_skipped(record: &Record, draft: &mut Draft) {
    let text = record.filled().map(String::as_str).collect::<Vec<_>>().join(", ");
    draft.findings.note(record.line, say::sheet_not_a_row(&text));
}

struct List<'d> {
    draft: &'d mut Draft,
    delimiter: u8,
    /// The cells of the header in force.
    headings: Vec<String>,
    states: FxHashMap<String, NodeId>,
}

impl List<'_> {
    fn start(&mut self, header: &Header, record: Record) {
        for (index, heading) in record.cells.iter().enumerate().filter(|(_, heading)| !heading.is_empty()) {
            let Some(column) = header.columns[index] else {
                self.draft.findings.note(record.line, say::sheet_unknown_column(heading));
                continue;
            };
            if let Some(first) = header.columns[..index].iter().position(|&other| other == Some(column)) {
                let (first, second) = (&record.cells[first], heading);
                self.draft.findings.error(record.line, say::sheet_column_twice(first, second, column.word()));
            }
        }
        self.headings = record.cells;
    }

    fn record(&mut self, header: &Header, record: &Record) -> Result<(), Error> {
        let line = record.line;
        let is_headed = |index: usize| match self.headings.get(index) {
            Some(heading) => !heading.is_empty() || index == 0,
            None => index < header.columns.len(),
        };
        if let Some(stray) = (0..record.cells.len()).find(|&index| !is_headed(index) && !record.cell(index).is_empty())
        {
            self.draft.findings.error(line, say::sheet_cell_unheaded(record.cell(stray)));
        }
        let get = |column| header.cell(record, column);
        let note = Some(get(Column::Note)).filter(|note| !note.is_empty()).map(str::to_owned);
        let mut cells = Cells { line, delimiter: self.delimiter, findings: &mut self.draft.findings };
        match header.table {
            Table::Rows => {
                let row = Row { note, ..row(&get, &mut cells) };
                return self.add_row(row, record);
            }
            Table::Variables => {
                let value = scalar(get(Column::Value), &mut cells);
                self.draft.add_variable(&name(get(Column::Variable)), value, line);
            }
            Table::Params => {
                let (name, value) = (name(get(Column::Param)), scalar(get(Column::Value), &mut cells));
                let [min, max, step] = [Column::Min, Column::Max, Column::Step].map(|column| cells.number(get(column)));
                self.draft.mark_declared(&name, line);
                self.draft.machine.params.push(Param { name, value, min, max, step, note });
            }
            Table::Machine => {
                *self.draft.state(ROOT) = State { note, ..state(Column::Machine, &get, &mut cells) };
                self.draft.nodes[ROOT].line = line;
                match get(Column::Order) {
                    "" | "act-first" => {}
                    "decide-first" => self.draft.machine.order = Order::DecideFirst,
                    _ => self.draft.findings.error(line, say::sheet_no_order()),
                }
            }
            Table::States => {
                let state = State { note, ..state(Column::From, &get, &mut cells) };
                let parent = name(get(Column::Parent));
                let found = self.states.get(&parent).copied();
                if found.is_none() && !parent.is_empty() {
                    self.draft.findings.error(line, say::sheet_no_parent(&parent));
                }
                let node = self.draft.add_state(found.unwrap_or(ROOT), String::new(), state.kind, line)?;
                self.states.insert(state.name.clone(), node);
                *self.draft.state(node) = state;
            }
        }
        Ok(())
    }

    fn add_row(&mut self, mut row: Row, record: &Record) -> Result<(), Error> {
        if is_idle(&row) {
            note_skipped(record, self.draft);
            return Ok(());
        }
        if row.from.is_empty() {
            // A merged cell is saved in its first record only.
            let Some((above, _)) = self.draft.rows.last() else {
                self.draft.findings.error(record.line, say::sheet_no_source());
                return Ok(());
            };
            row.from.clone_from(&above.from);

            self.draft.findings.note(record.line, say::sheet_source_repeated(&row.from.join(", ")));
        }
        self.draft.add_row(row, record.line)
    }
}

/// A record like this is a subheading or a total, since as a row it would do nothing.
pub fn is_idle(row: &Row) -> bool {
    !matches!(row.trigger, Trigger::On(_) | Trigger::Always)
        && row.when.is_none()
        && row.to.is_empty()
        && row.action.as_deref().is_none_or(cell_text::is_number)
}

type Get<'g, 'r> = &'g dyn Fn(Column) -> &'r str;

fn name(cell: &str) -> String {
    match &cell::names(cell)[..] {
        [only] => only.clone(),
        _ => nfc(cell),
    }
}

fn row(get: Get, cells: &mut Cells) -> Row {
    let mut timer = |column| Some(get(column)).filter(|cell| !cell.is_empty()).map(|cell| cells.duration(cell));
    let (after, every) = (timer(Column::After).map(Trigger::After), timer(Column::Every).map(Trigger::Every));
    let (on, guard) = cells.on(get(Column::On));
    let on = Some(on).filter(|trigger| *trigger != Trigger::Polled);
    let mut triggers =
        [on, after, every, cells.flag(get(Column::Always)).then_some(Trigger::Always)].into_iter().flatten();
    let trigger = triggers.next().unwrap_or_default();
    if triggers.next().is_some() {
        cells.findings.error(cells.line, say::sheet_two_triggers());
    }
    // A spreadsheet turns `true` into its own TRUE.
    let when = cells.code(get(Column::When));
    let when = when.map(|when| if matches!(&*when, "TRUE" | "FALSE") { when.to_lowercase() } else { when });
    Row {
        from: cell::sources(get(Column::From)),
        trigger,
        when: match (guard, when) {
            (Some(guard), Some(when)) => Some(format!("({guard}) and ({when})")),
            (guard, when) => guard.or(when),
        },
        to: cell::targets(get(Column::To)),
        action: cells.code(get(Column::Do)),
        continues: cells.flag(get(Column::Continue)),
        reenter: cells.flag(get(Column::Reenter)),
        note: None,
    }
}

fn state(named_by: Column, get: Get, cells: &mut Cells) -> State {
    use StateType::*;
    let word = get(Column::Type).to_lowercase();
    let kind =
        [Plain, Parallel, Final, History, DeepHistory].into_iter().find(|kind| kind.word().unwrap_or("") == word);
    if kind.is_none() {
        cells.findings.error(cells.line, say::sheet_no_state_type(&word));
    }
    let [enter, tick, exit] = [Column::Enter, Column::Tick, Column::Exit].map(|column| cells.code(get(column)));
    let (name, initial) = (name(get(named_by)), cell::names(get(Column::Initial)));
    State { name, kind: kind.unwrap_or_default(), initial, enter, tick, exit, ..State::default() }
}

fn scalar(cell: &str, cells: &mut Cells) -> Scalar {
    Cells::boolean(cell).map_or_else(|| Scalar::Number(cells.number(cell).unwrap_or(0.0)), Scalar::Boolean)
}
