//! Names that lead nowhere: `unused-variable`, `unhandled-event` and `never-done`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::machines::Machine;
use crate::analysis::mentions::{DONE, Mention, Role, mentions};
use crate::analysis::vocabulary::DEFAULT_BAR;
use crate::analysis::words::NameKind;
use crate::compile::Program;
use crate::definition::text::{nfc, quoted};
use crate::definition::{Diagnostic, Path, Reader, Value};
use crate::world::scene::Scene;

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

fn warning(code: &'static str, mention: &Mention, message: String) -> Diagnostic {
    Diagnostic { span: mention.span, ..Diagnostic::warning(code, &Path::Keys(&mention.keys), message) }
}

fn unused_variables(variables: &[&Mention], in_scene: bool, warnings: &mut Vec<Diagnostic>) {
    let uses = variables.iter().filter(|mention| matches!(mention.role, Role::Reads | Role::Writes));
    let used: FxHashSet<_> = uses.map(|mention| (mention.owner.map(nfc), mention.name.as_str())).collect();
    for mention in variables.iter().filter(|mention| mention.role == Role::Declares) {
        let name = mention.name.as_str();
        let is_used = used.contains(&(mention.owner.map(nfc), name)) || used.contains(&(None, name));
        if !(is_used || in_scene && name == DEFAULT_BAR) {
            let message = format!("{} is not used in any guard or action", quoted(name));
            warnings.push(warning("unused-variable", mention, message).help("Use it, or remove it."));
        }
    }
}

fn unhandled_events(events: &[&Mention], warnings: &mut Vec<Diagnostic>) {
    let handlers = events.iter().filter(|event| event.role == Role::Handles);
    let handled: FxHashSet<&str> = handlers.clone().map(|event| event.name.as_str()).collect();
    let mut reader = Reader::default();
    for event in events.iter().filter(|event| event.role == Role::Sends && !handled.contains("*")) {
        let name = event.name.as_str();
        let mut stems = name.match_indices('.').take(64).map(|(dot, _)| &name[..dot]).chain([name]);
        if handled.contains(name) || stems.any(|stem| handled.contains(format!("{stem}.*").as_str())) {
            continue;
        }
        let unhandled = warning("unhandled-event", event, format!("no row handles the event {}", quoted(name)));
        warnings.push(match reader.nearest(name, &mut handlers.clone().map(|event| event.name.as_str())) {
            Some(nearest) if nearest.contains(['\'', '"', '\\', '\n', '*']) => unhandled.help("Check its spelling."),
            Some(nearest) => unhandled.help(format!("Did you mean {}?", quoted(nearest))).fix(nearest),
            None => unhandled.help("Add a row with it as \"on\". To tell the game instead, write `emit`."),
        });
    }
}

fn never_done(event: &Mention, program: &Program) -> Option<Diagnostic> {
    let name = &event.name[DONE.len()..];
    let help = match program.chart.names.id(name) {
        _ if name.ends_with('*') => return None,
        Some(state) if program.behaviour(state).done.is_some() => return None,
        Some(_) => format!("Give {} a child whose \"type\" is \"final\".", quoted(name)),
        None => format!("There is no state named {}.", quoted(name)),
    };
    Some(warning("never-done", event, format!("the machine never raises {}", quoted(&event.name))).help(help))
}
