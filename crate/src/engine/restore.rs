//! Takes up a [`Saved`] crowd under a program that may have changed. `update` and resuming are both this.

use std::sync::Arc;

use super::envelope::damaged;
use super::lanes::One;
use super::mail::{Delayed, Message};
use super::stages::Errand;
use super::timer::{Clock, SPENT, is_mark};
use super::{Crowd, Hosted, Saved, SetId, VACANT};
use crate::compile::sort;
use crate::compile::{Chart, Local, LocalKind, Names, Program, ROOT, StateId, VariableId, column, scalar};
use crate::definition::text::{nfc, quoted};
use crate::definition::{Error, Path, Reader, Scalar, Value};
use crate::rules::Choices;

/// Pairs of an old name and a new one, for an update in which agents keep what was renamed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Renames {
    pub states: Vec<(String, String)>,
    pub events: Vec<(String, String)>,
    pub vars: Vec<(String, String)>,
}

impl Renames {
    /// Reads `{states, events, vars}`, each `{old: new}`.
    pub fn read(reader: &mut Reader, value: &Value, path: &Path) -> Option<Renames> {
        let fields = reader.object(value, path, &["states", "events", "vars"])?;
        let [states, events, vars] = ["states", "events", "vars"].map(|key| {
            let pairs = fields.optional(key, reader, |reader, value, path| {
                let entries = reader.entries(value, path)?.iter();
                Some(entries.filter_map(|(old, new)| Some((nfc(old), reader.name(new, &path.key(old))?))).collect())
            });
            pairs.unwrap_or_default()
        });
        Some(Renames { states, events, vars })
    }
}

impl Saved {
    pub fn rename(&mut self, renames: &Renames) {
        fn apply(pairs: &[(String, String)], name: &mut String) {
            if let Some((_, new)) = pairs.iter().find(|(old, _)| old == name) {
                name.clone_from(new);
            }
        }
        self.states.iter_mut().skip(1).for_each(|state| apply(&renames.states, &mut state.name));
        self.vars.iter_mut().for_each(|var| apply(&renames.vars, &mut var.0));
        self.delayed.iter_mut().for_each(|send| apply(&renames.events, &mut send.event));
    }

    /// Refuses what was saved from some other machine, as against an earlier version of this one.
    pub fn check_origin(&self, program: &Program) -> Result<(), Error> {
        let name = &program.definition.root.name;
        let mut survives = self.states.iter().skip(1).map(|state| program.chart.names.id(&state.name).is_some());
        let belongs = match name.is_empty() || self.name.is_empty() {
            true => survives.any(|it| it) || self.vars.iter().any(|var| program.variables.id(&var.0).is_some()),
            false => *name == self.name || survives.all(|it| it),
        };
        let other =
            if self.name.is_empty() { "with other states".into() } else { format!("named {}", quoted(&self.name)) };
        let help = "Pass the definition that it was taken from, or a later one with the same \"name\".";
        if belongs {
            Ok(())
        } else {
            Err(Error::new("snapshot", &format!("the snapshot is of another machine, {other}"), help))
        }
    }
}

/// What becomes of the agents in one saved set.
#[derive(Default)]
struct Move<'p> {
    /// The states that they keep, which may not be a legal set yet.
    set: SetId,
    /// New column, old column.
    copies: Vec<(u32, u32)>,
    /// Timers and `held`s that are new, each with the column of its state's entry.
    fresh: Vec<(&'p Local, u32)>,
}

struct Migration<'m> {
    program: &'m Program,
    saved: &'m Saved,
    /// By saved state.
    heirs: Vec<Option<StateId>>,
}

impl<'m> Migration<'m> {
    fn new(program: &'m Program, saved: &'m Saved) -> Self {
        let chart = &program.chart;
        let heirs = saved
            .states
            .iter()
            .map(|state| chart.names.id(&state.name).filter(|&heir| chart.is_history(heir) == state.is_history));
        Self { program, saved, heirs: heirs.collect() }
    }

