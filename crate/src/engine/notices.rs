//! What happened during a call, kept as data for the caller to deliver afterwards.

use serde::Serialize;

use super::{AgentId, Detail, GuardExplanation};
use crate::compile::{EventId, Program, RuleId, StateId};
use crate::definition::{Scalar, Value};

/// Whose notices are recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Nobody,
    Agent(AgentId),
    Everyone,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Notice<'p> {
    Exit {
        state: &'p str,
    },
    Enter {
        state: &'p str,
    },
    /// `to` is null, a name, or a list of several. An event that only a pattern matched goes by that pattern.
    Transition {
        row: u32,
        from: &'p str,
        to: Value,
        event: Option<&'p str>,
    },
    Emit {
        name: &'p str,
        data: Value,
    },
    /// Recorded only for [`Notices::ticking`] states.
    Tick {
        state: &'p str,
    },
    /// Recorded only if [`Notices::hears_dropped`] is set.
    Dropped {
        event: &'p str,
    },
}

/// The first word of a record. `crate/js/notices.ts` reads these too.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tag {
    /// With the state.
    Exit,
    Enter,
    /// With the rule, and the event plus one or else 0.
    Transition,
    /// With the effect, and where its fields start in the numbers.
    Emit,
    /// With the event.
    Dropped,
    /// With the state.
    Tick,
}

#[derive(Clone, Debug, Default)]
pub struct Notices {
    pub audience: Audience,
    pub hears_dropped: bool,
    /// States that give a notice when their `tick` action runs, or would if they had one. Sorted.
    pub ticking: Vec<StateId>,
    /// An agent in the audience whose notices come with [`details`](Self::details).
    pub detailed: Option<AgentId>,
    /// One for each of that agent's transitions and dropped events, in order.
    pub details: Vec<Detail>,
    /// Its guards that have matched, until their rows fire.
    pub(super) matched_guards: Vec<(RuleId, GuardExplanation)>,
    /// Tag, agent, and two words that depend on the tag.
    pub records: Vec<[u32; 4]>,
    pub numbers: Vec<f64>,
    /// How many records are from calls that have ended, and so in their final order.
    settled: usize,
    unsorted: Vec<[u32; 4]>,
}

impl Notices {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn clear(&mut self) {
        self.records.clear();
        self.numbers.clear();
        self.details.clear();
        self.matched_guards.clear();
        self.settled = 0;
    }

    /// Since the last `clear`: call by call, then by id, then in the order things happened.
    pub fn iter<'p>(&self, program: &'p Program) -> impl Iterator<Item = (AgentId, Notice<'p>)> {
        self.records.iter().map(|&[tag, agent, subject, detail]| {
            let notice =
                match [Tag::Exit, Tag::Enter, Tag::Transition, Tag::Emit, Tag::Dropped, Tag::Tick][tag as usize] {
                    Tag::Exit => Notice::Exit { state: program.chart.name(subject) },
                    Tag::Enter => Notice::Enter { state: program.chart.name(subject) },
                    Tag::Tick => Notice::Tick { state: program.chart.name(subject) },
                    Tag::Transition => transition(program, subject, detail.checked_sub(1).map(EventId)),
                    Tag::Emit => emit(program, subject, &self.numbers[detail as usize..]),
                    Tag::Dropped => Notice::Dropped { event: program.events.name(subject) },
                };
            (agent, notice)
        })
    }

    /// Puts this call's records in order of id.
    pub(super) fn sort(&mut self) {
        let fresh = &mut self.records[self.settled..];
        if !fresh.is_sorted_by_key(|record| record[1]) {
            // A radix sort, which is stable, a byte of the id at a time.
            let highest = fresh.iter().fold(0, |all, record| all | record[1]);
            for shift in [0, 8, 16].into_iter().take_while(|shift| highest >> shift != 0) {
                let digit = |record: &[u32; 4]| usize::from((record[1] >> shift) as u8);
                let mut places = [0; 256];
                fresh.iter().for_each(|record| places[digit(record)] += 1);
                places.iter_mut().fold(0, |before, place| before + std::mem::replace(place, before));
                self.unsorted.clear();
                self.unsorted.extend_from_slice(fresh);
                for record in &self.unsorted {
                    fresh[places[digit(record)]] = *record;
                    places[digit(record)] += 1;
                }
            }
        }
        self.settled = self.records.len();
    }
}

pub fn transition(program: &Program, rule: RuleId, event: Option<EventId>) -> Notice<'_> {
    let (chart, rule) = (&program.chart, program.rule(rule));
    let to = match rule.to[..] {
        [] => Value::Null,
        [target] => chart.name(target).into(),
        _ => Value::List(rule.to.iter().map(|&target| chart.name(target).into()).collect()),
    };
    let event = event.map(|event| program.events.name(event.0));
    Notice::Transition { row: rule.row, from: chart.name(rule.from), to, event }
}

pub fn emit<'p>(program: &'p Program, effect: u32, numbers: &[f64]) -> Notice<'p> {
    let effect = &program.effects[effect as usize];
    let data = effect.fields.iter().zip(numbers).map(|(field, &number)| {
        let value = if field.is_boolean { Scalar::Boolean(number != 0.0) } else { Scalar::Number(number) };
        (program.fields.name(field.id).to_owned(), value.into())
    });
    Notice::Emit { name: program.emits.name(effect.name), data: Value::Object(data.collect()) }
}
