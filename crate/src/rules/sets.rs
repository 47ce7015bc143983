//! Each set of states is kept once, and agents hold its number.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::compile::{Cause, LocalKind, Program, ROOT, StateId};

pub type SetId = u32;

/// The set of a removed agent, and of a history state that remembers nothing.
pub const VACANT: SetId = 0;
/// The empty set, from which start-up enters.
pub const UNBORN: SetId = 1;

/// The states that are active together, which SCXML calls a configuration. A state is given by its
/// [index](crate::StateHandle::index).
#[derive(Clone, Debug, Default)]
pub struct ActiveSet {
    /// In document order, with the machine as a whole first.
    pub states: Arc<[StateId]>,
    /// The first of them that has no children.
    pub first_leaf: StateId,
    /// Whether that is a top-level final state. An ended machine has no rows, actions or timers.
    pub ended: bool,
    pub(crate) has_always_rows: bool,
    pub(crate) has_polled_rows: bool,
    pub(crate) has_tick_actions: bool,
    /// The column of each timer.
    pub(crate) timers: Vec<u32>,
}

impl ActiveSet {
    /// Whether the state is active, at any depth.
    pub fn contains(&self, state: StateId) -> bool {
        self.states.binary_search(&state).is_ok()
    }

    fn new(program: &Program, states: Arc<[StateId]>) -> Self {
        let first_leaf = states.iter().copied().find(|&state| program.chart.is_leaf(state)).unwrap_or(ROOT);
        let mut set = Self { first_leaf, ended: program.chart.is_end(first_leaf), ..Self::default() };
        for &state in if set.ended { &[] } else { &*states } {
            let behaviour = program.behaviour(state);
            set.has_always_rows |= behaviour.rules_for(Cause::Always).next().is_some();
            set.has_polled_rows |= behaviour.rules_for(Cause::Poll).next().is_some();
            set.has_tick_actions |= !behaviour.tick.is_empty();
            let timers = behaviour.locals.iter().filter(|local| matches!(local.kind, LocalKind::Timer));
            set.timers.extend(timers.map(|timer| timer.column));
        }
        Self { states, ..set }
    }
}

/// The active sets met so far, and those that history states remember.
#[derive(Clone, Debug)]
pub struct Sets {
    /// By id. A freed one is empty.
    pub all: Vec<ActiveSet>,
    ids: FxHashMap<Arc<[StateId]>, SetId>,
    free: Vec<SetId>,
}

impl Default for Sets {
    fn default() -> Self {
        Self { all: vec![ActiveSet::default(); UNBORN as usize + 1], ids: FxHashMap::default(), free: Vec::new() }
    }
}

impl Sets {
    pub fn intern(&mut self, program: &Program, states: &[StateId]) -> SetId {
        if let Some(&id) = self.ids.get(states) {
            return id;
        }
        let set = ActiveSet::new(program, states.into());
        let id = self.free.pop().unwrap_or_else(|| {
            self.all.push(ActiveSet::default());
            self.all.len() as SetId - 1
        });
        self.ids.insert(Arc::clone(&set.states), id);
        self.all[id as usize] = set;
        id
    }

    /// Frees all but those that are in use, by id.
    pub(super) fn retain(&mut self, in_use: &[bool]) {
        for (id, set) in self.all.iter_mut().enumerate() {
            if !in_use[id] && !set.states.is_empty() {
                self.ids.remove(&std::mem::take(set).states);
                self.free.push(id as SetId);
            }
        }
    }
}
