//! Syntax trees as text, with no more brackets than they need.

use super::build;
use crate::definition::Duration;
use crate::expr::{Argument, Expr, ExprKind, Operator, Statement};
use crate::formats::naming::literal;
use crate::text::number_text;

/// An expression's text, and how tightly it holds together, on the scale of [`Operator::precedence`].
#[derive(Clone)]
pub struct Printed {
    pub text: String,
    pub precedence: u8,
}

impl Printed {
    pub const CHOICE: u8 = 0;
    const WORD_NOT: u8 = 3;
    pub const UNARY: u8 = 7;
    pub const WHOLE: u8 = 8;

    pub fn whole(text: String) -> Self {
        Self { text, precedence: Self::WHOLE }
    }

    /// In brackets, if it binds more loosely than `precedence`.
    pub fn at(self, precedence: u8) -> String {
        if self.precedence < precedence { format!("({})", self.text) } else { self.text }
    }
}

/// A language with C's operators. Its names and calls are its own.
pub trait Dialect {
    /// Whether it writes `and`, `or` and `not`.
    const WORDS: bool = false;

    fn name(&mut self, name: &str) -> Printed;
    fn member(&mut self, owner: &Expr, member: &str) -> Printed;
    fn call(&mut self, name: &str, arguments: &[Argument]) -> Printed;

    fn text(&mut self, text: &str) -> String {
        literal(text)
    }

    fn number(&mut self, number: f64) -> String {
        number_text(number).replace("Infinity", "1e999")
    }

    fn operator(&self, operator: Operator) -> &'static str {
        match operator {
            Operator::And if !Self::WORDS => "&&",
            Operator::Or if !Self::WORDS => "||",
            _ => operator.symbol(),
        }
    }

    fn print(&mut self, expr: &Expr) -> Printed {
        let (text, precedence) = match &expr.kind {
            ExprKind::Number(number) => (self.number(*number), Printed::WHOLE),
            ExprKind::Boolean(boolean) => (boolean.to_string(), Printed::WHOLE),
            ExprKind::Text(text) => (self.text(text), Printed::WHOLE),
            ExprKind::Name(name) => return self.name(name),
            ExprKind::Member(owner, member) => return self.member(owner, &member.text),
            ExprKind::Call(name, arguments) => return self.call(&name.text, arguments),
            ExprKind::Negate(inner) => (format!("-{}", self.print(inner).at(Printed::WHOLE)), Printed::UNARY),
            ExprKind::Not(inner) => {
                let (sign, precedence) = if Self::WORDS { ("not ", Printed::WORD_NOT) } else { ("!", Printed::UNARY) };
                (format!("{sign}{}", self.print(inner).at(Printed::UNARY)), precedence)
            }
            ExprKind::Chain(first, rest) => {
                let precedence = rest[0].0.precedence();
                let mut text = self.print(first).at(precedence + u8::from(rest[0].0.is_comparison()));
                for (operator, operand) in rest {
                    text.extend([" ", self.operator(*operator), " ", &self.print(operand).at(precedence + 1)]);
                }
                (text, precedence)
            }
            ExprKind::Choice(parts) => {
                let [test, yes, no] = parts.each_ref().map(|part| self.print(part));
                (format!("{} ? {} : {}", test.at(1), yes.at(1), no.text), Printed::CHOICE)
            }
        };
        Printed { text, precedence }
    }

    /// The arguments in order, with their labels.
    fn arguments(&mut self, arguments: &[Argument]) -> String {
        let printed = arguments.iter().map(|argument| match &argument.label {
            Some(label) => format!("{}: {}", label.text, self.print(&argument.value).text),
            None => self.print(&argument.value).text,
        });
        printed.collect::<Vec<_>>().join(", ")
    }
}

/// Our own language, on one line and without comments, so that pieces of it can be joined.
pub struct Stateyard;

impl Dialect for Stateyard {
    const WORDS: bool = true;

    fn name(&mut self, name: &str) -> Printed {
        Printed::whole(name.to_owned())
    }

    fn member(&mut self, owner: &Expr, member: &str) -> Printed {
        Printed::whole(format!("{}.{member}", self.print(owner).at(Printed::WHOLE)))
    }

    fn call(&mut self, name: &str, arguments: &[Argument]) -> Printed {
        Printed::whole(format!("{name}({})", self.arguments(arguments)))
    }
}

/// An import writes its rows as text, so most of these take text and give it.
impl Stateyard {
    fn expression(source: &str) -> Printed {
        Stateyard.print(&super::expression(source))
    }

    pub fn action(source: Option<&str>) -> String {
        Self::block(&super::statements(source))
    }

    pub fn block(statements: &[Statement]) -> String {
        statements.iter().map(Self::statement).collect::<Vec<_>>().join("; ")
    }

    pub fn statement(statement: &Statement) -> String {
        match statement {
            Statement::Assign(name, operator, value) => {
                format!("{} {}= {}", name.text, operator.map_or("", Operator::symbol), Stateyard.print(value).text)
            }
            Statement::Do(call) => Stateyard.print(call).text,
            Statement::If(branches, otherwise) => {
                let branch = |(test, body): &(Expr, Vec<Statement>)| {
                    format!("if {} {{ {} }}", Stateyard.print(test).text, Self::block(body))
                };
                let last = (!otherwise.is_empty()).then(|| format!("{{ {} }}", Self::block(otherwise)));
                branches.iter().map(branch).chain(last).collect::<Vec<_>>().join(" else ")
            }
        }
    }

    /// A guard that holds when all of these do.
    pub fn all(guards: impl IntoIterator<Item = String>) -> Option<String> {
        let guards: Vec<String> = guards.into_iter().collect();
        if guards.len() < 2 {
            return guards.into_iter().next();
        }
        let trees: Vec<Expr> = guards.iter().map(|guard| super::expression(guard)).collect();
        build::all(&trees).map(|all| Stateyard.print(&all).text)
    }

    pub fn not(guard: &str) -> String {
        Stateyard.print(&build::not(super::expression(guard))).text
    }

    /// A guard that holds while the state is active.
    pub fn within(state: &str) -> String {
        Stateyard.print(&build::within(state)).text
    }
}

impl Duration {
    /// In our own language.
    pub(in crate::formats) fn source(&self) -> String {
        match self {
            Duration::Seconds(seconds) => Stateyard.number(*seconds),
            Duration::Expression(text) => Stateyard::expression(text).text,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_brackets_that_matter() {
        for source in
            ["a - (b - c)", "(a < b) == c", "-(-a)", "not (a < b) and (c or d)", "(a ? b : c) ? d : e ? f : g"]
        {
            assert_eq!(Stateyard::expression(source).text, source);
        }
        assert_eq!(Stateyard::expression("((a * b)) + c // why\n").text, "a * b + c");
        assert_eq!(Stateyard::expression("!a == b").text, "(not a) == b");
    }
}
