//! A running scene: one crowd for each group, and the [`Stage`] that their expressions sense and act on.

pub(crate) mod actions;
mod agents;
mod bullets;
mod call;
mod churn;
mod drawing;
pub(crate) mod effects;
mod host;
mod inputs;
mod motion;
mod pointer;
mod populate;
mod queries;
mod save;
pub(crate) mod senses;
mod setting;
mod stage;
mod step;
mod update;
mod watch;

use std::rc::Rc;

pub use agents::AgentId;
pub(crate) use agents::{Life, NOBODY};
use churn::Churn;
pub use drawing::Picture;
pub(crate) use host::Run;
pub use inputs::{ParamOwner, Recipient};
pub use populate::Start;
pub use queries::Sighting;
use setting::Setting;
use stage::Stage;
pub use update::SceneRenames;
pub use watch::{Breakpoint, Heard, Trip, Watch};

use crate::definition::Error;
use crate::engine::Crowd;
use crate::engine::random::{number_at, scramble};

pub const STEPS_PER_SECOND: f64 = 60.0;
const STEP: f64 = 1.0 / STEPS_PER_SECOND;

/// A running scene.
///
/// An error with the code `limit`, `budget` or `endless-loop` comes after the call has done what it could, and leaves
/// the world valid. Any other error means that nothing has changed.
#[derive(Debug)]
pub struct World {
    pub(crate) setting: Rc<Setting>,
    pub(crate) stage: Stage,
    /// By group.
    pub(crate) crowds: Vec<Crowd>,
    start: Start,
    /// Time that has passed but is not yet a whole step, in the engine's units.
    remainder: f64,
    pub watch: Watch,
    churn: Churn,
    /// Room for the ids in a batch of calls.
    callers: Vec<AgentId>,
    /// The first thing that went wrong in this call.
    failure: Option<Error>,
}

/// The nearest number of whole steps, at least one.
fn steps_in(seconds: f64) -> u32 {
    ((seconds * STEPS_PER_SECOND + 0.5) as u32).max(1)
}

/// Numbers from 0 up to 1 that depend only on the seed.
struct Dice {
    seed: u64,
    rolls: u64,
}

impl Dice {
    fn new(seed: u64) -> Dice {
        Dice { seed, rolls: 0 }
    }

    fn roll(&mut self) -> f64 {
        self.rolls += 1;
        number_at(self.seed, self.rolls)
    }
}
