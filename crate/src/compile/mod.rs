//! From a [`Definition`](crate::definition::Definition) to a [`Program`]: names resolved, types checked, and each
//! guard and action turned into a short list of operations.

mod arguments;
mod assembler;
mod builtins;
mod chart;
mod code;
mod extension;
mod game;
mod handles;
mod lower;
mod names;
mod program;
mod resolve;
mod sort;
pub mod standard;
mod syntax;

pub use crate::expr::Type;
pub(crate) use arguments::{check_arguments, wrong_argument};
pub use builtins::{BUILTINS, Builtin, Meaning, Results};
pub use chart::{Chart, Kind, ROOT, StateId};
pub use code::{
    Code, Comparison, Effect, EffectKind, Field, Function, HeldTimes, HostSite, Op, Operand, Part, Probe, Sides,
    column, scalar,
};
pub use extension::{Argument, ArgumentKind, Extension, Form, HostCall, Surroundings, Usage};
pub use game::{CallSite, Game, Need, NeedParameter, Role};
pub use handles::{EventHandle, FieldHandle, StateHandle, VariableHandle};
pub use names::Names;
pub(crate) use program::takes_event;
pub use program::{Behaviour, Cause, EventId, Local, LocalKind, Payload, Program, Rule, RuleId, RuleKind, VariableId};
pub(crate) use sort::heap_sort;
pub use syntax::{RowSyntax, StandIn, StateSyntax, Syntax};

/// Time is counted in whole units of this fraction of a second, which all common frame rates divide.
pub const UNITS_PER_SECOND: f64 = 705_600_000.0;
