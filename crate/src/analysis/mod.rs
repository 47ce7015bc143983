//! What editors and the command line ask about a document: its faults, its names, and where things stand in its text.

mod check;
mod complete;
pub(crate) mod lenient;
mod locate;
mod names;
mod rename;
mod report;

pub use check::check;
pub use complete::{Completion, Completions, complete};
pub use locate::{Location, Remark, locate};
pub use names::mentions::{Mention, Role, Subject, uses};
pub use names::vocabulary::Entry;
pub(crate) use names::words::escape;
pub use names::words::{Highlight, NameKind, highlight};
pub use rename::{Edit, rename};
pub use report::report;
