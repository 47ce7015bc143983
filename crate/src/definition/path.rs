use std::fmt;

/// Where a value stands in its document. It lives on the stack, and becomes text only for a diagnostic.
#[derive(Clone, Copy, Debug)]
pub enum Path<'a> {
    /// A path that is already text. The document itself is the empty one.
    Text(&'a str),
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl<'a> Path<'a> {
    pub const ROOT: Path<'static> = Path::Text("");

    pub fn key(&'a self, key: &'a str) -> Path<'a> {
        Path::Key(self, key)
    }

    pub fn index(&'a self, index: usize) -> Path<'a> {
        Path::Index(self, index)
    }
}

/// Prints `transitions[3].when`. A key that could be misread is bracketed as JSON text: `machines["a.b"]`.
impl fmt::Display for Path<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Path::Text(text) => out.write_str(text),
            Path::Index(parent, index) => write!(out, "{parent}[{index}]"),
            Path::Key(parent, key) if key.is_empty() || key.contains(['.', '[', ']', '"', ' ']) => {
                write!(out, "{parent}[{}]", super::text::json_string(key))
            }
            Path::Key(Path::Text(""), key) => out.write_str(key),
            Path::Key(parent, key) => write!(out, "{parent}.{key}"),
        }
    }
}
