//! Faults in a machine that compiles. A warning is given only when it is sure, so each check may miss some.

mod dead_rows;
mod drive;
mod flicker;
mod formula;
mod loops;
mod reach;
mod solver;
mod table;
mod tree;
mod unused;

use rustc_hash::FxHashSet;

use super::machines::{self, Machine};
use crate::compile::Program;
use crate::definition::{Diagnostic, Path, Value, limits};
use table::Table;

/// Groups with params of their own that are looked at, for each machine.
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
    let deaths = dead_rows::deaths(&table);
    let reached = reach::reached(&table, &table.by_state(&|id, _| deaths[id as usize].is_none()));
    let live: Vec<bool> =
        table.rules().map(|(id, rule)| deaths[id as usize].is_none() && reached[rule.from as usize]).collect();
    dead_rows::report(&table, &deaths, warnings);
    let driven = drive::Driven::new(&table);
    for values in params.iter().take(PARAM_SETS) {
        let guards = table.guards_with(values);
        loops::report(&table, &guards, &live, warnings);
        flicker::report(&table, &guards, &driven, &live, warnings);
    }
    reach::report(&table, &reached, warnings);
}
