//! A crowd's states and variables, which can be read and set between calls and from within a game's function alike.

use crate::compile::{Operand, Program, StateHandle, StateId, UNITS_PER_SECOND, VariableHandle, VariableId, column};
use crate::definition::{Scalar, Text, Type};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::engine as say;
use crate::engine::errors;
use crate::engine::report::Report;
use crate::engine::storage::{AgentId, Storage};
use crate::rules::{ActiveSet, VACANT};
use crate::text::nfc;

/// Reads a crowd. Each method is as the [`Crowd`](crate::Crowd)'s of the same name.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(in crate::engine) program: &'a Program,
    pub(in crate::engine) storage: &'a Storage,
    pub(in crate::engine) report: &'a Report,
    pub(in crate::engine) sets: &'a [ActiveSet],
}

#[expect(missing_docs, reason = "`Crowd` documents them")]
impl<'a> View<'a> {
    pub fn program(self) -> &'a Program {
        self.program
    }

    pub fn time(self) -> f64 {
        self.storage.clock.now / UNITS_PER_SECOND
    }

    pub fn population(self) -> usize {
        self.storage.slots.population()
    }

    pub fn capacity(self) -> usize {
        self.storage.slots.len()
    }

    pub fn next_ids(self) -> impl Iterator<Item = AgentId> {
        self.storage.slots.free_ids.iter().rev().copied().chain(self.capacity() as AgentId..)
    }

    #[inline(always)]
    pub fn has(self, agent: AgentId) -> bool {
        self.storage.slots.find(agent).is_some()
    }

    pub fn state(self, agent: AgentId) -> Result<&'a str, Error> {
        Ok(self.program.chart.name(self.active(agent)?.first_leaf))
    }

    pub fn is(self, agent: AgentId, state: StateHandle) -> Result<bool, Error> {
        Ok(self.active(agent)?.contains(state.id(self.program)?))
    }

    #[inline(always)]
    pub fn active(self, agent: AgentId) -> Result<&'a ActiveSet, Error> {
        Ok(&self.sets[self.storage.slots.sets[self.storage.slot(agent)?] as usize])
    }

    pub fn leaves(self, agent: AgentId) -> Result<impl Iterator<Item = StateId>, Error> {
        Ok(self.active(agent)?.states.iter().copied().filter(move |&state| self.program.chart.is_leaf(state)))
    }

    pub fn active_sets(self) -> impl ExactSizeIterator<Item = Option<&'a ActiveSet>> {
        self.storage.slots.sets_by_id().map(move |set| (set != VACANT).then(|| &self.sets[set as usize]))
    }

    pub fn agents(self, state: StateHandle) -> Result<impl Iterator<Item = AgentId>, Error> {
        let state = state.id(self.program)?;
        let inside: Vec<bool> = self.sets.iter().map(|set| set.contains(state)).collect();
        let sets = (0..).zip(self.storage.slots.sets_by_id());
        Ok(sets.filter(move |&(_, set)| inside[set as usize]).map(|(agent, _)| agent))
    }

    pub fn counts(self) -> Vec<u32> {
        let mut counts = vec![0; self.program.chart.states.len()];
        for (set, tally) in self.sets.iter().zip(&self.storage.slots.tallies) {
            if tally.agents > 0 {
                set.states.iter().for_each(|&state| counts[state as usize] += tally.agents);
            }
        }
        counts
    }

    pub fn fire_counts(self) -> Vec<u64> {
        let mut counts = vec![0; self.program.definition.rows.len()];
        for (rule, count) in self.program.rules.iter().zip(&self.report.fire_counts) {
            counts[rule.row as usize] += count;
        }
        counts
    }

    pub fn get(self, agent: AgentId, variable: VariableHandle) -> Result<Scalar, Error> {
        let variable = variable.id(self.program)?;
        let (kind, values) = (self.program.declared(variable).kind(), &self.storage.cells.values);
        let x = values[cell_of(self.storage, agent, variable)?];
        let y =
            if kind == Type::Place { values[second_cell_of(self.program, self.storage, agent, variable)?] } else { x };
        Ok(Scalar::from_cells(kind, [x, y]))
    }

    /// The first cell of what [`get`](Self::get) gives, which is all of any value but a place.
    #[doc(hidden)]
    #[inline(always)]
    pub fn first_cell(self, agent: AgentId, variable: VariableHandle) -> Result<f64, Error> {
        Ok(self.storage.cells.values[cell_of(self.storage, agent, variable.id(self.program)?)?])
    }

    pub fn read(self, variable: VariableHandle, out: &mut [f64]) -> Result<(), Error> {
        self.storage.read(column_of(self.program, self.storage, variable.id(self.program)?, out.len())?, out);
        Ok(())
    }

    pub fn text(self, text: Text) -> Option<&'a str> {
        self.storage.text(self.program, text)
    }

    /// Goes up whenever texts that nothing holds are dropped.
    #[doc(hidden)]
    pub fn text_sweeps(self) -> u32 {
        self.storage.texts.sweeps
    }

    pub fn each_named_agent(self, visit: &mut dyn FnMut(u32)) {
        self.storage.each_kept(self.program, Type::Agent, &mut |cell| {
            if let Scalar::Agent(Some(agent)) = Scalar::from_cells(Type::Agent, [cell; 2]) {
                visit(agent);
            }
        });
    }
}

