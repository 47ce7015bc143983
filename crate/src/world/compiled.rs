//! Compiles a scene's machines with its built-ins.

use std::sync::Arc;

use super::built_ins::{Parameter, Trait};
use super::scene::Scene;
use super::vocabulary::{Site, Vocabulary};
use crate::compile::{Names, Program};
use crate::definition::{Reader, Text, Type, Value};
use crate::diagnostic::{Error, Path};

/// A scene with its machines compiled.
#[derive(Debug, Default)]
pub struct Compiled {
    /// As it was written.
    pub scene: Scene,
    /// By machine.
    pub programs: Vec<Arc<Program>>,
    /// Each use of a built-in, in any machine.
    pub(crate) sites: Vec<Site>,
    /// The variables that agents read from one another.
    pub(crate) members: Names,
    /// By member: its type in the first machine that has it.
    pub(crate) member_kinds: Vec<Type>,
    /// The quoted texts that agents say.
    pub(crate) speeches: Vec<Text>,
}

impl Compiled {
    /// Reads and compiles a document, or gives all its mistakes.
    pub fn from_value(value: &Value) -> Result<Compiled, Error> {
        let mut reader = Reader::default();
        let compiled = Compiled::read(&mut reader, value);
        reader.finish(compiled.unwrap_or_default())
    }

    /// Whether the machine, or any if none is given, uses a built-in with this trait.
    pub fn uses(&self, machine: Option<usize>, wanted: Trait) -> bool {
        self.sites.iter().any(|site| machine.is_none_or(|machine| machine == site.machine) && site.built_in.is(wanted))
    }

    /// Whether any machine names this route.
    pub fn uses_route(&self, route: usize) -> bool {
        self.sites
            .iter()
            .any(|site| site.index as usize == route && site.built_in.parameters.contains(&Parameter::Route))
    }

    /// Reports the mistakes of the scene and of all its machines together. It must not be run if there is an error.
    pub fn read(reader: &mut Reader, value: &Value) -> Option<Compiled> {
        let scene = Scene::read(reader, value)?;
        let mut vocabulary = Vocabulary::new(&scene);
        let mut programs = Vec::new();
        for (index, machine) in scene.machines.iter().enumerate() {
            vocabulary.machine = index;
            let program =
                Program::build(reader, machine.definition.clone(), &Path::Keys(&machine.keys), &mut vocabulary);
            programs.push(program.unwrap_or_else(Program::blank));
        }
        let Vocabulary { sites, members, member_kinds, speeches, mut texts, .. } = vocabulary;
        // Text goes from machine to machine, so each must be able to read all of it.
        texts.add_all(&scene.texts);
        programs.iter().for_each(|program| texts.add_all(&program.texts));
        programs.iter_mut().for_each(|program| program.texts.clone_from(&texts));
        let programs = programs.into_iter().map(Arc::new).collect();
        let speeches = speeches.iter().map(Text::of).collect();
        Some(Compiled { scene, programs, sites, members, member_kinds, speeches })
    }
}
