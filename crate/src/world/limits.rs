//! Past these, a scene or a step is refused.

/// A set of groups is one 64-bit mask.
pub const GROUPS: usize = 64;
/// In a scene.
pub const MACHINES: usize = 64;
/// Characters in a machine's name, which every path into that machine repeats.
pub const NAME: usize = 200;
/// In an arena.
pub const WALLS: usize = 256;
/// In an arena.
pub const ROUTES: usize = 256;
/// In one route.
pub const ROUTE_POINTS: usize = 1_000;
/// In a scene.
pub const CONTROLS: usize = 256;
/// Rings, and bars, of one group.
pub const MARKS: usize = 8;
/// Over all groups.
pub const AGENTS: usize = 500_000;
/// In flight at once.
pub const BULLETS: usize = 100_000;
/// Of a coordinate or a length.
pub const EXTENT: f64 = 1e6;
/// Events that agents deliver to one another in one step.
pub const MESSAGES: usize = 1_000_000;
/// Replies to replies in one step.
pub const MESSAGE_ROUNDS: usize = 10_000;
/// Agents and walls that senses look at in one step: about a second's worth.
pub const SENSE_WORK: u64 = 300_000_000;
/// Work on timers, cascades and replies in one call, in the engine's units: about a second's worth.
pub const CALL_WORK: u64 = 250_000_000;
/// Of one `tick`.
pub const SECONDS: f64 = 3_600.0;
