//! The wasm exports. They convert values and nothing more; `crate/js` puts a typed face on them.

pub mod text;
