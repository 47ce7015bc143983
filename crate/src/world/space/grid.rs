//! Who is near a point: a uniform grid, filled by counting sort and then kept for as long as agents stay near their cells.

use std::ops::ControlFlow;

use super::cells::Cells;
use crate::world::geometry::{Point, Rect, lesser, point};

const AGENTS_PER_CELL: f64 = 2.0;
/// How far agents may stray from their cells, as a share of a side, before the grid is filled again.
const MOST_DRIFT: f64 = 0.25;
/// Agents added since the last fill. They are in no cell, so every query looks at them all.
const MOST_LATECOMERS: usize = 16;
/// About how many agents are looked at to choose where the cells go.
const SAMPLE: usize = 128;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Neighbour {
    pub at: Point,
    pub agent: u32,
    /// Its distance from the centre of the query, squared.
    pub squared: f64,
}

/// Where an agent is now, or `None` if it does not count. The grid itself holds only ids.
pub trait Locate: Fn(u32) -> Option<Point> + Copy {}
impl<F: Fn(u32) -> Option<Point> + Copy> Locate for F {}

/// The agents within a circle.
#[derive(Clone, Copy)]
pub struct Query<P> {
    pub center: Point,
    pub radius: f64,
    pub place: P,
}

/// Grows by an eighth at a time, where a `Vec` would double.
fn fit(list: &mut Vec<u32>, length: usize) {
    if list.capacity() < length {
        list.reserve_exact(length + length / 8 - list.len());
    }
    list.resize(length, NONE);
}

/// Covers just the box that its agents are in, so a tight army on a wide field still gets small cells.
#[derive(Debug, Default)]
pub struct Grid {
    /// Holds every agent.
    bounds: Rect,
    cells: Cells,
    /// Cell `i` holds `agents[starts[i]..starts[i + 1]]`. Cells go row by row, so a run of them is one slice.
    starts: Vec<u32>,
    /// After those of the cells come the latecomers. An entry that a later one replaces is `NONE`.
    agents: Vec<u32>,
    in_cells: usize,
    /// For each agent given, the index of its entry, or `NONE`. While filling, one more than its cell.
    keys: Vec<u32>,
    /// How far, along either axis, an agent may be from where it was when it was given its cell.
    drift: f64,
    /// The radius asked for last, and its [`Grid::squared_limit`].
    last_radius: (f64, f64),
}

impl Grid {
    /// Allows for everyone having gone that much farther along either axis. Returns false if a `fill` is due.
    pub fn drift(&mut self, by: f64) -> bool {
        // With an allowance for rounding, and for arriving from next to no distance.
        let by = by * 1.001 + 1e-8;
        (self.drift, self.bounds) = (self.drift + by, self.bounds.grown(by));
        self.drift <= self.cells.side * MOST_DRIFT
    }

    /// Takes in an agent, which has that index among those given to `fill` or after them. Returns false if a `fill` is due.
    pub fn admit(&mut self, index: usize, agent: u32, at: Point) -> bool {
        if self.agents.is_empty() || self.agents.len() == self.in_cells + MOST_LATECOMERS {
            return false;
        }
        let length = self.keys.len().max(index + 1);
        fit(&mut self.keys, length);
        if let Some(old) = self.agents.get_mut(self.keys[index] as usize) {
            *old = NONE;
        }
        (self.keys[index], self.bounds) = (self.agents.len() as u32, self.bounds.including(at));
        self.agents.push(agent);
        true
    }

