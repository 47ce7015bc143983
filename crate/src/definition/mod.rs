//! From a document to a [`Definition`], with every mistake in its shape reported.

mod diagnostic;
mod json;
pub mod limits;
mod model;
mod path;
mod read;
mod reader;
pub mod text;
mod value;
mod write;

pub use diagnostic::{Diagnostic, Error, Severity};
pub use model::{Definition, Duration, Order, Param, Row, Scalar, State, StateType, Trigger, Variable};
pub use path::Path;
pub use reader::{Fields, Reader};
pub use value::Value;
