//! Names that lead nowhere: `unused-variable`, `unhandled-event` and `never-done`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::machines::Machine;
use crate::analysis::names::mentions::{DONE, Mention, Role, mentions};
use crate::analysis::names::words::NameKind;
use crate::compile::Program;
use crate::definition::{Reader, Value};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::catalogue::{self, analysis as say};
use crate::text::nfc;
use crate::world::scene::{DEFAULT_BAR, Scene};

/// The most dots of one event's name at which a pattern like `a.*` is looked for.
const MOST_STEMS: usize = 64;

pub fn report(document: &Value, machines: &[Machine], warnings: &mut Vec<Diagnostic>) {
    let all = mentions(document, &mut |kind, _| matches!(kind, NameKind::Var | NameKind::Event));
    let (variables, events): (Vec<_>, Vec<_>) = all.iter().partition(|mention| mention.kind == NameKind::Var);
    unused_variables(&variables, Scene::is_scene(document), warnings);
    unhandled_events(&events, warnings);
    let programs: FxHashMap<_, _> = machines.iter().map(|it| (it.name.clone(), &it.program)).collect();
    for event in events.iter().filter(|event| event.role == Role::Handles && event.name.starts_with(DONE)) {
        if let Some(program) = programs.get(&event.machine.map(nfc)) {
            warnings.extend(never_done(event, program));
        }
    }
}

fn at_mention(warning: Diagnostic, mention: &Mention) -> Diagnostic {
    Diagnostic { keys: mention.keys.clone(), span: mention.span, ..warning }
}

fn unused_variables(variables: &[&Mention], in_scene: bool, warnings: &mut Vec<Diagnostic>) {
    let uses = variables.iter().filter(|mention| matches!(mention.role, Role::Reads | Role::Writes));
    let used: FxHashSet<_> = uses.map(|mention| (mention.owner.map(nfc), mention.name.as_str())).collect();
    for mention in variables.iter().filter(|mention| mention.role == Role::Declares) {
        let name = mention.name.as_str();
        let is_used = used.contains(&(mention.owner.map(nfc), name)) || used.contains(&(None, name));
        if !(is_used || in_scene && name == DEFAULT_BAR) {
            warnings.push(at_mention(say::unused_variable(name), mention));
        }
    }
}

fn unhandled_events(events: &[&Mention], warnings: &mut Vec<Diagnostic>) {
    let handlers = events.iter().filter(|event| event.role == Role::Handles);
    let handled: FxHashSet<&str> = handlers.clone().map(|event| event.name.as_str()).collect();
    let mut reader = Reader::default();
    for event in events.iter().filter(|event| event.role == Role::Sends && !handled.contains("*")) {
        let name = event.name.as_str();
        let mut stems = name.match_indices('.').take(MOST_STEMS).map(|(dot, _)| &name[..dot]).chain([name]);
        if handled.contains(name) || stems.any(|stem| handled.contains(format!("{stem}.*").as_str())) {
            continue;
        }
        let unhandled = at_mention(say::unhandled_event(name), event);
        warnings.push(match reader.nearest(name, &mut handlers.clone().map(|event| event.name.as_str())) {
            Some(nearest) if nearest.contains(['\'', '"', '\\', '\n', '*']) => unhandled.help(say::check_spelling()),
            Some(nearest) => unhandled.help(catalogue::definition::did_you_mean(nearest)).fix(nearest),
            None => unhandled,
        });
    }
}

fn never_done(event: &Mention, program: &Program) -> Option<Diagnostic> {
    let name = &event.name[DONE.len()..];
    let never = match program.chart.names.id(name) {
        _ if name.ends_with('*') => return None,
        Some(state) if program.behaviour(state).done.is_some() => return None,
        Some(_) => say::done_without_final,
        None => say::done_without_state,
    };
    Some(at_mention(never(&event.name, name), event))
}
