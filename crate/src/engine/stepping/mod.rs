//! Runs a task to completion. A routine stops at the first change of state; this goes on from there, through cascades
//! of `always` rows, queued events and timers, within the limits on loops.

mod agent;
mod batch;
mod chain;

pub use agent::Agent;
pub use batch::{run_all, run_slots};
pub use chain::Chain;
