//! Compiles a machine's variables, states and rows.

use super::assembler::Assembler;
use super::builtins::RESERVED;
use super::lower::{Lowering, Scope};
use super::{
    Behaviour, Cause, Chart, Code, EffectKind, EventId, Extension, Kind, Program, ROOT, Rule, RuleId, RuleKind,
    StateId, column,
};
use crate::definition::{Definition, Duration, Path, Reader, Row, Trigger, limits};
use crate::diagnostic::catalogue::compile as say;
use crate::expr::{is_identifier, tokenize};

pub(super) struct Compiler<'a> {
    pub definition: &'a Definition,
    pub reader: &'a mut Reader,
    pub extension: &'a mut dyn Extension,
    pub out: Assembler,
}

impl<'a> Compiler<'a> {
    pub fn new(
        definition: &'a Definition,
        chart: Chart,
        reader: &'a mut Reader,
        extension: &'a mut dyn Extension,
    ) -> Self {
        let behaviours = vec![Behaviour::default(); chart.states.len()];
        let out = Assembler::new(Program { chart, behaviours, ..Program::default() }, &definition.params);
        Self { definition, reader, extension, out }
    }

    pub fn compile(mut self, path: &Path) -> Option<Program> {
        let table = path.key("transitions");
        self.check_size(&table)?;
        self.out.program.events.intern("*");
        self.declare_variables(path);
        self.lay_out_columns();
        self.states(path);
        for (index, row) in self.definition.rows.iter().enumerate() {
            if !self.reader.is_full() {
                self.row(index as u32, row, &table.index(index));
            }
        }
        let mut program = self.out.program;
        program.posts =
            program.effects.iter().any(|effect| matches!(effect.kind, EffectKind::Raise | EffectKind::Send))
                || program.chart.states.iter().any(|state| state.kind == Kind::Final && state.parent != ROOT);
        program.behaviours.iter_mut().for_each(|behaviour| behaviour.triggers.sort_unstable());
        let patterns = program.events.iter().enumerate().filter(|(_, name)| name.ends_with(".*"));
        program.patterns = patterns.map(|(id, _)| EventId(id as u32)).collect();
        Some(program)
    }

    /// A row is compiled once for each name in its `from`, so it is counted that way.
    fn check_size(&mut self, path: &Path) -> Option<()> {
        let (mut rules, mut bytes) = (0, 0u64);
        for row in &self.definition.rows {
            let trigger = match &row.trigger {
                Trigger::On(events) => events.iter().map(String::len).sum(),
                Trigger::After(Duration::Expression(text)) | Trigger::Every(Duration::Expression(text)) => text.len(),
                _ => 0,
            };
            let texts: usize = row.when.iter().chain(&row.action).chain(&row.to).map(String::len).sum();
            rules += row.from.len().max(1);
            bytes += row.from.len() as u64 * (trigger + texts) as u64;
        }
        let too_large = match () {
            () if rules > limits::ROWS => say::too_many_rows(),
            () if bytes > limits::TEXT_BYTES as u64 => say::too_much_row_text(),
            () => return Some(()),
        };
        self.reader.report(too_large.at(path));
        None
    }

    fn declare_variables(&mut self, path: &Path) {
        let vars = self.definition.vars.iter().map(|var| ("vars", &var.name));
        for (section, name) in vars.chain(self.definition.params.iter().map(|param| ("params", &param.name))) {
            let variables = &mut self.out.program.variables;
            let problem = match variables.push(name) {
                id if variables.id(name) != Some(id) => say::variable_twice,
                _ if RESERVED.contains(&name.as_str()) => say::variable_is_built_in,
                _ if !is_identifier(name) => say::variable_not_an_identifier,
                _ => continue,
            };
            self.reader.report(problem(name).at(&path.key(section).key(name)));
        }
    }

    fn lay_out_columns(&mut self) {
        let Program { chart, behaviours, columns, .. } = &mut self.out.program;
        let mut widths = vec![1; chart.states.len()];
        for row in &self.definition.rows {
            let timers = usize::from(matches!(row.trigger, Trigger::After(_) | Trigger::Every(_)));
            let locals = (timers + row.when.as_deref().map_or(0, count_held)) as u32;
            let from = row.from.iter().filter(|_| locals > 0).filter_map(|name| chart.names.id(name));
            from.for_each(|state| widths[state as usize] += locals);
        }
        let mut next = column::FIRST_VARIABLE + self.definition.vars.len() as u32;
        for history in (ROOT..chart[ROOT].end).filter(|&state| chart.is_history(state)) {
            behaviours[history as usize].column = next;
            next += 1;
        }
        self.out.first_root_local = next;
        // The root's time of entry has a column of its own, so its block starts one early.
        *columns = place(chart, &widths, behaviours, ROOT, next - 1);
        behaviours[ROOT as usize].column = column::BORN;
    }

