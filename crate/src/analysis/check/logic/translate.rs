//! From a guard's tree to a formula.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::formula::{Formula, Term, TermId, TermKind, Terms};
use super::solver::Interval;
use crate::analysis::check::assignments::ANY;
use crate::analysis::check::tree::Tree;
use crate::compile::{Builtin, Form, Meaning, Program, Results, StateId, VariableId};
use crate::definition::Text;
use crate::expr::{Binding, Expr, ExprKind, Operator, Type};
use crate::world::built_ins::{self, BuiltIn, Trait};

/// A term with more names than this is taken to be random, which keeps the check linear.
const MOST_NAMES: usize = 16;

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

/// A term, with a key that two expressions share only if they have the same value.
struct KeyedTerm {
    key: String,
    term: Term,
}

impl Translator<'_> {
    pub fn formula(&mut self, expr: &Expr) -> Formula {
        if let Some(value) = self.constant(expr) {
            return Formula::Constant(value != 0.0);
        }
        match &expr.kind {
            ExprKind::Not(inner) => self.formula(inner).negated_if(true),
            ExprKind::Chain(_, rest) if rest[0].0.is_logical() => {
                let parts = expr.parts().map(|part| self.formula(part)).collect();
                if rest[0].0 == Operator::And { Formula::All(parts) } else { Formula::Any(parts) }
            }
            ExprKind::Chain(left, rest) if rest[0].0 == Operator::NotEqual => {
                self.comparison(left, Operator::Equal, &rest[0].1).negated_if(true)
            }
            ExprKind::Chain(left, rest) => self.comparison(left, rest[0].0, &rest[0].1),
            _ => {
                let mut flag = self.keyed(expr);
                flag.term.values = Interval::between(0.0, 1.0);
                Formula::Test(self.intern(flag), Operator::Equal, 0.0).negated_if(true)
            }
        }
    }

    fn comparison(&mut self, left: &Expr, operator: Operator, right: &Expr) -> Formula {
        match (self.constant(left), self.constant(right)) {
            (Some(left), Some(right)) => Formula::Constant(Interval::compare(left, operator, right)),
            (Some(_), None) => self.comparison(right, mirrored(operator), left),
            (None, Some(value)) if value.is_nan() => Formula::Constant(false),
            (None, Some(value)) if right.gives == Some(Type::Boolean) => self.formula(left).negated_if(value == 0.0),
            (None, Some(value)) => Formula::Test(self.intern(self.keyed(left)), operator, value),
            (None, None) => {
                let (left, right) = (self.keyed(left), self.keyed(right));
                let (mut first, second, operator) =
                    if left.key <= right.key { (left, right, operator) } else { (right, left, mirrored(operator)) };
                let is_same = first.key == second.key && first.term.kind != TermKind::Random;
                first.term.values = if is_same { Interval::between(0.0, 0.0).or_nan() } else { Interval::ANY };
                first.term.kind = first.term.kind.max(second.term.kind).max(TermKind::Order);
                first.term.names.extend(second.term.names);
                first.key = format!("{}?{}", first.key, second.key);
                Formula::Test(self.intern(first), operator, 0.0)
            }
        }
    }

    /// A boolean is 1 or 0.
    pub fn constant(&self, expr: &Expr) -> Option<f64> {
        match &expr.kind {
            ExprKind::Number(number) => Some(*number),
            ExprKind::Boolean(boolean) => Some(f64::from(*boolean)),
            ExprKind::Text(text) => Some(Text::of(text).as_f64()),
            ExprKind::Negate(inner) => Some(-self.constant(inner)?),
            ExprKind::Name(_) => {
                let Binding::Variable(id) = expr.binding else { return None };
                let VariableId::Param(index) = self.program.variable_at(id) else { return None };
                Some(self.params?[index as usize])
            }
            // The language's only member is `event.field`.
            ExprKind::Member(..) if Builtin::of(expr).is_some() && !self.has_event => Some(0.0),
            ExprKind::Call(..) => self.tree.is_active_with(expr.tested_state()?, self.from).map(f64::from),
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

    fn intern(&mut self, KeyedTerm { mut key, mut term }: KeyedTerm) -> TermId {
        if term.kind == TermKind::Random || term.names.len() > MOST_NAMES {
            (term.kind, term.names) = (TermKind::Random, Vec::new());
            key = self.terms.all.len().to_string();
        }
        // With params, the claim is that something will happen. That must not rest on NaN, which only a mistake gives.
        term.values.nan &= self.params.is_none();
        self.terms.intern(&key, term)
    }

    fn keyed(&self, expr: &Expr) -> KeyedTerm {
        let term = Term { values: values_of(expr), kind: TermKind::Plain, names: Vec::new() };
        let mut keyed = KeyedTerm { key: String::new(), term };
        self.write(expr, &mut keyed);
        keyed
    }

    /// Adds an expression to the key, the names and the kind of a term.
    fn write(&self, expr: &Expr, out: &mut KeyedTerm) {
        let actions = self.versions.actions;
        out.term.names.extend(expr.name().filter(|_| !matches!(expr.kind, ExprKind::Call(..))).map(str::to_owned));
        let head = match &expr.kind {
            ExprKind::Number(number) => number.to_bits().to_string(),
            ExprKind::Boolean(boolean) => boolean.to_string(),
            ExprKind::Text(text) => format!("'{}'{text}", text.len()),
            ExprKind::Name(name) => match (Builtin::of(expr).map(|builtin| builtin.meaning), expr.binding) {
                (Some(Meaning::TimeInState), _) => format!("{name}@{}", self.from),
                (Some(_), _) => name.clone(),
                (_, Binding::Variable(_)) => {
                    let [own, any] = [name, ANY].map(|name| self.versions.variables.get(name));
                    format!("{name}@{}", own.max(any).unwrap_or(&0))
                }
                _ => format!("{name}@{actions}"),
            },
            ExprKind::Member(_, member) => format!(".{}", member.text),
            ExprKind::Call(name, _) => format!("{}@{actions}", name.text),
            ExprKind::Negate(_) | ExprKind::Not(_) => "-".into(),
            ExprKind::Chain(_, rest) => rest.iter().flat_map(|(operator, _)| [operator.symbol(), " "]).collect(),
            ExprKind::Choice(_) => "?".into(),
        };
        out.term.kind = out.term.kind.max(kind_of(expr));
        let _ = write!(out.key, "({head}");
        expr.parts().for_each(|part| self.write(part, out));
        out.key.push(')');
    }
}

/// The scene's sense that this calls.
fn sense_of(expr: &Expr) -> Option<&'static BuiltIn> {
    let (ExprKind::Call(name, _), Binding::Host { .. }) = (&expr.kind, expr.binding) else { return None };
    built_ins::find(Form::Call, &name.text)
}

