//! The instructions that go lane by lane: events, notices, random numbers, slow functions and calls to the host.

use super::chunk::Mask;
use super::lanes::{Selection, Spread};
use super::mail::{Delayed, Message};
use super::memory::Memory;
use super::notices::Tag;
use super::route::Instruction;
use super::{AgentId, Audience, Payload};
use crate::compile::{EffectKind, EventId, HostSite, Op, Program};

/// The run-time half of an [`Extension`](crate::compile::Extension). Agents call it in no fixed order.
pub trait Host {
    /// `arguments` holds the values in the order written, then the random draws. Unused results are ignored.
    fn call(&mut self, site: u32, agent: AgentId, arguments: &[f64]) -> [f64; 2];
}

/// For programs compiled with no extension, which never call it.
pub struct NoHost;

impl Host for NoHost {
    fn call(&mut self, _: u32, _: AgentId, _: &[f64]) -> [f64; 2] {
        [0.0; 2]
    }
}

impl Memory {
    #[inline(never)]
    pub fn each_lane(
        &mut self,
        program: &Program,
        host: &mut dyn Host,
        lanes: Spread,
        on: &Mask,
        instruction: &Instruction,
    ) {
        if let Instruction::Op(Op::Host(site)) = *instruction {
            return self.call_host(host, lanes, on, &program.host_sites[site as usize]);
        }
        for lane in on.lanes() {
            let slot = lanes.start + lane;
            let (to, value) = match *instruction {
                Instruction::Op(Op::Apply(to, a, b, function)) => {
                    self.work += 4;
                    (to, function(lanes.get(self, a, lane), lanes.get(self, b, lane)))
                }
                Instruction::Op(Op::Random(to)) => (to, self.draw(slot)),
                Instruction::Op(Op::Arm(to, seconds)) => {
                    (to, self.clock.arm(self.now(), lanes.get(self, seconds, lane)))
                }
                Instruction::Fill { column, value } => (crate::compile::Operand::Column(column), value),
                _ => {
                    self.act_on(program, lanes, lane, instruction);
                    continue;
                }
            };
            lanes.set(self, to, lane, value);
            if to.is_shared() {
                break;
            }
        }
    }

    #[inline(never)]
    fn call_host(&mut self, host: &mut dyn Host, lanes: Spread, on: &Mask, site: &HostSite) {
        let mut arguments = std::mem::take(&mut self.host_arguments);
        if arguments.len() < site.arguments.len() {
            arguments.resize(site.arguments.len(), 0.0);
        }
        let (given, operands) = (&mut arguments[..site.arguments.len()], site.arguments.as_slice());
        for lane in on.lanes() {
            for index in 0..given.len() {
                given[index] = lanes.get(self, operands[index], lane);
            }
            let results = host.call(site.site, self.store.ids[lanes.start + lane], given);
            for (&to, &value) in site.results.iter().zip(&results) {
                lanes.set(self, to, lane, value);
            }
        }
        self.work += 10;
        self.host_arguments = arguments;
    }

    fn act_on(&mut self, program: &Program, lanes: Spread, lane: usize, instruction: &Instruction) {
        let (slot, mailbox) = (lanes.start + lane, lanes.mailbox + lane);
        let index = match *instruction {
            Instruction::Notify { tag, subject, detail } => return self.notify(program, slot, tag, subject, detail),
            Instruction::Raise(event) => {
                return self.post(slot, mailbox, Message { event, payload: Payload::new() }, true);
            }
            Instruction::Op(Op::Effect(index)) if !self.is_rehearsal => index,
            _ => return,
        };
        let effect = &program.effects[index as usize];
        let mut message = Message { event: EventId(effect.name), payload: Payload::new() };
        for field in &effect.fields {
            message.payload.push((field.id, lanes.get(self, field.value, lane)));
        }
        self.work += 4;
        match effect.kind {
            EffectKind::Raise | EffectKind::Send => self.post(slot, mailbox, message, effect.kind == EffectKind::Raise),
            EffectKind::SendLater(timer) => {
                self.post_later(slot, Delayed { timer: lanes.get(self, timer, lane), message })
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

    /// The selected lane, if any, of the agent whose notices come with details.
    pub fn detailed(&self, lanes: Spread, on: &Mask) -> Mask {
        let slot =
            self.notices.detailed.and_then(|agent| self.store.slots.get(agent as usize)).map(|&slot| slot as usize);
        let lane = slot.filter(|&slot| self.is_heard(slot)).and_then(|slot| slot.checked_sub(lanes.start));
        lane.filter(|&lane| lane < super::chunk::WIDTH).map_or(Mask::NONE, |lane| on.and(Mask::only(lane)))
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
