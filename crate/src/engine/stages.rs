//! A tick is a list of stages. After each, an agent settles: `always` rows, then queued events.

use crate::compile::EventId;
use crate::definition::Order;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stage {
    /// Looks at the `always` rows, and then for queued events.
    Look,
    ActFirst,
    Timers,
    Poll,
    ActLast,
}

/// Some stages, which run in the order they are declared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stages(u8);

impl Stages {
    pub const NONE: Stages = Stages(0);
    pub const LOOK: Stages = Stages(1 << Stage::Look as u8);
    pub const ACT: Stages = Stages(1 << Stage::ActFirst as u8 | 1 << Stage::ActLast as u8);
    pub const TIMERS: Stages = Stages(1 << Stage::Timers as u8);
    pub const POLL: Stages = Stages(1 << Stage::Poll as u8);

    pub fn of_tick(order: Order) -> Stages {
        let act = if order == Order::ActFirst { Stage::ActFirst } else { Stage::ActLast };
        Stages(Stages::LOOK.0 | Stages::TIMERS.0 | Stages::POLL.0 | 1 << act as u8)
    }

    pub fn with(self, other: Stages, condition: bool) -> Stages {
        Stages(self.0 | if condition { other.0 } else { 0 })
    }

    pub fn has(self, other: Stages) -> bool {
        self.0 & other.0 != 0
    }

    pub fn take_first(&mut self) -> Option<Stage> {
        let first = self.0.trailing_zeros() as usize;
        self.0 &= self.0.wrapping_sub(1);
        [Stage::Look, Stage::ActFirst, Stage::Timers, Stage::Poll, Stage::ActLast].get(first).copied()
    }
}

/// What agents are taken through. Each has a route from each active set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Errand {
    Stages(Stages),
    Start,
    /// One pass among the timers that are due.
    Timers,
    Event(EventId),
}

impl Errand {
    /// Small and dense, to index a table.
    #[inline(always)]
    pub fn index(self) -> usize {
        match self {
            Errand::Stages(stages) => stages.0.into(),
            Errand::Start => 32,
            Errand::Timers => 33,
            Errand::Event(event) => 34 + event.0 as usize,
        }
    }
}
