//! A crowd as plain data, by name and in order of id, so that any program can take it up.

use serde::{Deserialize, Serialize};

use crate::compile::{Program, ROOT, column, scalar};
use crate::definition::{Text, Texts, Type, limits};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::engine as say;
use crate::engine::runtime::Runtime;
use crate::rules::{SetId, VACANT};

/// Equal crowds give equal bytes. Snapshots hold this through postcard, so a change needs a new format version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub(super) name: String,
    pub(super) fingerprint: u64,
    pub(super) seed: u64,
    pub(super) now: f64,
    pub(super) ticks: f64,
    pub(super) states: Vec<SavedState>,
    /// The variables in the order of their columns, and then the letters of each text that is in use.
    pub(super) vars: Vec<(String, Entry)>,
    pub(super) params: Vec<(String, f64)>,
    /// Indexes into `states`. The first is empty, for a removed agent and a history that remembers nothing.
    pub(super) sets: Vec<Vec<u32>>,
    /// By id: an index into `sets`.
    pub(super) agents: Vec<u32>,
    pub(super) free_ids: Vec<u32>,
    /// Each by id, or empty if it is not needed.
    pub(super) columns: Vec<Vec<f64>>,
    pub(super) delayed: Vec<SavedSend>,
    pub(super) fire_counts: Vec<u64>,
}

/// What an item of [`Saved::vars`] is. It is saved as one byte, which for the first two has always been 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Entry {
    Number,
    Boolean,
    Agent,
    Place,
    Text,
    /// Not a variable.
    Letters,
}

