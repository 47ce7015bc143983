//! The instructions that go lane by lane: events, notices, random numbers, slow functions and calls to the host.

use super::cells::Address;
use super::mail::{Delayed, Message};
use super::memory::Memory;
use super::notices::Tag;
use super::random::Streams;
use super::route::Instruction;
use super::timer::is_mark;
use super::{AgentId, Audience, Payload};
use crate::compile::{EffectKind, EventId, Function, Operand, Program, column};

/// The run-time half of an [`Extension`](crate::compile::Extension). Agents call it in no fixed order.
pub trait Host {
    fn call(&mut self, site: u32, calls: &mut Calls);
}

/// For programs compiled with no extension, which never call it.
pub struct NoHost;

impl Host for NoHost {
    fn call(&mut self, _: u32, _: &mut Calls) {}
}

/// The calls that some agents make at one site. The host reads the arguments and writes the results in place.
pub struct Calls<'a> {
    /// One for each call, and at least one.
    pub lanes: &'a [u8],
    /// The slot of lane 0.
    pub first: usize,
    /// By lane.
    pub ids: &'a [AgentId],
    pub cells: &'a mut [f64],
    /// Two for the result, of which only as many as it is wide may be written. Then the values in the order written,
    /// then the random draws. A result may take an argument's place.
    pub operands: &'a [Address],
}

impl Calls<'_> {
    pub const MOST: usize = super::chunk::WIDTH;
}

impl Memory {
    #[inline(never)]
    pub fn each_lane(&mut self, program: &Program, first: usize, lanes: &[u8], instruction: &Instruction) {
        let Instruction::Compute(function, [to, a, b]) = *instruction else {
            return lanes.iter().for_each(|&lane| self.act_on(program, first + usize::from(lane), instruction));
        };
        let lanes = if to.is_shared() { &lanes[..1] } else { lanes };
        let (clock, moment, draws) =
            (self.clock, self.cells.moment, self.cells.address(Operand::Column(column::DRAWS)));
        let (values, ids) = (&mut self.cells.values[..], &self.store.ids[..]);
        let slots = lanes.iter().map(|&lane| first + usize::from(lane));
        match function {
            Function::Apply(function) => {
                self.work += 4 * lanes.len() as u64;
                for slot in slots {
                    values[to.at(slot)] = function(values[a.at(slot)], values[b.at(slot)]);
                }
            }
            Function::Random => {
                let streams = Streams::new(self.seed);
                for slot in slots {
                    values[draws.at(slot)] += 1.0;
                    values[to.at(slot)] = streams.draw(ids[slot], values[draws.at(slot)]);
                }
            }
            _ => {
                for slot in slots {
                    let timer = clock.arm(values[moment.at(slot)], values[a.at(slot)]);
                    values[to.at(slot)] = timer;
                    if is_mark(timer) {
                        self.has_marks = true;
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn act_on(&mut self, program: &Program, slot: usize, instruction: &Instruction) {
        let index = match *instruction {
            Instruction::Notify { tag, subject, detail } => return self.notify(program, slot, tag, subject, detail),
            Instruction::Raise(event) => {
                return self.post(slot, Message { event, payload: Payload::new() }, true);
            }
            Instruction::Effect(index) if !self.is_rehearsal => index,
            _ => return,
        };
        let effect = &program.effects[index as usize];
        let mut message = Message { event: EventId(effect.name), payload: Payload::new() };
        for field in &effect.fields {
            message.payload.push((field.id, self.cells.value(field.value, slot)));
        }
        self.work += 4;
        match effect.kind {
            EffectKind::Raise | EffectKind::Send => self.post(slot, message, effect.kind == EffectKind::Raise),
            EffectKind::SendLater(timer) => {
                self.post_later(slot, Delayed { timer: self.cells.value(timer, slot), message })
            }
            EffectKind::Cancel => {
                self.edit_delayed(slot, &mut |list| list.retain(|it| it.message.event != message.event))
            }
            EffectKind::Emit if self.is_heard(slot) => {
                self.notify(program, slot, Tag::Emit, index, self.notices.numbers.len() as u32);
                message.payload.iter().for_each(|field| self.notices.numbers.push(field.1));
            }
            EffectKind::Emit => {}
        }
    }

    #[inline(always)]
    fn is_heard(&self, slot: usize) -> bool {
        match self.notices.audience {
            Audience::Nobody => false,
            Audience::Agent(agent) => self.store.ids[slot] == agent,
            Audience::Everyone => true,
        }
    }

    /// That of the agent whose notices come with details, or else one that no agent has.
    pub fn detailed_slot(&self) -> usize {
        let slot = self.notices.detailed.and_then(|agent| self.store.slots.get(agent as usize));
        slot.map(|&slot| slot as usize).filter(|&slot| self.is_heard(slot)).unwrap_or(usize::MAX)
    }

    fn notify(&mut self, program: &Program, slot: usize, tag: Tag, subject: u32, detail: u32) {
        if !self.is_heard(slot) {
            return;
        }
        // Delivering it will cost about this much.
        self.work += 30;
        let (agent, records) = (self.store.ids[slot], &mut self.notices.records);
        if records.len() == records.capacity() && records.try_reserve(1).is_err() {
            return self.fail(slot, &crate::Error::out_of_memory);
        }
        records.push([tag as u32, agent, subject, detail]);
        if self.notices.detailed == Some(agent) && matches!(tag, Tag::Transition | Tag::Dropped) {
            self.note_detail(program, matches!(tag, Tag::Transition).then_some(subject));
        }
    }
}
