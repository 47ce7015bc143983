//! Collision with walls. A body is a point here, and the walls are grown by its radius.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::world::geometry::{Point, Rect, greater, lesser, point};

/// Too short to see, but not lost in rounding.
const HAIR: f64 = 1e-6;
/// A move that still meets a wall after this many is not made.
const MOST_DEFLECTIONS: usize = 4;

/// A point is *free* if it is within `bounds` and strictly inside none of `blocks`. Moves keep free points free.
#[derive(Debug, Default)]
pub struct Walls {
    pub bounds: Rect,
    pub blocks: Vec<Rect>,
    /// Boxes tested since `take_work`. Only one thread steps a world, so it is atomic just to let the world be shared.
    work: AtomicU64,
}

/// Where a straight line first enters a wall.
struct Contact {
    /// How much of the line comes before it.
    fraction: f64,
    /// The line's end, moved back onto the plane of the side that it crosses.
    deflected: Point,
}

impl Walls {
    pub fn new(size: Point, walls: &[Rect], radius: f64) -> Walls {
        let margin = point(lesser(radius, size.x() / 2.0), lesser(radius, size.y() / 2.0));
        let blocks = walls.iter().map(|wall| wall.grown(radius)).collect();
        Walls { bounds: Rect { min: margin, max: size - margin }, blocks, work: AtomicU64::new(0) }
    }

    pub fn take_work(&self) -> u64 {
        let work = self.work.load(Relaxed);
        self.work.store(0, Relaxed);
        work
    }

    pub(super) fn charge(&self, work: usize) {
        self.work.store(self.work.load(Relaxed) + work as u64, Relaxed);
    }

    fn first(&self, test: impl Fn(&Rect) -> bool) -> Option<Rect> {
        let index = self.blocks.iter().position(test);
        self.charge(index.unwrap_or(self.blocks.len()));
        index.map(|index| self.blocks[index])
    }

    pub fn is_free(&self, at: Point) -> bool {
        self.bounds.holds(at) && self.first(|block| block.encloses(at)).is_none()
    }

    /// Whether every wall, and the arena's edge, is at least `reach` away along both axes.
    #[inline(always)]
    pub fn is_roomy(&self, at: Point, reach: f64) -> bool {
        self.bounds.grown(-reach).holds(at)
            && (self.blocks.is_empty() || self.first(|block| block.grown(reach).encloses(at)).is_none())
    }

    /// Follows the side that a body at `touch` has run `into`, across the seams between walls. Gives the place where the
    /// side ends, and whether another wall stops the body there. Both directions are unit vectors along an axis.
    pub fn end_of_side(&self, touch: Point, into: Point, along: Point) -> (Point, bool) {
        let far = touch + along * self.bounds.size().length();
        let (stop, is_edge) = (self.slide(touch, far), !self.bounds.holds(touch + into * HAIR));
        let mut end = touch;
        while !is_edge && (stop - end).dot(along) > 0.0 {
            let Some(block) = self.first(|block| block.encloses(end + (into + along) * HAIR)) else {
                return (end, false);
            };
            end = touch + along * greater((block.min - touch).dot(along), (block.max - touch).dot(along));
        }
        (stop, true)
    }

