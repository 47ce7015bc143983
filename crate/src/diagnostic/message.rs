use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::text::shortened;

/// Characters of one argument that are kept, so that a thousand messages about a huge name stay small.
const LONGEST_TEXT: usize = 1_000;

/// An entry of the catalogue with its arguments. It prints as English.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub(super) id: &'static str,
    /// The entry's template.
    pub(super) english: &'static str,
    pub(super) arguments: Vec<(&'static str, Argument)>,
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
    /// The name of its entry, such as `no_state`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// Each argument with its name.
    pub fn arguments(&self) -> &[(&'static str, Argument)] {
        &self.arguments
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
        self.0.arguments.iter().try_for_each(|(name, argument)| fields.serialize_field(name, argument))?;
        fields.end()
    }
}

/// The types that an entry's parameters may have.
pub(super) trait ToArgument {
    fn to_argument(&self) -> Argument;
}

impl ToArgument for &str {
    fn to_argument(&self) -> Argument {
        Argument::Text(shortened(self, LONGEST_TEXT))
    }
}

impl ToArgument for String {
    fn to_argument(&self) -> Argument {
        self.as_str().to_argument()
    }
}

impl ToArgument for f64 {
    fn to_argument(&self) -> Argument {
        Argument::Number(*self)
    }
}

impl ToArgument for u32 {
    fn to_argument(&self) -> Argument {
        Argument::Number(f64::from(*self))
    }
}

impl ToArgument for usize {
    fn to_argument(&self) -> Argument {
        Argument::Number(*self as f64)
    }
}

impl ToArgument for Message {
    fn to_argument(&self) -> Argument {
        Argument::Message(self.clone())
    }
}

impl<T: ToArgument> ToArgument for &[T] {
    fn to_argument(&self) -> Argument {
        Argument::List(self.iter().map(T::to_argument).collect())
    }
}
