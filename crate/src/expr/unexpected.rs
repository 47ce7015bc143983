//! Guesses what the author meant by a token that the parser can't take.

use std::ops::Range;

use super::{Operator, Problem, TokenKind};
use crate::diagnostic::catalogue::expr as say;
use crate::diagnostic::{Message, catalogue};
use crate::text::slice;

/// What the parser was looking for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Token(&'static str),
    Value,
    Name,
    OperatorOrEnd,
    Separator,
}

impl Wanted {
    fn term(self) -> Message {
        match self {
            Wanted::Token(token) => say::the_token(token),
            Wanted::Value => say::a_value(),
            Wanted::Name => catalogue::definition::a_name(),
            Wanted::OperatorOrEnd => say::an_operator_or_the_end(),
            Wanted::Separator => say::a_separator(),
        }
    }
}

pub(super) struct Unexpected<'s> {
    pub source: &'s str,
    pub span: Range<usize>,
    /// `None` at the end of the text.
    pub kind: Option<TokenKind>,
    pub wanted: Wanted,
    pub in_brackets: bool,
}

impl Unexpected<'_> {
    pub fn problem(&self) -> Problem {
        self.foreign_operator().unwrap_or_else(|| {
            let diagnostic = match self.kind {
                Some(TokenKind::Assign(None)) if self.wanted != Wanted::Value => say::assign_for_equals().fix("=="),
                None | Some(TokenKind::NewLine) => say::line_ends_early(self.wanted.term()),
                Some(_) => say::unexpected_token(self.wanted.term(), self.text()).help(self.help()),
            };
            Problem::at(&self.span, diagnostic)
        })
    }

    fn text(&self) -> &str {
        slice(self.source, &self.span)
    }

    /// An operator of another language, such as `===`, which reads here as two tokens.
    fn foreign_operator(&self) -> Option<Problem> {
        let (before, rest) = self.source.split_at_checked(self.span.start)?;
        // How far the operator reaches behind and ahead of the token's start.
        let (behind, ahead, instead, fix) = match self.kind {
            Some(TokenKind::Assign(None)) if before.ends_with("==") => (2, 1, "==", Some("==")),
            Some(TokenKind::Assign(None)) if before.ends_with("!=") => (2, 1, "!=", Some("!=")),
            Some(TokenKind::Assign(None)) if rest.starts_with("=<") => (0, 2, "<=", Some("<=")),
            Some(TokenKind::Assign(None)) if rest.starts_with("=>") => (0, 2, ">=", Some(">=")),
            Some(TokenKind::Operator(Operator::Add)) if before.ends_with('+') => (1, 1, "+= 1", Some(" += 1")),
            Some(TokenKind::Operator(Operator::Multiply)) if before.ends_with('*') => (1, 1, "pow(a, b)", None),
            None | Some(TokenKind::NewLine) if before.ends_with("--") => (2, 0, "-= 1", Some(" -= 1")),
            _ => return None,
        };
        let span = self.span.start - behind..self.span.start + ahead;
        let mut diagnostic = say::not_an_operator(slice(self.source, &span), instead);
        diagnostic.fix = fix.map(str::to_owned);
        Some(Problem::at(&span, diagnostic))
    }

    fn help(&self) -> Message {
        let before = slice(self.source, &(0..self.span.start));
        let after = slice(self.source, &(self.span.end..self.source.len()));
        match self.text() {
            "," if after.starts_with(|next: char| next.is_ascii_digit()) => say::use_decimal_point(),
            ")" | "}" => say::pair_brackets(),
            "if" => say::leave_out_if(),
            ";" if self.in_brackets => say::join_with_and(),
            "AND" | "OR" | "And" | "Or" => say::use_lower_case(),
            _ if before.ends_with("NOT ") || before.ends_with("Not ") => say::use_lower_case(),
            "{" if self.wanted == Wanted::Value => say::fields_need_no_braces(),
            "(" => say::call_by_name(),
            _ if before.ends_with(|last: char| last.is_ascii_digit()) => say::numbers_take_no_unit(),
            _ => say::something_missing_before(),
        }
    }
}
