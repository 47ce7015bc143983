//! The errors that take some working out, or that must stay out of line because `send` and `tick` can give them.

use crate::compile::{Program, Role, RuleId, VariableId};
use crate::definition::{Scalar, Texts, Type};
use crate::diagnostic::catalogue::engine as say;
use crate::diagnostic::{Error, Message, Path};

#[cold]
#[inline(never)]
pub fn no_agent(agent: u32, was_removed: bool) -> Error {
    if was_removed { say::removed_agent(agent) } else { say::no_such_agent(agent) }.into()
}

#[cold]
#[inline(never)]
pub fn bad_dt(dt: f64) -> Error {
    say::bad_dt(dt).into()
}

#[cold]
#[inline(never)]
pub fn over_budget() -> Error {
    say::over_budget().into()
}

/// Whether the value is of that type. NaN is no number.
#[inline(always)]
pub fn fits(kind: Type, value: Scalar) -> bool {
    value.kind() == kind && !matches!(value, Scalar::Number(number) if number.is_nan())
}

#[inline(always)]
pub fn check_value(program: &Program, variable: VariableId, value: Scalar) -> Result<(), Error> {
    if fits(program.declared(variable).kind(), value) { Ok(()) } else { Err(wrong_value(program, variable, value)) }
}

#[cold]
#[inline(never)]
fn wrong_value(program: &Program, variable: VariableId, value: Scalar) -> Error {
    let wanted = program.declared(variable).kind().term();
    say::cannot_be_set_to(program.variable_name(variable), term(value), wanted).into()
}

/// As a message calls the value.
fn term(value: Scalar) -> Message {
    if value.kind().is_numeric() { Texts::default().value(value).term() } else { value.kind().term() }
}

/// One error for all the functions that the program needs and the game does not provide.
pub fn check_functions(program: &Program, provides: &dyn Fn(&str) -> bool) -> Result<(), Error> {
    let mut signatures = Vec::new();
    for need in &program.needs {
        if need.role == Role::Game && !provides(&need.name) {
            signatures.push(need.signature.as_str());
        }
    }
    if signatures.is_empty() { Ok(()) } else { Err(say::missing_functions(&signatures).into()) }
}

pub fn too_many_events() -> Error {
    say::too_many_events().into()
}

/// `trail` holds the rules that fired last, in order. `agent` is `None` for a lone machine.
pub fn endless_loop(program: &Program, agent: Option<u32>, trail: &[RuleId]) -> Error {
    let (&last, earlier) = trail.split_last().unwrap_or((&0, &[]));
    let last_round = &trail[earlier.iter().rposition(|&rule| rule == last).map_or(0, |at| at + 1)..];
    let describe = |&rule: &RuleId| {
        let (rule, chart) = (program.rule(rule), &program.chart);
        say::row_in_endless_loop(chart.name(rule.from), chart.name(*rule.to.first().unwrap_or(&rule.from)), rule.row)
    };
    let rows: Vec<_> = last_round.iter().map(describe).collect();
    let problem = match agent {
        Some(agent) => say::agent_in_endless_loop(agent, &rows),
        None => say::machine_in_endless_loop(&rows),
    };
    let table = Path::ROOT.key("transitions");
    problem.at(&table.index(program.rule(last).row as usize)).help(say::break_endless_loop()).into()
}
