//! Each set of states is kept once, and agents hold its number.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::NodeId;
use super::stages::Stages;
use crate::compile::{Code, LocalKind, Program, ROOT, StateId};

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
    pub(super) agents: u32,
    /// The sum of their slots, which tells where they mostly lie.
    pub(super) slot_sum: u64,
    /// Those that have something to do for it.
    pub(super) stages: Stages,
    pub(super) ticks: Vec<Code>,
    pub(super) samples: Vec<Code>,
    /// Columns.
    pub(super) timers: Vec<u32>,
    /// By cause: where its pass begins, once that has been asked.
    pub(super) entries: Vec<NodeId>,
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
            set.stages = set.stages.with(Stages::LOOK, behaviour.has_always).with(Stages::POLL, behaviour.has_polled);
            set.ticks.extend(Some(behaviour.tick).filter(|tick| !tick.is_empty()));
            for local in &behaviour.locals {
                match local.kind {
                    LocalKind::Timer => set.timers.push(local.column),
                    LocalKind::Held { sample } => set.samples.push(sample),
                }
            }
        }
        let acts = !set.ticks.is_empty() || set.stages.has(Stages::LOOK);
        Self { states, stages: set.stages.with(Stages::ACT, acts).with(Stages::TIMERS, !set.timers.is_empty()), ..set }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Sets {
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

    /// Frees the sets that no agent is in or remembers, and forgets where every pass begins.
    pub fn sweep(&mut self, remembered: &mut dyn Iterator<Item = SetId>) {
        let mut wanted: Vec<bool> = self.all.iter().map(|set| set.agents > 0).collect();
        remembered.for_each(|set| wanted[set as usize] = true);
        for (id, set) in self.all.iter_mut().enumerate() {
            set.entries = Vec::new();
            if !wanted[id] && !set.states.is_empty() {
                self.ids.remove(&std::mem::take(set).states);
                self.free.push(id as SetId);
            }
        }
    }
}
