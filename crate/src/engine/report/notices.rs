//! What happened during a call, kept as data for the caller to deliver afterwards.

use serde::Serialize;

use super::details::{Detail, GuardExplanation};
use crate::compile::{Cause, EffectKind, Program, RuleId, StateId};
use crate::definition::{Scalar, Value};
use crate::engine::storage::{AgentId, Dictionary};

/// Whose notices are recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    /// None are, which costs nothing.
    #[default]
    Nobody,
    /// Those of one agent.
    Agent(AgentId),
    /// Those of all agents.
    Everyone,
}

/// Something that happened to an agent. Its names are borrowed from the program.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Notice<'p> {
    /// It left a state. This comes before what the state's `exit` emits.
    Exit {
        /// The state's name.
        state: &'p str,
    },
    /// It entered a state. This comes before what the state's `enter` emits.
    Enter {
        /// The state's name.
        state: &'p str,
    },
    /// A row fired.
    Transition {
        /// The row's index in the table.
        row: u32,
        /// The state that it fired from.
        from: &'p str,
        /// Null, a name, or a list of several.
        to: Value,
        /// The event that set it off. One that only a pattern matched goes by that pattern.
        event: Option<&'p str>,
    },
    /// An action called `emit`.
    Emit {
        /// Its first argument.
        name: &'p str,
        /// An object with its fields.
        data: Value,
    },
    /// One of the [`Notices::ticking`] states had its tick.
    Tick {
        /// The state's name.
        state: &'p str,
    },
    /// No row took an event. Recorded only if [`Notices::hears_dropped`] is set.
    Dropped {
        /// The event's name.
        event: &'p str,
    },
}

/// The kind of a [`Record`], which says what its other numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Tag {
    /// The subject is a state's index.
    Exit,
    /// The subject is a state's index.
    Enter,
    /// The subject is for [`Notice::transition`]. The detail is the event's index plus one, or 0 for no event.
    Transition,
    /// The subject is for [`Notice::emit`]. The detail is where its fields start in [`Notices::numbers`].
    Emit,
    /// The subject is an event's index.
    Dropped,
    /// The subject is a state's index.
    Tick,
}

/// A notice as four 32-bit words, which a binding to another language can read in place.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Record {
    /// The kind of notice.
    pub tag: Tag,
    /// Whom it happened to.
    pub agent: AgentId,
    /// See [`Tag`].
    pub subject: u32,
    /// See [`Tag`].
    pub detail: u32,
}

impl Record {
    /// The detail of a transition with this cause.
    pub(crate) fn event_detail(cause: Cause) -> u32 {
        if let Cause::Event(event) = cause { event.0 + 1 } else { 0 }
    }
}

/// What has happened in a crowd since this was last cleared, and the choice of what is recorded.
#[derive(Clone, Debug, Default)]
pub struct Notices {
    /// Whose notices are recorded. At first, nobody's are.
    pub audience: Audience,
    /// Whether an event that no row takes gives a notice.
    pub hears_dropped: bool,
    /// The indexes of states that give a notice when their `tick` action runs, or would if they had one. Sorted.
    pub ticking: Vec<StateId>,
    /// An agent in the audience whose notices come with [`details`](Self::details).
    pub detailed: Option<AgentId>,
    /// One for each of that agent's transitions and dropped events, in order.
    pub details: Vec<Detail>,
    /// That agent's guards that have matched, until their rows fire.
    pub(crate) matched_guards: Vec<(RuleId, GuardExplanation)>,
    pub(crate) records: Vec<Record>,
    pub(crate) numbers: Vec<f64>,
    /// How many records are from calls that have ended, and so in their final order.
    settled: usize,
    /// Working space for sorting.
    spare: Vec<Record>,
}

impl Notices {
    /// Whether nothing has been recorded.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Forgets what has been recorded.
    pub fn clear(&mut self) {
        self.records.clear();
        self.numbers.clear();
        self.details.clear();
        self.matched_guards.clear();
        self.settled = 0;
    }

    /// In the order of [`Crowd::each_notice`](crate::Crowd::each_notice).
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The fields of all that was emitted.
    pub fn numbers(&self) -> &[f64] {
        &self.numbers
    }

