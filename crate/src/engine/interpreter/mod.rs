//! Follows one routine on some *lanes*: one agent, or a chunk of neighbours as SIMD.
//!
//! In a chunk, a branch narrows the selection. The lanes that jump are parked at their target, and are selected again
//! when the others get there.

mod chunk;
mod context;
mod divergence;
mod evaluate;
mod host;
mod lanes;
mod selection;
mod trace;

pub use chunk::Chunk;
pub use context::Context;
pub use divergence::{Divergence, Unfinished};
pub use evaluate::Evaluator;
pub use host::{Calls, Host, NoHost};
pub use lanes::{Lanes, One};
pub use selection::{Mask, Selection};
pub use trace::trace_guard;

use super::report::Audience;
use super::routines::{Condition, Continuation, Instruction, Routines, Task};
use super::storage::{Storage, timer};
use crate::compile::{Code, Comparison, RuleId, StateId};
use crate::rules::{ActiveSet, SetId};
use lanes::Cursor;
use selection::LaneList;

/// Borrowed for the length of one call.
pub struct Interpreter<'a> {
    pub context: Context<'a>,
    pub routines: &'a mut Routines,
    pub divergence: &'a mut Divergence,
}

impl Interpreter<'_> {
    /// Runs a task's routine for lanes that are all in `set`. For one lane, it returns what is left of the task.
    /// A chunk's lanes that have more to do go on the worklist.
    #[inline(always)]
    pub fn run<L: Lanes>(&mut self, lanes: L, on: L::Selection, set: SetId, task: Task) -> Continuation {
        let start = self.routines.start(self.context.program, self.context.storage, set, task);
        self.follow(lanes, on, start)
    }

    pub fn active(&self, slot: usize) -> &ActiveSet {
        self.routines.planner.set(self.context.storage.slots.sets[slot])
    }

    pub fn evaluator(&mut self, slot: usize) -> Evaluator<'_> {
        let active = self.routines.planner.set(self.context.storage.slots.sets[slot]);
        Evaluator::new(self.context.reborrow(), slot, active)
    }

    #[inline(never)]
    fn follow<L: Lanes>(&mut self, lanes: L, on: L::Selection, at: u32) -> Continuation {
        let (mut cursor, mut fired) = (Cursor { on, at, rejoin: Code::FAIL }, L::Selection::NONE);
        loop {
            lanes.rejoin(self.divergence, &mut cursor);
            let (Context { storage, report, .. }, list) = (&mut self.context, &mut self.divergence.list);
            let (instruction, on) = (&self.routines.listing.code[cursor.at as usize], cursor.on);
            cursor.at += 1;
            let (taken, target) = match *instruction {
                Instruction::Branch { test, when, skips, target, ref sides } => {
                    cursor.at += u32::from(skips);
                    let holds = lanes.compare(&mut storage.cells, on, test, sides);
                    (if when { holds } else { on.without(holds) }, target)
                }
                Instruction::Jump { target } => (on, target),
                Instruction::Unless { ref condition, target } => {
                    (on.without(meets(lanes, on, storage, list, condition, fired)), target)
                }
                Instruction::Return(ref end) => {
                    report.work += u64::from(end.work);
                    if let Some((rule, to)) = end.arrival {
                        report.count_firing(rule, on.count());
                        storage.cells.stamp(to, lanes.slot(0), lanes.list(on, list));
                    }
                    if end.to != end.from {
                        storage.slots.assign_lanes(lanes.slot(0), lanes.list(on, list), end.from, end.to);
                    }
                    let has_mail = !storage.mailboxes.are_all_empty();
                    if lanes.retire(self.divergence, &mut cursor, end, has_mail) { continue } else { return end.next }
                }
                Instruction::Unlinked { place, .. } => (on, self.link_rest(cursor.at - 1, place)),
                Instruction::Recall { history, place } => {
                    // Lanes that remember something else run this instruction again.
                    cursor.at -= 1;
                    self.recall(lanes, on, history, place)
                }
                Instruction::Trace { rule, yes, no } => {
                    let slot = self.detailed_slot();
                    let traced = lanes.only(on, slot);
                    (traced, if traced.any() && self.trace(slot, rule) { yes } else { no })
                }
                Instruction::Fire(rule) => {
                    report.count_firing(rule, on.count());
                    fired = fired.or(on);
                    continue;
                }
                Instruction::Stamp(to) => {
                    storage.cells.stamp(to, lanes.slot(0), lanes.list(on, list));
                    continue;
                }
                Instruction::Fill(to, value) => {
                    storage.has_sentinels |= timer::is_sentinel(value);
                    for &lane in lanes.list(on, list) {
                        storage.cells.values[to.at(lanes.slot(lane.into()))] = value;
                    }
                    continue;
                }
                Instruction::Compute(function, ref operands)
                    if lanes.compute(&mut storage.cells, on, function, operands) =>
                {
                    continue;
                }
                _ => {
                    self.go_lane_by_lane(lanes, on, cursor.at - 1);
                    continue;
                }
            };
            if taken.any() {
                lanes.jump(self.divergence, &mut cursor, taken, target);
            }
        }
    }

    /// Runs an instruction that has no SIMD form.
    #[inline(never)]
    fn go_lane_by_lane<L: Lanes>(&mut self, lanes: L, mut on: L::Selection, at: u32) {
        let (context, listing) = (&mut self.context, &self.routines.listing);
        let instruction = &listing.code[at as usize];
        if let (Instruction::Notify { .. }, Audience::Agent(agent)) = (instruction, context.report.notices.audience) {
            on = lanes.only(on, context.storage.slots.find(agent).unwrap_or(NO_SLOT));
            if !on.any() {
                return;
            }
        }
        let (first, lanes) = (lanes.slot(0), lanes.list(on, &mut self.divergence.list));
        let slots = lanes.iter().map(|&lane| first + usize::from(lane));
        match *instruction {
            Instruction::Compute(function, operands) => context.compute_each(first, lanes, function, operands),
            Instruction::Host(site, [start, end]) => {
                context.call_host(first, lanes, site, &listing.operands[start as usize..end as usize]);
            }
            Instruction::Notify { tag, subject, detail } => {
                slots.for_each(|slot| context.notify(slot, tag, subject, detail))
            }
            Instruction::Effect(index) => slots.for_each(|slot| context.effect(slot, index)),
            Instruction::Raise(event) => slots.for_each(|slot| context.raise(slot, event)),
            _ => unreachable!("`follow` runs every other instruction"),
        }
    }

    #[cold]
    #[inline(never)]
    fn link_rest(&mut self, at: u32, place: u32) -> u32 {
        self.routines.linker(self.context.program, &self.context.storage.cells).resume(at, place)
    }

    /// The lanes whose history state remembers the same as the first one's, and where they go.
    fn recall<L: Lanes>(&mut self, lanes: L, on: L::Selection, history: StateId, place: u32) -> (L::Selection, u32) {
        let (program, cells, list) = (self.context.program, &self.context.storage.cells, &mut self.divergence.list);
        let column = program.behaviour(history).column;
        let first = cells.get(column, lanes.slot(lanes.list(on, list)[0].into()));
        let alike = lanes.filter(on, list, |slot| cells.get(column, slot) == first);
        (alike, self.routines.linker(program, cells).recall(place, first as SetId))
    }

    /// The slot of the agent whose notices come with details.
    fn detailed_slot(&self) -> usize {
        let notices = &self.context.report.notices;
        let agent = notices.detailed.filter(|&agent| notices.is_heard(agent));
        agent.and_then(|agent| self.context.storage.slots.find(agent)).unwrap_or(NO_SLOT)
    }

    /// Returns whether the rule's guard holds. If so, what it saw is kept until the row fires.
    #[inline(never)]
    fn trace(&mut self, slot: usize, rule: RuleId) -> bool {
        let Some(guard) = trace_guard(&mut self.evaluator(slot), rule) else { return true };
        let holds = guard.value;
        if holds {
            self.context.report.notices.matched_guards.push((rule, guard));
        }
        holds
    }
}

