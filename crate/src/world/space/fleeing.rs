//! Which way to run from a threat.
//!
//! A body runs straight away until it meets a wall, and then along that wall. It goes the way that gains distance, unless
//! that is a dead end and the wall's other end is much better. The choice depends on the wall and the threat, and not on
//! where along the wall the body is, so it can't dither. Each wall leaves it farther off than the last, so it can't go
//! in circles either: from a threat that stands still, it comes to rest in a corner.

use super::Walls;
use crate::world::geometry::{Point, point};

/// The other end of a wall is worth doubling back for if it is this many times as far from the threat as the dead end.
const WORTHWHILE: f64 = 1.5;
/// And if the way there passes the threat at no less than this share of the dead end's distance.
const SAFE_PASSING: f64 = 0.5;

/// A unit vector, or `None` for a body that is cornered. `away` is the unit vector from the threat, and a wall within
/// `reach` counts as touched.
pub fn way_to_flee(walls: &Walls, here: Point, threat: Point, away: Point, reach: f64) -> Option<Point> {
    let (across, down) = (point(1f64.copysign(away.x()), 0.0), point(0.0, 1f64.copysign(away.y())));
    // `None` if there is no wall that way; 0 if there is one, but no reason to double back along it.
    let escape = |into: Point, onward: Point| {
        let probe = here + into * reach;
        let touch = Some(walls.slide(here, probe)).filter(|&touch| touch != probe)?;
        Some(escape_distance(walls, touch, into, onward, threat).unwrap_or(0.0))
    };
    match (escape(across, down), escape(down, across)) {
        (None, None) => Some(away),
        (Some(0.0), None) => Some(down),
        (None, Some(0.0)) => Some(across),
        (Some(0.0), Some(0.0)) => None,
        (upright, level) if upright > level => Some(down * -1.0),
        _ => Some(across * -1.0),
    }
}

/// For a body that touches a wall: if it should double back, how far from the threat that will take it.
fn escape_distance(walls: &Walls, touch: Point, into: Point, onward: Point, threat: Point) -> Option<f64> {
    let (near_end, is_dead_end) = walls.end_of_side(touch, into, onward);
    let cornered = near_end.distance(threat);
    if !is_dead_end || (touch - threat).dot(into) <= cornered * SAFE_PASSING {
        return None;
    }
    let escaped = walls.end_of_side(touch, into, onward * -1.0).0.distance(threat);
    (escaped > cornered * WORTHWHILE).then_some(escaped)
}
