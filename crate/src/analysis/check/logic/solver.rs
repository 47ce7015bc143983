//! Whether some guards can have the wanted values all at once.

use super::formula::{Formula, TermId, Terms};
use crate::expr::Operator;

/// Steps for one question. It bounds the depth of recursion too.
const BUDGET: usize = 2_000;

/// The numbers from `low` to `high`, both included, and perhaps NaN.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
    pub nan: bool,
}

impl Interval {
    pub const ANY: Interval = Interval { low: f64::NEG_INFINITY, high: f64::INFINITY, nan: true };
    const NONE: Interval = Interval::between(1.0, 0.0);

    pub const fn between(low: f64, high: f64) -> Interval {
        Interval { low, high, nan: false }
    }

    pub fn or_nan(self) -> Interval {
        Interval { nan: true, ..self }
    }

    fn within(self, other: Interval) -> Option<Interval> {
        let both =
            Interval { low: self.low.max(other.low), high: self.high.min(other.high), nan: self.nan && other.nan };
        (both.low <= both.high || both.nan).then_some(both)
    }

    pub fn compare(left: f64, operator: Operator, right: f64) -> bool {
        let passing = Interval::giving(true, operator, right, false)[0];
        !right.is_nan() && (passing.low..=passing.high).contains(&left)
    }

    /// The values for which a test comes out as `wanted`. With `inclusive`, a threshold itself counts for both sides.
    fn giving(wanted: bool, operator: Operator, value: f64, inclusive: bool) -> [Interval; 2] {
        let (up_to, from) = (Interval::between(f64::NEG_INFINITY, value), Interval::between(value, f64::INFINITY));
        let below = if value == up_to.low { Interval::NONE } else { Interval { high: value.next_down(), ..up_to } };
        let above = if value == from.high { Interval::NONE } else { Interval { low: value.next_up(), ..from } };
        let [less, greater] = if inclusive { [up_to, from] } else { [below, above] };
        let (passing, failing) = match operator {
            Operator::Less => (less, [from, Interval::NONE]),
            Operator::LessOrEqual => (up_to, [greater, Interval::NONE]),
            Operator::Greater => (greater, [up_to, Interval::NONE]),
            Operator::GreaterOrEqual => (from, [less, Interval::NONE]),
            _ => (Interval::between(value, value), [below, above]),
        };
        if wanted { [passing, Interval::NONE] } else { [failing[0].or_nan(), failing[1]] }
    }
}

#[derive(Clone, Copy)]
pub struct Goal<'f> {
    pub formula: &'f Formula,
    pub wanted: bool,
    /// Set on each term that this goal constrains, so that a caller can tell which guards tested which terms.
    pub goal_bits: u64,
    /// See [`Interval::giving`].
    pub inclusive: bool,
}

impl<'f> Goal<'f> {
    pub fn holds(formula: &'f Formula) -> Self {
        Self { formula, wanted: true, goal_bits: 0, inclusive: false }
    }

    pub fn fails(formula: &'f Formula) -> Self {
        Self { wanted: false, ..Self::holds(formula) }
    }
}

/// What a solution asks of one term.
#[derive(Clone, Copy)]
pub struct Constraint {
    pub term: TermId,
    pub values: Interval,
    /// The bits of the goals that tested it.
    pub goal_bits: u64,
    /// The bits of those that compared it by size.
    pub threshold_bits: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Possible,
    Impossible,
    TooHard,
}

/// Looks for a solution that `accept` takes. The last goal is worked on first.
pub fn solve(terms: &Terms, goals: Vec<Goal>, accept: &dyn Fn(&[Constraint]) -> bool) -> Answer {
    let mut search = Search { terms, accept, steps: 0, budget: BUDGET.min(terms.steps_left.get()) };
    let is_solved = search.solve(goals, Vec::new());
    terms.steps_left.set(terms.steps_left.get().saturating_sub(search.steps));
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
    accept: &'a dyn Fn(&[Constraint]) -> bool,
    steps: usize,
    budget: usize,
}

impl Search<'_> {
    /// Whether there was still room for these steps. Callers charge roughly by what they copy or compare.
    fn spend(&mut self, steps: usize) -> bool {
        self.steps += steps;
        self.steps <= self.budget
    }

    fn solve(&mut self, mut goals: Vec<Goal>, mut known: Vec<Constraint>) -> bool {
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
                    let at = self.constraint_on(&mut known, term, goal.goal_bits, operator != Operator::Equal);
                    let before = known[at].values;
                    let sides = Interval::giving(wanted, operator, value, goal.inclusive);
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

    /// The index in `known` of the term's constraint, which is added if it is new.
    fn constraint_on(&self, known: &mut Vec<Constraint>, term: TermId, goal_bits: u64, is_threshold: bool) -> usize {
        let at = known.iter().position(|constraint| constraint.term == term).unwrap_or_else(|| {
            known.push(Constraint {
                term,
                values: self.terms.all[term as usize].values,
                goal_bits: 0,
                threshold_bits: 0,
            });
            known.len() - 1
        });
        known[at].goal_bits |= goal_bits;
        known[at].threshold_bits |= if is_threshold { goal_bits } else { 0 };
        at
    }
}
