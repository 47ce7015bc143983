//! What a conversion has to say.

use serde::Serialize;

use crate::definition::{Diagnostic, Error, Path, Reader, limits};

/// A line of the imported text, counted from 1.
pub type Line = u32;

/// Something that was not carried over as it stood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    pub line: Option<Line>,
    /// Whole sentences.
    pub message: String,
}

#[derive(Debug, Default)]
pub struct Findings {
    notes: Vec<Note>,
    unlisted: usize,
    errors: Reader,
}

impl Findings {
    pub fn note(&mut self, line: impl Into<Option<Line>>, message: String) {
        self.push(Note { line: line.into(), message });
    }

    #[inline(never)]
    fn push(&mut self, note: Note) {
        if self.notes.len() == limits::DIAGNOSTICS {
            self.unlisted += 1;
        } else if !self.notes.contains(&note) {
            let place = self.notes.partition_point(|other| other.line <= note.line);
            self.notes.insert(place, note);
        }
    }

    /// The text is broken at this line.
    pub fn error(&mut self, line: Line, message: &str, help: &str) {
        self.report(at_line(line, Diagnostic::error("syntax", &Path::ROOT, message).help(help)));
    }

    /// The text is sound at this line, but a table would behave differently.
    pub fn refuse(&mut self, line: Line, message: &str, help: &str) {
        self.report(at_line(line, Diagnostic::error("unsupported", &Path::ROOT, message).help(help)));
    }

    /// The format being written can't hold this row.
    pub fn refuse_row(&mut self, row: u32, message: &str, help: &str) {
        let diagnostic = Diagnostic::error("unsupported", &Path::ROOT.key("transitions").index(row as usize), message);
        if !self.errors.diagnostics().iter().any(|other| other.keys == diagnostic.keys) {
            self.report(diagnostic.help(help));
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
            let message = format!("{} more notes are past the limit of 1,000.", self.unlisted);
            self.notes.push(Note { line: None, message });
        }
        self.errors.finish(self.notes)
    }
}

/// In an imported text, a diagnostic's path is its line.
pub fn at_line(line: Line, diagnostic: Diagnostic) -> Diagnostic {
    Diagnostic { keys: Vec::new(), line: Some(line), span: None, fix: None, ..diagnostic }
}

/// An error that ends the reading.
#[cold]
pub fn fatal(code: &'static str, line: Line, message: &str, help: &str) -> Error {
    at_line(line, Diagnostic::error(code, &Path::ROOT, message).help(help)).into()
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
