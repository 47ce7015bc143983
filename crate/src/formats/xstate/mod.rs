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
mod tree;
mod write;

pub(super) use read::{is_config, read, refuse_source_code};
pub(super) use write::write;

/// An export's delay that is an expression in seconds stands between these.
const SECONDS: [&str; 2] = ["1000 * (", ")"];
