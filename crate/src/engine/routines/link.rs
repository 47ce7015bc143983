//! Lays the planner's decisions and the program's code end to end as routines, a piece at a time, as agents need them.

use std::sync::Arc;

use super::instruction::{Condition, Continuation, FIRST_HOOK, Instruction, Return, Then};
use super::listing::{Hook, Listing, Mode, Place};
use super::task::{Phase, Phases, Task};
use crate::compile::{
    Cause, Code, Comparison, LocalKind, Op, Operand, Program, ROOT, RuleId, RuleKind, StateId, column, scalar,
};
use crate::engine::report::{Record, Tag};
use crate::engine::storage::{Address, Cells, timer};
use crate::rules::{Gate, Node, NodeId, Planner, SetId, Step};

/// Rows linked in one go. Those below may never be reached.
const STRETCH: usize = 64;
/// What starting a routine costs of a call's budget, in operations.
const ENTRY_WORK: u32 = 4;
/// The size of an instruction, in the words of the planner's capacity.
const INSTRUCTION_WORDS: usize = 3;

/// Whether the piece that is being linked goes on after the instructions just added.
#[derive(PartialEq)]
enum Piece {
    GoesOn,
    Ends,
}

pub struct Linker<'a> {
    pub(super) program: &'a Program,
    pub(super) cells: &'a Cells,
    pub(super) mode: &'a Mode,
    pub(super) planner: &'a mut Planner,
    pub(super) listing: &'a mut Listing,
}

