//! The calls that run a crowd's table. [`Crowd`](crate::Crowd) documents them.

use std::ops::Range;
use std::sync::Arc;

use super::errors;
use super::explain::{RowExplanation, explain};
use super::interpreter::Host;
use super::routines::{Phases, Task};
use super::runtime::Runtime;
use super::snapshot::{Renames, Saved, migrate};
use super::stepping::{Agent, run_all, run_slots};
use super::storage::AgentId;
use crate::compile::{EventId, Program, VariableId, column, scalar};
use crate::definition::{Scalar, limits};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::engine as say;
use crate::rules::UNBORN;

/// A crowd together with the host that its expressions call. The ids that it is given must be its own program's.
pub struct Hosted<'a> {
    pub(super) runtime: &'a mut Runtime,
    pub(super) host: &'a mut dyn Host,
}

impl Hosted<'_> {
    pub fn add(&mut self, count: usize, vars: &[(VariableId, Scalar)]) -> Result<(), Error> {
        let runtime = &mut *self.runtime;
        runtime.begin()?;
        errors::check_functions(&runtime.program, &|name| self.host.provides(name))?;
        for &(variable, value) in vars {
            if let VariableId::Param(_) = variable {
                return Err(say::param_for_new_agent(runtime.program.variable_name(variable)).into());
            }
            errors::check_value(&runtime.program, variable, value)?;
        }
        let slots = &runtime.storage.slots;
        if count > limits::AGENTS - slots.population() {
            return Err(say::crowd_too_big().into());
        }
        let reused = count.min(slots.free_ids.len());
        let fresh = slots.len()..slots.len() + count - reused;
        let grown = runtime.storage.grow(fresh.len());
        runtime.update_mode();
        grown?;
        for _ in 0..reused {
            let slots = &mut self.runtime.storage.slots;
            let slot = slots.free_ids.pop().map_or(0, |agent| slots.by_id[agent as usize] as usize);
            self.start(slot..slot + 1, vars);
        }
        self.start(fresh, vars);
        self.runtime.end()
    }

    fn start(&mut self, slots: Range<usize>, vars: &[(VariableId, Scalar)]) {
        let Runtime { program, storage, .. } = self.runtime;
        for (column, var) in (column::FIRST_VARIABLE..).zip(&program.vars) {
            storage.cells.put(column, slots.clone(), var.value.as_f64());
        }
        for &(variable, value) in vars {
            if let VariableId::Var(index) = variable {
                storage.cells.put(column::FIRST_VARIABLE + index, slots.clone(), value.as_f64());
                if let Scalar::Place([_, y]) = value {
                    storage.cells.put(program.y_column(index), slots.clone(), y);
                }
            }
        }
        storage.cells.put(column::BORN, slots.clone(), storage.clock.now);
        slots.clone().for_each(|slot| storage.slots.assign(slot, UNBORN));
        run_slots(&mut self.runtime.interpreter(self.host), slots, UNBORN, Task::Start);
    }

    #[inline(always)]
    pub fn tick(&mut self, dt: f64) -> Result<(), Error> {
        let continues_chain = self.runtime.begin()?;
        let Runtime { program, storage, report, chain, last_dt, .. } = self.runtime;
        let Some(clock) = storage.clock.after(dt) else { return Err(errors::bad_dt(dt)) };
        if continues_chain && clock.now > storage.clock.now {
            chain.clear();
        }
        storage.cells[scalar::TICK_START] = storage.clock.now;
        storage.clock = clock;
        storage.set_time(clock.now, dt);
        report.work += storage.slots.len() as u64;
        *last_dt = dt;

        let (task, is_lone) = (Task::Phases(Phases::of_tick(program.definition.order)), storage.slots.is_lone());
        let interpreter = &mut self.runtime.interpreter(self.host);
        if is_lone {
            Agent { interpreter, slot: 0 }.run_inline(task);
        } else {
            run_all(interpreter, task);
        }
        self.runtime.storage.cells[scalar::DT] = 0.0;
        self.runtime.end()
    }

    #[inline(always)]
    pub fn send(&mut self, agent: AgentId, event: EventId, payload: &[(u32, f64)]) -> Result<bool, Error> {
        if self.runtime.needs_setup || !payload.is_empty() {
            return self.send_in_full(agent, event, payload);
        }
        self.runtime.begin()?;
        // A lone agent's slot need not be looked up, and all that follows would wait for that.
        let storage = &self.runtime.storage;
        let slot = if agent == 0 && storage.slots.is_lone() { 0 } else { storage.slot(agent)? };
        let outcome =
            Agent { interpreter: &mut self.runtime.interpreter(self.host), slot }.run_inline(Task::Event(event));
        self.runtime.end().map(|()| outcome.taken)
    }

    /// `send` for any case, including an event with fields, and one that a listener sends.
    #[inline(never)]
    pub(super) fn send_in_full(
        &mut self,
        agent: AgentId,
        event: EventId,
        payload: &[(u32, f64)],
    ) -> Result<bool, Error> {
        let continues_chain = self.runtime.begin()?;
        let slot = self.runtime.storage.slot(agent)?;
        self.runtime.set_payload(payload);
        let outcome = Agent { interpreter: &mut self.runtime.interpreter(self.host), slot }.run(Task::Event(event));
        self.runtime.set_payload(&[]);
        if continues_chain {
            let mut chain = std::mem::take(&mut self.runtime.chain);
            chain.count(&mut Agent { interpreter: &mut self.runtime.interpreter(self.host), slot }, outcome.fired);
            self.runtime.chain = chain;
        }
        self.runtime.end().map(|()| outcome.taken)
    }

    pub fn broadcast(&mut self, event: EventId, payload: &[(u32, f64)]) -> Result<(), Error> {
        self.runtime.begin()?;
        self.runtime.report.work += self.runtime.storage.slots.len() as u64;
        self.runtime.set_payload(payload);
        run_all(&mut self.runtime.interpreter(self.host), Task::Event(event));
        self.runtime.set_payload(&[]);
        self.runtime.end()
    }

    /// The host must change nothing either.
    pub fn explain(
        &mut self,
        agent: AgentId,
        event: Option<EventId>,
        payload: &[(u32, f64)],
    ) -> Result<Vec<RowExplanation>, Error> {
        let (slot, dt) = (self.runtime.storage.slot(agent)?, self.runtime.last_dt);
        self.runtime.set_payload(payload);
        let rows = explain(self.runtime.evaluator(self.host, slot), event, dt);
        self.runtime.set_payload(&[]);
        Ok(rows)
    }

    /// `params` are values for the first of the new params. What the update itself runs sees them.
    pub fn update(&mut self, program: Arc<Program>, renames: &Renames, params: &[Scalar]) -> Result<(), Error> {
        self.runtime.begin()?;
        let mut saved = Saved::new(self.runtime)?;
        renames.apply(&mut saved);
        self.replace(&program, &saved, params)
    }

    /// Replaces the whole crowd with a saved one, under the present program and by the rules of `update`.
    pub fn restore(&mut self, saved: &Saved) -> Result<(), Error> {
        self.runtime.begin()?;
        if !saved.is_sound() {
            return Err(say::damaged_snapshot().into());
        }
        self.replace(&Arc::clone(&self.runtime.program), saved, &[])
    }

    fn replace(&mut self, program: &Arc<Program>, saved: &Saved, params: &[Scalar]) -> Result<(), Error> {
        errors::check_functions(program, &|name| self.host.provides(name))?;
        migrate(self.runtime, self.host, program, saved, params)?;
        run_all(&mut self.runtime.interpreter(self.host), Task::Start);
        self.runtime.end()
    }
}
