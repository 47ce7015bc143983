//! The machines of a document, compiled.

use super::mentions::is_scene;
use crate::compile::Program;
use crate::definition::{Error, Value};

pub struct Machine {
    /// Its name in a scene.
    pub name: Option<String>,
    pub program: Program,
    /// Each different set of param values that it runs with.
    pub params: Vec<Vec<f64>>,
}

pub fn compile(document: &Value) -> Result<Vec<Machine>, Error> {
    if is_scene(document) {
        return Ok(Vec::new());
    }
    let program = Program::from_value(document)?;
    let params = vec![program.definition.params.iter().map(|param| param.value.as_f64()).collect()];
    Ok(vec![Machine { name: None, program, params }])
}
