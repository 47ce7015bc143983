//! Mermaid reads text as Markdown and HTML, and writes a character as `#59;`.

use std::fmt::Write;

use crate::text::nfc;

/// Text that shows as itself and ends no statement.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let lower = text.to_ascii_lowercase();
    for (at, letter) in text.char_indices() {
        let (before, after) = (text[..at].chars().next_back(), text[at + letter.len_utf8()..].chars().next());
        let is_between = |test: fn(char) -> bool| before.is_some_and(test) && after.is_some_and(test);
        let is_safe = match letter {
            ' ' => is_between(|other| other != ' '),
            '*' | '%' | '&' => {
                is_between(|other| other == ' ') || (letter == '*' && after == Some('=') && before == Some(' '))
            }
            '_' => is_between(char::is_alphanumeric),
            '<' => matches!(after, Some(' ' | '=')),
            '>' => before == Some(' '),
            '[' => after != Some('['),
            '(' => before != Some(']'),
            ';' | ':' | '#' | '"' | '{' | '}' | '`' | '~' | '$' | '\\' | '\u{fffd}' | '\u{feff}' | 'ﬂ' | '¶' => {
                false
            }
            // Mermaid acts on these words wherever in a line they stand.
            _ if ["direction ", "style", "classdef", "end note"].iter().any(|word| lower[at..].starts_with(word)) => {
                false
            }
            _ => !letter.is_control() && !letter.is_whitespace(),
        };
        if is_safe {
            escaped.push(letter);
        } else {
            let _ = write!(escaped, "#{};", letter as u32);
        }
    }
    escaped
}

const ENTITIES: [(&str, char); 10] = [
    ("quot", '"'),
    ("apos", '\''),
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("nbsp", ' '),
    ("colon", ':'),
    ("semi", ';'),
    ("num", '#'),
    ("rarr", '→'),
];

const TAGS: [&str; 11] = ["br", "b", "i", "u", "em", "strong", "small", "code", "sub", "sup", "center"];

/// The text that Mermaid would show, on one line.
pub fn unescape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut rest = text.trim();
    while let Some(letter) = rest.chars().next() {
        let (length, replacement) = match letter {
            '#' | '&' => entity(rest).map_or((1, Some(letter)), |(length, letter)| (length, Some(letter))),
            '<' | '\\' if tag(rest).is_some() => {
                let (length, is_break) = tag(rest).unwrap_or_default();
                let length = if is_break { rest.len() - rest[length..].trim_start().len() } else { length };
                (length, (is_break && length < rest.len() && !shown.is_empty() && !shown.ends_with(' ')).then_some(' '))
            }
            _ => (letter.len_utf8(), Some(letter)),
        };
        shown.extend(replacement);
        rest = &rest[length..];
    }
    nfc(&shown)
}

fn enclosed(text: &str, end: u8) -> Option<&str> {
    text.bytes().take(16).position(|byte| byte == end).and_then(|at| text.get(1..at))
}

fn entity(text: &str) -> Option<(usize, char)> {
    let name = enclosed(text, b';')?;
    let named = || ENTITIES.iter().find(|entity| entity.0 == name).map(|entity| entity.1);
    let letter = name.trim_start_matches('#').parse().ok().and_then(char::from_u32).or_else(named)?;
    Some((name.len() + 2, letter))
}

/// The length of a formatting tag, and whether it breaks the line.
fn tag(text: &str) -> Option<(usize, bool)> {
    if text.starts_with('\\') {
        return text.starts_with("\\n").then_some((2, true));
    }
    let inside = enclosed(text, b'>')?;
    let name = inside.trim_end_matches([' ', '/']).trim_start_matches('/');
    TAGS.iter().position(|tag| tag.eq_ignore_ascii_case(name)).map(|index| (inside.len() + 2, index == 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_breaks_become_one_space() {
        assert_eq!(
            unescape("<b>Wait</b> <br/> for<BR>input\\nnow #quot;x&gt;1#34;<br />"),
            "Wait for input now \"x>1\""
        );
    }

    #[test]
    fn escaped_text_reads_back() {
        for text in [" a  b ", "<br/>", "#35;", "&amp;", "a\\nb\n", "direction LR", "hp <= 0 and time_in_state * 2 > 1"]
        {
            assert_eq!(unescape(&escape(text)), text);
        }
    }
}
