//! Rebuilds a [`Saved`] crowd under a program that may have changed. `update` and resuming are both this.

use std::sync::Arc;

use super::saved::{Entry, Saved};
use crate::compile::{Chart, Local, LocalKind, Names, Program, ROOT, StateId, VariableId, column, heap_sort, scalar};
use crate::definition::Scalar;
use crate::diagnostic::Error;
use crate::engine::errors;
use crate::engine::interpreter::{Evaluator, Host};
use crate::engine::runtime::Runtime;
use crate::engine::storage::{Clock, Delayed, Message, QueueIsFull, timer};
use crate::rules::{Choices, SetId, VACANT};

/// What compiling a row or matching a state costs of a call's budget, in operations.
const WORK_PER_NAME: u64 = 300;

/// Replaces the agents with saved ones, in those of their states that `program` still has. The caller must then run
/// `Task::Start`, which enters whatever those sets lack. If this fails, nothing has changed.
///
/// `params` are values for the first of the new params.
pub fn migrate(
    runtime: &mut Runtime,
    host: &mut dyn Host,
    program: &Arc<Program>,
    saved: &Saved,
    params: &[Scalar],
) -> Result<(), Error> {
    let (rebuilt, moves) = Migration::new(program, saved).build(Arc::clone(program))?;
    runtime.replace(rebuilt);
    (scalar::FIRST_PARAM..).zip(params).for_each(|(param, value)| runtime.storage.cells[param] = value.as_f64());
    runtime.report.work +=
        WORK_PER_NAME * (program.rules.len() + saved.states.len()) as u64 + saved.agents.len() as u64;
    for (slot, &old) in saved.agents.iter().enumerate() {
        for &(local, entry_column) in &moves[old as usize].fresh {
            start_local(&mut runtime.evaluator(host, slot), local, entry_column);
        }
    }
    Ok(())
}

