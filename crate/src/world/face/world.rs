//! Starting a world, stepping it and saving it.

use crate::compile::UNITS_PER_SECOND;
use crate::definition::Value;
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::world as say;
use crate::world::lifecycle::{FORMAT, SceneRenames, hash, load, reset, restore, resume, save, swap_scene};
use crate::world::limits;
use crate::world::simulation::{Budget, Simulation, Watch, WorldNotice, step};
use crate::world::state::{Document, STEPS_PER_SECOND, Start};

const UNITS_PER_STEP: f64 = UNITS_PER_SECOND / STEPS_PER_SECOND;

/// A running scene. It is `Send` and `Sync`.
///
/// An error with the code `limit`, `budget` or `endless-loop` comes after the call has done what it could, and leaves
/// the world valid. Any other error means that nothing has changed.
#[derive(Debug)]
pub struct World {
    pub(super) simulation: Simulation,
}

impl World {
    /// The version of what [`save`](Self::save) writes.
    pub const SNAPSHOT_FORMAT: u8 = FORMAT;

    /// Starts a scene.
    pub fn from_json(text: &str, start: Start) -> Result<World, Error> {
        let mut world = World::new(Value::from_json(text)?)?;
        world.reset(Some(start))?;
        Ok(world)
    }

    /// Compiles a scene, with no agents yet. Set up the [`Watch`] if start-up is to be heard, then `reset` or `restore`.
    pub fn new(document: Value) -> Result<World, Error> {
        Ok(World { simulation: load(document)? })
    }

    /// Starts the scene again at step 0, by default as it was started last.
    pub fn reset(&mut self, start: Option<Start>) -> Result<(), Error> {
        reset(&mut self.simulation, start)
    }

    /// Swaps the scene. Agents keep their places, and their states and values as in a crowd's update.
    /// A changed count adds or removes the difference.
    pub fn update(&mut self, document: Value, renames: &SceneRenames) -> Result<(), Error> {
        swap_scene(&mut self.simulation, Document::new(document)?, renames)
    }

    /// Lets `dt` seconds pass, and returns how many steps are now due. It is for the caller to make or drop them.
    pub fn advance(&mut self, dt: f64) -> Result<u32, Error> {
        if !(0.0..=limits::SECONDS).contains(&dt) {
            return Err(say::bad_world_dt(dt).into());
        }
        let total = self.simulation.remainder + (dt * UNITS_PER_SECOND).round();
        let due = (total / UNITS_PER_STEP).floor();
        self.simulation.remainder = total - due * UNITS_PER_STEP;
        Ok(due as u32)
    }

    /// Makes every step that `dt` seconds bring due.
    pub fn tick(&mut self, dt: f64) -> Result<(), Error> {
        (0..self.advance(dt)?).try_for_each(|made| if made == 0 { self.step() } else { self.step_on() })
    }

    /// How far the present moment is from the last step to the next, from 0 up to 1.
    pub fn progress(&self) -> f64 {
        self.simulation.remainder / UNITS_PER_STEP
    }

    /// One fixed step.
    pub fn step(&mut self) -> Result<(), Error> {
        self.simulation.budget = Budget::default();
        self.step_on()
    }

    /// One more step, which shares the budget of those since the last [`step`](Self::step).
    pub fn step_on(&mut self) -> Result<(), Error> {
        step(&mut self.simulation)
    }

    /// Who is listening, and the breakpoint that was met last.
    pub fn watch(&self) -> &Watch {
        &self.simulation.watch
    }

    /// To choose what is recorded, whom to follow and where to stop.
    pub fn watch_mut(&mut self) -> &mut Watch {
        &mut self.simulation.watch
    }

    /// The notices of the last step or input that the [`Watch`] asks for, in the order things happened.
    pub fn notices<'w>(&'w self, hear: &mut dyn FnMut(WorldNotice<'w>)) {
        let Simulation { watch, crowds, env, .. } = &self.simulation;
        watch.notices(crowds, &env.rosters, hear);
    }

    /// Stands for the whole simulated state. Within one version of Stateyard it is the same on every platform.
    pub fn hash(&self) -> Result<u64, Error> {
        hash(&self.simulation)
    }

    /// The whole run and its scene, as bytes.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        save(&self.simulation)
    }

    /// Goes back to what `save` gave, and to the scene that it ran. Returns whether that is another than the present one.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<bool, Error> {
        restore(&mut self.simulation, bytes)
    }

    /// Restores a snapshot under the present scene. If that is another than its own, `update`'s rules apply.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<(), Error> {
        resume(&mut self.simulation, bytes)
    }
}
