//! All that expressions can sense and change.

use super::agents::{AgentId, Agents, Life, NOBODY, lengthen};
use super::outbox::Outbox;
use super::pointer::Pointer;
use super::roster::Roster;
use super::setting::Setting;
use crate::compile::{Type, VariableHandle, VariableId, heap_sort};
use crate::engine::Crowd;
use crate::world::compiled::Compiled;
use crate::world::geometry::Point;
use crate::world::scene::Groups;
use crate::world::space::Neighbour;

#[derive(Debug, Default)]
pub struct Environment {
    /// How many steps have been made.
    pub steps: u32,
    pub agents: Agents,
    /// By group.
    pub rosters: Vec<Roster>,
    /// The agent that `player` stands for, or `NOBODY`.
    pub player: AgentId,
    pub pointer: Pointer,
    pub bullets: Vec<Bullet>,
    /// Empty between calls.
    pub outbox: Outbox,
    /// The agents that have a `despawns_at`.
    pub despawning: Vec<AgentId>,
    /// Ids of groups that an edit removed, from the highest down.
    pub spare_ids: Vec<AgentId>,
    /// Those that have had an event or were added in this call.
    pub touched: Vec<AgentId>,
    /// Whether every agent's course is recorded, or only that of `followed`. Only separation and drawing read them.
    pub keeps_courses: bool,
    pub followed: AgentId,
    /// The longest move since `refresh_senses`, which tells the grids how far agents may have drifted.
    pub longest_stride: f64,
    /// Agents and walls looked at in this call.
    pub work: u64,
    /// Set during `explain`, so that built-ins change nothing.
    pub is_dry_run: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Bullet {
    pub at: Point,
    /// How far it goes in a step.
    pub stride: Point,
    pub damage: f64,
    pub steps_left: u32,
    /// Present, or `NOBODY`.
    pub shooter: AgentId,
    /// The shooter's, which decides whom it can hit.
    pub group: u32,
}

/// The variable of that name, if the crowd's machine has one that can be read as `kind`.
fn variable(crowd: &Crowd, name: &str, kind: Type) -> Option<VariableHandle> {
    let program = crowd.program();
    let variable = program.variable_at(program.variables.id(name)?);
    let fits = matches!(variable, VariableId::Var(_)) && program.declared(variable).kind().stands_for(kind);
    fits.then(|| program.variable_handle(variable))
}

/// Copies one agent's variable to where others sense it. Without the memory, it reads as nothing.
fn expose(values: &mut Vec<f64>, crowd: &Crowd, crowd_id: u32, variable: VariableHandle) {
    let Ok(value) = crowd.get(crowd_id, variable) else { return };
    let width = value.kind().width();
    if lengthen(values, crowd.capacity() * width, 0.0).is_ok() {
        values[crowd_id as usize * width..][..width].copy_from_slice(&value.cells()[..width]);
    }
}

impl Environment {
    /// As `refresh_senses`, after bodies may have been put anywhere or brought back to life.
    pub fn reset_senses(&mut self, setting: &Setting, crowds: &mut [Crowd]) {
        self.rosters.iter_mut().for_each(Roster::drop_grid);
        self.refresh_senses(setting, crowds);
    }

