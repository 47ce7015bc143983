//! Guards and actions between languages, by way of their syntax trees.

pub mod build;
pub mod built_ins;
mod infer;
pub mod javascript;
mod print;
pub mod senses;

pub use infer::Uses;
pub use print::{Dialect, Printed, Stateyard};

use crate::expr::{Expr, ExprKind, Statement, parse_expression, parse_statements};

/// The tree of a guard or duration that an import has written or checked, and so parses.
fn expression(source: &str) -> Expr {
    parse_expression(source).unwrap_or(Expr::from(ExprKind::Boolean(false)))
}

/// The same for an action.
pub fn statements(source: Option<&str>) -> Vec<Statement> {
    source.and_then(|source| parse_statements(source).ok()).unwrap_or_default()
}

/// The text in quotes that a call takes first.
pub fn first_text(arguments: &[crate::expr::Argument]) -> &str {
    arguments.first().and_then(|argument| argument.value.text()).unwrap_or_default()
}

/// Whether the text reads as statements, and not as a word or a sum.
pub fn is_action(text: &str) -> bool {
    let is_statement =
        |statement: &Statement| !matches!(statement, Statement::Do(expr) if !matches!(expr.kind, ExprKind::Call(..)));
    parse_statements(text).is_ok_and(|all| !all.is_empty() && all.iter().all(is_statement))
}
