//! From a document to a [`Definition`], with every mistake in its shape reported.

mod declarations;
mod json;
pub mod limits;
mod look_alike;
mod model;
mod read;
mod reader;
mod scalar;
mod value;
mod write;

pub(crate) use look_alike::LookAlike;
pub use model::{Definition, Duration, Event, Function, Order, Param, Row, State, StateType, Trigger, Variable};
pub use reader::{Fields, Reader};
pub use scalar::{Scalar, Text, Texts, Type};
pub use value::Value;
