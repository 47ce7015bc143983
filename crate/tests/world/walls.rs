//! In any arena, nobody passes through a wall, sticks on a corner or orbits a goal.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use stateyard::world::geometry::{Point, point};
use stateyard::world::{Start, World};

type Wall = [f64; 4];

/// Half are on a coarse grid, where walls touch, and gaps are exactly a body wide.
pub fn walls() -> impl Strategy<Value = Vec<Wall>> {
    let loose = (0.0..90.0, 0.0..55.0, 0.0..40.0f64, 0.0..4.0f64, any::<bool>())
        .prop_map(|(x, y, long, short, upright)| if upright { [x, y, short, long] } else { [x, y, long, short] });
    let snapped = [0..24, 0..15, 1..6, 1..6].prop_map(|wall| wall.map(|cells| f64::from(cells * 4)));
    prop::collection::vec(prop_oneof![loose, snapped], 0..14)
}

fn body() -> impl Strategy<Value = (f64, String)> {
    let turning = prop::sample::select(vec!["null", "0", "60", "400"]);
    (prop_oneof![Just(1.0), Just(2.0), 0.2..3.0], turning, prop_oneof![Just(0.0), Just(1.0), 0.0..1.0]).prop_map(
        |(radius, turn, apart)| {
            (radius, format!(r#"{{"radius": {radius}, "turn_rate": {turn}, "separation": {apart}}}"#))
        },
    )
}

fn world(walls: &[Wall], body: &str, machine: &str, seed: u32) -> World {
    let scene = format!(
        r#"{{"format": 1, "arena": {{"size": [100, 60], "walls": {walls:?}}}, "machines": {{"m": {machine}}},
            "groups": [{{"name": "g", "machine": "m", "count": 6, "body": {body}}}]}}"#
    );
    World::from_json(&scene, Start { seed: Some(seed), ..Start::default() }).unwrap()
}

fn places(world: &World) -> Vec<Point> {
    (0..6).map(|agent| world.body(agent).unwrap().position).collect()
}

/// Measured afresh, with none of the world's own collision code.
fn clearance(at: Point, walls: &[Wall]) -> f64 {
    let to_wall = |&[x, y, w, h]: &Wall| at.distance(point(at.x().clamp(x, x + w), at.y().clamp(y, y + h)));
    walls.iter().map(to_wall).chain([at.x(), at.y(), 100.0 - at.x(), 60.0 - at.y()]).fold(f64::INFINITY, f64::min)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_move_at_any_speed_touches_a_wall(
        walls in walls(),
        (radius, body) in body(),
        speed in prop_oneof![1.0..80.0, 80.0..20_000.0],
        seed: u32,
    ) {
        let machine = format!(r#"{{"params": {{"v": {speed}}}, "states": [
            {{"name": "A", "enter": "goal = point(random(-20, 120), random(-20, 80))", "tick": "move_to(goal, v)"}},
            {{"name": "B", "tick": "move_from(nearest('g'), v)"}},
            {{"name": "C", "tick": "face(goal); move_forward(v)"}}],
            "transitions": [{{"from": "A", "after": "random()", "to": "B"}}, {{"from": "B", "after": 0.3, "to": "C"}},
                {{"from": "C", "after": 0.3, "to": "A"}}]}}"#);
        let mut world = world(&walls, &body, &machine, seed);
        for _ in 0..300 {
            let before = places(&world);
            world.step().unwrap();
            for (from, to) in before.into_iter().zip(places(&world)) {
                let samples = (from.distance(to) / radius * 2.0).ceil().max(1.0);
                for sample in 0..=samples as u32 {
                    let at = from + (to - from) * (f64::from(sample) / samples);
                    prop_assert!(clearance(at, &walls) >= radius - 1e-9, "from {from:?} to {to:?}");
                }
            }
        }
    }

    #[test]
    fn everyone_keeps_arriving_at_goals_that_can_be_reached(walls in walls(), (_, body) in body(), seed: u32) {
        let machine = r#"{"vars": {"arrivals": 0},
            "states": [{"name": "Go", "enter": "goal = random_point(200)", "tick": "move_to(goal, 40)"}],
            "transitions": [{"from": "Go", "when": "distance(goal) == 0", "to": "Go", "do": "arrivals += 1"},
                {"from": "Go", "after": 30, "do": "arrivals = -1000"}]}"#;
        let mut world = world(&walls, &body, machine, seed);
        world.tick(45.0).unwrap();
        for agent in 0..6 {
            prop_assert!(world.get(agent, "arrivals").unwrap().as_f64() > 0.0, "{:?}", world.body(agent));
        }
    }

    #[test]
    fn a_crowd_that_shares_a_goal_all_gets_there(walls in walls(), (_, body) in body(), seed: u32) {
        let machine = r#"{"states": [{"name": "Go", "tick": "move_to(point(50, 30), 40)"}, "There"], "transitions": [
            {"from": "Go", "when": "distance(point(50, 30)) <= 4.5 or not reachable(point(50, 30))", "to": "There"}]}"#;
        let mut world = world(&walls, &body, machine, seed);
        world.tick(40.0).unwrap();
        prop_assert_eq!(world.agents(Some("g"), Some("Go")).unwrap(), [0u32; 0], "{:?}", places(&world));
    }
}
