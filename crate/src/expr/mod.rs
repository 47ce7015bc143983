//! The syntax of guards and actions. Names and types are checked when they are compiled.

mod ast;
mod lexer;
mod parser;
mod problem;
mod unexpected;

pub use ast::{Argument, Expr, ExprKind, Name, Operator, Statement};
pub use lexer::{KEYWORDS, Token, TokenKind, is_identifier, tokenize};
pub use parser::{parse_expression, parse_statements};
pub use problem::Problem;
