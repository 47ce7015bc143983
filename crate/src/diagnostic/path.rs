use std::fmt;

use serde::Serialize;

use crate::text::json_string;

/// One step down into a document.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Key {
    /// A member of an object.
    Name(String),
    /// An item of a list, from 0.
    Index(usize),
}

/// Where a value stands in its document. It lives on the stack, and is copied only for a diagnostic.
#[derive(Clone, Copy, Debug)]
pub enum Path<'a> {
    /// From the top of the document.
    Keys(&'a [Key]),
    /// A member of the object at that path.
    Key(&'a Path<'a>, &'a str),
    /// An item of the list at that path.
    Index(&'a Path<'a>, usize),
}

impl<'a> Path<'a> {
    /// The document itself.
    pub const ROOT: Path<'static> = Path::Keys(&[]);

    /// A member of the object here.
    pub fn key(&'a self, key: &'a str) -> Path<'a> {
        Path::Key(self, key)
    }

    /// An item of the list here.
    pub fn index(&'a self, index: usize) -> Path<'a> {
        Path::Index(self, index)
    }

    /// Each step from the top of the document.
    pub fn keys(&self) -> Vec<Key> {
        let (mut keys, last) = match *self {
            Path::Keys(keys) => return keys.to_vec(),
            Path::Key(parent, name) => (parent.keys(), Key::Name(name.to_owned())),
            Path::Index(parent, index) => (parent.keys(), Key::Index(index)),
        };
        keys.push(last);
        keys
    }
}

impl Key {
    /// Adds this step to a path's text. A name that could be misread is bracketed as JSON text: `machines["a.b"]`.
    pub(crate) fn append_to(&self, path: &mut String) {
        match self {
            Key::Index(index) => *path += &format!("[{index}]"),
            Key::Name(name) if name.is_empty() || name.contains(['.', '[', ']', '"', ' ']) => {
                *path += &format!("[{}]", json_string(name));
            }
            Key::Name(name) if path.is_empty() => *path += name,
            Key::Name(name) => *path += &format!(".{name}"),
        }
    }
}

/// Prints `transitions[3].when`.
impl fmt::Display for Path<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.keys().iter().for_each(|key| key.append_to(&mut text));
        out.write_str(&text)
    }
}
