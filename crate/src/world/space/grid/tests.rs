use proptest::prelude::*;

use super::*;

/// Whole coordinates make ties, and spots exactly on the rim, common.
fn places(most: usize) -> impl Strategy<Value = Vec<Option<Point>>> {
    let place = (0..40, 0..25).prop_map(|(x, y): (i32, i32)| point(x.into(), y.into()));
    prop::collection::vec(prop::option::weighted(0.85, place), 0..most)
}

fn circles() -> impl Strategy<Value = (Point, f64)> {
    let roots = (0..900).prop_map(|squared| f64::from(squared).sqrt());
    let radius = prop_oneof![(0..70).prop_map(f64::from), roots, Just(f64::INFINITY)];
    let center =
        prop_oneof![(-60..100, -60..100), (0..40, 0..25)].prop_map(|(x, y): (i32, i32)| point(x.into(), y.into()));
    (center, radius)
}

fn place(places: &[Option<Point>]) -> impl Locate {
    |agent: u32| places.get(agent as usize).copied().flatten()
}

fn fill(grid: &mut Grid, places: &[Option<Point>]) {
    grid.fill(&Vec::from_iter(0..places.len() as u32), place(places));
}

fn assert_agrees(grid: &mut Grid, places: &[Option<Point>], (center, radius): (Point, f64)) {
    let query = Query { center, radius, place: place(places) };
    let everyone = (0..).zip(places).filter_map(|(agent, at)| Some((agent, (*at)?)));
    let near: Vec<(u32, Point)> = everyone.filter(|(_, at)| at.distance(center) <= radius).collect();
    let mut visited = Vec::new();
    grid.visit(query, |spot| visited.push((spot.agent, spot.at)));
    let mut first = [0; 3];
    let listed = grid.list(query, 0, &mut first).1;
    assert_eq!(first[..listed], Vec::from_iter(visited.iter().map(|it| it.0).filter(|&it| it != 0).take(3)));
    visited.sort_by_key(|spot| spot.0);
    assert_eq!(visited, near);

    let mut count = 0;
    grid.count(query, 0, &mut count);
    assert_eq!(count as usize, near.iter().filter(|spot| spot.0 != 0).count());

    let mut best = (f64::INFINITY, u32::MAX);
    grid.nearest(query, 0, &mut best);
    let expected =
        near.iter().filter(|spot| spot.0 != 0).min_by_key(|spot| (spot.1 - center).length_squared().to_bits());
    assert_eq!(best.1, expected.map_or(u32::MAX, |spot| spot.0));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_grid_agrees_with_looking_at_everyone_as_they_move_come_and_go(
        mut places in places(400),
        steps in prop::collection::vec((places(4), 0..400usize, 0..8u8, circles()), 1..30),
    ) {
        let mut grid = Grid::default();
        fill(&mut grid, &places);
        for (newcomers, leaver, pace, circle) in steps {
            assert_agrees(&mut grid, &places, circle);
            // A circle with no room to spare finds a spot only if it looks in the cell that the spot has left.
            places.iter().flatten().step_by(9).for_each(|&at| assert_agrees(&mut grid, &places, (at, 0.0)));
            for (agent, at) in places.iter_mut().enumerate() {
                let stride = point((agent % 3) as f64 - 1.0, (agent % 5) as f64 - 2.0) * (f64::from(pace) / 128.0);
                *at = at.map(|at| at + stride);
            }
            let mut changed = Vec::from_iter(places.len()..places.len() + newcomers.len());
            if let Some(place) = places.get_mut(leaver) {
                *place = newcomers.first().copied().flatten().filter(|_| pace % 2 == 0);
                changed.push(leaver);
            }
            places.extend(newcomers);
            let admit = |index: usize| places[index].is_none_or(|at| grid.admit(index, index as u32, at));
            if !(changed.into_iter().all(admit) && grid.drift(f64::from(pace) / 64.0)) {
                fill(&mut grid, &places);
            }
        }
    }
}

#[test]
fn a_grid_outlasts_many_small_moves_but_not_a_leap() {
    let places: Vec<_> = (0..400).map(|at| Some(point(f64::from(at % 20), f64::from(at / 20)))).collect();
    let mut grid = Grid::default();
    fill(&mut grid, &places);
    assert!((0..20).all(|_| grid.drift(0.01)));
    assert!(!grid.drift(15.0));
}
