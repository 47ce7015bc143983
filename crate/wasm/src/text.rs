//! Gives the library JavaScript's Unicode tables and number formatting, so that the download need not hold Rust's.

use js_sys::RegExp;
use stateyard::internals::{TextServices, set_text_services};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Number)]
    fn parse_number(text: &str) -> f64;

    #[wasm_bindgen(js_name = String)]
    fn number_text(number: f64) -> String;
}

#[wasm_bindgen(start)]
fn start() {
    set_text_services(TextServices { nfc, is_word_character, parse_number, number_text });
}

fn nfc(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

fn is_word_character(character: char, is_first: bool) -> bool {
    thread_local! {
        static CLASSES: [RegExp; 2] = [RegExp::new(r"\p{XID_Continue}", "u"), RegExp::new(r"\p{XID_Start}", "u")];
    }
    CLASSES.with(|classes| classes[usize::from(is_first)].test(character.encode_utf8(&mut [0; 4])))
}
