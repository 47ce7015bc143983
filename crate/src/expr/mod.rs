//! The syntax of guards and actions. The compiler then fills in what each name means, and each type.

mod ast;
mod lexer;
mod meaning;
mod parser;
mod problem;
mod unexpected;

pub use ast::{Argument, Expr, ExprKind, Name, Operator, Statement, Target};
#[cfg(feature = "tools")]
pub(crate) use lexer::unquote;
pub use lexer::{Token, TokenKind, is_identifier, tokenize};
pub use meaning::{Binding, Type};
pub use parser::{parse_expression, parse_statements};
pub use problem::Problem;
