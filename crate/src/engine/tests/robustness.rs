//! No text makes a reader panic, and no damage to a snapshot gets past it.

use crate::definition::{Definition, Value};
use crate::engine::{NoHost, Saved, seal, unseal};
use crate::{Crowd, Machine, Program, Snapshot};
use proptest::prelude::*;

use super::generate::{compile, config, machines};

const PIECES: &[&str] = &[
    "x", "flag", "距离", "é", "e\u{301}", "1", "0.5", "1e", ".", "event", "dt", "in", "held", "min", "random", "send",
    "emit", "(", ")", "{", "}", ",", ":", ";", "?", "\n", " ", "'", "\"", "'A'", "\\", "=", "==", "+", "+=", "-", "*",
    "<", "!", "and", "or", "not", "if", "else", "true", "//", "（", "’", "😀", "\u{200b}",
];

fn soup() -> impl Strategy<Value = String> {
    prop_oneof![
        prop::collection::vec(prop::sample::select(PIECES), 0..14).prop_map(|pieces| pieces.concat()),
        ".{0,20}"
    ]
}

/// Runs what compiles, and checks that the spans of what does not lie within `source`.
fn try_out(json: &str, source: &str) {
    match Program::from_json(json) {
        Ok(program) => {
            if let Ok(mut machine) = Machine::new(program, 1) {
                let _ = (machine.explain(None), machine.tick(0.5), machine.send("a", &[]), machine.explain(Some("a")));
            }
        }
        Err(error) => {
            for [start, end] in error.diagnostics.iter().filter_map(|diagnostic| diagnostic.span) {
                assert!(start <= end && end as usize <= source.encode_utf16().count(), "{error}");
            }
            assert!(error.diagnostics.iter().all(|diagnostic| diagnostic.help.is_some()), "{error}");
        }
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn any_text_in_any_cell(text in soup(), key in prop::sample::select(&["when", "do", "after", "on", "to"][..])) {
        let cell = Value::from(text.as_str()).to_json();
        try_out(&format!(r#"{{"vars": {{"x": 1, "flag": true}}, "transitions": [{{"from": "A", "{key}": {cell}}}]}}"#), &text);
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn any_edit_of_a_document(json in machines(), at in any::<prop::sample::Index>(), cut in 0..12usize, text in soup()) {
        let at = at.index(json.len());
        let edited = [&json[..at], &text, &json[(at + cut).min(json.len())..]].concat();
        try_out(&edited, &edited);
    }

    #[test]
    fn a_definition_reads_back_as_it_was_written(json in machines()) {
        let definition = Definition::from_value(&Value::from_json(&json)?)?;
        prop_assert_eq!(definition.to_value().to_json(), json);
    }

    #[test]
    fn a_changed_byte_is_refused(json in machines(), at in any::<prop::sample::Index>(), flip in 1..=255u8) {
        let mut crowd = Crowd::new(compile(&json), 1);
        let _ = (crowd.add(3, &[]), crowd.tick(0.3));
        let mut bytes = seal(1, &crowd.save()?)?;
        let at = at.index(bytes.len());
        bytes[at] ^= flip;
        let error = crowd.resume(&Snapshot::new("crowd", &bytes)?).unwrap_err();
        prop_assert_eq!(error.diagnostics[0].code, "snapshot");

        // With the checksum made right again it may be taken, but must then run.
        let end = bytes.len() - 4;
        let checksum = adler2::adler32_slice(&bytes[..end]);
        bytes[end..].copy_from_slice(&checksum.to_le_bytes());
        if let Ok(saved) = unseal::<Saved>(1, &bytes) {
            let _ = (crowd.with(&mut NoHost).restore(&saved), crowd.tick(0.3), crowd.add(1, &[]), crowd.save());
        }
    }
}
