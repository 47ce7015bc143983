use serde::Serialize;

use super::mentions::{Mention, Role, Spot, Subject, named, uses};
use super::vocabulary::{self, Form};
use super::words::{NameKind, escape};
use crate::definition::text::{nfc, quoted};
use crate::definition::{Error, Value};
use crate::diagnostic::Key;
use crate::expr::is_identifier;
use crate::world::scene::Scene;

/// The value at `keys` becomes `text`, or with `is_key` the last key does. Keys are as they were before any edit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Edit {
    pub keys: Vec<Key>,
    pub is_key: bool,
    pub text: String,
}

/// The edits that give the subject a new name and leave the document's behaviour as it was.
pub fn rename(document: &Value, subject: Subject, to: &str) -> Result<Vec<Edit>, Error> {
    let to = nfc(to);
    if to == nfc(subject.name) {
        return Ok(Vec::new());
    }
    refuse_unwritable(document, subject, &to)?;
    let mut found = uses(document, subject);
    // `target.hp` reads the `hp` of any machine, so all that have one must keep the same name for it.
    if subject.kind == NameKind::Var && found.iter().any(|mention| mention.owner.is_none()) {
        found = named(document, subject.kind, subject.name);
    }
    refuse_taken(document, subject, &found, &to)?;
    let same_text = |a: &Mention, b: &Mention| a.keys == b.keys && a.span.is_some() && b.span.is_some();
    Ok(found.chunk_by(same_text).map(|mentions| edit(mentions, &to)).collect())
}

fn edit(mentions: &[Mention], to: &str) -> Edit {
    let Mention { source, keys, spot, .. } = &mentions[0];
    let (mut text, mut done) = (String::new(), 0);
    for mention in mentions {
        let bytes = match &mention.spot {
            Spot::Key => 0..source.len(),
            Spot::Text(start) => *start..source.len(),
            Spot::Code(bytes) => bytes.clone(),
        };
        text.push_str(&source[done..bytes.start]);
        match text.chars().next_back() {
            Some(quote @ ('\'' | '"')) if mention.kind != NameKind::Var => text.push_str(&escape(to, quote)),
            _ => text.push_str(to),
        }
        done = bytes.end;
    }
    Edit { keys: keys.clone(), is_key: *spot == Spot::Key, text: text + &source[done..] }
}

fn refuse_unwritable(document: &Value, subject: Subject, to: &str) -> Result<(), Error> {
    let built_in = || {
        let mut entries = vocabulary::entries(Scene::is_scene(document));
        entries.any(|entry| entry.name == to && matches!(entry.form, Form::Value | Form::Member))
    };
    let (code, problem, help) = match subject.kind {
        _ if to.trim().is_empty() => ("bad-name", "is empty", "Type a name."),
        NameKind::Var if !is_identifier(to) => {
            let help = "Use letters, digits and _, start with a letter, and avoid words like `and` and `if`.";
            ("bad-name", "can't be written in an expression", help)
        }
        NameKind::Var if built_in() => ("reserved", "is built in", "Choose another name."),
        NameKind::Group if vocabulary::SIDES.iter().any(|side| side.0 == to) => {
            ("reserved", "is built in", "Choose another name.")
        }
        NameKind::State | NameKind::Event if to == "*" => ("reserved", "stands for all", "Choose another name."),
        NameKind::Event if subject.name == vocabulary::BULLET_EVENT && vocabulary::shoots(document) => {
            let message = format!("bullets from `shoot` always send {}", quoted(subject.name));
            return Err(Error::new("reserved", &message, "Keep that name."));
        }
        _ => return Ok(()),
    };
    Err(Error::new(code, &format!("the name {} {problem}", quoted(to)), help))
}

fn refuse_taken(document: &Value, subject: Subject, renamed: &[Mention], to: &str) -> Result<(), Error> {
    let declared = || renamed.iter().filter(|mention| mention.role == Role::Declares);
    let clashes = |other: &Mention| match subject.kind {
        NameKind::Event => true,
        // With no list of states, the table's own mentions declare them.
        NameKind::State if declared().next().is_none() => other.row.is_some() && other.is_owned_by(subject.machine),
        NameKind::State | NameKind::Var => {
            other.role == Role::Declares && declared().any(|mention| other.is_owned_by(mention.owner))
        }
        _ => other.role == Role::Declares,
    };
    if !named(document, subject.kind, to).iter().any(clashes) {
        return Ok(());
    }
    Err(Error::new("duplicate", &format!("the name {} is taken", quoted(to)), "Choose another name."))
}
