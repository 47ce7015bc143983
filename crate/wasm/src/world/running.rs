//! Starting, stepping, inputs and snapshots.

use stateyard::world::geometry::point;
use stateyard::world::{ParamOwner, Recipient, SceneRenames, Start, World};
use stateyard::{Scalar, Snapshot};
use wasm_bindgen::prelude::*;

use super::raw::{RawWorld, optional_point};
use crate::render::Renderer;
use crate::values::{Thrown, argument, document, to_js};

fn scalar(value: &JsValue) -> Scalar {
    value.as_bool().map_or(Scalar::Number(value.as_f64().unwrap_or(f64::NAN)), Scalar::Boolean)
}

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: JsValue) -> Result<RawWorld, Thrown> {
        Ok(RawWorld { world: World::new(document(scene)?)?, renderer: Renderer::default() })
    }

    pub fn source(&self) -> String {
        self.world.source().to_owned()
    }

    pub fn reset(&mut self, options: JsValue) -> Result<(), Thrown> {
        Ok(self.world.reset(argument(options, "", Start::read)?)?)
    }

    pub fn update(&mut self, scene: JsValue, renames: JsValue) -> Result<(), Thrown> {
        Ok(self
            .world
            .update(document(scene)?, &argument(renames, "renames", SceneRenames::read)?.unwrap_or_default())?)
    }

    pub fn advance(&mut self, dt: f64) -> Result<u32, Thrown> {
        Ok(self.world.advance(dt)?)
    }

    pub fn step(&mut self, continues: bool) -> Result<(), Thrown> {
        let result = if continues { self.world.step_on() } else { self.world.step() };
        Ok(result?)
    }

    pub fn point(&mut self, x: Option<f64>, y: f64) -> Result<(), Thrown> {
        Ok(self.world.point(optional_point(x, y))?)
    }

    pub fn steer(&mut self, x: f64, y: f64) -> Result<(), Thrown> {
        Ok(self.world.steer(point(x, y))?)
    }

    pub fn press(&mut self, control: usize) -> Result<(), Thrown> {
        Ok(self.world.press(control)?)
    }

    pub fn send(
        &mut self,
        agent: Option<u32>,
        group: Option<String>,
        event: &str,
        fields: JsValue,
    ) -> Result<bool, Thrown> {
        let to = agent.map(Recipient::Agent).or(group.as_deref().map(Recipient::Named));
        let fields = self.payload(event, fields)?;
        Ok(self.world.send(to.unwrap_or(Recipient::Everyone), event, &fields)?)
    }

    pub fn set(&mut self, agent: u32, name: &str, wrapped: JsValue) -> Result<(), Thrown> {
        let value = self.value(wrapped)?;
        Ok(self.world.set(agent, name, value)?)
    }

    pub fn set_sense(&mut self, agent: u32, name: &str, wrapped: JsValue) -> Result<(), Thrown> {
        let value = self.value(wrapped)?;
        Ok(self.world.set_sense(agent, name, value)?)
    }

    pub fn set_param(&mut self, is_group: bool, owner: &str, name: &str, value: &JsValue) -> Result<(), Thrown> {
        let owner = if is_group { ParamOwner::Group(owner) } else { ParamOwner::Machine(owner) };
        Ok(self.world.set_param(owner, name, scalar(value))?)
    }

    pub fn place(&mut self, agent: u32, x: f64, y: f64) -> Result<(), Thrown> {
        Ok(self.world.place(agent, point(x, y))?)
    }

    pub fn add(&mut self, group: &str, x: Option<f64>, y: f64) -> Result<u32, Thrown> {
        Ok(self.world.add(group, optional_point(x, y))?)
    }

    pub fn remove(&mut self, agent: u32) -> Result<(), Thrown> {
        Ok(self.world.remove(agent)?)
    }

    pub fn hash(&self) -> Result<u64, Thrown> {
        Ok(self.world.hash()?)
    }

    pub fn save(&self) -> Result<Vec<u8>, Thrown> {
        Ok(self.world.save()?)
    }

    pub fn snapshot(&self) -> Result<JsValue, Thrown> {
        Ok(to_js(&Snapshot::new("world", &self.world.save()?)?))
    }

    /// The bytes in a snapshot. Its text is passed apart, because it may be over the limit for documents.
    pub fn open(header: JsValue, data: String) -> Result<Vec<u8>, Thrown> {
        Ok(Snapshot { data, ..Snapshot::from_value(&document(header)?, World::SNAPSHOT_FORMAT)? }.open("world")?)
    }

    /// Returns whether the scene has changed.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<bool, Thrown> {
        Ok(self.world.restore(bytes)?)
    }

    pub fn resume(&mut self, bytes: &[u8]) -> Result<(), Thrown> {
        Ok(self.world.resume(bytes)?)
    }
}
