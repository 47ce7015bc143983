//! What the compiler makes of functions, events and the types of values, outside a scene.

use serde_json::{Value as Json, json};
use stateyard::{Definition, Program, Role, Value};

fn compile(machine: &Json) -> Result<Program, stateyard::Error> {
    Program::from_json(&machine.to_string())
}

fn declaring(action: &str) -> Json {
    json!({
        "vars": {"hp": 1, "mood": "calm", "foe": {"type": "agent"}, "home": {"type": "place", "value": [1, 2]}},
        "functions": {
            "can_see": {"args": {"who": "agent"}, "returns": "boolean", "stand_in": "sees(who)", "note": "Not through walls."},
            "play": {"args": {"clip": "text"}}
        },
        "events": {"hit": {"by": "agent", "what": "text"}, "drop": {"what": "place"}},
        "states": [{"name": "A", "enter": action}],
        "transitions": []
    })
}

fn needs(action: &str) -> Vec<String> {
    let program = compile(&declaring(action)).unwrap_or_else(|error| panic!("{action}: {error}"));
    program.needs().iter().map(|need| need.name.clone()).collect()
}

#[test]
fn every_machine_of_the_examples_compiles_alone() {
    let mut count = 0;
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../www/examples")).unwrap() {
        let path = file.unwrap().path();
        let scene: Json = serde_json::from_str(&std::fs::read_to_string(&path).unwrap_or_default()).unwrap_or_default();
        for (name, machine) in scene["machines"].as_object().into_iter().flatten() {
            compile(machine).unwrap_or_else(|error| panic!("{name} in {path:?}: {error}"));
            count += 1;
        }
    }
    assert!(count >= 17, "only {count} machines were found");
}

#[test]
fn a_machine_needs_only_what_its_table_calls() {
    assert_eq!(needs("mood = 'cross'; home = point(home.y, hp)"), [""; 0]);
    assert_eq!(needs("play(mood)"), ["play"]);
    assert_eq!(needs("if can_see(foe) { hp = foe.hp }"), ["alive", "can_see", "variable"]);
    assert_eq!(needs("hp = distance(home)"), ["self", "position"]);
    assert_eq!(needs("move_to(player, 1)"), ["player", "alive", "position", "move_to"]);
}

#[test]
fn a_standard_function_has_the_parameters_that_a_call_writes() {
    let program = compile(&declaring("foe = nearest('enemy'); home = random_point(3)")).unwrap();
    let shapes: Vec<_> = (program.needs().iter().filter(|need| need.role == Role::Game))
        .map(|need| need.parameters.iter().map(|it| (it.name.as_str(), it.optional)).collect::<Vec<_>>())
        .collect();
    assert_eq!(shapes, [vec![("group", false), ("radius", true)], vec![("radius", false)]]);
}

#[test]
fn target_goal_and_sender_are_variables_once_they_are_mentioned() {
    let program = compile(&declaring("target = sender")).unwrap();
    assert_eq!(program.variable_names().collect::<Vec<_>>(), ["hp", "mood", "foe", "home", "target", "sender"]);
}

#[test]
fn mistakes_say_what_is_wrong() {
    for (action, expected) in [
        ("play(1)", "\"1\" is a number, but text is needed here"),
        ("play()", "\"play\" does not take these arguments"),
        ("play(clip: 'run')", "\"play\" does not take these arguments"),
        ("if play('run') { hp = 0 }", "\"play('run')\" is an action, but true or false is needed here"),
        ("can_see(foe)", "this value is worked out and then not used"),
        ("if can_see { hp = 0 }", "\"can_see\" is not whole"),
        ("mood += 'er'", "\"mood\" is text, but a number is needed here"),
        ("if mood < 'z' { hp = 0 }", "\"mood\" is text, but a number is needed here"),
        ("hp = 'full'", "this is text, but a number is needed here"),
        ("foe = home", "\"home\" is a place, but an agent is needed here"),
        ("raise('hit', by: 1)", "\"1\" is a number, but an agent is needed here"),
        ("raise('miss', by: foe)", "the field \"by\" of \"miss\" is not declared as \"agent\""),
        ("mood = event.what", "the field \"what\" has one type in \"hit\" and another in \"drop\""),
        ("foe = nearest(mood)", "expected a group's name in quotes, but found text"),
    ] {
        let error = compile(&declaring(action)).map(drop).expect_err(action);
        assert_eq!(error.diagnostics[0].message.to_string(), expected, "{action}");
    }
}

#[test]
fn a_bad_declaration_is_reported_where_it_stands() {
    for (key, declared, path, code) in [
        ("vars", json!({"a": {"type": "text"}}), "vars.a", "wrong-type"),
        ("vars", json!({"a": {"type": "agnet"}}), "vars.a.type", "unknown-choice"),
        ("vars", json!({"a": {"type": "agent", "value": 1}}), "vars.a.value", "unknown-key"),
        ("vars", json!({"a": {"type": "place", "value": [1]}}), "vars.a.value", "wrong-type"),
        ("params", json!({"a": "calm"}), "params.a", "wrong-type"),
        ("functions", json!({"alive": {}}), "functions.alive", "reserved"),
        ("functions", json!({"f": {"args": {"dt": "number"}}}), "functions.f.args.dt", "reserved"),
        ("functions", json!({"f": {"returns": "string"}}), "functions.f.returns", "unknown-choice"),
        ("events", json!({"hit": {"by": 1}}), "events.hit.by", "wrong-type"),
    ] {
        let error = compile(&json!({key: declared, "states": ["A"]})).map(drop).expect_err(path);
        assert_eq!((error.diagnostics[0].path().as_str(), error.diagnostics[0].code), (path, code));
    }
}

#[test]
fn an_unknown_call_carries_the_signature_that_would_fit() {
    for (action, args) in [
        ("howl('loud', foe, 2)", json!({"name": "howl", "types": ["text", "agent", "number"], "returns": ""})),
        ("if is_dark() { hp = 0 }", json!({"name": "is_dark", "types": [], "returns": "boolean"})),
        ("if weather(home) == 'wet' { hp = 0 }", json!({"name": "weather", "types": ["place"], "returns": "text"})),
    ] {
        let error = compile(&declaring(action)).map(drop).expect_err(action);
        assert_eq!(serde_json::to_value(&error.diagnostics[0]).unwrap()["args"], args);
    }
}

#[test]
fn a_game_does_not_read_stand_ins() {
    assert!(compile(&json!({"functions": {"f": {"stand_in": "not code ("}}, "states": ["A"]})).is_ok());
}

#[test]
fn declarations_are_written_back_as_they_were_read() {
    let machine = declaring("play('run')");
    let written = Definition::from_value(&Value::from_json(&machine.to_string()).unwrap()).unwrap().to_value();
    assert_eq!(serde_json::from_str::<Json>(&written.to_json()).unwrap(), machine);
}
