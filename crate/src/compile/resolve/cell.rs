//! One guard, action or duration, and the statements in it.

use std::ops::Range;

use super::Resolver;
use super::expressions::Found;
use crate::compile::builtins::Builtin;
use crate::compile::{Form, VariableId};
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
    path: &'c Path<'c>,
}

impl<'c, 'a> Cell<'c, 'a> {
    pub fn action(
        machine: &'c mut Resolver<'a>,
        source: Option<&'c str>,
        path: &'c Path,
        timing: Timing,
    ) -> Vec<Statement> {
        let Some(source) = source else { return Vec::new() };
        let mut cell = Self { machine, source, timing, path };
        let mut statements = cell.parsed(parse_statements(source)).unwrap_or_default();
        cell.statements(&mut statements);
        statements
    }

    pub fn expression(
        machine: &'c mut Resolver<'a>,
        source: &'c str,
        path: &'c Path,
        timing: Timing,
        wanted: Type,
    ) -> Option<Expr> {
        let mut cell = Self { machine, source, timing, path };
        let mut expr = cell.parsed(parse_expression(source))?;
        cell.require(&mut expr, wanted);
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

    /// The number and type of the variable or param of this name.
    pub fn variable(&self, name: &str) -> Option<(u32, Type)> {
        let (id, definition) = (self.machine.variables.id(name)?, self.machine.definition);
        let is_boolean = VariableId::numbered(id, definition).declared(definition).is_boolean();
        Some((id, if is_boolean { Type::Boolean } else { Type::Number }))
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
        if let Found::Value(_) = self.resolve(expr) {
            let is_equality = matches!(&expr.kind, ExprKind::Chain(_, rest) if rest[0].0 == Operator::Equal);
            let unused = say::unused_value();
            self.fail(&expr.span, if is_equality { unused.help(say::equals_for_assign()) } else { unused });
        }
    }

    fn assign(&mut self, target: &mut Target, has_operator: bool, value: &mut Expr) {
        let is_param = |id: u32| matches!(VariableId::numbered(id, self.machine.definition), VariableId::Param(_));
        let problem = match self.variable(&target.text) {
            Some((id, _)) if is_param(id) => say::assigns_param,
            Some((_, Type::Boolean)) if has_operator => say::arithmetic_on_boolean,
            Some((id, kind)) => {
                target.binding = Binding::Variable(id);
                return self.require(value, kind);
            }
            None if Builtin::is_reserved(&target.text) => say::assigns_built_in,
            None if has_operator => {
                self.unknown(Form::Assign, &target.text, &target.span);
                self.resolve(value);
                return;
            }
            None => {
                target.binding = self.extension(Form::Assign, &target.text, &target.span, vec![(None, value)]).1;
                return;
            }
        };
        self.fail(&target.span, problem(&target.text));
    }
}
