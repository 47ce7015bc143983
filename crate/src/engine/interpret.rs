//! Runs compiled code on some lanes.

use wide::f64x2;

use super::lanes::{Lanes, Selection, Waiting};
use super::mail::{Delayed, Message};
use super::memory::Memory;
use super::notices::Tag;
use super::{AgentId, Audience, Step};
use crate::compile::{Code, EffectKind, EventId, Op, Operand, Program, StateId};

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

/// What `in()` sees: an active set, and the steps of a transition from it that have been made so far.
#[derive(Clone, Copy)]
pub(super) struct Activity<'a> {
    pub states: &'a [StateId],
    pub steps: &'a [Step],
}

impl<'a> Activity<'a> {
    pub fn of(states: &'a [StateId]) -> Self {
        Self { states, steps: &[] }
    }

    #[inline(never)]
    fn contains(&self, wanted: StateId) -> bool {
        let changed = self.steps.iter().rev().find_map(|step| match *step {
            Step::Enter { state, .. } if state == wanted => Some(true),
            Step::Exit { state, .. } if state == wanted => Some(false),
            _ => None,
        });
        changed.unwrap_or_else(|| self.states.binary_search(&wanted).is_ok())
    }
}

pub(super) struct Interpreter<'a> {
    pub program: &'a Program,
    pub memory: &'a mut Memory,
    pub host: &'a mut dyn Host,
}

