//! The agents of one group, as others sense them.

use super::agents::{AgentId, Agents};
use crate::world::geometry::Point;
use crate::world::space::Grid;

#[derive(Debug, Default)]
pub struct Roster {
    /// The world's id for each id in the group's crowd. A pair is never parted, even when its agent is removed.
    pub ids: Vec<AgentId>,
    pub living: u32,
    /// For each variable that agents read from one another, its values by id in the crowd; empty if it has none.
    /// A place takes two numbers.
    pub members: Vec<Vec<f64>>,
    /// Of the living. It is filled when a sense first needs it.
    grid: Grid,
    has_grid: bool,
}

impl Roster {
    /// Adds a newcomer to the grid, or drops the grid if it has had too many.
    pub fn admit(&mut self, crowd_id: u32, agent: AgentId, at: Point) {
        self.has_grid = self.has_grid && self.grid.admit(crowd_id as usize, agent, at);
    }

    /// Tells the grid that everyone may have moved this far, or drops it if that is too far.
    pub fn drift(&mut self, stride: f64) {
        self.has_grid = self.has_grid && self.grid.drift(stride);
    }

    /// Must be called when a body is put somewhere other than by a move.
    pub fn drop_grid(&mut self) {
        self.has_grid = false;
    }

    pub fn grid(&mut self, agents: &Agents) -> &mut Grid {
        if !self.has_grid {
            self.fill_grid(agents);
        }
        &mut self.grid
    }

    #[inline(never)]
    fn fill_grid(&mut self, agents: &Agents) {
        self.has_grid = true;
        self.grid.fill(&self.ids, agents.living_places());
    }

    /// The grid as [`Roster::grid`] last filled it.
    pub fn filled_grid(&mut self) -> &mut Grid {
        &mut self.grid
    }
}
