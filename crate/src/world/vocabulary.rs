//! Checks each use of a built-in against its declaration, and resolves the names in it.

use super::built_ins::{self, ALLY, BUILT_INS, BuiltIn, ENEMY, Parameter, Trait};
use super::scene::{Groups, Scene, parse_color};
use crate::compile::{Argument, ArgumentKind, Extension, Form, HostCall, Names, Type, Usage};
use crate::definition::text::quoted;
use crate::definition::{Path, Reader, Variable};
use crate::expr::Problem;

/// One use of a built-in.
#[derive(Debug)]
pub struct Site {
    pub built_in: &'static BuiltIn,
    pub machine: usize,
    pub subject: Subject,
    pub selection: Selection,
    /// Of its route, group, variable or text; or its colour, plus one, or 0 for none.
    pub index: u32,
    pub message: Option<Message>,
}

impl Site {
    pub fn spawns(&self, group: usize) -> bool {
        self.built_in.is(Trait::Spawns) && self.index as usize == group
    }
}

/// What stands as the first argument, where a place or an agent may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Or anything else that is not an agent.
    Point,
    Agent,
    /// The agent's own, which the built-in reads without its being passed.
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
pub struct Message {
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
        let help = format!("Write {signature}.");
        let mut arguments = usage.arguments.iter();
        for &parameter in parameters.iter().filter(|&&parameter| parameter != Parameter::Draw) {
            match arguments.next() {
                Some(argument) if argument.label.is_some() => {
                    return Err(Problem::new("arguments", &argument.span, "this argument takes no label", &help));
                }
                Some(argument) => self.bind(parameter, argument, site, &help)?,
                None if parameter == Parameter::Radius => {}
                None => {
                    let message = format!("{} also needs {}", quoted(usage.name), parameter.describe());
                    return Err(Problem::new("arguments", &usage.span, &message, &help));
                }
            }
        }
        for argument in arguments {
            let refuse = |code, message| Err(Problem::new(code, &argument.span, message, &help));
            let (Some(message), Some(label)) = (&mut site.message, argument.label) else {
                return refuse("arguments", "this argument is one too many");
            };
            if !matches!(argument.kind, ArgumentKind::Value(Type::Number | Type::Boolean)) {
                return refuse("wrong-type", "a field must be a number, true or false");
            }
            if message.labels.iter().any(|earlier| earlier == label) {
                return refuse("duplicate", "this field is written twice");
            }
            message.labels.push(label.to_owned());
        }
        Ok(())
    }

    fn bind(&mut self, parameter: Parameter, argument: &Argument, site: &mut Site, help: &str) -> Result<(), Problem> {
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
                self.find(argument, "group or team", name, &names)?;
                site.selection = Selection::These(scene.groups_named(name));
            }
            (Parameter::OneGroup, Text(name)) => {
                site.index = self.find(argument, "group", name, &scene.group_names())?
            }
            (Parameter::Route, Text(name)) => {
                site.index = self.find(argument, "route", name, &scene.arena.route_names())?
            }
            (Parameter::Event, Text(event)) if !event.is_empty() => {
                site.message = Some(Message { event: (*event).to_owned(), labels: Vec::new() });
            }
            (Parameter::Color, Text("")) => {}
            (Parameter::Color, Text(text)) if let Some(color) = parse_color(text) => site.index = color + 1,
            (Parameter::Text, Text(text)) => site.index = self.texts.intern(text),
            (_, kind) => {
                let found = match kind {
                    Text(text) => format!("the text {}", quoted(text)),
                    Value(kind) | Implied(kind) => kind.describe().to_owned(),
                };
                let message = format!("expected {}, but found {found}", parameter.describe());
                let help = match (parameter, kind) {
                    (Parameter::Place | Parameter::Agent, Text(_)) => {
                        "For a group write nearest('group'), and for a route next_waypoint('route')."
                    }
                    _ => help,
                };
                return Err(Problem::new("wrong-type", &argument.span, &message, help));
            }
        }
        Ok(())
    }

    fn find(&mut self, argument: &Argument, thing: &str, name: &str, names: &[&str]) -> Result<u32, Problem> {
        if let Some(index) = names.iter().position(|known| *known == name) {
            return Ok(index as u32);
        }
        let mut unknown = self.speller.unknown("unknown-name", &Path::ROOT, thing, name, names);
        // The span takes in the quotes.
        unknown.fix = unknown.fix.map(|fix| if fix.contains('\'') { format!("\"{fix}\"") } else { format!("'{fix}'") });
        Err(Problem::at(&argument.span, unknown))
    }
}

fn find(form: Form, name: &str) -> Option<&'static BuiltIn> {
    let any_variable = || BUILT_INS.iter().find(|entry| entry.form == form && entry.is(Trait::AnyVariable));
    built_ins::find(form, name).or_else(any_variable)
}

impl Extension for Vocabulary<'_> {
    fn resolve(&mut self, usage: &Usage) -> Option<Result<HostCall, Problem>> {
        let built_in = find(usage.form, usage.name)?;
        let selection = Selection::These(Groups::default());
        let mut site =
            Site { built_in, machine: self.machine, subject: Subject::Point, selection, index: 0, message: None };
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
        let callee = find(form, callee).filter(|callee| !callee.is_effect)?;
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
    fn describe(self) -> &'static str {
        match self {
            Parameter::Number | Parameter::Radius | Parameter::Draw => "a number",
            Parameter::Boolean => "true or false",
            Parameter::Agent => "an agent",
            Parameter::Place => "a place or an agent",
            Parameter::Group | Parameter::OneGroup => "a group's name in quotes",
            Parameter::Recipient => "an agent, or a group's name in quotes",
            Parameter::Route => "a route's name in quotes",
            Parameter::Event => "an event's name in quotes",
            Parameter::Color => "a colour like '#f80'",
            Parameter::Text => "text in quotes",
        }
    }
}
