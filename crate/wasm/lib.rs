//! The npm package's wasm: the exports in the `stateyard` crate's `bindings`, and an allocator.

extern crate stateyard;

#[cfg(target_arch = "wasm32")]
mod allocator;