    /// Sorts the agents into cells. Only in a freshly filled grid does the order of visits follow from their places alone.
    #[inline(always)]
    pub fn fill(&mut self, agents: &[u32], place: impl Locate) {
        // A sample is enough to lay out the cells, which saves a pass over everyone.
        let (mut area, mut index) = (Rect::NOTHING, 0);
        while let Some(&agent) = agents.get(index) {
            if let Some(at) = place(agent) {
                (area, index) = (area.including(at), index + agents.len() / SAMPLE);
            }
            index += 1;
        }
        if !area.min.is_finite() {
            return self.agents.clear();
        }
        let cells = Cells::covering(area, agents.len() as f64 / AGENTS_PER_CELL);
        fit(&mut self.starts, cells.count + 2);
        fit(&mut self.keys, agents.len());
        let (starts, keys) = (&mut self.starts[..], &mut self.keys[..agents.len()]);
        starts.fill(0);

        for index in 0..agents.len() {
            keys[index] = NONE;
            if let Some(at) = place(agents[index]) {
                let (column, row) = cells.column_and_row(at);
                keys[index] = (row * cells.columns + column + 1) as u32;
                starts[keys[index] as usize + 1] += 1;
                area = area.including(at);
            }
        }
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }
        fit(&mut self.agents, total as usize + MOST_LATECOMERS);
        self.agents.truncate(total as usize);
        let sorted = &mut self.agents[..];
        for index in 0..agents.len() {
            if let Some(start) = starts.get_mut(keys[index] as usize) {
                (sorted[*start as usize], keys[index]) = (agents[index], *start);
                *start += 1;
            }
        }
        (self.cells, self.bounds, self.in_cells, self.drift) = (cells, area, total as usize, 0.0);
    }

    /// The greatest squared distance that `distance` would give as no more than `radius`.
    #[inline(always)]
    fn squared_limit(&mut self, radius: f64) -> f64 {
        if self.last_radius.0 != radius {
            let mut limit = radius * radius;
            while limit < f64::MAX && f64::from_bits(limit.to_bits() + 1).sqrt() <= radius {
                limit = f64::from_bits(limit.to_bits() + 1);
            }
            self.last_radius = (radius, limit);
        }
        self.last_radius.1
    }

    /// Looks at those who may be within `radius`, with whether each is. Like all queries, it returns how much work that was.
    #[inline(always)]
    fn scan(&mut self, query: Query<impl Locate>, mut look: impl FnMut(Neighbour, bool) -> ControlFlow<()>) -> u64 {
        let Query { center, radius, place } = query;
        let (gap, limit) = (self.bounds.clamp(center) - center, self.squared_limit(radius));
        if self.agents.is_empty() || !(radius >= 0.0 && gap.length_squared() <= limit) {
            return 1;
        }
        // A little wide, so that the test below has the last word.
        let mut reach = point(radius, radius) * (1.0 + 1e-12);
        if gap != Point::ZERO {
            // From outside the bounds, only a cap of the circle reaches in.
            let half_chord = |gap: f64| (reach.x() * reach.x() - gap * gap).sqrt();
            reach = point(half_chord(gap.y()), half_chord(gap.x()));
        }
        reach = reach + point(self.drift, self.drift);
        let ((left, top), (right, bottom)) =
            (self.cells.column_and_row(center - reach), self.cells.column_and_row(center + reach));
        let (agents, starts, mut work) = (&self.agents[..], &self.starts[..], 0);
        // The latecomers come first, as one more row.
        let (mut run, mut row) = (agents.get(self.in_cells..).unwrap_or(&[]), top);
        loop {
            work += run.len() + 1;
            while let &[agent, ref rest @ ..] = run {
                run = rest;
                if let Some(at) = place(agent) {
                    let squared = (at - center).length_squared();
                    if look(Neighbour { at, agent, squared }, squared <= limit).is_break() {
                        return (work - run.len()) as u64;
                    }
                }
            }
            if row > bottom {
                return work as u64;
            }
            let first = row * self.cells.columns;
            let (start, end) = (starts[first + left] as usize, starts[first + right + 1] as usize);
            (run, row) = (agents.get(start..end).unwrap_or(&[]), row + 1);
        }
    }

    #[inline(always)]
    pub fn visit(&mut self, query: Query<impl Locate>, mut visit: impl FnMut(Neighbour)) -> u64 {
        self.scan(query, |spot, is_within| {
            if is_within {
                visit(spot);
            }
            ControlFlow::Continue(())
        })
    }

    /// Adds to `count` all but `except`, with no branch to mispredict.
    #[inline(always)]
    pub fn count(&mut self, query: Query<impl Locate>, except: u32, count: &mut u32) -> u64 {
        self.scan(query, |spot, is_within| {
            *count += u32::from(is_within & (spot.agent != except));
            ControlFlow::Continue(())
        })
    }

    /// Lists the first of those but `except`, as many as there is room for. Also returns how many that is.
    #[inline(always)]
    pub fn list(&mut self, query: Query<impl Locate>, except: u32, room: &mut [u32]) -> (u64, usize) {
        let mut count = 0;
        let work = self.scan(query, |spot, is_within| {
            room[count] = spot.agent;
            count += usize::from(is_within & (spot.agent != except));
            if count < room.len() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        (work, count)
    }

    /// Improves `best`, a squared distance and an agent, with the nearest but `except`. A tie goes to the lowest id.
    pub fn nearest(&mut self, query: Query<impl Locate>, except: u32, best: &mut (f64, u32)) -> u64 {
        let Query { center, radius, .. } = query;
        if self.agents.is_empty() || radius.is_nan() {
            return 1;
        }
        let inside = self.bounds.clamp(center);
        let gap = if inside == center { 0.0 } else { inside.distance(center) };
        let (mut work, mut depth) = (0, self.cells.side);
        loop {
            let reach = lesser(gap + depth, radius);
            work += self.visit(Query { radius: reach, ..query }, |Neighbour { agent, squared, .. }| {
                if (squared < best.0 || (squared == best.0 && agent < best.1)) && agent != except {
                    *best = (squared, agent);
                }
            });
            if reach >= radius || best.0 < reach * reach || depth > self.bounds.size().x() + self.bounds.size().y() {
                return work;
            }
            depth *= 2.0;
        }
    }
}

#[cfg(test)]
mod tests;
