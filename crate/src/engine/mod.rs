//! Runs programs. There is one engine: a machine is a crowd of one.
//!
//! Each module uses only those below it.
//!
//! | Module | Job |
//! | --- | --- |
//! | `machine`, `crowd`, `in_game` | The public face. |
//! | `hosted` | The calls that run the table: `add`, `tick`, `send` and `update`. |
//! | `snapshot` | Saves agents by name, and migrates them to a changed table. |
//! | `runtime` | Owns the parts below, and begins and ends each call. |
//! | `explain` | A dry run that says why each row would fire, or not. |
//! | `stepping` | Runs to completion: cascades of rows, queued events and timers. |
//! | `interpreter` | Follows one routine, for one agent or for a chunk of them, and calls the world or the game. |
//! | `routines` | Links the [rules](crate::rules)' decisions and the compiled expressions into routines, on first use. |
//! | `storage`, `report` | The agents' data; what a call has to tell its caller. |

mod crowd;
mod describe;
mod errors;
mod explain;
mod hosted;
mod in_game;
mod interpreter;
mod machine;
pub(crate) mod random;
mod report;
mod routines;
mod runtime;
mod simd;
mod snapshot;
mod stepping;
mod storage;
#[cfg(test)]
mod tests;

pub use crowd::Crowd;
pub use describe::{describe_calls, describe_emit, describe_field};
pub use errors::check_functions;
pub use explain::{RowExplanation, TimerProgress, Verdict};
pub use hosted::Hosted;
pub use in_game::InGame;
pub use interpreter::{Call, Calls, Game, Host, NoHost, View, ViewMut};
pub use machine::Machine;
pub use report::{
    Audience, CallExplanation, Detail, GuardExplanation, HeldProgress, Notice, Notices, PartExplanation, Record, Side,
    Tag,
};
pub use routines::Hook;
pub use simd::{TO_LOW_BITS, both};
pub use snapshot::{Renames, Saved, Snapshot, seal, unseal};
pub use storage::{Address, AgentId};
