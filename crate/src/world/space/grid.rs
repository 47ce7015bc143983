//! Who is near a point: a uniform grid, filled by counting sort.

use std::ops::ControlFlow;

use wide::f64x2;

use crate::engine::both;
use crate::world::geometry::{Point, Rect, greater, lesser, point};

const SPOTS_PER_CELL: f64 = 2.0;
const SAMPLE: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub at: Point,
    pub agent: u32,
}

const LEFT_OUT: u32 = u32::MAX;

/// How points map to cells. Those outside go in the cells at the edge.
#[derive(Clone, Copy, Debug, Default)]
struct Cells {
    origin: f64x2,
    side: f64,
    per_unit: f64,
    columns: usize,
    /// The last column and row.
    last: f64x2,
    count: usize,
}

impl Cells {
    /// About `count` square cells that cover a box.
    fn covering(area: Rect, count: f64) -> Cells {
        let size = area.size();
        // The second term keeps the cells few when everyone stands in a line.
        let side = greater(greater(1e-6, (size.x * size.y / count).sqrt()), greater(size.x, size.y) / count);
        let last = point((size.x / side).floor(), (size.y / side).floor());
        let (columns, rows) = (last.x as usize + 1, last.y as usize + 1);
        Cells { origin: area.min.into(), side, per_unit: 1.0 / side, columns, last: last.into(), count: columns * rows }
    }

    #[inline(always)]
    fn column_and_row(&self, at: Point) -> (usize, usize) {
        // Adding 2^52 leaves the nearest whole number in the low bits: far quicker in wasm than `as`, which saturates.
        const SHIFT: f64 = 4_503_599_627_370_496.0;
        let cells = (f64x2::from(at) - self.origin) * both(self.per_unit);
        let [x, _, y, _]: [u32; 4] = bytemuck::cast(cells.fast_max(both(0.0)).fast_min(self.last) + both(SHIFT));
        (x as usize, y as usize)
    }
}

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
fn fit<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
    if list.capacity() < length {
        list.reserve_exact(length + length / 8 - list.len());
    }
    list.resize(length, T::default());
}

/// Covers just the box that its spots are in, so a tight army on a wide field still gets small cells.
#[derive(Debug, Default)]
pub struct Grid {
    /// Holds every spot.
    bounds: Rect,
    cells: Cells,
    /// Cell `i` holds `spots[starts[i]..starts[i + 1]]`. Cells go row by row, so a run of them is one slice.
    starts: Vec<u32>,
    spots: Vec<Spot>,
    /// While filling: for each agent given, one more than its cell, or `LEFT_OUT`.
    keys: Vec<u32>,
}

impl Grid {
    /// With those of the agents that it `has`.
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
        fit(&mut self.starts, cells.count + 2);
        fit(&mut self.keys, agents.len());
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
        fit(&mut self.spots, total as usize);
        let spots = &mut self.spots[..];
        for index in 0..agents.len() {
            if let Some(start) = starts.get_mut(keys[index] as usize) {
                spots[*start as usize] = Spot { at: place(agents[index] as usize), agent: agents[index] };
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
            reach = point((reach.x * reach.x - gap.y * gap.y).sqrt(), (reach.y * reach.y - gap.x * gap.x).sqrt());
        }
        let ((left, top), (right, bottom)) =
            (self.cells.column_and_row(center - reach), self.cells.column_and_row(center + reach));
        let mut work = 0;
        for row in top..bottom + 1 {
            let first = row * self.cells.columns;
            work += 1;
            for spot in &self.spots[self.starts[first + left] as usize..self.starts[first + right + 1] as usize] {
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
        let everything = self.bounds.size().x + self.bounds.size().y;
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
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        /// Whole coordinates make ties, and spots exactly on the rim, common.
        #[test]
        fn the_grid_agrees_with_looking_at_everyone(
            places in prop::collection::vec((0..40, 0..25), 0..400),
            center in (-60..100, -60..100),
            radius in prop_oneof![(0..70).prop_map(f64::from), (0..900).prop_map(|squared| f64::from(squared).sqrt()), Just(f64::INFINITY)],
        ) {
            let at = |(x, y): (i32, i32)| point(x.into(), y.into());
            let spots: Vec<_> = places.into_iter().zip(0..).map(|(xy, agent)| Spot { at: at(xy), agent }).collect();
            let center = at(center);
            let mut grid = Grid::default();
            grid.fill(&spots.iter().map(|spot| spot.agent).collect::<Vec<_>>(), |agent| agent % 7 != 3, |agent| spots[agent].at);
            let near = spots.iter().filter(|spot| spot.agent % 7 != 3 && spot.at.distance(center) <= radius);

            let mut visited = Vec::new();
            grid.visit(center, radius, |spot, _| {
                visited.push(spot.agent);
                ControlFlow::Continue(())
            });
            visited.sort();
            prop_assert_eq!(visited, near.clone().map(|spot| spot.agent).collect::<Vec<_>>());

            let mut best = (f64::INFINITY, u32::MAX);
            grid.nearest(center, radius, 0, &mut best);
            let others = near.filter(|spot| spot.agent != 0);
            let expected = others.min_by_key(|spot| (spot.at - center).length_squared() as u64);
            prop_assert_eq!(best.1, expected.map_or(u32::MAX, |spot| spot.agent));
        }
    }
}