    /// `program` must be the one that they were recorded under.
    pub(crate) fn iter<'p>(
        &self,
        program: &'p Program,
        texts: &Dictionary,
    ) -> impl Iterator<Item = (AgentId, Notice<'p>)> {
        self.records.iter().map(|&Record { tag, agent, subject, detail }| {
            let notice = match tag {
                Tag::Exit => Notice::Exit { state: program.chart.name(subject) },
                Tag::Enter => Notice::Enter { state: program.chart.name(subject) },
                Tag::Tick => Notice::Tick { state: program.chart.name(subject) },
                Tag::Transition => transition(program, subject, detail.checked_sub(1)),
                Tag::Emit => emit(program, texts, subject, &self.numbers[detail as usize..]),
                Tag::Dropped => Notice::Dropped { event: program.events.name(subject) },
            };
            (agent, notice)
        })
    }

    pub(crate) fn is_heard(&self, agent: AgentId) -> bool {
        self.audience == Audience::Everyone || self.audience == Audience::Agent(agent)
    }

    /// Puts this call's records in order of id. Each agent's stay in the order they happened.
    pub(crate) fn sort(&mut self) {
        let fresh = &mut self.records[self.settled..];
        if !fresh.is_sorted_by_key(|record| record.agent) {
            radix_sort(fresh, &mut self.spare);
        }
        self.settled = self.records.len();
    }
}

/// A stable sort by agent, a byte of the id at a time. With `sort_by_key` in its place, ticking a big crowd whose agents all
/// give notices takes about a quarter longer, and the wasm is 2 KB bigger.
fn radix_sort(records: &mut [Record], spare: &mut Vec<Record>) {
    let used_bits = records.iter().fold(0, |bits, record| bits | record.agent);
    for shift in (0..u32::BITS - used_bits.leading_zeros()).step_by(8) {
        let digit = |record: &Record| usize::from((record.agent >> shift) as u8);
        // By digit: first how many records have it, and then where the next of them goes.
        let mut places = [0; 256];
        records.iter().for_each(|record| places[digit(record)] += 1);
        places.iter_mut().fold(0, |before, place| before + std::mem::replace(place, before));
        spare.clear();
        spare.extend_from_slice(records);
        for record in spare.iter() {
            records[places[digit(record)]] = *record;
            places[digit(record)] += 1;
        }
    }
}

impl<'p> Notice<'p> {
    /// The notice for the subject of a [`Tag::Transition`], with no event. `None` if the program has no such subject.
    pub fn transition(program: &'p Program, subject: u32) -> Option<Notice<'p>> {
        ((subject as usize) < program.rules.len()).then(|| transition(program, subject, None))
    }

    /// The notice for the subject of a [`Tag::Emit`], with each field 0, false or the like. `None` if the program has no
    /// such subject.
    pub fn emit(program: &'p Program, subject: u32) -> Option<Notice<'p>> {
        let effect = program.effects.get(subject as usize).filter(|effect| effect.kind == EffectKind::Emit)?;
        Some(emit(program, &Dictionary::default(), subject, &vec![0.0; effect.fields.len()]))
    }
}

fn transition(program: &Program, rule: RuleId, event: Option<u32>) -> Notice<'_> {
    let (chart, rule) = (&program.chart, program.rule(rule));
    let to = match rule.to[..] {
        [] => Value::Null,
        [target] => chart.name(target).into(),
        _ => Value::List(rule.to.iter().map(|&target| chart.name(target).into()).collect()),
    };
    let event = event.map(|event| program.events.name(event));
    Notice::Transition { row: rule.row, from: chart.name(rule.from), to, event }
}

fn emit<'p>(program: &'p Program, texts: &Dictionary, effect: u32, numbers: &[f64]) -> Notice<'p> {
    let effect = &program.effects[effect as usize];
    let (mut data, mut index) = (Vec::new(), 0);
    while let Some(field) = effect.fields.get(index) {
        let value = Scalar::from_cells(field.kind, [numbers[index], numbers[index + field.kind.width() - 1]]);
        data.push((program.field_name(field.id).to_owned(), texts.show(program, value)));
        index += field.kind.width();
    }
    Notice::Emit { name: program.emits.name(effect.name), data: Value::Object(data) }
}
