//! The values that variables, fields and arguments hold, and how each lies in the engine's cells of `f64`.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Value;
use crate::diagnostic::{Message, catalogue};

/// The type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Type {
    /// A 64-bit float.
    Number,
    /// In a cell, 1 or 0.
    Boolean,
    /// In a cell, its number plus one, or 0 for nobody.
    Agent,
    /// Two cells, which are NaN for nowhere.
    Place,
    /// In a cell, a [`Text`].
    Text,
}

impl Type {
    pub(super) const ALL: [Type; 5] = [Type::Number, Type::Boolean, Type::Agent, Type::Place, Type::Text];

    /// As a document writes it.
    pub fn word(self) -> &'static str {
        ["number", "boolean", "agent", "place", "text"][self as usize]
    }

    /// How many cells it takes.
    pub fn width(self) -> usize {
        if self == Type::Place { 2 } else { 1 }
    }

    /// Whether it is a number or a boolean, whose cell means the same everywhere.
    pub fn is_numeric(self) -> bool {
        matches!(self, Type::Number | Type::Boolean)
    }

    /// Whether its cells can be read as the other type's: they are the same, or a number and a boolean.
    pub fn stands_for(self, other: Type) -> bool {
        self == other || self.is_numeric() && other.is_numeric()
    }

    /// 0, false, nobody, nowhere or empty text.
    pub fn nothing(self) -> Scalar {
        Scalar::from_cells(self, [if self == Type::Place { f64::NAN } else { 0.0 }; 2])
    }

    /// As a message calls it: "a number".
    pub fn term(self) -> Message {
        match self {
            Type::Number => catalogue::definition::a_number(),
            Type::Boolean => catalogue::definition::a_boolean(),
            Type::Agent => catalogue::compile::an_agent(),
            Type::Place => catalogue::compile::a_place(),
            Type::Text => catalogue::compile::some_text(),
        }
    }
}

/// The value of a variable or a param.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    /// A 64-bit float.
    Number(f64),
    /// True or false.
    Boolean(bool),
    /// [`Texts`] has its letters.
    Text(Text),
    /// By the number that the scene or the game knows it by. `None` is nobody.
    Agent(Option<u32>),
    /// `[x, y]`, or NaN for nowhere.
    Place([f64; 2]),
}

impl Scalar {
    /// Its type.
    pub fn kind(self) -> Type {
        match self {
            Scalar::Number(_) => Type::Number,
            Scalar::Boolean(_) => Type::Boolean,
            Scalar::Text(_) => Type::Text,
            Scalar::Agent(_) => Type::Agent,
            Scalar::Place(_) => Type::Place,
        }
    }

    /// Its first cell: a boolean is 1 or 0.
    pub fn as_f64(self) -> f64 {
        match self {
            Scalar::Number(number) | Scalar::Place([number, _]) => number,
            Scalar::Boolean(boolean) => f64::from(u8::from(boolean)),
            Scalar::Text(text) => text.as_f64(),
            Scalar::Agent(agent) => agent.map_or(0.0, |agent| f64::from(agent) + 1.0),
        }
    }

    /// As the engine stores it. Only a place uses the second cell.
    pub fn cells(self) -> [f64; 2] {
        if let Scalar::Place(place) = self { place } else { [self.as_f64(), 0.0] }
    }

    /// The inverse of [`cells`](Self::cells).
    pub fn from_cells(kind: Type, cells: [f64; 2]) -> Scalar {
        match kind {
            Type::Number => Scalar::Number(cells[0]),
            Type::Boolean => Scalar::Boolean(cells[0] != 0.0),
            Type::Text => Scalar::Text(Text::from_f64(cells[0])),
            Type::Agent => Scalar::Agent((cells[0] as u32).checked_sub(1)),
            Type::Place => Scalar::Place(cells),
        }
    }

    /// As the value of an event's field of that type. A number and a boolean stand for each other there, and so do
    /// nobody and nowhere, since both are written as null.
    pub fn fitted(self, kind: Type) -> Option<Scalar> {
        match (self, kind) {
            (Scalar::Agent(None), Type::Place) => Some(kind.nothing()),
            _ => self.kind().stands_for(kind).then(|| Scalar::from_cells(kind, self.cells())),
        }
    }

    /// Whether it is true or false.
    pub fn is_boolean(self) -> bool {
        matches!(self, Scalar::Boolean(_))
    }

    /// One cell, as a value of the same type as this one.
    pub fn with(self, stored: f64) -> Scalar {
        Scalar::from_cells(self.kind(), [stored; 2])
    }
}

impl From<f64> for Scalar {
    fn from(number: f64) -> Self {
        Scalar::Number(number)
    }
}

impl From<bool> for Scalar {
    fn from(boolean: bool) -> Self {
        Scalar::Boolean(boolean)
    }
}

/// Text, as a hash of its letters that fits in a cell. It is the same in every program, so an edit, a snapshot or an
/// event to another machine has nothing to translate. Two different texts are taken as equal once in 2⁵³.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(u64);

impl Text {
    /// `letters` should be in NFC. Empty text is 0. Snapshots store the result, so it must never change.
    pub fn of(letters: &str) -> Text {
        let mix = |hash: u64, byte: u8| {
            let product = (hash ^ (u64::from(byte) + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (product ^ product >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(29)
        };
        Text(letters.bytes().fold(0, mix) >> (64 - f64::MANTISSA_DIGITS))
    }

    /// Its cell.
    pub fn as_f64(self) -> f64 {
        self.0 as f64
    }

    /// The text in a cell.
    pub fn from_f64(cell: f64) -> Text {
        Text(cell as u64)
    }
}

/// The letters of each [`Text`] that is known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Texts(FxHashMap<Text, String>);

impl Texts {
    /// `letters` should be in NFC.
    pub fn add(&mut self, letters: &str) -> Text {
        let text = Text::of(letters);
        if self.get(text).is_none() {
            self.0.insert(text, letters.to_owned());
        }
        text
    }

    /// Adds all that another has.
    pub fn add_all(&mut self, other: &Texts) {
        other.iter().for_each(|(_, letters)| _ = self.add(letters));
    }

    /// Empty text is always known.
    pub fn get(&self, text: Text) -> Option<&str> {
        if text == Text::default() { Some("") } else { self.0.get(&text).map(String::as_str) }
    }

    /// In no fixed order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Text, &str)> {
        self.0.iter().map(|(&text, letters)| (text, letters.as_str()))
    }

    /// Forgets those that `keep` does not take.
    pub fn retain(&mut self, mut keep: impl FnMut(Text) -> bool) {
        self.0.retain(|&text, _| keep(text));
    }

    /// A value as data. An agent is `{agent: number}` and a place `{x, y}`; nobody and nowhere are null.
    pub fn value(&self, scalar: Scalar) -> Value {
        match scalar {
            Scalar::Number(number) => number.into(),
            Scalar::Boolean(boolean) => boolean.into(),
            Scalar::Text(text) => self.get(text).unwrap_or_default().into(),
            Scalar::Agent(Some(agent)) => Value::Object(vec![("agent".into(), f64::from(agent).into())]),
            Scalar::Place([x, y]) if !x.is_nan() => Value::Object(vec![("x".into(), x.into()), ("y".into(), y.into())]),
            Scalar::Agent(None) | Scalar::Place(_) => Value::Null,
        }
    }
}