impl Interpreter<'_> {
    /// Returns the lanes that reach the end, which for a guard are those where it is true.
    #[inline(always)]
    pub fn run<L: Lanes>(&mut self, lanes: L, on: L::Selection, code: Code, activity: &Activity) -> L::Selection {
        if code.is_empty() || !on.any() { on } else { self.run_ops(lanes, on, code, activity) }
    }

    /// As `run`. Most guards are one comparison, which costs less than the call that this saves.
    #[inline(always)]
    pub fn test<L: Lanes>(&mut self, lanes: L, on: L::Selection, guard: Code, activity: &Activity) -> L::Selection {
        match self.program.ops.get(guard.start as usize) {
            Some(op @ Op::Branch { .. }) if guard.len() == 1 => {
                self.memory.work += 1;
                self.branch(lanes, on, op, activity).map_or(on, |(failed, _)| on.without(failed))
            }
            _ => self.run(lanes, on, guard, activity),
        }
    }

    #[inline(never)]
    fn run_ops<L: Lanes>(&mut self, lanes: L, mut on: L::Selection, code: Code, activity: &Activity) -> L::Selection {
        self.memory.work += u64::from(code.len());
        let ops = &self.program.ops[..code.end as usize];
        // Lanes that have jumped wait here until the others catch up.
        let mut ahead = Waiting::<L>::new();
        let mut at = code.start;
        loop {
            if L::WIDE
                && let Some(index) = ahead.iter().position(|waiting| waiting.0 == at)
            {
                on = on.or(ahead.swap_remove(index).1);
            }
            let Some(op) = ops.get(at as usize) else {
                return if at == code.end { on } else { Selection::NONE };
            };
            at += 1;
            let Some((taken, target)) = self.step(lanes, on, op, activity).filter(|jump| jump.0.any()) else {
                continue;
            };
            if !L::WIDE {
                at = target;
                continue;
            }
            match ahead.iter_mut().find(|waiting| waiting.0 == target) {
                Some(waiting) => waiting.1 = waiting.1.or(taken),
                None if target != Code::FAIL => ahead.push((target, taken)),
                None => {}
            }
            on = on.without(taken);
            if !on.any() {
                at = ahead.iter().map(|waiting| waiting.0).min().unwrap_or(Code::FAIL);
            }
        }
    }

    /// For a jump, returns the lanes that take it and where to.
    #[inline(always)]
    fn step<L: Lanes>(
        &mut self,
        lanes: L,
        on: L::Selection,
        op: &Op,
        activity: &Activity,
    ) -> Option<(L::Selection, u32)> {
        let memory = &mut *self.memory;
        match *op {
            Op::Copy(to, from) => lanes.copy(memory, on, to, from),
            Op::Add(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| a + b),
            Op::Subtract(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| a - b),
            Op::Multiply(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| a * b),
            Op::Divide(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| a / b),
            Op::AddScaled(to, a, b, scale) | Op::SubtractScaled(to, a, b, scale) => {
                let scale = memory.scalars[scale as usize];
                let scale = f64x2::splat(if matches!(op, Op::AddScaled(..)) { scale } else { -scale });
                lanes.map(memory, on, [to, a, b], |a, b| a + b * scale);
            }
            // As `f64::min` and `max`, which leave the sign of a zero to the platform.
            Op::Min(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| (b.simd_lt(a) | a.is_nan()).select(b, a)),
            Op::Max(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| (a.simd_lt(b) | a.is_nan()).select(b, a)),
            Op::Abs(to, a) => lanes.map(memory, on, [to, a, a], |a, _| a.abs()),
            Op::Sqrt(to, a) => lanes.map(memory, on, [to, a, a], |a, _| a.sqrt()),
            Op::Apply(to, a, b, function) => self.each(lanes, on, to, |memory, lane| {
                memory.work += 5;
                function(lanes.get(memory, a, lane), lanes.get(memory, b, lane))
            }),
            Op::Random(to) => self.each(lanes, on, to, |memory, lane| memory.draw(lanes.slot(lane))),
            Op::Arm(to, seconds) => {
                self.each(lanes, on, to, |memory, lane| {
                    memory.clock.arm(memory.now(), lanes.get(memory, seconds, lane))
                });
            }
            Op::Effect(effect) => self.effect(lanes, on, effect),
            Op::Host(site) => self.call_host(lanes, on, site),
            Op::Jump { .. } | Op::Branch { .. } | Op::BranchIn { .. } => return self.branch(lanes, on, op, activity),
        }
        None
    }

    #[inline(always)]
    pub fn branch<L: Lanes>(
        &self,
        lanes: L,
        on: L::Selection,
        op: &Op,
        activity: &Activity,
    ) -> Option<(L::Selection, u32)> {
        match *op {
            Op::Jump { target } => Some((on, target)),
            Op::Branch { test, left, right, when, target } => {
                let holds = lanes.compare(self.memory, on, test, left, right);
                Some((if when { holds } else { on.without(holds) }, target))
            }
            Op::BranchIn { state, when, target } => {
                Some((if activity.contains(state) == when { on } else { Selection::NONE }, target))
            }
            _ => None,
        }
    }

    /// Works out a value lane by lane, or once if it is shared.
    #[inline(never)]
    fn each<L: Lanes>(&mut self, lanes: L, on: L::Selection, to: Operand, value: impl Fn(&mut Memory, usize) -> f64) {
        for lane in on.lanes() {
            let value = value(self.memory, lane);
            lanes.set(self.memory, to, lane, value);
            if to.is_shared() {
                break;
            }
        }
    }

    #[inline(never)]
    fn call_host<L: Lanes>(&mut self, lanes: L, on: L::Selection, site: u32) {
        let (site, memory) = (&self.program.host_sites[site as usize], &mut *self.memory);
        let mut arguments = std::mem::take(&mut memory.host_arguments);
        arguments.resize(site.arguments.len(), 0.0);
        for lane in on.lanes() {
            arguments.iter_mut().zip(&site.arguments).for_each(|(to, &from)| *to = lanes.get(memory, from, lane));
            let results = self.host.call(site.site, memory.store.ids[lanes.slot(lane)], &arguments);
            site.results.iter().zip(results).for_each(|(&to, value)| lanes.set(memory, to, lane, value));
        }
        memory.work += 10;
        memory.host_arguments = arguments;
    }

    #[inline(never)]
    fn effect<L: Lanes>(&mut self, lanes: L, on: L::Selection, index: u32) {
        let effect = &self.program.effects[index as usize];
        let on = if effect.kind == EffectKind::Emit { self.heard(lanes, on) } else { on };
        let memory = &mut *self.memory;
        if memory.is_rehearsal {
            return;
        }
        memory.work += 5;
        for lane in on.lanes() {
            let slot = lanes.slot(lane);
            let payload = effect.fields.iter().map(|field| (field.id, lanes.get(memory, field.value, lane))).collect();
            let message = Message { event: EventId(effect.name), payload };
            match effect.kind {
                EffectKind::Raise | EffectKind::Send => {
                    memory.post(slot, lanes.mailbox(lane), message, effect.kind == EffectKind::Raise);
                }
                EffectKind::SendLater(timer) => {
                    memory.post_later(slot, Delayed { timer: lanes.get(memory, timer, lane), message });
                }
                EffectKind::Cancel => {
                    memory.edit_delayed(slot, &mut |list| list.retain(|it| it.message.event != message.event));
                }
                EffectKind::Emit => {
                    memory.notify(slot, Tag::Emit, index, memory.notices.numbers.len() as u32);
                    memory.notices.numbers.extend(message.payload.iter().map(|field| field.1));
                }
            }
        }
    }

    /// The lanes whose notices are recorded.
    #[inline(always)]
    pub fn heard<L: Lanes>(&self, lanes: L, on: L::Selection) -> L::Selection {
        match self.memory.notices.audience {
            Audience::Nobody => Selection::NONE,
            Audience::Everyone => on,
            Audience::Agent(agent) => {
                let lane = self.memory.store.slots.get(agent as usize).and_then(|&slot| lanes.lane_of(slot as usize));
                lane.map_or(Selection::NONE, |lane| on.and(Selection::only(lane)))
            }
        }
    }

    #[inline(always)]
    pub fn notify<L: Lanes>(&mut self, lanes: L, heard: L::Selection, tag: Tag, subject: u32, detail: u32) {
        if heard.any() {
            self.notify_each(lanes, heard, tag, subject, detail);
        }
    }

    #[inline(never)]
    fn notify_each<L: Lanes>(&mut self, lanes: L, heard: L::Selection, tag: Tag, subject: u32, detail: u32) {
        heard.lanes().for_each(|lane| self.memory.notify(lanes.slot(lane), tag, subject, detail));
    }
}
