//! The machine that is to be exported, alone or out of a scene.

use std::borrow::Cow;

use super::code::senses::Senses;
use super::findings::Findings;
use crate::compile::{Chart, Program};
use crate::definition::{Definition, Reader, State, Value};
use crate::diagnostic::catalogue::formats as say;
use crate::diagnostic::{Error, Path};
use crate::text::nfc;
use crate::world::Compiled;
use crate::world::scene::Scene;

pub struct Source {
    pub program: Program,
    /// Knows what the machine takes from a scene.
    pub senses: Senses,
}

impl Source {
    pub fn choose(document: &Value, wanted: Option<&str>, findings: &mut Findings) -> Result<Source, Error> {
        let Some(machines) = machines(document)? else { return Source::compile(document, None, Senses::new(true)) };
        // A mistake elsewhere in the scene need not stop this machine, but a newer format must.
        let problems = check(document).err().map(|error| error.diagnostics).unwrap_or_default();
        if let Some(newer) = problems.into_iter().find(|it| it.code == "newer-format") {
            return Err(newer.into());
        }
        let named = machines.iter().filter(|(_, machine)| !matches!(machine, Value::Text(_)));
        let names: Vec<&str> = named.map(|(name, _)| name.as_str()).collect();
        let name = wanted.or(names.first().copied()).unwrap_or_default();
        let Some((name, machine)) = machines.iter().find(|(other, _)| nfc(other) == nfc(name)) else {
            let unknown = say::no_machine_to_export(name).at(&Path::ROOT.key("machines"));
            return Err(Reader::default().suggest(unknown, name, &names).into());
        };
        findings.note(
            None,
            if names.len() > 1 { say::one_machine_of_several(name) } else { say::machine_without_scene(name) },
        );
        Source::compile(machine, Some(name), Senses::among(machines))
    }

    fn compile(machine: &Value, name: Option<&str>, mut senses: Senses) -> Result<Source, Error> {
        let section = Path::ROOT.key("machines");
        let path = name.map_or(Path::ROOT, |name| section.key(name));
        let mut reader = Reader::default();
        let program = Definition::read(&mut reader, machine, &path).and_then(|mut definition| {
            if definition.root.name.is_empty() {
                definition.root.name = nfc(name.unwrap_or_default());
            }
            if name.is_none() {
                senses = Senses::alone(&definition);
            }
            Program::build(&mut reader, definition, &path, &mut senses)
        });
        reader.finish(Source { program: program.unwrap_or_else(Program::blank), senses })
    }
}

/// Compiles the machine or the whole scene.
pub fn check(document: &Value) -> Result<(), Error> {
    if Scene::is_scene(document) {
        Compiled::from_value(document).map(drop)
    } else {
        Source::compile(document, None, Senses::new(true)).map(drop)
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
