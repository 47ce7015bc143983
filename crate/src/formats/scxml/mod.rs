//! W3C SCXML, with the numbers and booleans of its ECMAScript data model.

mod actions;
mod ids;
mod read;
mod write;
mod xml;

pub(super) use read::read;
pub(super) use write::write;

/// `<scxml>` can have no transitions or actions, so an export puts the machine's own in a state with this id.
const WRAPPER: &str = "stateyard.machine";

/// The host of a machine is its parent.
const HOST: &str = "#_parent";

/// Starts the comment in which an export lists the built-in names that it leaves to the host.
const HOSTED: &str = "Stateyard's built-ins, for the host to supply";
