//! A call is a list of stages. After each, an agent settles: `always` rows, then queued events.

use crate::compile::{Cause, EventId};
use crate::definition::Order;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    /// A pass that the call itself sets off: start-up or an event.
    Pass,
    /// Only settles.
    Look,
    ActFirst,
    Timers,
    Poll,
    ActLast,
}

/// Some stages, which run in the order they are declared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stages(u8);

impl Stages {
    pub const PASS: Stages = Stages(1 << Stage::Pass as u8);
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

    /// Takes the first stage that has work to do, and drops those before it.
    #[inline(always)]
    pub fn next(&mut self, with_work: Stages) -> Option<Stage> {
        let index = (u32::from(self.0 & with_work.0) | 1 << 6).trailing_zeros();
        self.0 &= !1 << index;
        Some(match index {
            0 => Stage::Pass,
            1 => Stage::Look,
            2 => Stage::ActFirst,
            3 => Stage::Timers,
            4 => Stage::Poll,
            5 => Stage::ActLast,
            _ => return None,
        })
    }
}

/// What one call does for each agent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Call {
    pub stages: Stages,
    /// Of its pass, which in a tick is the poll.
    pub cause: Cause,
}

impl Call {
    pub const START: Call = Call { stages: Stages::PASS, cause: Cause::Start };

    pub fn event(event: EventId) -> Call {
        Call { stages: Stages::PASS, cause: Cause::Event(event) }
    }

    /// Whether agents settle after its pass even if no row fired.
    pub fn settles_anyway(self) -> bool {
        matches!(self.cause, Cause::Event(_))
    }

    pub fn tick(order: Order) -> Call {
        Call { stages: Stages::of_tick(order), cause: Cause::Poll }
    }
}
