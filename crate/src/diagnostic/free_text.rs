//! Constructors that take English. They go when their last caller takes its words from the catalogue.

use super::{Diagnostic, Error, Message, Path, Severity, catalogue};

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        catalogue::definition::free_text(text)
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl Diagnostic {
    pub fn error(code: &'static str, path: &Path, message: impl Into<Message>) -> Self {
        let (severity, keys, message) = (Severity::Error, path.keys(), message.into());
        Self { severity, code, keys, line: None, span: None, message, help: None, fix: None }
    }

    pub fn warning(code: &'static str, path: &Path, message: impl Into<Message>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, path, message) }
    }
}

impl Error {
    pub fn new(code: &'static str, message: &str, help: &str) -> Self {
        Diagnostic::error(code, &Path::ROOT, message).help(help).into()
    }
}
