//! Mermaid state diagrams.
//!
//! A diagram written for people is read as prose: each label is an event, so that it can be clicked through. One that
//! was exported carries `%% stateyard` comments with what a picture can't show, and its labels are read exactly.

mod arrows;
mod diagram;
mod escape;
mod forks;
mod label;
mod read;
mod states;
mod syntax;
mod write;

pub(super) use read::read;
pub(super) use write::write;

/// Starts the comments of an export.
const MARKER: &str = "%% stateyard";

pub(super) fn is_present(text: &str) -> bool {
    syntax::headers(text).next().is_some()
}
