//! A machine as a diagram: its states as they nest, then an arrow for each row in the table's order.

use std::fmt::Write;

use super::escape::escape;
use super::{MARKER, label};
use crate::compile::{Kind, Program, ROOT, StateId, StateSyntax};
use crate::definition::{Definition, State, Trigger, Value};
use crate::formats::code::Stateyard;
use crate::formats::naming::Unique;
use crate::formats::source::states_of;

/// Words that Mermaid or the importer would act on at the start of a line, and Mermaid's own ids.
const KEYWORDS: &str = "state note class click href default scale hide title mermaid root as end acctitle accdescr";

pub fn write(program: &Program) -> String {
    let chart = &program.chart;
    let mut taken = Unique::reserving(chart.names.iter());
    let id = |(index, name): (usize, &str)| match name {
        "*" => taken.claim("any", "_"),
        _ if is_id(name) => name.to_owned(),
        _ => taken.claim(&format!("s{index}"), "_"),
    };
    let ids = chart.names.iter().enumerate().map(id).collect();
    let mut writer =
        Writer { program, states: states_of(program), ids, taken, out: String::new(), comments: String::new() };
    writer.machine();
    writer.contents(ROOT, 1);
    writer.rows();
    writer.notes();
    format!("stateDiagram-v2\n{}{}", writer.out, writer.comments)
}

fn is_id(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let first_word = lower.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next();
    escape(name) == name
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
        && !KEYWORDS.split(' ').any(|keyword| first_word == Some(keyword))
        && !["_start", "_end", "direction"].iter().any(|end| lower.ends_with(end))
        && !lower.starts_with("statediagram")
}

