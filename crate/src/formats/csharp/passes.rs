//! The engine's decisions and plans, for every set of active states that the machine can reach.

use rustc_hash::FxHashMap;

use super::behaviour::Locals;
use super::names::{Identifiers, scope};
use super::text::Text;
use crate::compile::{Cause, EventId, Names, Program, ROOT, RuleId, RuleKind, StateId};
use crate::definition::Trigger;
use crate::diagnostic::catalogue::formats as say;
use crate::formats::findings::Findings;
use crate::formats::naming::{Unique, covers};
use crate::rules::{Gate, Node, NodeId, Planner, SetId, Step, UNBORN, VACANT};

/// Decisions and steps printed, in all. Parallel regions multiply them.
const STEPS: usize = 400_000;
/// Decisions inside one another.
const DEPTH: usize = 60;

/// A set of states that is active, or that a history state remembers.
pub struct NamedSet {
    pub name: String,
    pub leaves: Vec<StateId>,
}

pub fn print(
    program: &Program,
    names: &mut Identifiers,
    locals: &Locals,
    findings: &mut Findings,
) -> Option<(Text, Vec<NamedSet>)> {
    let members = std::mem::take(&mut names.members);
    let mut owned = vec![Vec::new(); program.chart.states.len()];
    program.rules.iter().for_each(|rule| owned[rule.from as usize].push(rule.row));
    let (planner, sets, indexes, reached, methods) = Default::default();
    let memories = vec![vec![VACANT]; owned.len()];
    let mut passes = Passes {
        program,
        names,
        locals,
        planner,
        owned,
        sets,
        indexes,
        reached,
        memories,
        methods,
        members,
        set_names: scope("None"),
        steps: 0,
        is_settled: false,
    };
    // What a history state can remember is learnt on the way, and opens branches in passes that were printed before.
    let mut text = None;
    while !std::mem::replace(&mut passes.is_settled, true) && passes.steps <= STEPS {
        text = passes.all();
    }
    if text.is_none() || passes.steps > STEPS {
        findings.report(say::csharp_too_many_steps());
    }
    Some((text?, passes.sets))
}

struct Passes<'p> {
    program: &'p Program,
    names: &'p Identifiers,
    locals: &'p Locals,
    planner: Planner,
    /// By state: its rows.
    owned: Vec<Vec<u32>>,
    sets: Vec<NamedSet>,
    /// By the planner's number: the place in `sets`.
    indexes: FxHashMap<u32, u32>,
    set_names: Unique,
    /// The sets that can be active.
    reached: Vec<SetId>,
    /// By history state.
    memories: Vec<Vec<SetId>>,
    /// The name given to each method, by the name wanted.
    methods: FxHashMap<String, String>,
    members: Unique,
    steps: usize,
    is_settled: bool,
}

/// Each dispatcher's name after `Take`, its parameter and argument, and what it answers.
const KINDS: [(&str, &str, &str, Option<Cause>); 4] = [
    ("Event", "Event e", "e", None),
    ("Always", "", "", Some(Cause::Always)),
    ("Timers", "", "", Some(Cause::Timers)),
    ("Polled", "", "", Some(Cause::Poll)),
];

