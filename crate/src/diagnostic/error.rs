use std::collections::TryReserveError;
use std::fmt;

use super::Diagnostic;
use super::catalogue::definition as say;

/// Why a call was refused or cut short.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// Every problem found. Never empty.
    pub diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// An allocation failed.
    pub fn out_of_memory() -> Self {
        say::out_of_memory().into()
    }

    /// A document is past the limit on text.
    pub fn too_much_text() -> Self {
        say::too_much_text().into()
    }

    /// A document is past the limit on nesting.
    pub fn nested_too_deep() -> Self {
        say::document_too_deep().into()
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic] }
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::out_of_memory()
    }
}

/// The first problem in full, and how many follow it.
impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some((first, rest)) = self.diagnostics.split_first() else { return Ok(()) };
        match rest.len() {
            0 => first.fmt(out),
            1 => write!(out, "{first} {}", say::one_more_problem()),
            count => write!(out, "{first} {}", say::more_problems(count)),
        }
    }
}

impl std::error::Error for Error {}
