//! Text as records of trimmed cells.

use std::io::Cursor;

use super::cell;
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::findings::{Line, Lines, fatal};

/// A record with something in it.
#[derive(Debug)]
pub struct Record {
    pub line: Line,
    /// Without the empty ones at its end.
    pub cells: Vec<String>,
}

impl Record {
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }
}

pub struct Grid {
    reader: csv::Reader<Cursor<Vec<u8>>>,
    record: csv::StringRecord,
    lines: Lines,
    is_markdown: bool,
    open_quote: Option<Line>,
}

impl Grid {
    pub fn new(text: &str, delimiter: u8) -> Self {
        let (tight, open_quote) = tighten(text, delimiter);
        let lines = Lines::new(&String::from_utf8_lossy(&tight));
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::new(tight));
        Self {
            reader,
            record: csv::StringRecord::new(),
            open_quote: open_quote.map(|at| lines.at(at)),
            lines,
            is_markdown: delimiter == b'|',
        }
    }

    /// An open quote swallows all that follows it, which must not pass unnoticed.
    pub fn finish(self) -> Result<(), Error> {
        self.open_quote.map_or(Ok(()), |line| Err(fatal(line, say::sheet_open_quote())))
    }
}

impl Iterator for Grid {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while self.reader.read_record(&mut self.record).ok()? {
            let mut cells: Vec<String> = self.record.iter().map(cell::unguard).collect();
            if self.is_markdown {
                cells.iter_mut().for_each(|text| *text = cell::unmarked(text));
            }
            cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
            // Markdown rules off a table's header with dashes.
            let is_rule = |cell: &String| cell.bytes().all(|byte| matches!(byte, b'-' | b':'));
            if !cells.iter().all(is_rule) && !cells[0].starts_with("sep=") {
                // The reader's position lies before the empty lines that it skipped.
                let start = self.record.position()?.byte() as usize;
                let bytes = &self.reader.get_ref().get_ref()[start..];
                let skipped = bytes.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
                return Some(Record { line: self.lines.at(start + skipped), cells });
            }
        }
        None
    }
}

/// Removes the spaces before a quoted cell, which would make its quotes part of it. Also gives the place of a quote
/// that is not closed.
fn tighten(text: &str, delimiter: u8) -> (Vec<u8>, Option<usize>) {
    let mut tight = Vec::with_capacity(text.len());
    let (mut cell_start, mut opened, mut just_closed) = (Some(0), None, None);
    for byte in text.bytes() {
        let closed = just_closed.take();
        match (byte, opened) {
            (b'"', Some(_)) => just_closed = opened.take(),
            (_, Some(_)) => {}
            (b'"', None) => {
                opened = cell_start.take().inspect(|&start| tight.truncate(start)).or(closed);
            }
            (b'\r' | b'\n', None) => cell_start = Some(tight.len() + 1),
            _ if byte == delimiter => cell_start = Some(tight.len() + 1),
            (b' ' | b'\t', None) => {}
            _ => cell_start = None,
        }
        tight.push(byte);
    }
    (tight, opened)
}
