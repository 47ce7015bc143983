//! Checks each use of a built-in against its declaration, and resolves the names in it.

use super::built_ins::{self, ALLY, BUILT_INS, BuiltIn, ENEMY, Parameter, Trait};
use super::scene::{Groups, Scene, parse_color};
use crate::compile::{Argument, ArgumentKind, Extension, Form, HostCall, Names, Type, Usage};
use crate::definition::{Reader, Variable};
use crate::diagnostic::catalogue::world as say;
use crate::diagnostic::catalogue::{compile, definition};
use crate::diagnostic::{Diagnostic, Message};
use crate::expr::Problem;

/// One use of a built-in.
#[derive(Debug)]
pub struct Site {
    pub built_in: &'static BuiltIn,
    /// Its index in [`BUILT_INS`].
    #[cfg_attr(not(feature = "world"), expect(dead_code))]
    pub(crate) entry: usize,
    pub machine: usize,
    pub subject: Subject,
    pub selection: Selection,
    /// Of its route, group, variable or text; or its colour, plus one, or 0 for none.
    pub index: u32,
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
    /// Of the numbers that follow, in order. `within` is the radius, and the others are fields.
    pub labels: Vec<String>,
}

pub struct Vocabulary<'s> {
    scene: &'s Scene,
    /// The one being compiled.
    pub machine: usize,
    pub sites: Vec<Site>,
    pub members: Names,
    pub texts: Names,
    /// Only for its suggestions.
    speller: Reader,
}

impl<'s> Vocabulary<'s> {
    pub fn new(scene: &'s Scene) -> Self {
        let (members, texts) = (Names::default(), Names::default());
        Vocabulary { scene, machine: 0, sites: Vec::new(), members, texts, speller: Reader::default() }
    }

    fn variables(&self) -> impl Iterator<Item = &'s Variable> + use<'s> {
        self.scene.machines.iter().flat_map(|machine| &machine.definition.vars)
    }

    fn check(&mut self, usage: &Usage, site: &mut Site) -> Result<(), Problem> {
        let BuiltIn { parameters, signature, .. } = site.built_in;
        let mut arguments = usage.arguments.iter();
        for &parameter in parameters.iter().filter(|&&parameter| parameter != Parameter::Draw) {
            match arguments.next() {
                Some(argument) if argument.label.is_some() => {
                    return Err(Problem::at(&argument.span, say::argument_takes_no_label(signature)));
                }
                Some(argument) => self.bind(parameter, argument, site)?,
                None if parameter == Parameter::Radius => {}
                None => {
                    let missing = say::argument_missing(usage.name, parameter.term(), signature);
                    return Err(Problem::at(&usage.span, missing));
                }
            }
        }
        for argument in arguments {
            let refuse = |diagnostic| Err(Problem::at(&argument.span, diagnostic));
            let (Some(sent), Some(label)) = (&mut site.sends, argument.label) else {
                return refuse(say::argument_too_many(signature));
            };
            if !matches!(argument.kind, ArgumentKind::Value(Type::Number | Type::Boolean)) {
                return refuse(say::sent_field_of_wrong_type(signature));
            }
            if sent.labels.iter().any(|earlier| earlier == label) {
                return refuse(say::sent_field_twice(signature));
            }
            sent.labels.push(label.to_owned());
        }
        Ok(())
    }

    fn bind(&mut self, parameter: Parameter, argument: &Argument, site: &mut Site) -> Result<(), Problem> {
        use ArgumentKind::{Implied, Text, Value};
        let scene = self.scene;
        match (parameter, &argument.kind) {
            (Parameter::Number | Parameter::Radius, Value(Type::Number))
            | (Parameter::Boolean, Value(Type::Boolean))
            | (Parameter::Place, Value(Type::Place)) => {}
            (Parameter::Agent | Parameter::Place | Parameter::Recipient, Value(Type::Agent)) => {
                site.subject = Subject::Agent
            }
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
            (Parameter::Event, Text(event)) if !event.is_empty() => {
                site.sends = Some(SentEvent { event: (*event).to_owned(), labels: Vec::new() });
            }
            (Parameter::Color, Text("")) => {}
            (Parameter::Color, Text(text)) if let Some(color) = parse_color(text) => site.index = color + 1,
            (Parameter::Text, Text(text)) => site.index = self.texts.intern(text),
            (_, kind) => {
                let found = match kind {
                    Text(text) => definition::the_text(text),
                    Value(kind) | Implied(kind) => kind.term(),
                };
                let mut wrong = say::argument_of_wrong_type(parameter.term(), found, site.built_in.signature);
                if let (Parameter::Place | Parameter::Agent, Text(_)) = (parameter, kind) {
                    wrong = wrong.help(say::name_in_place_of_agent());
                }
                return Err(Problem::at(&argument.span, wrong));
            }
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

/// With its index. The entry for any variable comes after the other members, so it is the last resort.
fn find(form: Form, name: &str) -> Option<(usize, &'static BuiltIn)> {
    let fits = |entry: &BuiltIn| entry.form == form && (entry.name == name || entry.is(Trait::AnyVariable));
    BUILT_INS.iter().enumerate().find(|(_, entry)| fits(entry))
}

impl Extension for Vocabulary<'_> {
    fn resolve(&mut self, usage: &Usage) -> Option<Result<HostCall, Problem>> {
        let (entry, built_in) = find(usage.form, usage.name)?;
        let selection = Selection::These(Groups::default());
        let mut site =
            Site { built_in, entry, machine: self.machine, subject: Subject::Point, selection, index: 0, sends: None };
        let mut returns = built_in.returns;
        if built_in.is(Trait::AnyVariable) {
            let variable = self.variables().find(|variable| variable.name == usage.name)?;
            returns = Some(if variable.value.is_boolean() { Type::Boolean } else { Type::Number });
            site.index = self.members.intern(usage.name);
        }
        Some(self.check(usage, &mut site).map(|()| {
            self.sites.push(site);
            HostCall { site: self.sites.len() as u32 - 1, returns, draws: built_in.draws().into() }
        }))
    }

    fn implied(&self, form: Form, callee: &str, argument: &str) -> Option<Type> {
        // An effect runs later, when these may have changed.
        let callee = find(form, callee).map(|found| found.1).filter(|callee| !callee.is_effect)?;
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

impl Parameter {
    fn term(self) -> Message {
        match self {
            Parameter::Number | Parameter::Radius | Parameter::Draw => definition::a_number(),
            Parameter::Boolean => definition::a_boolean(),
            Parameter::Agent => compile::an_agent(),
            Parameter::Place => say::a_place_or_agent(),
            Parameter::Group | Parameter::OneGroup => say::a_quoted_group(),
            Parameter::Recipient => say::an_agent_or_quoted_group(),
            Parameter::Route => say::a_quoted_route(),
            Parameter::Event => say::a_quoted_event(),
            Parameter::Color => say::a_quoted_color(),
            Parameter::Text => definition::quoted_text(),
        }
    }
}
