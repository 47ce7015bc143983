//! `leaves-final`: a row out of a nested final state. One out of a top-level final state does not compile.

use super::table::Table;
use crate::analysis::names::mentions::DONE;
use crate::compile::{Kind, Rule};
use crate::definition::Trigger;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::catalogue::analysis as say;

/// `live` says which rules can fire at all. The others have a warning of their own.
pub fn report(table: &Table, live: &[bool], warnings: &mut Vec<Diagnostic>) {
    let chart = table.tree.chart;
    let leaves_final = |rule: &Rule| chart[rule.from].kind == Kind::Final && !rule.to.is_empty();
    for (_, rule) in table.rules().filter(|&(id, rule)| live[id as usize] && leaves_final(rule)) {
        if !waits_for_done(&table.row(rule).trigger) {
            let warning = say::leaves_final(chart.name(rule.from), chart.name(chart[rule.from].parent));
            warnings.push(table.at_row(warning, rule, Some("from")));
        }
    }
}

/// Such a row is how a table tells one final state from another, such as `Won` from `Lost`.
fn waits_for_done(trigger: &Trigger) -> bool {
    let is_done = |event: &String| event.starts_with(DONE) || event == "done.*";
    matches!(trigger, Trigger::On(events) if events.iter().all(is_done))
}
