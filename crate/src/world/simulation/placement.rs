//! Where a new body stands.

use super::separation::GOLDEN_ANGLE;
use crate::world::geometry::{Point, Rect};
use crate::world::scene::Placement;
use crate::world::state::{Pose, RandomStream, Setting};

/// Random points to try for one that is not in a wall.
const SCATTER_TRIES: usize = 16;

/// For the agent that has `rank` others before it in its group: at a point if one is given, or else at the group's start.
pub fn start_pose(setting: &Setting, group: usize, rank: usize, at: Option<Point>, random: &mut RandomStream) -> Pose {
    let (own, walls) = (&setting.compiled().scene.groups[group], &setting.groups[group].terrain.walls);
    let heading = Point::at_angle(own.heading.unwrap_or(random.draw() * 360.0)).narrow();
    let mut scatter = |area: Rect| {
        let mut at = area.at(random.draw(), random.draw());
        for _ in 0..SCATTER_TRIES {
            if walls.is_free(at) {
                break;
            }
            at = area.at(random.draw(), random.draw());
        }
        at
    };
    let fit_at = |at: Point| setting.fit_at(group, at);
    let at = match (at, &own.start) {
        (Some(at), _) => fit_at(at),
        (_, Placement::Anywhere) => walls.nearest_free(scatter(walls.bounds)),
        (_, Placement::Area(area)) => fit_at(scatter(area.scaled(setting.scale))),
        (_, Placement::Points(points)) => {
            // Once each point is taken, the rest stand round them in a spiral, as seeds do in a sunflower.
            let place = (rank / points.len()) as f64;
            let out = if place == 0.0 { 0.0 } else { own.body.radius * 1.4 * (place + 1.5).sqrt() };
            let center = points[rank % points.len()] * setting.scale;
            let (first, wanted) = (fit_at(center), center + Point::at_angle(place * GOLDEN_ANGLE) * out);
            let free = walls.nearest_free(wanted);
            if walls.is_clear(first, free) { free } else { walls.slide(first, wanted) }
        }
    };
    Pose { at, heading }
}
