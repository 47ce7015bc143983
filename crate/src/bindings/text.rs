//! The text services of [`definition::text`](crate::definition::text), from JavaScript.

use js_sys::RegExp;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Number)]
    pub fn parse_number(text: &str) -> f64;

    #[wasm_bindgen(js_name = String)]
    pub fn number_text(number: f64) -> String;
}

pub fn nfc(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

pub fn is_word_character(character: char, is_first: bool) -> bool {
    thread_local! {
        static CLASSES: [RegExp; 2] = [RegExp::new(r"\p{XID_Continue}", "u"), RegExp::new(r"\p{XID_Start}", "u")];
    }
    CLASSES.with(|classes| classes[usize::from(is_first)].test(character.encode_utf8(&mut [0; 4])))
}
