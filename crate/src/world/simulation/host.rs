//! How the engine's calls reach the built-ins.

use super::setting::Kind;
use super::{AgentId, NOBODY, Setting, Stage, World};
use crate::compile::Type;
use crate::definition::Error;
use crate::engine::{Host, Hosted};
use crate::world::geometry::{Point, point};
use crate::world::scene::Groups;
use crate::world::{Selection, Site, limits};

/// What a built-in does, and when.
#[derive(Clone, Copy, Debug)]
pub enum Run {
    Sense(fn(&mut Stage, Batch)),
    /// Changes only the agent itself, at once.
    Act(fn(&mut Stage, Batch)),
    /// Touches others, so it waits for the end of the step and runs in order of id.
    Effect(fn(&mut World, &Call)),
}

/// One agent's call of a built-in.
pub struct Call<'a> {
    pub setting: &'a Setting,
    pub kind: &'a Kind,
    pub site: &'a Site,
    pub agent: AgentId,
    /// A place is two numbers, and text is none.
    pub arguments: &'a [f64],
}

pub const NO_PLACE: [f64; 2] = [f64::NAN; 2];

/// Ids pass through expressions as numbers, and nobody as -1.
#[inline(always)]
pub fn agent_value(agent: AgentId) -> [f64; 2] {
    [agent.cast_signed().into(), 0.0]
}

impl Call<'_> {
    /// The first argument, which is an agent that may be missing or dead.
    #[inline(always)]
    pub fn other(&self) -> AgentId {
        (self.arguments[0] as i32).cast_unsigned()
    }

    /// The first argument as a point: `None` for a missing or dead agent, but an agent can always find itself.
    #[inline(always)]
    pub fn place(&self, stage: &Stage) -> Option<Point> {
        if self.site.names_agent {
            let other = self.other();
            if stage.agents.is_alive(other) || other == self.agent {
                return Some(stage.agents.poses[other as usize].at);
            }
            return None;
        }
        if self.arguments[0].is_nan() { None } else { Some(point(self.arguments[0], self.arguments[1])) }
    }

    /// A number that follows the place.
    #[inline(always)]
    pub fn after_place(&self, index: usize) -> f64 {
        self.arguments[index + if self.site.names_agent { 1 } else { 2 }]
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
pub struct Batch<'a> {
    /// With the arguments of them all, one after another.
    call: Call<'a>,
    agents: &'a [AgentId],
    results: &'a mut [[f64; 2]],
}

/// What a built-in returns: a sense's value, or an action's nothing.
pub trait Outcome {
    fn store(self, result: &mut [f64; 2]);
}

impl Outcome for [f64; 2] {
    #[inline(always)]
    fn store(self, result: &mut [f64; 2]) {
        *result = self;
    }
}

impl Outcome for () {
    #[inline(always)]
    fn store(self, _: &mut [f64; 2]) {}
}

impl Batch<'_> {
    #[inline(always)]
    pub fn each<T: Outcome>(self, stage: &mut Stage, run: impl Fn(&mut Stage, &Call) -> T) {
        let Batch { call, agents, results } = self;
        let (width, results) = (call.arguments.len() / agents.len().max(1), &mut results[..agents.len()]);
        for index in 0..agents.len() {
            let arguments = &call.arguments[index * width..index * width + width];
            run(stage, &Call { agent: agents[index], arguments, ..call }).store(&mut results[index]);
        }
    }
}

/// The host of one group's crowd.
struct Actor<'a> {
    stage: &'a mut Stage,
    setting: &'a Setting,
    group: usize,
}

impl Host for Actor<'_> {
    fn call(&mut self, site_index: u32, slots: &[u32], arguments: &[f64], results: &mut [[f64; 2]]) {
        let (stage, setting) = (&mut *self.stage, self.setting);
        let (site, kind) = (&setting.compiled().sites[site_index as usize], &setting.kinds[self.group]);
        if stage.work > limits::WORK {
            return results.fill(match site.built_in.returns {
                Some(Type::Agent) => agent_value(NOBODY),
                Some(Type::Place) => NO_PLACE,
                _ => [0.0; 2],
            });
        }
        let mut callers = std::mem::take(&mut stage.callers);
        if callers.len() < slots.len() {
            callers.resize(slots.len(), NOBODY);
        }
        let (agents, ids) = (&mut callers[..slots.len()], &stage.casts[self.group].ids[..]);
        for index in 0..slots.len() {
            agents[index] = ids[slots[index] as usize];
        }
        let batch = Batch { call: Call { setting, kind, site, agent: NOBODY, arguments }, agents, results };
        match site.built_in.run {
            Run::Sense(sense) => sense(stage, batch),
            _ if stage.is_rehearsal => {}
            Run::Act(act) => act(stage, batch),
            Run::Effect(_) => {
                batch.each(stage, |stage, call| stage.outbox.push(call.agent, site_index, call.arguments))
            }
        }
        stage.callers = callers;
        stage.work += kind.terrain.walls.take_work() + setting.sight.take_work();
    }
}

impl World {
    /// Lends a group's crowd out with its host.
    pub(super) fn host<T>(&mut self, group: usize, body: impl FnOnce(Hosted) -> T) -> T {
        body(self.crowds[group].with(&mut Actor { stage: &mut self.stage, setting: &self.setting, group }))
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
