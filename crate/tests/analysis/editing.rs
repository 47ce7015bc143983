//! The editor's calls, on whatever may be typed.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use stateyard::Value;
use stateyard::analysis::{NameKind, Remark, Subject, check, complete, highlight, locate, rename, report, uses};

const PIECES: [&str; 30] = [
    "hp", "生命", "e\u{301}", "😀", "'", "\"", "\\", "(", ")", ",", ".", ":", " ", "\n", "\r\n", "\t", "=", "in",
    "raise", "event", "count", "'A'", "1", "//", "{", "}", "[", "and", "，", "\u{feff}",
];

fn typed() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES.to_vec()), 0..12).prop_map(|pieces| pieces.concat())
}

fn machine_with(text: &str) -> Value {
    let row = Value::object([("from", "A".into()), ("do", text.into()), (text, 1.0.into())]);
    let vars = Value::object([("hp", 1.0.into())]);
    Value::object([("vars", vars), ("transitions", Value::List(vec![row]))])
}

fn remarks(text: &str) -> Vec<Remark> {
    let found = Value::from_json(text).map_or_else(|error| error.diagnostics, |document| check(&document));
    let remark = |it: stateyard::Diagnostic| {
        let (severity, code) = ("error".into(), it.code.into());
        Remark {
            severity,
            code,
            path: it.path(),
            span: it.span,
            message: it.message.to_string(),
            help: it.help.map(|help| help.to_string()),
        }
    };
    found.into_iter().map(remark).collect()
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn tokens_are_in_order_and_completions_are_at_the_cursor(text in typed(), key in select(vec!["when", "do", "on"])) {
        let length = text.encode_utf16().count() as u32;
        prop_assert!(highlight(&text).iter().flat_map(|token| token.span).chain([length]).is_sorted());
        for cursor in (0..=text.len()).filter_map(|byte| text.get(..byte)).map(|before| before.encode_utf16().count() as u32) {
            let [start, end] = complete(&machine_with(&text), None, key, &text, cursor).span;
            prop_assert!([start, cursor, end, length].is_sorted());
        }
    }

    #[test]
    fn a_rename_rewrites_each_use_and_nothing_else(text in typed()) {
        let document = machine_with(&text);
        let subject = Subject { kind: NameKind::Var, machine: None, name: "hp" };
        let count = uses(&document, subject).len() - 1;
        let edits = rename(&document, subject, "ζ").unwrap();
        let edited = edits.iter().find(|edit| !edit.is_key).map_or(text.as_str(), |edit| &edit.text);
        prop_assert_eq!(edited.matches('ζ').count(), count);
        prop_assert_eq!(edited.replace('ζ', "hp"), text.clone());
    }

    #[test]
    fn every_diagnostic_has_a_place_and_an_excerpt(text in typed(), is_json: bool) {
        let source = if is_json { machine_with(&text).to_json() } else { text };
        let remarks = remarks(&source);
        for place in locate(&source, &remarks) {
            prop_assert_eq!(place.line as usize, source[..place.bytes.start].matches('\n').count() + 1);
        }
        prop_assert_eq!(report(&source, &remarks, "file", false).matches("--> file").count(), remarks.len());
    }
}

#[test]
fn a_document_on_one_line_gets_a_short_excerpt_and_its_true_column() {
    let source = format!(r#"{{"note": "{}", "states": ["A"], "initial": "B"}}"#, "长".repeat(100_000));
    let text = report(&source, &remarks(&source), "file", false);
    assert!(text.contains("file:1:100042") && text.len() < 1000, "{text}");
}
