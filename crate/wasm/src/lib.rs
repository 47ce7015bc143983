//! The npm package's wasm. Its exports convert values and nothing more, and `crate/js` puts a typed face on them.
//! It is built three times: with no feature for machines and crowds, with `world`, and with `tools`.
//!
//! An export that returns an object returns a `Result`, even if it can't fail. Node 20 aborts if it deoptimises
//! JavaScript during an inlined call that returns a bare reference, and it does not inline one that returns several values.

#![cfg(target_arch = "wasm32")]
#![deny(unsafe_code)]

#[expect(unsafe_code, reason = "an allocator hands out raw memory")]
mod allocator;
#[cfg(feature = "tools")]
mod analysis;
#[cfg(any(feature = "world", feature = "tools"))]
mod cell_text;
#[cfg(any(feature = "world", not(feature = "tools")))]
mod crowd;
#[cfg(feature = "tools")]
mod formats;
#[cfg(any(feature = "world", not(feature = "tools")))]
#[expect(unsafe_code, reason = "a game's function reaches the crowd that is calling it")]
mod game;
#[cfg(any(feature = "world", not(feature = "tools")))]
mod notices;
#[cfg(any(feature = "world", not(feature = "tools")))]
mod program;
#[cfg(any(feature = "world", not(feature = "tools")))]
mod reading;
#[cfg(feature = "world")]
mod render;
mod text;
mod values;
#[cfg(feature = "world")]
mod world;
