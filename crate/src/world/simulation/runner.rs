//! The crowds and their environment together, and the frame round every step or input.

use std::sync::Arc;

use super::budget::Budget;
use super::host::GroupHost;
use super::watch::Watch;
use crate::compile::{Payload, Program, VariableId};
use crate::definition::Scalar;
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::world as say;
use crate::engine::{Calls, Crowd, Hosted};
use crate::world::limits;
use crate::world::scene::Scene;
use crate::world::state::{AgentId, Environment, NOBODY, STEPS_PER_SECOND, Setting, Start};

/// A running scene. The modules beside this one each do one job on it.
#[derive(Debug)]
pub struct Simulation {
    pub setting: Arc<Setting>,
    pub env: Environment,
    /// By group.
    pub crowds: Vec<Crowd>,
    pub start: Start,
    /// Time that has passed but is not yet a whole step, in the engine's units.
    pub remainder: f64,
    pub watch: Watch,
    pub budget: Budget,
    /// How many texts have come from outside since those that nothing holds were last forgotten.
    pub unswept_texts: usize,
    /// Lent to each `GroupHost`.
    callers: Vec<AgentId>,
    /// The first thing that went wrong in this call.
    failure: Option<Error>,
}

impl Simulation {
    /// With no crowds yet.
    pub fn empty(setting: Arc<Setting>, start: Start) -> Simulation {
        let env = Environment { player: NOBODY, ..Environment::default() };
        let (crowds, watch, budget) = Default::default();
        Simulation {
            setting,
            env,
            crowds,
            start,
            remainder: 0.0,
            watch,
            budget,
            unswept_texts: 0,
            callers: vec![NOBODY; Calls::MOST],
            failure: None,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.setting.compiled().scene
    }

    pub fn population(&self) -> usize {
        self.crowds.iter().map(Crowd::population).sum()
    }

    pub fn seed(&self) -> u64 {
        self.start.seed.unwrap_or(self.scene().seed).into()
    }

    /// An empty crowd, with its clock at the world's.
    pub fn new_crowd(&self, group: usize) -> Crowd {
        let program = &self.setting.compiled().programs[self.scene().groups[group].machine];
        let mut crowd = Crowd::new(Arc::clone(program), self.seed() | (group as u64) << 32);
        if self.env.steps > 0 {
            // An empty crowd has nothing that could fail.
            let _ = crowd.tick(f64::from(self.env.steps) / STEPS_PER_SECOND);
        }
        crowd
    }

    /// Sets a group's param, by its index in the machine.
    pub fn set_param(&mut self, group: usize, index: usize, value: Scalar) -> Result<(), Error> {
        let crowd = &mut self.crowds[group];
        crowd.set(0, crowd.program().variable_handle(VariableId::Param(index as u32)), value)
    }

    /// Starts a step or an input.
    pub fn begin(&mut self) {
        (self.env.work, self.env.outbox.traffic) = (0, 0);
        self.budget.begin(self.population());
        self.watch.begin(&self.setting, &self.env, &mut self.crowds);
    }

    /// Ends a step or an input, and reports the first thing that went wrong in it.
    pub fn end(&mut self) -> Result<(), Error> {
        if self.env.work > limits::SENSE_WORK {
            self.fail(say::too_much_sensing());
        }
        if self.budget.is_runaway() {
            self.fail(say::world_over_budget());
        }
        self.watch.stop = self.watch.find_stop(self.scene(), &self.crowds, &self.env.rosters);
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Keeps the first failure of a call, to report at its end.
    pub fn fail(&mut self, error: impl Into<Error>) {
        self.failure.get_or_insert(error.into());
    }

    /// Lends a group's crowd out with its host.
    pub fn host<T>(&mut self, group: usize, body: impl FnOnce(Hosted) -> T) -> T {
        body(self.crowds[group].with(&mut GroupHost {
            env: &mut self.env,
            setting: &self.setting,
            group,
            callers: &mut self.callers,
        }))
    }

    /// Runs part of a call on one crowd. The call goes on whatever happens, and reports the first failure at its end.
    pub fn run(&mut self, group: usize, body: &mut dyn FnMut(Hosted) -> Result<(), Error>) {
        if let Err(mut error) = self.host(group, body) {
            let scene = &self.setting.compiled().scene;
            let machine = &scene.machines[scene.groups[group].machine].keys;
            for diagnostic in &mut error.diagnostics {
                diagnostic.keys.splice(..0, machine.iter().cloned());
            }
            self.fail(error);
        }
        self.budget.charge_run(self.crowds[group].work());
        self.watch.mark(group, &self.crowds[group]);
    }

    /// Gives an event to an agent that is present, and returns whether a row took it.
    pub fn deliver(&mut self, from: AgentId, to: AgentId, event: &str, fields: &[(&str, Scalar)]) -> bool {
        let board = &mut self.env.agents.boards[to as usize];
        let (group, crowd_id) = (board.group as usize, board.crowd_id);
        if from != NOBODY {
            board.sender = from;
        }
        self.env.touched.push(to);
        let program = self.crowds[group].program();
        let (payload, event, mut taken) = (payload(program, event, fields), program.event_id(event), false);
        self.run(group, &mut |mut crowd| crowd.send(crowd_id, event, &payload).map(|fired| taken = fired));
        taken
    }
}

/// The fields that the machine reads, less any of another type than it declares.
pub fn payload(program: &Program, event: &str, fields: &[(&str, Scalar)]) -> Payload {
    let mut payload = Payload::new();
    for &(name, value) in fields {
        if let Some((id, kind)) = program.event_field(event, name)
            && let Some(value) = value.fitted(kind)
        {
            payload.extend((id..).zip(value.cells()).take(kind.width()));
        }
    }
    payload
}
