//! Runs one crowd for each group, as the host of their built-ins, one fixed step at a time.

mod budget;
mod bullets;
mod host;
mod messages;
mod placement;
mod population;
mod runner;
mod separation;
mod step;
mod texts;
mod watch;

pub use budget::Budget;
pub use messages::{deliver_control, deliver_to_groups, end_for_everyone, end_input, field_values};
pub use population::{add_bodies, forget_removed, remove_agent, start_machines};
pub use runner::{Simulation, payload};
pub use step::step;
pub use texts::{learn_texts, share_texts};
pub use watch::{Breakpoint, Stop, Watch, WorldNotice};
