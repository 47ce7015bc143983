//! A machine as the configuration that XState 5's `createMachine` takes.

use std::borrow::Cow;

use super::SECONDS;
use crate::compile::{EffectKind, Kind, Meaning, Names, Program, ROOT, StateId};
use crate::definition::{Duration, State, Value};
use crate::diagnostic::catalogue::formats as say;
use crate::diagnostic::{Diagnostic, Message};
use crate::expr::{Expr, ExprKind, Statement};
use crate::formats::code::{Dialect, Stateyard, built_ins, first_text, is_action};
use crate::formats::findings::Findings;
use crate::formats::naming::Unique;
use crate::formats::source::states_of;
use crate::formats::statechart::{Delay, Flavour, Reactions, Signal, Statechart, Transition};
use crate::text::number_text;

pub fn write(program: &Program, findings: &mut Findings) -> String {
    let reactions = Statechart::new(program, Flavour::Xstate, findings).states;
    let name = &program.definition.root.name;
    let id = Unique::reserving(program.chart.names.iter()).claim(if name.is_empty() { "machine" } else { name }, " ");
    let (states, are_named) = (states_of(program), vec![false; reactions.len()]);
    let mut writer =
        Writer { program, reactions: &reactions, states, id, are_named, findings, needs: Default::default() };
    writer.check_keys();
    // The first pass finds the states that need an id.
    writer.state(ROOT);
    let config = writer.state(ROOT);
    let Needs { guards, actions, delays } = writer.needs;
    note_needs(&guards, say::xstate_needs_guards, say::xstate_needs_many_guards, findings);
    note_needs(&actions, say::xstate_needs_actions, say::xstate_needs_many_actions, findings);
    note_needs(&delays, say::xstate_needs_delays, say::xstate_needs_many_delays, findings);
    if !program.definition.params.is_empty() {
        findings.note(None, say::xstate_params());
    }
    config.to_json() + "\n"
}

/// What the user must implement, since JSON holds only its name.
#[derive(Default)]
struct Needs {
    guards: Names,
    actions: Names,
    delays: Names,
}

/// In seconds.
const LONGEST_PLAIN_DELAY: f64 = 1e6;
/// A note lists no more names than this.
const MOST_LISTED: usize = 30;

fn note_needs(names: &Names, all: fn(&[&str]) -> Message, some: fn(&[&str]) -> Message, findings: &mut Findings) {
    let listed: Vec<&str> = names.iter().take(MOST_LISTED).collect();
    if !listed.is_empty() {
        findings.note(None, if names.len() > MOST_LISTED { some(&listed) } else { all(&listed) });
    }
}

struct Writer<'w> {
    program: &'w Program,
    reactions: &'w [Reactions],
    states: Vec<Cow<'w, State>>,
    id: String,
    /// By state: whether something refers to it by id.
    are_named: Vec<bool>,
    findings: &'w mut Findings,
    needs: Needs,
}

fn one_or_list(mut items: Vec<Value>) -> Value {
    if items.len() > 1 { Value::List(items) } else { items.pop().unwrap_or(Value::Null) }
}

fn object(entries: Vec<(String, Value)>) -> Value {
    if entries.is_empty() { Value::Null } else { Value::Object(entries) }
}

fn path_step(name: &str) -> String {
    name.replace('\\', "\\\\").replace('.', "\\.")
}

/// Lists of transitions by key, in the order that the keys first came.
#[derive(Default)]
struct Keyed {
    keys: Names,
    lists: Vec<Vec<Value>>,
}

impl Keyed {
    fn push(&mut self, key: &str, transition: Value) {
        let index = self.keys.intern(key) as usize;
        self.lists.resize(self.keys.len(), Vec::new());
        self.lists[index].push(transition);
    }

    fn finish(self) -> Value {
        object(self.keys.iter().map(str::to_owned).zip(self.lists.into_iter().map(one_or_list)).collect())
    }
}