/// A slot that is in no chunk.
const NO_SLOT: usize = usize::MAX;

/// The selected lanes for which the condition holds.
#[inline(always)]
fn meets<L: Lanes>(
    lanes: L,
    on: L::Selection,
    storage: &mut Storage,
    list: &mut LaneList,
    condition: &Condition,
    fired: L::Selection,
) -> L::Selection {
    match *condition {
        Condition::Fired => fired.and(on),
        Condition::HasMail if storage.mailboxes.are_all_empty() => Selection::NONE,
        Condition::HasMail => lanes.filter(on, list, |slot| storage.mailboxes.has_mail(slot)),
        Condition::Waiting(_) if !storage.has_sentinels => Selection::NONE,
        Condition::Due(address) | Condition::Waiting(address) => {
            let sides = [address, storage.cells.moment];
            let reached = lanes.compare(&mut storage.cells, on, Comparison::LessOrEqual, &sides);
            if !storage.has_sentinels {
                return reached;
            }
            // A sentinel is negative, so it has passed for a deadline that is reached.
            lanes.filter(reached, list, |slot| {
                let timer = storage.cells.values[address.at(slot)];
                if let Condition::Due(_) = condition { storage.is_due(timer, slot) } else { timer == timer::WAITING }
            })
        }
    }
}
