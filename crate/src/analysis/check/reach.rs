//! `unreachable`: states that nothing leads to. Where it is in doubt, a state counts as reached.

use super::table::Table;
use crate::compile::{Chart, Kind, ROOT, RuleId, StateId};
use crate::diagnostic::catalogue::analysis as say;
use crate::diagnostic::{Diagnostic, Path};

/// By state: whether it may be entered, when only these rules from each state can fire.
pub fn reached(table: &Table, live: &[Vec<RuleId>]) -> Vec<bool> {
    let chart = table.tree.chart;
    let mut reached = vec![false; chart.states.len()];
    // Whether it has been entered with no deeper target, and so through its own initial states.
    let mut started = reached.clone();
    let mut entries: Vec<(StateId, bool)> = vec![(ROOT, true)];
    while let Some((state, starts)) = entries.pop() {
        let parent = chart[state].parent;
        if !std::mem::replace(&mut reached[state as usize], true) {
            entries.push((parent, false));
            // A shallow history starts afresh whichever child it remembers.
            entries.push((state, !chart[parent].histories.is_empty()));
            if chart[state].kind == Kind::Parallel {
                entries.extend(chart.children(state).map(|region| (region, true)));
            }
            let targets = live[state as usize].iter().flat_map(|&rule| &table.rule(rule).to);
            entries.extend(targets.map(|&target| (target, true)));
        }
        if starts && !std::mem::replace(&mut started[state as usize], true) {
            entries.extend(chart[state].initial.iter().map(|&initial| (initial, true)));
        }
    }
    reached
}

/// Warns of the outermost states that are not reached.
pub fn report(table: &Table, reached: &[bool], warnings: &mut Vec<Diagnostic>) {
    let chart = table.tree.chart;
    let mut unreported: Vec<bool> =
        chart.states.iter().zip(reached).map(|(state, &own)| !own && reached[state.parent as usize]).collect();
    let mut targeted = vec![false; reached.len()];
    for target in table.rules().flat_map(|(_, rule)| &rule.to) {
        chart.lineage(*target).for_each(|state| targeted[state as usize] = true);
    }
    let mut warn = |state: StateId, path: &Path| {
        if std::mem::take(&mut unreported[state as usize]) {
            let warning = say::unreachable_state(table.name(state)).at(path);
            warnings.push(if targeted[state as usize] { warning.help(say::rows_to_it_are_dead()) } else { warning });
        }
    };
    Chart::walk(&table.program.definition.root, table.path, &mut |state, _, path| warn(state, path));
    // With no list of states, each is declared by the table.
    let rows = table.path.key("transitions");
    table.rules().for_each(|(_, rule)| warn(rule.from, &rows.index(rule.row as usize).key("from")));
    for (_, rule) in table.rules() {
        rule.to.iter().for_each(|&target| warn(target, &rows.index(rule.row as usize).key("to")));
    }
}
