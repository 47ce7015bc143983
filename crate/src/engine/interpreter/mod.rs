//! Follows one routine on some *lanes*: one agent, or a chunk of neighbours as SIMD.
//!
//! In a chunk, a branch narrows the selection. The lanes that jump are parked at their target, and are selected again
//! when the others get there.

mod chunk;
mod context;
mod divergence;
mod evaluate;
mod game;
mod host;
mod lanes;
mod selection;
mod trace;
mod view;

pub use chunk::Chunk;
pub use context::Context;
pub use divergence::{Divergence, Unfinished};
pub use evaluate::Evaluator;
pub use game::{Call, Game};
pub use host::{Calls, Host, NoHost};
pub use lanes::{Lanes, One};
pub use selection::{Mask, Selection};
pub use trace::trace_guard;
pub use view::{View, ViewMut};

use super::report::{Audience, Notices};
use super::routines::{Condition, Continuation, Instruction, Routines, Task};
use super::storage::{Address, Storage, timer};
use crate::compile::{Code, Comparison, RuleId};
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
        Evaluator::new(self.context.reborrow(), slot, &self.routines.planner)
    }

    #[inline(never)]
    fn follow<L: Lanes>(&mut self, lanes: L, on: L::Selection, at: u32) -> Continuation {
        // As locals, these stay in registers all through the loop.
        let Context { program, storage, report, host } = self.context.reborrow();
        let (routines, divergence) = (&mut *self.routines, &mut *self.divergence);
        let (mut cursor, mut fired) = (Cursor { on, at, rejoin: Code::FAIL }, L::Selection::NONE);
        loop {
            lanes.rejoin(divergence, &mut cursor);
            let (instruction, on, list) = (&routines.listing.code[cursor.at as usize], cursor.on, &mut divergence.list);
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
                    if lanes.retire(divergence, &mut cursor, end, has_mail) { continue } else { return end.next }
                }
                Instruction::Unlinked { place, .. } => {
                    (on, routines.linker(program, &storage.cells).resume(cursor.at - 1, place))
                }
                Instruction::Recall { history, place } => {
                    // Lanes that remember something other than the first one run this instruction again.
                    cursor.at -= 1;
                    let (cells, column) = (&storage.cells, program.behaviour(history).column);
                    let first = cells.get(column, lanes.slot(lanes.list(on, list)[0].into()));
                    let alike = lanes.filter(on, list, |slot| cells.get(column, slot) == first);
                    (alike, routines.linker(program, cells).recall(place, first as SetId))
                }
                Instruction::Trace { rule, yes, no } => {
                    let slot = detailed_slot(storage, &report.notices);
                    let traced = lanes.only(on, slot);
                    let holds = traced.any() && trace(Context { program, storage, report, host }, routines, slot, rule);
                    (traced, if holds { yes } else { no })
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
                Instruction::Game(site, [start, end]) => {
                    let (sets, operands) = (&routines.planner.sets.all, &routines.listing.operands);
                    let operands = &operands[start as usize..end as usize];
                    Context { program, storage, report, host }.call_game(sets, lanes.slot(0), site, operands);
                    continue;
                }
                _ => {
                    let context = Context { program, storage, report, host };
                    go_lane_by_lane(context, lanes, on, list, instruction, &routines.listing.operands);
                    continue;
                }
            };
            if taken.any() {
                lanes.jump(divergence, &mut cursor, taken, target);
            }
        }
    }
}

/// Runs an instruction that has no SIMD form. `operands` are the listing's.
#[inline(never)]
fn go_lane_by_lane<L: Lanes>(
    mut context: Context,
    lanes: L,
    mut on: L::Selection,
    list: &mut LaneList,
    instruction: &Instruction,
    operands: &[Address],
) {
    if let (Instruction::Notify { .. }, Audience::Agent(agent)) = (instruction, context.report.notices.audience) {
        on = lanes.only(on, context.storage.slots.find(agent).unwrap_or(NO_SLOT));
        if !on.any() {
            return;
        }
    }
    let (first, lanes) = (lanes.slot(0), lanes.list(on, list));
    let slots = lanes.iter().map(|&lane| first + usize::from(lane));
    match *instruction {
        Instruction::Compute(function, operands) => context.compute_each(first, lanes, function, operands),
        Instruction::Host(site, [start, end]) => {
            context.call_world(first, lanes, site, &operands[start as usize..end as usize]);
        }
        Instruction::Arrive { from, to } => context.storage.slots.assign_lanes(first, lanes, from, to),
        Instruction::Notify { tag, subject, detail } => {
            slots.for_each(|slot| context.notify(slot, tag, subject, detail))
        }
        Instruction::Effect(index) => slots.for_each(|slot| context.effect(slot, index)),
        Instruction::Raise(event) => slots.for_each(|slot| context.raise(slot, event)),
        _ => unreachable!("`follow` runs every other instruction"),
    }
}

/// The slot of the agent whose notices come with details.
fn detailed_slot(storage: &Storage, notices: &Notices) -> usize {
    let agent = notices.detailed.filter(|&agent| notices.is_heard(agent));
    agent.and_then(|agent| storage.slots.find(agent)).unwrap_or(NO_SLOT)
}

/// Returns whether the rule's guard holds. If so, what it saw is kept until the row fires.
#[inline(never)]
fn trace<'a>(context: Context<'a>, routines: &'a Routines, slot: usize, rule: RuleId) -> bool {
    let mut evaluator = Evaluator::new(context, slot, &routines.planner);
    let Some(guard) = trace_guard(&mut evaluator, rule) else { return true };
    let holds = guard.value;
    if holds {
        evaluator.context.report.notices.matched_guards.push((rule, guard));
    }
    holds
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
