//! Shortest paths round walls, on the graph of wall corners that can see one another.

use std::sync::{Mutex, OnceLock, PoisonError};

use pathfinding::directed::dijkstra::dijkstra_reach;
use rustc_hash::FxHashMap;

use super::Walls;
use crate::world::geometry::{Point, Rect, point};

/// Corners stand this far off their wall, so that rounding never puts a path inside it.
const CLEARANCE: f64 = 1e-3;
/// Past this many numbers, the remembered distances are dropped and worked out again as they are needed.
const REMEMBERED: usize = 1 << 20;
/// What one remembered goal takes besides its distances, in numbers.
const GOAL_OVERHEAD: usize = 8;
/// Following an edge of the graph takes about as long as testing this many walls.
const EDGE_WORK: usize = 8;
const NO_WAY: u64 = u64::MAX;

/// The arena as bodies of one radius meet it. What it remembers never changes an answer.
#[derive(Debug, Default)]
pub struct Terrain {
    pub walls: Walls,
    corners: Vec<Corner>,
    /// For each goal, its distance from every corner: all who go there share it.
    fields: Mutex<FxHashMap<[u64; 2], Vec<u64>>>,
}

#[derive(Debug)]
struct Corner {
    at: Point,
    /// The sign of the slope of the diagonal that runs into its wall.
    inward: f64,
    neighbours: OnceLock<Vec<(usize, u64)>>,
}

/// Whole numbers, so that the distance left falls strictly at each corner and a path cannot go in circles.
fn cost(from: Point, to: Point) -> u64 {
    (from.distance(to) * 1e6) as u64 + 1
}

impl Terrain {
    pub fn new(size: Point, walls: &[Rect], radius: f64) -> Terrain {
        let walls = Walls::new(size, walls, radius);
        let mut corners = Vec::new();
        for Rect { min, max } in walls.blocks.iter().map(|block| block.grown(CLEARANCE)) {
            for (at, inward) in
                [(min, 1.0), (max, 1.0), (point(min.x(), max.y()), -1.0), (point(max.x(), min.y()), -1.0)]
            {
                if walls.is_free(at) {
                    corners.push(Corner { at, inward, neighbours: OnceLock::new() });
                }
            }
        }
        walls.take_work();
        Terrain { walls, corners, fields: Mutex::default() }
    }

    /// The next point to walk straight to on the way to a free `goal`, or `None` if there is no way.
    #[inline(always)]
    pub fn next_stop(&self, from: Point, goal: Point) -> Option<Point> {
        if self.walls.is_clear(from, goal) { Some(goal) } else { self.next_corner(from, goal) }
    }

    /// Every stop on the way, ending with the goal. Empty if there is no way.
    pub fn path(&self, from: Point, goal: Point) -> Vec<Point> {
        let onward = |&at: &Point| if at == goal { None } else { self.next_stop(at, goal) };
        std::iter::successors(self.next_stop(from, goal), onward).take(self.corners.len() + 1).collect()
    }

    fn next_corner(&self, from: Point, goal: Point) -> Option<Point> {
        let mut fields = self.fields.lock().unwrap_or_else(PoisonError::into_inner);
        if fields.len() * (self.corners.len() + GOAL_OVERHEAD) > REMEMBERED {
            fields.clear();
        }
        let field = fields.entry([goal.x().to_bits(), goal.y().to_bits()]).or_insert_with(|| self.distances_to(goal));
        self.walls.charge(field.len());
        let mut best = (NO_WAY, None);
        for (corner, &rest) in self.corners.iter().zip(field.iter()) {
            let total = rest.saturating_add(cost(from, corner.at));
            if total < best.0 && corner.at != from && self.walls.is_clear(from, corner.at) {
                best = (total, Some(corner.at));
            }
        }
        best.1
    }

    fn distances_to(&self, goal: Point) -> Vec<u64> {
        let start = self.corners.len();
        let in_sight = self.corners_seen_from(goal, &|_| true);
        let successors = |&node: &usize| {
            let edges = self.corners.get(node).map_or(&in_sight, |corner| self.neighbours(corner));
            self.walls.charge(edges.len() * EDGE_WORK);
            edges.iter().copied()
        };
        let mut field = vec![NO_WAY; start];
        for reached in dijkstra_reach(&start, successors).filter(|reached| reached.node != start) {
            field[reached.node] = reached.total_cost;
        }
        field
    }

    /// A shortest path only ever brushes past a corner, so lines that point into either wall are left out.
    fn neighbours<'a>(&self, corner: &'a Corner) -> &'a Vec<(usize, u64)> {
        corner.neighbours.get_or_init(|| {
            self.corners_seen_from(corner.at, &|other| {
                let slope = (other.at.x() - corner.at.x()) * (other.at.y() - corner.at.y());
                slope * corner.inward <= 0.0 && slope * other.inward <= 0.0
            })
        })
    }

    fn corners_seen_from(&self, from: Point, wanted: &dyn Fn(&Corner) -> bool) -> Vec<(usize, u64)> {
        let corners = self.corners.iter().enumerate();
        let seen = corners.filter(|(_, corner)| wanted(corner) && self.walls.is_clear(from, corner.at));
        seen.map(|(index, corner)| (index, cost(from, corner.at))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A wall down the middle with a gap 4 wide, from y = 70.
    fn divided(radius: f64) -> Terrain {
        let walls = [Rect::sized(point(50.0, 0.0), point(2.0, 70.0)), Rect::sized(point(50.0, 74.0), point(2.0, 26.0))];
        Terrain::new(point(100.0, 100.0), &walls, radius)
    }

    #[test]
    fn a_path_hugs_the_corners_of_the_gap() {
        let path = divided(1.0).path(point(10.0, 10.0), point(90.0, 10.0));
        let rounded: Vec<_> = path.iter().map(|stop| (stop.x().round(), stop.y().round())).collect();
        assert_eq!(rounded, [(49.0, 71.0), (53.0, 71.0), (90.0, 10.0)]);
    }

    #[test]
    fn a_body_wider_than_the_gap_has_no_path() {
        assert_eq!(divided(2.5).next_stop(point(10.0, 10.0), point(90.0, 10.0)), None);
    }
}
