//! Which format a text is in.

use super::findings::{Lines, fatal};
use super::{Format, mermaid, sheet, xstate};
use crate::definition::{Error, Value, limits};
use crate::diagnostic::catalogue::formats as say;

/// The text without its byte order mark or Markdown fence, unless it is too long or was decoded wrongly.
pub(super) fn plain(text: &str) -> Result<&str, Error> {
    if text.len() > limits::TEXT_BYTES {
        return Err(Error::too_much_text());
    }
    // UTF-16 that was read as UTF-8.
    check_encoding(text, '\0')?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(unfenced(text).unwrap_or(text))
}

/// What a lone Markdown code block holds, from the end of its first line, so that lines keep their numbers.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("```").filter(|inside| !inside.contains("\n```"))?;
    inside.get(inside.find('\n')?..)
}

/// Recognises a format by its content. Broken JSON counts as our own, so that its reader says where it broke.
pub fn detect(text: &str) -> Result<Format, Error> {
    let text = plain(text)?;
    let start = text.trim_start();
    if start.starts_with('{') {
        let is_xstate = Value::from_json(text).is_ok_and(|value| xstate::is_config(&value));
        return Ok(if is_xstate { Format::Xstate } else { Format::Json });
    }
    if mermaid::is_present(text) {
        return Ok(Format::Mermaid);
    }
    if start.starts_with('<') {
        return Ok(Format::Scxml);
    }
    if text.contains("createMachine(") {
        return Err(xstate::source_code());
    }
    if (start.starts_with("//") || start.starts_with("/*")) && start.trim_end().ends_with('}') {
        return Ok(Format::Json);
    }
    match sheet::delimiter_of(text) {
        Some(b'\t') => Ok(Format::Tsv),
        Some(_) => Ok(Format::Csv),
        None if text.contains(REPLACEMENT) => check_encoding(text, REPLACEMENT).map(|()| Format::Csv),
        None if start.is_empty() => Err(say::import_empty().help(say::known_formats()).into()),
        None => Err(say::format_unknown().help(say::known_formats()).into()),
    }
}

/// A forgiving decoder puts this for the bytes of another encoding.
pub(super) const REPLACEMENT: char = '\u{fffd}';

pub(super) fn check_encoding(text: &str, sign: char) -> Result<(), Error> {
    text.find(sign).map_or(Ok(()), |at| Err(fatal(Lines::new(text).at(at), say::not_utf8())))
}
