//! All that expressions can sense and change.

use super::agents::{Agents, lengthen};
use super::bullets::Bullet;
use super::effects::Outbox;
use super::pointer::Pointer;
use super::{AgentId, Life, NOBODY, Setting};
use crate::compile::{VariableHandle, VariableId};
use crate::engine::Crowd;
use crate::world::geometry::Point;
use crate::world::scene::Groups;
use crate::world::space::{Grid, Spot};

#[derive(Debug, Default)]
pub struct Stage {
    pub steps: u32,
    pub agents: Agents,
    /// By group.
    pub casts: Vec<Cast>,
    pub player: AgentId,
    pub pointer: Pointer,
    pub bullets: Vec<Bullet>,
    /// Empty between calls.
    pub outbox: Outbox,
    /// Those with a `leaves_at`.
    pub leaving: Vec<AgentId>,
    /// Ids of groups that an edit removed, from the highest down.
    pub spare_ids: Vec<AgentId>,
    /// Those that have had an event or were added in this call.
    pub touched: Vec<AgentId>,
    /// Courses matter only to separation and drawing, so a large crowd with none keeps just the followed agent's.
    pub keeps_courses: bool,
    pub followed: AgentId,
    /// Since the grids last allowed for it.
    pub longest_stride: f64,
    /// Agents and walls looked at in this call.
    pub work: u64,
    /// While it is set, calls change nothing.
    pub is_rehearsal: bool,
}

/// The agents of one group, as others sense them.
#[derive(Debug, Default)]
pub struct Cast {
    /// By their ids in the crowd. A crowd's id keeps its world id for good, so both are visited in the same order.
    pub ids: Vec<AgentId>,
    pub living: u32,
    /// For each variable that agents read from one another, its values by id in the crowd; empty if it has none.
    pub members: Vec<Vec<f64>>,
    /// Of the living. It is filled when a sense first needs it.
    grid: Grid,
    has_grid: bool,
}

impl Cast {
    pub fn forget_places(&mut self) {
        self.has_grid = false;
    }

    #[inline(always)]
    pub fn grid(&mut self, agents: &Agents) -> &Grid {
        if !self.has_grid {
            self.fill_grid(agents);
        }
        &self.grid
    }

    #[inline(never)]
    fn fill_grid(&mut self, agents: &Agents) {
        self.has_grid = true;
        self.grid.fill(&self.ids, agents.living_places());
    }

    /// The grid as [`Cast::grid`] last filled it.
    pub fn filled_grid(&self) -> &Grid {
        &self.grid
    }
}

/// The slot of a variable, if the crowd's machine has it.
fn variable(crowd: &Crowd, name: &str) -> Option<VariableHandle> {
    let program = crowd.program();
    let variable = program.variable_at(program.variables.id(name)?);
    matches!(variable, VariableId::Var(_)).then(|| program.variable_handle(variable))
}

impl Stage {
    /// For when bodies may have been put anywhere, or brought back to life.
    pub fn perceive_afresh(&mut self, setting: &Setting, crowds: &mut [Crowd]) {
        self.casts.iter_mut().for_each(Cast::forget_places);
        self.perceive(setting, crowds);
    }

    /// Brings what senses see up to date.
    pub fn perceive(&mut self, setting: &Setting, crowds: &mut [Crowd]) {
        for agent in self.touched.drain(..) {
            let at = agent as usize;
            if self.agents.lives[at] == Life::Inert {
                let (mind, place) = (&self.agents.minds[at], self.agents.poses[at].at);
                let cast = &mut self.casts[mind.group as usize];
                cast.has_grid = cast.has_grid && cast.grid.admit(mind.slot as usize, agent, place);
                self.agents.lives[at] = Life::Alive;
            }
        }
        let stride = std::mem::take(&mut self.longest_stride);
        for (group, crowd) in crowds.iter_mut().enumerate() {
            let cast = &mut self.casts[group];
            // To separation the order of a visit matters, and it moves bodies without counting how far.
            let separates = { setting.separating }.any(|it| it == group);
            cast.has_grid &= !separates && cast.grid.drift(stride);
            cast.living = crowd.population() as u32;
            crowd.each_set(&mut |set, slots| {
                if set.ended {
                    slots.iter().for_each(|&slot| self.agents.lives[cast.ids[slot as usize] as usize] = Life::Inert);
                    cast.living -= slots.len() as u32;
                }
            });
            let members = &setting.compiled().members;
            cast.members.resize_with(members.len(), Vec::new);
            for (name, values) in members.iter().zip(&mut cast.members) {
                values.clear();
                if let Some(slot) = variable(crowd, name) {
                    // Without the memory, the variable reads as 0.
                    let _ = lengthen(values, crowd.capacity(), 0.0).and_then(|()| crowd.read(slot, values));
                }
            }
        }
        self.find_player(setting);
    }

    /// What a step's end does for everyone, for the few that an input touched.
    pub fn perceive_touched(&mut self, setting: &Setting, crowds: &[Crowd]) {
        for agent in self.touched.drain(..) {
            let (at, mind) = (agent as usize, self.agents.minds[agent as usize]);
            let (crowd, cast) = (&crowds[mind.group as usize], &mut self.casts[mind.group as usize]);
            let life = match crowd.active(mind.slot) {
                Ok(set) if set.ended => Life::Inert,
                Ok(_) => Life::Alive,
                Err(_) => Life::Absent,
            };
            if life != self.agents.lives[at] || self.agents.next[at] != self.agents.poses[at] {
                cast.forget_places();
                cast.living = cast.living + u32::from(life == Life::Alive) - u32::from(self.agents.is_alive(agent));
                (self.agents.lives[at], self.agents.poses[at]) = (life, self.agents.next[at]);
            }
            for (name, values) in setting.compiled().members.iter().zip(&mut cast.members) {
                if let Some(Ok(value)) = variable(crowd, name).map(|slot| crowd.get(mind.slot, slot))
                    && lengthen(values, crowd.capacity(), 0.0).is_ok()
                {
                    values[mind.slot as usize] = value.as_f64();
                }
            }
        }
        self.find_player(setting);
    }

    pub fn find_player(&mut self, setting: &Setting) {
        let first = |group: usize| self.casts[group].ids.iter().copied().find(|&agent| self.agents.is_alive(agent));
        self.player = { setting.players }.find_map(first).unwrap_or(NOBODY);
    }

    /// Visits a group's living agents within a radius. One copy serves all callers that are not in a hurry.
    #[inline(never)]
    pub fn visit(&mut self, group: usize, center: Point, radius: f64, visit: &mut dyn FnMut(Spot)) {
        self.work += self.casts[group].grid(&self.agents).visit(self.agents.query(center, radius), visit);
    }

    /// The living agents of these groups within a radius, by rising id.
    pub fn living_within(&mut self, groups: Groups, center: Point, radius: f64) -> Vec<u64> {
        let mut found = Vec::new();
        for group in groups {
            self.visit(group, center, radius, &mut |spot| found.push(spot.agent.into()));
        }
        crate::compile::sort(&mut found);
        found
    }
}
