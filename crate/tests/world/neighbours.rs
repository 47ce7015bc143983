//! A group's grid is kept from step to step. Whatever happens meanwhile, senses must find what a look at everyone finds.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use stateyard::Value;
use stateyard::world::geometry::{Point, point};
use stateyard::world::{AgentId, SceneRenames, Start, World};

const RADIUS: f64 = 6.0;

/// The edited scene has a wall that moves bodies aside, and brings the dead back.
fn scene(speed: f64, is_edited: bool) -> String {
    let (walls, end) = if is_edited { ("[[40, 0, 20, 50]]", "") } else { ("[]", r#""type": "final","#) };
    format!(
        r#"{{"format": 1, "arena": {{"size": [100, 60], "walls": {walls}}}, "machines": {{"m": {{
            "vars": {{"near": -1, "gap": -1}},
            "tick": "near = count('g', {RADIUS}); gap = distance(nearest('g'))",
            "states": [
                {{"name": "A", "enter": "goal = random_point(40)", "tick": "move_to(goal, {speed})"}},
                {{"name": "B", "tick": "move_from(nearest('g'), {speed})"}},
                {{"name": "C", "tick": "move_forward(-{speed})"}},
                {{"name": "D", {end} "enter": "spawn('g'); despawn(random(0, 0.2))"}}],
            "transitions": [{{"from": "A", "after": "random(0, 3)", "to": "B"}}, {{"from": "B", "after": "random()", "to": "C"}},
                {{"from": "C", "after": "random()", "to": "D"}}]}}}},
            "groups": [{{"name": "g", "machine": "m", "count": 150, "body": {{"radius": 0.5}}}}]}}"#
    )
}

fn living(world: &World) -> Vec<(AgentId, Point)> {
    let is_alive = |&agent: &AgentId| !world.crowds()[0].active(world.address(agent).unwrap().1).unwrap().ended;
    let agents = world.agents(None, None).unwrap().into_iter().filter(is_alive);
    agents.map(|agent| (agent, world.body(agent).unwrap().position)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn senses_find_everyone_as_they_move_are_born_die_and_are_edited(
        speed in prop_oneof![1.0..30.0, 30.0..600.0],
        inputs in prop::collection::vec((0..80u8, 0.0..100.0, 0.0..60.0), 200),
        seed: u32,
    ) {
        let mut world = World::from_json(&scene(speed, false), Start { seed: Some(seed), ..Start::default() }).unwrap();
        for (input, x, y) in inputs {
            let (someone, at) = (living(&world)[x as usize].0, point(x, y));
            match input {
                0 => world.place(someone, at),
                1 => world.remove(someone),
                2 => world.add("g", Some(at)).map(drop),
                3 | 4 => world.update(Value::from_json(&scene(speed, input == 3)).unwrap(), &SceneRenames::default()),
                _ => Ok(()),
            }
            .unwrap();
            let before = living(&world);
            world.step().unwrap();
            for &(agent, here) in before.iter().filter(|it| world.has(it.0)) {
                let gaps = before.iter().filter(|other| other.0 != agent).map(|other| here.distance(other.1));
                let expected = [gaps.clone().filter(|&gap| gap <= RADIUS).count() as f64, gaps.fold(f64::MAX, f64::min)];
                prop_assert_eq!(["near", "gap"].map(|name| world.get(agent, name).unwrap().as_f64()), expected);
            }
        }
    }
}
