//! Names that the language itself does not have: a scene's, or else unknown.

use std::ops::Range;

use super::cell::Cell;
use super::expressions::Found;
use crate::compile::{Argument, ArgumentKind, BUILTINS, Builtin, Form, HostCall, Usage};
use crate::diagnostic::catalogue::compile as say;
use crate::diagnostic::{Diagnostic, Message};
use crate::expr::{Binding, Expr, ExprKind, Name, Type};

impl Cell<'_, '_> {
    /// Resolves each labelled or plain argument, and then asks the extension about the name.
    pub(super) fn extension(
        &mut self,
        form: Form,
        name: &str,
        span: &Range<usize>,
        given: Vec<(Option<&Name>, &mut Expr)>,
    ) -> (Found, Binding) {
        let (count, mut arguments) = (given.len(), Vec::new());
        for (label, expr) in given {
            let (label, span) = (label.map(|label| label.text.as_str()), expr.span.clone());
            let callee = arguments.is_empty().then_some((form, name));
            arguments.extend(self.argument(expr, callee).map(|kind| Argument { label, kind, span }));
        }
        // A known name with a bad argument has had its message. An unknown one still needs its own.
        if arguments.len() < count && (form == Form::Member || self.machine.extension.names(form).contains(&name)) {
            return (Found::Mistake, Binding::None);
        }
        match self.machine.extension.resolve(&Usage { form, name, arguments: &arguments, span: span.clone() }) {
            Some(Ok(HostCall { site, returns, draws })) => {
                (returns.map_or(Found::Action, Found::Value), Binding::Host { site, draws })
            }
            Some(Err(problem)) => {
                self.report(problem);
                (Found::Mistake, Binding::None)
            }
            None => (self.unknown(form, name, span), Binding::None),
        }
    }

    /// `callee` is given for a first argument. `None` if the argument has a mistake.
    fn argument<'e>(&mut self, expr: &'e mut Expr, callee: Option<(Form, &str)>) -> Option<ArgumentKind<'e>> {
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
        match self.resolve(expr) {
            Found::Value(kind) => Some(ArgumentKind::Value(kind)),
            other => {
                self.expect(other, &expr.span, Type::Number);
                None
            }
        }
    }

    pub(super) fn unknown(&mut self, form: Form, name: &str, span: &Range<usize>) -> Found {
        if self.machine.reader.is_full() {
            return Found::Mistake;
        }
        let mut unknown = self.suggestion(form, name);
        if name.contains(|letter| matches!(letter, 'Ａ'..='ｚ' | '０'..='９')) {
            unknown.help = Some(say::type_half_width());
        } else if unknown.fix.is_none() {
            unknown.help = self.likely_cause(form, name).or(unknown.help);
        }
        self.fail(span, unknown)
    }

    /// That there is no such name, with the nearest of all that may be written in this form.
    fn suggestion(&mut self, form: Form, name: &str) -> Diagnostic {
        let (variables, theirs) = (self.machine.variables.iter(), self.machine.extension.names(form));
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
            Form::Call | Form::Member => self.machine.extension.names(Form::Call).is_empty().then(say::only_in_a_scene),
        }
    }
}
