//! The matrix form: states down the side, events across the top, and in each cell the next state.

use super::cell::{self, Cells, sources};
use super::columns::Column;
use super::grid::Record;
use super::list::note_skipped;
use crate::cell_text::is_nothing;
use crate::compile::Names;
use crate::definition::{Row, StateType, limits};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::draft::{Draft, ROOT, too_many_rows};
use crate::formats::findings::Line;
use crate::text::nfc;

/// The events are looked for among this many records.
const MOST_TITLE_ROWS: usize = 20;

/// Whether the first cell reads like a matrix's corner: empty, `State` or `State \ Event`.
pub fn has_corner(record: &Record) -> bool {
    let corner = record.filled().next().filter(|_| record.filled().count() > 1);
    let is_known = |word: &str| matches!(Column::named(word), Some(Column::From | Column::On));
    record.cell(0).is_empty() || corner.is_some_and(|corner| corner.split(['\\', '/']).any(is_known))
}

/// The record with the events. It is taken for one only if the cells below name the states at the side or top.
pub fn header(head: &[Record]) -> Option<usize> {
    let candidates = (0..head.len().min(MOST_TITLE_ROWS)).filter(|&index| {
        let side = side_of(&head[index + 1..]);
        let below = head[index + 1..].iter().map(|record| record.cells.len()).max();
        head[index].cells.len() > side + 1 && below.is_some_and(|width| width <= head[index].cells.len())
    });
    candidates.into_iter().find(|&index| {
        let side = side_of(&head[index + 1..]);
        let is_labelled =
            head[index].cell(side).is_empty() || has_corner(&head[index]) || state_column(&head[index]).is_some();
        let fit = Fit::of(&head[index], &head[index + 1..], side);
        let two_thirds_are_states = fit.at_side.max(fit.at_top) * 3 >= fit.cells * 2;
        fit.cells > 0 && (is_labelled || fit.is_square || two_thirds_are_states)
    })
}

/// The states need not be in the first column, if theirs says so.
fn state_column(top: &Record) -> Option<usize> {
    top.cells.iter().position(|cell| Column::named(cell) == Some(Column::From))
}

/// The first column that is in use.
fn side_of(records: &[Record]) -> usize {
    records.iter().filter_map(|record| record.cells.iter().position(|cell| !cell.is_empty())).min().unwrap_or(0)
}

/// How many of the cells name something at the side, and how many something at the top.
struct Fit {
    cells: usize,
    at_side: usize,
    at_top: usize,
    /// The top repeats the side, so it holds the next states and the cells hold events.
    is_square: bool,
}

impl Fit {
    fn of(top: &Record, below: &[Record], side: usize) -> Fit {
        let (mut side_names, mut top_names) = (Names::default(), Names::default());
        below.iter().for_each(|record| _ = side_names.intern(record.cell(side)));
        top.cells.iter().skip(side + 1).for_each(|name| _ = top_names.intern(name));
        let cells = below.iter().flat_map(|record| record.cells.iter().skip(side + 1)).filter(|cell| !is_nothing(cell));
        let count = |names: &Names| cells.clone().filter(|cell| names.id(split(cell, names).0).is_some()).count();
        let (at_side, at_top) = (count(&side_names), count(&top_names));
        let repeated = top_names.iter().filter(|name| side_names.id(name).is_some()).count();
        Fit { cells: cells.count(), at_side, at_top, is_square: at_side == 0 && repeated * 2 > top_names.len() }
    }
}

/// `Next / action`, unless all of it names a state.
fn split<'c>(cell: &'c str, states: &Names) -> (&'c str, &'c str) {
    let parts = cell.split_once('/').filter(|_| states.id(cell).is_none());
    parts.map_or((cell, ""), |(next, action)| (next.trim(), action.trim()))
}

pub fn read(records: &mut dyn Iterator<Item = Record>, delimiter: u8, draft: &mut Draft) -> Result<(), Error> {
    let Some(mut top) = records.next() else { return Ok(()) };
    let mut below: Vec<Record> = records.take(limits::ROWS + 1).filter(|record| record.cells != top.cells).collect();
    if let Some(past) = records.next() {
        return Err(too_many_rows(past.line));
    }
    if let Some(column) = state_column(&top).filter(|_| !has_corner(&top)) {
        for record in below.iter_mut().chain([&mut top]) {
            record.cells.resize(record.cells.len().max(column + 1), String::new());
            record.cells[..=column].rotate_right(1);
        }
    }
    let side = side_of(&below);
    let fit = Fit::of(&top, &below, side);
    let is_turned = fit.at_top > fit.at_side && !fit.is_square;
    let mut states = States::default();
    if is_turned {
        top.cells.iter().skip(side + 1).try_for_each(|name| states.add(&sources(name), top.line, draft))?;
    }
    // A state with no cells and no arrow to it is more likely a remark under the table.
    let mut targets = Names::default();
    below
        .iter()
        .flat_map(|record| record.cells.iter().skip(side + 1))
        .for_each(|cell| _ = targets.intern(split(cell, &Names::default()).0));
    for record in below.iter().filter(|_| !is_turned) {
        let name = record.cell(side);
        if record.cells.len() > side + 1 || targets.id(name).is_some() || !name.contains(' ') || fit.is_square {
            states.add(&sources(name), record.line, draft)?;
        } else {
            note_skipped(record, draft);
        }
    }
    for record in &below {
        for (index, text) in record.cells.iter().enumerate().skip(side + 1).filter(|(_, text)| !is_nothing(text)) {
            let (across, down, (inside, action)) = (top.cell(index), record.cell(side), split(text, &states.names));
            if across.is_empty() || is_nothing(down) {
                draft.findings.error(record.line, say::sheet_matrix_cell_unheaded(text));
                continue;
            }
            if Column::named(across) == Some(Column::Note) && states.names.id(&nfc(text)).is_none() {
                draft.findings.note(record.line, say::sheet_remark(text));
                continue;
            }
            let (from, on, to) = match () {
                () if fit.is_square => (down, inside, across),
                () if is_turned => (across, down, inside),
                () => (down, across, inside),
            };
            let mut cells = Cells { line: record.line, delimiter, findings: &mut draft.findings };
            let (trigger, when) = cells.on(on);
            let (from, to, action) = (sources(from), cell::targets(to), cells.code(action));
            let row = Row { from, trigger, when, to, action, ..Row::default() };
            for name in row.to.iter().filter(|name| states.names.id(name).is_none()) {
                draft.findings.note(record.line, say::sheet_dead_end(name));
            }
            states.add(&row.to, record.line, draft)?;
            draft.add_row(row, record.line)?;
        }
    }
    Ok(())
}

#[derive(Default)]
struct States {
    names: Names,
}

impl States {
    fn add(&mut self, names: &[String], line: Line, draft: &mut Draft) -> Result<(), Error> {
        for name in names {
            if name != "*" && self.names.id(name).is_none() {
                self.names.intern(name);
                draft.add_state(ROOT, name.clone(), StateType::Plain, line)?;
            }
        }
        Ok(())
    }
}
