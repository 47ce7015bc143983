//! What `explain` says of a `held`.

use stateyard::{Error, Machine, Program};

#[test]
fn a_held_shows_the_seconds_held_and_needed() -> Result<(), Error> {
    let json = r#"{"vars": {"gap": 9}, "params": {"wait": 2},
        "transitions": [{"from": "A", "when": "gap > 0 and held(gap < 5, wait) and not held(gap < 20, gap + 5)", "to": "B"}]}"#;
    let mut machine = Machine::new(Program::from_json(json)?, 1)?;
    let progress = |machine: &mut Machine| -> Vec<_> {
        let parts = machine.explain(None).unwrap().remove(0).guard.unwrap().parts;
        parts.iter().map(|part| part.held.map(|held| (held.elapsed, held.needed))).collect()
    };
    machine.tick(0.5)?;
    assert_eq!(progress(&mut machine), [None, Some((0.0, 2.0)), Some((0.5, 14.0))]);
    machine.set("gap", 1.0)?;
    machine.tick(0.75)?;
    assert_eq!(progress(&mut machine), [None, Some((0.75, 2.0)), Some((1.25, 6.0))]);
    machine.set("gap", 7.0)?;
    assert_eq!(progress(&mut machine), [None, Some((0.0, 2.0)), Some((1.25, 12.0))]);
    Ok(())
}
