use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::diagnostic::english::Gap;

/// An entry as it is written in its file.
pub struct Listing {
    pub id: &'static str,
    pub kind: &'static str,
    pub parameters: &'static [&'static str],
    /// A phrase's text; or a problem's code, its message and perhaps its help.
    pub texts: &'static [&'static str],
}

fn listings() -> impl Iterator<Item = &'static Listing> {
    let areas = [
        analysis::LISTINGS,
        bindings::LISTINGS,
        compile::LISTINGS,
        definition::LISTINGS,
        engine::LISTINGS,
        expr::LISTINGS,
        formats::LISTINGS,
        world::LISTINGS,
    ];
    areas.into_iter().flatten()
}

fn gaps(template: &str) -> impl Iterator<Item = Gap<'_>> {
    template.split('{').skip(1).filter_map(Gap::read).map(|(gap, _)| gap)
}

/// All the Rust in a folder, but for tests and the catalogue itself.
fn source_in(folder: &Path) -> String {
    let read = |path: &Path| match path.file_name().and_then(|name| name.to_str()).unwrap() {
        "catalogue" | "tests" | "tests.rs" | "target" => String::new(),
        _ if path.is_dir() => source_in(path),
        name if name.ends_with(".rs") => std::fs::read_to_string(path).unwrap(),
        _ => String::new(),
    };
    folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn no_two_entries_share_an_id() {
    let mut seen = BTreeSet::new();
    let repeated: Vec<_> = listings().map(|listing| listing.id).filter(|id| !seen.insert(*id)).collect();
    assert_eq!(repeated, [""; 0]);
}

#[test]
fn every_entry_is_used() {
    let source = source_in(Path::new(env!("CARGO_MANIFEST_DIR")));
    let words = source.split(|letter: char| !(letter.is_alphanumeric() || matches!(letter, '_' | ':')));
    let names_an_entry = |word: &&str| word.starts_with("say") || word.contains("catalogue::");
    let used: BTreeSet<_> = words.filter(names_an_entry).filter_map(|word| word.rsplit("::").next()).collect();
    let unused: Vec<_> = listings().map(|listing| listing.id).filter(|id| !used.contains(id)).collect();
    assert_eq!(unused, [""; 0], "an entry is called as `say::id` or `catalogue::area::id`");
}

#[test]
fn the_gaps_of_an_entry_are_its_parameters() {
    for Listing { id, parameters, texts, .. } in listings() {
        let gaps: Vec<Gap> = texts.iter().flat_map(|text| gaps(text)).collect();
        let names: BTreeSet<_> = gaps.iter().map(|gap| gap.name).collect();
        assert_eq!(names, parameters.iter().copied().collect(), "{id}");
        for style in gaps.iter().flat_map(|gap| gap.styles.split_terminator(':')) {
            assert!(["quoted", "code", "and", "or", "arrows"].contains(&style), "{id} has the style {style}");
        }
    }
}

#[test]
fn a_problem_has_a_code_a_clause_and_whole_sentences() {
    for Listing { id, texts, .. } in listings().filter(|listing| listing.kind != "phrase") {
        let [code, message, help @ ..] = texts else { panic!("{id} lacks a message") };
        assert!(code.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-'), "{id} has the code {code}");
        assert!(!message.ends_with('.'), "the message of {id} ends with a full stop");
        assert!(help.iter().all(|help| help.ends_with(['.', '?', '}'])), "the help of {id} is not a sentence");
    }
}

#[test]
fn templates_are_filled_in() {
    assert_eq!(definition::choose_from(&["a", "b"]).to_string(), r#"Choose from "a", "b"."#);
    assert_eq!(definition::did_you_mean("{name}").to_string(), r#"Did you mean "{name}"?"#);
    assert_eq!(definition::json_empty(1, 2).help.unwrap().to_string(), "Start with {.");
    let wrong = definition::wrong_type(definition::a_list(), definition::the_text(&"x".repeat(61)));
    let cut = "x".repeat(60);
    assert_eq!(wrong.to_string(), format!("expected a list, but found the text \"{cut}…\". Write a list here."));
}
