//! Changes from outside, between steps. Each runs to completion, with its effects on other agents.

use super::world::World;
use crate::definition::{Scalar, Variable};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::world as say;
use crate::text::nfc;
use crate::world::geometry::{Point, Rect};
use crate::world::limits;
use crate::world::scene::{Groups, index_of};
use crate::world::simulation::{
    add_bodies, deliver_control, deliver_to_groups, end_input, field_values, forget_removed, remove_agent,
    start_machines,
};
use crate::world::state::{AgentId, NOBODY, Pose};

/// Whom an event is sent to.
#[derive(Clone, Copy, Debug)]
pub enum Recipient<'a> {
    /// One agent.
    Agent(AgentId),
    /// A group or a team.
    Named(&'a str),
    /// Every living agent.
    Everyone,
}

/// Whose param is set.
#[derive(Clone, Copy, Debug)]
pub enum ParamOwner<'a> {
    /// One group.
    Group(&'a str),
    /// Every group that runs it and has no value of its own for the param.
    Machine(&'a str),
}

fn checked(at: Point) -> Result<Point, Error> {
    if !at.is_finite() {
        return Err(say::point_not_finite().into());
    }
    Ok(Rect::around(Point::ZERO, limits::EXTENT * 1e3).clamp(at))
}

impl World {
    /// Takes over the pointer, or with `None` hands it back to the scene.
    pub fn point(&mut self, at: Option<Point>) -> Result<(), Error> {
        let at = at.map(checked).transpose()?;
        self.simulation.begin();
        let pointer = &mut self.simulation.env.pointer;
        (pointer.is_held, pointer.is_taken_over) = (at.is_some(), at.is_some());
        (pointer.at, pointer.steering) = (at.unwrap_or(pointer.at), Point::ZERO);
        self.simulation.end()
    }

    /// Moves the pointer this way on each step. It sets out from the player, so that the keys seem to move that.
    pub fn steer(&mut self, direction: Point) -> Result<(), Error> {
        let steering = checked(direction)?.unit().unwrap_or(Point::ZERO);
        self.simulation.begin();
        let pointer = &mut self.simulation.env.pointer;
        if let Some(player) = self.simulation.env.agents.poses.get(self.simulation.env.player as usize)
            && steering != pointer.steering
        {
            pointer.at = player.at;
        }
        (pointer.is_held, pointer.is_taken_over, pointer.steering) = (true, true, steering);
        self.simulation.end()
    }

    /// Presses one of the scene's controls, counted from 0.
    pub fn press(&mut self, control: usize) -> Result<(), Error> {
        if control >= self.scene().controls.len() {
            return Err(say::no_control(control).into());
        }
        self.simulation.begin();
        self.simulation.env.pointer.is_taken_over = true;
        deliver_control(&mut self.simulation, control);
        end_input(&mut self.simulation)
    }

    /// Sends an event with these fields. Returns whether a row took the event.
    pub fn send(&mut self, to: Recipient, event: &str, fields: &[Variable]) -> Result<bool, Error> {
        let groups = match to {
            Recipient::Agent(agent) => self.address(agent).map(|_| Groups::default())?,
            Recipient::Named(name) => self.scene().groups_or_error(name)?,
            Recipient::Everyone => self.scene().groups_where(&|_| true),
        };
        let event = &nfc(event);
        self.simulation.begin();
        let taken = match to {
            Recipient::Agent(agent) => self.simulation.deliver(NOBODY, agent, event, &field_values(fields)),
            _ => deliver_to_groups(&mut self.simulation, groups, event, fields),
        };
        end_input(&mut self.simulation).map(|()| taken)
    }

    /// Sets a param until the next `update` or `reset`.
    pub fn set_param(&mut self, owner: ParamOwner, name: &str, value: Scalar) -> Result<(), Error> {
        let (scene, name) = (self.scene(), nfc(name));
        let (machine, groups) = match owner {
            ParamOwner::Group(group) => {
                let own = &scene.groups[scene.group(group)?];
                (own.machine, scene.groups_where(&|group| group.name == own.name))
            }
            ParamOwner::Machine(machine) => {
                let machine = scene.machine(machine)?;
                let shares = |params: &[Variable]| params.iter().all(|param| param.name != name);
                (machine, scene.groups_where(&|group| group.machine == machine && shares(&group.params)))
            }
        };
        let names: Vec<&str> = scene.machines[machine].definition.params.iter().map(|param| &*param.name).collect();
        let index = index_of(say::no_param, &name, &names)?;
        for group in groups {
            self.simulation.set_param(group, index, value)?;
        }
        self.simulation.begin();
        self.simulation.end()
    }

    /// Puts an agent at a point, or as near as the walls allow.
    pub fn place(&mut self, agent: AgentId, at: Point) -> Result<(), Error> {
        let (group, _) = self.address(agent)?;
        let at = self.simulation.setting.fit_at(group, checked(at)?);
        self.simulation.begin();
        self.simulation.env.agents.put(agent, Pose { at, ..self.simulation.env.agents.poses[agent as usize] });
        self.simulation.env.rosters[group].drop_grid();
        self.simulation.end()
    }

    /// Adds an agent, by default at its group's start.
    pub fn add(&mut self, group: &str, at: Option<Point>) -> Result<AgentId, Error> {
        let group = self.scene().group(group)?;
        add_bodies(&mut self.simulation, group, 1, at.map(checked).transpose()?)?;
        let agent = self.simulation.env.touched[0];
        self.simulation.begin();
        start_machines(&mut self.simulation, group, 1);
        end_input(&mut self.simulation).map(|()| agent)
    }

    /// The agent goes at once, with no `exit`.
    pub fn remove(&mut self, agent: AgentId) -> Result<(), Error> {
        let (group, _) = self.address(agent)?;
        self.simulation.begin();
        remove_agent(&mut self.simulation, agent);
        // Separation takes all who are in a grid to be alive.
        self.simulation.env.rosters[group].drop_grid();
        forget_removed(&mut self.simulation);
        end_input(&mut self.simulation)
    }
}
