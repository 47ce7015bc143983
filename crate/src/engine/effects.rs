//! The instructions that go lane by lane: events, notices, random numbers, slow functions and calls to the host.

use super::chunk::Mask;
use super::lanes::{Selection, Spread};
use super::mail::{Delayed, Message};
use super::memory::Memory;
use super::notices::Tag;
use super::route::Instruction;
use super::{AgentId, Audience, Payload};
use crate::compile::{EffectKind, EventId, HostSite, Op, Operand, Program};

/// The run-time half of an [`Extension`](crate::compile::Extension). Agents call it in no fixed order.
pub trait Host {
    /// Makes one call for each of `agents`, of which there is at least one. `arguments` has a row for each: the values
    /// in the order written, then the random draws. Unused results are ignored.
    fn call(&mut self, site: u32, agents: &[AgentId], arguments: &[f64], results: &mut [[f64; 2]]);
}

/// For programs compiled with no extension, which never call it.
pub struct NoHost;

impl Host for NoHost {
    fn call(&mut self, _: u32, _: &[AgentId], _: &[f64], _: &mut [[f64; 2]]) {}
}

/// Room for the calls of one chunk.
#[derive(Clone, Debug, Default)]
pub(super) struct Calls {
    lanes: Vec<u32>,
    agents: Vec<AgentId>,
    arguments: Vec<f64>,
    results: Vec<[f64; 2]>,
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
                Instruction::Fill { column, value } => (Operand::Column(column), value),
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
        let Self { calls, store, registers, scalars, .. } = self;
        let (count, width) = (on.count() as usize, site.arguments.len());
        if calls.lanes.len() < count || calls.arguments.len() < count * width {
            let (count, arguments) = (count.max(calls.lanes.len()), (count * width).max(calls.arguments.len()));
            let (lanes, agents) = (vec![0; count], vec![0; count]);
            *calls = Calls { lanes, agents, arguments: vec![0.0; arguments], results: vec![[0.0; 2]; count] };
        }
        let (chosen, agents, results) =
            (&mut calls.lanes[..count], &mut calls.agents[..count], &mut calls.results[..count]);
        let (arguments, ids, mut row) = (&mut calls.arguments[..count * width], &store.ids[lanes.start..], 0);
        for lane in on.lanes() {
            (chosen[row], agents[row]) = (lane as u32, ids[lane]);
            row += 1;
        }
        for (index, &operand) in site.arguments.iter().enumerate() {
            // A value that all lanes share is read at index 0.
            let (values, wrap): (&[f64], u32) = match operand {
                Operand::Column(column) => (&store.columns[column as usize][lanes.start..], u32::MAX),
                Operand::Temporary { register, .. } if lanes.is_wide => (&registers[register as usize], u32::MAX),
                Operand::Shared(slot) | Operand::Temporary { slot, .. } => (&scalars[slot as usize..], 0),
            };
            for row in 0..count {
                arguments[row * width + index] = values[(chosen[row] & wrap) as usize];
            }
        }
        host.call(site.site, agents, arguments, results);
        for (index, &operand) in site.results.iter().enumerate() {
            let Operand::Temporary { slot, register } = operand else { continue };
            let out = if lanes.is_wide { &mut registers[register as usize][..] } else { &mut scalars[slot as usize..] };
            for row in 0..count {
                out[chosen[row] as usize] = results[row][index % 2];
            }
        }
        self.work += 10;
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
