//! Scenes: machines with bodies in an arena.
//!
//! A document is read into a [`scene::Scene`] and [`Compiled`] with the [`built_ins`]; the tools need no more than
//! that. With the `world` feature a `World` runs it, in fixed steps that give the same bits on every platform.

pub mod built_ins;
mod compiled;
pub mod geometry;
pub mod limits;
pub mod scene;
#[cfg(feature = "world")]
pub(crate) mod simulation;
#[cfg(feature = "world")]
pub mod space;
mod vocabulary;

pub use compiled::Compiled;
#[cfg(feature = "world")]
pub use simulation::{
    AgentId, Breakpoint, Heard, ParamOwner, Picture, Recipient, STEPS_PER_SECOND, SceneRenames, Sighting, Start, Trip,
    Watch, World,
};
pub use vocabulary::{Selection, SentEvent, Site, Subject};
