//! Parses a machine's guards and actions, binds their names and checks their types. All mistakes are found here.

mod calls;
mod cell;
mod expressions;
mod extension;
mod functions;

use super::builtins::Builtin;
use super::{Chart, Extension, Kind, Names, RowSyntax, StateSyntax, Surroundings, Syntax};
use crate::definition::{Definition, Duration, Reader, Row, Trigger, Variable, limits};
use crate::diagnostic::catalogue::compile as say;
use crate::diagnostic::{Diagnostic, Path};
use crate::expr::{Expr, ExprKind, Type, is_identifier};
use cell::{Cell, Timing};

/// A machine whose names all lead somewhere.
pub(super) struct Resolved {
    pub chart: Chart,
    /// The declared variables, the params, and then the added variables.
    pub variables: Names,
    /// The variables that the machine has without declaring them.
    pub added: Vec<Variable>,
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
    let (added, events) = (Vec::new(), &[][..]);
    let mut resolver =
        Resolver { definition, chart: &chart, variables, added, events, copies: 1, inlined: 0, reader, extension };
    let stand_ins = resolver.functions(path);
    let syntax = Syntax { states: resolver.states(path), rows: resolver.rows(&table), stand_ins };
    let Resolver { variables, added, inlined, .. } = resolver;
    if inlined > limits::TEXT_BYTES as u64 && Surroundings::of(extension) == Surroundings::Scene {
        reader.report(say::too_much_stand_in_text().at(&path.key("functions")));
    }
    (!reader.has_errors()).then_some(Resolved { chart, variables, added, syntax })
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
    variables: Names,
    added: Vec<Variable>,
    /// The `on` of the row that is being resolved, if it has one.
    events: &'a [String],
    /// How many times that row is compiled.
    copies: u64,
    /// Bytes of stand-ins, each counted once for every call that it is compiled into.
    inlined: u64,
    reader: &'a mut Reader,
    extension: &'a mut dyn Extension,
}

impl<'a> Resolver<'a> {
    /// Gives the machine a variable that it does not declare, and returns its number.
    fn add_variable(&mut self, name: &str, kind: Type) -> u32 {
        self.added.push(Variable { name: name.to_owned(), value: kind.nothing() });
        self.variables.push(name)
    }

    fn states(&mut self, path: &Path) -> Vec<StateSyntax> {
        let mut states = vec![StateSyntax::default(); self.chart.states.len()];
        Chart::walk(&self.definition.root, path, &mut |id, state, path| {
            states[id as usize] = StateSyntax {
                enter: Cell::new(self, state.enter.as_deref(), &path.key("enter"), Timing::AnyTime).action(),
                tick: Cell::new(self, state.tick.as_deref(), &path.key("tick"), Timing::EachTick).action(),
                exit: Cell::new(self, state.exit.as_deref(), &path.key("exit"), Timing::AnyTime).action(),
            };
        });
        states
    }

    fn rows(&mut self, table: &Path) -> Vec<RowSyntax> {
        let rows = self.definition.rows.iter().enumerate();
        rows.map_while(|(index, row)| (!self.reader.is_full()).then(|| self.row(row, &table.index(index)))).collect()
    }

    fn row(&mut self, row: &'a Row, path: &Path) -> RowSyntax {
        self.events = if let Trigger::On(events) = &row.trigger { events } else { &[] };
        self.copies = row.from.len() as u64;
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
        let guard = Cell::new(self, row.when.as_deref(), &path.key("when"), guard_timing).expression(Type::Boolean);
        let action = Cell::new(self, row.action.as_deref(), &path.key("do"), action_timing).action();
        RowSyntax { from, to, duration, guard, action }
    }

    fn duration(&mut self, duration: &Duration, path: &Path) -> Option<Expr> {
        match duration {
            Duration::Seconds(seconds) => Some(Expr { gives: Some(Type::Number), ..ExprKind::Number(*seconds).into() }),
            Duration::Expression(text) => Cell::new(self, Some(text), path, Timing::AnyTime).expression(Type::Number),
        }
    }
}