    /// Whether no wall stands between two points.
    #[inline(always)]
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.blocks.is_empty() || !self.is_blocked(from, to)
    }

    fn is_blocked(&self, from: Point, to: Point) -> bool {
        self.first(|block| contact(block, from, to).is_some()).is_some()
    }

    fn first_contact(&self, from: Point, to: Point) -> Option<Contact> {
        self.charge(self.blocks.len());
        let contacts = self.blocks.iter().filter_map(|block| contact(block, from, to));
        contacts.reduce(|first, other| if other.fraction < first.fraction { other } else { first })
    }

    /// How much of the line from `from` to `to` comes before a wall, if one is in the way.
    pub fn blocked_at(&self, from: Point, to: Point) -> Option<f64> {
        self.first_contact(from, to).map(|contact| contact.fraction)
    }

    /// Where a move ends if it slides along what it meets. The straight line to that point is always clear.
    #[inline(always)]
    pub fn slide(&self, from: Point, to: Point) -> Point {
        let to = self.bounds.clamp(to);
        if self.blocks.is_empty() { to } else { self.slide_along_blocks(from, to) }
    }

    fn slide_along_blocks(&self, from: Point, mut to: Point) -> Point {
        for _ in 0..MOST_DEFLECTIONS {
            match self.first_contact(from, to) {
                Some(contact) => to = contact.deflected,
                None => return to,
            }
        }
        from
    }

    /// The free point nearest to `at`. If walls cover everything, the nearest within the bounds.
    #[inline(always)]
    pub fn nearest_free(&self, at: Point) -> Point {
        let mut best = (f64::INFINITY, self.bounds.clamp(at));
        if !self.blocks.is_empty() {
            self.search_free(best.1, self.bounds, &|_| true, &mut best);
        }
        best.1
    }

    /// The same, but a point within `reach` that can be seen from `at` beats a nearer one behind a wall.
    pub fn nearest_free_in_sight(&self, at: Point, sight: &Walls, reach: f64) -> Point {
        let mut best = (reach * reach, self.nearest_free(at));
        if best.1 != at && !sight.is_clear(at, best.1) {
            self.search_free(at, self.bounds, &|free| sight.is_clear(at, free), &mut best);
        }
        best.1
    }

    /// Each level cuts one wall out of `area`, so the depth is at most the number of walls.
    fn search_free(&self, at: Point, area: Rect, suits: &dyn Fn(Point) -> bool, best: &mut (f64, Point)) {
        let candidate = area.clamp(at);
        let distance = (candidate - at).length_squared();
        if area.min.x() > area.max.x() || area.min.y() > area.max.y() || distance >= best.0 {
            return;
        }
        let Some(block) = self.first(|block| block.encloses(candidate)) else {
            if suits(candidate) {
                *best = (distance, candidate);
            }
            return;
        };
        let (left, right) = (greater(area.min.x(), block.min.x()), lesser(area.max.x(), block.max.x()));
        let around = [
            Rect { max: point(block.min.x(), area.max.y()), ..area },
            Rect { min: point(block.max.x(), area.min.y()), ..area },
            Rect { min: point(left, area.min.y()), max: point(right, block.min.y()) },
            Rect { min: point(left, block.max.y()), max: point(right, area.max.y()) },
        ];
        for part in around {
            self.search_free(at, part, suits, best);
        }
    }
}

/// The slab test. Running along a side or touching a corner is not a contact.
fn contact(block: &Rect, from: Point, to: Point) -> Option<Contact> {
    let span = Rect { min: from, max: from }.including(to);
    if span.max.x() <= block.min.x()
        || span.min.x() >= block.max.x()
        || span.max.y() <= block.min.y()
        || span.min.y() >= block.max.y()
    {
        return None;
    }
    // With no motion on an axis, the division gives the infinities that mean "always between these sides".
    let slab = |start: f64, end: f64, low: f64, high: f64| {
        let (near, far) = if end >= start { (low, high) } else { (high, low) };
        ((near - start) / (end - start), (far - start) / (end - start), near)
    };
    let (enter_x, leave_x, side_x) = slab(from.x(), to.x(), block.min.x(), block.max.x());
    let (enter_y, leave_y, side_y) = slab(from.y(), to.y(), block.min.y(), block.max.y());
    let enter = greater(enter_x, enter_y);
    let deflected = if enter_x > enter_y { point(side_x, to.y()) } else { point(to.x(), side_y) };
    // Rounding can make the first test miss an end that is barely inside.
    (enter < lesser(leave_x, leave_y) || block.encloses(to))
        .then(|| Contact { fraction: greater(enter, 0.0), deflected })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walls(boxes: &[[f64; 4]]) -> Walls {
        let rects: Vec<_> = boxes.iter().map(|&[x, y, w, h]| Rect::sized(point(x, y), point(w, h))).collect();
        Walls::new(point(100.0, 100.0), &rects, 1.0)
    }

    #[test]
    fn a_move_slides_along_a_wall_and_stops_in_a_corner() {
        let walls = walls(&[[50.0, 0.0, 1.0, 60.0], [0.0, 60.0, 51.0, 1.0]]);
        assert_eq!(walls.slide(point(40.0, 10.0), point(90.0, 20.0)), point(49.0, 20.0));
        assert_eq!(walls.slide(point(49.0, 20.0), point(49.0, 30.0)), point(49.0, 30.0));
        assert_eq!(walls.slide(point(45.0, 55.0), point(70.0, 70.0)), point(49.0, 59.0));
    }

    #[test]
    fn the_nearest_free_point_is_outside_every_overlapping_wall() {
        let walls = walls(&[[10.0, 10.0, 20.0, 20.0], [28.0, 0.0, 30.0, 24.0]]);
        assert_eq!(walls.nearest_free(point(29.0, 22.0)), point(31.0, 25.0));
        assert_eq!(walls.nearest_free(point(-5.0, 200.0)), point(1.0, 99.0));
    }
}
