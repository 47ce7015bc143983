//! Turns a resolved machine into operations. It finds no mistakes: those are all behind it.

mod calls;
mod columns;
mod conditions;
mod functions;
mod game;
mod values;

use super::assembler::{Assembler, Jumps};
use super::resolve::Resolved;
use super::{
    Behaviour, Cause, Code, EffectKind, EventId, Extension, Function, Kind, LocalKind, Operand, Program, ROOT,
    RowSyntax, Rule, RuleId, RuleKind, StandIn, StateId, StateSyntax, Syntax,
};
use crate::definition::{Definition, Duration, Row, Trigger, Value};
use crate::expr::Statement;
use values::Lowering;

pub(super) fn lower(definition: Definition, resolved: Resolved, extension: &mut dyn Extension) -> Program {
    let Resolved { chart, variables, added, syntax } = resolved;
    let (behaviours, texts) = (vec![Behaviour::default(); chart.states.len()], definition.texts.clone());
    let mut vars = definition.vars.clone();
    vars.extend(added);
    let program = Program { chart, variables, vars, texts, behaviours, ..Program::blank() };
    let out = Assembler::new(program, &definition.params);
    let mut machine = Machine { definition: &definition, stand_ins: &syntax.stand_ins, extension, out };
    machine.out.program.events.intern("*");
    columns::lay_out(&mut machine.out, &syntax);
    for (id, state) in (0..).zip(&syntax.states) {
        machine.state(id, state);
    }
    for (index, row) in (0..).zip(&syntax.rows) {
        row.from.iter().for_each(|&from| machine.rule(index, row, from));
    }
    let mut program = machine.out.program;
    program.posts = program.effects.iter().any(|effect| matches!(effect.kind, EffectKind::Raise | EffectKind::Send))
        || program.chart.states.iter().any(|state| state.kind == Kind::Final && state.parent != ROOT);
    program.behaviours.iter_mut().for_each(|behaviour| super::heap_sort(&mut behaviour.triggers));
    let patterns = program.events.iter().enumerate().filter(|(_, name)| name.ends_with(".*"));
    program.patterns = patterns.map(|(id, _)| EventId(id as u32)).collect();
    let syntax = if cfg!(feature = "tools") { syntax } else { Syntax::default() };
    Program { definition, syntax, ..program }
}

struct Machine<'a> {
    definition: &'a Definition,
    stand_ins: &'a [Option<StandIn>],
    extension: &'a mut dyn Extension,
    out: Assembler,
}

impl Machine<'_> {
    /// The code that `body` writes for one guard, action or duration of a state.
    fn cell(&mut self, state: StateId, each_tick: bool, source: &str, body: impl FnOnce(&mut Lowering)) -> Code {
        let start = self.out.here();
        self.out.live = 0;
        body(&mut Lowering {
            out: &mut self.out,
            definition: self.definition,
            stand_ins: self.stand_ins,
            extension: self.extension,
            state,
            each_tick,
            source,
            held_times: None,
            arguments: None,
            probes: Vec::new(),
        });
        self.out.since(start)
    }

    fn action(&mut self, state: StateId, each_tick: bool, statements: &[Statement]) -> Code {
        if statements.is_empty() {
            return Code::default();
        }
        self.cell(state, each_tick, "", |cell| cell.statements(statements))
    }

    fn state(&mut self, id: StateId, StateSyntax { enter, tick, exit }: &StateSyntax) {
        let start = if id == ROOT { self.cell(id, false, "", |cell| cell.start_goal()) } else { Code::default() };
        let enter = self.action(id, false, enter);
        let enter = if start.is_empty() { enter } else { self.out.since(start.start) };
        let codes = (enter, self.action(id, true, tick), self.action(id, false, exit));
        let Program { chart, behaviours, events, .. } = &mut self.out.program;
        let behaviour = &mut behaviours[id as usize];
        (behaviour.enter, behaviour.tick, behaviour.exit) = codes;
        let has_final = chart.children(id).any(|child| chart[child].kind == Kind::Final);
        if id != ROOT && (has_final || chart[id].kind == Kind::Parallel) {
            behaviour.done = Some(EventId(events.intern(&format!("done.state.{}", chart.name(id)))));
        }
    }

    fn rule(&mut self, index: u32, syntax: &RowSyntax, from: StateId) {
        let row = &self.definition.rows[index as usize];
        let (kind, causes) = match &row.trigger {
            Trigger::Polled => (RuleKind::Polled, &[Cause::Poll][..]),
            Trigger::Always => (RuleKind::Always, &[Cause::Always][..]),
            Trigger::On(_) => (RuleKind::On, &[][..]),
            Trigger::After(delay) => {
                let (column, arm) = self.timer(from, syntax, timer_key(row, "after", delay));
                // Only a false guard turns it into a polled row.
                let causes = if row.when.is_some() { &[Cause::Timers, Cause::Poll][..] } else { &[Cause::Timers] };
                (RuleKind::After { column, arm }, causes)
            }
            Trigger::Every(period) => {
                let (column, arm) = self.timer(from, syntax, timer_key(row, "every", period));
                (RuleKind::Every { column, arm }, &[Cause::Timers][..])
            }
        };
        let (each_tick, first_part) = (kind == RuleKind::Polled, self.out.program.parts.len());
        let guard = syntax.guard.as_ref().zip(row.when.as_ref()).map_or(Code::default(), |(guard, source)| {
            // A jump that is never given a target makes the guard false.
            self.cell(from, each_tick, source, |cell| cell.condition(guard, false, &mut Jumps::new(), true))
        });
        let action = self.action(from, each_tick, &syntax.action);
        let program = &mut self.out.program;
        let id = program.rules.len() as RuleId;
        let events = if let Trigger::On(events) = &row.trigger { events.as_slice() } else { &[] };
        let events = events.iter().map(|name| Cause::Event(EventId(program.events.intern(name))));
        program.behaviours[from as usize]
            .triggers
            .extend(causes.iter().copied().chain(events).map(|cause| (cause.index(), id)));
        let (parts, continues, reenter) = (first_part..program.parts.len(), row.continues, row.reenter);
        let to = syntax.to.clone();
        program.rules.push(Rule { row: index, from, kind, guard, action, to, continues, reenter, parts });
    }

    /// The timer's column, and the code that arms it.
    fn timer(&mut self, state: StateId, row: &RowSyntax, key: u64) -> (u32, Code) {
        let column = self.out.next_local(state);
        let arm = self.cell(state, false, "", |cell| {
            let seconds = row.duration.as_ref().map_or(Operand::ZERO, |duration| cell.number(duration));
            cell.out.assign(Operand::Column(column), Function::Arm, seconds);
        });
        self.out.add_local(state, LocalKind::Timer, key, arm);
        (column, arm)
    }
}

/// What a timer is known by after an edit. Snapshots store it.
fn timer_key(row: &Row, trigger: &str, duration: &Duration) -> u64 {
    // An `after` that gains a `to` is a new timer: one that fired while its row was half typed must not stay spent.
    let trigger = if row.to.is_empty() { trigger } else { "after, to" };
    let written = match duration {
        Duration::Seconds(seconds) => Value::Number(*seconds),
        Duration::Expression(text) => text.as_str().into(),
    };
    Value::List(vec![trigger.into(), written]).fingerprint()
}
