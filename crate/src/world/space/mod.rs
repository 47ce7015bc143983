//! Questions about space: what is in the way, how to get round it, and who is near.

mod cells;
mod grid;
mod navigation;
mod walls;

pub use grid::{Grid, Place, Query, Spot};
pub use navigation::Terrain;
pub use walls::Walls;
