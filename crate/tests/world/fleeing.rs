//! `move_from` gets away or rests. It never shakes on the spot.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use stateyard::world::geometry::{Point, point};
use stateyard::world::{Start, World};

use crate::walls::walls;

/// Where agent 0 is before each step of that many seconds.
fn trail(scene: &str, seconds: usize) -> Vec<Point> {
    let mut world = World::from_json(scene, Start::default()).unwrap();
    let step = |_| {
        let at = world.body(0).unwrap().position;
        world.step().unwrap();
        at
    };
    (0..seconds * 60).map(step).collect()
}

/// Whether it ever turns back six times in a second.
fn shakes(trail: &[Point]) -> bool {
    let moves: Vec<Point> = trail.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let turns_back: Vec<bool> = moves.windows(2).map(|pair| pair[0].dot(pair[1]) < 0.0).collect();
    turns_back.windows(60).any(|second| second.iter().filter(|&&turns| turns).count() >= 6)
}

fn ends_at_rest(trail: &[Point]) -> bool {
    trail[trail.len() - 60..].windows(2).all(|pair| pair[0] == pair[1])
}

#[test]
fn in_a_nook_or_a_corridor_it_comes_to_rest_farther_off() {
    for (scene, threat) in [
        (include_str!("scenes/flee-in-a-nook.json"), point(76.0, 27.0)),
        (include_str!("scenes/flee-in-a-corridor.json"), point(26.0, 93.0)),
    ] {
        let trail = trail(scene, 60);
        assert!(!shakes(&trail) && ends_at_rest(&trail));
        assert!(trail[trail.len() - 1].distance(threat) > trail[0].distance(threat));
    }
}

#[test]
fn in_any_maze_it_comes_to_rest_no_nearer_and_never_shakes() {
    let turn_rate = prop::sample::select(vec!["null", "0", "200"]);
    let radius = prop_oneof![Just(1.0), Just(2.0), 0.2..3.0];
    let cases = (walls(), [0.0..100.0, 0.0..60.0], radius, turn_rate, 10.0..60.0, any::<u32>());
    let (mut runner, mut shaking, mut unsettled) = (TestRunner::deterministic(), Vec::new(), Vec::new());
    for _ in 0..500 {
        let (walls, [x, y], radius, turn_rate, speed, seed) = cases.new_tree(&mut runner).unwrap().current();
        let scene = format!(
            r#"{{"format": 1, "seed": {seed}, "arena": {{"size": [100, 60], "walls": {walls:?}}},
                "machines": {{"m": {{"states": [{{"name": "Flee", "tick": "move_from(point({x}, {y}), {speed})"}}]}}}},
                "groups": [{{"name": "g", "machine": "m", "body": {{"radius": {radius}, "turn_rate": {turn_rate}}}}}]}}"#
        );
        let (trail, threat) = (trail(&scene, 40), point(x, y));
        if shakes(&trail) {
            shaking.push(scene);
        } else if !ends_at_rest(&trail) || trail[trail.len() - 1].distance(threat) < trail[0].distance(threat) {
            unsettled.push(scene);
        }
    }
    assert_eq!((shaking.len(), unsettled.len()), (0, 0), "such as {}", [&shaking[..], &unsettled].concat()[0]);
}
