//! Resolves the names in each use of a built-in.

use super::built_ins::{self, ALLY, BuiltIn, ENEMY, Parameter, RADIUS_LABEL, Trait, entry};
use super::scene::{Groups, Scene, parse_color};
use crate::compile::{
    Argument, ArgumentKind, Extension, Form, HostCall, Names, Type, Usage, check_arguments, wrong_argument,
};
use crate::definition::{Reader, Text, Texts, Variable};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::catalogue::compile;
use crate::diagnostic::catalogue::world as say;
use crate::expr::Problem;

/// One use of a built-in.
#[derive(Debug)]
pub struct Site {
    pub built_in: &'static BuiltIn,
    /// Its index in [`BUILT_INS`](built_ins::BUILT_INS).
    #[cfg_attr(not(feature = "world"), expect(dead_code))]
    pub(crate) entry: usize,
    pub machine: usize,
    /// The built-in's; or for `agent.variable`, the variable's.
    #[cfg_attr(not(feature = "world"), expect(dead_code))]
    pub returns: Option<Type>,
    pub subject: Subject,
    pub selection: Selection,
    /// Of its route, group or variable; or its colour, plus one, or 0 for none.
    pub index: u32,
    /// What it says.
    pub quoted: Text,
    pub sends: Option<SentEvent>,
}

impl Site {
    pub fn spawns(&self, group: usize) -> bool {
        self.built_in.is(Trait::Spawns) && self.index as usize == group
    }
}

/// What stands as the first argument, where a place or an agent may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A point, or anything else that is not an agent.
    Point,
    Agent,
    /// The word `goal` or `target`. The built-in reads it from the agent, which saves the engine a call to pass it.
    Goal,
    Target,
}

/// The groups that a quoted name stands for.
#[derive(Clone, Copy, Debug)]
pub enum Selection {
    These(Groups),
    Enemies,
    Allies,
}

#[derive(Debug)]
pub struct SentEvent {
    pub event: String,
    /// Of the values that follow, in order. `within` is the radius, and the others are fields.
    pub labels: Vec<SentField>,
}

#[derive(Debug)]
pub struct SentField {
    pub name: String,
    pub kind: Type,
    /// Its value if that is quoted text, which the engine does not pass.
    pub quoted: Option<Text>,
}

pub struct Vocabulary<'s> {
    scene: &'s Scene,
    /// The one being compiled.
    pub machine: usize,
    pub sites: Vec<Site>,
    pub members: Names,
    pub member_kinds: Vec<Type>,
    pub speeches: Names,
    /// Quoted text that is sent.
    pub texts: Texts,
    /// Only for its suggestions.
    speller: Reader,
}

impl<'s> Vocabulary<'s> {
    pub fn new(scene: &'s Scene) -> Self {
        let (sites, members, member_kinds, speeches, texts, speller) = Default::default();
        Vocabulary { scene, machine: 0, sites, members, member_kinds, speeches, texts, speller }
    }

    fn variables(&self) -> impl Iterator<Item = &'s Variable> + use<'s> {
        self.scene.machines.iter().flat_map(|machine| &machine.definition.vars)
    }

    fn check(&mut self, usage: &Usage, site: &mut Site) -> Result<(), Problem> {
        check_arguments(site.built_in, usage)?;
        let mut arguments = usage.arguments.iter();
        for (parameter, argument) in site.built_in.written().zip(&mut arguments) {
            self.bind(parameter, argument, site)?;
        }
        let Some(sent) = &mut site.sends else { return Ok(()) };
        for argument in arguments {
            let (name, kind) = (argument.label.unwrap_or_default(), argument.kind.kind());
            if name != RADIUS_LABEL && !self.scene.can_receive(&sent.event, name, kind) {
                return Err(Problem::at(&argument.span, compile::field_not_declared(&sent.event, name, kind.word())));
            }
            let quoted = if let ArgumentKind::Text(text) = argument.kind { Some(self.texts.add(text)) } else { None };
            sent.labels.push(SentField { name: name.to_owned(), kind, quoted });
        }
        Ok(())
    }

