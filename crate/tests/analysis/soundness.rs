//! No warning is a false alarm: each claim is put to the real engine.

use std::cell::Cell;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use stateyard::analysis::check;
use stateyard::{Crowd, Definition, Diagnostic, Machine, Notice, Program, State, StateType, Trigger, VariableHandle};

use crate::generate::{Move, machine, moves};

/// `test` returns how many claims it put to the engine. There must be `least` in all, so that it can't pass idly.
fn for_all<S: Strategy>(
    strategy: S,
    cases: u32,
    least: usize,
    test: impl Fn(S::Value) -> Result<usize, TestCaseError>,
) {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_time: 3000,
        ..Config::default()
    };
    let claims = Cell::new(0);
    let outcome =
        TestRunner::new(config).run(&strategy, |case| test(case).map(|count| claims.set(claims.get() + count)));
    assert!(outcome.is_ok(), "{}", outcome.unwrap_err().to_string().split("minimal failing").next().unwrap());
    println!("{} claims", claims.get());
    assert!(claims.get() >= least);
}

fn warnings(definition: &Definition, codes: &[&str]) -> Vec<Diagnostic> {
    check(&definition.to_value()).into_iter().filter(|warning| codes.contains(&warning.code)).collect()
}

fn numbers_in(text: &str) -> Vec<u32> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn each_state(states: &mut [State], visit: &mut dyn FnMut(&mut State)) {
    for state in states {
        visit(state);
        each_state(&mut state.states, visit);
    }
}

#[test]
fn a_dead_row_never_fires_and_an_unreachable_state_is_never_entered() {
    for_all((machine(), moves()), 3000, 3000, |(definition, moves)| {
        let Ok(Ok(mut running)) = Program::compile(definition.clone()).map(|it| Machine::with_notices(it, 1)) else {
            return Ok(0);
        };
        let claims = warnings(&definition, &["shadowed", "never-true", "unreachable"]);
        let refutes = |notice: &Notice, claim: &&Diagnostic| match notice {
            Notice::Transition { row, .. } => claim.code != "unreachable" && numbers_in(&claim.path()) == [*row],
            Notice::Enter { state } => {
                claim.code == "unreachable" && claim.message.to_string().contains(&format!("\"{state}\""))
            }
            _ => false,
        };
        for next in moves {
            let outcome = match next {
                Move::Tick(dt) => running.tick(dt),
                Move::Send(event, field) => running.send(event, &[("n", field)]).map(drop),
                Move::Set(name, value) => running.set(name, value),
            };
            let mut refuted = None;
            running.take_notices(|notice| refuted = refuted.or(claims.iter().find(|claim| refutes(&notice, claim))));
            prop_assert!(refuted.is_none(), "{}\n{}", refuted.unwrap(), definition.to_value().to_json());
            if outcome.is_err() {
                break;
            }
        }
        Ok(claims.len())
    });
}

/// The machine started in each of its states, with values on and between all the thresholds that guards have.
fn starts(definition: &Definition) -> Vec<(Arc<Program>, f64, f64, bool)> {
    const VALUES: [f64; 13] = [-3.0, -1.75, -1.0, -0.5, 0.0, 0.5, 1.0, 1.25, 1.5, 1.75, 2.0, 3.0, 4.0];
    let mut programs = Vec::new();
    each_state(&mut definition.root.states.clone(), &mut |state| {
        let mut started = definition.clone();
        started.root.initial = vec![state.name.clone()];
        programs.extend(Program::compile(started).map(Arc::new));
    });
    let values = VALUES.into_iter().flat_map(|x| VALUES.into_iter().flat_map(move |y| [(x, y, false), (x, y, true)]));
    values.flat_map(|(x, y, flag)| programs.iter().map(move |program| (Arc::clone(program), x, y, flag))).collect()
}

#[test]
fn an_endless_loop_can_be_brought_about() {
    for_all(machine(), 1500, 100, |mut definition| {
        // Entering the first state would overwrite the values under trial.
        each_state(&mut definition.root.states, &mut |state| state.enter = None);
        definition
            .rows
            .iter_mut()
            .filter(|row| row.trigger == Trigger::Polled)
            .for_each(|row| row.trigger = Trigger::Always);
        let claims = warnings(&definition, &["endless-loop"]);
        let loops = |(program, x, y, flag): (Arc<Program>, f64, f64, bool)| {
            let vars: Vec<_> = (0..3)
                .map(|index| VariableHandle::from_index(&program, index).unwrap())
                .zip([x.into(), y.into(), flag.into()])
                .collect();
            // A loop that raises events fills the queue first, which is the error `limit`.
            Crowd::new(program, 1).add(1, &vars).is_err()
        };
        prop_assert!(
            claims.is_empty() || starts(&definition).into_iter().any(loops),
            "{}\n{}",
            claims[0],
            definition.to_value().to_json()
        );
        Ok(claims.len().min(1))
    });
}

#[test]
fn a_flicker_comes_with_no_more_than_a_tremble_in_the_values() {
    for_all(machine(), 3000, 20, |mut definition| {
        each_state(&mut definition.root.states, &mut |state| {
            state.enter = None;
            state.kind = if state.kind == StateType::Parallel { StateType::Plain } else { state.kind };
        });
        definition.rows.retain(|row| !row.to.is_empty());
        definition.rows.iter_mut().for_each(|row| (row.trigger, row.action) = (Trigger::Polled, None));
        let claims = warnings(&definition, &["flicker"]);
        for claim in &claims {
            let pair = &numbers_in(&claim.message.to_string())[..2];
            let flickers = |(program, x, y, flag): (Arc<Program>, f64, f64, bool)| {
                let trembles = [(0.0, 0.0), (0.01, 0.0), (-0.01, 0.0), (0.0, 0.01), (0.0, -0.01)];
                trembles.iter().flat_map(|a| trembles.iter().map(move |b| [a, b, a, b])).any(|steps| {
                    let (mut running, mut fired) =
                        (Machine::with_notices(Arc::clone(&program), 1).unwrap(), Vec::new());
                    running.set("flag", flag).unwrap();
                    for (dx, dy) in steps {
                        running.set("x", x + dx).and(running.set("y", y + dy)).and(running.tick(0.1)).unwrap();
                    }
                    running.take_notices(|notice| {
                        fired.extend(if let Notice::Transition { row, .. } = notice { Some(row + 1) } else { None })
                    });
                    fired == pair.repeat(2)
                })
            };
            prop_assert!(starts(&definition).into_iter().any(flickers), "{claim}\n{}", definition.to_value().to_json());
        }
        Ok(claims.len())
    });
}
