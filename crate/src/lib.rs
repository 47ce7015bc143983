#![doc = include_str!("../README.md")]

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
#[cfg(any(feature = "world", feature = "tools"))]
pub mod world;

pub use compile::Program;
pub use definition::{Definition, Diagnostic, Error, Scalar};
pub use engine::{Crowd, Machine, Notice, Snapshot};
