//! A route is all that an errand asks of an agent in one active set, as straight code: the guards, actions and
//! bookkeeping in order, up to the first row that fires.

use super::SetId;
use super::cells::Address;
use super::notices::Tag;
use super::stages::Stages;
use crate::compile::{Comparison, EventId, Function, RuleId, StateId};

/// Jumps only go forward. The tag stands alone, so that one jump finds the code for any instruction.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Instruction {
    /// These are the program's [`Op`](crate::compile::Op)s, with addresses for operands.
    Compute(Function, [Address; 3]),
    Branch {
        test: Comparison,
        when: bool,
        /// Whether lanes that don't jump pass over the next instruction, which nothing else leads to.
        skips: bool,
        target: u32,
        sides: [Address; 2],
    },
    Jump {
        target: u32,
    },
    Effect(u32),
    /// The host's site, and where its operands start and end in the routes' list of them.
    Host(u32, [u32; 2]),
    /// Counts the row, and marks the lanes as having fired.
    Fire(RuleId),
    /// Notes the time of an entry.
    Stamp(Address),
    Fill(Address, f64),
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
    Open {
        place: u32,
        /// Whether lanes can only come here from the instruction before.
        is_led_to: bool,
    },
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
    /// Of a timer.
    Due(Address),
    Waiting(Address),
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
    pub next: Next,
    /// A `Fire` and a `Stamp` to be done first. Most transitions end with these, and one instruction is quicker than three.
    pub arrival: Option<(RuleId, Address)>,
}

/// What is left of an errand where a route ends.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub(super) struct Next {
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
