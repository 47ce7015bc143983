//! Which slot each agent has, and which active set the agent in each slot is in.

use std::ops::Range;

use crate::diagnostic::Error;
use crate::rules::{SetId, VACANT};

/// An agent of a crowd. Ids count from 0, and that of a removed agent is handed out again.
pub type AgentId = u32;

/// A removed agent keeps a slot, in the set [`VACANT`], so there are as many slots as ids.
#[derive(Clone, Debug, Default)]
pub struct Slots {
    /// By slot.
    pub sets: Vec<SetId>,
    /// By slot.
    pub ids: Vec<AgentId>,
    /// The inverse of `ids`.
    pub by_id: Vec<u32>,
    /// The ids of removed agents. The last is handed out first.
    pub free_ids: Vec<AgentId>,
    /// By set. It ends after the last set that has ever had an agent.
    pub tallies: Vec<Tally>,
    /// Cleared whenever a slot changes set. Only code that runs a chunk at a time needs the slots grouped.
    pub(super) is_grouped: bool,
}

/// The agents in one set.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub agents: u32,
    /// The sum of their slots, which tells where they mostly lie.
    pub(super) slot_sum: u64,
}

impl Tally {
    pub(super) fn of(slots: Range<u32>) -> Tally {
        let slot_sum = (u64::from(slots.start) + u64::from(slots.end)).saturating_sub(1) * slots.len() as u64 / 2;
        Tally { agents: slots.len() as u32, slot_sum }
    }
}

impl Slots {
    pub fn len(&self) -> usize {
        self.sets.len()
    }

    pub fn population(&self) -> usize {
        self.len() - self.free_ids.len()
    }

    /// Whether there is just one agent, with id and slot 0.
    pub fn is_lone(&self) -> bool {
        self.len() == 1 && self.free_ids.is_empty()
    }

    /// The agent's slot, unless it has been removed or never was.
    #[inline(always)]
    pub fn find(&self, agent: AgentId) -> Option<usize> {
        let slot = *self.by_id.get(agent as usize)? as usize;
        if self.sets[slot] == VACANT { None } else { Some(slot) }
    }

    /// Each agent's set, in order of id.
    pub fn sets_by_id(&self) -> impl ExactSizeIterator<Item = SetId> {
        self.by_id.iter().map(|&slot| self.sets[slot as usize])
    }

    /// Puts one slot in another set, with no exit or entry.
    pub fn assign(&mut self, slot: usize, to: SetId) {
        self.assign_lanes(slot, &[0], self.sets[slot], to);
    }

    /// Puts lanes that are all in one set in another. Lane 0 is in the slot `first`.
    #[inline(always)]
    pub fn assign_lanes(&mut self, first: usize, lanes: &[u8], from: SetId, to: SetId) {
        let mut moved = Tally { agents: lanes.len() as u32, slot_sum: 0 };
        for &lane in lanes {
            let slot = first + usize::from(lane);
            self.sets[slot] = to;
            moved.slot_sum += slot as u64;
        }
        let from = &mut self.tallies[from as usize];
        *from = Tally { agents: from.agents - moved.agents, slot_sum: from.slot_sum - moved.slot_sum };
        self.count_in(to, moved);
    }

    #[inline(always)]
    fn count_in(&mut self, set: SetId, added: Tally) {
        let tally = match self.tallies.get_mut(set as usize) {
            Some(tally) => tally,
            None => self.new_tally(set),
        };
        *tally = Tally { agents: tally.agents + added.agents, slot_sum: tally.slot_sum + added.slot_sum };
        self.is_grouped = false;
    }

    #[cold]
    #[inline(never)]
    fn new_tally(&mut self, set: SetId) -> &mut Tally {
        self.tallies.resize(set as usize + 1, Tally::default());
        &mut self.tallies[set as usize]
    }

    /// Adds vacant slots, whose ids are their indexes, and keeps `room` for all. If memory runs out, it adds none.
    pub(super) fn grow(&mut self, count: usize, room: usize) -> Result<(), Error> {
        let added = self.len() as u32..(self.len() + count) as u32;
        for list in [&mut self.ids, &mut self.by_id, &mut self.sets] {
            list.try_reserve_exact(room - list.len())?;
        }
        self.sets.resize(added.end as usize, VACANT);
        self.ids.extend(added.clone());
        self.by_id.extend(added.clone());
        self.count_in(VACANT, Tally::of(added));
        Ok(())
    }
}
