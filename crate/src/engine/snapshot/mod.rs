//! Saves a crowd by name, so that a later version of its table can take it up.

mod envelope;
mod migrate;
mod renames;
mod saved;

pub use envelope::{Snapshot, seal, unseal};
pub(super) use migrate::migrate;
pub use renames::Renames;
pub use saved::Saved;
