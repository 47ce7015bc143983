//! Any name as an XML id and back. A character that an id can't hold is written `_x0020_`, as SQL and .NET do.

use std::fmt::Write;

use unicode_ident::{is_xid_continue, is_xid_start};

use crate::text::nfc;

const DONE: &str = "done.state.";

/// What a variable can't be named in a processor's JavaScript.
const RESERVED: &str = "In Math Infinity NaN undefined null arguments eval await break case catch class const continue \
    debugger default delete do enum export extends finally for function implements import in instanceof interface let \
    new package private protected public return static super switch this throw try typeof var void while with yield \
    _event _name _sessionid _ioprocessors _x held chance lerp random round";

/// `is_plain` says which characters may stand at a place. It is told whether that is the first and the last.
fn encode(name: &str, is_plain: impl Fn(char, bool, bool) -> bool) -> String {
    let mut id = String::with_capacity(name.len());
    for (at, letter) in name.char_indices() {
        if is_plain(letter, at == 0, at + letter.len_utf8() == name.len()) && escape_at(&name[at..]).is_none() {
            id.push(letter);
        } else {
            let _ = write!(id, "_x{:04X}_", letter as u32);
        }
    }
    id
}

/// XML allows these beyond ASCII in a name, but for a few that Unicode counts as letters.
fn is_name_letter(letter: char) -> bool {
    is_xid_continue(letter) && !matches!(letter, 'ª' | 'µ' | 'º' | '\u{2054}')
}

pub fn state(name: &str) -> String {
    let is_wrapper = name == super::WRAPPER;
    encode(name, |letter, is_first, is_last| match letter {
        _ if is_first => (is_xid_start(letter) || letter == '_') && is_name_letter(letter) && !is_wrapper,
        '.' => !is_last,
        _ => is_name_letter(letter) || letter == '-',
    })
}

/// An event's name, without the `.*` of a pattern.
pub fn event(name: &str) -> String {
    if let Some(finished) = name.strip_prefix(DONE) {
        return format!("{DONE}{}", state(finished));
    }
    encode(name, |letter, _, is_last| {
        is_name_letter(letter) || matches!(letter, '-' | ':') || (letter == '.' && !is_last)
    })
}

pub fn variable(name: &str) -> String {
    let is_reserved = RESERVED.split(' ').any(|word| word == name);
    encode(name, |_, is_first, _| !(is_first && is_reserved))
}

/// The character that the text starts by standing for, and how long that is.
fn escape_at(text: &str) -> Option<(char, usize)> {
    let rest = text.strip_prefix("_x")?;
    let digits = rest.bytes().take(7).position(|byte| !byte.is_ascii_hexdigit()).filter(|&count| count >= 4)?;
    let letter = char::from_u32(u32::from_str_radix(&rest[..digits], 16).ok()?)?;
    // The closing `_` is not checked: `encode` may yet put one there, as the start of the next escape.
    Some((letter, "_x_".len() + digits))
}

pub fn decode(id: &str) -> String {
    let (mut name, mut rest) = (String::with_capacity(id.len()), id);
    while let Some(first) = rest.chars().next() {
        let escape = escape_at(rest).filter(|(_, length)| rest.as_bytes()[length - 1] == b'_');
        let (letter, length) = escape.unwrap_or((first, first.len_utf8()));
        name.push(letter);
        rest = &rest[length..];
    }
    nfc(&name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back() {
        assert_eq!(state("1st try."), "_x0031_st_x0020_try_x002E_");
        for name in ["a b", "_x0020_", "_x0020 ", "巡逻", "😀", "a.b", "<&>"] {
            assert_eq!([decode(&state(name)), decode(&event(name))], [name, name]);
        }
    }
}
