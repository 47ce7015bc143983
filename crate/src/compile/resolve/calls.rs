//! The arguments of the language's own functions.

use std::ops::Range;

use super::cell::{Cell, Timing};
use super::expressions::Found;
use crate::compile::builtins::{Builtin, Meaning};
use crate::compile::{EffectKind, Form};
use crate::definition::limits;
use crate::diagnostic::Path;
use crate::diagnostic::catalogue::compile as say;
use crate::expr::{Argument, Binding, ExprKind, Name, Problem, Type};
use crate::text::slice;

impl Cell<'_, '_> {
    /// `span` is the whole call's.
    pub(super) fn call(
        &mut self,
        name: &Name,
        arguments: &mut [Argument],
        span: &Range<usize>,
        expected: Option<Found>,
    ) -> (Found, Binding) {
        if arguments.len() > limits::ARGUMENTS {
            return (self.fail(&name.span, say::too_many_arguments()), Binding::None);
        }
        if let Some((index, function)) = self.function(&name.text) {
            return (self.declared_call(function, arguments, span), Binding::Function(index));
        }
        let Some((builtin, binding)) = Builtin::bind(&name.text) else {
            // Where there are no senses, the arguments of a sense would be unknown too, and hide the cause.
            if self.machine.extension.names(Form::Call).is_empty() {
                let unknown = self.unknown(Form::Call, &name.text);
                return (self.fail(&name.span, unknown), Binding::None);
            }
            let labelled = arguments.iter_mut().map(|Argument { label, value }| (label.as_ref(), value));
            return self.extension(Form::Call, &name.text, &name.span, labelled.collect(), expected);
        };
        let wrong_arguments = || say::wrong_arguments(&name.text, builtin.signature);
        let found = match (builtin.meaning, arguments) {
            (Meaning::Effect(kind), arguments) => self.effect(kind, arguments),
            (_, arguments) if arguments.iter().any(|argument| argument.label.is_some()) => None,
            (Meaning::In, arguments) => {
                if self.state(arguments).is_none() {
                    self.fail(span, wrong_arguments());
                }
                Some(Found::Value(Type::Boolean))
            }
            (Meaning::Held, _) if self.timing != Timing::PolledGuard => {
                Some(self.fail(&name.span, say::held_misplaced()))
            }
            (Meaning::Held, [condition, seconds]) => {
                self.timing = Timing::EachTick;
                self.require(&mut condition.value, Type::Boolean);
                self.timing = Timing::PolledGuard;
                self.require(&mut seconds.value, Type::Number);
                Some(Found::Value(Type::Boolean))
            }
            (Meaning::Chance, _) if self.timing == Timing::AnyTime => {
                Some(self.fail(&name.span, say::chance_misplaced()))
            }
            (Meaning::Chance, [rate]) => {
                self.require(&mut rate.value, Type::Number);
                Some(Found::Value(Type::Boolean))
            }
            (meaning, arguments) => {
                let number = self.operation(arguments.iter_mut().map(|argument| &mut argument.value), Type::Number);
                meaning.is_maths_of(arguments.len()).then_some(number)
            }
        };
        (found.unwrap_or_else(|| self.fail(span, wrong_arguments())), binding)
    }

    /// The argument of `in`. `None` unless it is one quoted name.
    fn state(&mut self, arguments: &mut [Argument]) -> Option<()> {
        let [Argument { value, .. }] = arguments else { return None };
        let ExprKind::Text(name) = &value.kind else { return None };
        match self.machine.chart.find(name, &Path::ROOT, self.machine.reader) {
            Ok(state) => value.binding = Binding::State(state),
            Err(mut unknown) => {
                // The fix goes between the quotes as it is, so one that needs escapes is not offered.
                unknown.fix = unknown.fix.filter(|fix| !fix.contains(['\'', '"', '\\', '\n']));
                let opening = slice(self.source, &value.span).find(['\'', '"']).map_or(0, |at| at + 1);
                self.report(Problem::at(&(value.span.start + opening..value.span.end - 1), *unknown));
            }
        }
        Some(())
    }

    /// A quoted name, then for `send` perhaps a delay, then labelled fields. `None` if the call has another shape.
    fn effect(&mut self, kind: EffectKind, arguments: &mut [Argument]) -> Option<Found> {
        let (first, mut rest) = arguments.split_first_mut()?;
        let event = first.value.text().filter(|name| first.label.is_none() && !name.is_empty())?;
        if kind == EffectKind::Cancel && !rest.is_empty() {
            return None;
        }
        if kind == EffectKind::Send && rest.first().is_some_and(|delay| delay.label.is_none()) {
            self.require(&mut rest[0].value, Type::Number);
            rest = &mut rest[1..];
        }
        let mut labels = Vec::new();
        for Argument { label, value } in rest {
            let label = label.as_ref()?;
            if labels.contains(&&label.text) {
                self.fail(&label.span, say::field_given_twice());
            }
            labels.push(&label.text);
            let is_event = kind != EffectKind::Emit;
            match self.machine.definition.field_type(event, &label.text).filter(|_| is_event) {
                Some(declared) => self.require(value, declared),
                None => match self.resolve(value, None) {
                    Found::Value(found) if is_event && !found.is_numeric() => {
                        self.fail(&value.span, say::field_not_declared(event, &label.text, found.word()));
                    }
                    Found::Value(_) => {}
                    other => self.expect(other, &value.span, Type::Number),
                },
            }
        }
        Some(Found::Action)
    }
}
