//! Which format a text is in.

use super::format::Format;
use super::text::{REPLACEMENT, check_encoding, plain};
use super::{mermaid, sheet, xstate};
use crate::definition::Value;
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::formats as say;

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
    if let Some(refusal) = xstate::refuse_source_code(text) {
        return Err(refusal);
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
