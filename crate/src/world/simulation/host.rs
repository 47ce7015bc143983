//! How the engine's calls reach the built-ins.

use super::setting::{Kind, Turning};
use super::{AgentId, NOBODY, Setting, Stage, World};
use crate::compile::Type;
use crate::definition::Error;
use crate::engine::{Address, Calls, Host, Hosted};
use crate::world::geometry::{Point, point};
use crate::world::scene::Groups;
use crate::world::{Selection, Site, Subject, limits};

/// What a built-in does, and when.
#[derive(Clone, Copy, Debug)]
pub enum Run {
    Sense(fn(&mut Stage, &mut Batch)),
    /// Changes only the agent itself, at once.
    Act(fn(&mut Stage, &mut Batch)),
    /// Touches others, so it waits for the end of the step and runs in order of id.
    Effect(fn(&mut World, &Call)),
}

pub const NO_PLACE: Point = point(f64::NAN, f64::NAN);

/// One agent's call of a built-in.
pub struct Call<'a> {
    pub setting: &'a Setting,
    pub kind: &'a Kind,
    pub site: &'a Site,
    /// The site's, where it can stay in a register.
    pub subject: Subject,
    /// If set, there are no walls, the body turns at once, and only the followed agent's course is kept.
    pub is_plain: bool,
    pub agent: AgentId,
    /// A place is two numbers, and text is none.
    pub arguments: &'a [Address],
    pub cells: &'a [f64],
    pub slot: usize,
}

impl Call<'_> {
    #[inline(always)]
    pub fn number(&self, index: usize) -> f64 {
        self.cells[self.arguments[index].at(self.slot)]
    }

    /// The first argument, if it was written.
    #[inline(always)]
    pub fn radius(&self) -> Option<f64> {
        if self.arguments.is_empty() { None } else { Some(self.number(0)) }
    }

    /// The first argument, which is an agent that may be missing or dead.
    #[inline(always)]
    pub fn other(&self, stage: &Stage) -> AgentId {
        match self.subject {
            Subject::Target => stage.agents.minds[self.agent as usize].target,
            _ => (self.number(0) as i32).cast_unsigned(),
        }
    }

    /// The first argument as a point: `None` for a missing or dead agent, but an agent can always find itself.
    #[inline(always)]
    pub fn place(&self, stage: &Stage) -> Option<Point> {
        match self.subject {
            Subject::Goal => Some(stage.agents.minds[self.agent as usize].goal),
            Subject::Point if self.number(0).is_nan() => None,
            Subject::Point => Some(point(self.number(0), self.number(1))),
            Subject::Agent | Subject::Target => {
                let other = self.other(stage);
                let is_found = stage.agents.is_alive(other) || other == self.agent;
                if is_found { Some(stage.agents.poses[other as usize].at) } else { None }
            }
        }
    }

    /// An argument, counted from the last, which is 1.
    #[inline(always)]
    pub fn last(&self, index: usize) -> f64 {
        self.number(self.arguments.len() - index)
    }

    #[inline(always)]
    pub fn here(&self, stage: &Stage) -> Point {
        stage.agents.poses[self.agent as usize].at
    }

    #[inline(always)]
    pub fn groups(&self) -> Groups {
        match self.site.selection {
            Selection::These(groups) => groups,
            Selection::Enemies => self.kind.enemies,
            Selection::Allies => self.kind.allies,
        }
    }
}

/// The calls that some agents of one group make at one site.
pub struct Batch<'a, 'c> {
    setting: &'a Setting,
    kind: &'a Kind,
    site: &'a Site,
    /// One for each of the calls.
    agents: &'a [AgentId],
    calls: &'a mut Calls<'c>,
}

/// What a built-in returns: a sense's value, or an action's nothing.
pub trait Outcome {
    /// How many numbers it is to an expression.
    const WIDTH: usize;
    fn numbers(self) -> [f64; 2];
}

macro_rules! outcomes {
    ($($kind:ty, $width:literal, |$value:pat_param| $numbers:expr;)*) => {$(
        impl Outcome for $kind {
            const WIDTH: usize = $width;

            #[inline(always)]
            fn numbers(self) -> [f64; 2] {
                let $value = self;
                $numbers
            }
        }
    )*};
}

outcomes! {
    (), 0, |()| [0.0; 2];
    f64, 1, |number| [number, 0.0];
    bool, 1, |truth| [u8::from(truth).into(), 0.0];
    // Nobody is -1.
    AgentId, 1, |agent| [agent.cast_signed().into(), 0.0];
    Point, 2, |place| place.into();
}

impl Batch<'_, '_> {
    #[inline(always)]
    pub fn each<T: Outcome>(&mut self, stage: &mut Stage, run: impl Fn(&mut Stage, &Call) -> T) {
        self.each_as(false, stage, run);
    }

