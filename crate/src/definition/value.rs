use std::fmt::Write;

use serde::{Serialize, Serializer};

use crate::diagnostic::Message;
use crate::diagnostic::catalogue::definition as say;
use crate::text;

/// A JSON-like tree, at most 200 deep. Objects keep their order.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `null`
    Null,
    /// `true` or `false`
    Boolean(bool),
    /// NaN stands for what JSON can't hold, such as a function.
    Number(f64),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Value>),
    /// Members as they were written, so a key may come twice.
    Object(Vec<(String, Value)>),
}

impl Value {
    /// An object of those entries that are not null.
    pub fn object<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let present = entries.into_iter().filter(|(_, value)| *value != Value::Null);
        Value::Object(present.map(|(key, value)| (key.to_owned(), value)).collect())
    }

    /// A member of an object. One that is null counts as left out.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let Value::Object(entries) = self else { return None };
        entries.iter().find(|(name, value)| name == key && !matches!(value, Value::Null)).map(|(_, value)| value)
    }

    /// What this is, to follow "found" in a message.
    pub fn term(&self) -> Message {
        match self {
            Value::Null => say::literal("null"),
            Value::Boolean(boolean) => say::literal(&boolean.to_string()),
            Value::Number(number) => say::literal(&text::number_text(*number)),
            Value::Text(text) => say::the_text(text),
            Value::List(_) => say::a_list(),
            Value::Object(_) => say::an_object(),
        }
    }

    /// JSON text with one line for each innermost object, so that a table has a row on each line.
    pub fn to_json(&self) -> String {
        let mut out = String::new();
        self.write_json(&mut out, 0);
        out
    }

    fn write_json(&self, out: &mut String, depth: usize) {
        let (brackets, members): (_, Vec<(Option<&String>, &Value)>) = match self {
            Value::List(items) => (["[", "]"], items.iter().map(|item| (None, item)).collect()),
            Value::Object(entries) => (["{", "}"], entries.iter().map(|(key, item)| (Some(key), item)).collect()),
            Value::Text(text) => return out.push_str(&text::json_string(text)),
            // JSON has no word for infinity, but every reader rounds this to it.
            Value::Number(f64::INFINITY) => return out.push_str("1e999"),
            Value::Number(f64::NEG_INFINITY) => return out.push_str("-1e999"),
            Value::Number(number) => return out.push_str(&text::number_text(*number)),
            Value::Boolean(boolean) => return out.push_str(&boolean.to_string()),
            Value::Null => return out.push_str("null"),
        };
        let is_multiline = members.iter().any(|(_, member)| member.holds_object());
        let new_line = |depth: usize| format!("\n{}", "  ".repeat(depth));
        out.push_str(brackets[0]);
        for (index, (key, member)) in members.iter().enumerate() {
            if index > 0 {
                out.push_str(if is_multiline { "," } else { ", " });
            }
            if is_multiline {
                out.push_str(&new_line(depth + 1));
            }
            if let Some(key) = key {
                let _ = write!(out, "{}: ", text::json_string(key));
            }
            member.write_json(out, depth + 1);
        }
        if is_multiline {
            out.push_str(&new_line(depth));
        }
        out.push_str(brackets[1]);
    }

    fn holds_object(&self) -> bool {
        match self {
            Value::List(items) => items.iter().any(Value::holds_object),
            other => matches!(other, Value::Object(_)),
        }
    }

    /// A hash that ignores notes and the order of keys. Snapshots store it, so it must never change.
    ///
    /// Each kind of value starts from a number of its own, so that `1`, `true` and `[1]` differ.
    pub fn fingerprint(&self) -> u64 {
        fn mix(hash: u64, word: u64) -> u64 {
            (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        }
        let of_text = |text: &str| text.bytes().map(u64::from).fold(4, mix);
        match self {
            Value::Null => 0,
            Value::Boolean(boolean) => mix(1, u64::from(*boolean) << 8),
            Value::Number(number) => mix(3, number.to_bits()),
            Value::Text(text) => of_text(text),
            Value::List(items) => items.iter().map(Value::fingerprint).fold(5, mix),
            Value::Object(entries) => entries
                .iter()
                .filter(|(key, _)| key != "note" && key != "$schema")
                .fold(6, |sum, (key, value)| mix(of_text(key), value.fingerprint()).wrapping_add(sum)),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null => serializer.serialize_none(),
            Value::Boolean(boolean) => serializer.serialize_bool(*boolean),
            Value::Number(number) => serializer.serialize_f64(*number),
            Value::Text(text) => serializer.serialize_str(text),
            Value::List(items) => serializer.collect_seq(items),
            Value::Object(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}

impl From<bool> for Value {
    fn from(boolean: bool) -> Self {
        Value::Boolean(boolean)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Value::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Value::Text(text.to_owned())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Value::Null, Into::into)
    }
}
