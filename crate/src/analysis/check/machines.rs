//! The machines of a document, compiled.

use std::sync::Arc;

use crate::compile::{Game, Program, VariableId};
use crate::definition::{Value, Variable};
use crate::diagnostic::{Error, Key};
use crate::world::Compiled;
use crate::world::scene::Scene;

pub struct Machine {
    /// Its name in a scene, in NFC.
    pub name: Option<String>,
    /// Where it stands in the document.
    pub keys: Vec<Key>,
    pub program: Arc<Program>,
    /// Each different set of param values that it runs with.
    pub params: Vec<Vec<f64>>,
}

pub fn compile(document: &Value) -> Result<Vec<Machine>, Error> {
    if !Scene::is_scene(document) {
        let program = Arc::new(Program::for_game(document, Game { checks_stand_ins: true })?);
        return Ok(vec![Machine { name: None, keys: Vec::new(), params: vec![params(&program, &[])], program }]);
    }
    let Compiled { scene, programs, .. } = Compiled::from_value(document)?;
    let mut machines = Vec::new();
    for (index, (machine, program)) in scene.machines.into_iter().zip(programs).enumerate() {
        let mut sets = Vec::new();
        for group in scene.groups.iter().filter(|group| group.machine == index) {
            let values = params(&program, &group.params);
            if !sets.contains(&values) {
                sets.push(values);
            }
        }
        if sets.is_empty() {
            sets.push(params(&program, &[]));
        }
        machines.push(Machine { name: Some(machine.name), keys: machine.keys, program, params: sets });
    }
    Ok(machines)
}

fn params(program: &Program, overrides: &[Variable]) -> Vec<f64> {
    let mut values: Vec<f64> = program.definition.params.iter().map(|param| param.value.as_f64()).collect();
    for Variable { name, value } in overrides {
        if let Ok(VariableId::Param(index)) = program.variable_id(name) {
            values[index as usize] = value.as_f64();
        }
    }
    values
}
