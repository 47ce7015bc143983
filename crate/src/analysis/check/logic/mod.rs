//! Reasoning about guards: `translate` makes each a `formula`, and the `solver` says which can hold together.

mod formula;
mod solver;
mod translate;

pub use formula::{Formula, TermKind, Terms};
pub use solver::{Answer, Constraint, Goal, is_impossible, solve};
pub use translate::{Translator, Versions};
