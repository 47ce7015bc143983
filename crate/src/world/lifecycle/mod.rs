//! What replaces a simulation as a whole: a reset, an edit or a snapshot.

mod reset;
mod restore;
mod save;
mod update;

pub use reset::{load, reset};
pub use restore::{restore, resume};
pub use save::{FORMAT, hash, save};
pub use update::{SceneRenames, swap_scene};