    /// Brings what senses see up to date.
    pub fn refresh_senses(&mut self, setting: &Setting, crowds: &mut [Crowd]) {
        for agent in self.touched.drain(..) {
            let at = agent as usize;
            if self.agents.lives[at] == Life::Inactive {
                let (board, place) = (&self.agents.boards[at], self.agents.poses[at].at);
                let roster = &mut self.rosters[board.group as usize];
                roster.admit(board.crowd_id, agent, place);
                self.agents.lives[at] = Life::Alive;
            }
        }
        let stride = std::mem::take(&mut self.longest_stride);
        for (group, crowd) in crowds.iter_mut().enumerate() {
            let roster = &mut self.rosters[group];
            // Separation needs a fresh grid: its result depends on the order of neighbours, and its pushes are not strides.
            if setting.separating.has(group) {
                roster.drop_grid()
            } else {
                roster.drift(stride)
            }
            roster.living = crowd.population() as u32;
            crowd.each_set(&mut |set, crowd_ids| {
                if set.ended {
                    crowd_ids.iter().for_each(|&crowd_id| {
                        self.agents.lives[roster.ids[crowd_id as usize] as usize] = Life::Inactive
                    });
                    roster.living -= crowd_ids.len() as u32;
                }
            });
            let Compiled { members, member_kinds, .. } = setting.compiled();
            roster.members.resize_with(members.len(), Vec::new);
            for ((name, &kind), values) in members.iter().zip(member_kinds).zip(&mut roster.members) {
                values.clear();
                match variable(crowd, name, kind) {
                    Some(id) if kind == Type::Place => {
                        (0..crowd.capacity() as u32).for_each(|crowd_id| expose(values, crowd, crowd_id, id))
                    }
                    // Without the memory, the variable reads as 0.
                    Some(id) => _ = lengthen(values, crowd.capacity(), 0.0).and_then(|()| crowd.read_cells(id, values)),
                    None => {}
                }
            }
        }
        self.find_player(setting);
    }

    /// As `refresh_senses`, for only the agents that an input touched.
    pub fn refresh_touched(&mut self, setting: &Setting, crowds: &[Crowd]) {
        for agent in self.touched.drain(..) {
            let (at, board) = (agent as usize, self.agents.boards[agent as usize]);
            let (crowd, roster) = (&crowds[board.group as usize], &mut self.rosters[board.group as usize]);
            let life = match crowd.active(board.crowd_id) {
                Ok(set) if set.ended => Life::Inactive,
                Ok(_) => Life::Alive,
                Err(_) => Life::Absent,
            };
            if life != self.agents.lives[at] || self.agents.next[at] != self.agents.poses[at] {
                roster.drop_grid();
                roster.living = roster.living + u32::from(life == Life::Alive) - u32::from(self.agents.is_alive(agent));
                (self.agents.lives[at], self.agents.poses[at]) = (life, self.agents.next[at]);
            }
            let Compiled { members, member_kinds, .. } = setting.compiled();
            for ((name, &kind), values) in members.iter().zip(member_kinds).zip(&mut roster.members) {
                if let Some(id) = variable(crowd, name, kind) {
                    expose(values, crowd, board.crowd_id, id);
                }
            }
        }
        self.find_player(setting);
    }

    pub fn find_player(&mut self, setting: &Setting) {
        let first = |group: usize| self.rosters[group].ids.iter().copied().find(|&agent| self.agents.is_alive(agent));
        self.player = { setting.players }.find_map(first).unwrap_or(NOBODY);
    }

    /// Visits a group's living agents within a radius.
    pub fn visit(&mut self, group: usize, center: Point, radius: f64, visit: &mut dyn FnMut(Neighbour)) {
        self.work += self.rosters[group].grid(&self.agents).visit(self.agents.query(center, radius), visit);
    }

    /// The living agents of these groups within a radius, by rising id.
    pub fn living_within(&mut self, groups: Groups, center: Point, radius: f64) -> Vec<AgentId> {
        let mut found = Vec::new();
        for group in groups {
            self.visit(group, center, radius, &mut |spot| found.push(spot.agent));
        }
        heap_sort(&mut found);
        found
    }

    /// Makes this step's moves the present.
    pub fn commit_moves(&mut self) {
        let agents = &mut self.agents;
        std::mem::swap(&mut agents.previous, &mut agents.poses);
        agents.poses.copy_from_slice(&agents.next);
    }

    /// Lists the ids that no group holds.
    pub fn find_spare_ids(&mut self) {
        let mut is_held = vec![false; self.agents.len()];
        for roster in &self.rosters {
            roster.ids.iter().for_each(|&agent| is_held[agent as usize] = true);
        }
        self.spare_ids.clear();
        for agent in (0..is_held.len()).rev().filter(|&agent| !is_held[agent]) {
            self.spare_ids.push(agent as AgentId);
        }
    }
}
