//! Who is near a point: a uniform grid, filled by counting sort and then kept for as long as agents stay near their cells.

use std::ops::ControlFlow;

use wide::f64x2;

use super::cells::Cells;
use crate::engine::both;
use crate::world::geometry::{Point, Rect, greater, lesser, point};

const SPOTS_PER_CELL: f64 = 2.0;
/// In cells.
const MOST_DRIFT: f64 = 0.125;
/// Every query looks at them all.
const MOST_LATECOMERS: usize = 32;
/// With more agents, following waits for memory as long as filling does.
const MOST_FOLLOWED: usize = 60_000;
const SAMPLE: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub at: Point,
    pub agent: u32,
}

const LEFT_OUT: u32 = u32::MAX;

/// The greatest squared distance that `distance` would give as no more than `radius`.
#[inline(always)]
fn farthest_squared(radius: f64) -> f64 {
    let mut limit = radius * radius;
    while limit < f64::MAX && f64::from_bits(limit.to_bits() + 1).sqrt() <= radius {
        limit = f64::from_bits(limit.to_bits() + 1);
    }
    limit
}

/// Grows by an eighth at a time, where a `Vec` would double.
fn fit<T: Clone>(list: &mut Vec<T>, length: usize, value: T) {
    if list.capacity() < length {
        list.reserve_exact(length + length / 8 - list.len());
    }
    list.resize(length, value);
}

/// Covers just the box that its spots are in, so a tight army on a wide field still gets small cells.
#[derive(Debug, Default)]
pub struct Grid {
    /// Holds every spot.
    bounds: Rect,
    cells: Cells,
    /// Cell `i` holds `spots[starts[i]..starts[i + 1]]`. Cells go row by row, so a run of them is one slice.
    starts: Vec<u32>,
    /// After those of the cells come the latecomers. One whose agent has left is at NaN.
    spots: Vec<Spot>,
    in_cells: usize,
    /// For each agent given, the index of its spot, or `LEFT_OUT`. While filling, one more than its cell.
    keys: Vec<u32>,
    /// How far, along either axis, a spot may be from where it was when it was given its cell.
    drift: f64,
    /// How much that is likely to grow next time. It halves each time that it is too much to try.
    pace: f64,
}

impl Grid {
    /// Brings the spots up to date but leaves them in their cells, which costs a third as much as a `fill`.
    /// Returns false if a `fill` is due instead. The agents must begin with those that were given last.
    #[inline(always)]
    pub fn follow(&mut self, agents: &[u32], has: impl Fn(usize) -> bool, place: impl Fn(usize) -> Point) -> bool {
        if self.spots.is_empty()
            || agents.len() > MOST_FOLLOWED
            || self.drift + self.pace > self.cells.side * MOST_DRIFT
        {
            self.pace /= 2.0;
            return false;
        }
        fit(&mut self.keys, agents.len(), LEFT_OUT);
        let (keys, mut moved, mut index) = (&mut self.keys[..agents.len()], both(0.0), 0);
        while index < agents.len() {
            let spots = &mut self.spots[..];
            while let Some(&agent) = agents.get(index) {
                match (has(agent as usize), spots.get_mut(keys[index] as usize)) {
                    (true, Some(spot)) => {
                        let at = place(agent as usize);
                        moved = moved.fast_max((f64x2::from(at) - f64x2::from(spot.at)).abs());
                        spot.at = at;
                    }
                    (true, None) => break,
                    (false, Some(spot)) => (spot.at, keys[index]) = (point(f64::NAN, f64::NAN), LEFT_OUT),
                    (false, None) => {}
                }
                index += 1;
            }
            let Some(&agent) = agents.get(index) else { break };
            if self.spots.len() == self.in_cells + MOST_LATECOMERS {
                return false;
            }
            (keys[index], self.bounds) = (self.spots.len() as u32, self.bounds.including(place(agent as usize)));
            self.spots.push(Spot { at: place(agent as usize), agent });
        }
        let moved = Point::from(moved);
        // With an allowance for rounding.
        self.pace = greater(moved.x(), moved.y()) * 1.001;
        (self.drift, self.bounds) = (self.drift + self.pace, self.bounds.grown(self.pace));
        self.drift <= self.cells.side * MOST_DRIFT
    }

