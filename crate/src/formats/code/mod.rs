//! Guards and actions between languages, by way of their syntax trees.

pub mod built_ins;
mod infer;
pub mod javascript;
mod print;
pub mod senses;

pub use infer::Uses;
pub use print::{Dialect, Printed, Stateyard};

use crate::expr::{Expr, ExprKind, Statement, parse_expression, parse_statements};

/// The tree of a guard or duration that has been compiled, and so parses.
pub fn expression(source: &str) -> Expr {
    parse_expression(source).unwrap_or(Expr::from(ExprKind::Boolean(false)))
}

/// The same for an action.
pub fn statements(source: Option<&str>) -> Vec<Statement> {
    source.and_then(|source| parse_statements(source).ok()).unwrap_or_default()
}

/// Calls `visit` for the expression and everything in it.
pub fn walk<'e>(expr: &'e Expr, visit: &mut dyn FnMut(&'e Expr)) {
    visit(expr);
    match &expr.kind {
        ExprKind::Member(inner, _) | ExprKind::Negate(inner) | ExprKind::Not(inner) => walk(inner, visit),
        ExprKind::Call(_, arguments) => arguments.iter().for_each(|argument| walk(&argument.value, visit)),
        ExprKind::Chain(first, rest) => {
            walk(first, visit);
            rest.iter().for_each(|(_, operand)| walk(operand, visit));
        }
        ExprKind::Choice(parts) => parts.iter().for_each(|part| walk(part, visit)),
        _ => {}
    }
}

/// Whether it calls or names any of these.
pub fn uses(expr: &Expr, names: &[&str]) -> bool {
    let mut found = false;
    walk(expr, &mut |part| {
        found |= match &part.kind {
            ExprKind::Name(name) => names.contains(&name.as_str()),
            ExprKind::Call(name, _) => names.contains(&name.text.as_str()),
            _ => false,
        }
    });
    found
}

/// Whether it draws random numbers, so that testing it twice is not the same as once.
pub fn draws(expr: &Expr) -> bool {
    uses(expr, &["random", "chance", "random_point", "random_waypoint"])
}

/// The text in quotes that a call takes first.
pub fn first_text(arguments: &[crate::expr::Argument]) -> &str {
    match arguments.first().map(|argument| &argument.value.kind) {
        Some(ExprKind::Text(text)) => text,
        _ => "",
    }
}

/// Whether the text reads as statements, and not as a word or a sum.
pub fn is_action(text: &str) -> bool {
    let is_statement =
        |statement: &Statement| !matches!(statement, Statement::Do(expr) if !matches!(expr.kind, ExprKind::Call(..)));
    parse_statements(text).is_ok_and(|all| !all.is_empty() && all.iter().all(is_statement))
}
