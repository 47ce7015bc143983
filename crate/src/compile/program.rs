use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use smallvec::SmallVec;

use super::lower::lower;
use super::resolve::resolve;
use super::sort::heap_sort;
use super::{
    CallSite, Chart, Code, Effect, Extension, Game, HostSite, Names, Need, Op, Part, StateId, Syntax, column, scalar,
};
use crate::definition::{Definition, Reader, Scalar, Texts, Type, Value, Variable};
use crate::diagnostic::catalogue::compile as say;
use crate::diagnostic::{Error, Path};
use crate::text::nfc;

pub type RuleId = u32;

/// An event as one program knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventId(pub u32);

/// An event's fields, by their numbers in one program.
pub type Payload = SmallVec<[(u32, f64); 2]>;

/// A checked, compiled table. Any number of machines and crowds can share one, in an [`Arc`](std::sync::Arc).
#[derive(Debug)]
pub struct Program {
    /// Differs from that of every other program, so that handles can tell them apart. It changes no result.
    pub(super) serial: u32,
    pub(crate) definition: Definition,
    /// Its guards and actions as resolved trees. Empty without the `tools` feature, since only the tools read them.
    pub(crate) syntax: Syntax,
    pub(crate) chart: Chart,
    /// By state.
    pub(crate) behaviours: Vec<Behaviour>,
    /// In table order: one for each name in each row's `from`.
    pub(crate) rules: Vec<Rule>,
    /// The declared variables, the params, and then the variables that the compiler has added: in a game those of
    /// `target`, `goal` and `sender` that the table mentions, and in a scene `name()` for each sense with no stand-in.
    pub(crate) variables: Names,
    /// One for each column of variables: the declared ones, the added ones, and then the `y` of each place.
    pub(crate) vars: Vec<Variable>,
    /// By variable: the column of a place's `y`, and for any other type its own.
    pub(super) y_columns: Vec<u32>,
    /// Every text in the table.
    pub(crate) texts: Texts,
    /// The functions that it calls in a game. Empty in a scene.
    pub(crate) needs: Vec<Need>,
    /// In a game, by a host site's number.
    pub(crate) calls: Vec<CallSite>,
    /// Every event and pattern that the machine names. The first is `*`.
    pub(crate) events: Names,
    pub(crate) emits: Names,
    /// By [key](field_key). A place's `y` follows its `x`.
    pub(crate) fields: Names,
    /// By field. A boolean counts as a number.
    pub(crate) field_kinds: Vec<Type>,
    pub(crate) ops: Vec<Op>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) host_sites: Vec<HostSite>,
    pub(crate) parts: Vec<Part>,
    /// The start values of the scalars.
    pub(crate) scalars: Vec<f64>,
    /// By field: the scalar that `event.<field>` reads.
    pub(crate) field_scalars: Vec<u32>,
    pub(crate) temporaries: usize,
    pub(crate) columns: u32,
    /// Whether the code touches each of the columns before the variables.
    pub(crate) uses: [bool; column::FIRST_VARIABLE as usize],
    /// Whether an agent can ever have an event queued.
    pub(crate) posts: bool,
    pub(crate) has_timers: bool,
    /// The events that end in `.*`.
    pub(super) patterns: Vec<EventId>,
}

/// What a state does, and what an agent keeps while in it.
#[derive(Clone, Debug, Default)]
pub struct Behaviour {
    pub enter: Code,
    pub tick: Code,
    pub exit: Code,
    /// The column with the time of entry; for a history state, the one with what it remembers.
    /// States that are never active together share columns.
    pub column: u32,
    /// Its timers and `held`s, whose columns follow that one.
    pub locals: Vec<Local>,
    /// `done.state.<name>`, if it can finish.
    pub done: Option<EventId>,
    /// The rules from it, each after the [index](Cause::index) of a cause that has it looked at. Sorted.
    pub(super) triggers: Vec<(u32, RuleId)>,
}

impl Behaviour {
    /// The rules from this state that `cause` has looked at, in table order.
    pub fn rules_for(&self, cause: Cause) -> impl Iterator<Item = RuleId> {
        let first = self.triggers.partition_point(|&(other, _)| other < cause.index());
        self.triggers[first..].iter().map_while(move |&(other, rule)| (other == cause.index()).then_some(rule))
    }
}

