//! XState's machine configuration as JSON: versions 4 and 5 in, version 5 out.
//!
//! JSON holds no functions, so guards and actions are names. An export names each by its code, and an import reads a
//! name as code if it is valid for the machine's context.

mod json;
mod names;
mod read;
mod regions;
mod transitions;
mod traversal;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::definition::{Error, Value};
use crate::diagnostic::catalogue::formats as say;

/// An export's delay that is an expression in seconds stands between these.
const SECONDS: [&str; 2] = ["1000 * (", ")"];

/// Our own `states` is a list, and XState's an object.
pub(super) fn is_config(value: &Value) -> bool {
    let is_ours = value.get("machines").is_some() || (value.get("transitions").is_some() && value.get("key").is_none());
    matches!(value.get("states"), Some(Value::Object(_))) && !is_ours
}

pub(super) fn source_code() -> Error {
    say::xstate_source_code().into()
}
