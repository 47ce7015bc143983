#![doc = include_str!("../README.md")]

#[cfg(feature = "tools")]
pub mod analysis;
#[cfg(target_arch = "wasm32")]
mod bindings;
pub mod compile;
pub mod definition;
pub mod engine;
pub mod expr;
#[cfg(feature = "tools")]
pub mod formats;
#[cfg(feature = "world")]
pub mod render;
pub mod rules;
#[cfg(any(feature = "world", feature = "tools"))]
pub mod world;

pub use compile::Program;
pub use definition::{Definition, Diagnostic, Error, Scalar};
pub use engine::{Crowd, Machine, Notice, Snapshot};
