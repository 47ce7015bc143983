//! [`World`], the public face of a simulation. It checks what callers pass.

mod inputs;
mod picture;
mod queries;
mod values;
mod world;

pub use inputs::{ParamOwner, Recipient};
pub use picture::Picture;
pub use queries::AgentBody;
pub use world::World;
