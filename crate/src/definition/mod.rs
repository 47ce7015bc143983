//! From a document to a [`Definition`], with every mistake in its shape reported.

mod json;
pub mod limits;
mod look_alike;
mod model;
mod read;
mod reader;
mod value;
mod write;

pub(crate) use look_alike::LookAlike;
pub use model::{Definition, Duration, Order, Param, Row, Scalar, State, StateType, Trigger, Variable};
pub use reader::{Fields, Reader};
pub use value::Value;
