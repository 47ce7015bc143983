//! The wasm exports. They convert values and nothing more; `crate/js` puts a typed face on them.
//!
//! One that returns an object returns a `Result`, even if it can't fail. Node 20 aborts if it deoptimises JavaScript
//! during an inlined call that returns a bare reference, and it does not inline one that returns several values.

#[cfg(feature = "tools")]
mod analysis;
#[cfg(any(feature = "world", not(feature = "tools")))]
mod crowd;
#[cfg(feature = "tools")]
mod formats;
#[cfg(any(feature = "world", not(feature = "tools")))]
mod notices;
pub mod text;
mod values;
#[cfg(feature = "world")]
mod world;
