//! One guard, action or duration, and the statements in it.

use std::ops::Range;

use super::Resolver;
use super::expressions::Found;
use crate::compile::builtins::Builtin;
use crate::compile::standard::{self, Trait};
use crate::compile::{Form, Surroundings, VariableId};
use crate::definition::Function;
use crate::diagnostic::catalogue::compile as say;
use crate::diagnostic::{Diagnostic, Path};
use crate::expr::{
    Binding, Expr, ExprKind, Operator, Problem, Statement, Target, Type, parse_expression, parse_statements,
};

/// When a cell runs, which decides the functions that it may use.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timing {
    AnyTime,
    /// Once on each tick, so `chance` works.
    EachTick,
    /// That, and `held` works too.
    PolledGuard,
}

pub(super) struct Cell<'c, 'a> {
    pub machine: &'c mut Resolver<'a>,
    pub source: &'c str,
    pub timing: Timing,
    /// The function whose stand-in it is.
    pub stands_for: Option<&'a Function>,
    is_empty: bool,
    path: &'c Path<'c>,
}

impl<'c, 'a> Cell<'c, 'a> {
    pub fn new(machine: &'c mut Resolver<'a>, source: Option<&'c str>, path: &'c Path, timing: Timing) -> Self {
        Self { machine, source: source.unwrap_or_default(), timing, stands_for: None, is_empty: source.is_none(), path }
    }

    pub fn action(mut self) -> Vec<Statement> {
        if self.is_empty {
            return Vec::new();
        }
        let mut statements = self.parsed(parse_statements(self.source)).unwrap_or_default();
        self.statements(&mut statements);
        statements
    }

    pub fn expression(mut self, wanted: Type) -> Option<Expr> {
        if self.is_empty {
            return None;
        }
        let mut expr = self.parsed(parse_expression(self.source))?;
        self.require(&mut expr, wanted);
        Some(expr)
    }

    fn parsed<T>(&mut self, outcome: Result<T, Vec<Problem>>) -> Option<T> {
        outcome.map_err(|problems| problems.into_iter().for_each(|problem| self.report(problem))).ok()
    }

    pub fn report(&mut self, problem: Problem) {
        if !self.machine.reader.is_full() {
            self.machine.reader.report(problem.into_diagnostic(self.path, self.source));
        }
    }

    pub fn fail(&mut self, span: &Range<usize>, diagnostic: Diagnostic) -> Found {
        self.report(Problem::at(span, diagnostic));
        Found::Mistake
    }

    /// The argument, variable or param of this name.
    pub fn variable(&mut self, name: &str) -> Option<(Binding, Type)> {
        let arguments = self.stands_for.map_or(&[][..], |function| &function.args);
        if let Some(index) = arguments.iter().position(|argument| argument.0 == name) {
            return Some((Binding::Argument(index as u32), arguments[index].1));
        }
        let id = self.machine.variables.id(name).or_else(|| self.memory(name))?;
        Some((Binding::Variable(id), self.type_of(id)))
    }

    pub fn type_of(&self, variable: u32) -> Type {
        let Resolver { definition, added, .. } = &*self.machine;
        match VariableId::numbered(variable, definition) {
            VariableId::Param(index) => definition.params[index as usize].value.kind(),
            VariableId::Var(index) => {
                let declared = definition.vars.get(index as usize);
                declared.unwrap_or_else(|| &added[index as usize - definition.vars.len()]).value.kind()
            }
        }
    }

    /// A scene keeps `target`, `goal` and `sender` itself. In a game each becomes a variable when it is first met.
    fn memory(&mut self, name: &str) -> Option<u32> {
        let memory = standard::find(Form::Name, name)?;
        let is_memory = memory.is(Trait::OwnTarget) || memory.is(Trait::OwnGoal) || memory.is(Trait::OwnSender);
        let is_in_game = Surroundings::of(self.machine.extension) != Surroundings::Scene;
        memory.returns.filter(|_| is_memory && is_in_game).map(|kind| self.machine.add_variable(name, kind))
    }

    fn statements(&mut self, statements: &mut [Statement]) {
        for statement in statements {
            match statement {
                Statement::Assign(target, operator, value) => self.assign(target, operator.is_some(), value),
                Statement::If(branches, otherwise) => {
                    for (test, body) in branches {
                        self.require(test, Type::Boolean);
                        self.statements(body);
                    }
                    self.statements(otherwise);
                }
                Statement::Do(expr) => self.perform(expr),
            }
        }
    }

    fn perform(&mut self, expr: &mut Expr) {
        if let Found::Value(_) = self.resolve(expr, Some(Found::Action)) {
            let is_equality = matches!(&expr.kind, ExprKind::Chain(_, rest) if rest[0].0 == Operator::Equal);
            let unused = say::unused_value();
            self.fail(&expr.span, if is_equality { unused.help(say::equals_for_assign()) } else { unused });
        }
    }

    fn assign(&mut self, target: &mut Target, has_operator: bool, value: &mut Expr) {
        let definition = self.machine.definition;
        let is_param = |id: u32| matches!(VariableId::numbered(id, definition), VariableId::Param(_));
        let problem = match self.variable(&target.text) {
            Some((Binding::Argument(_), _)) => say::assigns_argument,
            Some((Binding::Variable(id), _)) if is_param(id) => say::assigns_param,
            Some((_, Type::Boolean)) if has_operator => say::arithmetic_on_boolean,
            Some((_, kind)) if has_operator && kind != Type::Number => {
                return self.expect(Found::Value(kind), &target.span, Type::Number);
            }
            Some((binding, kind)) => {
                target.binding = binding;
                return self.require(value, kind);
            }
            None if Builtin::is_reserved(&target.text) => say::assigns_built_in,
            None if has_operator => {
                let unknown = self.unknown(Form::Assign, &target.text);
                self.fail(&target.span, unknown);
                self.resolve(value, None);
                return;
            }
            None => {
                target.binding = self.extension(Form::Assign, &target.text, &target.span, vec![(None, value)], None).1;
                return;
            }
        };
        self.fail(&target.span, problem(&target.text));
    }
}
