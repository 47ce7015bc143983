//! A handle works only with the program that gave it, and on any thread.

use std::sync::Arc;

use stateyard::{Crowd, Error, EventHandle, Machine, Program, Renames, VariableHandle};

const SMALL: &str = r#"{"vars": {"x": 1}, "transitions": [{"from": "A", "on": "go", "do": "x = event.n", "to": "B"}]}"#;
const LARGE: &str = r#"{"vars": {"x": 1, "y": 2, "z": 3}, "params": {"p": 4}, "transitions": [
    {"from": "A", "on": "go", "do": "x = event.n", "to": "B"},
    {"from": "B", "on": ["stop", "wait"], "do": "y = event.m", "to": "C"}
]}"#;

fn program(json: &str) -> Arc<Program> {
    Arc::new(Program::from_json(json).unwrap())
}

fn code<T>(result: Result<T, Error>) -> Option<&'static str> {
    result.err().map(|error| error.diagnostics[0].code)
}

#[test]
fn every_call_refuses_a_handle_from_another_program_and_changes_nothing() {
    let (own, other) = (program(SMALL), program(LARGE));
    let mut crowd = Crowd::new(Arc::clone(&own), 1);
    crowd.add(1, &[]).unwrap();
    let before = crowd.snapshot();

    // The first names have the same index in both programs, and the others have none in the small one.
    for [variable, state, event, field] in [["x", "A", "go", "n"], ["z", "C", "wait", "m"], ["p", "C", "stop", "m"]] {
        let (variable, state) = (other.variable(variable).unwrap(), other.state(state).unwrap());
        let (event, fields) = (other.event(event), other.payload(&[(field, 5.0)]).unwrap());
        let codes = [
            code(crowd.get(0, variable)),
            code(crowd.set(0, variable, 5.0.into())),
            code(crowd.read(variable, &mut [0.0])),
            code(crowd.write(variable, &[5.0])),
            code(crowd.add(1, &[(variable, 5.0.into())])),
            code(crowd.is(0, state)),
            code(crowd.agents(state)),
            code(state.name(&own)),
            code(crowd.send(0, event, &[])),
            code(crowd.send(0, own.event("go"), &fields)),
            code(crowd.broadcast(event, &[])),
            code(crowd.broadcast(own.event("go"), &fields)),
            code(crowd.explain(0, Some(event), &[])),
            code(crowd.explain(0, None, &fields)),
        ];
        assert_eq!(codes, [Some("bad-handle"); 14]);
    }
    assert_eq!(crowd.snapshot(), before);
}

#[test]
fn an_update_needs_new_handles() -> Result<(), Error> {
    let mut crowd = Crowd::new(program(SMALL), 1);
    let old = crowd.program().variable("x")?;
    crowd.add(1, &[(old, 7.0.into())])?;
    crowd.update(program(LARGE), &Renames::default())?;
    assert_eq!(code(crowd.get(0, old)), Some("bad-handle"));
    assert_eq!(crowd.get(0, crowd.program().variable("x")?)?, 7.0.into());
    Ok(())
}

#[test]
fn a_handle_comes_back_from_its_index() -> Result<(), Error> {
    let program = program(LARGE);
    let param = program.variable("p")?;
    assert_eq!((param.index(), param.name(&program)?, param.is_param(&program)?), (3, "p", true));
    assert_eq!(VariableHandle::from_index(&program, 3)?, param);
    assert_eq!(code(VariableHandle::from_index(&program, 4)), Some("bad-handle"));
    assert_eq!(code(EventHandle::from_index(&program, u32::MAX)), Some("bad-handle"));
    Ok(())
}

#[test]
fn a_crowd_a_machine_and_their_handles_can_be_shared_between_threads() -> Result<(), Error> {
    let program = program(SMALL);
    let (mut crowd, go) = (Crowd::new(Arc::clone(&program), 1), program.event("go"));
    let machine = Machine::new(program, 1)?;
    crowd.add(1, &[])?;
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!((crowd.send(0, go, &[]), machine.state()), (Ok(true), "A")));
    });
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(crowd.state(0), Ok("B")));
    });
    Ok(())
}
