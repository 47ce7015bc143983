//! The calls that run a crowd's table.

use std::sync::Arc;

use super::lanes::One;
use super::single::over_budget;
use super::stages::{Errand, Stages};
use super::{AgentId, Crowd, Host, Renames, UNBORN, timer};
use crate::compile::{EventId, Program, VariableId, column, scalar};
use crate::definition::{Error, Scalar, limits};

/// A crowd together with the host that its expressions call.
///
/// An error with the code `endless-loop`, `budget` or `limit` can come after the call has done its work; the crowd is
/// then in a valid state, and the notices are there. Any other error means that nothing has changed.
pub struct Hosted<'a> {
    pub(super) crowd: &'a mut Crowd,
    pub(super) host: &'a mut dyn Host,
}

impl Hosted<'_> {
    /// Returns whether this call continues the last one.
    pub(super) fn begin(&mut self) -> Result<bool, Error> {
        self.crowd.begin().ok_or_else(over_budget)
    }

    /// Ends a call. Only [`make_tick`](Self::make_tick) and [`make_send`](Self::make_send) leave that to the caller.
    #[inline(never)]
    pub fn end(&mut self) -> Result<(), Error> {
        self.crowd.memory.notices.sort();
        self.crowd.memory.failure.take().map_or(Ok(()), |failure| Err(failure.1))
    }

    /// Starts `count` agents, with these variables in place of the definition's. Their ids are [`Crowd::next_ids`].
    pub fn add(&mut self, count: usize, vars: &[(VariableId, Scalar)]) -> Result<(), Error> {
        self.begin()?;
        let crowd = &mut *self.crowd;
        for &(slot, value) in vars {
            if let VariableId::Param(_) = slot {
                return Err(crowd.not_a_variable(slot, "Change it with `set`."));
            }
            crowd.check(slot, value)?;
        }
        if count > limits::AGENTS - crowd.population() {
            return Err(Error::new("limit", "that is more agents than the limit of 2,000,000", "Use several crowds."));
        }
        let reused = count.min(crowd.free_ids.len());
        let fresh = crowd.capacity()..crowd.capacity() + count - reused;
        crowd.grow(fresh.len())?;
        for _ in 0..reused {
            let slot = self.crowd.free_ids.pop().map_or(0, |agent| self.crowd.memory.store.slots[agent as usize]);
            self.start(slot as usize..slot as usize + 1, vars);
        }
        self.start(fresh, vars);
        self.end()
    }

    fn start(&mut self, slots: std::ops::Range<usize>, vars: &[(VariableId, Scalar)]) {
        let crowd = &mut *self.crowd;
        let cells = &mut crowd.memory.cells;
        for (column, var) in (column::FIRST_VARIABLE..).zip(&crowd.program.definition.vars) {
            cells.put(column, slots.clone(), var.value.as_f64());
        }
        for &(slot, value) in vars {
            if let VariableId::Var(index) = slot {
                cells.put(column::FIRST_VARIABLE + index, slots.clone(), value.as_f64());
            }
        }
        cells.put(column::BORN, slots.clone(), crowd.memory.clock.now);
        slots.clone().for_each(|slot| crowd.relabel(slot, UNBORN));
        crowd.run_slots(self.host, slots, UNBORN, Errand::Start);
    }

    /// Advances every agent by `dt` seconds.
    pub fn tick(&mut self, dt: f64) -> Result<(), Error> {
        self.make_tick(dt);
        self.end()
    }

    /// Returns whether a row took the event. See [`Program::event`] and [`Program::payload`].
    pub fn send(&mut self, agent: AgentId, event: EventId, payload: &[(u32, f64)]) -> Result<bool, Error> {
        let taken = self.make_send(agent, event, payload);
        self.end().map(|()| taken)
    }

    /// For a caller to whom even a `Result` is a cost. [`end`](Self::end) must follow, unless [`Crowd::is_quiet`].
    #[inline(always)]
    pub fn make_tick(&mut self, dt: f64) {
        let crowd = &mut *self.crowd;
        let Some(continues) = crowd.begin() else { return crowd.refuse_over_budget() };
        let Crowd { memory, program, last_dt, chain, .. } = crowd;
        let (before, now) = (memory.clock.now, memory.clock.now + timer::units(dt));
        if !(dt >= 0.0 && now < timer::SPENT) {
            return crowd.refuse_dt(dt);
        }
        if continues && now > before {
            chain.fired.clear();
        }
        memory.clock = timer::Clock { now, ticks: memory.clock.ticks + 1.0 };
        memory.set_time(now, dt);
        memory.cells[scalar::TICK_START] = before;
        memory.work += memory.store.len() as u64;
        *last_dt = dt;
        let errand = Errand::Stages(Stages::of_tick(program.definition.order));
        crowd.run_all(self.host, errand);
        crowd.memory.cells[scalar::DT] = 0.0;
    }

    /// As [`make_tick`](Self::make_tick).
    #[inline(always)]
    pub fn make_send(&mut self, agent: AgentId, event: EventId, payload: &[(u32, f64)]) -> bool {
        let crowd = &mut *self.crowd;
        // A lone agent's slot need not be looked up, and all that follows would wait for that.
        let slot = if agent == 0 && crowd.is_lone() { Some(0) } else { crowd.find(agent) };
        match slot {
            Some(slot) if !crowd.needs_care && payload.is_empty() => {
                crowd.begin();
                crowd.run_one(self.host, One(slot), Errand::Event(event)).0
            }
            _ => crowd.send_with_care(self.host, agent, event, payload),
        }
    }

    /// Sends the event to every agent.
    pub fn broadcast(&mut self, event: EventId, payload: &[(u32, f64)]) -> Result<(), Error> {
        self.begin()?;
        self.crowd.memory.work += self.crowd.capacity() as u64;
        self.crowd.load_payload(payload);
        self.crowd.run_groups(self.host, Errand::Event(event));
        self.crowd.load_payload(&[]);
        self.end()
    }

    /// Swaps the table. Agents keep the states, variables and timers that it still has.
    /// Read and clear the notices first: they mean nothing under another program.
    pub fn update(&mut self, program: impl Into<Arc<Program>>, renames: &Renames) -> Result<(), Error> {
        self.update_with(program.into(), renames, &[])
    }

    /// The same, with these values for the first of the new params. What the update itself runs sees them.
    pub fn update_with(&mut self, program: Arc<Program>, renames: &Renames, params: &[Scalar]) -> Result<(), Error> {
        self.begin()?;
        let mut saved = self.crowd.save()?;
        saved.rename(renames);
        self.replace(program, &saved, params)
    }
}
