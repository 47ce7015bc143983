//! Each code on a table that has the fault, and on near misses that do not.

use stateyard::Value;
use stateyard::analysis::check;

const DECLARED: &str = r#""vars": {"x": 0, "y": 0, "flag": false}, "params": {"low": 30, "high": 35}"#;
const NESTED: &str = r#"["A", {"name": "B", "states": ["B1", "B2"]}, "C"]"#;

/// Rows are written `from | trigger | when | to | do`.
fn machine(states: &str, rows: &[&str]) -> Value {
    let row = |row: &&str| {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let member = |(key, cell): (&str, &str)| match (key, cell.split_once(' ')) {
            ("", Some(("after" | "every", _))) => format!("\"{}", cell.replace(' ', "\": ")),
            ("", Some((event, "continue"))) => format!(r#""on": "{event}", "continue": true"#),
            ("", _) if cell == "always" => r#""always": true"#.into(),
            ("", _) => format!(r#""on": "{cell}""#),
            _ => format!(r#""{key}": "{cell}""#),
        };
        let members = ["from", "", "when", "to", "do"].into_iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
        format!("{{{}}}", members.map(member).collect::<Vec<_>>().join(", "))
    };
    let rows = rows.iter().map(row).collect::<Vec<_>>().join(", ");
    Value::from_json(&format!(r#"{{{DECLARED}, "states": {states}, "transitions": [{rows}]}}"#)).unwrap()
}

fn paths_in(states: &str, code: &str, rows: &[&str]) -> Vec<String> {
    let found = check(&machine(states, rows));
    assert!(found.iter().all(|it| it.severity == stateyard::Severity::Warning), "{found:?}");
    found.into_iter().filter(|it| it.code == code).map(|it| it.path()).collect()
}

/// The last row, and only that, has the fault.
#[track_caller]
fn flagged(code: &str, rows: &[&str]) {
    let paths = paths_in(NESTED, code, rows);
    let last = format!("transitions[{}]", rows.len() - 1);
    assert!(matches!(&paths[..], [only] if only.starts_with(&last)), "{paths:?}");
}

#[track_caller]
fn clean(code: &str, rows: &[&str]) {
    assert_eq!(paths_in(NESTED, code, rows), [""; 0]);
}

#[test]
fn never_true() {
    let never = [
        "false",
        "1 > 2",
        "x > 5 and x < 3",
        "x < 5 and x >= 5",
        "flag and not flag",
        "flag == false and flag",
        "x < y and y < x",
        "abs(x) < 0",
        "random() >= 1",
        "time_in_state < 0",
        "in('C')",
        "not in('A')",
        "event.damage > 0",
        "x < x",
        "(x < 1 or x > 9) and x == 5",
        "x < low and x > low",
    ];
    never.iter().for_each(|guard| flagged("never-true", &[&format!("A | | {guard} | B")]));
    let possible = [
        "x >= 5 and x <= 5",
        "x > 1 and x < 1.001",
        "low > high",
        "x > high and x < low",
        "random() < 0.3 and random() > 0.6",
        "not x < 5 and not x >= 5",
        "x != x",
        "x > 1e308",
    ];
    possible.iter().for_each(|guard| clean("never-true", &[&format!("A | | {guard} | B")]));
    clean("never-true", &["A | hit | event.damage > 0 | B", "B | | in('B2') | A"]);
}

#[test]
fn shadowed() {
    flagged("shadowed", &["A | go | | B", "A | go | x > 1 | C"]);
    flagged("shadowed", &["A | | x < 30 | B", "A | | x < 20 | C"]);
    flagged("shadowed", &["* | hit | | | x -= 1", "A | hit | | C"]);
    flagged("shadowed", &["B | a.* | | A", "B1 | a.b | | B2"]);
    flagged("shadowed", &["A | * | | B", "A | a.* | | C"]);
    flagged("shadowed", &["A | | x < 5 | B", "A | | x > 3 | B", "A | | x < 9 | C"]);
    flagged("shadowed", &["* | | flag | A", "* | | | B", "* | | x > 1 | C"]);
    flagged("shadowed", &["A | after 1 | | B", "A | after 2 | | C"]);
    flagged("shadowed", &["A | after 1 | | A", "A | every 3 | | | x += 1"]);

    clean("shadowed", &["A | | x < 20 | C", "A | | x < 30 | B"]);
    clean("shadowed", &["* | hit continue | | | x -= 1", "A | hit | | C"]);
    clean("shadowed", &["A | | | | x += 1", "A | | | C"]);
    clean("shadowed", &["A | | x < 30 | B", "A | | | | x -= 15", "A | | x < 20 | C"]);
    clean("shadowed", &["A | | chance(1) | B", "A | | chance(1) | C"]);
    clean("shadowed", &["A | | x < high | B", "A | | x < low | C"]);
    clean("shadowed", &["A | a.b | | B", "A | a.* | | C"]);
    clean("shadowed", &["B1 | go | | B2", "B | go | | A"]);
    clean("shadowed", &["* | | flag | B", "B1 | | flag | B2"]);
    clean("shadowed", &["* | | flag | A", "* | | | B", "A | | x > 1 | C"]);
    clean("shadowed", &["A | after 1 | flag | B", "A | after 2 | | C"]);
    clean("shadowed", &["B | after 1 | | B2", "B | after 2 | | C"]);
    clean("shadowed", &["* | | time_in_state > 1 | C", "A | | time_in_state > 1 | B"]);
}

#[test]
fn a_shadowed_row_is_told_what_to_do() {
    let found = check(&machine(r#"["A"]"#, &["* | hit | | | x -= low", "A | hit | flag | | y = high"]));
    let texts: Vec<String> = found.iter().map(ToString::to_string).collect();
    let message = "transitions[1]: this row can never win: row 1 matches whenever it does.";
    assert_eq!(texts, [format!("{message} Move it above row 1, or add \"continue\": true there.")]);
}

#[test]
fn unreachable() {
    assert_eq!(paths_in(NESTED, "unreachable", &["A | go | | C"]), ["states[1]"]);
    assert_eq!(paths_in(NESTED, "unreachable", &["A | go | | B2", "* | x | | C"]), ["states[1].states[0]"]);
    assert_eq!(paths_in(NESTED, "unreachable", &["A | go | | B", "A | go | | C", "B | x | | B2"]), ["states[2]"]);
    assert_eq!(paths_in("null", "unreachable", &["A | go | | B", "C | go | | A"]), ["transitions[1].from"]);
    let regions = r#"["A", {"name": "P", "type": "parallel", "states": [{"name": "L", "states": ["L1"]}, "R"]}]"#;
    assert_eq!(paths_in(regions, "unreachable", &["A | go | | R"]), [""; 0]);
    let history = r#"["A", {"name": "B", "states": ["B1", "B2", {"name": "H", "type": "history", "initial": "B2"}]}]"#;
    assert_eq!(paths_in(history, "unreachable", &["A | go | | H"]), ["states[1].states[0]"]);
}

#[test]
fn endless_loop() {
    flagged("endless-loop", &["A | always | | C", "C | always | | A"]);
    flagged("endless-loop", &["A | always | x > 1 | B", "B1 | always | x > 2 | C", "C | always | | A"]);
    flagged("endless-loop", &["A | always | x > low | C", "C | always | x < high | A"]);
    flagged("endless-loop", &["A | always | flag | A"]);
    flagged("endless-loop", &["A | always | x > 1 | | y += 1"]);

    clean("endless-loop", &["A | always | x > high | C", "C | always | x < low | A"]);
    clean("endless-loop", &["A | always | x > 1 | C", "C | always | x <= 1 | A"]);
    clean("endless-loop", &["A | always | x > 1 | C | x -= 1", "C | always | | A"]);
    clean("endless-loop", &["A | always | x > 1 | | x -= 1"]);
    clean("endless-loop", &["A | always | random() < 0.5 | A"]);
    clean("endless-loop", &["* | always | flag | C"]);
    clean("endless-loop", &["C | always | x > 0 | B", "A | always | x > 1 | C", "C | always | | A"]);
    clean("endless-loop", &["A | always | x > 1 | C", "C | always | flag | A"]);
}

#[test]
fn flicker() {
    let pair = |there: &str, back: &str| [format!("A | | {there} | B"), format!("B1 | | {back} | A")];
    let flickering = [
        ("x <= 30", "x > 30"),
        ("x < 30", "x > 30"),
        ("x < 35", "x > 30"),
        ("x <= low", "x > 30"),
        ("x < y", "x >= y"),
        ("", ""),
        ("x < 30 and flag", "x > 30 or not flag"),
        ("flag", "flag"),
    ];
    for (there, back) in flickering {
        flagged("flicker", &pair(there, back).each_ref().map(String::as_str));
    }
    let steady = [
        ("x <= low", "x > high"),
        ("flag", "not flag"),
        ("x <= 0", "x > 0"),
        ("x == 3", "x != 3"),
        ("x < 30", "y > 30"),
        ("x < 30", "held(x > 30, 1)"),
        ("x < 30", "x > 30 and time_in_state > 1"),
        ("chance(1)", "chance(1)"),
        ("x < 30 and flag", "x > 35 or not flag"),
        ("floor(x) < 3", "floor(x) >= 3"),
        ("x < 30", ""),
    ];
    for (there, back) in steady {
        clean("flicker", &pair(there, back).each_ref().map(String::as_str));
    }
    clean("flicker", &["A | | x < 30 | C | x = 100", "C | | x >= 30 | A"]);
    clean("flicker", &["A | | x < 30 | B2", "B1 | | x >= 30 | A"]);
    clean("flicker", &["* | | x < 30 | C", "* | | x >= 30 | A"]);
    clean("flicker", &["A | after 1 | | C", "C | after 1 | | A"]);
    clean("flicker", &["A | | | C", "C | | abs(y) >= y | B", "C | | | A"]);
    let history = r#"["A", {"name": "B", "states": ["B1", {"name": "H", "type": "history"}]}]"#;
    assert_eq!(paths_in(history, "flicker", &["B1 | | | B1", "A | | x > 1 | H", "B | | x > 1 | A"]), [""; 0]);
}

#[test]
fn names_that_lead_nowhere() {
    let rows = ["A | go | flag | B | x = low; raise('goo'); send('a.b')", "B | a.* | | C", "B | done.state.B | | A"];
    assert_eq!(paths_in(NESTED, "unused-variable", &rows), ["vars.y", "params.high"]);
    assert_eq!(paths_in(NESTED, "never-done", &rows), ["transitions[2].on"]);
    let found = check(&machine(NESTED, &rows));
    let unhandled: Vec<_> = found.iter().filter(|it| it.code == "unhandled-event").collect();
    assert!(matches!(unhandled[..], [it] if it.span == Some([16, 19]) && it.fix.as_deref() == Some("go")));
    clean("unhandled-event", &["A | * | | | raise('anything')"]);
}

#[test]
fn errors_come_without_warnings() {
    let found = check(&machine(NESTED, &["A | | false | Bee"]));
    assert_eq!(found.iter().map(|it| it.code).collect::<Vec<_>>(), ["unknown-state"]);
}

#[test]
fn a_variable_that_the_machine_drives_does_not_flicker() {
    let count = |a: &str, b: &str, back: &str| {
        let states = format!(r#"[{{"name": "A", "tick": "{a}"}}, {{"name": "B", "tick": "{b}"}}]"#);
        paths_in(&states, "flicker", &["A | | x >= 3 | B", &format!("B | | {back} | A")]).len()
    };
    assert_eq!(count("x += dt", "x = 0", "x < 3"), 0);
    assert_eq!(count("x += dt", "x = 0", "x < 4"), 0);
    assert_eq!(count("x += dt", "x -= dt", "x < 4"), 1);
    assert_eq!(count("y += dt", "y = 0", "x < 3"), 1);
    let (empty, full) = ("A | | x < 1 | C", "C | | x >= 1 | A");
    clean("flicker", &[empty, full, "A | every 1 | | | x -= 1", "C | after 2 | | | x = 3"]);
    clean("flicker", &[empty, full, "A | shoot | | | x -= 1", "C | loaded | | | x = 3"]);
    clean("flicker", &["C | | | | x = 9", "A | | x < 5 | C", "C | | x < 4 | A"]);
    flagged("flicker", &["C | after 2 | | | x = 9", "A | | x < 5 | C", "C | | x < 4 | A"]);
}

#[test]
fn an_always_row_that_leaves_first_prevents_flicker() {
    clean("flicker", &["A | | x < 30 | B", "B | always | x < 50 | C", "B | | x < 40 | A"]);
    clean("flicker", &["A | | x < 30 | B", "B | | x < 40 | A", "B | always | x < 50 | C"]);
    flagged("flicker", &["A | | x < 30 | B", "B | always | x < 10 | C", "B | | x < 40 | A"]);
}

const WITH_FINAL: &str = r#"[{"name": "Job", "states": ["Work", {"name": "Over", "type": "final"}]}, "Idle"]"#;

fn leaving_final(row: &str) -> Vec<String> {
    paths_in(WITH_FINAL, "leaves-final", &["Work | finish | | Over", row])
}

#[test]
fn a_row_out_of_a_nested_final_state() {
    for row in ["Over | go | | Idle", "Over | | x > 1 | Work", "Over | after 2 | | Idle", "Over | always | flag | Idle"]
    {
        assert_eq!(leaving_final(row), ["transitions[1].from"], "{row}");
    }
    let sound =
        ["Job | done.state.Job | | Idle", "Over | done.state.Job | | Idle", "Job | go | | Idle", "* | go | | Idle"];
    let stays_or_is_dead = ["Over | go | | | x = 1", "Over | every 1 | | | x = 1", "Over | go | false | Idle"];
    for row in sound.into_iter().chain(stays_or_is_dead) {
        assert_eq!(leaving_final(row), [""; 0], "{row}");
    }
}

#[test]
fn the_help_for_a_false_guard_goes_by_what_it_calls() {
    let help = |when: &str| {
        let found = check(&machine(NESTED, &[&format!("A | | {when} | C")]));
        found.into_iter().find(|it| it.code == "never-true").unwrap().help.unwrap().id()
    };
    assert_eq!(help("in('C')"), "check_states_together");
    assert_eq!(help("event.n > 1"), "fields_need_an_event");
    assert_eq!(help("sin(x) > 2"), "never_true.help");
}