impl Linker<'_> {
    /// Returns where the routine begins.
    pub(super) fn begin(&mut self, set: SetId, task: Task) -> u32 {
        let mut place =
            Place { set, pass: None, may_have_fired: false, rest: Phases::NONE, work: ENTRY_WORK, recalled: 0 };
        match task {
            Task::Phases(phases) => place.rest = phases,
            Task::Start => self.begin_pass(&mut place, Cause::Start),
            Task::Timers => self.begin_pass(&mut place, Cause::Timers),
            Task::Event(event) => self.begin_pass(&mut place, Cause::Event(event)),
        }
        self.link(place)
    }

    /// Links what the [`Instruction::Unlinked`] at `at` stands for, and returns where that begins.
    #[cold]
    #[inline(never)]
    pub fn resume(&mut self, at: u32, place: u32) -> u32 {
        let linked = self.link(self.listing.places[place as usize]);
        self.listing.connect(at, linked);
        linked
    }

    /// Where an [`Instruction::Recall`] leads for an agent that remembers `memory`.
    pub fn recall(&mut self, place: u32, memory: SetId) -> u32 {
        let mut place = self.listing.places[place as usize];
        if let Some(known) = self.listing.recalled[place.recalled as usize].iter().find(|known| known.0 == memory) {
            return known.1;
        }
        if let Some((_, node)) = &mut place.pass
            && let Node::Recall { history, fork } = *self.planner.node(self.program, *node)
        {
            *node = self.planner.recall(history, fork, memory);
        }
        let start = self.link(place);
        self.listing.recalled[place.recalled as usize].push((memory, start));
        start
    }

    fn begin_pass(&mut self, place: &mut Place, cause: Cause) {
        place.pass = Some((cause, self.planner.entry(self.program, place.set, cause).unwrap_or(Planner::END)));
        place.may_have_fired = false;
    }

    /// Links one piece, and returns where it begins.
    fn link(&mut self, mut place: Place) -> u32 {
        let start = self.listing.here();
        for count in 0.. {
            let before = self.listing.here();
            let piece = match place.pass {
                _ if count == STRETCH => self.link_later(place, false),
                Some((cause, node)) => self.node(&mut place, cause, node),
                None => self.phase(&mut place),
            };
            place.work += self.listing.here() - before;
            if piece == Piece::Ends {
                break;
            }
        }
        self.planner.charge(INSTRUCTION_WORDS * (self.listing.here() - start) as usize);
        start
    }

    fn link_later(&mut self, place: Place, has_one_way_in: bool) -> Piece {
        self.listing.push(Instruction::Unlinked { place: self.listing.places.len() as u32, has_one_way_in });
        self.listing.places.push(place);
        Piece::Ends
    }

    fn recall_later(&mut self, place: Place, history: StateId) -> Piece {
        self.listing.push(Instruction::Recall { history, place: self.listing.places.len() as u32 });
        self.listing.places.push(Place { recalled: self.listing.recalled.len() as u32, ..place });
        self.listing.recalled.push(Vec::new());
        Piece::Ends
    }

    fn end_routine(&mut self, place: &Place, to: SetId, then: Then) -> Piece {
        let busy = Phases::with_work_in(self.planner.set(to))
            .with(Phases::TIMERS, self.mode.has_delayed_sends())
            .with(Phases::ACT, !(self.mode.ticking.is_empty() && self.mode.hooks.is_empty()));
        let is_last = then == Then::Nothing || then != Then::Timers && !busy.has(place.rest.with(Phases::ALWAYS, true));
        self.listing.push(Instruction::Return(Return {
            from: place.set,
            to,
            work: place.work,
            next: Continuation { then, rest: place.rest, is_last },
            arrival: None,
        }));
        Piece::Ends
    }

    /// `test` jumps over the return for the lanes that go on.
    fn return_if(&mut self, test: Instruction, place: &Place, then: Then) {
        let start = self.listing.here();
        self.listing.push(test);
        self.end_routine(place, place.set, then);
        self.listing.land(start);
    }

    /// Links the next phase of a tick.
    fn phase(&mut self, place: &mut Place) -> Piece {
        let (program, set) = (self.program, self.planner.set(place.set));
        let states = if set.ended { Arc::default() } else { Arc::clone(&set.states) };
        let locals = states.iter().flat_map(|&state| &program.behaviour(state).locals);
        match place.rest.take_first() {
            None => return self.end_routine(place, place.set, Then::Nothing),
            Some(Phase::Always) => self.begin_pass(place, Cause::Always),
            Some(Phase::ActFirst | Phase::ActLast) => {
                for &state in states.iter() {
                    self.code(self.program.behaviour(state).tick, place.set, &[]);
                    self.hook(state, Hook::Tick);
                    if self.mode.ticking.binary_search(&state).is_ok() {
                        self.notify(Tag::Tick, state, 0);
                    }
                }
                place.rest = place.rest.with(Phases::ALWAYS, true);
            }
            Some(Phase::Timers) => {
                for timer in locals.filter(|local| matches!(local.kind, LocalKind::Timer)) {
                    self.return_if(unless(Condition::Due(self.address(timer.column))), place, Then::Timers);
                }
                if self.mode.has_delayed_sends() {
                    let (test, sides) =
                        (Comparison::LessOrEqual, [self.address(column::NEXT_SEND), Address::shared(scalar::NOW)]);
                    self.return_if(
                        Instruction::Branch { test, when: false, skips: false, target: Code::FAIL, sides },
                        place,
                        Then::Timers,
                    );
                }
            }
            Some(Phase::Poll) => {
                for local in locals {
                    if let LocalKind::Held { sample } = local.kind {
                        self.code(sample, place.set, &[]);
                    }
                }
                self.begin_pass(place, Cause::Poll);
            }
        }
        Piece::GoesOn
    }

    /// Links the next decision of a pass: a row's gate and guard, and then what follows if they hold.
    fn node(&mut self, place: &mut Place, cause: Cause, node: NodeId) -> Piece {
        let (rule, gate, yes, next) = match *self.planner.node(self.program, node) {
            Node::Test { rule, gate, yes, no, .. } => (rule, gate, Some(yes), no),
            Node::Run { rule, gate, next, .. } => (rule, gate, None, next),
            Node::Recall { history, .. } => return self.recall_later(*place, history),
            Node::Fire(plan) => return self.plan(place, cause, plan),
            Node::End | Node::Open(_) => return self.end_pass(place, cause),
        };
        let start = self.listing.here();
        match gate {
            Gate::Always => {}
            Gate::Due(column) => self.listing.push(unless(Condition::Due(self.address(column)))),
            Gate::Waiting(column) => self.listing.push(unless(Condition::Waiting(self.address(column)))),
        }
        let (guard, kind) = (self.program.rule(rule).guard, self.program.rule(rule).kind);
        let guard_start = self.listing.here();
        if self.mode.is_detailed {
            self.listing.push(Instruction::Trace { rule, yes: guard_start + 1 + guard.len(), no: Code::FAIL });
        }
        self.code(guard, place.set, &[]);
        match yes {
            Some(yes) => {
                let ends_early = |op: &Op| matches!(*op, Op::Jump { target } | Op::Branch { target, .. } | Op::BranchIn { target, .. } if target == guard.end);
                let has_one_way_in =
                    !(guard.is_empty() || self.mode.is_detailed || self.program.ops(guard).iter().any(ends_early));
                self.link_later(Place { pass: Some((cause, yes)), ..*place }, has_one_way_in);
            }
            None => self.fire(rule, cause, place.set, &[]),
        }
        if let Gate::Due(column) = gate {
            // Lanes whose guard failed come here, and those where it held jump over.
            let over = self.listing.here();
            self.listing.push(Instruction::Jump { target: Code::FAIL });
            self.listing.land_from(guard_start..over);
            self.reset_timer(kind, column, timer::WAITING, place.set, &[]);
        }
        self.listing.land(start);
        place.may_have_fired |= yes.is_none();
        place.pass = Some((cause, next));
        Piece::GoesOn
    }

    fn end_pass(&mut self, place: &mut Place, cause: Cause) -> Piece {
        if place.may_have_fired {
            self.return_if(unless(Condition::Fired), place, Then::Fired);
        }
        place.pass = None;
        match cause {
            Cause::Event(event) => {
                if self.mode.hears_dropped {
                    self.notify(Tag::Dropped, event.0, 0);
                }
                return self.end_routine(place, place.set, Then::Settle);
            }
            Cause::Always if self.program.posts => self.return_if(unless(Condition::HasMail), place, Then::Mail),
            _ => {}
        }
        Piece::GoesOn
    }

    /// Links a transition, step by step.
    fn plan(&mut self, place: &mut Place, cause: Cause, plan: u32) -> Piece {
        let (plan, set, start) = (self.planner.plan(plan).clone(), place.set, self.listing.here());
        for (index, &step) in plan.steps.iter().enumerate() {
            let before = &plan.steps[..index];
            match step {
                Step::Remember { column, states, .. } => {
                    self.listing.push(Instruction::Fill(self.address(column), states.into()))
                }
                Step::Exit { state, action } => {
                    self.notify(Tag::Exit, state, 0);
                    self.code(action, set, before);
                    self.hook(state, Hook::Exit);
                }
                Step::Fire(rule) => self.fire(rule, cause, set, before),
                Step::Enter { state, column, action } => {
                    if self.mode.calls_game && place.set != plan.next {
                        self.listing.push(Instruction::Arrive { from: set, to: plan.next });
                        place.set = plan.next;
                    }
                    if state != ROOT {
                        self.notify(Tag::Enter, state, 0);
                        self.listing.push(Instruction::Stamp(self.address(column)));
                    }
                    self.code(action, set, &plan.steps[..=index]);
                    self.hook(state, Hook::Enter);
                }
                Step::Start(start) => self.code(start, set, before),
                Step::Raise(event) => self.listing.push(Instruction::Raise(event)),
            }
        }
        place.work += self.listing.here() - start;
        self.end_routine(place, plan.next, if cause == Cause::Start { Then::Settle } else { Then::Fired });
        self.listing.fuse_arrival(start);
        Piece::Ends
    }

    /// The row's own part in firing: its notice, its `do` and its timer.
    fn fire(&mut self, id: RuleId, cause: Cause, set: SetId, steps: &[Step]) {
        let rule = self.program.rule(id);
        self.listing.push(Instruction::Fire(id));
        self.notify(Tag::Transition, id, Record::event_detail(cause));
        self.code(rule.action, set, steps);
        if let RuleKind::After { column, .. } | RuleKind::Every { column, .. } = rule.kind {
            self.reset_timer(rule.kind, column, timer::SPENT, set, steps);
        }
    }

    /// Once a timer has been looked at, an `every` is armed again and an `after` takes this value.
    fn reset_timer(&mut self, kind: RuleKind, column: u32, value: f64, set: SetId, steps: &[Step]) {
        match kind {
            RuleKind::Every { arm, .. } => self.code(arm, set, steps),
            _ => self.listing.push(Instruction::Fill(self.address(column), value)),
        }
    }

    fn address(&self, column: u32) -> Address {
        self.cells.address(Operand::Column(column))
    }

    fn notify(&mut self, tag: Tag, subject: u32, detail: u32) {
        if self.mode.is_heard {
            self.listing.push(Instruction::Notify { tag, subject, detail });
        }
    }

    fn hook(&mut self, state: StateId, hook: Hook) {
        if let Some(index) = self.mode.hooks.iter().position(|&it| it == hook.key(state)) {
            self.listing.push(Instruction::Game(FIRST_HOOK + index as u32, [0, 0]));
        }
    }

    /// Links an action or a guard. `in()` sees the set, as changed by the steps of a transition that have been made so far.
    fn code(&mut self, code: Code, set: SetId, steps: &[Step]) {
        let set = self.planner.set(set);
        self.listing.append(self.program, self.cells, self.program.ops(code), code.start, &|wanted| {
            let changed = steps.iter().rev().find_map(|step| match *step {
                Step::Enter { state, .. } if state == wanted => Some(true),
                Step::Exit { state, .. } if state == wanted => Some(false),
                _ => None,
            });
            changed.unwrap_or_else(|| set.contains(wanted))
        });
    }
}

fn unless(condition: Condition) -> Instruction {
    Instruction::Unless { condition, target: Code::FAIL }
}
