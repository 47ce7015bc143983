//! Draws a world on a canvas: shapes and labels while there are few agents in view, and pixels for a crowd.

mod arena;
mod camera;
mod figures;
mod frame;
mod pen;
mod pixels;
mod spotlight;

use camera::{Camera, View};
pub use frame::{Options, Renderer, state_name};
