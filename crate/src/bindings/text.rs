//! The text services of [`definition::text`](crate::definition::text), from JavaScript.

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
