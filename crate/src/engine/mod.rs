//! Runs programs. There is one engine: a machine is a crowd of one.
//!
//! Each module uses only those below it.
//!
//! | Module | Job |
//! | --- | --- |
//! | `machine`, `crowd` | The public face. |
//! | `hosted` | The calls that run the table: `add`, `tick`, `send` and `update`. |
//! | `snapshot` | Saves agents by name, and migrates them to a changed table. |
//! | `runtime` | Owns the parts below, and begins and ends each call. |
//! | `explain` | A dry run that says why each row would fire, or not. |
//! | `stepping` | Runs to completion: cascades of rows, queued events and timers. |
//! | `interpreter` | Follows one routine, for one agent or for a chunk of them. |
//! | `routines` | Links the [rules](crate::rules)' decisions and the compiled expressions into routines, on first use. |
//! | `storage`, `report` | The agents' data; what a call has to tell its caller. |

mod crowd;
mod errors;
mod explain;
mod hosted;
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
pub use explain::{RowExplanation, TimerProgress, Verdict};
pub use hosted::Hosted;
pub use interpreter::{Calls, Host, NoHost};
pub use machine::Machine;
pub use report::{
    Audience, CallExplanation, Detail, GuardExplanation, HeldProgress, Notice, Notices, PartExplanation, Record, Side,
    Tag,
};
pub use simd::{TO_LOW_BITS, both};
pub use snapshot::{Renames, Saved, Snapshot, seal, unseal};
pub use storage::{Address, AgentId};
