//! The exported class, and the arguments that several of its methods take.

use stateyard::world::World;
use stateyard::world::geometry::{Point, point};
use stateyard::{Error, Variable};
use wasm_bindgen::prelude::*;

use crate::render::Renderer;
use crate::values::argument;

#[wasm_bindgen]
pub struct RawWorld {
    pub(super) world: World,
    pub(super) renderer: Renderer,
}

pub fn payload(input: JsValue) -> Result<Vec<Variable>, Error> {
    Ok(argument(input, "payload", Variable::read_all)?.unwrap_or_default())
}

/// No `x` stands for no point.
pub fn optional_point(x: Option<f64>, y: f64) -> Option<Point> {
    x.map(|x| point(x, y))
}
