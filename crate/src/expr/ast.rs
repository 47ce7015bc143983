use std::ops::Range;

use super::{Binding, Type};

/// An expression. The parser fills in `kind` and `span`, and the compiler the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    /// Bytes of the source as it was written.
    pub span: Range<usize>,
    pub binding: Binding,
    /// Its type. An action has none, nor has a quoted name that a built-in looks up.
    pub gives: Option<Type>,
}

/// An expression that stands in no source.
impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Self {
        Self { kind, span: 0..0, binding: Binding::None, gives: None }
    }
}

impl Expr {
    /// The identifier of a name, a call or a member: `hp` in `target.hp`.
    pub fn name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            ExprKind::Call(name, _) | ExprKind::Member(_, name) => Some(&name.text),
            _ => None,
        }
    }

    /// What it says, if it is quoted text.
    pub fn text(&self) -> Option<&str> {
        if let ExprKind::Text(text) = &self.kind { Some(text) } else { None }
    }

    /// The state's id, if this is a resolved `in('State')`.
    pub fn tested_state(&self) -> Option<u32> {
        let ExprKind::Call(_, arguments) = &self.kind else { return None };
        if let Binding::State(state) = arguments.first()?.value.binding { Some(state) } else { None }
    }

    /// The expressions directly inside it, in the order written.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        (0..).map_while(|index| self.part(index))
    }

    fn part(&self, index: usize) -> Option<&Expr> {
        match (&self.kind, index) {
            (ExprKind::Member(only, _) | ExprKind::Negate(only) | ExprKind::Not(only), 0) => Some(only),
            (ExprKind::Chain(first, _), 0) => Some(first),
            (ExprKind::Chain(_, rest), _) => rest.get(index - 1).map(|(_, operand)| operand),
            (ExprKind::Call(_, arguments), _) => arguments.get(index).map(|argument| &argument.value),
            (ExprKind::Choice(parts), _) => parts.get(index),
            _ => None,
        }
    }

    /// Calls `visit` for the expression and everything in it, outermost first.
    pub fn walk<'e>(&'e self, visit: &mut dyn FnMut(&'e Expr)) {
        visit(self);
        self.parts().for_each(|part| part.walk(visit));
    }

    /// Whether `test` holds for the expression or anything in it.
    pub fn any(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        test(self) || self.parts().any(|part| part.any(test))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Number(f64),
    Boolean(bool),
    /// Without its quotes, in NFC.
    Text(String),
    Name(String),
    /// `event.damage`, `target.hp`
    Member(Box<Expr>, Name),
    Call(Name, Vec<Argument>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, applied from the left. Flat, so that a long sum is not a deep tree.
    /// A comparison has exactly one operator.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    /// `c ? a : b`
    Choice(Box<[Expr; 3]>),
}

/// An identifier, in NFC.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// `damage` in `damage: 10`.
    pub label: Option<Name>,
    pub value: Expr,
}

/// The name before `=`.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// In NFC.
    pub text: String,
    pub span: Range<usize>,
    pub binding: Binding,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    /// `x = e`; with an operator, `x += e` and the like.
    Assign(Target, Option<Operator>, Expr),
    /// Each `if` and `else if` with its body, then the body of `else`.
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    /// Only a call of an action makes sense here; anything else is reported when it is compiled.
    Do(Expr),
}

impl Statement {
    /// Calls `visit` for the statement and each one in its branches.
    pub fn walk<'s>(&'s self, visit: &mut dyn FnMut(&'s Statement)) {
        visit(self);
        if let Statement::If(branches, otherwise) = self {
            branches.iter().flat_map(|(_, body)| body).chain(otherwise).for_each(|inner| inner.walk(visit));
        }
    }

    /// Calls `visit` for every expression in it and in its branches, and for every part of each.
    pub fn walk_expressions<'s>(&'s self, visit: &mut dyn FnMut(&'s Expr)) {
        self.walk(&mut |statement| match statement {
            Statement::Assign(_, _, expr) | Statement::Do(expr) => expr.walk(visit),
            Statement::If(branches, _) => branches.iter().for_each(|(test, _)| test.walk(visit)),
        });
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    /// `not` stands between `and` and the comparisons.
    pub(super) const NOT_PRECEDENCE: u8 = 3;
    pub(super) const UNARY_PRECEDENCE: u8 = 7;

    pub fn precedence(self) -> u8 {
        match self {
            Operator::Or => 1,
            Operator::And => 2,
            Operator::Add | Operator::Subtract => 5,
            Operator::Multiply | Operator::Divide | Operator::Remainder => 6,
            _ => 4,
        }
    }

    pub fn is_comparison(self) -> bool {
        self.precedence() == Operator::Equal.precedence()
    }

    /// Whether it is `and` or `or`.
    pub fn is_logical(self) -> bool {
        matches!(self, Operator::And | Operator::Or)
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Or => "or",
            Operator::And => "and",
            Operator::Less => "<",
            Operator::LessOrEqual => "<=",
            Operator::Greater => ">",
            Operator::GreaterOrEqual => ">=",
            Operator::Equal => "==",
            Operator::NotEqual => "!=",
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Remainder => "%",
        }
    }
}