    /// With those of the agents that it `has`. Only after this are spots visited in an order that owes nothing to the past.
    #[inline(always)]
    pub fn fill(&mut self, agents: &[u32], has: impl Fn(usize) -> bool, place: impl Fn(usize) -> Point) {
        // A sample is enough to lay out the cells, which saves a pass over everyone.
        let (mut low, mut high, mut index) = (both(f64::INFINITY), both(f64::NEG_INFINITY), 0);
        while let Some(&agent) = agents.get(index) {
            if has(agent as usize) {
                (low, high) = (low.fast_min(place(agent as usize).into()), high.fast_max(place(agent as usize).into()));
                index += agents.len() / SAMPLE;
            }
            index += 1;
        }
        let area = Rect { min: low.into(), max: high.into() };
        if !area.min.is_finite() {
            return self.spots.clear();
        }
        let cells = Cells::covering(area, agents.len() as f64 / SPOTS_PER_CELL);
        fit(&mut self.starts, cells.count + 2, 0);
        fit(&mut self.keys, agents.len(), LEFT_OUT);
        let (starts, keys) = (&mut self.starts[..], &mut self.keys[..agents.len()]);
        starts.fill(0);

        for index in 0..agents.len() {
            keys[index] = LEFT_OUT;
            if has(agents[index] as usize) {
                let at = place(agents[index] as usize);
                let (column, row) = cells.column_and_row(at);
                keys[index] = (row * cells.columns + column + 1) as u32;
                starts[keys[index] as usize + 1] += 1;
                (low, high) = (low.fast_min(at.into()), high.fast_max(at.into()));
            }
        }
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }
        fit(&mut self.spots, total as usize + MOST_LATECOMERS, Spot::default());
        self.spots.truncate(total as usize);
        (self.in_cells, self.drift) = (total as usize, 0.0);
        let spots = &mut self.spots[..];
        for index in 0..agents.len() {
            if let Some(start) = starts.get_mut(keys[index] as usize) {
                spots[*start as usize] = Spot { at: place(agents[index] as usize), agent: agents[index] };
                keys[index] = *start;
                *start += 1;
            }
        }
        (self.cells, self.bounds) = (cells, Rect { min: low.into(), max: high.into() });
    }

    /// One copy of [`Grid::visit`] for all callers that are not in a hurry.
    #[inline(never)]
    pub fn visit_slowly(
        &self,
        center: Point,
        radius: f64,
        visit: &mut dyn FnMut(&Spot, f64) -> ControlFlow<()>,
    ) -> u64 {
        self.visit(center, radius, visit)
    }

    /// Visits the spots within `radius`, with their squared distances, and returns how much work that was.
    #[inline(always)]
    pub fn visit(&self, center: Point, radius: f64, mut visit: impl FnMut(&Spot, f64) -> ControlFlow<()>) -> u64 {
        let gap = self.bounds.clamp(center) - center;
        let limit = farthest_squared(radius);
        if self.spots.is_empty() || !(radius >= 0.0 && gap.length_squared() <= limit) {
            return 1;
        }
        // A little wide, so that the test below has the last word.
        let mut reach = point(radius, radius) * (1.0 + 1e-12);
        if gap != Point::ZERO {
            // From outside the bounds, only a cap of the circle reaches in.
            reach = point((reach.x() * reach.x() - gap.y() * gap.y()).sqrt(), (reach.y() * reach.y() - gap.x() * gap.x()).sqrt());
        }
        reach = reach + point(self.drift, self.drift);
        let ((left, top), (right, bottom)) =
            (self.cells.column_and_row(center - reach), self.cells.column_and_row(center + reach));
        let mut work = 0;
        // The latecomers are as one more row.
        for row in top..bottom + 2 {
            let first = row * self.cells.columns;
            let run = match row <= bottom {
                true => self.starts[first + left] as usize..self.starts[first + right + 1] as usize,
                false => self.in_cells..self.spots.len(),
            };
            work += 1;
            for spot in &self.spots[run] {
                work += 1;
                let squared = (spot.at - center).length_squared();
                if squared <= limit && visit(spot, squared).is_break() {
                    return work;
                }
            }
        }
        work
    }

    /// Improves `best`, a squared distance and an agent, with the nearest spot within `radius` that is not `except`.
    /// A tie goes to the lowest id. Returns how much work that was.
    pub fn nearest(&self, center: Point, radius: f64, except: u32, best: &mut (f64, u32)) -> u64 {
        if self.spots.is_empty() || radius.is_nan() {
            return 1;
        }
        let inside = self.bounds.clamp(center);
        let gap = if inside == center { 0.0 } else { inside.distance(center) };
        let everything = self.bounds.size().x() + self.bounds.size().y();
        let (mut work, mut depth) = (0, self.cells.side);
        loop {
            let reach = lesser(gap + depth, radius);
            work += self.visit(center, reach, |spot, squared| {
                if (squared < best.0 || (squared == best.0 && spot.agent < best.1)) && spot.agent != except {
                    *best = (squared, spot.agent);
                }
                ControlFlow::Continue(())
            });
            if reach >= radius || best.0 < reach * reach || depth > everything {
                return work;
            }
            depth *= 2.0;
        }
    }
}

#[cfg(test)]
mod tests;
