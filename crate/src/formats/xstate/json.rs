//! The values of a JSON text, each with its line.

use rustc_hash::FxHashMap;

use crate::analysis::lenient::{entries, text};
use crate::definition::Value;
use crate::formats::findings::{Line, Lines};

/// Knows the line of each key. Values are told apart by where they lie in memory.
pub struct Places(FxHashMap<usize, Line>);

impl Places {
    /// A value keeps its keys in order, so the nth key in it is the nth in the text that it was read from.
    pub fn new(text: &str, value: &Value) -> Self {
        let lines = Lines::new(text);
        let (mut keys, mut string_start, mut is_open, mut is_escaped) = (Vec::new(), 0, false, false);
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = true,
                b'"' => (is_open, string_start) = (!is_open, at),
                b':' if !is_open => keys.push(lines.at(string_start)),
                _ => {}
            }
        }
        let mut places = Places(FxHashMap::default());
        places.visit(value, 1, &mut keys.into_iter().peekable());
        places
    }

    fn visit(&mut self, value: &Value, line: Line, keys: &mut std::iter::Peekable<std::vec::IntoIter<Line>>) {
        self.0.insert(std::ptr::from_ref(value).addr(), line);
        match value {
            Value::Object(entries) => {
                entries.iter().for_each(|(_, member)| self.visit(member, keys.next().unwrap_or(line), keys))
            }
            Value::List(items) => items.iter().for_each(|item| {
                let first_key = keys.peek().copied().filter(|_| !entries(Some(item)).is_empty());
                self.visit(item, first_key.unwrap_or(line), keys);
            }),
            _ => {}
        }
    }

    pub fn line(&self, value: &Value) -> Line {
        self.0.get(&std::ptr::from_ref(value).addr()).copied().unwrap_or(1)
    }
}

/// XState takes one thing wherever it takes a list of them.
pub fn items(value: Option<&Value>) -> &[Value] {
    match value {
        None => &[],
        Some(Value::List(items)) => items,
        Some(value) => std::slice::from_ref(value),
    }
}

/// A guard, action, event or actor is a name, or an object with one.
pub fn type_of(value: &Value) -> Option<&str> {
    text(Some(value))
        .or(text(value.get("name")).filter(|_| text(value.get("type")) == Some("xstate.guard")))
        .or(text(value.get("type")))
}

/// Whether any object in the value has one of these keys, outside the data that a machine carries.
pub fn has_key(value: &Value, keys: &[&str]) -> bool {
    let is_data = |key: &str| matches!(key, "context" | "meta" | "params" | "input");
    match value {
        Value::List(items) => items.iter().any(|item| has_key(item, keys)),
        _ => entries(Some(value)).iter().any(|(key, member)| match key.as_str() {
            "states" | "on" => {
                entries(Some(member)).iter().any(|(name, inner)| name.is_empty() || has_key(inner, keys))
            }
            key => keys.contains(&key) || (!is_data(key) && has_key(member, keys)),
        }),
    }
}
