//! What routines are made of.

use super::task::Phases;
use crate::compile::{Comparison, EventId, Function, RuleId, StateId};
use crate::engine::report::Tag;
use crate::engine::storage::Address;
use crate::rules::SetId;

/// A hook's site is this plus its index among those that were set.
pub const FIRST_HOOK: u32 = 1 << 29;

/// Jumps only go forward. `repr(u8)` gives the variant a byte of its own, so that a `match` on it is one jump.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Instruction {
    /// This and the next four are the program's [`Op`](crate::compile::Op)s, with addresses for operands.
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
    /// The host's site, and where its operands start and end in the listing's.
    Host(u32, [u32; 2]),
    /// The same for a game's function or hook. Routines that have one are run for one agent at a time.
    Game(u32, [u32; 2]),
    /// Moves to the new active set ahead of the [`Return`], so that the game sees it from the first entry on.
    Arrive {
        from: SetId,
        to: SetId,
    },
    /// Counts the row, and marks the lanes as having fired.
    Fire(RuleId),
    /// Notes the time at which a state is entered.
    Stamp(Address),
    /// Stores a constant.
    Fill(Address, f64),
    /// Records a notice.
    Notify {
        tag: Tag,
        subject: u32,
        detail: u32,
    },
    Raise(EventId),
    /// Jumps unless the condition holds.
    Unless {
        condition: Condition,
        target: u32,
    },
    Return(Return),
    /// Stands for code that is linked when a lane first comes here.
    Unlinked {
        /// An index into the listing's places.
        place: u32,
        /// Whether lanes can only come here from the instruction before.
        has_one_way_in: bool,
    },
    /// Goes on by what the history state remembers.
    Recall {
        history: StateId,
        place: u32,
    },
    /// Stands before a guard. The agent whose notices have details traces the guard here, and jumps by its result.
    Trace {
        rule: RuleId,
        yes: u32,
        no: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Condition {
    /// The timer is due.
    Due(Address),
    /// The timer is an `after` that goes on as a polled row.
    Waiting(Address),
    /// A row has fired in this routine.
    Fired,
    /// An event is queued.
    HasMail,
}

/// The end of a routine, where lanes move to their new active set.
#[derive(Clone, Copy, Debug)]
pub struct Return {
    pub from: SetId,
    pub to: SetId,
    /// About how many operations lead here.
    pub work: u32,
    pub next: Continuation,
    /// A `Fire` and a `Stamp` to be done first. Most transitions end with these, and one instruction is quicker than three.
    pub arrival: Option<(RuleId, Address)>,
}

/// What is left of a task where its routine ends. It is aligned so as to be copied as one word.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub struct Continuation {
    pub then: Then,
    /// The phases that come after that.
    pub rest: Phases,
    /// Whether all of this can be skipped, unless events are queued, because the new set has no work for it.
    pub is_last: bool,
}

/// Why a routine ended, which says what must happen next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    /// The task is done.
    Nothing,
    /// A row has fired, so settle.
    Fired,
    /// The agent has started, or dropped an event, so settle.
    Settle,
    /// No `always` row matches, and an event is queued.
    Mail,
    /// A timer or a delayed send is due.
    Timers,
}
