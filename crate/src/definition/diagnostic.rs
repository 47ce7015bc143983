use std::fmt;
use std::ops::Range;

use serde::Serialize;

use super::{Path, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// One problem: where it is, what it is and what to try.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: &'static str,
    /// Like `transitions[3].when`; empty for the document as a whole.
    pub path: String,
    /// Start and end within the text at `path`, in UTF-16 units.
    pub span: Option<[u32; 2]>,
    /// Starts in lower case and has no full stop.
    pub message: String,
    /// Whole sentences.
    pub help: Option<String>,
    /// Text to put in place of the span, or of the whole value if there is no span.
    pub fix: Option<String>,
}

impl Diagnostic {
    pub fn error(code: &'static str, path: &Path, message: impl Into<String>) -> Self {
        Self::new(code, path, message.into())
    }

    pub fn warning(code: &'static str, path: &Path, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, path, message) }
    }

    #[inline(never)]
    fn new(code: &'static str, path: &Path, message: String) -> Self {
        Self { severity: Severity::Error, code, path: path.to_string(), span: None, message, help: None, fix: None }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn fix(mut self, fix: impl Into<String>) -> Self {
        self.fix = Some(fix.into());
        self
    }

    /// Points at these bytes of `source`.
    pub fn within(mut self, source: &str, bytes: Range<usize>) -> Self {
        self.span = Some([bytes.start, bytes.end].map(|byte| text::utf16_offset(source, byte) as u32));
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.path.is_empty() {
            write!(out, "{}: ", self.path)?;
        }
        write!(out, "{}.", self.message)?;
        self.help.iter().try_for_each(|help| write!(out, " {help}"))
    }
}

/// Why a call was refused or cut short.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// Every problem found. Never empty.
    pub diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// An error about a call, not about a place in a document.
    #[cold]
    #[inline(never)]
    pub fn new(code: &'static str, message: &str, help: &str) -> Self {
        Diagnostic::error(code, &Path::ROOT, message).help(help).into()
    }

    #[cold]
    pub fn out_of_memory() -> Self {
        Self::new("limit", "this needs more memory than can be had", "Use fewer agents, variables or timers.")
    }

    #[cold]
    pub fn too_much_text() -> Self {
        Self::new("limit", "the document is over the limit of 16 MB of text", "Split it into smaller ones.")
    }

    #[cold]
    pub fn nested_too_deep() -> Self {
        let message = "the document contains itself, or is nested past the limit of 200 levels";
        Self::new("limit", message, "Refer to states by name, and nest them at most 64 deep.")
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl From<std::collections::TryReserveError> for Error {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::out_of_memory()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.diagnostics.iter().take(1).try_for_each(|first| first.fmt(out))?;
        match self.diagnostics.len() {
            0 | 1 => Ok(()),
            2 => out.write_str(" (1 more problem is in `diagnostics`.)"),
            count => write!(out, " ({} more problems are in `diagnostics`.)", count - 1),
        }
    }
}

impl std::error::Error for Error {}
