//! Text services. In wasm they are JavaScript's, because Rust's would add 88 KB gzipped.

#[cfg(target_arch = "wasm32")]
use crate::bindings::text as host;

#[cfg(not(target_arch = "wasm32"))]
mod host {
    use unicode_normalization::UnicodeNormalization;

    pub fn nfc(text: &str) -> String {
        text.nfc().collect()
    }

    pub fn parse_number(text: &str) -> f64 {
        text.parse().unwrap_or(f64::NAN)
    }

    pub fn number_text(number: f64) -> String {
        number.to_string().replace("inf", "Infinity")
    }
}

/// The form in which names are compared.
pub fn nfc(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { host::nfc(text) }
}

/// The value of a decimal literal that the caller has already checked.
pub fn parse_number(text: &str) -> f64 {
    text.parse::<u32>().map_or_else(|_| host::parse_number(text), f64::from)
}

/// The shortest text that reads back as the same number.
pub fn number_text(number: f64) -> String {
    host::number_text(number)
}

/// User text in double quotes for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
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

/// For a character that input methods and word processors put in place of an ASCII one: that one, and the cause.
pub fn plain_twin(character: char) -> Option<(&'static str, &'static str)> {
    const ASCII: &str =
        "!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";
    const FULL_WIDTH: &str = "a full-width character from an input method";
    const CURLY: &str = "a curly quote, from a word processor or an input method";
    const TYPESET: &str = "a typeset symbol";
    Some(match character {
        '！'..='～' => (&ASCII[character as usize - '！' as usize..][..1], FULL_WIDTH),
        '。' => (".", FULL_WIDTH),
        '、' => (",", FULL_WIDTH),
        '《' | '〈' => ("<", FULL_WIDTH),
        '》' | '〉' => (">", FULL_WIDTH),
        '【' => ("[", FULL_WIDTH),
        '】' => ("]", FULL_WIDTH),
        '\u{3000}' => (" ", FULL_WIDTH),
        '\u{a0}' => (" ", "a non-breaking space"),
        '‘' | '’' => ("'", CURLY),
        '“' | '”' | '「' | '」' => ("\"", CURLY),
        '≤' => ("<=", TYPESET),
        '≥' => (">=", TYPESET),
        '≠' => ("!=", TYPESET),
        '−' | '–' | '—' => ("-", TYPESET),
        '×' => ("*", TYPESET),
        '÷' => ("/", TYPESET),
        _ => return None,
    })
}
