//! What agents can be asked to do: start, take an event, or go through the phases of a tick.

use crate::compile::EventId;
use crate::definition::Order;
use crate::rules::ActiveSet;

/// A step of a tick, in the order they run. After each, an agent settles: `always` rows, then queued events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// Looks at the `always` rows, and then for queued events.
    Always,
    /// The `tick` actions of an `act-first` machine.
    ActFirst,
    Timers,
    /// One pass among the polled rows.
    Poll,
    /// The `tick` actions of a `decide-first` machine.
    ActLast,
}

const PHASES: [Phase; 5] = [Phase::Always, Phase::ActFirst, Phase::Timers, Phase::Poll, Phase::ActLast];

/// A set of phases: a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Phases(u8);

impl Phases {
    pub const NONE: Phases = Phases(0);
    pub const ALWAYS: Phases = Phases(1 << Phase::Always as u8);
    pub const ACT: Phases = Phases(1 << Phase::ActFirst as u8 | 1 << Phase::ActLast as u8);
    pub const TIMERS: Phases = Phases(1 << Phase::Timers as u8);
    pub const POLL: Phases = Phases(1 << Phase::Poll as u8);

    pub fn of_tick(order: Order) -> Phases {
        let act = if order == Order::ActFirst { Phase::ActFirst } else { Phase::ActLast };
        Phases(Phases::ALWAYS.0 | Phases::TIMERS.0 | Phases::POLL.0 | 1 << act as u8)
    }

    /// Those that have something to do for an agent in this set. `always` rows are looked at after the actions too.
    pub fn with_work_in(set: &ActiveSet) -> Phases {
        Phases::NONE
            .with(Phases::ALWAYS, set.has_always_rows)
            .with(Phases::ACT, set.has_always_rows || set.has_tick_actions)
            .with(Phases::TIMERS, !set.timers.is_empty())
            .with(Phases::POLL, set.has_polled_rows)
    }

    /// Adds `other` if the condition holds.
    pub fn with(self, other: Phases, condition: bool) -> Phases {
        Phases(self.0 | if condition { other.0 } else { 0 })
    }

    /// Whether the two have a phase in common.
    pub fn has(self, other: Phases) -> bool {
        self.0 & other.0 != 0
    }

    pub fn take_first(&mut self) -> Option<Phase> {
        let first = self.0.trailing_zeros() as usize;
        self.0 &= self.0.wrapping_sub(1);
        PHASES.get(first).copied()
    }
}

/// Each task has a routine from each active set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// A tick, or what is left of one.
    Phases(Phases),
    /// Enters what the active set lacks, at start-up or after an edit.
    Start,
    /// One pass among the timers that are due.
    Timers,
    Event(EventId),
}

impl Task {
    /// Small and dense, to index a table.
    pub fn index(self) -> usize {
        const PHASE_SETS: usize = 1 << PHASES.len();
        match self {
            Task::Phases(phases) => phases.0.into(),
            Task::Start => PHASE_SETS,
            Task::Timers => PHASE_SETS + 1,
            Task::Event(event) => PHASE_SETS + 2 + event.0 as usize,
        }
    }
}
