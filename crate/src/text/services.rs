//! The text functions that need big tables. In Rust they are 91 KB of a gzipped wasm file, and a browser has them already.

use std::sync::OnceLock;

use unicode_normalization::UnicodeNormalization;

/// What a wasm32 program that turns on the `host-text` feature supplies in place of the library's own functions.
#[derive(Clone, Copy, Debug)]
pub struct TextServices {
    /// The text in Unicode's Normalization Form C.
    pub nfc: fn(text: &str) -> String,
    /// Whether the character is `XID_Start`, if it is the first of a word, or else `XID_Continue`.
    pub is_word_character: fn(character: char, is_first: bool) -> bool,
    /// The value of a well-formed decimal literal.
    pub parse_number: fn(text: &str) -> f64,
    /// The shortest text that reads back as the same number, as JavaScript writes it.
    pub number_text: fn(number: f64) -> String,
}

static IN_RUST: TextServices = TextServices {
    nfc: |text| text.nfc().collect(),
    is_word_character: |character, is_first| {
        if is_first { unicode_ident::is_xid_start(character) } else { unicode_ident::is_xid_continue(character) }
    },
    parse_number: |text| text.parse().unwrap_or(f64::NAN),
    number_text: |number| ryu_js::Buffer::new().format(number).to_owned(),
};

static FROM_HOST: OnceLock<TextServices> = OnceLock::new();

/// With the `host-text` feature on wasm32, call this once before anything else. Otherwise it has no effect.
pub fn set_text_services(services: TextServices) {
    FROM_HOST.get_or_init(|| services);
}

pub(super) fn services() -> &'static TextServices {
    if cfg!(all(feature = "host-text", target_arch = "wasm32")) {
        FROM_HOST.get().expect("the `host-text` feature needs a call of `set_text_services` first")
    } else {
        &IN_RUST
    }
}
