#![doc = include_str!("../README.md")]
#![warn(missing_docs, unnameable_types)]
// Parts of the core serve only the world or the tools. The build with both features checks that all is used.
#![cfg_attr(not(all(feature = "world", feature = "tools")), allow(dead_code, unused_imports))]
// Code in core.wasm takes parts of a string with `text::slice`, which says why.
#![cfg_attr(not(any(feature = "world", feature = "tools", test)), warn(clippy::string_slice))]

// The stages, each of which uses only those to its left: definition → expr → compile → rules → engine.
mod compile;
mod definition;
mod diagnostic;
mod engine;
mod expr;
mod rules;
mod text;

#[cfg(feature = "tools")]
pub mod analysis;
pub mod cell_text;
#[cfg(feature = "tools")]
pub mod formats;
#[cfg(any(feature = "world", feature = "tools"))]
pub mod world;

pub use compile::{EventHandle, FieldHandle, Need, NeedParameter, Program, Role, StateHandle, VariableHandle};
pub use definition::{
    Definition, Duration, Event, Function, Order, Param, Row, Scalar, State, StateType, Text, Texts, Trigger, Type,
    Value, Variable,
};
pub use diagnostic::{Argument, Diagnostic, Error, Key, Message, Severity};
pub use engine::{
    AgentId, Audience, Call, CallExplanation, Crowd, Detail, Game, GuardExplanation, HeldProgress, InGame, Machine,
    Notice, Notices, PartExplanation, Record, Renames, RowExplanation, Side, Snapshot, Tag, TimerProgress, Verdict,
    View, ViewMut,
};
pub use rules::ActiveSet;

/// For the crate `stateyard-wasm`, which reads JavaScript's arguments as this one reads documents. Any version may
/// change it.
#[doc(hidden)]
pub mod internals {
    pub use crate::definition::{Fields, Reader, limits};
    pub use crate::diagnostic::Path;
    pub use crate::diagnostic::catalogue::bindings as catalogue;
    pub use crate::engine::{Hook, check_functions, describe_calls, describe_emit, describe_field};
    pub use crate::text::{TextServices, nfc, number_text, set_text_services};
}
