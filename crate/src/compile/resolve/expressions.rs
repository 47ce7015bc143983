//! The type of each kind of expression.

use std::ops::Range;

use super::cell::Cell;
use crate::compile::Form;
use crate::compile::builtins::{Builtin, Meaning};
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
        let found = self.resolve(expr);
        self.expect(found, &expr.span, wanted);
    }

    pub(super) fn expect(&mut self, found: Found, span: &Range<usize>, wanted: Type) {
        let code = slice(self.source, span);
        let mismatch = match (found, wanted) {
            (Found::Mistake, _) => return,
            (Found::Value(kind), _) if kind == wanted => return,
            (Found::Value(Type::Number), Type::Boolean) => say::number_as_condition(code),
            (Found::Value(Type::Boolean), Type::Number) => say::boolean_as_number(code),
            (Found::Value(kind), _) => say::type_mismatch(code, kind.term(), wanted.term()),
            (Found::Action, _) => say::action_as_value(code, wanted.term()),
        };
        self.fail(span, mismatch);
    }

    /// Fills in the binding and type of the expression and of all its parts.
    pub(super) fn resolve(&mut self, expr: &mut Expr) -> Found {
        let (found, binding) = match &mut expr.kind {
            ExprKind::Name(name) => self.name(name, &expr.span),
            ExprKind::Member(owner, member) => self.member(owner, member),
            ExprKind::Call(name, arguments) => self.call(name, arguments, &expr.span),
            ExprKind::Number(_) => (Found::Value(Type::Number), Binding::None),
            ExprKind::Boolean(_) => (Found::Value(Type::Boolean), Binding::None),
            ExprKind::Text(_) => (self.fail(&expr.span, say::text_as_value()), Binding::None),
            ExprKind::Negate(operand) => (self.operation([&mut **operand], Type::Number), Binding::None),
            ExprKind::Not(operand) => (self.operation([&mut **operand], Type::Boolean), Binding::None),
            ExprKind::Chain(first, rest) => (self.chain(first, rest), Binding::None),
            ExprKind::Choice(parts) => (self.choice(parts), Binding::None),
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
        if let Some((id, kind)) = self.variable(name) {
            return (Found::Value(kind), Binding::Variable(id));
        }
        let Some((builtin, binding)) = Builtin::bind(name) else {
            return self.extension(Form::Name, name, span, Vec::new());
        };
        match builtin.meaning {
            Meaning::Dt | Meaning::Time | Meaning::TimeInState => (Found::Value(Type::Number), binding),
            _ => (self.fail(span, say::incomplete_built_in(name, builtin.signature)), binding),
        }
    }

    fn member(&mut self, owner: &mut Expr, member: &Name) -> (Found, Binding) {
        let builtin = if let ExprKind::Name(name) = &owner.kind { Builtin::bind(name) } else { None };
        match builtin {
            Some((Builtin { meaning: Meaning::Event, .. }, event)) => {
                owner.binding = event;
                (Found::Value(Type::Number), event)
            }
            _ => self.extension(Form::Member, &member.text, &member.span, vec![(None, owner)]),
        }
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

    /// Numbers have an order. Booleans and agents are only equal or not.
    fn comparison(&mut self, left: &mut Expr, operator: Operator, right: &mut Expr) -> Found {
        let first = self.resolve(left);
        let kind = match (first, operator) {
            (Found::Value(kind @ (Type::Boolean | Type::Agent)), Operator::Equal | Operator::NotEqual) => kind,
            _ => Type::Number,
        };
        self.expect(first, &left.span, kind);
        let second = self.resolve(right);
        if first != Found::Mistake {
            self.expect(second, &right.span, kind);
        }
        Found::Value(Type::Boolean)
    }

    fn choice(&mut self, [test, yes, no]: &mut [Expr; 3]) -> Found {
        self.require(test, Type::Boolean);
        let first = self.resolve(yes);
        let Found::Value(kind) = first else {
            self.expect(first, &yes.span, Type::Number);
            self.resolve(no);
            return Found::Mistake;
        };
        self.operation([no], kind)
    }
}
