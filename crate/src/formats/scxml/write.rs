//! A machine as SCXML.

use std::fmt::Write;

use super::{HOST, HOSTED, WRAPPER, ids};
use crate::compile::{EffectKind, Kind, Meaning, Names, Program, ROOT, StateId};
use crate::diagnostic::catalogue::formats as say;
use crate::expr::{Argument, Expr, ExprKind, Operator, Statement};
use crate::formats::code::javascript::JavaScript;
use crate::formats::code::{self, Dialect, Stateyard, build, built_ins, first_text};
use crate::formats::findings::Findings;

use crate::formats::source::states_of;
use crate::formats::statechart::{Flavour, OWN, Reactions, Signal, Statechart, Transition};

/// Dots of one event's name that are looked at, so that a huge name does not take quadratic time.
const MOST_STEMS: usize = 64;

pub fn write(program: &Program, findings: &mut Findings) -> String {
    let mut states = Statechart::new(program, Flavour::Scxml, findings).states;
    states.iter_mut().enumerate().for_each(|(state, reactions)| delays_to_sends(state, reactions));
    let (state_id, variable_id) = (ids::state, ids::variable);
    let script = JavaScript {
        variables: &program.variables,
        state_id,
        variable_id,
        hosted: Names::default(),
        reads_fields: false,
    };
    let mut stems = Names::default();
    program
        .events
        .iter()
        .flat_map(|event| event.match_indices('.').take(MOST_STEMS).map(|(at, _)| &event[..at]))
        .filter(|stem| !stem.is_empty())
        .for_each(|stem| _ = stems.intern(stem));
    let notes = states_of(program).iter().map(|state| state.note.clone()).collect();
    let mut writer = Writer { program, states: &states, notes, script, stems, out: String::new(), depth: 0 };
    writer.document();
    let Writer { script, mut out, .. } = writer;
    if !script.hosted.is_empty() {
        let names = script.hosted.iter().collect::<Vec<_>>();
        findings.note(None, say::scxml_hosted(&names));
        out += &format!("<!-- {HOSTED}: {} -->\n", names.join(", "));
    }
    if script.reads_fields {
        findings.note(None, say::scxml_missing_fields());
    }
    if !program.definition.params.is_empty() {
        findings.note(None, say::scxml_params());
    }
    if program.chart.names.iter().skip(1).any(|name| ids::state(name) != name)
        || program.events.iter().skip(1).map(|name| name.trim_end_matches(".*")).any(|name| ids::event(name) != name)
    {
        findings.note(None, say::scxml_encoded_names());
    }
    out
}

/// A timer is an event that a state sends itself on entry and cancels on exit.
fn delays_to_sends(state: usize, reactions: &mut Reactions) {
    let mut delays = Names::default();
    for transition in &mut reactions.transitions {
        let Signal::After(delay) = &transition.signal else { continue };
        let known = delays.len();
        let event = format!("{OWN}after.{state}_{}", delays.intern(&Stateyard.print(&delay.seconds).text));
        if delays.len() > known {
            reactions.enter.push(build::send_later(&event, delay.seconds.clone()));
            reactions.exit.push(build::cancel(&event));
        }
        transition.signal = Signal::Event(event);
    }
}

fn escape(text: &str) -> String {
    let is_allowed = |letter: char| !letter.is_control() && !matches!(letter, '\u{fffd}'..='\u{ffff}');
    let text: String = text.chars().map(|letter| if is_allowed(letter) { letter } else { ' ' }).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;").replace("]]>", "]]&gt;")
}

struct Writer<'w> {
    program: &'w Program,
    states: &'w [Reactions],
    notes: Vec<Option<String>>,
    script: JavaScript<'w>,
    /// Each name that another event's starts with, and that SCXML would therefore match too.
    stems: Names,
    out: String,
    depth: usize,
}