    /// Has a second loop for plain moves, which big crowds mostly make. The compiler leaves all else out of it.
    #[inline(always)]
    pub fn each_move(&mut self, stage: &mut Stage, run: impl Fn(&mut Stage, &Call) + Copy) {
        let Kind { terrain, turning, .. } = self.kind;
        let is_plain = terrain.walls.blocks.is_empty() && matches!(turning, Turning::AtOnce) && !stage.keeps_courses;
        if is_plain { self.each_as(true, stage, run) } else { self.each(stage, run) }
    }

    #[inline(always)]
    fn each_as<T: Outcome>(&mut self, is_plain: bool, stage: &mut Stage, run: impl Fn(&mut Stage, &Call) -> T) {
        let Batch { setting, kind, site, agents, .. } = *self;
        let Calls { lanes, first: start, ref mut cells, operands, .. } = *self.calls;
        let (cells, Some((&[first, second], arguments))) = (&mut **cells, operands.split_first_chunk()) else { return };
        let (lanes, subject) = (&lanes[..agents.len()], site.subject);
        for index in 0..agents.len() {
            let (agent, slot) = (agents[index], start + usize::from(lanes[index]));
            let numbers =
                run(stage, &Call { setting, kind, site, subject, is_plain, agent, arguments, cells, slot }).numbers();
            if T::WIDTH > 0 {
                cells[first.at(slot)] = numbers[0];
            }
            if T::WIDTH > 1 {
                cells[second.at(slot)] = numbers[1];
            }
        }
    }
}

/// The host of one group's crowd.
struct Actor<'a> {
    stage: &'a mut Stage,
    setting: &'a Setting,
    group: usize,
    callers: &'a mut [AgentId],
}

impl Host for Actor<'_> {
    fn call(&mut self, site_index: u32, calls: &mut Calls) {
        let (stage, setting, group) = (&mut *self.stage, self.setting, self.group);
        let (site, kind) = (&setting.compiled().sites[site_index as usize], &setting.kinds[group]);
        if stage.work > limits::WORK {
            return give_up(site, calls);
        }
        let (lanes, own_ids, ids) = (calls.lanes, calls.ids, &stage.casts[group].ids[..]);
        let agents = &mut self.callers[..lanes.len()];
        for index in 0..lanes.len() {
            agents[index] = ids[own_ids[usize::from(lanes[index])] as usize];
        }
        stage.agents.warm(agents);
        let batch = &mut Batch { setting, kind, site, agents, calls };
        match site.built_in.run {
            Run::Sense(sense) => sense(stage, batch),
            _ if stage.is_rehearsal => {}
            Run::Act(act) => act(stage, batch),
            Run::Effect(_) => postpone(stage, batch, site_index),
        }
        stage.work += kind.terrain.walls.take_work() + setting.sight.take_work();
    }
}

#[inline(never)]
fn postpone(stage: &mut Stage, batch: &mut Batch, site: u32) {
    batch.each(stage, |stage, call| stage.outbox.push(site, call));
}

/// Senses find nothing for the rest of a step that is past its limit.
#[cold]
fn give_up(site: &Site, calls: &mut Calls) {
    let Some(kind) = site.built_in.returns else { return };
    let nothing = match kind {
        Type::Agent => NOBODY.numbers()[0],
        Type::Place => NO_PLACE.x,
        _ => 0.0,
    };
    for result in &calls.operands[..kind.width()] {
        calls.lanes.iter().for_each(|&lane| calls.cells[result.at(calls.first + usize::from(lane))] = nothing);
    }
}

impl World {
    /// Lends a group's crowd out with its host.
    pub(super) fn host<T>(&mut self, group: usize, body: impl FnOnce(Hosted) -> T) -> T {
        body(self.crowds[group].with(&mut Actor {
            stage: &mut self.stage,
            setting: &self.setting,
            group,
            callers: &mut self.callers,
        }))
    }

    /// Runs part of a call on one crowd. The call goes on whatever happens, and reports the first failure at its end.
    pub(super) fn run(&mut self, group: usize, body: &mut dyn FnMut(Hosted) -> Result<(), Error>) {
        if let Err(mut error) = self.host(group, body) {
            let scene = &self.setting.compiled().scene;
            let machine = &scene.machines[scene.groups[group].machine].path;
            for diagnostic in &mut error.diagnostics {
                let dot = if diagnostic.path.is_empty() { "" } else { "." };
                diagnostic.path = format!("{machine}{dot}{}", diagnostic.path);
            }
            self.failure.get_or_insert(error);
        }
        self.churn.charge_run(self.crowds[group].work());
        self.watch.mark(group, &self.crowds[group]);
    }

    #[cold]
    pub(super) fn over_limit(&mut self, message: &str, help: &str) {
        if self.failure.is_none() {
            self.failure = Some(Error::new("limit", message, help));
        }
    }
}
