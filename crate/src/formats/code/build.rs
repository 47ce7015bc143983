//! Syntax trees for the guards and actions that a conversion adds to a machine's own.

use crate::compile::{BUILTINS, Meaning};
use crate::expr::{Argument, Binding, Expr, ExprKind, Name, Operator, Statement};

/// As the parser gives it: a negative number is a sign and a literal.
pub fn number(value: f64) -> Expr {
    let literal = Expr::from(ExprKind::Number(value.abs()));
    if value < 0.0 { ExprKind::Negate(Box::new(literal)).into() } else { literal }
}

pub fn name(name: &str) -> Expr {
    ExprKind::Name(name.to_owned()).into()
}

/// Bound as the compiler would bind it, so that it is known to depend on its state.
pub fn time_in_state() -> Expr {
    let index = BUILTINS.iter().position(|builtin| matches!(builtin.meaning, Meaning::TimeInState));
    Expr { binding: index.map_or(Binding::None, |index| Binding::Builtin(index as u32)), ..name("time_in_state") }
}

pub fn binary(left: Expr, operator: Operator, right: Expr) -> Expr {
    ExprKind::Chain(Box::new(left), vec![(operator, right)]).into()
}

pub fn not(guard: Expr) -> Expr {
    ExprKind::Not(Box::new(guard)).into()
}

/// A guard that holds when all of these do.
pub fn all<'e>(guards: impl IntoIterator<Item = &'e Expr>) -> Option<Expr> {
    let mut operands = Vec::new();
    let guards: Vec<&Expr> = guards.into_iter().collect();
    if let [only] = guards[..] {
        return Some(only.clone());
    }
    guards.into_iter().for_each(|guard| push_operands(guard, &mut operands));
    let mut operands = operands.into_iter().cloned();
    let first = Box::new(operands.next()?);
    Some(ExprKind::Chain(first, operands.map(|operand| (Operator::And, operand)).collect()).into())
}

/// Takes `a and b` apart, so that it needs no brackets in a longer chain.
fn push_operands<'e>(guard: &'e Expr, operands: &mut Vec<&'e Expr>) {
    match &guard.kind {
        ExprKind::Chain(first, rest) if rest[0].0 == Operator::And => {
            push_operands(first, operands);
            operands.extend(rest.iter().map(|(_, operand)| operand));
        }
        _ => operands.push(guard),
    }
}

/// `function('text', more)`
fn call(function: &str, text: &str, more: Option<Expr>) -> Expr {
    let values = [ExprKind::Text(text.to_owned()).into()].into_iter().chain(more);
    let arguments = values.map(|value| Argument { label: None, value }).collect();
    ExprKind::Call(Name { text: function.to_owned(), span: 0..0 }, arguments).into()
}

/// A guard that holds while the state is active.
pub fn within(state: &str) -> Expr {
    call("in", state, None)
}

pub fn send_later(event: &str, seconds: Expr) -> Statement {
    Statement::Do(call("send", event, Some(seconds)))
}

pub fn cancel(event: &str) -> Statement {
    Statement::Do(call("cancel", event, None))
}

pub fn only_if(guard: Expr, body: &[Statement]) -> Statement {
    Statement::If(vec![(guard, body.to_vec())], Vec::new())
}
