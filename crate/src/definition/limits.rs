//! Past these, input is refused at once.

/// Of one document.
pub const TEXT_BYTES: usize = 16 * 1024 * 1024;
/// In one machine.
pub const STATES: usize = 10_000;
/// A row with a list in `from` counts once for each name.
pub const ROWS: usize = 100_000;
/// States inside states.
pub const STATE_DEPTH: usize = 64;
/// Brackets, calls and blocks inside one another.
pub const EXPRESSION_DEPTH: usize = 128;
/// Room for states nested to their own limit inside a scene, at two levels each.
pub const VALUE_DEPTH: usize = 200;
/// In one crowd.
pub const AGENTS: usize = 2_000_000;
/// Rows that one agent may fire with no time passing.
pub const INSTANT_ROWS: u32 = 10_000;
/// Events that one agent may have raised, or sent, or delayed, and not yet handled.
pub const WAITING_EVENTS: usize = 10_000;
/// What one call may spend on cascades and timers, in operations: about a second.
pub const WORK: u64 = 250_000_000;
/// Listed for one document. More would only bury the first ones.
pub const DIAGNOSTICS: usize = 1_000;
/// Of one call or declared function; and the declared fields of one event.
pub const ARGUMENTS: usize = 64;
/// In a machine's `functions`, and in its `events`.
pub const DECLARATIONS: usize = 1_000;
/// Of a place, so that it is small enough to square.
pub const COORDINATE: f64 = 1e12;
