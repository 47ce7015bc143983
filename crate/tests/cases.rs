//! Runs `tests/cases`, the specification of what a table means. `tests/package/machines/semantics.test.js` runs the same cases in
//! wasm, and `tests/cases/README.md` says what their keys do.

use std::path::Path;

use serde_json::Value as Json;
use stateyard::{
    AgentId, Audience, Crowd, Error, Machine, Notice, Program, Renames, Scalar, Snapshot, StateHandle, Text,
};

/// More than one SIMD group of agents, and not a whole number of them.
const AGENTS: usize = 21;

#[test]
fn on_a_lone_machine() {
    run_all(|program| Machine::with_notices(program, 1).unwrap());
}

#[test]
fn on_each_agent_of_a_crowd() {
    run_all(|program| Agents::start(program, false));
}

#[test]
fn on_a_crowd_by_broadcast() {
    run_all(|program| Agents::start(program, true));
}

/// A machine or a crowd. What it tells is by agent.
trait Subject {
    fn send(&mut self, event: &str, fields: &[(&str, Scalar)]) -> Result<Vec<bool>, Error>;
    fn add_text(&mut self, text: &str) -> Text;
    fn tick(&mut self, dt: f64) -> Result<(), Error>;
    fn set(&mut self, name: &str, value: Scalar) -> Result<(), Error>;
    fn update(&mut self, program: Program) -> Result<(), Error>;
    fn snapshot(&self) -> Result<Snapshot, Error>;
    fn resume(&mut self, snapshot: &Snapshot) -> Result<(), Error>;
    fn take_traces(&mut self) -> Vec<Vec<String>>;
    fn leaves(&self) -> Vec<Vec<&str>>;
    fn values(&self, name: &str) -> Vec<Scalar>;
}

fn run_all<S: Subject>(start: impl Fn(Program) -> S) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<Json> = files
        .filter(|file| file.extension().is_some_and(|it| it == "json"))
        .flat_map(|file| serde_json::from_slice::<Vec<Json>>(&std::fs::read(file).unwrap()).unwrap())
        .collect();
    assert!(!cases.is_empty());
    cases.iter().for_each(|case| run(case, &start));
}

fn run<S: Subject>(case: &Json, start: impl Fn(Program) -> S) {
    let mut definition = &case["machine"];
    let mut subject = start(compile(definition).unwrap());
    for (index, step) in case["steps"].as_array().unwrap().iter().enumerate() {
        let place = format!("{}, step {index}", case["title"]);
        // A first step that does nothing sees start-up.
        if ["send", "tick", "set", "update", "resume"].iter().any(|key| step.get(key).is_some()) {
            subject.take_traces();
        }
        if step["resume"] == true {
            let text = serde_json::to_string(&subject.snapshot().expect(&place)).unwrap();
            subject = start(compile(definition).unwrap());
            subject.take_traces();
            subject.resume(&serde_json::from_str(&text).unwrap()).expect(&place);
        }
        let outcome = act(&mut subject, step);
        if let Some(words) = step["throws"].as_str() {
            let said = outcome.expect_err(&place).to_string();
            assert!(said.contains(words), "{place}: {said}");
        } else {
            for fired in outcome.expect(&place) {
                assert!(step.get("fired").is_none_or(|wanted| *wanted == fired), "{place}: fired is {fired}");
            }
            definition = step.get("update").unwrap_or(definition);
        }
        check(&mut subject, step, &place);
    }
}

fn act(subject: &mut impl Subject, step: &Json) -> Result<Vec<bool>, Error> {
    let given = [&step["payload"], &step["set"]].into_iter().filter_map(Json::as_object).flat_map(|it| it.values());
    given.filter_map(Json::as_str).for_each(|text| _ = subject.add_text(text));
    if let Some(event) = step["send"].as_str() {
        let fields: Vec<_> = scalars(&step["payload"]).collect();
        return subject.send(event, &fields);
    }
    if let Some(dt) = step["tick"].as_f64() {
        (0..step["times"].as_u64().unwrap_or(1)).try_for_each(|_| subject.tick(dt))?;
    }
    scalars(&step["set"]).try_for_each(|(name, value)| subject.set(name, value))?;
    if let Some(definition) = step.get("update") {
        subject.update(compile(definition)?)?;
    }
    Ok(Vec::new())
}

fn check(subject: &mut impl Subject, step: &Json, place: &str) {
    let traces = subject.take_traces();
    if let Some(wanted) = step.get("trace") {
        traces.into_iter().for_each(|trace| assert_eq!(Json::from(trace), *wanted, "{place}"));
    }
    if let Some(wanted) = step.get("leaves") {
        subject.leaves().into_iter().for_each(|leaves| assert_eq!(Json::from(leaves), *wanted, "{place}"));
    }
    for (name, wanted) in scalars(&step["vars"]) {
        subject.values(name).into_iter().for_each(|value| assert_eq!(value, wanted, "{place}, {name}"));
    }
}

