//! A guard as logic over tests of the form `term < constant`.

use std::cell::Cell;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::solver::{Narrowed, Values};
use super::tree::Tree;
use crate::compile::{Names, Program, StateId, VariableId};
use crate::expr::{Expr, ExprKind, Operator};

#[derive(Clone, Debug)]
pub enum Formula {
    Constant(bool),
    /// The operator is a comparison other than `!=`.
    Test(TermId, Operator, f64),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

pub type TermId = u32;

/// A term with more is not looked into.
const MOST_NAMES: usize = 16;

/// Something in a guard that has one value however often it is written. Nothing is assumed about how two relate.
#[derive(Clone, Debug)]
pub struct Term {
    pub values: Values,
    pub nature: Nature,
    /// The identifiers in it: an action that assigns none of them leaves it as it was.
    pub names: Vec<String>,
}

/// Later ones prevail in a term that has several parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nature {
    /// A variable or a sense, which can take each of its values.
    Plain,
    /// How two plain things compare: below 0 if the first is less.
    Order,
    /// Worked out from others, so that some of its values may be impossible.
    Derived,
    /// Changes in whole steps.
    Whole,
    /// Changes with the clock, the event or the active states.
    Passing,
    /// May differ each time that it is evaluated.
    Random,
}

#[derive(Default)]
pub struct Terms {
    keys: Names,
    pub all: Vec<Term>,
    /// The steps left for all questions about them, so that no table can hold up a page for long.
    pub allowance: Cell<usize>,
}

impl Terms {
    pub fn for_rules(count: usize) -> Self {
        Self { allowance: Cell::new(20_000 + 300 * count.min(10_000)), ..Self::default() }
    }

    /// Whether each of these can take its values whatever the others take: `x < y` can't, beside `x`.
    pub fn are_independent(&self, known: &[Narrowed]) -> bool {
        let terms = || known.iter().map(|narrowed| (narrowed.term, &self.all[narrowed.term as usize]));
        terms().filter(|(_, term)| term.nature != Nature::Plain).all(|(id, term)| {
            let shares_a_name = |other: &Term| term.names.iter().any(|name| other.names.contains(name));
            !terms().any(|(other_id, other)| other_id != id && shares_a_name(other))
        })
    }
}

/// Counts the actions that have run part of the way down the table. A term is a new one after each that may change it.
#[derive(Default)]
pub struct Versions {
    pub actions: u32,
    pub variables: FxHashMap<String, u32>,
}

pub struct Translator<'a> {
    pub program: &'a Program,
    pub tree: &'a Tree<'a>,
    pub terms: &'a mut Terms,
    pub versions: &'a Versions,
    /// By param. Without them a param may be anything, as the host may set it.
    pub params: Option<&'a [f64]>,
    /// A state that is active.
    pub from: StateId,
    /// Whether `event` can have fields here.
    pub has_event: bool,
}

struct Spelling {
    key: String,
    term: Term,
}

