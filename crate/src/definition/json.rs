//! JSON text to a [`Value`]. `JSON.parse` can't do this job: not every engine says where the text broke.

use hifijson::num::LexWrite as _;
use hifijson::str::LexAlloc as _;
use hifijson::token::Lex as _;
use hifijson::{Error as Broken, Expect, Read as _, SliceLexer};

use super::{LookAlike, Value, limits};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::definition as say;
use crate::text;

impl Value {
    /// Parses JSON text. An error gives the line and column.
    pub fn from_json(source: &str) -> Result<Value, Error> {
        if source.len() > limits::TEXT_BYTES {
            return Err(Error::too_much_text());
        }
        let mut lexer = SliceLexer::new(source.trim_start_matches('\u{feff}').as_bytes());
        let parsed = lexer.exactly_one(SliceLexer::ws_peek, |next, lexer| parse(next, lexer, 0));
        parsed.map_err(|broken| explain(&broken, source, source.len() - lexer.as_slice().len()))
    }
}

fn parse(next: u8, lexer: &mut SliceLexer, depth: usize) -> Result<Value, Broken> {
    if depth > limits::VALUE_DEPTH {
        return Err(Broken::Depth);
    }
    Ok(match next {
        b'n' | b't' | b'f' => {
            let start = lexer.as_slice();
            let word = lexer.null_or_bool();
            if word.is_none() {
                *lexer = SliceLexer::new(start);
            }
            word.ok_or(Expect::Value)?.into()
        }
        // Not JSON, but the reader can say more about it than a line and column.
        b'N' if lexer.strip_prefix(b"NaN") => Value::Number(f64::NAN),
        b'0'..=b'9' | b'-' => Value::Number(text::parse_number(lexer.num_string().validated()?.0)),
        b'"' => Value::Text(lexer.discarded().str_string()?.into_owned()),
        b'[' => {
            let mut items = Vec::new();
            lexer.discarded().seq(b']', SliceLexer::ws_peek, |next, lexer| {
                parse(next, lexer, depth + 1).map(|item| items.push(item))
            })?;
            Value::List(items)
        }
        b'{' => {
            let mut entries = Vec::new();
            lexer.discarded().seq(b'}', SliceLexer::ws_peek, |next, lexer| {
                lexer.expect(|_| Some(next), b'"').ok_or(Expect::String)?;
                let key = lexer.str_string()?.into_owned();
                lexer.expect(SliceLexer::ws_peek, b':').ok_or(Expect::Colon)?;
                parse(lexer.ws_peek().ok_or(Expect::Value)?, lexer, depth + 1).map(|value| entries.push((key, value)))
            })?;
            Value::Object(entries)
        }
        _ => return Err(Expect::Value.into()),
    })
}

fn explain(broken: &Broken, source: &str, offset: usize) -> Error {
    let (before, after) = source.split_at_checked(source.floor_char_boundary(offset)).unwrap_or_default();
    let found = after.chars().next();
    let problem = match (broken, found) {
        (Broken::Depth, _) => return Error::nested_too_deep(),
        _ if source.trim().is_empty() => say::json_empty,
        (_, None) => say::json_ends_early,
        (Broken::Str(_), _) => say::json_bad_string,
        (Broken::Num(_), _) => say::json_bad_number,
        (_, Some(']' | '}')) if before.trim_end().ends_with(',') => say::json_trailing_comma,
        (_, Some('/' | '#')) => say::json_comment,
        (_, Some('\'')) => say::json_single_quote,
        (Broken::Token(Expect::String), _) => say::json_lacks_key,
        (Broken::Token(Expect::Colon), _) => say::json_lacks_colon,
        (Broken::Token(Expect::CommaOrEnd), _) => say::json_lacks_comma,
        (Broken::Token(Expect::Eof), _) => say::json_trailing_text,
        _ => say::json_lacks_value,
    };
    let (mut line, mut column) = (1, 1);
    for character in before.trim_start_matches('\u{feff}').chars() {
        (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
    }
    let here = before.len()..before.len() + found.map_or(0, char::len_utf8);
    let diagnostic = match found.and_then(LookAlike::of) {
        Some(LookAlike { plain, kind }) => {
            say::json_look_alike(line, column, text::slice(source, &here), kind, &plain).fix(&plain)
        }
        None => problem(line, column),
    };
    diagnostic.within(source, here).into()
}
