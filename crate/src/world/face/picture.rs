//! What a renderer needs of a world, besides its queries.

use crate::world::geometry::Point;
use crate::world::scene::Arena;
use crate::world::simulation::Simulation;
use crate::world::state::{AgentId, Bullet};

/// A world at a moment between its last two steps. Methods that take an agent panic if there never was such a one.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'w> {
    pub(super) simulation: &'w Simulation,
    pub(super) blend: f64,
}

impl<'w> Picture<'w> {
    /// With its walls and routes at the world's scale.
    pub fn arena(self) -> &'w Arena {
        &self.simulation.setting.arena
    }

    /// A group's agents, by their ids in its crowd. The list also holds those that have gone.
    pub fn agents_of(self, group: usize) -> &'w [AgentId] {
        &self.simulation.env.rosters[group].ids
    }

    /// Whether the agent is present, with a machine that has not ended.
    pub fn is_alive(self, agent: AgentId) -> bool {
        self.simulation.env.agents.is_alive(agent)
    }

    /// The agent that `player` stands for in expressions.
    pub fn player(self) -> Option<AgentId> {
        Some(self.simulation.env.player).filter(|&player| self.is_alive(player))
    }

    /// Where the agent's centre is.
    #[inline(always)]
    pub fn position(self, agent: AgentId) -> Point {
        let agents = &self.simulation.env.agents;
        let before = agents.previous[agent as usize].at;
        before + (agents.poses[agent as usize].at - before) * self.blend
    }

    /// The way that it faces, as a unit vector.
    pub fn heading(self, agent: AgentId) -> Point {
        let agents = &self.simulation.env.agents;
        let before = Point::from(agents.previous[agent as usize].heading);
        let after = Point::from(agents.poses[agent as usize].heading);
        (before + (after - before) * self.blend).unit().unwrap_or(after)
    }

    /// What `color` painted it, as `0xrrggbb`.
    pub fn paint(self, agent: AgentId) -> Option<u32> {
        self.simulation.env.agents.extras[agent as usize].color.checked_sub(1)
    }

    /// If it called `move_to` in the last step: its destination, and the corners on the way there.
    /// In a crowd of more than 1,000 only the followed agent has one.
    pub fn way(self, agent: AgentId) -> Option<(Point, Vec<Point>)> {
        let (agents, index) = (&self.simulation.env.agents, agent as usize);
        let destination = Some(Point::from(agents.courses[index].destination)).filter(|at| at.is_finite())?;
        let terrain = &self.simulation.setting.groups[usize::from(agents.boards[index].group)].terrain;
        let path = terrain.path(agents.poses[index].at, terrain.walls.nearest_free(destination));
        // Drawing must not use up the next step's budget.
        terrain.walls.take_work();
        Some((destination, path))
    }

    /// Where a line of sight ends: `reach` from the eye along a unit vector, or at a wall or the arena's edge.
    pub fn end_of_sight(self, eye: Point, direction: Point, reach: f64) -> Point {
        let sight = &self.simulation.setting.sight;
        let share = sight.blocked_at(eye, eye + direction * reach).unwrap_or(1.0);
        sight.take_work();
        sight.bounds.clamp(eye + direction * (reach * share))
    }

    /// Each bullet in flight: where it is, how far it goes in a step, and the group that shot it.
    pub fn bullets(self) -> impl Iterator<Item = (Point, Point, usize)> {
        let seen = move |&Bullet { at, stride, group, .. }| (at - stride * (1.0 - self.blend), stride, group as usize);
        self.simulation.env.bullets.iter().map(seen)
    }
}
