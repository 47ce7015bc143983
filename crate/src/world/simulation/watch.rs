//! Who is listening, and where to stop. None of it changes the simulation.

use super::{AgentId, Setting, Stage, World};
use crate::engine::{Audience, Crowd, Detail, Notice};

#[derive(Debug, Default)]
pub struct Watch {
    /// The agent that is drawn in detail. It is cleared when that agent goes.
    pub followed: Option<AgentId>,
    pub hears_everyone: bool,
    pub hears_followed: bool,
    /// Of the events that no row takes.
    pub hears_dropped: bool,
    /// Of the values behind the followed agent's transitions.
    pub hears_details: bool,
    pub breakpoints: Vec<Breakpoint>,
    /// The breakpoint that the last step or input met.
    pub trip: Option<Trip>,
    /// How many steps and inputs have been taken up. One that is refused does not count.
    pub calls: u32,
    /// The followed agent as the last call began.
    subject: Option<AgentId>,
    /// The last call's notices as they happened: a group, and how many its crowd had by then.
    marks: Vec<(usize, usize)>,
}

/// Met when an agent of the machine enters the state or fires the row.
#[derive(Clone, Debug, Default)]
pub struct Breakpoint {
    pub machine: String,
    pub state: Option<String>,
    pub row: Option<u32>,
    /// Only this one.
    pub agent: Option<AgentId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    pub breakpoint: usize,
    pub agent: AgentId,
}

#[derive(Clone, Debug)]
pub struct Heard<'w> {
    pub agent: AgentId,
    pub group: usize,
    pub notice: Notice<'w>,
    pub detail: Option<&'w Detail>,
}

impl Watch {
    /// Drops the last call's notices, and has each crowd record what is wanted of it.
    pub(super) fn begin(&mut self, setting: &Setting, stage: &Stage, crowds: &mut [Crowd]) {
        self.calls = self.calls.wrapping_add(1);
        self.marks.clear();
        self.subject = self.followed.filter(|&agent| stage.agents.is_present(agent));
        let (scene, mind) = (&setting.compiled().scene, self.subject.map(|agent| stage.agents.minds[agent as usize]));
        for (group, crowd) in crowds.iter_mut().enumerate() {
            let machine = &scene.machines[scene.groups[group].machine].name;
            let followed = mind.filter(|mind| usize::from(mind.group) == group).map(|mind| mind.slot);
            let notices = crowd.notices_mut();
            notices.clear();
            notices.audience = match followed {
                _ if self.hears_everyone || self.breakpoints.iter().any(|it| it.machine == *machine) => {
                    Audience::Everyone
                }
                Some(slot) if self.hears_followed => Audience::Agent(slot),
                _ => Audience::Nobody,
            };
            notices.hears_dropped = self.hears_dropped;
            notices.detailed = followed.filter(|_| self.hears_details);
        }
    }

    pub(super) fn mark(&mut self, group: usize, crowd: &Crowd) {
        if !crowd.notices().is_empty() {
            self.marks.push((group, crowd.notices().records.len()));
        }
    }

    pub(super) fn forget_notices(&mut self) {
        self.marks.clear();
        self.trip = None;
    }

    pub fn has_notices(&self) -> bool {
        !self.marks.is_empty() && (self.hears_everyone || self.hears_followed)
    }
}

impl World {
    /// The notices of the last step or input that `watch` asks for, in the order things happened.
    pub fn notices<'w>(&'w self, hear: &mut dyn FnMut(Heard<'w>)) {
        let Watch { hears_everyone, hears_followed, subject, .. } = self.watch;
        self.recorded(&mut |heard| {
            if hears_everyone || (hears_followed && Some(heard.agent) == subject) {
                hear(heard);
            }
        });
    }

    fn recorded<'w>(&'w self, hear: &mut dyn FnMut(Heard<'w>)) {
        let mut sources = Vec::new();
        for crowd in &self.crowds {
            sources.push((0, crowd.notices().iter(crowd.program()), crowd.notices().details.iter()));
        }
        for &(group, end) in &self.watch.marks {
            let (read, notices, details) = &mut sources[group];
            for (slot, notice) in notices.take(end - std::mem::replace(read, end)) {
                let is_detailed = self.crowds[group].notices().detailed == Some(slot)
                    && matches!(notice, Notice::Transition { .. } | Notice::Dropped { .. });
                let detail = if is_detailed { details.next() } else { None };
                hear(Heard { agent: self.stage.casts[group].ids[slot as usize], group, notice, detail });
            }
        }
    }

    pub(super) fn find_trip(&self) -> Option<Trip> {
        if self.watch.breakpoints.is_empty() {
            return None;
        }
        let (scene, mut trip) = (self.scene(), None);
        self.recorded(&mut |Heard { agent, group, notice, .. }| {
            let is_met = |breakpoint: &Breakpoint| {
                let matches = match notice {
                    Notice::Enter { state } => breakpoint.state.as_deref() == Some(state),
                    Notice::Transition { row, .. } => breakpoint.row == Some(row),
                    _ => false,
                };
                matches
                    && breakpoint.agent.is_none_or(|only| only == agent)
                    && breakpoint.machine == scene.machines[scene.groups[group].machine].name
            };
            if trip.is_none() {
                trip = self.watch.breakpoints.iter().position(is_met).map(|breakpoint| Trip { breakpoint, agent });
            }
        });
        trip
    }
}
