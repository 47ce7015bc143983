//! A route is all that an errand asks of an agent in one active set, as straight code: the guards, actions and
//! bookkeeping in order, up to the first row that fires.

use super::notices::Tag;
use super::stages::Stages;
use super::{Gate, SetId};
use crate::compile::{EventId, Op, RuleId, StateId};

/// Jumps only go forward.
#[derive(Clone, Copy, Debug)]
pub(super) enum Instruction {
    Op(Op),
    /// Counts the row, and marks the lanes as having fired.
    Fire(RuleId),
    /// Notes the time of an entry.
    Stamp {
        column: u32,
    },
    Fill {
        column: u32,
        value: f64,
    },
    Notify {
        tag: Tag,
        subject: u32,
        detail: u32,
    },
    Raise(EventId),
    Unless {
        condition: Condition,
        target: u32,
    },
    Leave(Leave),
    /// The rest has not been linked yet: an index into the linker's places.
    Open(u32),
    /// Goes on by what the history state remembers.
    Recall {
        history: StateId,
        place: u32,
    },
    /// Runs the guard that follows for the agent whose notices have details, which then skips it.
    Trace {
        rule: RuleId,
        yes: u32,
        no: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Condition {
    Open(Gate),
    Fired,
    HasMail,
}

/// The end of a route.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leave {
    pub from: SetId,
    pub to: SetId,
    /// About how many operations lead here.
    pub work: u32,
    pub then: Then,
    /// The stages that come after that.
    pub rest: Stages,
    /// Whether none of this has anything to do, unless events are queued.
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Then {
    #[default]
    Nothing,
    /// A row has fired, so settle.
    Fired,
    Settle,
    /// The `always` rows are settled, and events are queued.
    Mail,
    Timers,
}
