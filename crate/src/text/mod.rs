//! Names and numbers as text, for every stage.

mod services;

use services::services;
pub use services::{TextServices, set_text_services};

/// The form in which names are compared.
pub fn nfc(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { (services().nfc)(text) }
}

/// Whether it can stand there in a Unicode identifier.
pub fn is_word_character(character: char, is_first: bool) -> bool {
    match character {
        'a'..='z' | 'A'..='Z' | '_' => true,
        '0'..='9' => !is_first,
        _ => !character.is_ascii() && (services().is_word_character)(character, is_first),
    }
}

/// The value of a decimal literal that the caller has already checked.
pub fn parse_number(text: &str) -> f64 {
    text.parse::<u32>().map_or_else(|_| (services().parse_number)(text), f64::from)
}

/// The shortest text that reads back as the same number.
pub fn number_text(number: f64) -> String {
    (services().number_text)(number)
}

/// At most that many characters, and then `…` if there were more.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", slice(text, &(0..end))),
        None => text.to_owned(),
    }
}

/// `&text[span]`, for code that the core wasm holds. One use of that brings 5 KB of Unicode tables for its panic message.
pub fn slice<'t>(text: &'t str, span: &std::ops::Range<usize>) -> &'t str {
    text.get(span.start..span.end.min(text.len())).unwrap_or("")
}

/// As a JSON string.
pub fn json_string(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            '\0'..' ' => out.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => out.push(character),
        }
    }
    out + "\""
}

/// The offset that JavaScript gives to this byte of the text.
pub fn utf16_offset(text: &str, byte: usize) -> usize {
    text.char_indices().take_while(|&(at, _)| at < byte).map(|(_, character)| character.len_utf16()).sum()
}