impl Writer<'_> {
    fn line(&mut self, text: &str) {
        let _ = writeln!(self.out, "{}{text}", "  ".repeat(self.depth));
    }

    /// Attributes with no value are left out.
    fn element(&mut self, tag: &str, attributes: &[(&str, &str)], fill: &mut dyn FnMut(&mut Self)) {
        let attributes = attributes.iter().filter(|(_, value)| !value.is_empty());
        let attributes: String = attributes.map(|(key, value)| format!(" {key}=\"{}\"", escape(value))).collect();
        self.line(&format!("<{tag}{attributes}>"));
        let opened = self.out.len();
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        if self.out.len() == opened {
            self.out.replace_range(opened - 2.., "/>\n");
        } else {
            self.line(&format!("</{tag}>"));
        }
    }

    fn empty(&mut self, tag: &str, attributes: &[(&str, &str)]) {
        self.element(tag, attributes, &mut |_| {});
    }

    fn comment(&mut self, note: Option<&str>) {
        if let Some(note) = note {
            self.line(&format!("<!-- {} -->", escape(note).replace("--", "- -").replace("--", "- -")));
        }
    }

    fn ids(&self, states: &[StateId]) -> String {
        states.iter().map(|&state| ids::state(self.program.chart.name(state))).collect::<Vec<_>>().join(" ")
    }

    fn document(&mut self) {
        let Program { chart, definition, variables, .. } = self.program;
        self.line("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
        let (initial, name) = (self.ids(&chart[ROOT].initial), &*definition.root.name);
        let attributes = [
            ("xmlns", "http://www.w3.org/2005/07/scxml"),
            ("version", "1.0"),
            ("datamodel", "ecmascript"),
            ("name", name),
            ("initial", &initial),
        ];
        self.element("scxml", &attributes, &mut |this| {
            this.comment(definition.root.note.as_deref());
            if !variables.is_empty() {
                this.element("datamodel", &[], &mut |this| {
                    for (id, name) in variables.iter().enumerate() {
                        let value = this
                            .program
                            .texts
                            .value(this.program.declared(this.program.variable_at(id as u32)))
                            .to_json();
                        this.empty("data", &[("id", &ids::variable(name)), ("expr", &value)]);
                    }
                });
            }
            let Reactions { enter, transitions, .. } = &this.states[ROOT as usize];
            if enter.is_empty() && transitions.is_empty() && chart[ROOT].histories.is_empty() {
                return chart.children(ROOT).for_each(|child| this.state(child));
            }
            // Only a final state directly under <scxml> ends the machine.
            this.element("state", &[("id", WRAPPER)], &mut |this| this.contents(ROOT));
            chart.children(ROOT).filter(|&child| chart.is_end(child)).for_each(|child| this.state(child));
        });
    }

    fn state(&mut self, state: StateId) {
        let chart = &self.program.chart;
        let (id, initial) = (self.ids(&[state]), self.ids(&chart[state].initial));
        self.comment(self.notes[state as usize].clone().as_deref());
        let (tag, initial) = match chart[state].kind {
            Kind::History { deep } => {
                let regions: Vec<StateId> = chart.children(chart[state].parent).collect();
                let target = if initial.is_empty() { self.ids(&regions) } else { initial };
                let attributes = [("id", &*id), ("type", if deep { "deep" } else { "shallow" })];
                return self
                    .element("history", &attributes, &mut |this| this.empty("transition", &[("target", &target)]));
            }
            Kind::Parallel => ("parallel", ""),
            Kind::Final => ("final", ""),
            Kind::Compound | Kind::Leaf => ("state", &*initial),
        };
        self.element(tag, &[("id", &id), ("initial", initial)], &mut |this| this.contents(state));
    }

    fn contents(&mut self, state: StateId) {
        let (chart, reactions) = (&self.program.chart, &self.states[state as usize]);
        for (tag, action) in [("onentry", &reactions.enter), ("onexit", &reactions.exit)] {
            if !action.is_empty() {
                self.element(tag, &[], &mut |this| this.block(action));
            }
        }
        reactions.transitions.iter().for_each(|transition| self.transition(transition));
        let children = chart[state].histories.iter().copied().chain(chart.children(state));
        children.filter(|&child| !chart.is_end(child)).for_each(|child| self.state(child));
    }

    fn transition(&mut self, transition: &Transition) {
        let name = if let Signal::Event(name) = &transition.signal { name.as_str() } else { "" };
        let event = match name.strip_suffix(".*") {
            _ if name == "*" => "*".into(),
            Some(stem) => format!("{}.*", ids::event(stem)),
            None => ids::event(name),
        };
        let guard = transition.guard().map(|guard| self.script.print(&guard));
        let condition = match (self.stems.id(name), guard) {
            (None, guard) => guard.map(|guard| guard.text).unwrap_or_default(),
            (Some(_), None) => format!("_event.name === '{event}'"),
            (Some(_), Some(guard)) => format!("_event.name === '{event}' && {}", guard.at(Operator::And.precedence())),
        };
        let target = self.ids(&transition.targets);
        let is_internal = transition.is_internal && transition.targets.iter().any(|&to| !self.program.chart.is_end(to));
        let attributes = [
            ("event", &*event),
            ("cond", &condition),
            ("target", &target),
            ("type", if is_internal { "internal" } else { "" }),
        ];
        self.comment(transition.note.as_deref());
        self.element("transition", &attributes, &mut |this| this.block(&transition.action));
    }

    fn block(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Assign(name, operator, value) => {
                let changed = operator.map(|operator| build::binary(build::name(&name.text), operator, value.clone()));
                let (location, value) =
                    (self.script.name(&name.text).text, self.script.print(changed.as_ref().unwrap_or(value)).text);
                self.empty("assign", &[("location", &location), ("expr", &value)]);
            }
            Statement::If(branches, otherwise) => {
                let condition = self.script.print(&branches[0].0).text;
                self.element("if", &[("cond", &condition)], &mut |this| {
                    for (index, (test, body)) in branches.iter().enumerate() {
                        if index > 0 {
                            let condition = this.script.print(test).text;
                            this.empty("elseif", &[("cond", &condition)]);
                        }
                        this.block(body);
                    }
                    if !otherwise.is_empty() {
                        this.empty("else", &[]);
                        this.block(otherwise);
                    }
                });
            }
            Statement::Do(Expr { kind: ExprKind::Call(name, arguments), .. })
                if let Some(Meaning::Effect(kind)) = built_ins::meaning(&name.text) =>
            {
                self.effect(kind, arguments)
            }
            Statement::Do(call) => {
                let script = escape(&self.script.print(call).text);
                self.line(&format!("<script>{script}</script>"));
            }
        }
    }

    fn effect(&mut self, kind: EffectKind, arguments: &[Argument]) {
        let event = ids::event(first_text(arguments));
        // A delayed send's id is its event, which is what `cancel` names.
        let id = ids::state(first_text(arguments));
        let (key, delay) =
            match arguments.get(1).filter(|argument| argument.label.is_none()).map(|argument| &argument.value) {
                None => ("delay", String::new()),
                Some(Expr { kind: ExprKind::Number(seconds), .. }) => {
                    ("delay", format!("{}s", self.script.number(*seconds)))
                }
                Some(seconds) => {
                    ("delayexpr", format!("{} + 's'", self.script.print(seconds).at(code::Printed::WHOLE)))
                }
            };
        let target = match kind {
            EffectKind::Cancel => return self.empty("cancel", &[("sendid", &id)]),
            EffectKind::Raise if arguments.len() == 1 => return self.empty("raise", &[("event", &event)]),
            EffectKind::Raise => "#_internal",
            EffectKind::Emit => HOST,
            EffectKind::Send | EffectKind::SendLater(_) => "",
        };
        let attributes =
            [("event", &*event), ("target", target), ("id", if delay.is_empty() { "" } else { &id }), (key, &delay)];
        self.element("send", &attributes, &mut |this| {
            for (label, value) in arguments.iter().filter_map(|it| Some((it.label.as_ref()?, &it.value))) {
                let value = this.script.print(value).text;
                this.empty("param", &[("name", &label.text), ("expr", &value)]);
            }
        });
    }
}
