//! Who is near a point: a uniform grid, filled by counting sort.

use std::ops::ControlFlow;

use crate::world::geometry::{Point, Rect, greater, lesser, point};

const SPOTS_PER_CELL: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub at: Point,
    pub agent: u32,
}

/// Covers just the box that its spots are in, so a tight army on a wide field still gets small cells.
#[derive(Debug, Default)]
pub struct Grid {
    bounds: Rect,
    cell: f64,
    per_unit: f64,
    columns: usize,
    rows: usize,
    /// Cell `i` holds `spots[starts[i]..starts[i + 1]]`. Cells go row by row, so a run of them is one slice.
    starts: Vec<u32>,
    spots: Vec<Spot>,
}

impl Grid {
    /// `locate` gives the place of each agent that belongs in it.
    #[inline(always)]
    pub fn fill(&mut self, agents: &[u32], locate: impl Fn(u32) -> Option<Point>) {
        let far = point(f64::INFINITY, f64::INFINITY);
        let (mut count, mut bounds) = (0, Rect { min: far, max: far * -1.0 });
        for &agent in agents {
            if let Some(at) = locate(agent) {
                (count, bounds) = (count + 1, bounds.including(at));
            }
        }
        if self.spots.capacity() < count {
            self.spots.reserve_exact(count + count / 8 - self.spots.len());
        }
        self.spots.resize(count, Spot::default());
        if count == 0 {
            return;
        }
        let size = bounds.size();
        let share = SPOTS_PER_CELL / count as f64;
        // The second term keeps the cells few when everyone stands in a line.
        self.cell = greater((size.x * size.y * share).sqrt(), greater(greater(size.x, size.y) * share, 1e-6));
        (self.bounds, self.per_unit) = (bounds, 1.0 / self.cell);
        (self.columns, self.rows) = ((size.x * self.per_unit) as usize + 1, (size.y * self.per_unit) as usize + 1);

        self.starts.clear();
        self.starts.resize(self.columns * self.rows + 2, 0);
        for &agent in agents {
            if let Some(at) = locate(agent) {
                let cell = self.cell_of(at);
                self.starts[cell + 2] += 1;
            }
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for &agent in agents {
            if let Some(at) = locate(agent) {
                let cell = self.cell_of(at);
                self.spots[self.starts[cell + 1] as usize] = Spot { at, agent };
                self.starts[cell + 1] += 1;
            }
        }
    }

    #[inline(always)]
    fn column_and_row(&self, at: Point) -> (usize, usize) {
        let cells = (at - self.bounds.min) * self.per_unit;
        ((cells.x as u32 as usize).min(self.columns - 1), (cells.y as u32 as usize).min(self.rows - 1))
    }

    #[inline(always)]
    fn cell_of(&self, at: Point) -> usize {
        let (column, row) = self.column_and_row(at);
        row * self.columns + column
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
        let ((left, top), (right, bottom)) = (self.column_and_row(center - reach), self.column_and_row(center + reach));
        let surely = radius * radius * (1.0 - 1e-12);
        let mut work = 0;
        for row in top..bottom + 1 {
            let first = row * self.columns;
            work += 1;
            for spot in &self.spots[self.starts[first + left] as usize..self.starts[first + right + 1] as usize] {
                work += 1;
                let squared = (spot.at - center).length_squared();
                let is_within = squared <= limit && (squared <= surely || squared.sqrt() <= radius);
                if is_within && visit(spot, squared).is_break() {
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
        let gap = self.bounds.clamp(center).distance(center);
        let everything = self.bounds.size().x + self.bounds.size().y;
        let (mut work, mut depth) = (0, self.cell);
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
            places in prop::collection::vec((0..40, 0..25), 0..80),
            center in (-60..100, -60..100),
            radius in prop_oneof![(0..70).prop_map(f64::from), Just(f64::INFINITY)],
        ) {
            let at = |(x, y): (i32, i32)| point(x.into(), y.into());
            let spots: Vec<_> = places.into_iter().zip(0..).map(|(xy, agent)| Spot { at: at(xy), agent }).collect();
            let center = at(center);
            let mut grid = Grid::default();
            grid.fill(&spots.iter().map(|spot| spot.agent).collect::<Vec<_>>(), |agent| Some(spots[agent as usize].at));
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
