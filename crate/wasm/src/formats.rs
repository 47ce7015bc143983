//! Import and export. A machine goes out as JSON text, which JavaScript parses faster than it could be built from here.

use stateyard::definition::Value;
use stateyard::formats::{self, Format, Imported};
use wasm_bindgen::prelude::*;

use super::values::{Thrown, document, to_js};

fn to_json(Imported { definition, notes, format }: Imported) -> String {
    let note = |note: formats::Note| {
        Value::Object(vec![
            ("line".into(), note.line.map(f64::from).into()),
            ("message".into(), Value::Text(note.message)),
        ])
    };
    let notes = Value::List(notes.into_iter().map(note).collect());
    Value::object([("definition", definition), ("notes", notes), ("format", format.name().into())]).to_json()
}

#[wasm_bindgen]
pub fn detect_format(text: &str) -> Result<String, Thrown> {
    Ok(formats::detect(text).map(|format| format.name().to_owned())?)
}

#[wasm_bindgen]
pub fn import_machine(text: &str, format: Option<String>) -> Result<String, Thrown> {
    Ok(formats::import(text, format.as_deref().map(Format::named).transpose()?).map(to_json)?)
}

/// Gives `[text, notes]`.
#[wasm_bindgen]
pub fn export_machine(input: JsValue, format: &str, machine: Option<String>) -> Result<JsValue, Thrown> {
    let exported = formats::export(&document(input)?, Format::named(format)?, machine.as_deref())?;
    Ok(to_js(&(exported.text, exported.notes)))
}

#[wasm_bindgen]
pub fn import_rows(text: &str) -> Result<String, Thrown> {
    Ok(formats::import_rows(text).map(to_json)?)
}

#[wasm_bindgen]
pub fn export_rows(input: JsValue) -> Result<String, Thrown> {
    Ok(formats::export_rows(&document(input)?))
}