struct Writer<'p> {
    program: &'p Program,
    states: Vec<std::borrow::Cow<'p, State>>,
    ids: Vec<String>,
    taken: Unique,
    out: String,
    comments: String,
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, text: &str) {
        let _ = writeln!(self.out, "{}{text}", "    ".repeat(depth));
    }

    /// JSON on one line, without the characters that would end a comment or a Markdown fence.
    fn comment(&mut self, id: &str, value: &Value) {
        let mut json = value.to_json().split('\n').map(str::trim_start).collect::<Vec<_>>().join(" ");
        for letter in ['%', '`', '<', '\u{2028}', '\u{2029}', '\u{fffd}'] {
            json = json.replace(letter, &format!("\\u{:04x}", letter as u32));
        }
        let parts = [MARKER, id, if json == "{}" { "" } else { &json }];
        let _ = writeln!(
            self.comments,
            "    {}",
            parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
        );
    }

    fn machine(&mut self) {
        let Definition { vars, params, order, root, .. } = &self.program.definition;
        let initial = if self.start_arrow(ROOT).is_some() { Vec::new() } else { root.initial.clone() };
        let [name, enter, tick, note] =
            [&Some(root.name.clone()), &root.enter, &root.tick, &root.note].map(Option::clone);
        let root = State { name: name.unwrap_or_default(), initial, enter, tick, note, ..State::default() };
        let machine =
            Definition { vars: vars.clone(), params: params.clone(), order: *order, root, ..Definition::default() };
        if let Value::Object(mut entries) = machine.to_value() {
            entries.retain(|(key, _)| key != "transitions");
            self.comment("", &Value::Object(entries));
        }
    }

    /// An arrow to a deeper state would pull that out of its own composite.
    fn start_arrow(&self, state: StateId) -> Option<StateId> {
        let chart = &self.program.chart;
        match chart[state].initial[..] {
            [only] if chart[state].kind == Kind::Compound && (state == ROOT || chart[only].parent == state) => {
                Some(only)
            }
            _ => None,
        }
    }

    fn contents(&mut self, parent: StateId, depth: usize) {
        let chart = &self.program.chart;
        let mut children: Vec<StateId> = chart.children(parent).collect();
        // A history state shares the last region, since one of its own would be a region of the machine.
        children.extend(&chart[parent].histories);
        for (index, &child) in children.iter().enumerate() {
            if index > 0 && chart[parent].kind == Kind::Parallel && !chart.is_history(child) {
                self.line(depth, "--");
            }
            self.state(child, depth);
        }
        if let Some(first) = self.start_arrow(parent) {
            self.line(depth, &format!("[*] --> {}", self.ids[first as usize]));
        }
    }

    fn state(&mut self, state: StateId, depth: usize) {
        let chart = &self.program.chart;
        let (id, name) = (self.ids[state as usize].clone(), chart.name(state));
        let declared = if id == name { format!("state {id}") } else { format!("state \"{}\" as {id}", escape(name)) };
        if matches!(chart[state].kind, Kind::Compound | Kind::Parallel) {
            self.line(depth, &format!("{declared} {{"));
            self.contents(state, depth + 1);
            self.line(depth, "}");
        } else {
            self.line(depth, if id == name { &id } else { &declared });
        }
        if chart[state].kind == Kind::Final {
            self.line(depth, &format!("{id} --> [*]"));
        }
        let State { kind, initial, .. } = &*self.states[state as usize];
        let is_drawn = match chart[state].kind {
            Kind::History { .. } => false,
            Kind::Parallel => chart.children(state).nth(1).is_some() && initial.is_empty(),
            Kind::Compound => self.start_arrow(state).is_some(),
            Kind::Leaf | Kind::Final => true,
        };
        if !is_drawn {
            let initial =
                (!initial.is_empty()).then(|| Value::List(initial.iter().map(|it| it.as_str().into()).collect()));
            self.comment(
                &id,
                &Value::object([("name", name.into()), ("type", kind.word().into()), ("initial", initial.into())]),
            );
        }
    }

    fn rows(&mut self) {
        let Program { rules, definition, syntax, .. } = self.program;
        if rules.iter().any(|rule| rule.from == ROOT) {
            let id = self.ids[ROOT as usize].clone();
            self.line(1, &format!("state \"Any state\" as {id}"));
            self.comment(&id, &Value::object([("name", "*".into())]));
        }
        for rule in rules {
            let row = &definition.rows[rule.row as usize];
            let tip = match rule.to[..] {
                [] => self.ids[rule.from as usize].clone(),
                [only] => self.ids[only as usize].clone(),
                _ => self.fork(&rule.to),
            };
            let events =
                if let Trigger::On(events) = &row.trigger { events.iter().map(Some).collect() } else { vec![None] };
            for event in events {
                let label = escape(&label::write(row, &syntax.rows[rule.row as usize], event));
                let colon = if label.is_empty() { "" } else { " : " };
                self.line(1, &format!("{} --> {tip}{colon}{label}", self.ids[rule.from as usize]));
            }
        }
    }

    fn fork(&mut self, targets: &[StateId]) -> String {
        let id = self.taken.claim("fork", "_");
        self.line(1, &format!("state {id} <<fork>>"));
        targets.iter().for_each(|&target| self.line(1, &format!("{id} --> {}", self.ids[target as usize])));
        id
    }

    fn notes(&mut self) {
        for index in 1..self.states.len() {
            let State { note, kind, .. } = &*self.states[index];
            let StateSyntax { enter, tick, exit } = &self.program.syntax.states[index];
            let actions = [("enter", enter), ("tick", tick), ("exit", exit)].into_iter();
            let actions = actions.map(|(word, code)| (word, Stateyard::block(code))).filter(|it| !it.1.is_empty());
            let mut lines: Vec<String> = actions.map(|(word, code)| escape(&format!("{word} / {code}"))).collect();
            // A remark must not read as an action.
            let remarks = note.iter().flat_map(|note| note.lines()).filter(|line| !line.trim().is_empty());
            lines.extend(remarks.map(|line| escape(line).replace('/', "#47;")));
            lines.extend(kind.word().filter(|_| kind.is_history() && note.is_none()).map(str::to_owned));
            if !lines.is_empty() {
                self.line(1, &format!("note right of {}", self.ids[index]));
                lines.iter().for_each(|line| self.line(2, line));
                self.line(1, "end note");
            }
        }
    }
}
