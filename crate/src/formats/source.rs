//! The machine that is to be exported, alone or out of a scene.

use std::borrow::Cow;

use super::code::senses::Senses;
use super::findings::Findings;
use crate::compile::{Chart, Extension, Game, Program};
use crate::definition::{Definition, Reader, Scalar, State, Value, Variable};
use crate::diagnostic::catalogue::formats as say;
use crate::diagnostic::{Error, Key, Path};
use crate::text::nfc;
use crate::world::Compiled;
use crate::world::scene::Scene;

/// A machine, compiled as a game would compile it.
pub struct Chosen<'d> {
    pub program: Program,
    /// Where it stands in the document.
    pub keys: Vec<Key>,
    /// Those of its scene, if it has one.
    machines: Option<&'d [(String, Value)]>,
}

/// A machine, compiled for a format that calls a scene's senses and actions by name.
pub struct Source {
    pub program: Program,
    /// Knows what the machine takes from a scene.
    pub senses: Senses,
}

impl<'d> Chosen<'d> {
    pub fn from(document: &'d Value, wanted: Option<&str>, findings: &mut Findings) -> Result<Self, Error> {
        let Some(machines) = machines(document)? else {
            return Ok(Chosen { program: Program::from_value(document)?, keys: Vec::new(), machines: None });
        };
        // A mistake elsewhere in the scene need not stop this machine, but a newer format must.
        let mut reader = Reader::default();
        let scene = Scene::read(&mut reader, document);
        if let Some(newer) = reader.diagnostics().iter().find(|it| it.code == "newer-format") {
            return Err(newer.clone().into());
        }
        let named = machines.iter().filter(|(_, machine)| !matches!(machine, Value::Text(_)));
        let names: Vec<&str> = named.map(|(name, _)| name.as_str()).collect();
        let (name, section) = (wanted.or(names.first().copied()).unwrap_or_default(), Path::ROOT.key("machines"));
        let Some((name, machine)) = machines.iter().find(|(other, _)| nfc(other) == nfc(name)) else {
            return Err(Reader::default().suggest(say::no_machine_to_export(name).at(&section), name, &names).into());
        };
        findings.note(
            None,
            if names.len() > 1 { say::one_machine_of_several(name) } else { say::machine_without_scene(name) },
        );
        let (path, name, mut reader) = (section.key(name), nfc(name), Reader::default());
        let mut definition = Definition::read(&mut reader, machine, &path).unwrap_or_default();
        if let Some(scene) = &scene {
            tune(&mut definition, scene, &name, findings);
        }
        if definition.root.name.is_empty() {
            definition.root.name = name;
        }
        let program = build(reader, definition, &path, &mut Game::default())?;
        Ok(Chosen { program, keys: path.keys(), machines: Some(machines) })
    }

    pub fn into_source(self) -> Result<Source, Error> {
        let definition = self.program.definition;
        let mut senses = self.machines.map_or_else(|| Senses::alone(&definition), Senses::among);
        let program = build(Reader::default(), definition, &Path::Keys(&self.keys), &mut senses)?;
        Ok(Source { program, senses })
    }
}

fn build(mut reader: Reader, machine: Definition, path: &Path, senses: &mut dyn Extension) -> Result<Program, Error> {
    let program = Program::build(&mut reader, machine, path, senses);
    reader.finish(program.unwrap_or_else(Program::blank))
}

/// Gives the machine the params and variables of the first group that runs it.
fn tune(machine: &mut Definition, scene: &Scene, name: &str, findings: &mut Findings) {
    let runs_it = |index: usize| scene.machines.get(index).is_some_and(|machine| machine.name == name);
    let mut groups = scene.groups.iter().filter(|group| runs_it(group.machine));
    let Some(first) = groups.next() else { return };
    if groups.any(|other| other.vars != first.vars || other.params != first.params) {
        findings.note(None, say::tuned_as_first_group(&first.name));
    }
    let replace = |own: &[Variable], name: &str, value: &mut Scalar| {
        *value =
            own.iter().find(|own| own.name == name && own.value.kind() == value.kind()).map_or(*value, |it| it.value);
    };
    machine.vars.iter_mut().for_each(|var| replace(&first.vars, &var.name, &mut var.value));
    machine.params.iter_mut().for_each(|param| replace(&first.params, &param.name, &mut param.value));
    machine.texts.add_all(&scene.texts);
}

/// Compiles the machine or the whole scene.
pub fn check(document: &Value) -> Result<(), Error> {
    if Scene::is_scene(document) {
        Compiled::from_value(document).map(drop)
    } else {
        Program::from_value(document).map(drop)
    }
}

/// `None` for a bare machine.
fn machines(document: &Value) -> Result<Option<&[(String, Value)]>, Error> {
    let mut reader = Reader::default();
    let machines = document.get("machines").and_then(|machines| reader.entries(machines, &Path::ROOT.key("machines")));
    reader.finish(machines)
}

/// By id, each state as it was written. One that was left to the table is just its name.
pub fn states_of(program: &Program) -> Vec<Cow<'_, State>> {
    let mut states = Vec::new();
    Chart::walk(&program.definition.root, &Path::ROOT, &mut |_, state, _| states.push(Cow::Borrowed(state)));
    let implied = program.chart.names.iter().skip(states.len());
    states.extend(implied.map(|name| Cow::Owned(State { name: name.to_owned(), ..State::default() })));
    states
}
