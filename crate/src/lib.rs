//! State machines for game characters, written as a table.

#[cfg(target_arch = "wasm32")]
mod bindings;
pub mod compile;
pub mod definition;
pub mod expr;
