//! What editors and the command line ask about a document: its faults, its names, and where things stand in its text.

mod check;
mod complete;
pub(crate) mod lenient;
mod locate;
mod machines;
mod mentions;
mod rename;
mod report;
mod vocabulary;
mod words;

pub use check::check;
pub use complete::{Completion, Completions, complete};
pub use locate::{Location, Remark, locate};
pub use mentions::{Mention, Role, Subject, uses};
pub use rename::{Edit, rename};
pub use report::report;
pub(crate) use words::escape;
pub use words::{Highlight, NameKind, highlight};
