use std::ops::Range;

/// Spans are bytes of the source as it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Range<usize>,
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

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    /// `x = e`; with an operator, `x += e` and the like.
    Assign(Name, Option<Operator>, Expr),
    /// Each `if` and `else if` with its body, then the body of `else`.
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    /// Only a call of an action makes sense here; anything else is reported when it is compiled.
    Do(Expr),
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
        self.precedence() == 4
    }

    pub fn symbol(self) -> &'static str {
        ["or", "and", "<", "<=", ">", ">=", "==", "!=", "+", "-", "*", "/", "%"][self as usize]
    }
}
