//! Names that the language itself does not have: the standard senses and actions, or else unknown.

use std::ops::Range;

use super::cell::Cell;
use super::expressions::Found;
use crate::compile::standard::{self, Parameter};
use crate::compile::{Argument, ArgumentKind, BUILTINS, Builtin, Form, HostCall, Usage};
use crate::diagnostic::catalogue::compile as say;
use crate::diagnostic::{self, Diagnostic, Message};
use crate::expr::{Binding, Expr, ExprKind, Name, Type};

impl Cell<'_, '_> {
    /// Resolves each labelled or plain argument, and then asks the extension about the name.
    pub(super) fn extension(
        &mut self,
        form: Form,
        name: &str,
        span: &Range<usize>,
        given: Vec<(Option<&Name>, &mut Expr)>,
        expected: Option<Found>,
    ) -> (Found, Binding) {
        let (count, mut arguments) = (given.len(), Vec::new());
        let parameters = standard::entry(form, name).map_or(&[][..], |entry| entry.1.parameters);
        for (index, (label, expr)) in given.into_iter().enumerate() {
            let (label, span) = (label.map(|label| label.text.as_str()), expr.span.clone());
            let callee = arguments.is_empty().then_some((form, name));
            let parameter = parameters.get(index).copied();
            arguments.extend(self.argument(expr, callee, parameter).map(|kind| Argument { label, kind, span }));
        }
        // A known name with a bad argument has had its message. An unknown one still needs its own.
        if arguments.len() < count && (form == Form::Member || self.machine.extension.names(form).contains(&name)) {
            return (Found::Mistake, Binding::None);
        }
        let likely = self.likely_type(name, expected);
        match self.machine.extension.resolve(&Usage { form, name, arguments: &arguments, span: span.clone(), likely }) {
            Some(Ok(HostCall { site, returns, draws })) => {
                (returns.map_or(Found::Action, Found::Value), Binding::Host { site, draws })
            }
            Some(Err(problem)) => {
                self.report(problem);
                (Found::Mistake, Binding::None)
            }
            None if self.machine.reader.is_full() => (Found::Mistake, Binding::None),
            None => {
                let unknown = self.unknown(form, name);
                let unknown = if form == Form::Call { with_signature(unknown, &arguments, expected) } else { unknown };
                (self.fail(span, unknown), Binding::None)
            }
        }
    }

    /// Of another agent's variable: what its place calls for, or else what this machine's own of that name is.
    fn likely_type(&self, name: &str, expected: Option<Found>) -> Type {
        match (expected, self.machine.variables.id(name).map(|id| self.type_of(id))) {
            (Some(Found::Value(Type::Place)), Some(Type::Agent)) => Type::Agent,
            (Some(Found::Value(kind)), _) | (_, Some(kind)) => kind,
            _ => Type::Number,
        }
    }

    /// `callee` is given for a first argument. `None` if the argument has a mistake.
    fn argument<'e>(
        &mut self,
        expr: &'e mut Expr,
        callee: Option<(Form, &str)>,
        parameter: Option<Parameter>,
    ) -> Option<ArgumentKind<'e>> {
        if expr.text().is_some() {
            return expr.text().map(ArgumentKind::Text);
        }
        if let (ExprKind::Name(name), Some((form, callee))) = (&expr.kind, callee)
            && self.variable(name).is_none()
            && let Some(kind) = self.machine.extension.implied(form, callee, name)
        {
            (expr.binding, expr.gives) = (Binding::Implied, Some(kind));
            return Some(ArgumentKind::Implied(kind));
        }
        match self.resolve(expr, parameter.map(|parameter| Found::Value(parameter.kinds()[0]))) {
            Found::Value(kind) => Some(ArgumentKind::Value(kind)),
            other => {
                self.expect(other, &expr.span, Type::Number);
                None
            }
        }
    }

    pub(super) fn unknown(&mut self, form: Form, name: &str) -> Diagnostic {
        let mut unknown = self.suggestion(form, name);
        if name.contains(|letter| matches!(letter, 'Ａ'..='ｚ' | '０'..='９')) {
            unknown.help = Some(say::type_half_width());
        } else if unknown.fix.is_none() {
            unknown.help = self.likely_cause(form, name).or(unknown.help);
        }
        unknown
    }

    /// That there is no such name, with the nearest of all that may be written in this form.
    fn suggestion(&mut self, form: Form, name: &str) -> Diagnostic {
        let arguments = self.stands_for.iter().flat_map(|function| &function.args).map(|argument| argument.0.as_str());
        let variables = arguments.chain(self.machine.variables.iter().filter(|name| !name.ends_with(')')));
        let mut theirs = self.machine.extension.names(form);
        if form == Form::Call && self.stands_for.is_none() {
            self.machine.definition.functions.iter().for_each(|function| theirs.push(&function.name));
        }
        let ours = BUILTINS.iter().filter(|it| it.is_function() == (form == Form::Call)).map(Builtin::name);
        let ours: Vec<&str> = ours.collect();
        let (unknown, candidates): (_, Vec<&str>) = match form {
            Form::Name => (say::no_variable(name), [variables.collect(), theirs, ours, vec!["true", "false"]].concat()),
            Form::Assign => (say::no_variable(name), [variables.collect(), theirs].concat()),
            Form::Call => (say::no_function(name), [theirs, ours].concat()),
            Form::Member => (say::no_member(name), theirs),
        };
        self.machine.reader.suggest(unknown, name, &candidates)
    }

    /// A help for a name that is no slip for another.
    fn likely_cause(&self, form: Form, name: &str) -> Option<Message> {
        match form {
            Form::Name if self.machine.chart.names.id(name).is_some() => Some(say::test_with_in(name)),
            Form::Name | Form::Assign => Some(say::declare_variable()),
            _ if self.machine.extension.names(Form::Call).is_empty() => Some(say::only_in_a_scene()),
            Form::Call if self.stands_for.is_none() => Some(say::declare_function()),
            Form::Call | Form::Member => None,
        }
    }
}

/// Adds the `types` of the arguments and what it `returns`, with which an editor can offer to declare the function.
fn with_signature(unknown: Diagnostic, arguments: &[Argument], expected: Option<Found>) -> Diagnostic {
    let word = |word: &str| diagnostic::Argument::Text(word.to_owned());
    let returns = match expected {
        Some(Found::Action) => "",
        Some(Found::Value(kind)) => kind.word(),
        _ => Type::Number.word(),
    };
    let types = arguments.iter().map(|argument| word(argument.kind.kind().word())).collect();
    unknown.detail("types", diagnostic::Argument::List(types)).detail("returns", word(returns))
}
