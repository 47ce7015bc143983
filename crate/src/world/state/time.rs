//! A world's clock.

/// How many fixed steps a world makes in a second.
pub const STEPS_PER_SECOND: f64 = 60.0;
/// In seconds.
pub const STEP: f64 = 1.0 / STEPS_PER_SECOND;

/// The nearest number of whole steps, at least one.
pub fn steps_in(seconds: f64) -> u32 {
    ((seconds * STEPS_PER_SECOND + 0.5) as u32).max(1)
}
