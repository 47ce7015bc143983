//! The one grammar of cells, typed and imported.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};
use stateyard::cell_text::{OnCell, read_from, read_on, read_to, write_on, write_states};
use stateyard::formats::{export_rows, import_rows};
use stateyard::{Duration, Row, Trigger};

use crate::support::{document, imported, json_of, refusal};

/// The keys that a typed On cell sets.
fn typed(cell: &str) -> Json {
    let row = match read_on(cell) {
        OnCell::Guard(guard) => Row { when: Some(guard), ..Row::default() },
        OnCell::Trigger(trigger) => Row { trigger, ..Row::default() },
    };
    json_of(&row.to_value())
}

fn sheet(on: &str) -> String {
    format!("from,on,do\nA,\"{}\",n = 1\n", on.replace('"', "\"\""))
}

#[test]
fn an_on_cell_means_the_same_typed_and_imported() {
    for (cell, mut keys) in [
        ("hit", json!({ "on": "hit" })),
        ("hit， 受伤、 miss", json!({ "on": ["hit", "受伤", "miss"] })),
        (r#""yes, please", "say ""hi""", no"#, json!({ "on": ["yes, please", "say \"hi\"", "no"] })),
        (r#"["yes, please", "no"]"#, json!({ "on": ["yes, please", "no"] })),
        (r#""hi" twice"#, json!({ "on": "\"hi\" twice" })),
        ("After 2", json!({ "after": 2 })),
        ("after 2,5 s", json!({ "after": 2.5 })),
        ("after\u{3000}2秒", json!({ "after": 2 })),
        ("after(2)", json!({ "after": 2 })),
        ("EVERY 500ms", json!({ "every": 0.5 })),
        ("every .5", json!({ "every": 0.5 })),
        ("after wait", json!({ "after": "wait" })),
        ("after seconds", json!({ "after": "seconds" })),
        ("after random(1, 3)", json!({ "after": "random(1, 3)" })),
        ("Always", json!({ "always": true })),
        ("Each tick", json!({})),
        ("every frame", json!({})),
        ("매 틱", json!({})),
        ("-", json!({})),
        ("distance(player) < 40", json!({ "when": "distance(player) < 40" })),
        ("when hp<30 and not safe", json!({ "when": "hp<30 and not safe" })),
        (r#""after lunch""#, json!({ "on": "after lunch" })),
        (r#""hp < 30""#, json!({ "on": "hp < 30" })),
        ("after the bell", json!({ "on": "after the bell" })),
        ("afterwards", json!({ "on": "afterwards" })),
        ("search and destroy", json!({ "on": "search and destroy" })),
        ("coin(25)", json!({ "on": "coin(25)" })),
        ("press <Enter>", json!({ "on": "press <Enter>" })),
        ("hit.*", json!({ "on": "hit.*" })),
    ] {
        assert_eq!(typed(cell), keys, "{cell}");
        (keys["from"], keys["do"]) = (json!("A"), json!("n = 1"));
        assert_eq!(imported(&sheet(cell)).definition["transitions"], json!([keys]), "{cell}");
    }
}

#[test]
fn a_slip_in_a_timer_or_guard_does_not_make_an_event() {
    for (cell, key) in [
        ("after", "after"),
        ("after 2 +", "after"),
        ("every 2 minutes", "every"),
        ("after 1,500", "after"),
        ("hp ＜ 30", "when"),
    ] {
        assert!(typed(cell)[key].is_string(), "{cell}");
        assert_eq!(refusal(&sheet(cell), None).path(), "line 2", "{cell}");
    }
}

#[test]
fn an_import_notes_a_cell_that_may_have_been_meant_as_an_event() {
    assert!(imported(&sheet("after lunch")).notes[0].1.contains("is a timer"));
    let guarded = imported("from;on;when;to\nA;gap < 2,5;a or b;B\n");
    assert_eq!(guarded.definition["transitions"][0]["when"], "(gap < 2.5) and (a or b)");
    assert!(guarded.notes[0].1.contains("not an event"));
}

#[test]
fn a_matrix_heading_is_an_on_cell() {
    assert_eq!(
        imported("State,After 2,hp < 1\nIdle,Run,-\nRun,-,Idle\n").definition["transitions"],
        json!([{ "from": "Idle", "after": 2, "to": "Run" }, { "from": "Run", "when": "hp < 1", "to": "Idle" }])
    );
}

#[test]
fn any_is_every_state_and_a_dash_is_none() {
    assert_eq!(read_from("Any State"), ["*"]);
    assert_eq!(read_from("\"Any\""), ["Any"]);
    assert!(read_to(" — ").is_empty());
}

#[test]
fn only_what_needs_quotes_has_them() {
    let names = ["Low health", "say \"hi\"", "a, b", "always", "After", "any"].map(String::from);
    assert_eq!(write_states(&names), r#"Low health, say "hi", "a, b", always, After, "any""#);
    assert_eq!(write_on(&Trigger::On(names.into())), r#"Low health, say "hi", "a, b", "always", "After", any"#);
    assert_eq!(write_on(&Trigger::On(vec!["f(a".into(), "b) < 1".into()])), r#""f(a", "b) < 1""#);
    assert_eq!(write_on(&Trigger::Every(Duration::Expression("tick".into()))), "every \"tick\"");
}

/// Pieces that the grammar, or the file around a cell, gives a meaning.
const PIECES: [&str; 36] = [
    "a",
    "b",
    " ",
    ",",
    "，",
    "、",
    "\"",
    "'",
    "\\",
    "\n",
    "\t",
    "[",
    "]",
    "[\"",
    "\"]",
    "(",
    ")",
    "f(",
    "<",
    "＞",
    "=",
    "-",
    "2",
    ".",
    "s",
    "巡",
    "after",
    "after ",
    "Every ",
    "always",
    "each tick",
    "tick",
    "when ",
    "any",
    "n/a",
    ";",
];

fn hostile() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(&PIECES[..]), 1..5).prop_map(|pieces| pieces.concat())
}

fn names() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(hostile(), 1..4)
}

fn triggers() -> impl Strategy<Value = Trigger> {
    let seconds = prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL | prop::num::f64::POSITIVE | prop::num::f64::ZERO;
    let length = prop_oneof![seconds.prop_map(Duration::Seconds), hostile().prop_map(Duration::Expression)];
    let timer =
        (length, any::<bool>()).prop_map(|(it, once)| if once { Trigger::After(it) } else { Trigger::Every(it) });
    prop_oneof![1 => Just(Trigger::Polled), 1 => Just(Trigger::Always), 9 => names().prop_map(Trigger::On), 9 => timer]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 10_000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_written_cell_reads_back(names in names(), trigger in triggers()) {
        prop_assert_eq!(&read_from(&write_states(&names)), &names);
        prop_assert_eq!(&read_to(&write_states(&names)), &names);
        prop_assert_eq!(read_on(&write_on(&trigger)), OnCell::Trigger(trigger));
    }

    #[test]
    fn exported_names_read_back(from in names(), on in names(), to in names()) {
        let cell = |names: Vec<String>| if names.len() == 1 { json!(names[0]) } else { json!(names) };
        let rows = json!({ "transitions": [{ "from": cell(from), "on": cell(on), "to": cell(to) }] });
        let back = import_rows(&export_rows(&document(&rows)))?;
        prop_assert_eq!(json_of(&back.definition), rows);
    }
}
