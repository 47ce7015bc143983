//! The operations that go lane by lane: events, notices, random numbers, slow functions and calls to the host.

use super::game::Call;
use super::host::{Calls, Host};
use crate::compile::{EffectKind, EventId, Function, Operand, Payload, Program, RuleId, column};
use crate::diagnostic::Error;
use crate::engine::errors;
use crate::engine::random::Streams;
use crate::engine::report::{Detail, Record, Report, Tag};
use crate::engine::storage::{Address, Delayed, Message, QueueIsFull, Storage, timer};
use crate::rules::ActiveSet;

/// What these cost of a call's budget, in operations.
const SLOW_FUNCTION_WORK: u64 = 4;
const EFFECT_WORK: u64 = 4;
const HOST_WORK: u64 = 10;
/// A notice is charged for its delivery too.
const NOTICE_WORK: u64 = 30;

/// All that a guard or an action can touch.
pub struct Context<'a> {
    pub program: &'a Program,
    pub storage: &'a mut Storage,
    pub report: &'a mut Report,
    pub host: &'a mut dyn Host,
}

impl Context<'_> {
    pub fn reborrow(&mut self) -> Context<'_> {
        Context { program: self.program, storage: self.storage, report: self.report, host: self.host }
    }

    /// A function that has no SIMD form. Lane 0 is in the slot `first`.
    pub(super) fn compute_each(&mut self, first: usize, lanes: &[u8], function: Function, [to, a, b]: [Address; 3]) {
        let Storage { cells, slots, clock, seed, has_sentinels, .. } = self.storage;
        let lanes = if to.is_shared() { &lanes[..1] } else { lanes };
        let (clock, moment, draws) = (*clock, cells.moment, cells.address(Operand::Column(column::DRAWS)));
        let (values, ids) = (&mut cells.values[..], &slots.ids[..]);
        let slots = lanes.iter().map(|&lane| first + usize::from(lane));
        match function {
            Function::Apply(function) => {
                self.report.work += SLOW_FUNCTION_WORK * lanes.len() as u64;
                for slot in slots {
                    values[to.at(slot)] = function(values[a.at(slot)], values[b.at(slot)]);
                }
            }
            Function::Random => {
                let streams = Streams::new(*seed);
                for slot in slots {
                    values[draws.at(slot)] += 1.0;
                    values[to.at(slot)] = streams.draw(ids[slot], values[draws.at(slot)]);
                }
            }
            // `Arm`: every other function has a SIMD form.
            _ => {
                for slot in slots {
                    let timer = clock.arm(values[moment.at(slot)], values[a.at(slot)]);
                    values[to.at(slot)] = timer;
                    if timer::is_sentinel(timer) {
                        *has_sentinels = true;
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn call_game(&mut self, sets: &[ActiveSet], slot: usize, site: u32, operands: &[Address]) {
        let Context { program, storage, report, host } = self.reborrow();
        report.work += HOST_WORK;
        host.answer(&mut Call { program, storage, report, sets, slot, site, operands });
    }

    pub(super) fn call_world(&mut self, first: usize, lanes: &[u8], site: u32, operands: &[Address]) {
        self.report.work += HOST_WORK;
        let (ids, cells) = (&self.storage.slots.ids[first..], &mut self.storage.cells.values);
        self.host.call(site, &mut Calls { lanes, first, ids, cells, operands });
    }

    /// One of the program's calls of `raise`, `send`, `cancel` or `emit`.
    pub(super) fn effect(&mut self, slot: usize, index: u32) {
        let (effect, Storage { cells, slots, mailboxes, delayed, .. }) =
            (&self.program.effects[index as usize], &mut *self.storage);
        let (agent, event, mut payload) = (slots.ids[slot], EventId(effect.name), Payload::new());
        effect.fields.iter().for_each(|field| payload.push((field.id, cells.value(field.value, slot))));
        self.report.work += EFFECT_WORK;
        let posted = match effect.kind {
            EffectKind::Raise | EffectKind::Send => {
                mailboxes.post(slot, Message { event, payload }, effect.kind == EffectKind::Raise)
            }
            EffectKind::SendLater(timer) => {
                let send = Delayed { timer: cells.value(timer, slot), message: Message { event, payload } };
                delayed.post(cells, agent, slot, send)
            }
            EffectKind::Cancel => {
                return self.edit_delayed(slot, &mut |list| list.retain(|it| it.message.event != event));
            }
            EffectKind::Emit => return self.emit(slot, index, &payload),
        };
        if let Err(QueueIsFull) = posted {
            self.fail(slot, &errors::too_many_events);
        }
    }

    pub(super) fn raise(&mut self, slot: usize, event: EventId) {
        if let Err(QueueIsFull) = self.storage.mailboxes.post(slot, Message { event, payload: Payload::new() }, true) {
            self.fail(slot, &errors::too_many_events);
        }
    }

    fn emit(&mut self, slot: usize, effect: u32, fields: &[(u32, f64)]) {
        if self.report.notices.is_heard(self.storage.slots.ids[slot]) {
            self.notify(slot, Tag::Emit, effect, self.report.notices.numbers.len() as u32);
            fields.iter().for_each(|field| self.report.notices.numbers.push(field.1));
        }
    }

    pub(super) fn notify(&mut self, slot: usize, tag: Tag, subject: u32, detail: u32) {
        let (agent, Report { notices, work, .. }) = (self.storage.slots.ids[slot], &mut *self.report);
        if !notices.is_heard(agent) {
            return;
        }
        *work += NOTICE_WORK;
        if notices.records.len() == notices.records.capacity() && notices.records.try_reserve(1).is_err() {
            return self.fail(slot, &Error::out_of_memory);
        }
        notices.records.push(Record { tag, agent, subject, detail });
        if notices.detailed == Some(agent) && matches!(tag, Tag::Transition | Tag::Dropped) {
            self.add_detail((tag == Tag::Transition).then_some(subject));
        }
    }

    /// A dropped event has no rule.
    #[cold]
    #[inline(never)]
    fn add_detail(&mut self, rule: Option<RuleId>) {
        let notices = &mut self.report.notices;
        let traced = notices.matched_guards.iter().rposition(|matched| Some(matched.0) == rule);
        let guard = traced.map(|at| notices.matched_guards.remove(at).1);
        let Storage { event, cells, texts, .. } = &*self.storage;
        notices.details.push(Detail { guard, payload: event.to_value(self.program, cells, texts) });
    }

    /// Changes the agent's delayed sends, at the cost of going through them.
    pub fn edit_delayed(&mut self, slot: usize, edit: &mut dyn FnMut(&mut Vec<Delayed>)) {
        let Storage { cells, slots, delayed, .. } = self.storage;
        self.report.work += delayed.of(slots.ids[slot]).len() as u64;
        delayed.edit(cells, slots.ids[slot], slot, edit);
    }

    /// Makes `event.<field>` read a queued event's payload, or with `None` the caller's again.
    pub fn load_fields(&mut self, payload: Option<&Payload>) {
        self.storage.event.load(self.program, &mut self.storage.cells, payload);
    }

    pub fn fail(&mut self, slot: usize, error: &dyn Fn() -> Error) {
        self.report.fail(self.storage.slots.ids[slot], error);
    }
}
