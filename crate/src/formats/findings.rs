//! What a conversion has to say.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::definition::{Reader, limits};
use crate::diagnostic::catalogue::formats as say;
use crate::diagnostic::{Diagnostic, Error, Message, Path};

/// A line of the imported text, counted from 1.
pub type Line = u32;

/// Something that was not carried over as it stood.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// In the imported text, counted from 1. `None` for the text as a whole, and in an export.
    pub line: Option<Line>,
    /// Whole sentences.
    pub message: Message,
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Note", 4)?;
        fields.serialize_field("line", &self.line)?;
        self.message.serialize_fields(&mut fields)?;
        fields.end()
    }
}

#[derive(Debug, Default)]
pub struct Findings {
    notes: Vec<Note>,
    unlisted: usize,
    errors: Reader,
}

impl Findings {
    pub fn note(&mut self, line: impl Into<Option<Line>>, message: Message) {
        let note = Note { line: line.into(), message };
        if self.notes.len() == limits::DIAGNOSTICS {
            self.unlisted += 1;
        } else if !self.notes.contains(&note) {
            let place = self.notes.partition_point(|other| other.line <= note.line);
            self.notes.insert(place, note);
        }
    }

    /// The text is broken at this line, or a table would behave differently.
    pub fn error(&mut self, line: Line, diagnostic: Diagnostic) {
        self.report(at_line(line, diagnostic));
    }

    /// The format being written can't hold this row. Only the first reason for each row is kept.
    pub fn refuse_row(&mut self, row: u32, diagnostic: Diagnostic) {
        let diagnostic = diagnostic.at(&Path::ROOT.key("transitions").index(row as usize));
        if !self.errors.diagnostics().iter().any(|other| other.keys == diagnostic.keys) {
            self.report(diagnostic);
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.errors.report(diagnostic);
    }

    pub fn has_failed(&self) -> bool {
        !self.errors.diagnostics().is_empty()
    }

    /// Whether there are so many errors that it is no use reading on.
    pub fn is_full(&self) -> bool {
        self.errors.is_full()
    }

    pub fn finish(mut self) -> Result<Vec<Note>, Error> {
        if self.unlisted > 0 {
            self.notes.push(Note { line: None, message: say::more_notes(self.unlisted) });
        }
        self.errors.finish(self.notes)
    }
}

/// In an imported text, a diagnostic's path is its line.
pub fn at_line(line: Line, diagnostic: Diagnostic) -> Diagnostic {
    Diagnostic { keys: Vec::new(), line: Some(line), span: None, fix: None, ..diagnostic }
}

/// An error that ends the reading.
pub fn fatal(line: Line, diagnostic: Diagnostic) -> Error {
    at_line(line, diagnostic).into()
}

/// Finds the line of any byte of a text.
pub struct Lines {
    breaks: Vec<u32>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let is_break = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        Self { breaks: (0..bytes.len()).filter(is_break).map(|at| at as u32).collect() }
    }

    pub fn at(&self, byte: usize) -> Line {
        self.breaks.partition_point(|&at| (at as usize) < byte) as Line + 1
    }
}
