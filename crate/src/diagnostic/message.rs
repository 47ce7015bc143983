use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::catalogue::Entry;
use super::{Diagnostic, Severity};
use crate::definition::text::shortened;

/// Characters of one argument that are kept, so that a thousand messages about a huge name stay small.
const LONGEST_TEXT: usize = 1_000;

/// An entry of the catalogue with its arguments. It prints as English.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub(super) entry: &'static Entry,
    /// One for each of the entry's parameters.
    arguments: Vec<Argument>,
}

/// What fills a gap in a message. It is the same in every language.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Argument {
    /// A name, a key or a piece of code.
    Text(String),
    /// A count, a row's number or a value.
    Number(f64),
    /// Another entry, such as the one for "a list".
    Message(Message),
    /// Items that each language joins in its own way.
    List(Vec<Argument>),
}

impl Message {
    pub(super) fn new(entry: &'static Entry, arguments: Vec<Argument>) -> Self {
        Self { entry, arguments }
    }

    /// The name of its entry, such as `no_state`.
    pub fn id(&self) -> &'static str {
        self.entry.id
    }

    /// Each argument with its name.
    pub fn arguments(&self) -> impl Iterator<Item = (&'static str, &Argument)> {
        self.entry.parameters.iter().copied().zip(&self.arguments)
    }

    /// A diagnostic about the document as a whole. Its help takes the same arguments.
    pub(super) fn into_diagnostic(
        self,
        severity: Severity,
        code: &'static str,
        help: Option<&'static Entry>,
    ) -> Diagnostic {
        let help = help.map(|entry| Message::new(entry, self.arguments.clone()));
        Diagnostic { severity, code, keys: Vec::new(), line: None, span: None, message: self, help, fix: None }
    }

    /// Writes `id`, `args` and the English `message`, for something that extends a message with fields of its own.
    pub fn serialize_fields<S: SerializeStruct>(&self, fields: &mut S) -> Result<(), S::Error> {
        fields.serialize_field("id", self.id())?;
        fields.serialize_field("args", &NamedArguments(self))?;
        fields.serialize_field("message", &self.to_string())
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Message", 3)?;
        self.serialize_fields(&mut fields)?;
        fields.end()
    }
}

struct NamedArguments<'a>(&'a Message);

impl Serialize for NamedArguments<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Arguments", self.0.arguments.len())?;
        self.0.arguments().try_for_each(|(name, argument)| fields.serialize_field(name, argument))?;
        fields.end()
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Argument::Text(shortened(text, LONGEST_TEXT))
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<f64> for Argument {
    fn from(number: f64) -> Self {
        Argument::Number(number)
    }
}

impl From<u32> for Argument {
    fn from(number: u32) -> Self {
        Argument::Number(number.into())
    }
}

impl From<usize> for Argument {
    fn from(number: usize) -> Self {
        Argument::Number(number as f64)
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Argument::Message(message)
    }
}

impl<T: Clone + Into<Argument>> From<&[T]> for Argument {
    fn from(items: &[T]) -> Self {
        Argument::List(items.iter().cloned().map(Into::into).collect())
    }
}
