//! Draws a world on a canvas: shapes and labels while there are few agents in view, and pixels for a crowd.

#[cfg(target_arch = "wasm32")]
mod arena;
mod camera;
#[cfg(target_arch = "wasm32")]
mod figures;
#[cfg(target_arch = "wasm32")]
mod frame;
#[cfg(target_arch = "wasm32")]
mod pen;
#[cfg(target_arch = "wasm32")]
mod pixels;
#[cfg(target_arch = "wasm32")]
mod spotlight;

pub use camera::{Camera, View};
#[cfg(target_arch = "wasm32")]
pub use frame::{Options, Renderer};
