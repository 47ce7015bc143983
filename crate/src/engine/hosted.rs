//! The calls that run a crowd's table.

use std::sync::Arc;

use super::lanes::One;
use super::single::over_budget;
use super::stages::{Errand, Stages};
use super::{AgentId, Crowd, Host, Renames, UNBORN, timer};
use crate::compile::{EventId, Program, Slot, column, scalar};
use crate::definition::text::number_text;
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
    #[inline(always)]
    pub(super) fn begin(&mut self) -> Result<bool, Error> {
        if self.crowd.needs_care {
            return self.begin_with_care();
        }
        (self.crowd.memory.work, self.crowd.planner.work) = (0, 0);
        Ok(false)
    }

    #[cold]
    #[inline(never)]
    fn begin_with_care(&mut self) -> Result<bool, Error> {
        let crowd = &mut *self.crowd;
        if crowd.routes.mode != crowd.mode() {
            crowd.forget_routes();
        }
        // The call after a chain has that chain to clear away.
        crowd.needs_care = std::mem::take(&mut crowd.chain.continues);
        if !crowd.needs_care {
            crowd.chain.fired.clear();
            (crowd.memory.work, crowd.planner.work) = (0, 0);
            return Ok(false);
        }
        // About what a listener's call costs in JavaScript.
        crowd.memory.work += 100;
        if crowd.memory.is_over_budget() { Err(over_budget()) } else { Ok(true) }
    }

    #[inline(always)]
    pub(super) fn end(&mut self) -> Result<(), Error> {
        let memory = &mut self.crowd.memory;
        if memory.notices.is_empty() && memory.failure.is_none() { Ok(()) } else { self.end_with_care() }
    }

    #[inline(never)]
    fn end_with_care(&mut self) -> Result<(), Error> {
        self.crowd.memory.notices.sort();
        self.crowd.memory.failure.take().map_or(Ok(()), |failure| Err(failure.1))
    }

    /// Starts `count` agents, with these variables in place of the definition's. Their ids are [`Crowd::next_ids`].
    pub fn add(&mut self, count: usize, vars: &[(Slot, Scalar)]) -> Result<(), Error> {
        self.begin()?;
        let crowd = &mut *self.crowd;
        for &(slot, value) in vars {
            if let Slot::Param(_) = slot {
                return Err(crowd.not_a_variable(slot, "Change it with `set`."));
            }
            crowd.check(slot, value)?;
        }
        if count > limits::AGENTS - crowd.population() {
            return Err(Error::new("limit", "that is more agents than the limit of 2,000,000", "Use several crowds."));
        }
        if crowd.memory.clock.now > 0.0 {
            crowd.require(column::BORN)?;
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

    fn start(&mut self, slots: std::ops::Range<usize>, vars: &[(Slot, Scalar)]) {
        let crowd = &mut *self.crowd;
        let cells = &mut crowd.memory.cells;
        for (column, var) in (column::FIRST_VARIABLE..).zip(&crowd.program.definition.vars) {
            cells.put(column, slots.clone(), var.value.as_f64());
        }
        for &(slot, value) in vars {
            if let Slot::Variable(index) = slot {
                cells.put(column::FIRST_VARIABLE + index, slots.clone(), value.as_f64());
            }
        }
        cells.put(column::BORN, slots.clone(), crowd.memory.clock.now);
        slots.clone().for_each(|slot| crowd.relabel(slot, UNBORN));
        crowd.run_slots(self.host, slots, UNBORN, Errand::Start);
    }

    /// Advances every agent by `dt` seconds.
    #[inline(always)]
    pub fn tick(&mut self, dt: f64) -> Result<(), Error> {
        let continues = self.begin()?;
        let Crowd { memory, program, last_dt, chain, .. } = &mut *self.crowd;
        let (before, now) = (memory.clock.now, memory.clock.now + timer::units(dt));
        if !(dt >= 0.0 && now < timer::SPENT) {
            return Err(bad_dt(dt));
        }
        if continues && now > before {
            chain.fired.clear();
        }
        memory.clock = timer::Clock { now, ticks: memory.clock.ticks + 1.0 };
        memory.cells[scalar::TICK_START] = before;
        memory.set_time(now, dt);
        memory.work += memory.store.len() as u64;
        *last_dt = dt;
        let errand = Errand::Stages(Stages::of_tick(program.definition.order));
        self.crowd.run_all(self.host, errand);
        self.crowd.memory.cells[scalar::DT] = 0.0;
        self.end()
    }

    #[inline(never)]
    pub(super) fn load_payload(&mut self, payload: &[(u32, f64)]) {
        let Crowd { memory, program, .. } = &mut *self.crowd;
        memory.call_payload.clear();
        payload.iter().for_each(|&field| memory.call_payload.push(field));
        memory.load_fields(program, None);
    }

    /// Returns whether a row took the event. See [`Program::event`] and [`Program::payload`].
    #[inline(always)]
    pub fn send(&mut self, agent: AgentId, event: EventId, payload: &[(u32, f64)]) -> Result<bool, Error> {
        let continues = self.begin()?;
        let lane = One(self.crowd.slot(agent)?);
        if !payload.is_empty() {
            self.load_payload(payload);
        }
        let (taken, fired) = self.crowd.run_one(self.host, lane, Errand::Event(event));
        if !payload.is_empty() {
            self.load_payload(&[]);
        }
        if continues {
            self.count_toward_chain(agent, lane, fired);
        }
        self.end()?;
        Ok(taken)
    }

    #[cold]
    #[inline(never)]
    fn count_toward_chain(&mut self, agent: AgentId, lane: One, fired: u32) {
        let Crowd { chain, memory, .. } = &mut *self.crowd;
        chain.fired.resize(chain.fired.len().max(agent as usize + 1), 0);
        chain.fired[agent as usize] += fired;
        if fired > 0 {
            chain.trail.drain(..chain.trail.len().saturating_sub(16));
            chain.trail.push(memory.last_rule);
        }
        if chain.fired[agent as usize] >= limits::INSTANT_ROWS {
            let trail = chain.trail.clone();
            self.crowd.stop_loop(lane, &trail);
        }
    }

    /// Sends the event to every agent.
    pub fn broadcast(&mut self, event: EventId, payload: &[(u32, f64)]) -> Result<(), Error> {
        self.begin()?;
        self.crowd.memory.work += self.crowd.capacity() as u64;
        self.load_payload(payload);
        self.crowd.run_groups(self.host, Errand::Event(event));
        self.load_payload(&[]);
        self.end()
    }

    /// Swaps the table. Agents keep the states, variables and timers that it still has.
    /// Read and clear the notices first: they mean nothing under another program.
    pub fn update(&mut self, program: impl Into<Arc<Program>>, renames: &Renames) -> Result<(), Error> {
        self.begin()?;
        let mut saved = self.crowd.save()?;
        saved.rename(renames);
        self.replace(program.into(), &saved)
    }
}

#[cold]
fn bad_dt(dt: f64) -> Error {
    Error::new(
        "bad-dt",
        &format!("dt is {}", number_text(dt)),
        "Pass the seconds since the last tick: 0 or more, and few enough for the clock to stay finite.",
    )
}
