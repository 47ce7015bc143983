//! The npm package's wasm: the exports in the `stateyard` crate's `bindings`, and an allocator.

extern crate stateyard;

/// Smaller and faster than the default.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