impl Entry {
    pub fn of(kind: Type) -> Entry {
        match kind {
            Type::Number => Entry::Number,
            Type::Boolean => Entry::Boolean,
            Type::Agent => Entry::Agent,
            Type::Place => Entry::Place,
            Type::Text => Entry::Text,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedState {
    pub name: String,
    pub parent: u32,
    pub is_history: bool,
    pub column: u32,
    /// Key and column.
    pub locals: Vec<(u64, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedSend {
    pub agent: u32,
    pub timer: f64,
    pub event: String,
    pub fields: Vec<(String, f64)>,
}

/// The bits of a NaN depend on the processor.
fn canonical(number: f64) -> f64 {
    if number.is_nan() { f64::NAN } else { number }
}

fn with_room<T>(length: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    list.try_reserve_exact(length)?;
    Ok(list)
}

/// Numbers the sets in the order they are met, which unlike their ids does not depend on the past.
struct Numbering {
    numbers: Vec<u32>,
    order: Vec<SetId>,
}

impl Numbering {
    fn of(&mut self, set: SetId) -> u32 {
        if set != VACANT && self.numbers[set as usize] == 0 {
            self.numbers[set as usize] = self.order.len() as u32;
            self.order.push(set);
        }
        self.numbers[set as usize]
    }
}

impl Saved {
    /// Fails only if memory runs out.
    pub(in crate::engine) fn new(runtime: &Runtime) -> Result<Saved, Error> {
        let (program, storage, sets) = (&*runtime.program, &runtime.storage, runtime.sets());
        let definition = &program.definition;
        let mut numbering = Numbering { numbers: vec![0; sets.len()], order: vec![VACANT] };
        let mut agents = with_room(storage.slots.len())?;
        agents.extend(storage.slots.sets_by_id().map(|set| numbering.of(set)));
        let columns = save_columns(runtime, &agents, &mut numbering)?;
        let state = |id| SavedState {
            name: program.chart.name(id).to_owned(),
            parent: program.chart[id].parent,
            is_history: program.chart.is_history(id),
            column: program.behaviour(id).column,
            locals: program.behaviour(id).locals.iter().map(|local| (local.key, local.column)).collect(),
        };
        let delayed = storage.delayed.iter().map(|(agent, send)| {
            let field = |&(id, value): &(u32, f64)| (program.fields.name(id).to_owned(), canonical(value));
            let (event, fields) = (program.events.name(send.message.event.0), send.message.payload.iter().map(field));
            SavedSend { agent, timer: send.timer, event: event.to_owned(), fields: fields.collect() }
        });
        let params = definition.params.iter().zip(&storage.cells.values[scalar::FIRST_PARAM as usize..]);
        Ok(Saved {
            name: definition.root.name.clone(),
            fingerprint: definition.fingerprint,
            seed: storage.seed,
            now: storage.clock.now,
            ticks: storage.clock.ticks,
            states: (ROOT..program.chart[ROOT].end).map(state).collect(),
            vars: save_entries(runtime),
            params: params.map(|(param, &value)| (param.name.clone(), value)).collect(),
            sets: numbering.order.iter().map(|&set| sets[set as usize].states.to_vec()).collect(),
            agents,
            free_ids: storage.slots.free_ids.clone(),
            columns,
            delayed: delayed.collect(),
            fire_counts: runtime.report.fire_counts.clone(),
        })
    }
}

fn save_entries(Runtime { program, storage, .. }: &Runtime) -> Vec<(String, Entry)> {
    let (mut entries, mut saved) = (Vec::new(), Texts::default());
    program.vars.iter().for_each(|var| entries.push((var.name.clone(), Entry::of(var.value.kind()))));
    storage.each_kept(program, Type::Text, &mut |cell| {
        let text = Text::from_f64(cell);
        if let Some(letters) = storage.text(program, text).filter(|_| saved.get(text).is_none()) {
            saved.add(letters);
            entries.push((letters.to_owned(), Entry::Letters));
        }
    });
    entries
}

/// Values that no longer matter are saved as 0, so that equal crowds give equal bytes.
fn save_columns(runtime: &Runtime, agents: &[u32], numbering: &mut Numbering) -> Result<Vec<Vec<f64>>, Error> {
    let (program, storage) = (&*runtime.program, &runtime.storage);
    let first_history = column::FIRST_VARIABLE as usize + program.vars.len();
    let first_local = first_history + program.chart.states.iter().map(|it| it.histories.len()).sum::<usize>();
    let in_use: Vec<_> =
        numbering.order.iter().map(|&it| columns_in_use(program, &runtime.sets()[it as usize].states)).collect();
    let mut columns = Vec::new();
    for column in storage.cells.columns() {
        let (index, cells) = (column as usize, storage.cells.column(column));
        // The earliest send follows from the list of them.
        let slots = if cells.is_empty() || column == column::NEXT_SEND { &[] } else { &storage.slots.by_id[..] };
        let mut values = with_room(slots.len())?;
        values.extend(slots.iter().map(|&slot| canonical(cells[slot as usize])));
        if (first_history..first_local).contains(&index) {
            values.iter_mut().for_each(|memory| *memory = numbering.of(*memory as SetId).into());
        } else if index >= first_local {
            let stale = values.iter_mut().zip(agents).filter(|&(_, &set)| !in_use[set as usize][index]);
            stale.for_each(|(value, _)| *value = 0.0);
        }
        columns.push(values);
    }
    Ok(columns)
}

fn columns_in_use(program: &Program, states: &[u32]) -> Vec<bool> {
    let mut in_use = vec![false; program.columns as usize];
    for behaviour in states.iter().map(|&state| program.behaviour(state)) {
        in_use[behaviour.column as usize] = true;
        behaviour.locals.iter().for_each(|local| in_use[local.column as usize] = true);
    }
    in_use
}

impl Saved {
    /// Those of [`vars`](Self::vars) that are variables.
    pub(super) fn variables(&self) -> &[(String, Entry)] {
        &self.vars[..self.vars.iter().take_while(|entry| entry.1 != Entry::Letters).count()]
    }

    /// Whether it holds just one agent, with id 0.
    pub fn is_lone(&self) -> bool {
        self.agents.len() == 1 && self.free_ids.is_empty()
    }

    /// Refuses what was saved from some other machine, as against an earlier version of this one.
    pub fn check_origin(&self, program: &Program) -> Result<(), Error> {
        let name = &program.definition.root.name;
        let mut survives = self.states.iter().skip(1).map(|state| program.chart.names.id(&state.name).is_some());
        let belongs = match name.is_empty() || self.name.is_empty() {
            true => survives.any(|it| it) || self.variables().iter().any(|var| program.variables.id(&var.0).is_some()),
            false => *name == self.name || survives.all(|it| it),
        };
        match self.name.as_str() {
            _ if belongs => Ok(()),
            "" => Err(say::snapshot_with_other_states().into()),
            other => Err(say::snapshot_with_other_name(other).into()),
        }
    }

    /// Whether every index in it is in range.
    pub fn is_sound(&self) -> bool {
        let count = self.agents.len();
        let whole = |column: u32| self.columns.get(column as usize).is_some_and(|values| values.len() == count);
        let state_is_sound = |(id, state): (usize, &SavedState)| {
            (id == 0 || whole(state.column)) && state.locals.iter().all(|local| whole(local.1))
        };
        let mut vacant: Vec<bool> = self.agents.iter().map(|&set| set == 0).collect();
        let is_present = |agent: u32| self.agents.get(agent as usize).is_some_and(|&set| set != 0);
        (0.0..f64::MAX).contains(&self.now)
            && (0.0..1e15).contains(&self.ticks)
            && count <= limits::AGENTS
            && self.columns.len() >= column::FIRST_VARIABLE as usize
            && self.columns.iter().all(|values| values.is_empty() || values.len() == count)
            && (0..self.variables().len() as u32).all(|index| whole(column::FIRST_VARIABLE + index))
            && self.states.iter().enumerate().all(state_is_sound)
            && self.sets.iter().flatten().all(|&state| (state as usize) < self.states.len())
            && self.agents.iter().all(|&set| (set as usize) < self.sets.len())
            && self.delayed.iter().all(|send| is_present(send.agent))
            && self.free_ids.iter().all(|&agent| vacant.get_mut(agent as usize).is_some_and(std::mem::take))
            && !vacant.contains(&true)
    }
}
