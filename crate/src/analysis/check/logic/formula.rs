//! A guard as logic over tests of the form `term < constant`.

use std::cell::Cell;

use super::solver::{Constraint, Interval};
use crate::compile::Names;
use crate::expr::Operator;

/// The solver's steps for one machine: this many, and so many more for each of the first rules.
const BASE_STEPS: usize = 20_000;
const STEPS_PER_RULE: usize = 300;
const RULES_COUNTED: usize = 10_000;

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

/// Something in a guard that has one value however often it is written. Nothing is assumed about how two relate.
#[derive(Clone, Debug)]
pub struct Term {
    pub values: Interval,
    pub kind: TermKind,
    /// The identifiers in it: an action that assigns none of them leaves it as it was.
    pub names: Vec<String>,
}

/// How freely a term can take its values. A term with several parts is of the last kind that any of them is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TermKind {
    /// A variable or a sense, which can take each of its values.
    Plain,
    /// How two plain things compare: below 0 if the first is less.
    Order,
    /// Worked out from others, so that some of its values may be impossible.
    Derived,
    /// Changes in whole steps.
    Whole,
    /// Changes with the clock, the event or the active states.
    Transient,
    /// May differ each time that it is evaluated.
    Random,
}

#[derive(Default)]
pub struct Terms {
    keys: Names,
    pub all: Vec<Term>,
    /// The steps left for all questions about them, so that no table can hold up a page for long.
    pub steps_left: Cell<usize>,
}

impl Terms {
    pub fn for_rules(count: usize) -> Self {
        Self { steps_left: Cell::new(BASE_STEPS + STEPS_PER_RULE * count.min(RULES_COUNTED)), ..Self::default() }
    }

    /// The id of the term with this key. `term` is kept only if the key is new.
    pub(super) fn intern(&mut self, key: &str, term: Term) -> TermId {
        let id = self.keys.intern(key);
        if id as usize == self.all.len() {
            self.all.push(term);
        }
        id
    }

    /// Whether each of these can take its values whatever the others take: `x < y` can't, beside `x`.
    pub fn are_independent(&self, known: &[Constraint]) -> bool {
        let terms = || known.iter().map(|constraint| (constraint.term, &self.all[constraint.term as usize]));
        terms().filter(|(_, term)| term.kind != TermKind::Plain).all(|(id, term)| {
            let shares_a_name = |other: &Term| term.names.iter().any(|name| other.names.contains(name));
            !terms().any(|(other_id, other)| other_id != id && shares_a_name(other))
        })
    }
}

impl Formula {
    pub(super) fn negated_if(self, negated: bool) -> Formula {
        if negated { Formula::Not(Box::new(self)) } else { self }
    }
}
