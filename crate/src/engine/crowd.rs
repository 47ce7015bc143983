//! Many agents on one table: what can be read and set between calls.

use std::sync::Arc;

use super::call::Chain;
use super::listed::Listed;
use super::memory::Memory;
use super::routes::{Mode, Routes};
use super::{ActiveSet, Audience, Host, Hosted, NoHost, Notices, Planner, SetId, VACANT};
use crate::compile::{Program, StateId, UNITS_PER_SECOND, VariableId, column};
use crate::definition::text::quoted;
use crate::definition::{Error, Scalar};

/// Counts from 0. That of a removed agent is handed out again.
pub type AgentId = u32;

#[derive(Clone, Debug)]
pub struct Crowd {
    pub(super) program: Arc<Program>,
    pub(super) planner: Planner,
    pub(super) routes: Routes,
    pub(super) memory: Memory,
    pub(super) listed: Listed,
    /// The last is handed out first.
    pub(super) free_ids: Vec<AgentId>,
    /// For `explain`, in which `chance` needs a tick's length.
    pub(super) last_dt: f64,
    pub(super) chain: Chain,
    /// Set if the next call can't just begin: it is part of a chain, or the routes may be for another mode.
    pub(super) needs_care: bool,
}

impl Crowd {
    /// A crowd with no agents yet.
    pub fn new(program: impl Into<Arc<Program>>, seed: u64) -> Crowd {
        let program = program.into();
        let (memory, planner) = (Memory::new(&program, seed), Planner::bounded(&program));
        let (free_ids, routes, listed, chain) = Default::default();
        Crowd { program, planner, routes, memory, listed, free_ids, last_dt: 0.0, chain, needs_care: true }
    }

    /// The calls that run the table, for a program with an extension.
    pub fn with<'a>(&'a mut self, host: &'a mut dyn Host) -> Hosted<'a> {
        Hosted { crowd: self, host }
    }

    /// The calls that run the table: `add`, `tick`, `send`, `broadcast`, `update` and `explain`.
    pub fn run(&mut self) -> Hosted<'_> {
        // Leaks nothing: `NoHost` has no size.
        self.with(Box::leak(Box::new(NoHost)))
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn notices(&self) -> &Notices {
        &self.memory.notices
    }

    /// To choose whose notices are recorded, and to clear them.
    pub fn notices_mut(&mut self) -> &mut Notices {
        self.needs_care = true;
        &mut self.memory.notices
    }

    /// Cheaper than going through `notices_mut`.
    pub fn clear_notices(&mut self) {
        self.memory.notices.clear();
    }

    pub(super) fn mode(&self) -> Mode {
        let notices = &self.memory.notices;
        Mode {
            is_heard: notices.audience != Audience::Nobody,
            hears_dropped: notices.hears_dropped,
            is_detailed: notices.detailed.is_some(),
            ticking: notices.ticking.clone(),
            has_delayed: self.memory.cells.optional[column::NEXT_SEND as usize],
        }
    }

    /// What the last call spent, in the units of its budget.
    pub fn work(&self) -> u64 {
        self.memory.work
    }

    /// Seconds on the clock.
    pub fn time(&self) -> f64 {
        self.memory.clock.now / UNITS_PER_SECOND
    }

    pub fn population(&self) -> usize {
        self.capacity() - self.free_ids.len()
    }

    /// One more than the highest id ever handed out: the length of an array indexed by id.
    pub fn capacity(&self) -> usize {
        self.memory.store.len()
    }

    /// The ids that `add` will hand out, in order.
    pub fn next_ids(&self) -> impl Iterator<Item = AgentId> {
        self.free_ids.iter().rev().copied().chain(self.capacity() as AgentId..)
    }

    /// Whether there is just one agent, with id and slot 0.
    #[inline(always)]
    pub(super) fn is_lone(&self) -> bool {
        self.memory.store.len() == 1 && self.free_ids.is_empty()
    }

    pub fn has(&self, agent: AgentId) -> bool {
        self.find(agent).is_some()
    }

    #[inline(always)]
    pub(super) fn find(&self, agent: AgentId) -> Option<usize> {
        let store = &self.memory.store;
        let slot = *store.slots.get(agent as usize)? as usize;
        if store.sets[slot] == VACANT { None } else { Some(slot) }
    }

