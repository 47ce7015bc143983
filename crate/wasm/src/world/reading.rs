//! What JavaScript can ask of a world.

use stateyard::Value;
use stateyard::world::geometry::{Point, point};
use wasm_bindgen::prelude::*;

use super::raw::RawWorld;
use crate::render::state_name;
use crate::values::{Thrown, to_js};

fn pair(at: Point) -> Value {
    Value::List(vec![at.x().into(), at.y().into()])
}

fn texts(texts: &mut dyn Iterator<Item = &str>) -> Value {
    Value::List(texts.map(Value::from).collect())
}

#[wasm_bindgen]
impl RawWorld {
    pub fn steps(&self) -> u32 {
        self.world.steps()
    }

    pub fn population(&self) -> usize {
        self.world.population()
    }

    /// The arena's size and scale, then the pointer.
    pub fn measures(&self) -> Vec<f64> {
        let (size, pointer) = (self.world.size(), self.world.pointer());
        vec![size.x(), size.y(), self.world.scale(), pointer.x(), pointer.y()]
    }

    pub fn taken_over(&self) -> bool {
        self.world.is_taken_over()
    }

    /// `[machines, groups, keys]`: each machine's name and states but `*`, each group's name and machine, each control's key.
    pub fn names(&self) -> Result<JsValue, Thrown> {
        let (scene, mut lists) = (self.world.scene(), [Vec::new(), Vec::new(), Vec::new()]);
        for (machine, program) in scene.machines.iter().zip(&self.world.compiled().programs) {
            lists[0].push(Value::List(vec![(&*machine.name).into(), texts(&mut program.state_names().skip(1))]));
        }
        for group in &scene.groups {
            lists[1].push(Value::List(vec![(&*group.name).into(), (group.machine as f64).into()]));
        }
        scene.controls.iter().for_each(|control| lists[2].push(control.key.as_deref().into()));
        Ok(to_js(&Value::List(lists.map(Value::List).into())))
    }

    pub fn machine_index(&self, machine: &str) -> Result<usize, Thrown> {
        Ok(self.world.scene().machine(machine)?)
    }

    /// By state, with the machine as a whole first.
    pub fn counts(&self, group: usize) -> Vec<u32> {
        self.world.crowds().get(group).map_or(Vec::new(), |crowd| crowd.counts())
    }

    pub fn fire_counts(&self, machine: &str) -> Result<Vec<f64>, Thrown> {
        Ok(self.world.fire_counts(machine)?)
    }

    pub fn has(&self, agent: u32) -> bool {
        self.world.has(agent)
    }

    pub fn agents(&self, group: Option<String>, state: Option<String>) -> Result<Vec<u32>, Thrown> {
        Ok(self.world.agents(group.as_deref(), state.as_deref())?)
    }

    pub fn agent_at(&self, x: f64, y: f64, slack: f64) -> Option<u32> {
        self.world.agent_at(point(x, y), slack)
    }

    pub fn state(&self, agent: u32) -> Result<JsValue, Thrown> {
        Ok(self.world.state(agent)?.into())
    }

    pub fn get(&self, agent: u32, name: &str) -> Result<JsValue, Thrown> {
        Ok(to_js(&self.world.show(self.world.get(agent, name)?)))
    }

    pub fn agent(&self, agent: u32) -> Result<JsValue, Thrown> {
        let ((group, crowd_id), body, scene) =
            (self.world.address(agent)?, self.world.body(agent)?, self.world.scene());
        let crowd = &self.world.crowds()[group];
        let (program, active) = (crowd.program(), crowd.active(crowd_id)?);
        let (mut vars, mut params, mut senses) = (Vec::new(), Vec::new(), Vec::new());
        for name in program.variable_names() {
            let own = program.variable(name)?;
            let (name, list) = match name.strip_suffix("()") {
                Some(sense) => (sense, &mut senses),
                None => (name, if own.is_param(program)? { &mut params } else { &mut vars }),
            };
            list.push((name.to_owned(), self.world.show(crowd.get(crowd_id, own)?)));
        }
        let entries = [
            ("id", f64::from(agent).into()),
            ("group", (&*scene.groups[group].name).into()),
            ("machine", (&*scene.machines[scene.groups[group].machine].name).into()),
            ("position", pair(body.position)),
            ("heading", body.heading.radians().to_degrees().into()),
            ("state", crowd.state(crowd_id)?.into()),
            ("leaves", texts(&mut crowd.leaves(crowd_id)?.map(|state| state_name(program, state)))),
            // The first is the machine as a whole.
            ("active", texts(&mut active.states.iter().skip(1).map(|&state| state_name(program, state)))),
            ("done", active.ended.into()),
            ("vars", Value::Object(vars)),
            ("params", Value::Object(params)),
            ("senses", Value::Object(senses)),
            ("target", body.target.map(f64::from).into()),
            ("goal", pair(body.goal)),
            ("light", body.is_lit.into()),
            ("speech", body.speech.into()),
        ];
        Ok(to_js(&Value::Object(entries.map(|(key, value)| (key.to_owned(), value)).into())))
    }

    pub fn explain(&mut self, agent: u32, event: Option<String>, fields: JsValue) -> Result<JsValue, Thrown> {
        let fields = self.payload(event.as_deref().unwrap_or_default(), fields)?;
        Ok(to_js(&self.world.explain(agent, event.as_deref(), &fields)?))
    }
}