    /// The states of a saved set that still exist inside `within` and can be active together, in the new document
    /// order, each in the high half with its saved index in the low. If they clash, earlier leaves win.
    fn survivors(&self, set: &[u32], within: StateId) -> Vec<u64> {
        let chart: &Chart = &self.program.chart;
        let is_leaf =
            |at: &usize| set.get(at + 1).is_none_or(|&next| self.saved.states[next as usize].parent != set[*at]);
        let order = (0..set.len()).filter(is_leaf).chain((0..set.len()).rev().filter(|at| !is_leaf(at)));
        let mut choices = Choices::new(chart);
        let mut survivors = Vec::new();
        for old in order.map(|at| set[at]) {
            let heir = self.heirs[old as usize].filter(|&heir| !chart.is_history(heir) && chart.contains(within, heir));
            survivors
                .extend(heir.filter(|&heir| choices.admit(heir)).map(|heir| u64::from(heir) << 32 | u64::from(old)));
        }
        sort(&mut survivors);
        survivors.dedup_by_key(|survivor| *survivor >> 32);
        survivors
    }

    fn plan(&self, crowd: &mut Crowd, set: &[u32]) -> Move<'m> {
        let (mut plan, mut states) = (Move::default(), Vec::new());
        for survivor in self.survivors(set, ROOT) {
            let (state, old) = ((survivor >> 32) as StateId, &self.saved.states[survivor as u32 as usize]);
            let behaviour = self.program.behaviour(state);
            states.push(state);
            plan.copies.extend((state != ROOT && survivor as u32 != ROOT).then_some((behaviour.column, old.column)));
            // Searching on from the last match keeps this linear while rows stay in order.
            let (mut unclaimed, mut next) = (vec![true; old.locals.len()], 0);
            for local in &behaviour.locals {
                match (next..unclaimed.len()).chain(0..next).find(|&at| unclaimed[at] && old.locals[at].0 == local.key)
                {
                    Some(at) => {
                        (unclaimed[at], next) = (false, at + 1);
                        plan.copies.push((local.column, old.locals[at].1));
                    }
                    None => plan.fresh.push((local, behaviour.column)),
                }
            }
        }
        plan.set = crowd.planner.sets.intern(self.program, &states);
        plan
    }

    fn copy_variables(&self, crowd: &mut Crowd) -> Result<(), Error> {
        let saved = self.saved;
        let copy = |cells: &mut [f64], values: &[f64]| cells[..values.len()].copy_from_slice(values);
        for optional in [column::DRAWS, column::BORN] {
            if !saved.columns[optional as usize].is_empty() {
                crowd.require(optional)?;
                copy(crowd.memory.cells.column_mut(optional), &saved.columns[optional as usize]);
            }
        }
        let mut old_names = Names::default();
        saved.vars.iter().for_each(|var| _ = old_names.push(&var.0));
        let first = column::FIRST_VARIABLE as usize;
        for (column, var) in (column::FIRST_VARIABLE..).zip(&self.program.definition.vars) {
            let cells = &mut crowd.memory.cells.column_mut(column)[..saved.agents.len()];
            match old_names.id(&var.name).filter(|&old| saved.vars[old as usize].1 == var.value.is_boolean()) {
                Some(old) => copy(cells, &saved.columns[first + old as usize]),
                None => cells.fill(var.value.as_f64()),
            }
        }
        Ok(())
    }

    fn copy_histories(&self, crowd: &mut Crowd) {
        let (program, saved) = (self.program, self.saved);
        for (old, heir) in saved.states.iter().zip(&self.heirs) {
            let Some(history) = heir.filter(|_| old.is_history) else { continue };
            let (parent, mut known) = (program.chart[history].parent, vec![None; saved.sets.len()]);
            let cells = crowd.memory.cells.column_mut(program.behaviour(history).column);
            for (cell, &memory) in cells.iter_mut().zip(&saved.columns[old.column as usize]) {
                let Some(known) = known.get_mut(memory as usize) else { continue };
                let set = known.get_or_insert_with(|| {
                    let survivors = self.survivors(&saved.sets[memory as usize], parent).into_iter();
                    let states: Vec<_> = survivors.map(|it| (it >> 32) as StateId).filter(|&it| it != parent).collect();
                    if states.is_empty() { VACANT } else { crowd.planner.sets.intern(program, &states) }
                });
                *cell = (*set).into();
            }
        }
    }

    fn copy_sends(&self, crowd: &mut Crowd) -> Result<(), Error> {
        for send in &self.saved.delayed {
            crowd.require(column::NEXT_SEND)?;
            let fields = send.fields.iter().filter_map(|(name, value)| Some((self.program.fields.id(name)?, *value)));
            let message = Message { event: self.program.event(&send.event), payload: fields.collect() };
            crowd.memory.post_later(send.agent as usize, Delayed { timer: send.timer, message });
        }
        Ok(())
    }

    /// A crowd whose slots are its ids, and what each saved set became.
    fn build(&self, program: Arc<Program>) -> Result<(Crowd, Vec<Move<'m>>), Error> {
        let saved = self.saved;
        let mut crowd = Crowd::new(program, saved.seed);
        crowd.grow(saved.agents.len())?;
        crowd.free_ids.clone_from(&saved.free_ids);
        let (memory, definition) = (&mut crowd.memory, &self.program.definition);
        memory.clock = Clock { now: saved.now, ticks: saved.ticks };
        memory.set_time(saved.now, 0.0);
        if saved.fingerprint == definition.fingerprint {
            memory.fire_counts.iter_mut().zip(&saved.fire_counts).for_each(|(count, old)| *count = *old);
            for (name, value) in &saved.params {
                if let Some(VariableId::Param(index)) =
                    self.program.variables.id(name).map(|id| self.program.variable_at(id))
                {
                    memory.cells[scalar::FIRST_PARAM + index] = *value;
                }
            }
        }
        self.copy_variables(&mut crowd)?;
        self.copy_histories(&mut crowd);
        self.copy_sends(&mut crowd)?;
        let mut moves: Vec<Move> = saved.sets.iter().map(|_| Move::default()).collect();
        for (agent, &old) in saved.agents.iter().enumerate() {
            if old == 0 {
                crowd.memory.cells.clear(agent);
                continue;
            }
            if moves[old as usize].set == VACANT {
                moves[old as usize] = self.plan(&mut crowd, &saved.sets[old as usize]);
            }
            let Move { set, copies, .. } = &moves[old as usize];
            crowd.relabel(agent, *set);
            for &(new, old) in copies {
                let value = saved.columns[old as usize][agent];
                *crowd.memory.cells.cell(new, agent) = value;
                crowd.memory.has_marks |= is_mark(value);
            }
        }
        Ok((crowd, moves))
    }
}

