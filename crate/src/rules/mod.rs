//! What a table means: which rows win, and what they exit and enter. Nothing here runs an expression.
//!
//! | Module | Answers |
//! | --- | --- |
//! | `row` | What one row does, whatever is active. The checker and the exports ask this too. |
//! | `pick` | Which rows fire in one pass down the table. |
//! | `plan` | What they then exit, do and enter. |
//! | `planner` | Both of those for every outcome of the guards, as a graph. The engine runs it, and the C# export prints it. |

mod pick;
mod plan;
mod planner;
mod row;
mod sets;

pub(crate) use pick::{Pick, Standing};
pub(crate) use plan::Choices;
pub use plan::Step;
pub use planner::{Gate, Node, NodeId, Planner};
pub use row::{goes_inward, goes_on, is_inward, leaves_source};
pub use sets::{ActiveSet, SetId, UNBORN, VACANT};
