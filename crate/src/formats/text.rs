//! A file's text before any format reads it.

use super::findings::{Lines, fatal};
use crate::definition::limits;
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;

/// The text without its byte order mark or Markdown fence, unless it is too long or was decoded wrongly.
pub fn plain(text: &str) -> Result<&str, Error> {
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

/// A forgiving decoder puts this for the bytes of another encoding.
pub const REPLACEMENT: char = '\u{fffd}';

/// Refuses a text with this sign of a wrong encoding in it.
pub fn check_encoding(text: &str, sign: char) -> Result<(), Error> {
    text.find(sign).map_or(Ok(()), |at| Err(fatal(Lines::new(text).at(at), say::import_not_utf8())))
}