    #[inline(always)]
    pub(super) fn slot(&self, agent: AgentId) -> Result<usize, Error> {
        match self.find(agent) {
            Some(slot) => Ok(slot),
            None => Err(self.no_agent(agent)),
        }
    }

    #[cold]
    #[inline(never)]
    fn no_agent(&self, agent: AgentId) -> Error {
        let problem = if (agent as usize) < self.capacity() { "has been removed" } else { "does not exist" };
        Error::new(
            "unknown-agent",
            &format!("agent {agent} {problem}"),
            "Ids count from 0, and `add` returns new ones.",
        )
    }

    #[inline]
    pub fn active(&self, agent: AgentId) -> Result<&ActiveSet, Error> {
        Ok(self.planner.set(self.memory.store.sets[self.slot(agent)?]))
    }

    /// The first active leaf.
    pub fn state(&self, agent: AgentId) -> Result<&str, Error> {
        Ok(self.program.chart.name(self.active(agent)?.first_leaf))
    }

    pub fn leaves(&self, agent: AgentId) -> Result<impl Iterator<Item = StateId>, Error> {
        Ok(self.active(agent)?.states.iter().copied().filter(|&state| self.program.chart.is_leaf(state)))
    }

    /// Seconds since the agent last entered any of its active leaves.
    pub fn time_since_change(&self, agent: AgentId) -> Result<f64, Error> {
        let slot = self.slot(agent)?;
        let entries = self.leaves(agent)?.map(|leaf| self.memory.cells.get(self.program.behaviour(leaf).column, slot));
        Ok((self.memory.clock.now - entries.fold(0.0, f64::max)) / UNITS_PER_SECOND)
    }

    /// For each id in order, its active set, or `None` if it has been removed.
    pub fn active_sets(&self) -> impl ExactSizeIterator<Item = Option<&ActiveSet>> {
        let store = &self.memory.store;
        let sets = store.slots.iter().map(|&slot| store.sets[slot as usize]);
        sets.map(|set| (set != VACANT).then(|| self.planner.set(set)))
    }

    /// Visits each active set with the agents that are in it, in no fixed order.
    pub fn each_set(&mut self, visit: &mut dyn FnMut(&ActiveSet, &[AgentId])) {
        let Memory { store, cells, .. } = &mut self.memory;
        store.regroup(cells, &mut self.planner.sets.all);
        for (set, slots) in store.groups.iter().filter(|group| group.0 != VACANT) {
            visit(self.planner.set(*set), &store.ids[slots.start as usize..slots.end as usize]);
        }
    }

    /// Makes agents in the same states run in order of id, until they change state. It changes no result, but a host
    /// with more data by id than the cache holds then reads it in order.
    pub fn tidy(&mut self) {
        let Memory { store, cells, .. } = &mut self.memory;
        store.regroup(cells, &mut self.planner.sets.all);
        store.tidy(cells);
    }

