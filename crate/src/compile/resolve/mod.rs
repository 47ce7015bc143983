//! Parses a machine's guards and actions, binds their names and checks their types. All mistakes are found here.

mod calls;
mod cell;
mod expressions;
mod extension;

use super::builtins::Builtin;
use super::{Chart, Extension, Kind, Names, RowSyntax, StateSyntax, Syntax};
use crate::definition::{Definition, Duration, Reader, Row, Trigger, limits};
use crate::diagnostic::catalogue::compile as say;
use crate::diagnostic::{Diagnostic, Path};
use crate::expr::{Expr, ExprKind, Type, is_identifier};
use cell::{Cell, Timing};

/// A machine whose names all lead somewhere.
pub(super) struct Resolved {
    pub chart: Chart,
    /// Variables, then params.
    pub variables: Names,
    pub syntax: Syntax,
}

/// `None` if the reader holds an error afterwards, whether of this machine or from before.
pub(super) fn resolve(
    definition: &Definition,
    path: &Path,
    reader: &mut Reader,
    extension: &mut dyn Extension,
) -> Option<Resolved> {
    let chart = Chart::build(definition, path, reader)?;
    let table = path.key("transitions");
    if let Some(too_large) = over_limit(&definition.rows) {
        reader.report(too_large.at(&table));
        return None;
    }
    let variables = declare_variables(definition, path, reader);
    let mut resolver = Resolver { definition, chart: &chart, variables: &variables, reader, extension };
    let syntax = Syntax { states: resolver.states(path), rows: resolver.rows(&table) };
    (!reader.has_errors()).then_some(Resolved { chart, variables, syntax })
}

/// A row is compiled once for each name in its `from`, so it is counted that way.
fn over_limit(rows: &[Row]) -> Option<Diagnostic> {
    let (mut rules, mut bytes) = (0, 0u64);
    for row in rows {
        let trigger = match &row.trigger {
            Trigger::On(events) => events.iter().map(String::len).sum(),
            Trigger::After(Duration::Expression(text)) | Trigger::Every(Duration::Expression(text)) => text.len(),
            _ => 0,
        };
        let texts: usize = row.when.iter().chain(&row.action).chain(&row.to).map(String::len).sum();
        rules += row.from.len().max(1);
        bytes += row.from.len() as u64 * (trigger + texts) as u64;
    }
    if rules > limits::ROWS {
        return Some(say::too_many_rows());
    }
    (bytes > limits::TEXT_BYTES as u64).then(say::too_much_row_text)
}

fn declare_variables(definition: &Definition, path: &Path, reader: &mut Reader) -> Names {
    let mut variables = Names::default();
    let vars = definition.vars.iter().map(|var| ("vars", &var.name));
    for (section, name) in vars.chain(definition.params.iter().map(|param| ("params", &param.name))) {
        let problem = match variables.push(name) {
            id if variables.id(name) != Some(id) => say::variable_twice,
            _ if Builtin::is_reserved(name) => say::variable_is_built_in,
            _ if !is_identifier(name) => say::variable_not_an_identifier,
            _ => continue,
        };
        reader.report(problem(name).at(&path.key(section).key(name)));
    }
    variables
}

struct Resolver<'a> {
    definition: &'a Definition,
    chart: &'a Chart,
    variables: &'a Names,
    reader: &'a mut Reader,
    extension: &'a mut dyn Extension,
}

impl Resolver<'_> {
    fn states(&mut self, path: &Path) -> Vec<StateSyntax> {
        let mut states = vec![StateSyntax::default(); self.chart.states.len()];
        Chart::walk(&self.definition.root, path, &mut |id, state, path| {
            states[id as usize] = StateSyntax {
                enter: Cell::action(self, state.enter.as_deref(), &path.key("enter"), Timing::AnyTime),
                tick: Cell::action(self, state.tick.as_deref(), &path.key("tick"), Timing::EachTick),
                exit: Cell::action(self, state.exit.as_deref(), &path.key("exit"), Timing::AnyTime),
            };
        });
        states
    }

    fn rows(&mut self, table: &Path) -> Vec<RowSyntax> {
        let rows = self.definition.rows.iter().enumerate();
        rows.map_while(|(index, row)| (!self.reader.is_full()).then(|| self.row(row, &table.index(index)))).collect()
    }

    fn row(&mut self, row: &Row, path: &Path) -> RowSyntax {
        let (from_path, to_path) = (path.key("from"), path.key("to"));
        let from = self.chart.resolve(&row.from, &from_path, self.reader);
        for &source in &from {
            let problem = match self.chart[source].kind {
                Kind::History { .. } => say::row_from_history,
                _ if self.chart.is_end(source) => say::row_from_end,
                _ => continue,
            };
            self.reader.report(problem(self.chart.name(source)).at(&from_path));
        }
        let to = self.chart.targets(&row.to, &to_path, self.reader);
        if !row.to.is_empty() && row.continues {
            self.reader.report(say::continue_with_target().at(&path.key("continue")));
        }
        if !row.to.is_empty() && matches!(row.trigger, Trigger::Every(_)) {
            self.reader.report(say::every_with_target().at(&to_path));
        }
        let duration = match &row.trigger {
            Trigger::After(delay) => self.duration(delay, &path.key("after")),
            Trigger::Every(period) => self.duration(period, &path.key("every")),
            _ => None,
        };
        let (guard_timing, action_timing) = match row.trigger {
            Trigger::Polled => (Timing::PolledGuard, Timing::EachTick),
            _ => (Timing::AnyTime, Timing::AnyTime),
        };
        let guard = row.when.as_deref();
        let guard = guard.and_then(|when| Cell::expression(self, when, &path.key("when"), guard_timing, Type::Boolean));
        let action = Cell::action(self, row.action.as_deref(), &path.key("do"), action_timing);
        RowSyntax { from, to, duration, guard, action }
    }

    fn duration(&mut self, duration: &Duration, path: &Path) -> Option<Expr> {
        match duration {
            Duration::Seconds(seconds) => Some(Expr { gives: Some(Type::Number), ..ExprKind::Number(*seconds).into() }),
            Duration::Expression(text) => Cell::expression(self, text, path, Timing::AnyTime, Type::Number),
        }
    }
}