impl Writer<'_> {
    fn refuse(&mut self, diagnostic: Diagnostic) {
        if !self.findings.has_failed() {
            self.findings.report(diagnostic);
        }
    }

    /// Refuses the names that do not work as keys.
    fn check_keys(&mut self) {
        let chart = &self.program.chart;
        // JavaScript lists an object's whole-number keys first, in rising order.
        let rank =
            |state: StateId| chart.name(state).parse::<u32>().ok().filter(|key| key.to_string() == chart.name(state));
        for state in 1..chart[ROOT].end {
            let name = chart.name(state);
            if name.starts_with('#') || name == "__proto__" {
                self.refuse(say::xstate_state_name(name));
            } else if chart[state].kind == Kind::Parallel
                && !chart.children(state).is_sorted_by_key(|region| rank(region).unwrap_or(u32::MAX))
            {
                self.refuse(say::xstate_numbered_regions(name));
            }
        }
    }

    fn state(&mut self, state: StateId) -> Value {
        let (chart, reactions) = (&self.program.chart, &self.reactions[state as usize]);
        let (mut on, mut after, mut always, mut done) = (Keyed::default(), Keyed::default(), Vec::new(), Vec::new());
        for transition in &reactions.transitions {
            let value = self.transition(state, transition);
            match &transition.signal {
                Signal::Always => always.push(value),
                Signal::After(delay) => after.push(&self.delay(delay), value),
                Signal::Event(event)
                    if event.strip_prefix("done.state.") == Some(chart.name(state)) && state != ROOT =>
                {
                    done.push(value)
                }
                Signal::Event(event) => on.push(&self.event(event), value),
            }
        }
        let (kind, history) = match chart[state].kind {
            Kind::Parallel => (Some("parallel"), None),
            Kind::Final => (Some("final"), None),
            Kind::History { deep } => (Some("history"), Some(if deep { "deep" } else { "shallow" })),
            Kind::Leaf | Kind::Compound => (None, None),
        };
        let id = if state == ROOT {
            Some(self.id.clone())
        } else {
            self.are_named[state as usize].then(|| chart.name(state).to_owned())
        };
        let variables = self.program.variables.iter().enumerate().filter(|_| state == ROOT);
        let context = variables.map(|(id, name)| {
            (name.to_owned(), self.program.texts.value(self.program.declared(self.program.variable_at(id as u32))))
        });
        let context = object(context.collect());
        let children = chart.children(state).chain(chart[state].histories.iter().copied());
        Value::object([
            ("id", id.as_deref().into()),
            ("description", self.states[state as usize].note.as_deref().into()),
            ("type", kind.into()),
            ("history", history.into()),
            ("context", context),
            (if history.is_some() { "target" } else { "initial" }, self.initial(state)),
            ("entry", self.actions(&reactions.enter)),
            ("exit", self.actions(&reactions.exit)),
            ("always", one_or_list(always)),
            ("on", on.finish()),
            ("after", after.finish()),
            ("onDone", one_or_list(done)),
            ("states", object(children.map(|child| (chart.name(child).to_owned(), self.state(child))).collect())),
        ])
    }

    fn initial(&mut self, state: StateId) -> Value {
        let chart = &self.program.chart;
        match chart[state].initial[..] {
            [] => Value::Null,
            ref targets if chart.is_history(state) => self.targets(state, targets),
            [child] if chart[child].parent == state && chart[state].kind == Kind::Compound => chart.name(child).into(),
            _ => {
                self.refuse(if state == ROOT {
                    say::xstate_deep_machine_start()
                } else {
                    say::xstate_deep_start(chart.name(state))
                });
                Value::Null
            }
        }
    }

    fn targets(&mut self, source: StateId, targets: &[StateId]) -> Value {
        let chart = &self.program.chart;
        let reference = |&target: &StateId| {
            let step = path_step(chart.name(target));
            Value::Text(match chart[target].parent {
                parent if parent == source && !chart.name(source).contains(['.', '\\']) => format!(".{step}"),
                parent if source != ROOT && parent == chart[source].parent => step,
                _ => {
                    self.are_named[target as usize] = true;
                    format!("#{step}")
                }
            })
        };
        one_or_list(targets.iter().map(reference).collect())
    }

    fn event(&mut self, event: &str) -> String {
        let finished = event.strip_prefix("done.state.").and_then(|name| self.program.chart.names.id(name));
        finished.into_iter().for_each(|state| self.are_named[state as usize] = true);
        if finished.is_some() || event == "done.*" { format!("xstate.{event}") } else { event.to_owned() }
    }

    /// In milliseconds if that reads back as the same number, and otherwise as a name for the user to implement.
    fn delay(&mut self, delay: &Delay) -> String {
        let microseconds = |seconds: &f64| (seconds * 1e6).round();
        match &delay.written {
            Duration::Seconds(seconds)
                if (0.0..LONGEST_PLAIN_DELAY).contains(seconds) && microseconds(seconds) / 1e6 == *seconds =>
            {
                number_text(microseconds(seconds) / 1e3)
            }
            _ => {
                let name = SECONDS.join(&Stateyard.print(&delay.seconds).text);
                self.needs.delays.intern(&name);
                name
            }
        }
    }

    fn transition(&mut self, source: StateId, transition: &Transition) -> Value {
        let chart = &self.program.chart;
        let (targets, guard) = (&transition.targets, transition.guard().map(|guard| Stateyard.print(&guard).text));
        guard.iter().for_each(|guard| _ = self.needs.guards.intern(guard));
        // What it remembers may be the source itself.
        let is_history_around = |to: StateId| chart.is_history(to) && chart.contains(chart[to].parent, source);
        let reenters = !transition.is_internal
            && source != ROOT
            && !targets.is_empty()
            && targets.iter().all(|&to| chart.contains(source, to) || is_history_around(to));
        let value = Value::object([
            ("guard", guard.as_deref().into()),
            ("target", self.targets(source, targets)),
            ("reenter", reenters.then_some(true).into()),
            ("actions", self.actions(&transition.action)),
            ("description", transition.note.as_deref().into()),
        ]);
        match &value {
            Value::Object(entries) if matches!(&entries[..], [(key, Value::Text(_))] if key == "target") => {
                entries[0].1.clone()
            }
            _ => value,
        }
    }

    fn actions(&mut self, statements: &[Statement]) -> Value {
        let action = |statement| {
            let (name, params) =
                plain_emit(statement).unwrap_or_else(|| (Stateyard::statement(statement), Value::Null));
            self.needs.actions.intern(&name);
            if params == Value::Null {
                Value::Text(name)
            } else {
                Value::object([("type", name.as_str().into()), ("params", params)])
            }
        };
        one_or_list(statements.iter().map(action).collect())
    }
}

/// An emit whose fields are literals is a named action with params.
fn plain_emit(statement: &Statement) -> Option<(String, Value)> {
    let Statement::Do(Expr { kind: ExprKind::Call(function, arguments), .. }) = statement else {
        return None;
    };
    let name = first_text(arguments);
    let fields = arguments.iter().skip(1).map(|field| match field.value.kind {
        ExprKind::Number(number) => Some((field.label.clone()?.text, number.into())),
        ExprKind::Boolean(boolean) => Some((field.label.clone()?.text, boolean.into())),
        _ => None,
    });
    let is_emit = matches!(built_ins::meaning(&function.text), Some(Meaning::Effect(EffectKind::Emit)));
    let is_plain = is_emit && !is_action(name) && !name.starts_with("xstate.");
    Some((name.to_owned(), object(fields.collect::<Option<_>>()?))).filter(|_| is_plain)
}