    /// By state: how many agents are in it. The cost does not grow with the crowd.
    pub fn counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.program.chart.states.len()];
        for set in self.planner.sets.all.iter().filter(|set| set.agents > 0) {
            set.states.iter().for_each(|&state| counts[state as usize] += set.agents);
        }
        counts
    }

    /// The agents that are in a state, at any depth, by rising id.
    pub fn agents(&self, state: StateId) -> impl Iterator<Item = AgentId> {
        let inside: Vec<bool> = self.planner.sets.all.iter().map(|set| set.contains(state)).collect();
        let store = &self.memory.store;
        (0..).zip(&store.slots).filter(move |&(_, &slot)| inside[store.sets[slot as usize] as usize]).map(|it| it.0)
    }

    /// By row: how often it has fired since the table last changed.
    pub fn fire_counts(&self) -> Vec<u64> {
        let mut counts = vec![0; self.program.definition.rows.len()];
        self.program
            .rules
            .iter()
            .zip(&self.memory.fire_counts)
            .for_each(|(rule, count)| counts[rule.row as usize] += count);
        counts
    }

    /// A variable, or a param, for which `agent` does not matter.
    #[inline]
    pub fn get(&self, agent: AgentId, slot: VariableId) -> Result<Scalar, Error> {
        Ok(self.program.declared(slot).with(self.memory.cells.values[self.index(agent, slot)?]))
    }

    #[inline(always)]
    fn index(&self, agent: AgentId, slot: VariableId) -> Result<usize, Error> {
        let address = self.memory.cells.address(slot.operand());
        Ok(address.at(if let VariableId::Param(_) = slot { 0 } else { self.slot(agent)? }))
    }

    /// No row is looked at until the next tick or event.
    #[inline]
    pub fn set(&mut self, agent: AgentId, slot: VariableId, value: Scalar) -> Result<(), Error> {
        self.check(slot, value)?;
        let index = self.index(agent, slot)?;
        self.memory.cells.values[index] = value.as_f64();
        Ok(())
    }

    #[inline]
    pub(super) fn check(&self, slot: VariableId, value: Scalar) -> Result<(), Error> {
        let fits = self.program.declared(slot).is_boolean() == value.is_boolean() && !value.as_f64().is_nan();
        if fits { Ok(()) } else { Err(self.misfit(slot, value)) }
    }

    #[cold]
    fn misfit(&self, slot: VariableId, value: Scalar) -> Error {
        let wanted = if self.program.declared(slot).is_boolean() { "true or false" } else { "a number" };
        let (name, value) =
            (quoted(self.program.variable_name(slot)), crate::definition::Value::from(value).describe());
        Error::new("bad-value", &format!("{name} can't be set to {value}"), &format!("Give it {wanted}."))
    }

    #[cold]
    pub(super) fn not_a_variable(&self, param: VariableId, help: &str) -> Error {
        let message = format!("{} is a param, which all agents share", quoted(self.program.variable_name(param)));
        Error::new("bad-value", &message, help)
    }

    fn variable_column(&self, slot: VariableId, length: usize) -> Result<u32, Error> {
        let VariableId::Var(index) = slot else {
            return Err(self.not_a_variable(slot, "Use `get` or `set`."));
        };
        if length != self.capacity() {
            let message = format!("the array holds {length} values, but the crowd has {} ids", self.capacity());
            return Err(Error::new("bad-value", &message, "Give it one value for each id, removed ones too."));
        }
        Ok(column::FIRST_VARIABLE + index)
    }

    /// A variable of every agent, indexed by id. A boolean is 1 or 0, and a removed id reads 0.
    pub fn read(&self, slot: VariableId, out: &mut [f64]) -> Result<(), Error> {
        let column = self.memory.cells.column(self.variable_column(slot, out.len())?);
        let slots = &self.memory.store.slots[..out.len()];
        for id in 0..out.len() {
            out[id] = column[slots[id] as usize];
        }
        Ok(())
    }

    /// The inverse of [`read`](Self::read). If any value is NaN, none is written.
    pub fn write(&mut self, slot: VariableId, values: &[f64]) -> Result<(), Error> {
        let column = self.variable_column(slot, values.len())?;
        if let Some(agent) = (0..values.len()).find(|&id| values[id].is_nan() && self.has(id as AgentId)) {
            let message =
                format!("the value of {} for agent {} is NaN", quoted(self.program.variable_name(slot)), agent);
            return Err(Error::new("bad-value", &message, "Give it a number."));
        }
        let (is_boolean, store) = (self.program.declared(slot).is_boolean(), &self.memory.store);
        let (column, ids) = (&mut self.memory.cells.column_mut(column)[..values.len()], &store.ids[..values.len()]);
        for slot in 0..values.len() {
            let value = values[ids[slot] as usize];
            column[slot] = if is_boolean { u8::from(value != 0.0).into() } else { value };
        }
        self.free_ids.iter().for_each(|&agent| column[store.slots[agent as usize] as usize] = 0.0);
        Ok(())
    }

    /// The agent goes at once, with no `exit`.
    pub fn remove(&mut self, agent: AgentId) -> Result<(), Error> {
        let slot = self.slot(agent)?;
        self.memory.edit_delayed(slot, &mut |list| *list = Vec::new());
        self.memory.cells.clear(slot);
        self.relabel(slot, VACANT);
        self.free_ids.push(agent);
        Ok(())
    }

    /// Puts the slot in another set, with no exit or entry.
    pub(super) fn relabel(&mut self, slot: usize, set: SetId) {
        let old = std::mem::replace(&mut self.memory.store.sets[slot], set);
        self.planner.sets.transfer(Some(old), set, 1, slot as u64);
        self.memory.store.is_grouped = false;
    }
}