impl Translator<'_> {
    pub fn formula(&mut self, expr: &Expr) -> Formula {
        if let Some(value) = self.constant(expr) {
            return Formula::Constant(value != 0.0);
        }
        match &expr.kind {
            ExprKind::Not(inner) => self.formula(inner).unless(true),
            ExprKind::Chain(first, rest) if matches!(rest[0].0, Operator::And | Operator::Or) => {
                let parts = std::iter::once(&**first).chain(rest.iter().map(|(_, part)| part));
                let parts = parts.map(|part| self.formula(part)).collect();
                if rest[0].0 == Operator::And { Formula::All(parts) } else { Formula::Any(parts) }
            }
            ExprKind::Chain(left, rest) if rest[0].0 == Operator::NotEqual => {
                self.comparison(left, Operator::Equal, &rest[0].1).unless(true)
            }
            ExprKind::Chain(left, rest) => self.comparison(left, rest[0].0, &rest[0].1),
            _ => {
                let mut flag = self.spell(expr);
                flag.term.values = Values::between(0.0, 1.0);
                Formula::Test(self.intern(flag), Operator::Equal, 0.0).unless(true)
            }
        }
    }

    fn comparison(&mut self, left: &Expr, operator: Operator, right: &Expr) -> Formula {
        match (self.constant(left), self.constant(right)) {
            (Some(left), Some(right)) => Formula::Constant(Values::compare(left, operator, right)),
            (Some(_), None) => self.comparison(right, mirrored(operator), left),
            (None, Some(value)) if value.is_nan() => Formula::Constant(false),
            (None, Some(value)) if self.is_boolean_constant(right) => self.formula(left).unless(value == 0.0),
            (None, Some(value)) => Formula::Test(self.intern(self.spell(left)), operator, value),
            (None, None) => {
                let (left, right) = (self.spell(left), self.spell(right));
                let (mut first, second, operator) =
                    if left.key <= right.key { (left, right, operator) } else { (right, left, mirrored(operator)) };
                let is_same = first.key == second.key && first.term.nature != Nature::Random;
                first.term.values = if is_same { Values::between(0.0, 0.0).or_nan() } else { Values::ANY };
                first.term.nature = first.term.nature.max(second.term.nature).max(Nature::Order);
                first.term.names.extend(second.term.names);
                first.key = format!("{}?{}", first.key, second.key);
                Formula::Test(self.intern(first), operator, 0.0)
            }
        }
    }

    fn slot(&self, name: &str) -> Option<VariableId> {
        self.program.variables.id(name).map(|id| self.program.variable_at(id))
    }

    fn is_boolean_constant(&self, constant: &Expr) -> bool {
        match &constant.kind {
            ExprKind::Name(name) => self.slot(name).is_some_and(|slot| self.program.declared(slot).is_boolean()),
            other => matches!(other, ExprKind::Boolean(_) | ExprKind::Call(..)),
        }
    }

    /// A boolean is 1 or 0.
    pub fn constant(&self, expr: &Expr) -> Option<f64> {
        match &expr.kind {
            ExprKind::Number(number) => Some(*number),
            ExprKind::Boolean(boolean) => Some(f64::from(*boolean)),
            ExprKind::Negate(inner) => Some(-self.constant(inner)?),
            ExprKind::Name(name) => match self.slot(name)? {
                VariableId::Param(index) => Some(self.params?[index as usize]),
                VariableId::Var(_) => None,
            },
            ExprKind::Member(owner, _) if is_event(owner) && !self.has_event => Some(0.0),
            ExprKind::Call(name, arguments) if name.text == "in" => {
                let ExprKind::Text(state) = &arguments.first()?.value.kind else { return None };
                self.tree.is_active_with(self.program.chart.names.id(state)?, self.from).map(f64::from)
            }
            ExprKind::Chain(first, rest) => rest.iter().try_fold(self.constant(first)?, |left, (operator, right)| {
                Some(match operator {
                    Operator::Add => left + self.constant(right)?,
                    Operator::Subtract => left - self.constant(right)?,
                    Operator::Multiply => left * self.constant(right)?,
                    Operator::Divide => left / self.constant(right)?,
                    _ => return None,
                })
            }),
            _ => None,
        }
    }

    fn intern(&mut self, Spelling { mut key, mut term }: Spelling) -> TermId {
        if term.nature == Nature::Random || term.names.len() > MOST_NAMES {
            (term.nature, term.names) = (Nature::Random, Vec::new());
            key = self.terms.all.len().to_string();
        }
        // Only a slip in the arithmetic makes NaN, so no claim that something will happen rests on one.
        term.values.nan &= self.params.is_none();
        let id = self.terms.keys.intern(&key);
        if id as usize == self.terms.all.len() {
            self.terms.all.push(term);
        }
        id
    }

    fn spell(&self, expr: &Expr) -> Spelling {
        let term = Term { values: self.values(expr), nature: Nature::Plain, names: Vec::new() };
        let mut spelling = Spelling { key: String::new(), term };
        self.write(expr, &mut spelling);
        spelling
    }

    fn values(&self, expr: &Expr) -> Values {
        let from_zero = Values::between(0.0, f64::INFINITY);
        match &expr.kind {
            ExprKind::Name(name) if matches!(name.as_str(), "dt" | "time" | "time_in_state") => from_zero,
            ExprKind::Call(name, arguments) => match name.text.as_str() {
                "abs" | "sqrt" | "distance" | "count" => from_zero.or_nan(),
                "sin" | "cos" => Values::between(-1.0, 1.0).or_nan(),
                "random" if arguments.is_empty() => Values::between(0.0, 1f64.next_down()),
                _ => Values::ANY,
            },
            _ => Values::ANY,
        }
    }

    /// Writes a key that two expressions share only if they have the same value.
    fn write(&self, expr: &Expr, out: &mut Spelling) {
        let actions = self.versions.actions;
        let mut inner: Vec<&Expr> = Vec::new();
        let (head, nature) = match &expr.kind {
            ExprKind::Number(number) => (number.to_bits().to_string(), Nature::Plain),
            ExprKind::Boolean(boolean) => (boolean.to_string(), Nature::Plain),
            ExprKind::Text(text) => (format!("'{}'{text}", text.len()), Nature::Plain),
            ExprKind::Name(name) => {
                out.term.names.push(name.clone());
                match (name.as_str(), self.slot(name)) {
                    ("time_in_state", _) => (format!("{name}@{}", self.from), Nature::Passing),
                    ("dt" | "time" | "event", _) => (name.clone(), Nature::Passing),
                    (_, None) => (format!("{name}@{actions}"), Nature::Plain),
                    _ => (format!("{name}@{}", self.versions.variables.get(name).unwrap_or(&0)), Nature::Plain),
                }
            }
            ExprKind::Member(owner, member) => {
                out.term.names.push(member.text.clone());
                inner.push(owner);
                (format!(".{}", member.text), Nature::Plain)
            }
            ExprKind::Call(name, arguments) => {
                inner.extend(arguments.iter().map(|argument| &argument.value));
                (format!("{}@{actions}", name.text), nature_of(&name.text))
            }
            ExprKind::Negate(operand) | ExprKind::Not(operand) => {
                inner.push(operand);
                ("-".into(), Nature::Derived)
            }
            ExprKind::Chain(first, rest) => {
                inner.extend(std::iter::once(&**first).chain(rest.iter().map(|(_, part)| part)));
                (rest.iter().flat_map(|(operator, _)| [operator.symbol(), " "]).collect(), Nature::Derived)
            }
            ExprKind::Choice(parts) => {
                inner.extend(parts.iter());
                ("?".into(), Nature::Derived)
            }
        };
        out.term.nature = out.term.nature.max(nature);
        let _ = write!(out.key, "({head}");
        inner.into_iter().for_each(|part| self.write(part, out));
        out.key.push(')');
    }
}

/// A function that is not listed is taken to be random, which is always safe.
fn nature_of(function: &str) -> Nature {
    match function {
        "distance" | "sees" | "reachable" | "alive" | "nearest" | "point" => Nature::Plain,
        "abs" | "min" | "max" | "sqrt" | "pow" | "sin" | "cos" | "atan2" | "clamp" | "lerp" => Nature::Derived,
        "count" | "floor" | "ceil" | "round" => Nature::Whole,
        "in" => Nature::Passing,
        _ => Nature::Random,
    }
}

fn is_event(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Name(name) if name == "event")
}

/// The operator that says the same with its sides swapped.
fn mirrored(operator: Operator) -> Operator {
    match operator {
        Operator::Less => Operator::Greater,
        Operator::LessOrEqual => Operator::GreaterOrEqual,
        Operator::Greater => Operator::Less,
        Operator::GreaterOrEqual => Operator::LessOrEqual,
        other => other,
    }
}

impl Formula {
    fn unless(self, negated: bool) -> Formula {
        if negated { Formula::Not(Box::new(self)) } else { self }
    }
}