    fn bind(&mut self, parameter: Parameter, argument: &Argument, site: &mut Site) -> Result<(), Problem> {
        use ArgumentKind::{Implied, Text, Value};
        let scene = self.scene;
        match (parameter, &argument.kind) {
            (_, Value(Type::Agent)) => site.subject = Subject::Agent,
            (_, Implied(Type::Place)) => site.subject = Subject::Goal,
            (_, Implied(_)) => site.subject = Subject::Target,
            (Parameter::Group | Parameter::Recipient, Text(ENEMY)) => site.selection = Selection::Enemies,
            (Parameter::Group | Parameter::Recipient, Text(ALLY)) => site.selection = Selection::Allies,
            (Parameter::Group | Parameter::Recipient, Text(name)) => {
                let mut names = scene.group_and_team_names();
                names.extend([ENEMY, ALLY]);
                self.find(argument, say::no_group_or_team, name, &names)?;
                site.selection = Selection::These(scene.groups_named(name));
            }
            (Parameter::OneGroup, Text(name)) => {
                site.index = self.find(argument, say::no_group, name, &scene.group_names())?
            }
            (Parameter::Route, Text(name)) => {
                site.index = self.find(argument, say::no_route, name, &scene.arena.route_names())?
            }
            (Parameter::Event, Text(event)) => {
                site.sends = Some(SentEvent { event: (*event).to_owned(), labels: Vec::new() });
            }
            (Parameter::Color, Text("")) => {}
            (Parameter::Color, Text(text)) if let Some(color) = parse_color(text) => site.index = color + 1,
            (Parameter::Color, _) => return Err(wrong_argument(site.built_in, parameter, argument)),
            (Parameter::Text, Text(text)) => {
                self.speeches.intern(text);
                site.quoted = self.texts.add(text);
            }
            _ => {}
        }
        Ok(())
    }

    fn find(
        &mut self,
        argument: &Argument,
        unknown: fn(&str) -> Diagnostic,
        name: &str,
        names: &[&str],
    ) -> Result<u32, Problem> {
        if let Some(index) = names.iter().position(|known| *known == name) {
            return Ok(index as u32);
        }
        let mut unknown = self.speller.suggest(unknown(name), name, names);
        // The span takes in the quotes.
        unknown.fix = unknown.fix.map(|fix| if fix.contains('\'') { format!("\"{fix}\"") } else { format!("'{fix}'") });
        Err(Problem::at(&argument.span, unknown))
    }
}

impl Extension for Vocabulary<'_> {
    fn resolve(&mut self, usage: &Usage) -> Option<Result<HostCall, Problem>> {
        let (entry, built_in) = entry(usage.form, usage.name)?;
        let (mut returns, mut index) = (built_in.returns, 0);
        if built_in.is(Trait::AnyVariable) {
            let kind = self.variables().find(|variable| variable.name == usage.name)?.value.kind();
            (returns, index) = (Some(kind), self.members.intern(usage.name));
            self.member_kinds.resize(self.members.len(), kind);
        }
        let (machine, subject, selection) = (self.machine, Subject::Point, Selection::These(Groups::default()));
        let mut site =
            Site { built_in, entry, machine, returns, subject, selection, index, quoted: Text::default(), sends: None };
        Some(self.check(usage, &mut site).map(|()| {
            self.sites.push(site);
            HostCall { site: self.sites.len() as u32 - 1, returns, draws: built_in.draws().into() }
        }))
    }

    fn implied(&self, form: Form, callee: &str, argument: &str) -> Option<Type> {
        // An effect runs later, when these may have changed.
        let callee = entry(form, callee).map(|found| found.1).filter(|callee| !callee.is_effect)?;
        let argument = built_ins::find(Form::Name, argument)?;
        match callee.parameters.first()? {
            Parameter::Place if argument.is(Trait::OwnGoal) => Some(Type::Place),
            Parameter::Place | Parameter::Agent if argument.is(Trait::OwnTarget) => Some(Type::Agent),
            _ => None,
        }
    }

    fn names(&self, form: Form) -> Vec<&str> {
        let mut names = Vec::new();
        for entry in built_ins::named().filter(|entry| entry.form == form) {
            names.push(entry.name);
        }
        if form == Form::Member {
            self.variables().for_each(|variable| names.push(&variable.name));
        }
        names
    }
}
