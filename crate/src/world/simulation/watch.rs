//! Who is listening, and where to stop. None of it changes the simulation.

use crate::engine::{Audience, Crowd, Detail, Notice};
use crate::world::scene::Scene;
use crate::world::state::{AgentId, Environment, Roster, Setting};

/// What a world records for listeners, and where it stops.
#[derive(Debug, Default)]
pub struct Watch {
    /// The agent that is drawn in detail. It is cleared when that agent goes.
    pub followed: Option<AgentId>,
    /// Whether every agent's notices are wanted.
    pub hears_everyone: bool,
    /// Whether the followed agent's are.
    pub hears_followed: bool,
    /// Whether they include the events that no row takes.
    pub hears_dropped: bool,
    /// Whether they include the values behind the followed agent's transitions.
    pub hears_details: bool,
    /// Where to stop.
    pub breakpoints: Vec<Breakpoint>,
    /// The breakpoint that the last step or input met.
    pub stop: Option<Stop>,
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
    /// The machine's name.
    pub machine: String,
    /// A state's name.
    pub state: Option<String>,
    /// A row, counted from 0.
    pub row: Option<u32>,
    /// If given, only this agent meets it.
    pub agent: Option<AgentId>,
}

/// A breakpoint that was met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    /// Its index in [`Watch::breakpoints`].
    pub breakpoint: usize,
    /// Who met it.
    pub agent: AgentId,
}

/// Something that happened to an agent's machine.
#[derive(Clone, Debug)]
pub struct WorldNotice<'w> {
    /// Whose it is.
    pub agent: AgentId,
    /// The index of its group in the scene.
    pub group: usize,
    /// What happened.
    pub notice: Notice<'w>,
    /// The values behind it, if [`Watch::hears_details`] asks for them.
    pub detail: Option<&'w Detail>,
}

impl Watch {
    /// Drops the last call's notices, and has each crowd record what is wanted of it.
    pub(crate) fn begin(&mut self, setting: &Setting, env: &Environment, crowds: &mut [Crowd]) {
        self.calls = self.calls.wrapping_add(1);
        self.marks.clear();
        self.subject = self.followed.filter(|&agent| env.agents.is_present(agent));
        let (scene, board) = (&setting.compiled().scene, self.subject.map(|agent| env.agents.boards[agent as usize]));
        for (group, crowd) in crowds.iter_mut().enumerate() {
            let machine = &scene.machines[scene.groups[group].machine].name;
            let followed = board.filter(|board| usize::from(board.group) == group).map(|board| board.crowd_id);
            let notices = crowd.notices_mut();
            notices.clear();
            notices.audience = match followed {
                _ if self.hears_everyone || self.breakpoints.iter().any(|it| it.machine == *machine) => {
                    Audience::Everyone
                }
                Some(crowd_id) if self.hears_followed => Audience::Agent(crowd_id),
                _ => Audience::Nobody,
            };
            notices.hears_dropped = self.hears_dropped;
            notices.detailed = followed.filter(|_| self.hears_details);
        }
    }

    /// Notes how far a crowd's notices have got, so that those of all crowds can be put in order.
    pub(crate) fn mark(&mut self, group: usize, crowd: &Crowd) {
        if !crowd.notices().is_empty() {
            self.marks.push((group, crowd.notices().records.len()));
        }
    }

    pub(crate) fn forget_notices(&mut self) {
        self.marks.clear();
        self.stop = None;
    }

    /// Whether the last step or input may have left notices for a listener.
    pub fn has_notices(&self) -> bool {
        !self.marks.is_empty() && (self.hears_everyone || self.hears_followed)
    }

    /// The notices of the last step or input that are wanted, in the order things happened.
    pub(crate) fn notices<'w>(&self, crowds: &'w [Crowd], rosters: &[Roster], hear: &mut dyn FnMut(WorldNotice<'w>)) {
        let Watch { hears_everyone, hears_followed, subject, .. } = *self;
        self.recorded(crowds, rosters, &mut |heard| {
            if hears_everyone || (hears_followed && Some(heard.agent) == subject) {
                hear(heard);
            }
        });
    }

    fn recorded<'w>(&self, crowds: &'w [Crowd], rosters: &[Roster], hear: &mut dyn FnMut(WorldNotice<'w>)) {
        let mut sources = Vec::new();
        for crowd in crowds {
            sources.push((0, crowd.each_notice(), crowd.notices().details.iter()));
        }
        for &(group, end) in &self.marks {
            let (read, notices, details) = &mut sources[group];
            for (crowd_id, notice) in notices.take(end - std::mem::replace(read, end)) {
                let is_detailed = crowds[group].notices().detailed == Some(crowd_id)
                    && matches!(notice, Notice::Transition { .. } | Notice::Dropped { .. });
                let detail = if is_detailed { details.next() } else { None };
                hear(WorldNotice { agent: rosters[group].ids[crowd_id as usize], group, notice, detail });
            }
        }
    }

    pub(crate) fn find_stop(&self, scene: &Scene, crowds: &[Crowd], rosters: &[Roster]) -> Option<Stop> {
        if self.breakpoints.is_empty() {
            return None;
        }
        let mut stop = None;
        self.recorded(crowds, rosters, &mut |WorldNotice { agent, group, notice, .. }| {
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
            if stop.is_none() {
                stop = self.breakpoints.iter().position(is_met).map(|breakpoint| Stop { breakpoint, agent });
            }
        });
        stop
    }
}
