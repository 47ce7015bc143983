//! Fills in the catalogue's templates.

use std::fmt;

use super::{Argument, Message};
use crate::text::{number_text, shortened};

/// Characters of a quoted name that a message shows.
const LONGEST_QUOTED: usize = 60;

/// `{name}` or `{name:style:style}` in a template.
pub(super) struct Gap<'t> {
    pub name: &'t str,
    /// With colons between them.
    pub styles: &'t str,
}

impl<'t> Gap<'t> {
    /// Reads what follows a `{`, as a gap and the text after it. A brace that opens no gap is plain text.
    pub fn read(after_brace: &'t str) -> Option<(Self, &'t str)> {
        let (inside, rest) = after_brace.split_once('}')?;
        let (name, styles) = inside.split_once(':').unwrap_or((inside, ""));
        let is_gap = !name.is_empty() && inside.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_' | b':'));
        is_gap.then_some((Self { name, styles }, rest))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut pieces = self.english.split('{');
        out.write_str(pieces.next().unwrap_or_default())?;
        for piece in pieces {
            let Some((gap, rest)) = Gap::read(piece) else {
                write!(out, "{{{piece}")?;
                continue;
            };
            if let Some((_, argument)) = self.arguments.iter().find(|(name, _)| *name == gap.name) {
                write_argument(argument, gap.styles, out)?;
            }
            out.write_str(rest)?;
        }
        Ok(())
    }
}

fn write_argument(argument: &Argument, styles: &str, out: &mut fmt::Formatter) -> fmt::Result {
    let has = |wanted: &str| styles.split(':').any(|style| style == wanted);
    match argument {
        Argument::Text(text) if has("quoted") => write!(out, "\"{}\"", shortened(text, LONGEST_QUOTED)),
        Argument::Text(text) if has("code") => write!(out, "`{text}`"),
        Argument::Text(text) => out.write_str(text),
        Argument::Number(number) => out.write_str(&number_text(*number)),
        Argument::Message(message) => write!(out, "{message}"),
        Argument::List(items) => items.iter().enumerate().try_for_each(|(index, item)| {
            let is_last = index + 1 == items.len();
            out.write_str(match index {
                0 => "",
                _ if has("arrows") => " → ",
                _ if is_last && has("and") => " and ",
                _ if is_last && has("or") => " or ",
                _ => ", ",
            })?;
            write_argument(item, styles, out)
        }),
    }
}
