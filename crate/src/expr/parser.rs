use std::ops::Range;

use super::lexer::{stray_problem, unquote};
use super::unexpected::{Unexpected, Wanted};
use super::{Argument, Expr, ExprKind, Name, Operator, Problem, Statement, Target, Token, TokenKind, tokenize};
use crate::definition::limits;
use crate::diagnostic::catalogue::expr as say;
use crate::text::{nfc, parse_number, slice};

/// Stray characters reported for one expression.
const MOST_STRAYS: usize = 20;

type Parsed<T> = Result<T, Problem>;

/// Parses a guard or a duration.
pub fn parse_expression(source: &str) -> Result<Expr, Vec<Problem>> {
    let mut parser = Parser::new(source, 1)?;
    let parsed = parser.value().and_then(|expr| match parser.peek() {
        None => Ok(expr),
        Some(_) => Err(parser.unexpected(Wanted::OperatorOrEnd)),
    });
    parsed.map_err(|problem| vec![problem])
}

/// Parses an action.
pub fn parse_statements(source: &str) -> Result<Vec<Statement>, Vec<Problem>> {
    Parser::new(source, 0)?.statements(None).map_err(|problem| vec![problem])
}

/// Its lists start smaller than a `Vec` would, since most hold one or two items and all of a table's trees are kept at once.
struct Parser<'s> {
    source: &'s str,
    tokens: Vec<Token>,
    next: usize,
    /// Where the last token taken ends.
    end: usize,
    depth: usize,
    /// While this is above 0, a new line ends nothing.
    open_brackets: usize,
}

impl<'s> Parser<'s> {
    /// A guard starts with one bracket open, since a new line ends nothing in it.
    fn new(source: &'s str, open_brackets: usize) -> Result<Self, Vec<Problem>> {
        let mut tokens = tokenize(source);
        let strays: Vec<_> = tokens.iter().filter_map(|token| stray_problem(token, source)).take(MOST_STRAYS).collect();
        tokens.retain(|token| token.kind != TokenKind::Comment);
        if strays.is_empty() {
            Ok(Self { source, tokens, next: 0, end: 0, depth: 0, open_brackets })
        } else {
            Err(strays)
        }
    }

    fn skip_lines(&mut self) {
        while self.tokens.get(self.next).is_some_and(|token| token.kind == TokenKind::NewLine) {
            self.next += 1;
        }
    }

    fn peek(&mut self) -> Option<TokenKind> {
        if self.open_brackets > 0 {
            self.skip_lines();
        }
        self.tokens.get(self.next).map(|token| token.kind)
    }

    fn span(&self) -> Range<usize> {
        self.tokens.get(self.next).map_or(self.end..self.end, |token| token.span.clone())
    }

