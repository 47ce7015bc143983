//! Questions about space: what is in the way, how to get round it, and who is near.

mod cells;
mod fleeing;
mod grid;
mod navigation;
mod walls;

pub use fleeing::way_to_flee;
pub use grid::{Grid, Locate, Neighbour, Query};
pub use navigation::Terrain;
pub use walls::Walls;
