//! The functions that a machine declares: their names, their stand-ins and their calls.

use std::ops::Range;

use super::Resolver;
use super::cell::{Cell, Timing};
use super::expressions::Found;
use crate::compile::{Builtin, Role, StandIn, Surroundings};
use crate::definition::{Function, Type};
use crate::diagnostic::Path;
use crate::diagnostic::catalogue::compile as say;
use crate::expr::{Argument, is_identifier};

impl<'a> Resolver<'a> {
    /// Checks the names in `functions` and `events`, and gives each function's stand-in.
    pub(super) fn functions(&mut self, machine: &Path) -> Vec<Option<StandIn>> {
        let (definition, functions, events) = (self.definition, machine.key("functions"), machine.key("events"));
        for event in &definition.events {
            self.check_names(&event.fields, &events.key(&event.name), false);
        }
        let mut stand_ins = Vec::new();
        for function in &definition.functions {
            let (name, path) = (function.name.as_str(), functions.key(&function.name));
            if Role::RESERVED.contains(&name) {
                self.reader.report(say::function_is_reserved(name).at(&path));
            } else {
                self.check_name(name, &path, true);
            }
            self.check_names(&function.args, &path.key("args"), true);
            stand_ins.push(self.stand_in(function, &path.key("stand_in")));
        }
        stand_ins
    }

    fn check_names(&mut self, names: &[(String, Type)], path: &Path, stand_alone: bool) {
        names.iter().for_each(|(name, _)| self.check_name(name, &path.key(name), stand_alone));
    }

    /// A field's name does not stand alone: it follows a dot, so it may be `time`.
    fn check_name(&mut self, name: &str, path: &Path, stands_alone: bool) {
        if !is_identifier(name) {
            self.reader.report(say::variable_not_an_identifier(name).at(path));
        } else if stands_alone && Builtin::is_reserved(name) {
            self.reader.report(say::variable_is_built_in(name).at(path));
        }
    }

    fn stand_in(&mut self, function: &'a Function, path: &Path) -> Option<StandIn> {
        let surroundings = Surroundings::of(self.extension);
        if let (Surroundings::Scene, None, Some(kind)) = (surroundings, &function.stand_in, function.returns) {
            self.add_variable(&function.placeholder(), kind);
        }
        let source = function.stand_in.as_deref().filter(|_| surroundings != Surroundings::Game)?;
        let mut cell = Cell::new(self, Some(source), path, Timing::AnyTime);
        cell.stands_for = Some(function);
        match function.returns {
            Some(kind) => cell.expression(kind).map(StandIn::Sense),
            None => Some(StandIn::Action(cell.action())),
        }
    }
}

impl<'a> Cell<'_, 'a> {
    /// The declared function of this name, with its index. A stand-in sees none, so it can't recurse, and it can call
    /// the built-in that its own function hides.
    pub(super) fn function(&self, name: &str) -> Option<(u32, &'a Function)> {
        let functions = if self.stands_for.is_some() { &[][..] } else { &self.machine.definition.functions };
        (0..).zip(functions).find(|(_, function)| function.name == name)
    }

    pub(super) fn declared_call(&mut self, function: &Function, given: &mut [Argument], span: &Range<usize>) -> Found {
        if given.len() != function.args.len() || given.iter().any(|argument| argument.label.is_some()) {
            return self.fail(span, say::wrong_arguments(&function.name, &function.signature()));
        }
        for (argument, &(_, kind)) in given.iter_mut().zip(&function.args) {
            self.require(&mut argument.value, kind);
        }
        self.machine.inlined += self.machine.copies * function.stand_in.as_ref().map_or(0, String::len) as u64;
        function.returns.map_or(Found::Action, Found::Value)
    }
}
