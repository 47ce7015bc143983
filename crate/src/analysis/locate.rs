//! From a diagnostic's path and span to a place in JSON text.

use std::ops::Range;

use hifijson::str::LexAlloc as _;
use hifijson::token::Lex as _;
use hifijson::{Expect, SliceLexer};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::names::words::byte_offset;
use crate::definition::Value;
use crate::diagnostic::Key;
use crate::text::nfc;

/// Codes that are about a key, and not about its value.
const ABOUT_KEYS: [&str; 5] = ["unknown-key", "bad-name", "reserved", "unused-variable", "conflict"];

/// A diagnostic as JavaScript hands it back: all text, since a caller may have made it or translated it.
#[derive(Clone, Debug)]
pub struct Remark {
    /// `error` or `warning`.
    pub severity: String,
    /// Such as `unknown-key`.
    pub code: String,
    /// Like `transitions[3].when`.
    pub path: String,
    /// Within the text at `path`, in UTF-16 units.
    pub span: Option<[u32; 2]>,
    /// What is wrong.
    pub message: String,
    /// What to try.
    pub help: Option<String>,
}

impl From<&Value> for Remark {
    fn from(diagnostic: &Value) -> Self {
        let text = |key| super::lenient::text(diagnostic.get(key)).map(str::to_owned);
        let [severity, code, path, message] =
            ["severity", "code", "path", "message"].map(|key| text(key).unwrap_or_default());
        let ends = if let Some(Value::List(ends)) = diagnostic.get("span") { ends.as_slice() } else { &[] };
        let span = if let &[Value::Number(start), Value::Number(end)] = ends {
            Some([start as u32, end as u32])
        } else {
            None
        };
        Self { severity, code, path, span, message, help: text("help") }
    }
}

/// A place in JSON text.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Location {
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// In UTF-16 units of the whole text.
    pub span: [u32; 2],
    /// The same span in bytes.
    #[serde(skip)]
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug)]
struct Found {
    key: Option<Range<usize>>,
    value: Range<usize>,
}

/// Where each remark points. One about something that is missing points at what lacks it.
pub fn locate(text: &str, remarks: &[Remark]) -> Vec<Location> {
    let paths: Vec<String> = remarks.iter().map(|remark| nfc(&remark.path)).collect();
    let wanted = paths.iter().flat_map(|path| ancestors(path)).map(|path| (path, None)).collect();
    let mut search = Search { text, wanted };
    // Checking first also bounds the depth of the search.
    if Value::from_json(text).is_ok() {
        let mut lexer = SliceLexer::new(text.trim_start_matches('\u{feff}').as_bytes());
        let _ = lexer.exactly_one(SliceLexer::ws_peek, |next, lexer| search.value(next, lexer, "", None));
    }
    place(text, remarks.iter().zip(&paths).map(|(remark, path)| search.bytes_of(remark, path)))
}

/// The path, then ever shorter ones down to the document's.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| &path[..path.rfind(['.', '[']).unwrap_or(0)]))
}

struct Search<'t> {
    text: &'t str,
    wanted: FxHashMap<&'t str, Option<Found>>,
}

impl Search<'_> {
    fn offset(&self, lexer: &SliceLexer) -> usize {
        self.text.len() - lexer.as_slice().len()
    }

    fn value(
        &mut self,
        next: u8,
        lexer: &mut SliceLexer,
        path: &str,
        key: Option<Range<usize>>,
    ) -> Result<(), hifijson::Error> {
        let (start, mut count) = (self.offset(lexer), 0);
        let below = |key: Key| {
            let mut inner = path.to_owned();
            key.append_to(&mut inner);
            inner
        };
        match self.wanted.contains_key(path).then_some(next) {
            Some(b'[') => lexer.discarded().seq(b']', SliceLexer::ws_peek, |next, lexer| {
                count += 1;
                self.value(next, lexer, &below(Key::Index(count - 1)), None)
            })?,
            Some(b'{') => lexer.discarded().seq(b'}', SliceLexer::ws_peek, |_, lexer| {
                let key_start = self.offset(lexer);
                let name = nfc(&lexer.discarded().str_string()?);
                let key = key_start..self.offset(lexer);
                lexer.expect(SliceLexer::ws_peek, b':').ok_or(Expect::Colon)?;
                self.value(lexer.ws_peek().ok_or(Expect::Value)?, lexer, &below(Key::Name(name)), Some(key))
            })?,
            _ => hifijson::ignore::parse(next, lexer)?,
        }
        let value = start..self.offset(lexer);
        if let Some(found) = self.wanted.get_mut(path) {
            *found = Some(Found { key, value });
        }
        Ok(())
    }

    fn bytes_of(&self, remark: &Remark, path: &str) -> Range<usize> {
        let nearest = ancestors(path).find_map(|outer| Some((outer == path, self.wanted.get(outer)?.clone()?)));
        let Some((is_exact, Found { key, value })) = nearest else {
            let [start, end] = remark.span.filter(|_| path.is_empty()).unwrap_or_default();
            return byte_offset(self.text, start)..byte_offset(self.text, end.max(start));
        };
        let written = &self.text[value.clone()];
        match (key, remark.span) {
            (_, Some([start, end])) if is_exact && written.starts_with('"') => {
                value.start + within_string(written, start)..value.start + within_string(written, end.max(start))
            }
            (Some(key), _) if is_exact && ABOUT_KEYS.contains(&remark.code.as_str()) => key,
            // Of something that takes many lines, only the first is marked.
            (key, _) if written.contains('\n') => key.unwrap_or(value.start..value.start + 1),
            _ => value,
        }
    }
}

/// The byte of a JSON string, as written with its quotes and escapes, at an offset into what it stands for.
fn within_string(written: &str, mut units: u32) -> usize {
    let mut byte = 1;
    while units > 0 && byte < written.len() - 1 {
        let character = written[byte..].chars().next().unwrap_or_default();
        units = units.saturating_sub(character.len_utf16() as u32);
        byte += match written.as_bytes()[byte..] {
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => character.len_utf8(),
        };
    }
    byte
}

/// Counts lines and columns for all the ranges in one pass over the text.
fn place(text: &str, ranges: impl Iterator<Item = Range<usize>>) -> Vec<Location> {
    let mut locations: Vec<Location> = ranges.map(|bytes| Location { bytes, ..Location::default() }).collect();
    // Each end of each range: its byte, the index of its location, and 0 for a start or 1 for an end.
    let ends = |(index, it): (usize, &Location)| [(it.bytes.start, index, 0), (it.bytes.end, index, 1)];
    let mut stops: Vec<(usize, usize, usize)> = locations.iter().enumerate().flat_map(ends).collect();
    stops.sort_unstable();
    let (mut byte, mut units, mut line, mut column) = (0, 0, 1, 1);
    for (next, index, end) in stops {
        let location = &mut locations[index];
        for character in text[byte..next].chars() {
            units += character.len_utf16() as u32;
            match character {
                '\n' => (line, column) = (line + 1, 1),
                '\u{feff}' if units == 1 => {}
                _ => column += 1,
            }
        }
        byte = next;
        location.span[end] = units;
        if end == 0 {
            (location.line, location.column) = (line, column);
        }
    }
    locations
}
