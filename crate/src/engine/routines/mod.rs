//! A *routine* is all that one [`Task`] asks of an agent in one active set, as straight code: the guards, actions and
//! bookkeeping in order, up to the first row that changes state. Routines are linked on first use, and cached.

mod instruction;
mod link;
mod listing;
mod task;

pub use instruction::{Condition, Continuation, Instruction, Return, Then};
pub use listing::{Hook, Mode};
pub use task::{Phases, Task};

use super::storage::{Cells, Storage};
use crate::compile::{Code, Program};
use crate::rules::{Planner, SetId};
use link::Linker;
use listing::Listing;

#[derive(Clone, Debug)]
pub struct Routines {
    pub planner: Planner,
    pub listing: Listing,
    mode: Mode,
    /// By set, then by [task](Task::index): where the routine begins, or `Code::FAIL` if it has not been linked.
    starts: Vec<Vec<u32>>,
}

impl Routines {
    pub fn new(program: &Program) -> Self {
        let (listing, mode, starts) = Default::default();
        Self { planner: Planner::bounded(program), listing, mode, starts }
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    /// Drops all routines if they were linked for another mode.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode {
            (self.listing, self.starts, self.mode) = (Listing::default(), Vec::new(), mode);
        }
    }

    /// Where a routine begins. No other may be under way, since this can empty the cache.
    #[inline(always)]
    pub fn start(&mut self, program: &Program, storage: &Storage, set: SetId, task: Task) -> u32 {
        if let Some(starts) = self.starts.get(set as usize)
            && let Some(&start) = starts.get(task.index())
            && start != Code::FAIL
            && !self.planner.is_full()
        {
            return start;
        }
        self.link(program, storage, set, task)
    }

    pub fn linker<'a>(&'a mut self, program: &'a Program, cells: &'a Cells) -> Linker<'a> {
        Linker { program, cells, mode: &self.mode, planner: &mut self.planner, listing: &mut self.listing }
    }

    #[cold]
    #[inline(never)]
    fn link(&mut self, program: &Program, storage: &Storage, set: SetId, task: Task) -> u32 {
        if self.planner.is_full() {
            self.clear(program, storage);
        }
        let start = self.linker(program, &storage.cells).begin(set, task);
        self.starts.resize_with(self.planner.sets.all.len(), Vec::new);
        let starts = &mut self.starts[set as usize];
        let added = (task.index() + 1).saturating_sub(starts.len());
        starts.resize(starts.len() + added, Code::FAIL);
        starts[task.index()] = start;
        self.planner.charge(added / 4);
        start
    }

    /// Empties the cache, and frees the sets that no agent is in or remembers.
    fn clear(&mut self, program: &Program, storage: &Storage) {
        let mut in_use = vec![false; self.planner.sets.all.len()];
        in_use.iter_mut().zip(&storage.slots.tallies).for_each(|(in_use, tally)| *in_use = tally.agents > 0);
        for &history in program.chart.states.iter().flat_map(|state| &state.histories) {
            let remembered = storage.cells.column(program.behaviour(history).column);
            remembered.iter().for_each(|&set| in_use[set as usize] = true);
        }
        self.planner.clear(program, &in_use);
        (self.listing, self.starts) = Default::default();
    }
}
