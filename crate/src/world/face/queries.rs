//! Reading a world.

use super::picture::Picture;
use super::world::World;
use crate::compile::Program;
use crate::definition::Variable;
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::world as say;
use crate::engine::{Crowd, RowExplanation};
use crate::text::nfc;
use crate::world::compiled::Compiled;
use crate::world::geometry::Point;
use crate::world::scene::Scene;
use crate::world::simulation::{field_values, payload};
use crate::world::state::{AgentId, NOBODY};

impl World {
    /// The scene that is running.
    pub fn scene(&self) -> &Scene {
        self.simulation.scene()
    }

    /// The scene with its machines compiled.
    pub fn compiled(&self) -> &Compiled {
        self.simulation.setting.compiled()
    }

    /// The scene as JSON.
    pub fn source(&self) -> &str {
        self.simulation.setting.document.source()
    }

    /// One of its machines, compiled.
    pub fn program(&self, machine: &str) -> Result<&Program, Error> {
        Ok(&self.simulation.setting.compiled().programs[self.scene().machine(machine)?])
    }

    /// Each group's machines, in the scene's order.
    pub fn crowds(&self) -> &[Crowd] {
        &self.simulation.crowds
    }

    /// How many steps have been made.
    pub fn steps(&self) -> u32 {
        self.simulation.env.steps
    }

    /// What the scene's positions are multiplied by.
    pub fn scale(&self) -> f64 {
        self.simulation.setting.scale
    }

    /// The arena's width and height, after scaling.
    pub fn size(&self) -> Point {
        self.simulation.setting.arena.size
    }

    /// How many agents there are.
    pub fn population(&self) -> usize {
        self.simulation.population()
    }

    /// Where the pointer is.
    pub fn pointer(&self) -> Point {
        self.simulation.env.pointer.at
    }

    /// Whether the user has taken over from the pointer's route and the `auto` controls.
    pub fn is_taken_over(&self) -> bool {
        self.simulation.env.pointer.is_taken_over
    }

    /// Whether there is an agent with this id.
    pub fn has(&self, agent: AgentId) -> bool {
        self.simulation.env.agents.is_present(agent)
    }

    /// The agent that is drawn and heard in detail.
    pub fn followed(&self) -> Option<AgentId> {
        self.simulation.watch.followed.filter(|&agent| self.has(agent))
    }

    /// The agent's group, and its id in that group's crowd.
    pub fn address(&self, agent: AgentId) -> Result<(usize, u32), Error> {
        if !self.has(agent) {
            return Err(say::no_agent_in_world(agent).into());
        }
        let board = &self.simulation.env.agents.boards[agent as usize];
        Ok((board.group.into(), board.crowd_id))
    }

    /// By rising id: everyone, a group, or those of a group that are in a state.
    pub fn agents(&self, group: Option<&str>, state: Option<&str>) -> Result<Vec<AgentId>, Error> {
        let group = group.map(|name| self.scene().group(name)).transpose()?;
        let state =
            group.zip(state).map(|(group, name)| self.simulation.crowds[group].program().state_id(name)).transpose()?;
        let mut found = Vec::new();
        for agent in (0..self.simulation.env.agents.len() as AgentId).filter(|&agent| self.has(agent)) {
            let (own, crowd_id) = self.address(agent)?;
            let active = self.simulation.crowds[own].active(crowd_id)?;
            if group.is_none_or(|group| group == own) && state.is_none_or(|state| active.states.contains(&state)) {
                found.push(agent);
            }
        }
        Ok(found)
    }

    /// The first active leaf.
    pub fn state(&self, agent: AgentId) -> Result<&str, Error> {
        let (group, crowd_id) = self.address(agent)?;
        self.simulation.crowds[group].state(crowd_id)
    }

    /// Where an agent is, and what else it has besides its machine.
    pub fn body(&self, agent: AgentId) -> Result<AgentBody<'_>, Error> {
        self.address(agent)?;
        let (agents, index) = (&self.simulation.env.agents, agent as usize);
        let (pose, board, extras) = (agents.poses[index], agents.boards[index], agents.extras[index]);
        let speech = self.letters(extras.speech).filter(|_| extras.silent_at > self.simulation.env.steps);
        Ok(AgentBody {
            position: pose.at,
            heading: pose.heading.into(),
            target: Some(board.target).filter(|&target| target != NOBODY),
            goal: board.goal,
            is_lit: board.is_lit,
            color: extras.color.checked_sub(1),
            speech: speech.filter(|text| !text.is_empty()),
        })
    }

    /// By row: how often it has fired, over all groups that run the machine.
    pub fn fire_counts(&self, machine: &str) -> Result<Vec<f64>, Error> {
        let machine = self.scene().machine(machine)?;
        let mut totals = vec![0.0; self.scene().machines[machine].definition.rows.len()];
        for group in self.scene().groups_where(&|group| group.machine == machine) {
            totals
                .iter_mut()
                .zip(self.simulation.crowds[group].fire_counts())
                .for_each(|(total, count)| *total += count as f64);
        }
        Ok(totals)
    }

    /// What each row that applies to the agent would do now. Changes nothing.
    pub fn explain(
        &mut self,
        agent: AgentId,
        event: Option<&str>,
        fields: &[Variable],
    ) -> Result<Vec<RowExplanation>, Error> {
        let (group, crowd_id) = self.address(agent)?;
        let program = self.simulation.crowds[group].program();
        let payload = payload(program, &nfc(event.unwrap_or_default()), &field_values(fields));
        let event = event.map(|name| program.event_id(name));
        (self.simulation.env.is_dry_run, self.simulation.env.work) = (true, 0);
        let explanation = self.simulation.host(group, |mut crowd| crowd.explain(crowd_id, event, &payload));
        self.simulation.env.is_dry_run = false;
        explanation
    }

    /// The agent whose body is nearest to a point, if that is within `slack`.
    pub fn agent_at(&self, at: Point, slack: f64) -> Option<AgentId> {
        let (agents, mut best) = (&self.simulation.env.agents, (slack, NOBODY));
        for (roster, own) in self.simulation.env.rosters.iter().zip(&self.simulation.setting.groups) {
            for &agent in roster.ids.iter().filter(|&&agent| agents.is_present(agent)) {
                let gap = (agents.poses[agent as usize].at.distance(at) - own.body.radius, agent);
                if gap < best {
                    best = gap;
                }
            }
        }
        Some(best.1).filter(|&agent| agent != NOBODY)
    }

    /// The world as it was `blend` of the way, from 0 to 1, through its last step. [`progress`](Self::progress) gives
    /// the value that makes motion smooth.
    pub fn picture(&self, blend: f64) -> Picture<'_> {
        Picture { simulation: &self.simulation, blend }
    }
}

/// What can be seen of an agent, apart from its machine.
#[derive(Clone, Copy, Debug)]
pub struct AgentBody<'w> {
    /// Of its centre.
    pub position: Point,
    /// A unit vector.
    pub heading: Point,
    /// The agent last chosen with `target =`.
    pub target: Option<AgentId>,
    /// The point last chosen with `goal =`.
    pub goal: Point,
    /// Whether its lamp is on.
    pub is_lit: bool,
    /// What `color` painted it, as `0xrrggbb`.
    pub color: Option<u32>,
    /// What it is saying.
    pub speech: Option<&'w str>,
}
