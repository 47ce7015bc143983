//! Spreadsheets, as CSV or TSV: a list of rows, or a matrix of states and events.

mod cell;
mod columns;
mod grid;
mod list;
mod matrix;
mod prose;
mod write;

use super::draft::Draft;
use super::findings::{Findings, fatal};
use super::format::{Format, Imported};
use super::text::{REPLACEMENT, check_encoding, plain};
use crate::definition::{Definition, Value};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use columns::{Column, Header, Table};
use grid::Record;

const DELIMITERS: [u8; 4] = [b'\t', b',', b';', b'|'];

/// A header is looked for among this many records.
const HEAD: usize = 100;
/// And within this many bytes, while the delimiter is not known.
const HEAD_BYTES: usize = 1 << 20;

/// What parts the cells, if the text is a table of ours.
pub(super) fn delimiter_of(text: &str) -> Option<u8> {
    let start = &text[..text.floor_char_boundary(HEAD_BYTES)];
    let heads =
        DELIMITERS.map(|delimiter| (delimiter, grid::Grid::new(start, delimiter).take(HEAD).collect::<Vec<_>>()));
    let find = |is_table: fn(&[Record]) -> bool| heads.iter().find(|(_, head)| is_table(head)).map(|found| found.0);
    find(has_header).or_else(|| find(|head| matrix::header(head).is_some()))
}

fn has_header(head: &[Record]) -> bool {
    head.iter().any(|record| Header::of(record).is_some())
}

fn no_header() -> Error {
    fatal(1, say::sheet_no_header())
}

pub(super) fn read(text: &str) -> Result<Draft, Error> {
    check_encoding(text, REPLACEMENT)?;
    let mut draft = read_table(text, delimiter_of(text).ok_or_else(no_header)?, None)?;
    draft.in_scene = true;
    prose::translate(&mut draft);
    prose::note_near_twins(&mut draft);
    draft.declare_unknown(false);
    Ok(draft)
}

fn read_table(text: &str, delimiter: u8, assumed: Option<Header>) -> Result<Draft, Error> {
    let mut grid = grid::Grid::new(text, delimiter);
    let head: Vec<Record> = grid.by_ref().take(HEAD).collect();
    let mut draft = Draft::default();
    if assumed.is_some() || has_header(&head) {
        list::read(&mut head.into_iter().chain(&mut grid), assumed, delimiter, &mut draft)?;
    } else {
        let title = matrix::header(&head).ok_or_else(no_header)?;
        head[..title].iter().for_each(|record| list::note_skipped(record, &mut draft));
        matrix::read(&mut head.into_iter().skip(title).chain(&mut grid), delimiter, &mut draft)?;
    }
    grid.finish().map(|()| draft)
}

/// Rows from the clipboard, as they were typed: the machine that takes them checks them. With no header, three
/// columns are from, on and to, and more are from, on, when, to and do.
pub fn import_rows(text: &str) -> Result<Imported, Error> {
    use Column::{Do, From, On, To, When};
    let text = plain(text)?;
    let delimiter = delimiter_of(text);
    let head: Vec<Record> = grid::Grid::new(text, delimiter.unwrap_or(b'\t')).take(HEAD).collect();
    let is_headed = has_header(&head) || head.first().is_some_and(matrix::has_corner);
    let assumed = match head.iter().map(|record| record.cells.len()).max() {
        _ if is_headed => None,
        Some(3) => Some(Header::assumed(Table::Rows, &[From, On, To])),
        Some(4 | 5) => Some(Header::assumed(Table::Rows, &[From, On, When, To, Do])),
        _ => return Err(no_header()),
    };
    let mut draft = read_table(text, delimiter.unwrap_or(b'\t'), assumed)?;
    if !(draft.machine.vars.is_empty()
        && draft.machine.params.is_empty()
        && (draft.nodes.len() == 1 || !has_header(&head)))
    {
        draft.findings.note(None, say::sheet_only_rows());
    }
    let rows = Definition { rows: draft.rows.into_iter().map(|(row, _)| row).collect(), ..Definition::default() };
    Ok(Imported { definition: rows.to_value(), notes: draft.findings.finish()?, format: Format::Tsv })
}

/// The `transitions` of a document for the clipboard, whether or not they would compile.
pub fn export_rows(document: &Value) -> String {
    let definition =
        Definition::read(&mut crate::definition::Reader::default(), document, &crate::diagnostic::Path::ROOT);
    write::tables(&[write::rows(&definition.unwrap_or_default().rows)], b'\t')
}

pub(super) fn write(definition: &Definition, delimiter: u8, findings: &mut Findings) -> String {
    let further = write::further_tables(definition);
    if !further.is_empty() {
        findings.note(None, say::sheet_further_tables());
    } else if !definition.root.name.is_empty() {
        findings.note(None, say::sheet_lacks_name());
    }
    let tables: Vec<_> = std::iter::once(write::rows(&definition.rows)).chain(further).collect();
    // Without the byte order mark, Excel reads the file in a legacy encoding.
    format!("\u{feff}{}", write::tables(&tables, delimiter))
}
