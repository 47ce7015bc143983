#![doc = include_str!("../README.md")]
// Parts of the core serve only the world or the tools. The build with both features checks that all is used.
#![cfg_attr(not(all(feature = "world", feature = "tools")), allow(dead_code, unused_imports))]

#[cfg(feature = "tools")]
pub mod analysis;
pub mod cell_text;
pub mod compile;
pub mod definition;
pub mod diagnostic;
pub mod engine;
pub mod expr;
#[cfg(feature = "tools")]
pub mod formats;
pub mod rules;
pub mod text;
#[cfg(any(feature = "world", feature = "tools"))]
pub mod world;

pub use compile::{EventHandle, FieldHandle, Program, StateHandle, VariableHandle};
pub use definition::{Definition, Scalar};
pub use diagnostic::{Diagnostic, Error};
pub use engine::{AgentId, Audience, Crowd, Machine, Notice, Notices, Renames, Snapshot};
