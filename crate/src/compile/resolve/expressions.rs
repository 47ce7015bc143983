//! The type of each kind of expression.

use std::ops::Range;

use super::cell::Cell;
use crate::compile::builtins::{Builtin, Meaning};
use crate::compile::{Form, Surroundings, takes_event};
use crate::diagnostic::catalogue::compile as say;
use crate::expr::{Binding, Expr, ExprKind, Name, Operator, Type};
use crate::text::slice;

/// What an expression turned out to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Found {
    Value(Type),
    Action,
    /// It has been reported. It fits anywhere, so that one mistake gives one message.
    Mistake,
}

impl Cell<'_, '_> {
    /// Resolves an expression that must have this type.
    pub(super) fn require(&mut self, expr: &mut Expr, wanted: Type) {
        let found = self.resolve(expr, Some(Found::Value(wanted)));
        self.expect(found, &expr.span, wanted);
    }

    pub(super) fn expect(&mut self, found: Found, span: &Range<usize>, wanted: Type) {
        let code = slice(self.source, span);
        let mismatch = match (found, wanted) {
            (Found::Mistake, _) => return,
            (Found::Value(kind), _) if kind == wanted => return,
            (Found::Value(Type::Agent), Type::Place) => return,
            (Found::Value(Type::Text), Type::Number | Type::Boolean) if code.starts_with(['\'', '"']) => {
                say::text_as_value(wanted.term())
            }
            (Found::Value(Type::Number), Type::Boolean) => say::number_as_condition(code),
            (Found::Value(Type::Boolean), Type::Number) => say::boolean_as_number(code),
            (Found::Value(kind), _) => say::type_mismatch(code, kind.term(), wanted.term()),
            (Found::Action, _) => say::action_as_value(code, wanted.term()),
        };
        self.fail(span, mismatch);
    }

    /// Fills in the binding and type of the expression and of all its parts. `expected` is what would fit where it
    /// stands, if that is known. It is not enforced, and serves only names that have no type of their own.
    pub(super) fn resolve(&mut self, expr: &mut Expr, expected: Option<Found>) -> Found {
        let (found, binding) = match &mut expr.kind {
            ExprKind::Name(name) => self.name(name, &expr.span),
            ExprKind::Member(owner, member) => self.member(owner, member, expected),
            ExprKind::Call(name, arguments) => self.call(name, arguments, &expr.span, expected),
            ExprKind::Number(_) => (Found::Value(Type::Number), Binding::None),
            ExprKind::Boolean(_) => (Found::Value(Type::Boolean), Binding::None),
            ExprKind::Text(_) => (Found::Value(Type::Text), Binding::None),
            ExprKind::Negate(operand) => (self.operation([&mut **operand], Type::Number), Binding::None),
            ExprKind::Not(operand) => (self.operation([&mut **operand], Type::Boolean), Binding::None),
            ExprKind::Chain(first, rest) => (self.chain(first, rest), Binding::None),
            ExprKind::Choice(parts) => (self.choice(parts, expected), Binding::None),
        };
        expr.binding = binding;
        expr.gives = if let Found::Value(kind) = found { Some(kind) } else { None };
        found
    }

    /// An operation whose operands and result all have one type.
    pub(super) fn operation<'e>(&mut self, operands: impl IntoIterator<Item = &'e mut Expr>, kind: Type) -> Found {
        operands.into_iter().for_each(|operand| self.require(operand, kind));
        Found::Value(kind)
    }

    fn name(&mut self, name: &str, span: &Range<usize>) -> (Found, Binding) {
        if let Some((binding, kind)) = self.variable(name) {
            return (Found::Value(kind), binding);
        }
        if let Some((_, function)) = self.function(name) {
            return (self.fail(span, say::incomplete_built_in(name, &function.signature())), Binding::None);
        }
        let Some((builtin, binding)) = Builtin::bind(name) else {
            return self.extension(Form::Name, name, span, Vec::new(), None);
        };
        match builtin.meaning {
            Meaning::Dt | Meaning::Time | Meaning::TimeInState => (Found::Value(Type::Number), binding),
            _ => (self.fail(span, say::incomplete_built_in(name, builtin.signature)), binding),
        }
    }

    fn member(&mut self, owner: &mut Expr, member: &Name, expected: Option<Found>) -> (Found, Binding) {
        let builtin = if let ExprKind::Name(name) = &owner.kind { Builtin::bind(name) } else { None };
        match builtin {
            Some((Builtin { meaning: Meaning::Event, .. }, event)) => {
                owner.binding = event;
                (self.field(member), event)
            }
            _ => self.extension(Form::Member, &member.text, &member.span, vec![(None, owner)], expected),
        }
    }

    /// The type of `event.field`, in all the events that may have set this cell off.
    fn field(&mut self, field: &Name) -> Found {
        let (on, mut found) = (self.machine.events, None);
        for event in &self.machine.definition.events {
            let Some(kind) = event.field(&field.text) else { continue };
            if on.is_empty() || on.iter().any(|pattern| takes_event(pattern, &event.name)) {
                let (first, first_kind) = *found.get_or_insert((&event.name, kind));
                if kind != first_kind {
                    return self.fail(&field.span, say::field_of_two_types(&field.text, first, &event.name));
                }
            }
        }
        Found::Value(found.map_or(Type::Number, |found| found.1))
    }

    fn chain(&mut self, first: &mut Expr, rest: &mut [(Operator, Expr)]) -> Found {
        let kind = match rest[0].0 {
            operator if operator.is_comparison() => return self.comparison(first, operator, &mut rest[0].1),
            operator if operator.is_logical() => Type::Boolean,
            _ => Type::Number,
        };
        self.require(first, kind);
        self.operation(rest.iter_mut().map(|(_, operand)| operand), kind)
    }

    /// Numbers have an order. Booleans, agents and texts are only equal or not.
    fn comparison<'e>(&mut self, mut left: &'e mut Expr, operator: Operator, mut right: &'e mut Expr) -> Found {
        let is_equality = matches!(operator, Operator::Equal | Operator::NotEqual);
        // In `target.mood == 'calm'`, only the right side can tell a game's compiler the type.
        let is_in_game = Surroundings::of(self.machine.extension) != Surroundings::Scene;
        if is_equality && is_in_game && is_variable_of_agent(left) {
            std::mem::swap(&mut left, &mut right);
        }
        let hint = if is_equality { literal_type(right) } else { Some(Type::Number) };
        let first = self.resolve(left, hint.map(Found::Value));
        let kind = match first {
            Found::Value(kind @ (Type::Boolean | Type::Agent | Type::Text)) if is_equality => kind,
            _ => Type::Number,
        };
        self.expect(first, &left.span, kind);
        let second = self.resolve(right, Some(Found::Value(kind)));
        if first != Found::Mistake {
            self.expect(second, &right.span, kind);
        }
        Found::Value(Type::Boolean)
    }

    fn choice(&mut self, [test, yes, no]: &mut [Expr; 3], expected: Option<Found>) -> Found {
        self.require(test, Type::Boolean);
        let first = self.resolve(yes, expected);
        let Found::Value(kind) = first else {
            self.expect(first, &yes.span, Type::Number);
            self.resolve(no, expected);
            return Found::Mistake;
        };
        self.operation([no], kind)
    }
}

fn is_variable_of_agent(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Member(owner, _) if owner.name().and_then(Builtin::find).is_none())
}

fn literal_type(expr: &Expr) -> Option<Type> {
    match expr.kind {
        ExprKind::Boolean(_) => Some(Type::Boolean),
        ExprKind::Text(_) => Some(Type::Text),
        _ => None,
    }
}
