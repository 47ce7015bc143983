//! Limits that need no wasm to test. `tests/package/machines/limits.test.js` has each stated limit, just under and just over.

use stateyard::{Crowd, Machine, Program};

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

#[test]
fn a_crowd_outlives_the_cache_of_plans() {
    // Each of 14 regions flips at random, so the agents wander over 16,384 sets, with more plans than the cache holds.
    let regions = list(14, |n| format!(r#"{{"name": "R{n}", "states": ["Off{n}", "On{n}"]}}"#));
    let rows = list(28, |n| {
        let (from, to, step) = if n % 2 == 0 { ("Off", "On", 1) } else { ("On", "Off", -1) };
        format!(r#"{{"from": "{from}{0}", "when": "random() < 0.5", "to": "{to}{0}", "do": "lit += {step}"}}"#, n / 2)
    });
    let json = format!(
        r#"{{"vars": {{"lit": 0}}, "states": [{{"name": "All", "type": "parallel", "states": [{regions}, {{"name": "Last", "type": "deep-history"}}]}}, "Out"],
            "transitions": [{rows}, {{"from": "All", "on": "flip", "to": "Out"}}, {{"from": "Out", "after": 0.5, "to": "Last"}}]}}"#
    );
    let mut crowd = Crowd::new(Program::from_json(&json).unwrap(), 1);
    let program = std::sync::Arc::clone(crowd.program());
    crowd.add(2000, &[]).unwrap();
    for step in 0..25 {
        if step % 2 == 0 {
            (0..2000).step_by(3).for_each(|agent| _ = crowd.send(agent, program.event("flip"), &[]).unwrap());
        }
        crowd.tick(0.3 + f64::from(step / 24)).unwrap();
    }
    let names: Vec<&str> = program.state_names().collect();
    for agent in 0..2000 {
        let lit = crowd.leaves(agent).unwrap().filter(|&leaf| names[leaf as usize].starts_with("On")).count();
        assert_eq!(crowd.get(agent, program.variable("lit").unwrap()), Ok((lit as f64).into()));
    }
}

#[test]
fn events_that_multiply_are_stopped() {
    for action in ["raise('x'); raise('x'); raise('x')", "send('x', 1); send('x', 1)"] {
        let json = format!(
            r#"{{"transitions": [{{"from": "A", "on": "x", "do": "{action}"}}, {{"from": "A", "on": "end", "to": "B"}}]}}"#
        );
        let mut machine = Machine::new(Program::from_json(&json).unwrap(), 1).unwrap();
        let error = machine.send("x", &[]).and_then(|_| (0..20).try_for_each(|_| machine.tick(1.0))).unwrap_err();
        assert!(error.to_string().contains("limit of 10,000"), "{error}");
        assert_eq!((machine.send("end", &[]), machine.state()), (Ok(true), "B"));
    }
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let (states, rows) =
        (list(5000, |n| format!("\"State{n}\"")), list(5000, |n| format!("{{\"from\": \"Stale{n}\"}}")));
    let error = Program::from_json(&format!(r#"{{"states": [{states}], "transitions": [{rows}]}}"#)).unwrap_err();
    assert_eq!(error.diagnostics.len(), 1001);
    assert_eq!(error.diagnostics[0].fix.as_deref(), Some("State0"));
}
