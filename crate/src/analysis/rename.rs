use serde::Serialize;

use super::lenient;
use super::names::mentions::{Mention, Placement, Role, Subject, named, uses};
use super::names::vocabulary::{self, Form};
use super::names::words::{NameKind, escape};
use crate::compile::{Builtin, Role as NeedRole};
use crate::definition::Value;
use crate::diagnostic::catalogue::analysis as say;
use crate::diagnostic::{Error, Key};
use crate::expr::is_identifier;
use crate::text::nfc;
use crate::world::built_ins::{ALLY, BULLET_EVENT, ENEMY};
use crate::world::scene::Scene;

/// The value at `keys` becomes `text`, or with `is_key` the last key does. Keys are as they were before any edit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Edit {
    /// Where the value stands.
    pub keys: Vec<Key>,
    /// Whether the last key changes, and not its value.
    pub is_key: bool,
    /// The whole new text.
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
    let Mention { source, keys, placement, .. } = &mentions[0];
    let (mut text, mut done) = (String::new(), 0);
    for mention in mentions {
        let bytes = match &mention.placement {
            Placement::Key => 0..source.len(),
            Placement::Text(start) => *start..source.len(),
            Placement::Code(bytes) => bytes.clone(),
        };
        text.push_str(&source[done..bytes.start]);
        match text.chars().next_back() {
            Some(quote @ ('\'' | '"')) if !matches!(mention.kind, NameKind::Var | NameKind::Function) => {
                text.push_str(&escape(to, quote))
            }
            _ => text.push_str(to),
        }
        done = bytes.end;
    }
    Edit { keys: keys.clone(), is_key: *placement == Placement::Key, text: text + &source[done..] }
}

fn refuse_unwritable(document: &Value, subject: Subject, to: &str) -> Result<(), Error> {
    let is_among =
        |forms: [Form; 2]| vocabulary::entries().any(|entry| entry.name == to && forms.contains(&entry.form));
    // Outside a scene, a variable may hide a sense that the table does not use.
    let built_in = || {
        let is_in_use = Scene::is_scene(document) || !named(document, NameKind::Var, to).is_empty();
        Builtin::is_reserved(to) || is_in_use && is_among([Form::Value, Form::Member])
    };
    let refusal = match subject.kind {
        _ if to.trim().is_empty() => say::new_name_empty(to),
        NameKind::Var | NameKind::Function if !is_identifier(to) => say::new_name_not_an_identifier(to),
        NameKind::Var if built_in() => say::new_name_is_built_in(to),
        NameKind::Function
            if built_in() || is_among([Form::Function, Form::Action]) || NeedRole::RESERVED.contains(&to) =>
        {
            say::new_name_is_built_in(to)
        }
        NameKind::Group if [ENEMY, ALLY].contains(&to) => say::new_name_is_built_in(to),
        NameKind::State | NameKind::Event if to == "*" => say::new_name_is_star(to),
        NameKind::Event if subject.name == BULLET_EVENT && vocabulary::shoots(document) => {
            say::bullet_event_renamed(subject.name)
        }
        _ => return Ok(()),
    };
    Err(refusal.into())
}

fn refuse_taken(document: &Value, subject: Subject, renamed: &[Mention], to: &str) -> Result<(), Error> {
    let declared = || renamed.iter().filter(|mention| mention.role == Role::Declares);
    let clashes = |other: &Mention| match subject.kind {
        NameKind::Event => true,
        // With no list of states, the table's own mentions declare them.
        NameKind::State if declared().next().is_none() => other.row.is_some() && other.is_owned_by(subject.machine),
        NameKind::State | NameKind::Var | NameKind::Function => {
            other.role == Role::Declares && declared().any(|mention| other.is_owned_by(mention.owner))
        }
        _ => other.role == Role::Declares,
    };
    let is_hidden = |mention: &Mention| subject.kind == NameKind::Var && has_argument(document, mention, to);
    if !named(document, subject.kind, to).iter().any(clashes) && !renamed.iter().any(is_hidden) {
        return Ok(());
    }
    Err(say::new_name_taken(to).into())
}

/// Whether the mention is in the stand-in of a function with an argument of this name.
fn has_argument(document: &Value, mention: &Mention, name: &str) -> bool {
    let [.., Key::Name(function), Key::Name(key)] = &mention.keys[..] else { return false };
    let machine = lenient::machine(document, mention.machine).filter(|_| key == "stand_in");
    machine.and_then(|machine| machine.get("functions")?.get(function)?.get("args")?.get(name)).is_some()
}
