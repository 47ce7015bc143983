//! Scenes: machines with bodies in an arena.
//!
//! A document is read into a [`scene::Scene`] and [`Compiled`] with the [`built_ins`]; the tools need no more than
//! that. With the `world` feature a `World` runs it, in fixed steps that give the same bits on every platform.
//!
//! Each module uses only those before it:
//!
//! ```text
//! geometry → scene → vocabulary → compiled                       reading a scene
//! space → state → behaviour → simulation → lifecycle → face      running one
//! ```

mod compiled;
pub mod geometry;
pub mod limits;
pub mod scene;
mod vocabulary;

pub use crate::compile::standard as built_ins;
pub use compiled::Compiled;

#[cfg(feature = "world")]
mod behaviour;
#[cfg(feature = "world")]
mod face;
#[cfg(feature = "world")]
mod lifecycle;
#[cfg(feature = "world")]
mod simulation;
#[cfg(feature = "world")]
mod space;
#[cfg(feature = "world")]
mod state;

#[cfg(feature = "world")]
pub use {
    face::{AgentBody, ParamOwner, Picture, Recipient, World},
    lifecycle::SceneRenames,
    simulation::{Breakpoint, Stop, Watch, WorldNotice},
    state::{AgentId, STEPS_PER_SECOND, Start},
};
