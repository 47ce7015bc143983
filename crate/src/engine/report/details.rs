//! The values that stood behind a decision.

use serde::Serialize;

use crate::definition::Value;

/// What stood behind a transition or a dropped event. See [`Notices::detailed`](crate::Notices::detailed).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Detail {
    /// The row's guard, with only the parts that were reached.
    pub guard: Option<GuardExplanation>,
    /// Those fields of the event that the machine reads.
    pub payload: Value,
}

/// A guard, test by test.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GuardExplanation {
    /// The guard as it was written.
    pub text: String,
    /// Whether it holds.
    pub value: bool,
    /// The tests between its `and`s, `or`s and `not`s.
    pub parts: Vec<PartExplanation>,
}

/// One test in a guard, such as `gap < 30`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PartExplanation {
    /// The test as it was written.
    pub text: String,
    /// Where that is in the guard, in UTF-16 units.
    pub span: [u32; 2],
    /// Whether it holds.
    pub value: bool,
    /// False if `and` or `or` had its answer before this part.
    pub reached: bool,
    /// The left side, if the test is a comparison.
    pub left: Option<Side>,
    /// Its operator, such as `<`.
    pub operator: Option<&'static str>,
    /// Its right side.
    pub right: Option<Side>,
    /// What each of the game's senses in it gave.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<CallExplanation>,
    /// How far it has come, if the test is a `held`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<HeldProgress>,
}

/// One call of a sense that a game supplies, or of its stand-in.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CallExplanation {
    /// The function's.
    pub name: String,
    /// The call as it was written.
    pub text: String,
    /// What it gave.
    pub value: Value,
}

/// One side of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Side {
    /// As it was written.
    pub text: String,
    /// What it came to.
    pub value: Value,
}

/// How far a `held(condition, seconds)` has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct HeldProgress {
    /// Seconds for which the condition has been true; 0 while it is false.
    pub elapsed: f64,
    /// Seconds for which it must be.
    pub needed: f64,
}
