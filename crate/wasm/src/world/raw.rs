//! The exported class, and the arguments that several of its methods take.

use stateyard::world::World;
use stateyard::world::geometry::{Point, point};
use stateyard::{Error, Scalar, Value, Variable};
use wasm_bindgen::prelude::*;

use crate::render::Renderer;
use crate::values::document;

#[wasm_bindgen]
pub struct RawWorld {
    pub(super) world: World,
    pub(super) renderer: Renderer,
}

impl RawWorld {
    pub(super) fn payload(&mut self, event: &str, input: JsValue) -> Result<Vec<Variable>, Error> {
        if input.is_undefined() { Ok(Vec::new()) } else { self.world.read_fields(event, &document(input)?) }
    }

    /// Reads `{value}`.
    pub(super) fn value(&mut self, wrapped: JsValue) -> Result<Scalar, Error> {
        self.world.read_value(document(wrapped)?.get("value").unwrap_or(&Value::Null))
    }
}

/// No `x` stands for no point.
pub fn optional_point(x: Option<f64>, y: f64) -> Option<Point> {
    x.map(|x| point(x, y))
}