impl Hosted<'_> {
    /// Replaces the whole crowd with a saved one, under the present program and by the rules of `update`.
    /// The audience stays, and unread notices are dropped.
    pub fn restore(&mut self, saved: &Saved) -> Result<(), Error> {
        self.begin()?;
        if !saved.is_sound() {
            return Err(damaged());
        }
        self.replace(Arc::clone(&self.crowd.program), saved, &[])
    }

    pub(super) fn replace(&mut self, program: Arc<Program>, saved: &Saved, params: &[Scalar]) -> Result<(), Error> {
        let (crowd, moves) = Migration::new(&program, saved).build(Arc::clone(&program))?;
        let old = std::mem::replace(self.crowd, crowd);
        let Crowd { memory, chain, last_dt, .. } = &mut *self.crowd;
        (*chain, *last_dt, memory.notices) = (old.chain, old.last_dt, old.memory.notices);
        memory.notices.clear();
        (scalar::FIRST_PARAM..).zip(params).for_each(|(param, value)| memory.cells[param] = value.as_f64());
        memory.work =
            old.memory.work + 300 * (program.rules.len() + saved.states.len()) as u64 + saved.agents.len() as u64;

        self.crowd.routes.reset(self.crowd.mode());
        for (slot, plan) in saved.agents.iter().map(|&old| &moves[old as usize]).enumerate() {
            for &(local, entry) in &plan.fresh {
                self.crowd.evaluate(self.host, One(slot), program.ops(local.start), local.start.start);
                let cells = &mut self.crowd.memory.cells;
                let (entered, timer) = (cells.get(entry, slot), cells.cell(local.column, slot));
                if matches!(local.kind, LocalKind::Timer) && (0.0..SPENT).contains(timer) {
                    *timer = (*timer - saved.now + entered).max(saved.now);
                }
            }
        }
        self.crowd.run_groups(self.host, Errand::Start);
        self.end()
    }
}
