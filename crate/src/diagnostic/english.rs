//! Fills in the catalogue's templates.

use std::fmt;

use super::{Argument, Message};
use crate::definition::text::{number_text, quoted};

/// `{name}` or `{name:style:style}` in a template.
pub(super) struct Gap<'t> {
    pub name: &'t str,
    pub styles: Vec<&'t str>,
}

/// The text before the first gap, that gap, and the text after it. A brace that opens no gap is plain text.
pub(super) fn split_at_gap(template: &str) -> Option<(&str, Gap<'_>, &str)> {
    template.match_indices('{').find_map(|(open, _)| {
        let (inside, after) = template[open + 1..].split_once('}')?;
        let is_gap = !inside.is_empty() && inside.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_' | b':'));
        let mut words = inside.split(':');
        is_gap.then(|| (&template[..open], Gap { name: words.next().unwrap_or(""), styles: words.collect() }, after))
    })
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut rest = self.entry.english;
        while let Some((before, gap, after)) = split_at_gap(rest) {
            out.write_str(before)?;
            if let Some((_, argument)) = self.arguments().find(|(name, _)| *name == gap.name) {
                write_argument(argument, &gap.styles, out)?;
            }
            rest = after;
        }
        out.write_str(rest)
    }
}

fn write_argument(argument: &Argument, styles: &[&str], out: &mut fmt::Formatter) -> fmt::Result {
    let has = |style: &str| styles.contains(&style);
    match argument {
        Argument::Text(text) if has("quoted") => out.write_str(&quoted(text)),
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
