//! The analysis exports. Each returns a `Result`: Node 20 can abort in an inlined call that returns a bare `JsValue`.

use serde::Serialize;
use stateyard::Error;
use stateyard::analysis::{self, Mention, NameKind, Remark, Subject};
use stateyard::internals::catalogue as say;
use stateyard::internals::{Path, Reader};
use wasm_bindgen::prelude::*;

use super::values::{Thrown, document, to_js};

#[wasm_bindgen]
pub fn check(input: JsValue) -> Result<JsValue, Thrown> {
    Ok(to_js(&document(input).map_or_else(|error| error.diagnostics, |document| analysis::check(&document))))
}

#[wasm_bindgen]
pub fn tokens(text: &str) -> Result<JsValue, Thrown> {
    Ok(to_js(&analysis::highlight(text)))
}

#[wasm_bindgen]
pub fn completions(
    input: JsValue,
    machine: Option<String>,
    key: &str,
    text: &str,
    cursor: u32,
) -> Result<JsValue, Thrown> {
    Ok(to_js(&analysis::complete(&document(input)?, machine.as_deref(), key, text, cursor)))
}

#[wasm_bindgen]
pub fn uses(input: JsValue, kind: &str, machine: Option<String>, name: &str) -> Result<JsValue, Thrown> {
    #[derive(Serialize)]
    struct Use<'a> {
        path: String,
        #[serde(flatten)]
        mention: Mention<'a>,
    }
    let document = document(input)?;
    let found = analysis::uses(&document, Subject { kind: name_kind(kind)?, machine: machine.as_deref(), name });
    Ok(to_js(&found.into_iter().map(|mention| Use { path: mention.path(), mention }).collect::<Vec<_>>()))
}

#[wasm_bindgen]
pub fn rename(input: JsValue, kind: &str, machine: Option<String>, from: &str, to: &str) -> Result<JsValue, Thrown> {
    let subject = Subject { kind: name_kind(kind)?, machine: machine.as_deref(), name: from };
    Ok(to_js(&analysis::rename(&document(input)?, subject, to)?))
}

#[wasm_bindgen]
pub fn locate(text: &str, diagnostics: JsValue) -> Result<JsValue, Thrown> {
    Ok(to_js(&analysis::locate(text, &remarks(diagnostics)?)))
}

#[wasm_bindgen]
pub fn report(text: &str, diagnostics: JsValue, file: &str, color: bool) -> Result<String, Thrown> {
    Ok(analysis::report(text, &remarks(diagnostics)?, file, color))
}

fn name_kind(word: &str) -> Result<NameKind, Error> {
    let mut reader = Reader::default();
    let index =
        reader.one_of(&word.into(), &Path::ROOT.key("kind"), &NameKind::ALL.map(|kind| kind.0), say::no_kind_of_name);
    reader.finish(NameKind::ALL[index.unwrap_or_default()].1)
}

fn remarks(diagnostics: JsValue) -> Result<Vec<Remark>, Error> {
    let (mut reader, list) = (Reader::default(), document(diagnostics)?);
    let remarks = reader.list(&list, &Path::ROOT.key("diagnostics")).unwrap_or_default().iter().map(Remark::from);
    reader.finish(remarks.collect())
}
