//! A world for JavaScript. `crate/js/world` checks the types of arguments, and delivers notices once Rust has returned.

use js_sys::Array;
use stateyard::internals::{nfc};
use stateyard::{Scalar, Value, Variable, Error, Snapshot};
use stateyard::world::geometry::{Point, point};
use stateyard::world::{Breakpoint, ParamOwner, Recipient, SceneRenames, Start, World};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::render::{Options, Renderer, state_name};
use super::values::{Thrown, argument, document, to_js};

#[wasm_bindgen]
pub struct RawWorld {
    world: World,
    renderer: Renderer,
}

fn payload(input: JsValue) -> Result<Vec<Variable>, Error> {
    Ok(argument(input, "payload", Variable::read_all)?.unwrap_or_default())
}

fn scalar(value: &JsValue) -> Scalar {
    value.as_bool().map_or(Scalar::Number(value.as_f64().unwrap_or(f64::NAN)), Scalar::Boolean)
}

fn optional_point(x: Option<f64>, y: f64) -> Option<Point> {
    x.map(|x| point(x, y))
}

fn pair(at: Point) -> Value {
    Value::List(vec![at.x().into(), at.y().into()])
}

fn texts(texts: &mut dyn Iterator<Item = &str>) -> Value {
    Value::List(texts.map(Value::from).collect())
}

/// Starting, stepping and inputs.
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
        Ok(self.world.send(to.unwrap_or(Recipient::Everyone), event, &payload(fields)?)?)
    }

    pub fn set(&mut self, agent: u32, name: &str, value: &JsValue) -> Result<(), Thrown> {
        Ok(self.world.set(agent, name, scalar(value))?)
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

/// Listening.
#[wasm_bindgen]
impl RawWorld {
    pub fn listen(&mut self, everyone: bool, followed: bool, dropped: bool, details: bool) {
        let watch = self.world.watch_mut();
        (watch.hears_everyone, watch.hears_followed) = (everyone, followed);
        (watch.hears_dropped, watch.hears_details) = (dropped, details);
    }

    pub fn calls(&self) -> u32 {
        self.world.watch().calls
    }

    /// Four items for each: the notice, its agent, its group's index and its detail or null.
    pub fn notices(&self) -> Result<Option<Array>, Thrown> {
        let Some(list) = self.world.watch().has_notices().then(Array::new) else { return Ok(None) };
        self.world.notices(&mut |heard| {
            let detail = heard.detail.map_or(JsValue::NULL, to_js);
            for item in [to_js(&heard.notice), heard.agent.into(), heard.group.into(), detail] {
                list.push(&item);
            }
        });
        Ok(Some(list))
    }

    pub fn clear_breakpoints(&mut self) {
        self.world.watch_mut().breakpoints.clear();
    }

    pub fn add_breakpoint(&mut self, machine: &str, state: Option<String>, row: Option<u32>, agent: Option<u32>) {
        let state = state.as_deref().map(nfc);
        self.world.watch_mut().breakpoints.push(Breakpoint { machine: nfc(machine), state, row, agent });
    }

    /// The breakpoint's index and the agent.
    pub fn trip(&self) -> Option<Vec<u32>> {
        self.world.watch().stop.map(|stop| vec![stop.breakpoint as u32, stop.agent])
    }

    /// The breakpoint's index and the agent.
    pub fn stop(&self) -> Option<Vec<u32>> {
        self.trip()
    }

    pub fn followed(&self) -> Option<u32> {
        self.world.followed()
    }

    pub fn follow(&mut self, agent: Option<u32>) -> Result<(), Thrown> {
        agent.map(|agent| self.world.address(agent)).transpose()?;
        self.world.watch_mut().followed = agent;
        Ok(())
    }
}

/// Reading.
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

    /// `[machines, groups, keys]`: each machine's name and states, each group's name and machine, each control's key.
    pub fn names(&self) -> Result<JsValue, Thrown> {
        let (scene, mut lists) = (self.world.scene(), [Vec::new(), Vec::new(), Vec::new()]);
        for (machine, program) in scene.machines.iter().zip(&self.world.compiled().programs) {
            lists[0].push(Value::List(vec![(&*machine.name).into(), texts(&mut program.state_names())]));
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
        Ok(to_js(&Value::from(self.world.get(agent, name)?)))
    }

    pub fn agent(&self, agent: u32) -> Result<JsValue, Thrown> {
        let ((group, crowd_id), body, scene) =
            (self.world.address(agent)?, self.world.body(agent)?, self.world.scene());
        let crowd = &self.world.crowds()[group];
        let (program, active) = (crowd.program(), crowd.active(crowd_id)?);
        let (mut vars, mut params) = (Vec::new(), Vec::new());
        for name in program.variable_names() {
            let own = program.variable(name)?;
            let list = if own.is_param(program)? { &mut params } else { &mut vars };
            list.push((name.to_owned(), crowd.get(crowd_id, own)?.into()));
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
            ("target", body.target.map(f64::from).into()),
            ("goal", pair(body.goal)),
            ("light", body.is_lit.into()),
            ("speech", body.speech.into()),
        ];
        Ok(to_js(&Value::Object(entries.map(|(key, value)| (key.to_owned(), value)).into())))
    }

    pub fn explain(&mut self, agent: u32, event: Option<String>, fields: JsValue) -> Result<JsValue, Thrown> {
        Ok(to_js(&self.world.explain(agent, event.as_deref(), &payload(fields)?)?))
    }
}

/// Drawing.
#[wasm_bindgen]
impl RawWorld {
    pub fn set_colors(&mut self, machine: usize, colors: Vec<u32>) {
        self.renderer.colors.truncate(machine);
        self.renderer.colors.push(colors);
    }

    pub fn set_canvas(&mut self, width: f64, height: f64) {
        self.renderer.camera.canvas = point(width, height);
    }

    pub fn draw(&mut self, context: &CanvasRenderingContext2d, density: f64, flags: &[u8]) {
        let &[is_dark, is_calm, shows_routes, is_between] = flags else { return };
        let blend = if is_between == 1 { self.world.progress() } else { 1.0 };
        let options =
            Options { density, is_dark: is_dark == 1, is_calm: is_calm == 1, shows_routes: shows_routes == 1, blend };
        self.renderer.draw(&self.world, context, options);
    }

    /// The camera's centre and zoom; then where the arena's origin is on the canvas, and the pixels in a unit.
    pub fn view(&self) -> Vec<f64> {
        let (camera, arena) = (&self.renderer.camera, self.world.size());
        let (center, view) = (camera.center(arena), camera.view(arena));
        vec![center.x(), center.y(), camera.zoom(), view.origin.x(), view.origin.y(), view.scale]
    }

    pub fn aim(&mut self, x: f64, y: f64, zoom: f64) {
        self.renderer.camera.aim(self.world.size(), point(x, y), zoom);
    }

    pub fn pan(&mut self, x: f64, y: f64) {
        self.renderer.camera.pan(self.world.size(), point(x, y));
    }

    pub fn zoom(&mut self, factor: f64, x: Option<f64>, y: f64) {
        let camera = &mut self.renderer.camera;
        camera.zoom_by(self.world.size(), factor, optional_point(x, y).unwrap_or(camera.canvas * 0.5));
    }
}
