//! JSON text to a [`Value`]. `JSON.parse` can't do this job: not every engine says where the text broke.

use hifijson::num::LexWrite as _;
use hifijson::str::LexAlloc as _;
use hifijson::token::Lex as _;
use hifijson::{Error as Broken, Expect, Read as _, SliceLexer};

use super::{Diagnostic, Error, Path, Value, limits, text};

impl Value {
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
    let twin = found.and_then(text::plain_twin);
    let (problem, help) = match (broken, found) {
        (Broken::Depth, _) => return Error::nested_too_deep(),
        _ if source.trim().is_empty() => ("the text is empty", "Start with {."),
        (_, None) => ("the text ends too soon", "Look for a missing closing quote or bracket."),
        (Broken::Str(_), _) => ("a string can't hold this", "Close the quote, and write \\n and \\\\ in a string."),
        (Broken::Num(_), _) => ("a number is not complete", "Write it like -0.5 or 1e3."),
        (_, Some(']' | '}')) if before.trim_end().ends_with(',') => ("a comma comes last", "Remove that comma."),
        (_, Some('/' | '#')) => ("JSON has no comments", "Put the remark under a \"note\" key."),
        (_, Some('\'')) => ("JSON has no single quotes", "Use double quotes."),
        (Broken::Token(Expect::String), _) => ("expected a key", "Put the key in double quotes."),
        (Broken::Token(Expect::Colon), _) => ("expected a colon", "Write \"key\": value."),
        (Broken::Token(Expect::CommaOrEnd), _) => ("expected a comma or a closing bracket", "Add the missing one."),
        (Broken::Token(Expect::Eof), _) => ("text follows the document", "Look for one closing bracket too many."),
        _ => ("expected a value", "Put text in double quotes."),
    };
    let (mut line, mut column) = (1, 1);
    for character in before.trim_start_matches('\u{feff}').chars() {
        (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
    }
    let here = before.len()..before.len() + found.map_or(0, char::len_utf8);
    let at = |problem: &str| {
        let message = format!("broken JSON at line {line}, column {column}: {problem}");
        Diagnostic::error("json", &Path::ROOT, message).within(source, here.clone())
    };
    match twin {
        Some((plain, cause)) => {
            let problem = format!("`{}` is {cause}", text::slice(source, &here));
            at(&problem).help(format!("Type `{plain}` instead.")).fix(plain).into()
        }
        None => at(problem).help(help).into(),
    }
}
