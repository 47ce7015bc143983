//! A compiled table for JavaScript, and what it needs from a game.

use std::sync::Arc;

use stateyard::{Program, Value};
use wasm_bindgen::prelude::*;

use super::values::{Thrown, document, to_js};

#[wasm_bindgen]
pub struct RawProgram(pub(crate) Arc<Program>);

#[wasm_bindgen]
impl RawProgram {
    #[wasm_bindgen(constructor)]
    pub fn new(definition: JsValue) -> Result<RawProgram, Thrown> {
        Ok(RawProgram(Arc::new(Program::from_value(&document(definition)?)?)))
    }

    /// A `RawSite` of `crate/js/machines/functions.ts` for each place that calls the game.
    pub fn call_sites(&self) -> Result<JsValue, Thrown> {
        Ok(to_js(&Value::List(stateyard::internals::describe_calls(&self.0))))
    }

    /// Throws the error that lists these functions, which are parted by spaces.
    pub fn check_without(&self, missing: &str) -> Result<(), Thrown> {
        Ok(stateyard::internals::check_functions(&self.0, &|name| missing.split(' ').all(|other| other != name))?)
    }
}
