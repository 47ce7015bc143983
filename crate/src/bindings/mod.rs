//! The wasm exports. They convert values and nothing more; `crate/js` puts a typed face on them.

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
