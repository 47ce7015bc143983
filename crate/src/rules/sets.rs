//! Each set of states is kept once, and agents hold its number.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::NodeId;
use crate::compile::{Cause, LocalKind, Program, ROOT, StateId};
use crate::engine::stages::Stages;

pub type SetId = u32;

/// Of a removed agent, and of a history state that remembers nothing.
pub const VACANT: SetId = 0;
/// The empty set, from which start-up enters.
pub const UNBORN: SetId = 1;

/// A set of states, with what a tick needs to know about it. What a history state remembers is one too.
#[derive(Clone, Debug, Default)]
pub struct ActiveSet {
    /// In document order.
    pub states: Arc<[StateId]>,
    pub first_leaf: StateId,
    /// An ended machine has no rows, actions or timers.
    pub ended: bool,
    pub(crate) agents: u32,
    /// The sum of their slots, which tells where they mostly lie.
    pub(crate) slot_sum: u64,
    /// Those that have something to do for it.
    pub(crate) stages: Stages,
    /// Columns.
    pub(crate) timers: Vec<u32>,
    /// By cause: where its pass begins, once that has been asked.
    pub(crate) entries: Vec<NodeId>,
    /// By errand: where its route begins, once that has been linked.
    pub(crate) routes: Vec<u32>,
}

impl ActiveSet {
    pub fn contains(&self, state: StateId) -> bool {
        self.states.binary_search(&state).is_ok()
    }

    fn new(program: &Program, states: Arc<[StateId]>) -> Self {
        let first_leaf = states.iter().copied().find(|&state| program.chart.is_leaf(state)).unwrap_or(ROOT);
        let mut set = Self { first_leaf, ended: program.chart.is_end(first_leaf), ..Self::default() };
        for &state in if set.ended { &[] } else { &*states } {
            let behaviour = program.behaviour(state);
            let [has_always, has_polled] =
                [Cause::Always, Cause::Poll].map(|it| behaviour.rules_for(it).next().is_some());
            set.stages = set.stages.with(Stages::LOOK, has_always).with(Stages::POLL, has_polled);
            set.stages = set.stages.with(Stages::ACT, has_always || !behaviour.tick.is_empty());
            for timer in behaviour.locals.iter().filter(|local| matches!(local.kind, LocalKind::Timer)) {
                set.timers.push(timer.column);
                set.stages = set.stages.with(Stages::TIMERS, true);
            }
        }
        Self { states, ..set }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sets {
    pub all: Vec<ActiveSet>,
    ids: FxHashMap<Arc<[StateId]>, SetId>,
    free: Vec<SetId>,
}

impl Default for Sets {
    fn default() -> Self {
        Self { all: vec![ActiveSet::default(); 2], ids: FxHashMap::default(), free: Vec::new() }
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

    /// Books a move of `count` agents, whose slots add up to `slot_sum`.
    #[inline(always)]
    pub fn transfer(&mut self, from: Option<SetId>, to: SetId, count: u32, slot_sum: u64) {
        if let Some(from) = from {
            let from = &mut self.all[from as usize];
            (from.agents, from.slot_sum) = (from.agents - count, from.slot_sum - slot_sum);
        }
        let to = &mut self.all[to as usize];
        (to.agents, to.slot_sum) = (to.agents + count, to.slot_sum + slot_sum);
    }

    /// Frees the sets that no agent is in or remembers, and forgets where every pass and route begins.
    pub fn sweep(&mut self, remembered: &[bool]) {
        for (id, set) in self.all.iter_mut().enumerate() {
            (set.entries, set.routes) = Default::default();
            if set.agents == 0 && !remembered[id] && !set.states.is_empty() {
                self.ids.remove(&std::mem::take(set).states);
                self.free.push(id as SetId);
            }
        }
    }
}
