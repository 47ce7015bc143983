use std::collections::BTreeSet;
use std::sync::Arc;

use crate::compile::{Chart, Kind, ROOT};
use crate::engine::{AgentId, Audience, Renames, seal};
use crate::{Crowd, Error, Notice, Program};
use proptest::prelude::*;

use super::generate::{EVENTS, Input, NUMBERS, compile, config, inputs, machines};

/// Agents with scattered start values, of which only those that `keep` names stay.
fn start(program: &Arc<Program>, count: usize, keep: Option<AgentId>) -> Crowd {
    let mut crowd = Crowd::new(Arc::clone(program), 5);
    crowd.notices_mut().audience = Audience::Everyone;
    let _ = crowd.add(count, &[]);
    for agent in 0..count as AgentId {
        for (name, step) in NUMBERS.iter().zip([1, 5, 25]) {
            crowd.set(agent, program.variable(name).unwrap(), f64::from(agent / step % 5).into()).unwrap();
        }
        if keep.is_some_and(|kept| kept != agent) {
            crowd.remove(agent).unwrap();
        }
    }
    crowd
}

fn lone(json: &str) -> Crowd {
    start(&Arc::new(compile(json)), 1, None)
}

fn apply(crowd: &mut Crowd, input: &Input) -> Result<(), Error> {
    let program = Arc::clone(crowd.program());
    match *input {
        Input::Tick(dt) => crowd.tick(dt),
        Input::Send(event, n) => crowd.broadcast(program.event(event), &program.payload(&[("n", n)])?),
        Input::Set(name, value) => {
            let agents: Vec<_> = crowd.agents(program.state("*")?)?.collect();
            agents.into_iter().try_for_each(|agent| crowd.set(agent, program.variable(name)?, value.into()))
        }
    }
}

/// An agent's notices, states and values, as text so that NaN equals itself.
fn observe(crowd: &Crowd, agent: AgentId) -> String {
    let program = crowd.program();
    let notices: Vec<_> = crowd.each_notice().filter(|notice| notice.0 == agent).collect();
    let values = ["x", "y", "z", "flag"].map(|name| crowd.get(agent, program.variable(name).unwrap()));
    format!("{:?} {values:?} {notices:?}", crowd.active(agent).unwrap().states)
}

fn bytes(crowd: &Crowd) -> Vec<u8> {
    seal(1, &crowd.save().unwrap()).unwrap()
}

fn assert_legal(chart: &Chart, active: &[u32]) {
    assert_eq!(active.first(), Some(&ROOT));
    for &state in active {
        assert!(active.contains(&chart[state].parent) && !chart.is_history(state), "{active:?}");
        let wanted = match chart[state].kind {
            Kind::Compound => 1,
            _ => chart.children(state).count(),
        };
        assert_eq!(chart.children(state).filter(|child| active.contains(child)).count(), wanted, "{active:?}");
    }
}

