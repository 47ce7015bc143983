//! Whether some guards can have the wanted values all at once.

use super::formula::{Formula, TermId, Terms};
use crate::expr::Operator;

/// Steps for one question. It bounds the depth of recursion too.
const BUDGET: usize = 2_000;

/// The numbers from `low` to `high`, both included, and perhaps NaN.
#[derive(Clone, Copy, Debug)]
pub struct Values {
    pub low: f64,
    pub high: f64,
    pub nan: bool,
}

impl Values {
    pub const ANY: Values = Values { low: f64::NEG_INFINITY, high: f64::INFINITY, nan: true };
    const NONE: Values = Values::between(1.0, 0.0);

    pub const fn between(low: f64, high: f64) -> Values {
        Values { low, high, nan: false }
    }

    pub fn or_nan(self) -> Values {
        Values { nan: true, ..self }
    }

    fn within(self, other: Values) -> Option<Values> {
        let both = Values { low: self.low.max(other.low), high: self.high.min(other.high), nan: self.nan && other.nan };
        (both.low <= both.high || both.nan).then_some(both)
    }

    pub fn compare(left: f64, operator: Operator, right: f64) -> bool {
        let passing = Values::giving(true, operator, right, false)[0];
        !right.is_nan() && (passing.low..=passing.high).contains(&left)
    }

    /// The values for which a test comes out as `wanted`. With `generous`, a threshold itself counts for both sides.
    fn giving(wanted: bool, operator: Operator, value: f64, generous: bool) -> [Values; 2] {
        let (up_to, from) = (Values::between(f64::NEG_INFINITY, value), Values::between(value, f64::INFINITY));
        let below = if value == up_to.low { Values::NONE } else { Values { high: value.next_down(), ..up_to } };
        let above = if value == from.high { Values::NONE } else { Values { low: value.next_up(), ..from } };
        let [less, greater] = if generous { [up_to, from] } else { [below, above] };
        let (passing, failing) = match operator {
            Operator::Less => (less, [from, Values::NONE]),
            Operator::LessOrEqual => (up_to, [greater, Values::NONE]),
            Operator::Greater => (greater, [up_to, Values::NONE]),
            Operator::GreaterOrEqual => (from, [less, Values::NONE]),
            _ => (Values::between(value, value), [below, above]),
        };
        if wanted { [passing, Values::NONE] } else { [failing[0].or_nan(), failing[1]] }
    }
}

#[derive(Clone, Copy)]
pub struct Goal<'f> {
    pub formula: &'f Formula,
    pub wanted: bool,
    /// Bits that are set on each term that this goal narrows.
    pub marks: u64,
    /// See [`Values::giving`].
    pub generous: bool,
}

impl<'f> Goal<'f> {
    pub fn holds(formula: &'f Formula) -> Self {
        Self { formula, wanted: true, marks: 0, generous: false }
    }

    pub fn fails(formula: &'f Formula) -> Self {
        Self { wanted: false, ..Self::holds(formula) }
    }
}

/// What a solution asks of one term.
#[derive(Clone, Copy)]
pub struct Narrowed {
    pub term: TermId,
    pub values: Values,
    pub marks: u64,
    /// The marks of the goals that compared it by size.
    pub threshold_marks: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Possible,
    Impossible,
    TooHard,
}

/// Looks for a solution that `accept` takes. The last goal is worked on first.
pub fn solve(terms: &Terms, goals: Vec<Goal>, accept: &dyn Fn(&[Narrowed]) -> bool) -> Answer {
    let mut search = Search { terms, accept, steps: 0, budget: BUDGET.min(terms.allowance.get()) };
    let is_solved = search.solve(goals, Vec::new());
    terms.allowance.set(terms.allowance.get().saturating_sub(search.steps));
    match is_solved {
        true => Answer::Possible,
        false if search.steps > search.budget => Answer::TooHard,
        false => Answer::Impossible,
    }
}

pub fn is_impossible(terms: &Terms, goals: Vec<Goal>) -> bool {
    solve(terms, goals, &|_| true) == Answer::Impossible
}

struct Search<'a> {
    terms: &'a Terms,
    accept: &'a dyn Fn(&[Narrowed]) -> bool,
    steps: usize,
    budget: usize,
}

impl Search<'_> {
    /// Whether there was still room for these steps.
    fn spend(&mut self, steps: usize) -> bool {
        self.steps += steps;
        self.steps <= self.budget
    }

    fn solve(&mut self, mut goals: Vec<Goal>, mut known: Vec<Narrowed>) -> bool {
        while let Some(goal) = goals.pop() {
            if !self.spend(1 + known.len() / 16) {
                return false;
            }
            match (goal.formula, goal.wanted) {
                (Formula::Constant(value), wanted) if *value == wanted => {}
                (Formula::Constant(_), _) => return false,
                (Formula::Not(formula), wanted) => goals.push(Goal { formula, wanted: !wanted, ..goal }),
                (Formula::All(parts), true) | (Formula::Any(parts), false) => {
                    if !self.spend(parts.len() / 2) {
                        return false;
                    }
                    goals.extend(parts.iter().rev().map(|formula| Goal { formula, ..goal }));
                }
                (Formula::All(parts), false) | (Formula::Any(parts), true) => {
                    let mut rest = parts.iter().map(|formula| Goal { formula, ..goal });
                    while let Some(part) = rest.next().filter(|_| self.spend(2 + goals.len() / 8)) {
                        if self.solve([&goals[..], &[part]].concat(), known.clone()) {
                            return true;
                        }
                    }
                    return false;
                }
                (&Formula::Test(term, operator, value), wanted) => {
                    let at = self.note(&mut known, term, goal.marks, operator != Operator::Equal);
                    let before = known[at].values;
                    let sides = Values::giving(wanted, operator, value, goal.generous);
                    let mut choices = sides.into_iter().filter_map(|side| side.within(before));
                    let Some(first) = choices.next() else { return false };
                    if let Some(second) = choices.next() {
                        known[at].values = second;
                        if self.spend(2 + goals.len() / 8) && self.solve(goals.clone(), known.clone()) {
                            return true;
                        }
                    }
                    known[at].values = first;
                }
            }
        }
        self.spend(known.len() * known.len() / 4) && (self.accept)(&known)
    }

    fn note(&self, known: &mut Vec<Narrowed>, term: TermId, marks: u64, is_threshold: bool) -> usize {
        let at = known.iter().position(|narrowed| narrowed.term == term).unwrap_or_else(|| {
            known.push(Narrowed { term, values: self.terms.all[term as usize].values, marks: 0, threshold_marks: 0 });
            known.len() - 1
        });
        known[at].marks |= marks;
        known[at].threshold_marks |= if is_threshold { marks } else { 0 };
        at
    }
}