/// A timer or a `held`.
#[derive(Clone, Debug)]
pub struct Local {
    pub kind: LocalKind,
    pub column: u32,
    /// A hash of how it was written, by which it is known again after an edit.
    pub key: u64,
    /// Sets the column to its first value.
    pub start: Code,
}

#[derive(Clone, Copy, Debug)]
pub enum LocalKind {
    Timer,
    Held { sample: Code },
}

/// A row as it applies to one of the states in its `from`.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Its index in the definition.
    pub row: u32,
    pub from: StateId,
    pub kind: RuleKind,
    pub guard: Code,
    pub action: Code,
    pub to: Vec<StateId>,
    pub continues: bool,
    pub reenter: bool,
    pub(crate) parts: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    Always,
    Polled,
    On,
    After { column: u32, arm: Code },
    Every { column: u32, arm: Code },
}

/// What sets off a pass down the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// No rows: enter what the active set lacks, at start-up or after an edit.
    Start,
    Always,
    Poll,
    Timers,
    Event(EventId),
}

/// A variable or a param, by its index in the definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableId {
    Var(u32),
    Param(u32),
}

impl Program {
    /// Reads and compiles a machine's JSON text. The error lists every mistake in it.
    pub fn from_json(text: &str) -> Result<Program, Error> {
        Program::from_value(&Value::from_json(text)?)
    }

    /// The same for JSON that has been parsed.
    pub fn from_value(value: &Value) -> Result<Program, Error> {
        Program::for_game(value, Game::default())
    }

    pub(crate) fn for_game(value: &Value, mut game: Game) -> Result<Program, Error> {
        let mut reader = Reader::default();
        let program = Definition::read(&mut reader, value, &Path::ROOT)
            .and_then(|definition| Program::build(&mut reader, definition, &Path::ROOT, &mut game));
        reader.finish(program.unwrap_or_else(Program::blank))
    }

    /// Compiles a definition that was built in code, or read before.
    pub fn compile(definition: Definition) -> Result<Program, Error> {
        let mut reader = Reader::default();
        let program = Program::build(&mut reader, definition, &Path::ROOT, &mut Game::default());
        reader.finish(program.unwrap_or_else(Program::blank))
    }

    /// What it was compiled from.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// With no states, so it can't be run. That is why there is no `Default`.
    pub(crate) fn blank() -> Program {
        Program {
            serial: 0,
            definition: Definition::default(),
            syntax: Syntax::default(),
            chart: Chart::default(),
            behaviours: Vec::new(),
            rules: Vec::new(),
            variables: Names::default(),
            vars: Vec::new(),
            y_columns: Vec::new(),
            texts: Texts::default(),
            needs: Vec::new(),
            calls: Vec::new(),
            field_kinds: Vec::new(),
            events: Names::default(),
            emits: Names::default(),
            fields: Names::default(),
            ops: Vec::new(),
            effects: Vec::new(),
            host_sites: Vec::new(),
            parts: Vec::new(),
            scalars: Vec::new(),
            field_scalars: Vec::new(),
            temporaries: 0,
            columns: 0,
            uses: Default::default(),
            posts: false,
            has_timers: false,
            patterns: Vec::new(),
        }
    }

    /// Compiles a machine that stands at `path` in a larger document.
    /// It gives `None` if `reader` holds an error afterwards.
    pub(crate) fn build(
        reader: &mut Reader,
        definition: Definition,
        path: &Path,
        extension: &mut dyn Extension,
    ) -> Option<Program> {
        let resolved = resolve(&definition, path, reader, extension)?;
        static COMPILED: AtomicU32 = AtomicU32::new(1);
        Some(Program { serial: COMPILED.fetch_add(1, Ordering::Relaxed), ..lower(definition, resolved, extension) })
    }

    pub(crate) fn event_id(&self, name: &str) -> EventId {
        let name = nfc(name);
        let narrowest = || self.patterns_matching(&name).max_by_key(|pattern| self.events.name(pattern.0).len());
        self.events.id(&name).map(EventId).or_else(narrowest).unwrap_or(EventId(0))
    }

    fn patterns_matching(&self, name: &str) -> impl Iterator<Item = EventId> {
        self.patterns.iter().copied().filter(move |pattern| takes_event(self.events.name(pattern.0), name))
    }