fn compile(definition: &Json) -> Result<Program, Error> {
    Program::from_json(&definition.to_string())
}

/// Rust has no way to send an object, so that is left out.
fn scalars(object: &Json) -> impl Iterator<Item = (&str, Scalar)> {
    let scalar = |value: &Json| match value {
        Json::Bool(boolean) => Some(Scalar::Boolean(*boolean)),
        Json::String(text) => Some(Scalar::Text(Text::of(text))),
        _ => value.as_f64().map(Scalar::Number),
    };
    object.as_object().into_iter().flatten().filter_map(move |(name, value)| Some((name.as_str(), scalar(value)?)))
}

fn traced(notice: Notice) -> Option<String> {
    match notice {
        Notice::Enter { state } => Some(format!("+{state}")),
        Notice::Exit { state } => Some(format!("-{state}")),
        Notice::Emit { name, .. } => Some(format!("!{name}")),
        _ => None,
    }
}

impl Subject for Machine {
    fn send(&mut self, event: &str, fields: &[(&str, Scalar)]) -> Result<Vec<bool>, Error> {
        Ok(vec![self.send_values(event, fields)?])
    }

    fn add_text(&mut self, text: &str) -> Text {
        self.add_text(text)
    }

    fn tick(&mut self, dt: f64) -> Result<(), Error> {
        self.tick(dt)
    }

    fn set(&mut self, name: &str, value: Scalar) -> Result<(), Error> {
        self.set(name, value)
    }

    fn update(&mut self, program: Program) -> Result<(), Error> {
        self.update(program)
    }

    fn snapshot(&self) -> Result<Snapshot, Error> {
        self.snapshot()
    }

    fn resume(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.resume(snapshot)
    }

    fn take_traces(&mut self) -> Vec<Vec<String>> {
        let mut trace = Vec::new();
        self.take_notices(|notice| trace.extend(traced(notice)));
        vec![trace]
    }

    fn leaves(&self) -> Vec<Vec<&str>> {
        vec![self.leaves()]
    }

    fn values(&self, name: &str) -> Vec<Scalar> {
        vec![self.get(name).unwrap()]
    }
}

struct Agents {
    crowd: Crowd,
    broadcasts: bool,
}

impl Agents {
    fn start(program: Program, broadcasts: bool) -> Self {
        let mut crowd = Crowd::new(program, 1);
        crowd.notices_mut().audience = Audience::Everyone;
        crowd.add(AGENTS, &[]).unwrap();
        Self { crowd, broadcasts }
    }
}

fn ids() -> std::ops::Range<AgentId> {
    0..AGENTS as AgentId
}

impl Subject for Agents {
    fn send(&mut self, event: &str, fields: &[(&str, Scalar)]) -> Result<Vec<bool>, Error> {
        let (event, fields) = (self.crowd.program().event(event), self.crowd.program().fields(event, fields)?);
        if self.broadcasts {
            return self.crowd.broadcast(event, &fields).map(|()| Vec::new());
        }
        ids().map(|id| self.crowd.send(id, event, &fields)).collect()
    }

    fn add_text(&mut self, text: &str) -> Text {
        self.crowd.add_text(text)
    }

    fn tick(&mut self, dt: f64) -> Result<(), Error> {
        self.crowd.tick(dt)
    }

    fn set(&mut self, name: &str, value: Scalar) -> Result<(), Error> {
        let variable = self.crowd.program().variable(name)?;
        ids().try_for_each(|id| self.crowd.set(id, variable, value))
    }

    fn update(&mut self, program: Program) -> Result<(), Error> {
        self.crowd.update(program, &Renames::default())
    }

    fn snapshot(&self) -> Result<Snapshot, Error> {
        self.crowd.snapshot()
    }

    fn resume(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.crowd.resume(snapshot)
    }

    fn take_traces(&mut self) -> Vec<Vec<String>> {
        let mut traces = vec![Vec::new(); AGENTS];
        self.crowd.each_notice().for_each(|(id, notice)| traces[id as usize].extend(traced(notice)));
        self.crowd.clear_notices();
        traces
    }

    fn leaves(&self) -> Vec<Vec<&str>> {
        let program = self.crowd.program();
        let name = |leaf| StateHandle::from_index(program, leaf).and_then(|state| state.name(program)).unwrap();
        ids().map(|id| self.crowd.leaves(id).unwrap().map(name).collect()).collect()
    }

    fn values(&self, name: &str) -> Vec<Scalar> {
        let variable = self.crowd.program().variable(name).unwrap();
        ids().map(|id| self.crowd.get(id, variable).unwrap()).collect()
    }
}