/// Starts a timer or a `held` that an edit has added to an active state. A timer counts from the state's entry.
fn start_local(evaluator: &mut Evaluator, local: &Local, entry_column: u32) {
    evaluator.run(local.start);
    let (storage, slot) = (&mut *evaluator.context.storage, evaluator.slot);
    let (now, entered) = (storage.clock.now, storage.cells.get(entry_column, slot));
    let deadline = storage.cells.cell(local.column, slot);
    if matches!(local.kind, LocalKind::Timer) && (0.0..timer::SPENT).contains(deadline) {
        *deadline = (*deadline - now + entered).max(now);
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
    /// By saved state: the state of the same name in the new program.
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
    /// order, each with its saved index. If they clash, earlier leaves win.
    fn survivors(&self, set: &[u32], within: StateId) -> Vec<(StateId, u32)> {
        let chart: &Chart = &self.program.chart;
        let is_leaf =
            |at: &usize| set.get(at + 1).is_none_or(|&next| self.saved.states[next as usize].parent != set[*at]);
        let order = (0..set.len()).filter(is_leaf).chain((0..set.len()).rev().filter(|at| !is_leaf(at)));
        let mut choices = Choices::new(chart);
        let mut survivors = Vec::new();
        for old in order.map(|at| set[at]) {
            let heir = self.heirs[old as usize].filter(|&heir| !chart.is_history(heir) && chart.contains(within, heir));
            survivors.extend(heir.filter(|&heir| choices.admit(heir)).map(|heir| (heir, old)));
        }
        heap_sort(&mut survivors);
        survivors.dedup_by_key(|survivor| survivor.0);
        survivors
    }

    fn plan(&self, runtime: &mut Runtime, set: &[u32]) -> Move<'m> {
        let (mut plan, mut states) = (Move::default(), Vec::new());
        for (state, old_index) in self.survivors(set, ROOT) {
            let old = &self.saved.states[old_index as usize];
            let behaviour = self.program.behaviour(state);
            states.push(state);
            plan.copies.extend((state != ROOT && old_index != ROOT).then_some((behaviour.column, old.column)));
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
        plan.set = runtime.routines.planner.sets.intern(self.program, &states);
        plan
    }

    fn copy_variables(&self, runtime: &mut Runtime) -> Result<(), Error> {
        let saved = self.saved;
        let copy = |cells: &mut [f64], values: &[f64]| cells[..values.len()].copy_from_slice(values);
        for optional in [column::DRAWS, column::BORN] {
            if !saved.columns[optional as usize].is_empty() {
                runtime.storage.cells.lay_out(runtime.storage.cells.layout().with(optional))?;
                copy(runtime.storage.cells.column_mut(optional), &saved.columns[optional as usize]);
            }
        }
        let mut old_names = Names::default();
        saved.variables().iter().for_each(|var| _ = old_names.push(&var.0));
        for (letters, _) in &saved.vars[old_names.len()..] {
            runtime.storage.texts.known.add(letters);
        }
        let first = column::FIRST_VARIABLE as usize;
        for (column, var) in (column::FIRST_VARIABLE..).zip(&self.program.vars) {
            let cells = &mut runtime.storage.cells.column_mut(column)[..saved.agents.len()];
            match old_names.id(&var.name).filter(|&old| saved.vars[old as usize].1 == Entry::of(var.value.kind())) {
                Some(old) => copy(cells, &saved.columns[first + old as usize]),
                None => cells.fill(var.value.as_f64()),
            }
        }
        Ok(())
    }

    fn copy_histories(&self, runtime: &mut Runtime) {
        let (program, saved) = (self.program, self.saved);
        for (old, heir) in saved.states.iter().zip(&self.heirs) {
            let Some(history) = heir.filter(|_| old.is_history) else { continue };
            let (parent, mut known) = (program.chart[history].parent, vec![None; saved.sets.len()]);
            let cells = runtime.storage.cells.column_mut(program.behaviour(history).column);
            for (cell, &memory) in cells.iter_mut().zip(&saved.columns[old.column as usize]) {
                let Some(known) = known.get_mut(memory as usize) else { continue };
                let set = known.get_or_insert_with(|| {
                    let survivors = self.survivors(&saved.sets[memory as usize], parent).into_iter();
                    let states: Vec<_> = survivors.map(|it| it.0).filter(|&it| it != parent).collect();
                    if states.is_empty() { VACANT } else { runtime.routines.planner.sets.intern(program, &states) }
                });
                *cell = (*set).into();
            }
        }
    }

    fn copy_sends(&self, runtime: &mut Runtime) -> Result<(), Error> {
        for send in &self.saved.delayed {
            let storage = &mut runtime.storage;
            storage.cells.lay_out(storage.cells.layout().with(column::NEXT_SEND))?;
            let fields = send.fields.iter().filter_map(|(name, value)| Some((self.program.fields.id(name)?, *value)));
            let message = Message { event: self.program.event_id(&send.event), payload: fields.collect() };
            let delayed = Delayed { timer: send.timer, message };
            if let Err(QueueIsFull) = storage.delayed.post(&mut storage.cells, send.agent, send.agent as usize, delayed)
            {
                runtime.report.fail(send.agent, &errors::too_many_events);
            }
        }
        Ok(())
    }

    /// A crowd whose slots are its ids, and what each saved set became.
    fn build(&self, program: Arc<Program>) -> Result<(Runtime, Vec<Move<'m>>), Error> {
        let saved = self.saved;
        let mut runtime = Runtime::new(program, saved.seed);
        runtime.storage.grow(saved.agents.len())?;
        runtime.storage.slots.free_ids.clone_from(&saved.free_ids);
        let (storage, definition) = (&mut runtime.storage, &self.program.definition);
        storage.clock = Clock { now: saved.now, ticks: saved.ticks };
        storage.set_time(saved.now, 0.0);
        if saved.fingerprint == definition.fingerprint {
            runtime.report.fire_counts.iter_mut().zip(&saved.fire_counts).for_each(|(count, old)| *count = *old);
            for (name, value) in &saved.params {
                if let Some(VariableId::Param(index)) =
                    self.program.variables.id(name).map(|id| self.program.variable_at(id))
                {
                    storage.cells[scalar::FIRST_PARAM + index] = *value;
                }
            }
        }
        self.copy_variables(&mut runtime)?;
        self.copy_histories(&mut runtime);
        self.copy_sends(&mut runtime)?;
        let mut moves: Vec<Move> = saved.sets.iter().map(|_| Move::default()).collect();
        for (agent, &old) in saved.agents.iter().enumerate() {
            if old == VACANT {
                runtime.storage.cells.clear(agent);
                continue;
            }
            if moves[old as usize].set == VACANT {
                moves[old as usize] = self.plan(&mut runtime, &saved.sets[old as usize]);
            }
            let Move { set, copies, .. } = &moves[old as usize];
            runtime.storage.slots.assign(agent, *set);
            for &(new, old) in copies {
                let value = saved.columns[old as usize][agent];
                *runtime.storage.cells.cell(new, agent) = value;
                runtime.storage.has_sentinels |= timer::is_sentinel(value);
            }
        }
        Ok((runtime, moves))
    }
}