    /// The number and type of a field of an event, both named in NFC. `None` if the table has no use for it.
    pub(crate) fn event_field(&self, event: &str, name: &str) -> Option<(u32, Type)> {
        let kind = self.definition.field_type(event, name).unwrap_or(Type::Number);
        let id = self.fields.id(&field_key(name, kind))?;
        (self.field_name(id) == name).then_some((id, kind))
    }

    /// As the table writes it.
    pub(crate) fn field_name(&self, id: u32) -> &str {
        self.fields.name(id).split(':').next().unwrap_or_default()
    }

    /// The second column of a variable that is a place.
    pub(crate) fn y_column(&self, index: u32) -> u32 {
        self.y_columns[index as usize]
    }

    pub(crate) fn variable_id(&self, name: &str) -> Result<VariableId, Error> {
        self.variables.id(&nfc(name)).map(|id| self.variable_at(id)).ok_or_else(|| {
            let candidates: Vec<&str> = self.variables.iter().collect();
            Reader::default().suggest(say::no_variable_or_param(name), name, &candidates).into()
        })
    }

    /// By its number in [`Program::variables`].
    pub(crate) fn variable_at(&self, id: u32) -> VariableId {
        VariableId::numbered(id, &self.definition)
    }

    pub(crate) fn variable_name(&self, variable: VariableId) -> &str {
        match variable {
            VariableId::Var(index) => &self.vars[index as usize].name,
            VariableId::Param(index) => &self.definition.params[index as usize].name,
        }
    }

    /// The value in the definition, which also gives the type.
    pub(crate) fn declared(&self, variable: VariableId) -> Scalar {
        match variable {
            VariableId::Var(index) => self.vars[index as usize].value,
            VariableId::Param(index) => self.definition.params[index as usize].value,
        }
    }

    pub(crate) fn state_id(&self, name: &str) -> Result<StateId, Error> {
        self.chart.find(&nfc(name), &Path::ROOT, &mut Reader::default()).map_err(|unknown| (*unknown).into())
    }

    pub(crate) fn ops(&self, code: Code) -> &[Op] {
        &self.ops[code.start as usize..code.end as usize]
    }

    pub(crate) fn behaviour(&self, state: StateId) -> &Behaviour {
        &self.behaviours[state as usize]
    }

    pub(crate) fn rule(&self, rule: RuleId) -> &Rule {
        &self.rules[rule as usize]
    }

    /// The rules that `cause` looks at while these states are active, in table order.
    pub(crate) fn candidates(&self, active: &[StateId], cause: Cause) -> Vec<RuleId> {
        let mut causes = vec![cause];
        if let Cause::Event(event) = cause {
            causes.push(Cause::Event(EventId(0)));
            causes.extend(self.patterns_matching(self.events.name(event.0)).map(Cause::Event));
        }
        let mut found = Vec::new();
        for cause in causes {
            for &state in active {
                found.extend(self.behaviour(state).rules_for(cause));
            }
        }
        heap_sort(&mut found);
        found.dedup();
        found
    }
}

/// Whether a name or pattern in `on` takes this event.
pub(crate) fn takes_event(pattern: &str, event: &str) -> bool {
    match pattern.strip_suffix(".*") {
        Some(stem) => event.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')),
        None => pattern == "*" || pattern == event,
    }
}

/// Fields of one name and different types are kept apart, so that no cell is read as what it is not.
pub(crate) fn field_key(name: &str, kind: Type) -> String {
    if kind.is_numeric() { name.to_owned() } else { [name, ":", kind.word()].concat() }
}

impl Cause {
    /// Small and dense, to index a table.
    pub fn index(self) -> u32 {
        match self {
            Cause::Start => 0,
            Cause::Always => 1,
            Cause::Poll => 2,
            Cause::Timers => 3,
            Cause::Event(event) => 4 + event.0,
        }
    }
}

impl VariableId {
    pub(super) fn numbered(id: u32, definition: &Definition) -> VariableId {
        let params = definition.params.len() as u32;
        match id.checked_sub(definition.vars.len() as u32) {
            None => VariableId::Var(id),
            Some(index) if index < params => VariableId::Param(index),
            Some(_) => VariableId::Var(id - params),
        }
    }

    pub(crate) fn operand(self) -> super::Operand {
        match self {
            VariableId::Var(index) => super::Operand::Column(column::FIRST_VARIABLE + index),
            VariableId::Param(index) => super::Operand::Shared(scalar::FIRST_PARAM + index),
        }
    }
}