fn values_of(expr: &Expr) -> Interval {
    let from_zero = Interval::between(0.0, f64::INFINITY);
    let Some(builtin) = Builtin::of(expr) else {
        let is_never_negative = sense_of(expr).is_some_and(|sense| sense.is(Trait::NeverNegative));
        return if is_never_negative { from_zero.or_nan() } else { Interval::ANY };
    };
    match (builtin.meaning, builtin.results) {
        (Meaning::Random, _) if expr.parts().next().is_none() => Interval::between(0.0, 1f64.next_down()),
        // The clock is never NaN.
        (_, Results::NeverNegative) if !builtin.is_function() => from_zero,
        (_, Results::NeverNegative) => from_zero.or_nan(),
        (_, Results::WithinOne) => Interval::between(-1.0, 1.0).or_nan(),
        (_, Results::Any | Results::Whole) => Interval::ANY,
    }
}

/// The kind of the expression itself, whatever its parts are.
fn kind_of(expr: &Expr) -> TermKind {
    if let Some(builtin) = Builtin::of(expr) {
        return match builtin.meaning {
            _ if builtin.results == Results::Whole => TermKind::Whole,
            Meaning::Maths(..) | Meaning::Fold(_) | Meaning::Clamp | Meaning::Lerp => TermKind::Derived,
            Meaning::Dt | Meaning::Time | Meaning::TimeInState | Meaning::Event | Meaning::In => TermKind::Transient,
            Meaning::Random | Meaning::Chance | Meaning::Held | Meaning::Effect(_) => TermKind::Random,
        };
    }
    match &expr.kind {
        ExprKind::Call(..) => match sense_of(expr).filter(|sense| sense.is_repeatable()) {
            Some(sense) if sense.is(Trait::Whole) => TermKind::Whole,
            Some(_) => TermKind::Plain,
            None => TermKind::Random,
        },
        ExprKind::Negate(_) | ExprKind::Not(_) | ExprKind::Chain(..) | ExprKind::Choice(_) => TermKind::Derived,
        _ => TermKind::Plain,
    }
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
