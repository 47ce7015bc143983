use stateyard::{Crowd, Program, Scalar, Value};

/// What the action leaves in `out`, which must be the same for one agent and for each of a crowd.
fn run(action: &str) -> f64 {
    let action = Value::from(action).to_json();
    let json = format!(
        r#"{{"vars": {{"out": 0, "x": 7, "y": -2, "yes": true, "no": false}}, "params": {{"k": 3}},
            "states": [{{"name": "A", "tick": {action}}}, "B"]}}"#
    );
    let results = [1, 20].map(|count| {
        let mut crowd = Crowd::new(Program::from_json(&json).unwrap_or_else(|error| panic!("{action}: {error}")), 1);
        crowd.add(count, &[]).unwrap();
        crowd.tick(0.5).unwrap();
        crowd.get(0, crowd.program().variable("out").unwrap()).map(Scalar::as_f64).unwrap()
    });
    assert_eq!(results[0].to_string(), results[1].to_string(), "{action}");
    results[0]
}

#[test]
fn numbers() {
    for (source, wanted) in [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("x - y - k", 6.0),
        ("x / 2 / 2", 1.75),
        ("-x % k", -1.0),
        ("x % y", 1.0),
        ("- -x", 7.0),
        ("x - y * k", 13.0),
        ("k * dt + x * k", 22.5),
        ("x + k * dt * k", 11.5),
        ("(x + y) * (x - y)", 45.0),
        ("1.5e2 + .5 + 2E-1", 150.7),
        ("dt + time + time_in_state + event.none", 1.5),
        ("abs(y) + floor(-0.5) + ceil(0.2)", 2.0),
        ("round(2.5) * 10 + round(-2.5)", 27.0),
        ("min(x, y, k) * max(x, y)", -14.0),
        ("min(0 / 0, x) + max(y, 0 / 0)", 5.0),
        ("sqrt(x + 9) + pow(y, k)", -4.0),
        ("sin(0) + cos(0) + atan2(0, -1)", 1.0 + std::f64::consts::PI),
        ("clamp(x, 0, 5) + clamp(y, 0, 5)", 5.0),
        ("clamp(x, 9, 1)", 1.0),
        ("lerp(y, x, 2)", 16.0),
        ("lerp(k * 2, x * 2, dt)", 10.0),
        ("x / 0", f64::INFINITY),
        ("yes ? x : y", 7.0),
        ("no ? 1 : x > 9 ? 2 : 3", 3.0),
        ("(yes ? x + 1 : 0) * (no ? 0 : y + 1)", -8.0),
        ("random(x, x)", 7.0),
    ] {
        assert_eq!(run(&format!("out = {source}")), wanted, "{source}");
    }
}

#[test]
fn conditions() {
    for (source, wanted) in [
        ("x > y and y < 0 && k >= 3 and k <= 3", true),
        ("x == 7 and x != 7", false),
        ("yes or no and no", true),
        ("(yes || no) and no", false),
        ("not x < 0", true),
        ("not yes or yes", true),
        ("!no == yes", true),
        ("not (no or no) and not not yes", true),
        ("yes == (x > 0)", true),
        ("0 / 0 < 1 or 0 / 0 >= 1 or 0 / 0 == 0 / 0", false),
        ("0 / 0 != 0 / 0 and not 0 / 0 > 1", true),
        ("in('A') and not in(\"B\")", true),
        ("no ? yes : no", false),
        ("chance(1 / 0) and not chance(0)", true),
    ] {
        assert_eq!(run(&format!("out = ({source}) ? 1 : 0")) == 1.0, wanted, "{source}");
        assert_eq!(run(&format!("no = {source}\nif no {{ out = 1 }}")) == 1.0, wanted, "{source}");
    }
}

#[test]
fn statements() {
    for (source, wanted) in [
        ("out = 8; out += 2; out -= 4; out *= 3; out /= 2", 9.0),
        ("out = 1 // out = 2\r\nout += 10;;\n", 11.0),
        ("out = 1 +\n  2\nout *= max(1,\n  2)", 6.0),
        ("if no { out = 1 } else if x < 0 { out = 2 } else { out = 3 } out += 10", 13.0),
        ("if yes\n{\n  if no { out = 1 }\n  else { out = 2 }\n}\nelse { out = 3 }", 2.0),
        ("x = y * dt; out = y + x; out += x", -4.0),
        ("out = x; x = 0; out += x", 7.0),
    ] {
        assert_eq!(run(source), wanted, "{source}");
    }
}

#[test]
fn a_short_circuit_draws_nothing() {
    let first = run("out = random()");
    assert!((0.0..1.0).contains(&first));
    assert_eq!(run("no = no and random() < 1; yes = yes or random() < 1; out = no ? random() : random()"), first);
    assert_ne!(run("out = random(); out = random()"), first);
}

#[test]
fn chance_is_a_rate_at_any_frame_rate() {
    let json = r#"{"transitions": [{"from": "Wait", "when": "chance(0.5)", "to": "Gone"}]}"#;
    for frames in [1, 30, 144] {
        let mut crowd = Crowd::new(Program::from_json(json).unwrap(), 3);
        crowd.add(20_000, &[]).unwrap();
        (0..frames).for_each(|_| crowd.tick(1.0 / f64::from(frames)).unwrap());
        let waiting = f64::from(crowd.counts()[1]) / 20_000.0;
        assert!((waiting - (-0.5f64).exp()).abs() < 0.012, "{waiting} at {frames} frames a second");
    }
}
