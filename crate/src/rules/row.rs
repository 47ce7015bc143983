//! What follows from one row and the tree of states, whatever is active.

use crate::compile::{Chart, ROOT, Rule, RuleKind};

/// Whether the pass goes on below this row once it has fired. It does for a row with no `to` that is polled, is a
/// timer, or has `continue`.
pub fn goes_on(rule: &Rule) -> bool {
    rule.to.is_empty() && (rule.continues || !matches!(rule.kind, RuleKind::On | RuleKind::Always))
}

/// Whether the row has targets, and all of them lie inside its `from`.
pub fn goes_inward(chart: &Chart, rule: &Rule) -> bool {
    is_inward(rule.from, &rule.to, |outer, inner| chart.contains(outer, inner))
}

/// [`goes_inward`] for any tree of states, such as one that is still being imported.
///
/// One target outside is enough to make a row leave its `from`, so every target must be inside.
pub fn is_inward<S: Copy + PartialEq>(from: S, targets: &[S], contains: impl Fn(S, S) -> bool) -> bool {
    !targets.is_empty() && targets.iter().all(|&target| target != from && contains(from, target))
}

/// Whether firing the row exits its `from`. SCXML calls such a transition external.
pub fn leaves_source(chart: &Chart, rule: &Rule) -> bool {
    !rule.to.is_empty() && rule.from != ROOT && (rule.reenter || !goes_inward(chart, rule))
}
