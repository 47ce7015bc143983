//! How the engine's calls reach the built-ins.

use super::call::{Call, NO_PLACE};
use super::setting::{Kind, Turning};
use super::{AgentId, NOBODY, Setting, Stage, World};
use crate::compile::Type;
use crate::definition::Error;
use crate::engine::{Calls, Host, Hosted};
use crate::world::geometry::Point;
use crate::world::{Site, limits};

/// What a built-in does, and when.
#[derive(Clone, Copy, Debug)]
pub enum Run {
    Sense(fn(&mut Stage, &mut Batch)),
    /// Changes only the agent itself, at once.
    Act(fn(&mut Stage, &mut Batch)),
    /// Touches others, so it waits for the end of the step and runs in order of id.
    Effect(fn(&mut World, &Call)),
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
        let (lanes, call) = (&lanes[..agents.len()], Call::new(setting, kind, site, arguments));
        for index in 0..agents.len() {
            let (agent, slot) = (agents[index], start + usize::from(lanes[index]));
            let numbers = run(stage, &Call { is_plain, agent, cells, slot, ..call }).numbers();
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
        Type::Place => NO_PLACE.x(),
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
            let machine = &scene.machines[scene.groups[group].machine].keys;
            for diagnostic in &mut error.diagnostics {
                diagnostic.keys.splice(..0, machine.iter().cloned());
            }
            self.fail(error);
        }
        self.churn.charge_run(self.crowds[group].work());
        self.watch.mark(group, &self.crowds[group]);
    }

    /// Keeps the first failure of a call, to report at its end.
    pub(super) fn fail(&mut self, error: impl Into<Error>) {
        self.failure.get_or_insert(error.into());
    }
}
