//! Reading a world.

use super::{AgentId, NOBODY, World};
use crate::compile::Payload;
use crate::compile::Program;
use crate::definition::{Error, Scalar, Variable};
use crate::diagnostic::catalogue::world as say;
use crate::engine::{Crowd, RowExplanation};
use crate::world::Compiled;
use crate::world::geometry::Point;
use crate::world::scene::Scene;

impl World {
    pub fn scene(&self) -> &Scene {
        &self.setting.compiled().scene
    }

    /// The scene with its machines compiled.
    pub fn compiled(&self) -> &Compiled {
        self.setting.compiled()
    }

    /// The scene as JSON.
    pub fn source(&self) -> &str {
        self.setting.script.source()
    }

    pub fn program(&self, machine: &str) -> Result<&Program, Error> {
        Ok(&self.setting.compiled().programs[self.scene().machine(machine)?])
    }

    /// By group.
    pub fn crowds(&self) -> &[Crowd] {
        &self.crowds
    }

    pub fn steps(&self) -> u32 {
        self.stage.steps
    }

    /// What the scene's positions are multiplied by.
    pub fn scale(&self) -> f64 {
        self.setting.scale
    }

    pub fn size(&self) -> Point {
        self.setting.arena.size
    }

    pub fn population(&self) -> usize {
        self.crowds.iter().map(Crowd::population).sum()
    }

    pub fn pointer(&self) -> Point {
        self.stage.pointer.at
    }

    pub fn is_taken_over(&self) -> bool {
        self.stage.pointer.is_attended
    }

    pub fn has(&self, agent: AgentId) -> bool {
        self.stage.agents.is_present(agent)
    }

    pub fn followed(&self) -> Option<AgentId> {
        self.watch.followed.filter(|&agent| self.has(agent))
    }

    /// The agent's group, and its id in that group's crowd.
    pub fn address(&self, agent: AgentId) -> Result<(usize, u32), Error> {
        if !self.has(agent) {
            return Err(say::no_agent_in_world(agent).into());
        }
        let mind = &self.stage.agents.minds[agent as usize];
        Ok((mind.group.into(), mind.slot))
    }

    /// By rising id: everyone, a group, or those of a group that are in a state.
    pub fn agents(&self, group: Option<&str>, state: Option<&str>) -> Result<Vec<AgentId>, Error> {
        let group = group.map(|name| self.scene().group(name)).transpose()?;
        let state = group.zip(state).map(|(group, name)| self.crowds[group].program().state_id(name)).transpose()?;
        let mut found = Vec::new();
        for agent in (0..self.stage.agents.len() as AgentId).filter(|&agent| self.has(agent)) {
            let (own, slot) = self.address(agent)?;
            let active = self.crowds[own].active(slot)?;
            if group.is_none_or(|group| group == own) && state.is_none_or(|state| active.states.contains(&state)) {
                found.push(agent);
            }
        }
        Ok(found)
    }

    /// The first active leaf.
    pub fn state(&self, agent: AgentId) -> Result<&str, Error> {
        let (group, slot) = self.address(agent)?;
        self.crowds[group].state(slot)
    }

    /// A variable or a param.
    pub fn get(&self, agent: AgentId, name: &str) -> Result<Scalar, Error> {
        let (group, slot) = self.address(agent)?;
        self.crowds[group].get(slot, self.crowds[group].program().variable(name)?)
    }

    pub fn body(&self, agent: AgentId) -> Result<Sighting<'_>, Error> {
        self.address(agent)?;
        let (agents, index) = (&self.stage.agents, agent as usize);
        let (pose, mind, extras) = (agents.poses[index], agents.minds[index], agents.extras[index]);
        let speech = (extras.silent_at > self.stage.steps).then(|| self.setting.compiled().texts.name(extras.speech));
        Ok(Sighting {
            position: pose.at,
            heading: pose.heading.into(),
            target: Some(mind.target).filter(|&target| target != NOBODY),
            goal: mind.goal,
            is_lit: mind.is_lit,
            color: extras.color.checked_sub(1),
            speech: speech.filter(|text| !text.is_empty()),
        })
    }

    /// By row: how often it has fired, over all groups that run the machine.
    pub fn fire_counts(&self, machine: &str) -> Result<Vec<f64>, Error> {
        let machine = self.scene().machine(machine)?;
        let mut totals = vec![0.0; self.scene().machines[machine].definition.rows.len()];
        for group in self.scene().groups_where(&|group| group.machine == machine) {
            totals.iter_mut().zip(self.crowds[group].fire_counts()).for_each(|(total, count)| *total += count as f64);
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
        let (group, slot) = self.address(agent)?;
        let program = self.crowds[group].program();
        let (event, mut payload) = (event.map(|name| program.event_id(name)), Payload::new());
        for field in fields {
            payload.extend(program.fields.id(&field.name).map(|id| (id, field.value.as_f64())));
        }
        (self.stage.is_rehearsal, self.stage.work) = (true, 0);
        let explanation = self.host(group, |mut crowd| crowd.explain(slot, event, &payload));
        self.stage.is_rehearsal = false;
        explanation
    }

    /// The agent whose body is nearest to a point, if that is within `slack`.
    pub fn agent_at(&self, at: Point, slack: f64) -> Option<AgentId> {
        let (agents, mut best) = (&self.stage.agents, (slack, NOBODY));
        for (cast, kind) in self.stage.casts.iter().zip(&self.setting.kinds) {
            for &agent in cast.ids.iter().filter(|&&agent| agents.is_present(agent)) {
                let gap = (agents.poses[agent as usize].at.distance(at) - kind.body.radius, agent);
                if gap < best {
                    best = gap;
                }
            }
        }
        Some(best.1).filter(|&agent| agent != NOBODY)
    }
}

/// What can be seen of an agent, apart from its machine.
#[derive(Clone, Copy, Debug)]
pub struct Sighting<'w> {
    pub position: Point,
    /// A unit vector.
    pub heading: Point,
    pub target: Option<AgentId>,
    pub goal: Point,
    pub is_lit: bool,
    /// What `color` painted it, as `0xrrggbb`.
    pub color: Option<u32>,
    pub speech: Option<&'w str>,
}