    fn text(&self) -> &'s str {
        slice(self.source, &self.span())
    }

    fn take(&mut self) -> &'s str {
        let text = self.text();
        self.end = self.span().end;
        self.next += 1;
        text
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().is_some() && self.text() == text;
        if found {
            self.take();
        }
        found
    }

    fn expect(&mut self, text: &'static str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(Wanted::Token(text))) }
    }

    fn unexpected(&mut self, wanted: Wanted) -> Problem {
        let (kind, in_brackets) = (self.peek(), self.open_brackets > 0);
        Unexpected { source: self.source, span: self.span(), kind, wanted, in_brackets }.problem()
    }

    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= limits::EXPRESSION_DEPTH {
            return Ok(());
        }
        Err(Problem::at(&self.span(), say::expression_too_deep()))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.descend()?;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn statements(&mut self, closer: Option<TokenKind>) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::with_capacity(2);
        let mut separated = true;
        loop {
            match self.peek() {
                Some(TokenKind::NewLine | TokenKind::Mark(b';')) => {
                    self.take();
                    separated = true;
                }
                next if next == closer || next.is_none() => return Ok(statements),
                _ if !separated => return Err(self.unexpected(Wanted::Separator)),
                _ => {
                    let statement = self.statement()?;
                    separated = matches!(statement, Statement::If(..));
                    statements.push(statement);
                }
            }
        }
    }

    fn statement(&mut self) -> Parsed<Statement> {
        if self.eat("if") {
            return self.conditional();
        }
        let expr = self.value()?;
        let Some(TokenKind::Assign(operator)) = self.peek() else { return Ok(Statement::Do(expr)) };
        let ExprKind::Name(text) = expr.kind else {
            return Err(Problem::at(&expr.span, say::not_assignable()));
        };
        self.take();
        Ok(Statement::Assign(Target { text, span: expr.span, binding: expr.binding }, operator, self.value()?))
    }

    fn conditional(&mut self) -> Parsed<Statement> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.value()?, self.nested(Self::block)?));
            self.skip_lines();
            if !self.eat("else") {
                return Ok(Statement::If(branches, Vec::new()));
            }
            self.skip_lines();
            if !self.eat("if") {
                return Ok(Statement::If(branches, self.nested(Self::block)?));
            }
        }
    }

    fn block(&mut self) -> Parsed<Vec<Statement>> {
        self.skip_lines();
        self.expect("{")?;
        let body = self.statements(Some(TokenKind::Mark(b'}')))?;
        self.expect("}")?;
        Ok(body)
    }

    fn value(&mut self) -> Parsed<Expr> {
        let test = self.operators(0)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = self.nested(Self::value)?;
        self.expect(":")?;
        let no = self.nested(Self::value)?;
        Ok(self.node(test.span.start, ExprKind::Choice(Box::new([test, yes, no]))))
    }

    fn node(&self, start: usize, kind: ExprKind) -> Expr {
        Expr { span: start..self.end, ..kind.into() }
    }

    fn operator(&mut self) -> Option<Operator> {
        if let Some(TokenKind::Operator(operator)) = self.peek() { Some(operator) } else { None }
    }

    /// Everything that binds at least as tightly as `loosest`.
    fn operators(&mut self, loosest: u8) -> Parsed<Expr> {
        let mut left = self.prefixed()?;
        while let Some(precedence) = self.operator().map(Operator::precedence).filter(|&found| found >= loosest) {
            let mut rest = Vec::with_capacity(1);
            while let Some(operator) = self.operator().filter(|operator| operator.precedence() == precedence) {
                if operator.is_comparison() && !rest.is_empty() {
                    return Err(Problem::at(&self.span(), say::chained_comparison()));
                }
                self.take();
                rest.push((operator, self.operators(precedence + 1)?));
            }
            left = self.node(left.span.start, ExprKind::Chain(Box::new(left), rest));
        }
        Ok(left)
    }

    fn prefixed(&mut self) -> Parsed<Expr> {
        self.skip_lines();
        let start = self.span().start;
        let precedence = match self.text() {
            "not" => Operator::NOT_PRECEDENCE,
            "!" | "-" => Operator::UNARY_PRECEDENCE,
            _ => return self.members(),
        };
        let sign = self.take();
        let operand = Box::new(self.nested(|parser| parser.operators(precedence))?);
        Ok(self.node(start, if sign == "-" { ExprKind::Negate(operand) } else { ExprKind::Not(operand) }))
    }

    fn members(&mut self) -> Parsed<Expr> {
        let mut expr = self.primary()?;
        let depth = self.depth;
        while self.eat(".") {
            let member = self.name()?;
            expr = self.node(expr.span.start, ExprKind::Member(Box::new(expr), member));
            self.descend()?;
        }
        self.depth = depth;
        Ok(expr)
    }

    fn name(&mut self) -> Parsed<Name> {
        if self.peek() != Some(TokenKind::Identifier) {
            return Err(self.unexpected(Wanted::Name));
        }
        Ok(Name { span: self.span(), text: nfc(self.take()) })
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let start = self.span().start;
        let kind = match self.peek() {
            Some(TokenKind::Number) => ExprKind::Number(parse_number(self.take())),
            Some(TokenKind::Text) => ExprKind::Text(nfc(&unquote(self.take()))),
            Some(TokenKind::Keyword) if matches!(self.text(), "true" | "false") => {
                ExprKind::Boolean(self.take() == "true")
            }
            Some(TokenKind::Mark(b'(')) => self.bracketed(Self::value)?.kind,
            Some(TokenKind::Identifier) => {
                let name = self.name()?;
                match self.peek() {
                    Some(TokenKind::Mark(b'(')) => ExprKind::Call(name, self.bracketed(Self::arguments)?),
                    _ => ExprKind::Name(name.text),
                }
            }
            _ => return Err(self.unexpected(Wanted::Value)),
        };
        Ok(self.node(start, kind))
    }

    fn bracketed<T>(&mut self, parse: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.take();
        self.open_brackets += 1;
        let inside = self.nested(parse)?;
        self.expect(")")?;
        self.open_brackets -= 1;
        Ok(inside)
    }

    fn arguments(&mut self) -> Parsed<Vec<Argument>> {
        let mut arguments = Vec::with_capacity(2);
        while self.peek() != Some(TokenKind::Mark(b')')) {
            let labelled = self.tokens.get(self.next + 1).is_some_and(|token| token.kind == TokenKind::Mark(b':'));
            let label = if labelled { Some(self.name()?) } else { None };
            if labelled {
                self.take();
            }
            arguments.push(Argument { label, value: self.value()? });
            if !self.eat(",") {
                break;
            }
        }
        Ok(arguments)
    }
}
