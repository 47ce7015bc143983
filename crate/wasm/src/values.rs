//! Values and errors across the boundary.

use std::cell::OnceCell;

use js_sys::{Function, JsString};
use serde::Serialize;
use stateyard::internals::catalogue as say;
use stateyard::internals::{Path, Reader, limits};
use stateyard::{Error, Value};
use wasm_bindgen::prelude::*;

/// Plain objects, with null for what is absent.
pub fn to_js(value: &(impl Serialize + ?Sized)) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

/// An error on its way to JavaScript, as `[message, diagnostics]`. `from_wasm` there makes it a `StateyardError`.
pub struct Thrown(Error);

impl<E: Into<Error>> From<E> for Thrown {
    fn from(error: E) -> Thrown {
        Thrown(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> JsValue {
        to_js(&(error.to_string(), &error.diagnostics))
    }
}

/// What `to_json` gives in place of text for a document that is nested too deep. Any other number means too long.
const TOO_DEEP: f64 = 0.0;

thread_local! {
    static TO_JSON: OnceCell<Function> = const { OnceCell::new() };
}

/// Takes `to_json` from `crate/js/boundary/json.ts`. One crossing with text is several times faster than one for each member.
#[wasm_bindgen]
pub fn set_serializer(to_json: Function) {
    TO_JSON.with(|cell| _ = cell.set(to_json));
}

/// An object, or its JSON text.
pub fn document(input: JsValue) -> Result<Value, Error> {
    let written = TO_JSON.with(|cell| cell.get().and_then(|to_json| to_json.call1(&JsValue::NULL, &input).ok()));
    let written = written.ok_or_else(say::reading_threw)?;
    match written.dyn_ref::<JsString>() {
        // Measured first, so that text far past the limit is not even copied.
        Some(text) if text.length() as usize <= limits::TEXT_BYTES => Value::from_json(&String::from(text)),
        _ if written.as_f64() == Some(TOO_DEEP) => Err(Error::nested_too_deep()),
        _ => Err(Error::too_much_text()),
    }
}

/// Reads an argument that is a small document, unless it is left out. Paths start with its `name`, if it has one.
#[cfg_attr(feature = "tools", allow(dead_code))]
pub fn argument<T>(
    input: JsValue,
    name: &str,
    read: fn(&mut Reader, &Value, &Path) -> Option<T>,
) -> Result<Option<T>, Error> {
    if input.is_undefined() || input.is_null() {
        return Ok(None);
    }
    let mut reader = Reader::default();
    let value = read(&mut reader, &document(input)?, &if name.is_empty() { Path::ROOT } else { Path::ROOT.key(name) });
    reader.finish(value)
}
