//! Faults in a machine that compiles. A warning is given only when it is sure, so each check may miss some.

mod assignments;
mod dead_rows;
mod finals;
mod flicker;
mod logic;
mod loops;
mod machines;
mod reach;
mod table;
mod tree;
mod unused;

use rustc_hash::FxHashSet;

use crate::compile::Program;
use crate::definition::{Value, limits};
use crate::diagnostic::{Diagnostic, Path};
use machines::Machine;
use table::Table;

/// For each machine, the most groups with params of their own that are checked.
const PARAM_SETS: usize = 8;

/// Every error in a machine or scene; if there is none, every warning.
pub fn check(document: &Value) -> Vec<Diagnostic> {
    let machines = match machines::compile(document) {
        Ok(machines) => machines,
        Err(error) => return error.diagnostics,
    };
    let mut warnings = Vec::new();
    for Machine { keys, program, params, .. } in &machines {
        check_machine(program, &Path::Keys(keys), params, &mut warnings);
    }
    unused::report(document, &machines, &mut warnings);
    let mut seen = FxHashSet::default();
    warnings.retain(|warning| seen.insert((warning.code, warning.keys.clone(), warning.span)));
    warnings.truncate(limits::DIAGNOSTICS);
    warnings
}

fn check_machine(program: &Program, path: &Path, params: &[Vec<f64>], warnings: &mut Vec<Diagnostic>) {
    let table = Table::new(program, path);
    let causes = dead_rows::find(&table);
    let reached = reach::reached(&table, &table.by_state(&|id, _| causes[id as usize].is_none()));
    let live: Vec<bool> =
        table.rules().map(|(id, rule)| causes[id as usize].is_none() && reached[rule.from as usize]).collect();
    dead_rows::report(&table, &causes, warnings);
    finals::report(&table, &live, warnings);
    for values in params.iter().take(PARAM_SETS) {
        let guards = table.guards_with(values);
        loops::report(&table, &guards, &live, warnings);
        flicker::report(&table, &guards, &live, warnings);
    }
    reach::report(&table, &reached, warnings);
}
