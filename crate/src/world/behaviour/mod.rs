//! What each built-in does to the state.

mod actions;
mod batch;
mod call;
mod dispatch;
mod effects;
mod senses;

pub use batch::Batch;
pub use call::Call;
pub use dispatch::{Run, run_of};
pub use effects::Effect;