/// Changes a crowd's variables. Each method is as the [`Crowd`](crate::Crowd)'s of the same name.
pub struct ViewMut<'a> {
    pub(in crate::engine) program: &'a Program,
    pub(in crate::engine) storage: &'a mut Storage,
    pub(in crate::engine) report: &'a Report,
}

#[expect(missing_docs, reason = "`Crowd` documents them")]
impl ViewMut<'_> {
    pub fn program(&self) -> &Program {
        self.program
    }

    #[inline(always)]
    pub fn set(&mut self, agent: AgentId, variable: VariableHandle, value: Scalar) -> Result<(), Error> {
        let variable = variable.id(self.program)?;
        errors::check_value(self.program, variable, value)?;
        let cell = cell_of(self.storage, agent, variable)?;
        self.storage.cells.values[cell] = value.as_f64();
        if let Scalar::Place([_, y]) = value {
            let cell = second_cell_of(self.program, self.storage, agent, variable)?;
            self.storage.cells.values[cell] = y;
        }
        Ok(())
    }

    pub fn write(&mut self, variable: VariableHandle, values: &[f64]) -> Result<(), Error> {
        let variable = variable.id(self.program)?;
        let column = column_of(self.program, self.storage, variable, values.len())?;
        let is_present = |id: usize| self.storage.slots.find(id as AgentId).is_some();
        if let Some(agent) = (0..values.len()).find(|&id| values[id].is_nan() && is_present(id)) {
            return Err(say::nan_in_column(self.program.variable_name(variable), agent).into());
        }
        self.storage.write(column, self.program.declared(variable).is_boolean(), values);
        Ok(())
    }

    pub fn add_text(&mut self, text: &str) -> Text {
        self.storage.add_text(&nfc(text), self.report.notices.numbers())
    }
}

#[inline(always)]
fn cell_of(storage: &Storage, agent: AgentId, variable: VariableId) -> Result<usize, Error> {
    let slot = if let VariableId::Param(_) = variable { 0 } else { storage.slot(agent)? };
    Ok(storage.cells.address(variable.operand()).at(slot))
}

/// Of a place.
#[inline(never)]
fn second_cell_of(program: &Program, storage: &Storage, agent: AgentId, variable: VariableId) -> Result<usize, Error> {
    let VariableId::Var(index) = variable else { return cell_of(storage, agent, variable) };
    Ok(storage.cells.address(Operand::Column(program.y_column(index))).at(storage.slot(agent)?))
}

/// The variable's column, if an array of that length can stand for it.
fn column_of(program: &Program, storage: &Storage, variable: VariableId, length: usize) -> Result<u32, Error> {
    let (name, kind, ids) = (program.variable_name(variable), program.declared(variable).kind(), storage.slots.len());
    match variable {
        VariableId::Param(_) => Err(say::param_as_column(name).into()),
        _ if !matches!(kind, Type::Number | Type::Boolean) => Err(say::value_as_column(name, kind.term()).into()),
        _ if length != ids => Err(say::column_length(length, ids).into()),
        VariableId::Var(index) => Ok(column::FIRST_VARIABLE + index),
    }
}
