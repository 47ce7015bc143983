//! Runs programs. There is one engine: a machine is a crowd of one.
//!
//! `pick` and `plan` hold the rules of a table, and `planner` caches their answers for each set of active states.
//! `walk` and `interpret` carry those out on `lanes`: for one agent (`single`), or a chunk of them at once (`batch`).

mod batch;
mod chunk;
mod crowd;
mod envelope;
mod explain;
mod hosted;
mod interpret;
mod lanes;
mod machine;
mod mail;
mod memory;
mod notices;
mod pick;
mod plan;
mod planner;
mod restore;
mod save;
mod sets;
mod single;
mod stages;
mod store;
mod timer;
mod trace;
mod walk;

pub use crowd::{AgentId, Crowd};
pub use envelope::{Snapshot, seal, unseal};
pub use explain::{RowExplanation, TimerProgress, Verdict};
pub use hosted::Hosted;
pub use interpret::{Host, NoHost};
pub use machine::Machine;
pub use mail::Payload;
pub use notices::{Audience, Notice, Notices};
#[cfg(target_arch = "wasm32")]
pub(crate) use notices::{emit as emit_notice, transition as transition_notice};
pub use plan::{Plan, Step};
pub use planner::{Gate, Node, NodeId, Planner};
pub use restore::Renames;
pub use save::Saved;
pub use sets::{ActiveSet, SetId, UNBORN, VACANT};
pub use trace::{Detail, GuardExplanation, PartExplanation, Side};
