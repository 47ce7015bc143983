//! Who is near a point: a uniform grid with a chain of spots in each cell, which one pass fills.

use std::ops::ControlFlow;

use wide::f64x2;

use crate::world::geometry::{Point, Rect, greater, lesser, point};

const SPOTS_PER_CELL: f64 = 2.0;
const SAMPLE: usize = 128;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub at: Point,
    pub agent: u32,
    /// The next in its cell.
    next: u32,
}

pub trait Places {
    /// `None` for an agent that is to be left out.
    fn place(&self, agent: u32) -> Option<Point>;
}

/// How points map to cells. Those outside go in the cells at the edge.
#[derive(Clone, Copy, Debug, Default)]
struct Cells {
    origin: Point,
    per_unit: f64,
    columns: usize,
    /// The last column and row.
    last: Point,
}

impl Cells {
    /// About `count` square cells that cover a box.
    fn covering(area: Rect, count: f64) -> Cells {
        let size = area.size();
        // The second term keeps the cells few when everyone stands in a line.
        let side = greater(greater(1e-6, (size.x * size.y / count).sqrt()), greater(size.x, size.y) / count);
        let last = point((size.x / side).floor(), (size.y / side).floor());
        Cells { origin: area.min, per_unit: 1.0 / side, columns: last.x as usize + 1, last }
    }

    #[inline(always)]
    fn column_and_row(&self, at: Point) -> (usize, usize) {
        // Adding 2^52 leaves the nearest whole number in the low bits: far quicker in wasm than `as`, which saturates.
        const SHIFT: f64 = 4_503_599_627_370_496.0;
        let cells = f64x2::from_array(((at - self.origin) * self.per_unit).into());
        let [x, y] = (cells.fast_max(f64x2::ZERO).fast_min(f64x2::from_array(self.last.into())) + SHIFT).to_array();
        (x.to_bits() as u32 as usize, y.to_bits() as u32 as usize)
    }
}

/// Covers just the box that its spots are in, so a tight army on a wide field still gets small cells.
#[derive(Debug, Default)]
pub struct Grid {
    /// Holds every spot.
    bounds: Rect,
    cells: Cells,
    /// Row by row: each cell's first spot, or `END`. A chain is in the order that the agents were given.
    firsts: Vec<u32>,
    /// One for each agent given, though those left out are in no chain. Empty if all are.
    spots: Vec<Spot>,
}

impl Grid {
    #[inline(always)]
    pub fn fill(&mut self, agents: &[u32], places: &impl Places) {
        // A sample is enough to lay out the cells, which saves a pass over everyone.
        let mut area = None;
        let mut index = 0;
        while index < agents.len() {
            let place = places.place(agents[index]);
            area = place.map(|at| area.unwrap_or(Rect::around(at, 0.0)).including(at)).or(area);
            index += if place.is_some() { 1 + agents.len() / SAMPLE } else { 1 };
        }
        let Some(area) = area else { return self.spots.clear() };
        let cells = Cells::covering(area, agents.len() as f64 / SPOTS_PER_CELL);
        self.firsts.resize(cells.columns * (cells.last.y as usize + 1), END);
        bytemuck::cast_slice_mut(&mut self.firsts).fill(u8::MAX);
        if self.spots.capacity() < agents.len() {
            self.spots.reserve_exact(agents.len() + agents.len() / 8 - self.spots.len());
        }
        self.spots.resize(agents.len(), Spot::default());

        let (firsts, spots) = (&mut self.firsts[..], &mut self.spots[..agents.len()]);
        let (mut low, mut high) = (f64x2::from_array(area.min.into()), f64x2::from_array(area.max.into()));
        let mut index = agents.len();
        while index > 0 {
            index -= 1;
            if let Some(at) = places.place(agents[index]) {
                let (column, row) = cells.column_and_row(at);
                let next = std::mem::replace(&mut firsts[row * cells.columns + column], index as u32);
                spots[index] = Spot { at, agent: agents[index], next };
                (low, high) = (low.fast_min(f64x2::from_array(at.into())), high.fast_max(f64x2::from_array(at.into())));
            }
        }
        let ([left, top], [right, bottom]) = (low.to_array(), high.to_array());
        (self.cells, self.bounds) = (cells, Rect { min: point(left, top), max: point(right, bottom) });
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
        // A little wide, so that the test below, which agrees with `distance`, has the last word.
        let limit = radius * radius * (1.0 + 1e-12);
        if self.spots.is_empty() || !(radius >= 0.0 && gap.length_squared() <= limit) {
            return 1;
        }
        // From outside the bounds, only a cap of the circle reaches in.
        let reach = point((limit - gap.y * gap.y).sqrt(), (limit - gap.x * gap.x).sqrt());
        let ((left, top), (right, bottom)) =
            (self.cells.column_and_row(center - reach), self.cells.column_and_row(center + reach));
        let surely = radius * radius * (1.0 - 1e-12);
        let mut work = 0;
        for row in top..bottom + 1 {
            let first = row * self.cells.columns;
            for &(mut next) in &self.firsts[first + left..first + right + 1] {
                work += 1;
                while let Some(spot) = self.spots.get(next as usize) {
                    (next, work) = (spot.next, work + 1);
                    let squared = (spot.at - center).length_squared();
                    let is_within = squared <= limit && (squared <= surely || squared.sqrt() <= radius);
                    if is_within && visit(spot, squared).is_break() {
                        return work;
                    }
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
        let gap = self.bounds.clamp(center).distance(center);
        let everything = self.bounds.size().x + self.bounds.size().y;
        let (mut work, mut depth) = (0, 1.0 / self.cells.per_unit);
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

    impl Places for Vec<Spot> {
        fn place(&self, agent: u32) -> Option<Point> {
            Some(self[agent as usize].at)
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        /// Whole coordinates make ties, and spots exactly on the rim, common.
        #[test]
        fn the_grid_agrees_with_looking_at_everyone(
            places in prop::collection::vec((0..40, 0..25), 0..400),
            center in (-60..100, -60..100),
            radius in prop_oneof![(0..70).prop_map(f64::from), Just(f64::INFINITY)],
        ) {
            let at = |(x, y): (i32, i32)| point(x.into(), y.into());
            let spots: Vec<_> = places.into_iter().zip(0..).map(|(xy, agent)| Spot { at: at(xy), agent, next: END }).collect();
            let center = at(center);
            let mut grid = Grid::default();
            grid.fill(&spots.iter().map(|spot| spot.agent).collect::<Vec<_>>(), &spots);
            let near = spots.iter().filter(|spot| spot.at.distance(center) <= radius);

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
