//! Changes from outside, between steps. Each runs to completion, with its effects on other agents.

use std::rc::Rc;

use super::agents::Pose;
use super::{AgentId, NOBODY, World};
use crate::compile::VariableId;
use crate::definition::text::nfc;
use crate::definition::{Error, Scalar, Variable};
use crate::diagnostic::catalogue::world as say;
use crate::world::geometry::{Point, Rect};
use crate::world::limits;
use crate::world::scene::{Groups, index_of};

#[derive(Clone, Copy, Debug)]
pub enum Recipient<'a> {
    Agent(AgentId),
    /// A group or a team.
    Named(&'a str),
    Everyone,
}

#[derive(Clone, Copy, Debug)]
pub enum ParamOwner<'a> {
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
        self.begin();
        let pointer = &mut self.stage.pointer;
        (pointer.is_held, pointer.is_attended) = (at.is_some(), at.is_some());
        (pointer.at, pointer.steering) = (at.unwrap_or(pointer.at), Point::ZERO);
        self.end()
    }

    /// Moves the pointer this way on each step. It sets out from the player, so that the keys seem to move that.
    pub fn steer(&mut self, direction: Point) -> Result<(), Error> {
        let steering = checked(direction)?.unit().unwrap_or(Point::ZERO);
        self.begin();
        let pointer = &mut self.stage.pointer;
        if let Some(player) = self.stage.agents.poses.get(self.stage.player as usize)
            && steering != pointer.steering
        {
            pointer.at = player.at;
        }
        (pointer.is_held, pointer.is_attended, pointer.steering) = (true, true, steering);
        self.end()
    }

    pub fn press(&mut self, control: usize) -> Result<(), Error> {
        if control >= self.scene().controls.len() {
            return Err(say::no_control(control).into());
        }
        self.begin();
        self.stage.pointer.is_attended = true;
        self.deliver_control(control);
        self.settle_touched()
    }

    pub(super) fn deliver_control(&mut self, index: usize) {
        let setting = Rc::clone(&self.setting);
        let control = &setting.compiled().scene.controls[index];
        self.deliver_to_groups(control.to, &control.event, &plain(&control.fields));
    }

    fn deliver_to_groups(&mut self, groups: Groups, event: &str, fields: &[(&str, f64)]) -> bool {
        let mut taken = false;
        for agent in self.stage.living_within(groups, Point::ZERO, f64::INFINITY) {
            taken |= self.deliver(NOBODY, agent as AgentId, event, fields);
        }
        taken
    }

    /// Returns whether a row took the event.
    pub fn send(&mut self, to: Recipient, event: &str, fields: &[Variable]) -> Result<bool, Error> {
        let groups = match to {
            Recipient::Agent(agent) => self.address(agent).map(|_| Groups::default())?,
            Recipient::Named(name) => self.scene().groups_or_error(name)?,
            Recipient::Everyone => self.scene().groups_where(&|_| true),
        };
        self.begin();
        let taken = match to {
            Recipient::Agent(agent) => self.deliver(NOBODY, agent, event, &plain(fields)),
            _ => self.deliver_to_groups(groups, event, &plain(fields)),
        };
        self.settle_touched().map(|()| taken)
    }

    /// A variable of the agent, or a param of its group.
    pub fn set(&mut self, agent: AgentId, name: &str, value: Scalar) -> Result<(), Error> {
        let (group, slot) = self.address(agent)?;
        let name = self.crowds[group].program().variable(name)?;
        self.crowds[group].set(slot, name, value)?;
        self.begin();
        self.stage.touched.push(agent);
        self.settle_touched()
    }

    /// Lasts until the next `update` or `reset`.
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
            let param = self.crowds[group].program().variable_handle(VariableId::Param(index as u32));
            self.crowds[group].set(0, param, value)?;
        }
        self.begin();
        self.end()
    }

    /// Puts an agent at a point, or as near as the walls allow.
    pub fn place(&mut self, agent: AgentId, at: Point) -> Result<(), Error> {
        let (group, _) = self.address(agent)?;
        let at = self.setting.beside(group, checked(at)?);
        self.begin();
        self.stage.agents.put(agent, Pose { at, ..self.stage.agents.poses[agent as usize] });
        self.stage.casts[group].forget_places();
        self.end()
    }

    /// Adds an agent, by default at its group's start.
    pub fn add(&mut self, group: &str, at: Option<Point>) -> Result<AgentId, Error> {
        let group = self.scene().group(group)?;
        self.embody(group, 1, at.map(checked).transpose()?)?;
        let agent = self.stage.touched[0];
        self.begin();
        self.awaken(group, 1);
        self.settle_touched().map(|()| agent)
    }

    /// The agent goes at once, with no `exit`.
    pub fn remove(&mut self, agent: AgentId) -> Result<(), Error> {
        let (group, _) = self.address(agent)?;
        self.begin();
        self.take_out(agent);
        // Separation takes all who are in a grid to be alive.
        self.stage.casts[group].forget_places();
        self.forget_the_absent();
        self.settle_touched()
    }

    fn settle_touched(&mut self) -> Result<(), Error> {
        self.apply_effects();
        self.stage.perceive_touched(&self.setting, &self.crowds);
        self.end()
    }
}

fn plain(fields: &[Variable]) -> Vec<(&str, f64)> {
    fields.iter().map(|field| (&*field.name, field.value.as_f64())).collect()
}