impl Passes<'_> {
    fn all(&mut self) -> Option<Text> {
        let mut out = Text::default();
        let start = self.pass(UNBORN, Cause::Start)??;
        out.method("bool StartUp()", &start);
        let mut cases: [Text; 4] = Default::default();
        let mut next = 0;
        while let Some(&set) = self.reached.get(next) {
            next += 1;
            for ((kind, parameter, argument, cause), cases) in KINDS.iter().zip(&mut cases) {
                let body = if let Some(cause) = cause { self.pass(set, *cause) } else { self.events(set) };
                let Some(body) = body? else { continue };
                let name = self.name(set);
                let method = self
                    .methods
                    .entry(format!("{kind}In{name}"))
                    .or_insert_with_key(|wanted| self.members.claim(wanted, "_"));
                out.method(&format!("bool {method}({parameter})"), &body);
                cases.line(&format!("case Set.{name}: return {method}({argument});"));
            }
        }
        for ((kind, parameter, ..), cases) in KINDS.iter().zip(&cases) {
            let mut body = Text::default();
            if !cases.as_str().is_empty() {
                body.block("switch (_set)", |body| body.include(cases));
            }
            body.line("return false;");
            out.method(&format!("bool Take{kind}({parameter})"), &body);
        }
        Some(out)
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        (self.steps <= STEPS).then_some(())
    }

    fn name(&mut self, set: SetId) -> String {
        if set == VACANT {
            return "None".into();
        }
        let index = *self.indexes.entry(set).or_insert_with(|| {
            let (chart, states) = (&self.program.chart, &self.planner.set(set).states);
            let is_innermost =
                |&(at, &state): &(usize, &StateId)| states.get(at + 1).is_none_or(|&next| !chart.contains(state, next));
            let leaves: Vec<StateId> =
                states.iter().enumerate().filter(is_innermost).map(|(_, &state)| state).collect();
            let words: Vec<&str> =
                leaves.iter().take(6).map(|&leaf| self.names.states[leaf as usize].as_str()).collect();
            let prefix = if states.first() == Some(&ROOT) { "" } else { "Was" };
            self.sets
                .push(NamedSet { name: self.set_names.claim(&format!("{prefix}{}", words.join("_")), "_"), leaves });
            self.sets.len() as u32 - 1
        });
        self.sets[index as usize].name.clone()
    }

    /// A switch over the events that some row takes here. Those that do the same share a case.
    fn events(&mut self, set: SetId) -> Option<Option<Text>> {
        let program = self.program;
        let mut taken = Names::default();
        for &row in self.planner.set(set).states.iter().flat_map(|&state| &self.owned[state as usize]) {
            let Trigger::On(events) = &program.definition.rows[row as usize].trigger else { continue };
            for name in events {
                taken.intern(name);
                if name.ends_with('*') {
                    self.steps += program.events.len() / 16;
                    program.events.iter().filter(|event| covers(name, event)).for_each(|event| _ = taken.intern(event));
                }
            }
        }
        let (mut bodies, mut cases) = (Names::default(), Vec::<(Text, Text)>::new());
        for event in taken.iter().filter_map(|name| program.events.id(name)) {
            let Some(body) = self.pass(set, Cause::Event(EventId(event)))? else { continue };
            let index = bodies.intern(body.as_str()) as usize;
            if index == cases.len() {
                cases.push((Text::default(), body));
            }
            cases[index].0.line(&format!("case {}:", self.names.event(event)));
        }
        let mut out = Text::default();
        out.block("switch (e)", |out| {
            for (labels, body) in &cases {
                out.include(labels);
                if body.as_str().starts_with("bool") {
                    out.block("", |out| out.include(body))
                } else {
                    out.include_deeper(body)
                }
            }
        });
        out.line("return false;");
        Some((!cases.is_empty()).then_some(out))
    }

    /// The statements of one pass, if any row is looked at. `None` past the limit.
    fn pass(&mut self, set: SetId, cause: Cause) -> Option<Option<Text>> {
        let Some(entry) = self.planner.entry(self.program, set, cause) else { return Some(None) };
        let (mut body, mut out) = (Text::default(), Text::default());
        let mut has_flag = false;
        self.node(&mut body, entry, 0, &mut has_flag)?;
        if has_flag {
            out.line("bool fired = false;");
        }
        out.include(&body);
        Some(Some(out))
    }

    fn node(&mut self, out: &mut Text, mut at: NodeId, depth: usize, has_flag: &mut bool) -> Option<()> {
        loop {
            self.spend(if depth > DEPTH { STEPS + 1 } else { 1 })?;
            at = match *self.planner.node(self.program, at) {
                Node::Test { rule, gate, yes, no, .. } => {
                    self.decide(out, rule, gate, &mut |this, out| this.node(out, yes, depth + 1, has_flag))?;
                    no
                }
                Node::Run { rule, gate, next, .. } => {
                    *has_flag = true;
                    self.decide(out, rule, gate, &mut |this, out| {
                        this.fire(out, rule);
                        out.line("fired = true;");
                        Some(())
                    })?;
                    next
                }
                Node::Recall { history, fork } => {
                    for memory in self.memories[history as usize].clone().split_off(1) {
                        let branch = self.planner.recall(history, fork, memory);
                        let test =
                            format!("if ({} == Set.{})", self.names.actions[history as usize][3], self.name(memory));
                        out.block(&test, |out| self.node(out, branch, depth + 1, has_flag))?;
                    }
                    self.planner.recall(history, fork, VACANT)
                }
                Node::Fire(plan) => return self.plan(out, plan),
                Node::End | Node::Open(_) => {
                    out.line(if *has_flag { "return fired;" } else { "return false;" });
                    return Some(());
                }
            };
        }
    }

    /// Tests the row's timer and guard, around what `matched` prints.
    fn decide(
        &mut self,
        out: &mut Text,
        id: RuleId,
        gate: Gate,
        matched: &mut dyn FnMut(&mut Self, &mut Text) -> Option<()>,
    ) -> Option<()> {
        let rule = self.program.rule(id);
        let has_guard = self.program.definition.rows[rule.row as usize].when.is_some();
        let guard = has_guard.then(|| format!("{}()", self.names.rules[id as usize][0]));
        let (index, arm) = self.locals.timers[id as usize].clone().unwrap_or_default();
        let open = match gate {
            Gate::Always => None,
            Gate::Due(_) => Some(format!("IsDue({index})")),
            Gate::Waiting(_) => Some(format!("_timers[{index}] == Waiting")),
        };
        let tests: Vec<&str> = open.iter().chain(&guard).map(String::as_str).collect();
        if tests.is_empty() {
            return matched(self, out);
        }
        out.block(&format!("if ({})", tests.join(" && ")), |out| matched(self, out))?;
        if has_guard && matches!(gate, Gate::Due(_)) {
            let missed =
                if matches!(rule.kind, RuleKind::Every { .. }) { arm } else { format!("_timers[{index}] = Waiting;") };
            out.line(&format!("else if (IsDue({index})) {missed}"));
        }
        Some(())
    }

    fn fire(&self, out: &mut Text, id: RuleId) {
        let rule = self.program.rule(id);
        if self.program.definition.rows[rule.row as usize].action.is_some() {
            out.line(&format!("{}();", self.names.rules[id as usize][1]));
        }
        match (&self.locals.timers[id as usize], rule.kind) {
            (Some((_, arm)), RuleKind::Every { .. }) => out.line(arm),
            (Some((index, _)), _) => out.line(&format!("_timers[{index}] = Never;")),
            (None, _) => {}
        }
    }

    fn plan(&mut self, out: &mut Text, plan: u32) -> Option<()> {
        let plan = self.planner.plan(plan).clone();
        self.spend(plan.steps.len())?;
        for step in plan.steps {
            match step {
                Step::Remember { history, states, .. } => {
                    if !self.memories[history as usize].contains(&states) {
                        self.memories[history as usize].push(states);
                        self.is_settled = false;
                    }
                    out.line(&format!("{} = Set.{};", self.names.actions[history as usize][3], self.name(states)));
                }
                Step::Exit { state, .. } => out.line(&self.locals.exits[state as usize]),
                Step::Fire(rule) => self.fire(out, rule),
                Step::Enter { state, .. } => out.line(&self.locals.enters[state as usize]),
                // The method that enters a state also starts its timers.
                Step::Start(_) => {}
                Step::Raise(event) => out.line(&format!("Raise({});", self.names.event(event.0))),
            }
        }
        if !self.indexes.contains_key(&plan.next) {
            self.reached.push(plan.next);
        }
        out.line(&format!("_set = Set.{};", self.name(plan.next)));
        out.line("return true;");
        Some(())
    }
}
