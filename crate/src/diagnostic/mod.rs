//! What Stateyard has to say, as data. The English is in the [`catalogue`], and nowhere else.

pub mod catalogue;
mod english;
mod error;
mod message;
mod path;

use std::fmt;
use std::ops::Range;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::text;
pub use error::Error;
pub use message::{Argument, Message};
pub use path::{Key, Path};

/// Whether a problem stops a document from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The document or the call is refused.
    Error,
    /// It runs, but most likely not as its author meant.
    Warning,
}

/// One problem: where it is, what it is and what to try.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// The kind of problem, such as `unknown-state`. Many messages share one code.
    pub code: &'static str,
    /// The way from the top of the document to the value; empty for the document or the call as a whole.
    pub keys: Vec<Key>,
    /// In an imported text, which has no keys: the line, counted from 1.
    pub line: Option<u32>,
    /// Start and end within the text at `keys`, in UTF-16 units.
    pub span: Option<[u32; 2]>,
    /// What is wrong. It starts in lower case and has no full stop.
    pub message: Message,
    /// What to try, in whole sentences.
    pub help: Option<Message>,
    /// Text to put in place of the span, or of the whole value if there is no span.
    pub fix: Option<String>,
}

impl Diagnostic {
    /// Where it is, as text: `transitions[3].when`, `line 7`, or nothing.
    pub fn path(&self) -> String {
        match self.line {
            Some(line) => catalogue::definition::line(line).to_string(),
            None => Path::Keys(&self.keys).to_string(),
        }
    }

    /// Places it at a value of the document.
    pub fn at(mut self, path: &Path) -> Self {
        self.keys = path.keys();
        self
    }

    /// Points at these bytes of `source`, which is the text at its keys.
    pub fn within(mut self, source: &str, bytes: Range<usize>) -> Self {
        self.span = Some([bytes.start, bytes.end].map(|byte| text::utf16_offset(source, byte) as u32));
        self
    }

    /// Says what to try, in place of the help that its catalogue entry has.
    pub fn help(mut self, help: Message) -> Self {
        self.help = Some(help);
        self
    }

    /// Gives the message an argument that its sentence leaves out, for an editor to act on.
    pub(crate) fn detail(mut self, name: &'static str, argument: Argument) -> Self {
        self.message.arguments.push((name, argument));
        self
    }

    /// Offers text to put in its place.
    pub fn fix(mut self, fix: &str) -> Self {
        self.fix = Some(fix.to_owned());
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let path = self.path();
        if !path.is_empty() {
            write!(out, "{path}: ")?;
        }
        write!(out, "{}.", self.message)?;
        self.help.iter().try_for_each(|help| write!(out, " {help}"))
    }
}

/// As JavaScript gets it: the data, and beside it the English.
impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Diagnostic", 11)?;
        fields.serialize_field("severity", &self.severity)?;
        fields.serialize_field("code", self.code)?;
        fields.serialize_field("path", &self.path())?;
        fields.serialize_field("keys", &self.keys)?;
        fields.serialize_field("span", &self.span)?;
        self.message.serialize_fields(&mut fields)?;
        fields.serialize_field("help", &self.help.as_ref().map(Message::to_string))?;
        fields.serialize_field("advice", &self.help)?;
        fields.serialize_field("fix", &self.fix)?;
        fields.end()
    }
}
