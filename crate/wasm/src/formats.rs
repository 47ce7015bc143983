//! Import and export. A machine goes out as JSON text, which JavaScript parses faster than it could be built from here.

use stateyard::formats::{self, Format, Imported};
use wasm_bindgen::prelude::*;

use super::values::{Thrown, document, to_js};

/// Gives `[definition, notes, format]`.
fn imported(Imported { definition, notes, format }: Imported) -> JsValue {
    to_js(&(definition.to_json(), notes, format.name()))
}

#[wasm_bindgen]
pub fn detect_format(text: &str) -> Result<String, Thrown> {
    Ok(formats::detect(text).map(|format| format.name().to_owned())?)
}

#[wasm_bindgen]
pub fn import_machine(text: &str, format: Option<String>) -> Result<JsValue, Thrown> {
    Ok(formats::import(text, format.as_deref().map(Format::named).transpose()?).map(imported)?)
}

/// Gives `[text, notes]`.
#[wasm_bindgen]
pub fn export_machine(input: JsValue, format: &str, machine: Option<String>) -> Result<JsValue, Thrown> {
    let exported = formats::export(&document(input)?, Format::named(format)?, machine.as_deref())?;
    Ok(to_js(&(exported.text, exported.notes)))
}

#[wasm_bindgen]
pub fn import_rows(text: &str) -> Result<JsValue, Thrown> {
    Ok(formats::import_rows(text).map(imported)?)
}

#[wasm_bindgen]
pub fn export_rows(input: JsValue) -> Result<String, Thrown> {
    Ok(formats::export_rows(&document(input)?))
}

#[wasm_bindgen]
pub fn needs(input: JsValue, machine: Option<String>) -> Result<JsValue, Thrown> {
    Ok(to_js(&formats::needs(&document(input)?, machine.as_deref())?))
}
