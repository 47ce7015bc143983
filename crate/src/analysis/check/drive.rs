//! The variables that a machine moves by itself.

use super::table::{Table, Written};
use crate::compile::{Chart, RuleKind, StateId};
use crate::expr::{Statement, parse_statements, tokenize};

pub struct Driven {
    /// Those that any action assigns.
    anywhere: Written,
    /// By state: those that may jump on each tick while it is active.
    jumping: Vec<Written>,
}

impl Driven {
    pub fn new(table: &Table) -> Self {
        let definition = &table.program.definition;
        let mut anywhere: Written =
            table.written_by_row.iter().chain(&table.written_by_state).flatten().cloned().collect();
        let mut jumping = vec![Written::default(); table.written_by_state.len()];
        let mut on_each_tick = |state: usize, action: &Option<String>| {
            let source = action.as_deref().unwrap_or_default();
            assignments(source, &parse_statements(source).unwrap_or_default(), &mut |name, is_gradual| {
                anywhere.insert(name.to_owned());
                jumping[state].extend((!is_gradual).then(|| name.to_owned()));
            });
        };
        let mut next = 0;
        Chart::walk(&definition.root, table.path, &mut |_, state, _| {
            on_each_tick(next, &state.tick);
            next += 1;
        });
        for (_, rule) in table.rules() {
            if rule.to.is_empty() && matches!(rule.kind, RuleKind::Polled | RuleKind::Always) {
                on_each_tick(rule.from as usize, &table.row(rule).action);
            }
        }
        // A scene's `target` is assigned too, but the distance to it still trembles.
        let anywhere =
            definition.vars.iter().map(|var| &var.name).filter(|&name| anywhere.contains(name)).cloned().collect();
        Self { anywhere, jumping }
    }

    pub fn moves(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.anywhere.contains(name))
    }

    pub fn jumps_in(&self, state: StateId, names: &[String]) -> bool {
        names.iter().any(|name| self.anywhere.contains(name) && self.jumping[state as usize].contains(name))
    }
}

/// Visits each name that is assigned, with whether it changes little by little, as in `heat += 2 * dt`.
fn assignments(source: &str, statements: &[Statement], visit: &mut dyn FnMut(&str, bool)) {
    for statement in statements {
        match statement {
            Statement::Assign(name, operator, value) => {
                let value = &source[value.span.clone()];
                visit(&name.text, operator.is_some() && tokenize(value).into_iter().any(|it| &value[it.span] == "dt"));
            }
            Statement::If(branches, otherwise) => {
                branches.iter().for_each(|(_, body)| assignments(source, body, visit));
                assignments(source, otherwise, visit);
            }
            Statement::Do(_) => {}
        }
    }
}
