//! Runs programs. There is one engine: a machine is a crowd of one.
//!
//! `pick` and `plan` hold the rules of a table, and `planner` caches their answers for each set of active states.
//! `link` turns those into a `route`, which `interpret` follows on `lanes`: one agent's, or a `chunk` of them at once.
//! `single` and `batch` go on from where a route ends.

mod batch;
mod call;
mod cells;
mod chunk;
mod crowd;
mod effects;
mod envelope;
mod explain;
mod growth;
mod hosted;
mod interpret;
mod lanes;
mod link;
mod listed;
mod machine;
mod mail;
mod mask;
mod memory;
mod notices;
pub(crate) mod random;
mod restore;
mod route;
mod routes;
mod save;
mod single;
pub(crate) mod stages;
mod store;
mod timer;
mod trace;

use crate::rules::{ActiveSet, Gate, Node, NodeId, Planner, SetId, Step, UNBORN, VACANT};
pub use cells::Address;
pub use crowd::{AgentId, Crowd};
pub use effects::{Calls, Host, NoHost};
pub use envelope::{Snapshot, seal, unseal};
pub use explain::{RowExplanation, TimerProgress, Verdict};
pub use hosted::Hosted;
#[cfg(feature = "world")]
pub(crate) use lanes::TO_LOW_BITS;
#[cfg(any(feature = "world", feature = "tools"))]
pub(crate) use lanes::both;
pub use machine::Machine;
pub use mail::Payload;
pub use notices::{Audience, Notice, Notices};
pub use notices::{emit as emit_notice, transition as transition_notice};
pub use restore::Renames;
pub use save::Saved;
pub use trace::{Detail, GuardExplanation, HeldProgress, PartExplanation, Side};
