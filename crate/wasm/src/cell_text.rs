//! A table's cells as text. The row may be one that is still being typed, so no value is trusted to have its type.

use js_sys::{Array, JSON};
use stateyard::cell_text::{self, OnCell};
use stateyard::{Duration, Row, Trigger};
use wasm_bindgen::prelude::*;

/// The keys that the cell sets, as JSON text.
#[wasm_bindgen]
pub fn read_cell(column: &str, text: &str) -> String {
    let mut row = Row::default();
    match column {
        "from" => row.from = cell_text::read_from(text),
        "to" => row.to = cell_text::read_to(text),
        _ => match cell_text::read_on(text) {
            OnCell::Trigger(trigger) => row.trigger = trigger,
            OnCell::Guard(guard) => row.when = Some(guard),
        },
    }
    row.to_value().to_json()
}

#[wasm_bindgen]
pub fn write_names(value: &JsValue) -> String {
    cell_text::write_states(&names(value))
}

#[wasm_bindgen]
pub fn write_on(on: &JsValue, after: &JsValue, every: &JsValue, always: &JsValue) -> String {
    let is_set = |value: &JsValue| !value.is_undefined() && value.as_bool() != Some(false);
    cell_text::write_on(&if is_set(on) {
        Trigger::On(names(on))
    } else if is_set(after) {
        Trigger::After(duration(after))
    } else if is_set(every) {
        Trigger::Every(duration(every))
    } else if is_set(always) {
        Trigger::Always
    } else {
        Trigger::Polled
    })
}

fn names(value: &JsValue) -> Vec<String> {
    match value.dyn_ref::<Array>() {
        Some(list) => list.iter().filter_map(|name| name.as_string()).collect(),
        None => value.as_string().into_iter().collect(),
    }
}

fn duration(value: &JsValue) -> Duration {
    let text = || value.as_string().or_else(|| JSON::stringify(value).ok()?.as_string()).unwrap_or_default();
    value.as_f64().map_or_else(|| Duration::Expression(text()), Duration::Seconds)
}