    fn states(&mut self, path: &Path) {
        Chart::walk(&self.definition.root, path, &mut |id, state, path| {
            let mut action = |key, source: &Option<String>| {
                let scope = Scope { state: id, each_tick: key == "tick", may_hold: false };
                Lowering::action(self, scope, source.as_deref(), &path.key(key))
            };
            let codes = (action("enter", &state.enter), action("tick", &state.tick), action("exit", &state.exit));
            let Program { chart, behaviours, events, .. } = &mut self.out.program;
            let behaviour = &mut behaviours[id as usize];
            (behaviour.enter, behaviour.tick, behaviour.exit) = codes;
            let has_final = chart.children(id).any(|child| chart[child].kind == Kind::Final);
            if id != ROOT && (has_final || chart[id].kind == Kind::Parallel) {
                behaviour.done = Some(EventId(events.intern(&format!("done.state.{}", state.name))));
            }
        });
    }

    fn row(&mut self, index: u32, row: &Row, path: &Path) {
        let chart = &self.out.program.chart;
        let (from_path, to_path) = (path.key("from"), path.key("to"));
        let sources = chart.resolve(&row.from, &from_path, self.reader);
        for &source in &sources {
            let problem = match chart[source].kind {
                Kind::History { .. } => say::row_from_history,
                _ if chart.is_end(source) => say::row_from_end,
                _ => continue,
            };
            self.reader.report(problem(chart.name(source)).at(&from_path));
        }
        let to = chart.targets(&row.to, &to_path, self.reader);
        if !row.to.is_empty() && row.continues {
            self.reader.report(say::continue_with_target().at(&path.key("continue")));
        }
        if !row.to.is_empty() && matches!(row.trigger, Trigger::Every(_)) {
            self.reader.report(say::every_with_target().at(&to_path));
        }
        // With no good `from`, its expressions are still checked.
        for &from in if sources.is_empty() { &[ROOT] } else { sources.as_slice() } {
            let reported = self.reader.diagnostics().len();
            self.rule(index, row, from, to.clone(), path);
            if self.reader.diagnostics().len() > reported {
                break;
            }
        }
    }

    fn rule(&mut self, index: u32, row: &Row, from: StateId, to: Vec<StateId>, path: &Path) {
        let polled = row.trigger == Trigger::Polled;
        let scope = Scope { state: from, each_tick: polled, may_hold: false };
        let id = self.out.program.rules.len() as RuleId;
        // An `after` that gains a `to` is a new timer. Otherwise one that fired while its row was half typed stays spent.
        let kind = |key| if row.to.is_empty() { key } else { "after, to" };
        let mut timer =
            |key, duration| -> (u32, Code) { Lowering::timer(self, scope, kind(key), duration, &path.key(key)) };
        let (kind, causes) = match &row.trigger {
            Trigger::Polled => (RuleKind::Polled, &[Cause::Poll][..]),
            Trigger::Always => (RuleKind::Always, &[Cause::Always][..]),
            Trigger::On(_) => (RuleKind::On, &[][..]),
            Trigger::After(delay) => {
                let (column, arm) = timer("after", delay);
                // Only a false guard turns it into a polled row.
                let causes = if row.when.is_some() { &[Cause::Timers, Cause::Poll][..] } else { &[Cause::Timers] };
                (RuleKind::After { column, arm }, causes)
            }
            Trigger::Every(period) => {
                let (column, arm) = timer("every", period);
                (RuleKind::Every { column, arm }, &[Cause::Timers][..])
            }
        };
        let first_part = self.out.program.parts.len();
        let guard = Lowering::guard(self, Scope { may_hold: polled, ..scope }, row.when.as_deref(), &path.key("when"));
        let action = Lowering::action(self, scope, row.action.as_deref(), &path.key("do"));
        let program = &mut self.out.program;
        let events = if let Trigger::On(events) = &row.trigger { events.as_slice() } else { &[] };
        let events = events.iter().map(|name| Cause::Event(EventId(program.events.intern(name))));
        program.behaviours[from as usize]
            .triggers
            .extend(causes.iter().copied().chain(events).map(|cause| (cause.index(), id)));
        let (parts, continues, reenter) = (first_part..program.parts.len(), row.continues, row.reenter);
        program.rules.push(Rule { row: index, from, kind, guard, action, to, continues, reenter, parts });
    }
}

fn count_held(guard: &str) -> usize {
    if !guard.as_bytes().windows(4).any(|word| word == b"held") {
        return 0;
    }
    tokenize(guard).iter().filter(|token| &guard[token.span.clone()] == "held").count()
}

/// Gives `state` and its descendants columns from `first` on, and returns the first that none of them uses.
fn place(chart: &Chart, widths: &[u32], behaviours: &mut [Behaviour], state: StateId, first: u32) -> u32 {
    behaviours[state as usize].column = first;
    let own_end = first + widths[state as usize];
    chart.children(state).fold(own_end, |end, child| {
        let start = if chart[state].kind == Kind::Parallel { end } else { own_end };
        end.max(place(chart, widths, behaviours, child, start))
    })
}