fn fired_rows(crowd: &Crowd) -> Vec<u32> {
    let rows = crowd.each_notice().filter_map(|(_, notice)| match notice {
        Notice::Transition { row, .. } => Some(row),
        _ => None,
    });
    rows.collect()
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_active_set_is_legal_and_every_enter_has_its_exit(json in machines(), inputs in inputs()) {
        let mut crowd = lone(&json);
        let (program, mut entered) = (Arc::clone(crowd.program()), BTreeSet::from([ROOT]));
        for input in &inputs {
            let _ = apply(&mut crowd, input);
            for (_, notice) in crowd.each_notice() {
                match notice {
                    Notice::Enter { state } => {
                        let state = program.state_id(state)?;
                        prop_assert!(entered.contains(&program.chart[state].parent) && entered.insert(state));
                    }
                    Notice::Exit { state } => {
                        let state = program.state_id(state)?;
                        prop_assert!(entered.remove(&state));
                        prop_assert!(program.chart.children(state).all(|child| !entered.contains(&child)));
                    }
                    _ => {}
                }
            }
            crowd.notices_mut().clear();
            let active = &crowd.active(0)?.states;
            assert_legal(&program.chart, active);
            prop_assert!(entered.iter().eq(active.iter()));
        }
    }

    #[test]
    fn a_snapshot_resumes_to_the_same_future(json in machines(), inputs in inputs(), at in 0..30usize) {
        let (past, future) = inputs.split_at(at % inputs.len());
        let mut original = lone(&json);
        past.iter().for_each(|input| _ = apply(&mut original, input));
        let mut resumed = lone(&json);
        resumed.resume(&original.snapshot()?)?;
        original.notices_mut().clear();
        for input in future {
            prop_assert_eq!(apply(&mut resumed, input), apply(&mut original, input));
            prop_assert_eq!(observe(&resumed, 0), observe(&original, 0));
            [&mut resumed, &mut original].into_iter().for_each(|crowd| crowd.notices_mut().clear());
        }
        prop_assert_eq!(bytes(&resumed), bytes(&original));
    }

    #[test]
    fn an_update_to_the_same_definition_changes_nothing(json in machines(), inputs in inputs()) {
        let (mut edited, mut plain) = (lone(&json), lone(&json));
        let program = Arc::new(compile(&json));
        for input in &inputs {
            plain.notices_mut().clear();
            edited.update(Arc::clone(&program), &Renames::default())?;
            prop_assert_eq!(apply(&mut edited, input), apply(&mut plain, input));
            prop_assert_eq!(observe(&edited, 0), observe(&plain, 0));
        }
        prop_assert_eq!(bytes(&edited), bytes(&plain));
    }

    #[test]
    fn an_update_to_any_other_definition_leaves_legal_sets(old in machines(), new in machines(), inputs in inputs()) {
        let mut crowd = start(&Arc::new(compile(&old)), 15, None);
        crowd.notices_mut().audience = Audience::Nobody;
        for (index, input) in inputs.iter().enumerate() {
            prop_assume!(apply(&mut crowd, input).is_ok());
            if index % 4 == 3 {
                let _ = crowd.update(compile(if index % 8 == 3 { &new } else { &old }), &Renames::default());
            }
            crowd.active_sets().flatten().for_each(|set| assert_legal(&crowd.program().chart, &set.states));
        }
    }

    #[test]
    fn explain_predicts_an_event_and_changes_nothing(json in machines(), inputs in inputs()) {
        let mut crowd = lone(&json);
        for (input, event) in inputs.iter().zip(EVENTS.iter().cycle()) {
            let _ = apply(&mut crowd, input);
            crowd.notices_mut().clear();
            let (before, event) = (bytes(&crowd), crowd.program().event(event));
            crowd.explain(0, None, &[])?;
            let rows = crowd.explain(0, Some(event), &[])?;
            prop_assert!(crowd.notices().is_empty() && before == bytes(&crowd));

            let predicted: BTreeSet<u32> = rows.iter().filter(|row| row.fires).map(|row| row.row).collect();
            let taken = crowd.send(0, event, &[]).unwrap_or(!predicted.is_empty());
            prop_assert_eq!(taken, !predicted.is_empty());
            prop_assert_eq!(&predicted, &fired_rows(&crowd).into_iter().take(predicted.len()).collect());
        }
    }

    #[test]
    fn explain_predicts_the_first_row_of_a_tick(json in machines(), inputs in inputs()) {
        // With these gone, nothing changes between explaining and deciding.
        let mut definition = compile(&json).definition;
        fn strip(state: &mut crate::definition::State) {
            state.tick = None;
            state.states.iter_mut().for_each(strip);
        }
        strip(&mut definition.root);
        let json = definition.to_value().to_json().replace("send(", "emit(").replace("', 0", "', after: 0");
        let mut crowd = lone(&json.replace("random(", "min(").replace("dt", "0").replace("chance(2)", "flag"));
        for input in &inputs {
            let _ = apply(&mut crowd, input);
            crowd.notices_mut().clear();
            let predicted: Vec<u32> = crowd.explain(0, None, &[])?.iter().filter(|it| it.fires).map(|it| it.row).collect();
            let _ = crowd.tick(0.0);
            let first = fired_rows(&crowd).first().copied();
            prop_assert!(first.map_or(predicted.is_empty(), |row| predicted.contains(&row)), "{first:?} {predicted:?}");
        }
    }

    #[test]
    fn details_change_nothing(json in machines(), inputs in inputs()) {
        let program = Arc::new(compile(&json));
        let (mut watched, mut plain) = (start(&program, 20, None), start(&program, 20, None));
        watched.notices_mut().detailed = Some(7);
        for input in &inputs {
            [&mut watched, &mut plain].into_iter().for_each(|crowd| crowd.notices_mut().clear());
            prop_assume!(apply(&mut watched, input).and(apply(&mut plain, input)).is_ok());
            let rows = watched.each_notice().filter_map(|notice| match notice {
                (7, Notice::Transition { row, .. }) => Some(program.definition.rows[row as usize].when.clone()),
                _ => None,
            });
            let guards = watched.notices().details.iter().map(|it| it.guard.as_ref().map(|guard| guard.text.clone()));
            prop_assert!(rows.eq(guards));
        }
        prop_assert_eq!(bytes(&watched), bytes(&plain));
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn an_agent_in_a_crowd_equals_the_same_agent_alone(json in machines(), inputs in inputs(), other in 1..300u32) {
        let program = Arc::new(compile(&json));
        prop_assume!(Crowd::new(Arc::clone(&program), 5).add(1, &[]).is_ok());
        let mut crowd = start(&program, 300, None);
        let mut alone = [(0, start(&program, 1, None)), (other, start(&program, 300, Some(other)))];
        for (index, input) in inputs.iter().enumerate() {
            let result = apply(&mut crowd, input);
            for (agent, own) in &mut alone {
                prop_assert!(apply(own, input).is_ok() || result.is_err());
                // Past the budget, what gets done depends on the size of the crowd.
                if crowd.each_notice().size_hint().0 > 1_000_000 {
                    return Ok(());
                }
                prop_assert_eq!(observe(&crowd, *agent), observe(own, *agent));
                own.notices_mut().clear();
            }
            prop_assert!(index == 0 || crowd.each_notice().is_sorted_by_key(|notice| notice.0));
            prop_assert_eq!(crowd.counts()[ROOT as usize], 300);
            crowd.notices_mut().clear();
            if result.is_err() {
                break;
            }
        }
    }

    #[test]
    fn growing_and_tidying_change_nothing_for_those_already_there(json in machines(), inputs in inputs()) {
        let program = Arc::new(compile(&json));
        let (mut grown, mut plain) = (start(&program, 20, None), start(&program, 20, None));
        for (index, input) in inputs.iter().enumerate() {
            if grown.add(index, &[]).and(apply(&mut grown, input)).and(apply(&mut plain, input)).is_err() {
                break;
            }
            grown.tidy();
            let mut is_in_order = true;
            grown.each_set(&mut |_, agents| is_in_order &= agents.is_sorted());
            prop_assert!(is_in_order);
            for agent in [0, 7, 19] {
                prop_assert_eq!(observe(&grown, agent), observe(&plain, agent));
            }
            [&mut grown, &mut plain].into_iter().for_each(|crowd| crowd.notices_mut().clear());
        }
    }
}
