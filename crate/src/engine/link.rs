//! Lays the planner's decisions and the program's code end to end as routes, a piece at a time, as agents need them.

use std::sync::Arc;

use super::cells::{Address, Cells};
use super::notices::Tag;
use super::route::{Condition, Instruction, Leave, Next, Then};
use super::routes::Routes;
use super::stages::{Errand, Stage, Stages};
use super::{Gate, Node, NodeId, Planner, SetId, Step, timer};
use crate::compile::{
    Cause, Code, Comparison, LocalKind, Op, Operand, Program, ROOT, RuleId, RuleKind, StateId, column, scalar,
};

/// How far linking has got.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    set: SetId,
    /// The pass that is under way, if any.
    pass: Option<(Cause, NodeId)>,
    /// Whether a row of that pass may have fired and gone on.
    may_have_fired: bool,
    rest: Stages,
    work: u32,
    /// An index into [`Routes::recalled`].
    recalled: u32,
}

/// Rows linked in one go. Those below may never be reached.
const STRETCH: usize = 64;

pub(super) struct Linker<'a> {
    pub program: &'a Program,
    pub cells: &'a Cells,
    pub planner: &'a mut Planner,
    pub routes: &'a mut Routes,
}

impl Linker<'_> {
    /// Returns where the route begins.
    pub fn begin(&mut self, set: SetId, errand: Errand) -> u32 {
        let mut place = Place { set, pass: None, may_have_fired: false, rest: Stages::NONE, work: 4, recalled: 0 };
        match errand {
            Errand::Stages(stages) => place.rest = stages,
            Errand::Start => self.begin_pass(&mut place, Cause::Start),
            Errand::Timers => self.begin_pass(&mut place, Cause::Timers),
            Errand::Event(event) => self.begin_pass(&mut place, Cause::Event(event)),
        }
        self.link(place)
    }

    /// Links what follows an [`Instruction::Open`].
    pub fn open(&mut self, place: u32) -> u32 {
        self.link(self.routes.places[place as usize])
    }

    /// Where an [`Instruction::Recall`] leads for an agent that remembers `memory`.
    pub fn recall(&mut self, place: u32, memory: SetId) -> u32 {
        let mut place = self.routes.places[place as usize];
        if let Some(known) = self.routes.recalled[place.recalled as usize].iter().find(|known| known.0 == memory) {
            return known.1;
        }
        if let Some((_, node)) = &mut place.pass
            && let Node::Recall { history, fork } = *self.planner.node(self.program, *node)
        {
            *node = self.planner.recall(history, fork, memory);
        }
        let start = self.link(place);
        self.routes.recalled[place.recalled as usize].push((memory, start));
        start
    }

    fn begin_pass(&mut self, place: &mut Place, cause: Cause) {
        place.pass = Some((cause, self.planner.entry(self.program, place.set, cause).unwrap_or(Planner::END)));
        place.may_have_fired = false;
    }

    fn link(&mut self, mut place: Place) -> u32 {
        let start = self.routes.here();
        for count in 0.. {
            let before = self.routes.here();
            let goes_on = match place.pass {
                _ if count == STRETCH => self.open_later(place, false),
                Some((cause, node)) => self.node(&mut place, cause, node),
                None => self.stage(&mut place),
            };
            place.work += self.routes.here() - before;
            if !goes_on {
                break;
            }
        }
        self.planner.charge(3 * (self.routes.here() - start) as usize);
        start
    }

    /// Returns false, as all here do where the route ends.
    fn open_later(&mut self, place: Place, is_led_to: bool) -> bool {
        self.routes.push(Instruction::Open { place: self.routes.places.len() as u32, is_led_to });
        self.routes.places.push(place);
        false
    }

    fn recall_later(&mut self, place: Place, history: StateId) -> bool {
        self.routes.push(Instruction::Recall { history, place: self.routes.places.len() as u32 });
        self.routes.places.push(Place { recalled: self.routes.recalled.len() as u32, ..place });
        self.routes.recalled.push(Vec::new());
        false
    }

    fn leave(&mut self, place: &Place, to: SetId, then: Then) -> bool {
        let mode = &self.routes.mode;
        let busy = self
            .planner
            .set(to)
            .stages
            .with(Stages::TIMERS, mode.has_delayed)
            .with(Stages::ACT, !mode.ticking.is_empty());
        let is_last = then == Then::Nothing || then != Then::Timers && !busy.has(place.rest.with(Stages::LOOK, true));
        self.routes.push(Instruction::Leave(Leave {
            from: place.set,
            to,
            work: place.work,
            next: Next { then, rest: place.rest, is_last },
            arrival: None,
        }));
        false
    }

    fn leave_if(&mut self, test: Instruction, place: &Place, then: Then) {
        let start = self.routes.here();
        self.routes.push(test);
        self.leave(place, place.set, then);
        self.routes.land(start);
    }

    fn stage(&mut self, place: &mut Place) -> bool {
        let (program, set) = (self.program, self.planner.set(place.set));
        let states = if set.ended { Arc::default() } else { Arc::clone(&set.states) };
        let locals = states.iter().flat_map(|&state| &program.behaviour(state).locals);
        match place.rest.take_first() {
            None => return self.leave(place, place.set, Then::Nothing),
            Some(Stage::Look) => self.begin_pass(place, Cause::Always),
            Some(Stage::ActFirst | Stage::ActLast) => {
                for &state in states.iter() {
                    self.code(self.program.behaviour(state).tick, place.set, &[]);
                    if self.routes.mode.ticking.binary_search(&state).is_ok() {
                        self.notify(Tag::Tick, state, 0);
                    }
                }
                place.rest = place.rest.with(Stages::LOOK, true);
            }
            Some(Stage::Timers) => {
                for timer in locals.filter(|local| matches!(local.kind, LocalKind::Timer)) {
                    self.leave_if(unless(Condition::Due(self.address(timer.column))), place, Then::Timers);
                }
                if self.routes.mode.has_delayed {
                    let (test, sides) =
                        (Comparison::LessOrEqual, [self.address(column::NEXT_SEND), Address::shared(scalar::NOW)]);
                    self.leave_if(
                        Instruction::Branch { test, when: false, skips: false, target: Code::FAIL, sides },
                        place,
                        Then::Timers,
                    );
                }
            }
            Some(Stage::Poll) => {
                for local in locals {
                    if let LocalKind::Held { sample } = local.kind {
                        self.code(sample, place.set, &[]);
                    }
                }
                self.begin_pass(place, Cause::Poll);
            }
        }
        true
    }

    fn node(&mut self, place: &mut Place, cause: Cause, node: NodeId) -> bool {
        let (rule, gate, yes, next) = match *self.planner.node(self.program, node) {
            Node::Test { rule, gate, yes, no, .. } => (rule, gate, Some(yes), no),
            Node::Run { rule, gate, next, .. } => (rule, gate, None, next),
            Node::Recall { history, .. } => return self.recall_later(*place, history),
            Node::Fire(plan) => return self.plan(place, cause, plan),
            Node::End | Node::Open(_) => return self.end_pass(place, cause),
        };
        let start = self.routes.here();
        match gate {
            Gate::Always => {}
            Gate::Due(column) => self.routes.push(unless(Condition::Due(self.address(column)))),
            Gate::Waiting(column) => self.routes.push(unless(Condition::Waiting(self.address(column)))),
        }
        let (guard, kind) = (self.program.rule(rule).guard, self.program.rule(rule).kind);
        let guard_start = self.routes.here();
        if self.routes.mode.is_detailed {
            self.routes.push(Instruction::Trace { rule, yes: guard_start + 1 + guard.len(), no: Code::FAIL });
        }
        self.code(guard, place.set, &[]);
        match yes {
            Some(yes) => {
                let ends_early = |op: &Op| matches!(*op, Op::Jump { target } | Op::Branch { target, .. } | Op::BranchIn { target, .. } if target == guard.end);
                let is_led_to = !(guard.is_empty()
                    || self.routes.mode.is_detailed
                    || self.program.ops(guard).iter().any(ends_early));
                self.open_later(Place { pass: Some((cause, yes)), ..*place }, is_led_to);
            }
            None => self.fire(rule, cause, place.set, &[]),
        }
        if let Gate::Due(column) = gate {
            // Lanes whose guard failed come here, and those where it held jump over.
            let over = self.routes.here();
            self.routes.push(Instruction::Jump { target: Code::FAIL });
            self.routes.land_from(guard_start..over);
            self.rest_timer(kind, column, timer::WAITING, place.set, &[]);
        }
        self.routes.land(start);
        place.may_have_fired |= yes.is_none();
        place.pass = Some((cause, next));
        true
    }

    fn end_pass(&mut self, place: &mut Place, cause: Cause) -> bool {
        if place.may_have_fired {
            self.leave_if(unless(Condition::Fired), place, Then::Fired);
        }
        place.pass = None;
        match cause {
            Cause::Event(event) => {
                if self.routes.mode.hears_dropped {
                    self.notify(Tag::Dropped, event.0, 0);
                }
                return self.leave(place, place.set, Then::Settle);
            }
            Cause::Always if self.program.posts => self.leave_if(unless(Condition::HasMail), place, Then::Mail),
            _ => {}
        }
        true
    }

    fn plan(&mut self, place: &mut Place, cause: Cause, plan: u32) -> bool {
        let (plan, set, start) = (self.planner.plan(plan).clone(), place.set, self.routes.here());
        for (index, &step) in plan.steps.iter().enumerate() {
            let before = &plan.steps[..index];
            match step {
                Step::Remember { column, states, .. } => {
                    self.routes.push(Instruction::Fill(self.address(column), states.into()))
                }
                Step::Exit { state, action } => {
                    self.notify(Tag::Exit, state, 0);
                    self.code(action, set, before);
                }
                Step::Fire(rule) => self.fire(rule, cause, set, before),
                Step::Enter { state, column, action } => {
                    if state != ROOT {
                        self.notify(Tag::Enter, state, 0);
                        self.routes.push(Instruction::Stamp(self.address(column)));
                    }
                    self.code(action, set, &plan.steps[..=index]);
                }
                Step::Start(start) => self.code(start, set, before),
                Step::Raise(event) => self.routes.push(Instruction::Raise(event)),
            }
        }
        place.work += self.routes.here() - start;
        self.leave(place, plan.next, if cause == Cause::Start { Then::Settle } else { Then::Fired });
        self.routes.join_arrival(start);
        false
    }

    /// The row's own part in firing: its notice, its `do` and its timer.
    fn fire(&mut self, id: RuleId, cause: Cause, set: SetId, steps: &[Step]) {
        let rule = self.program.rule(id);
        self.routes.push(Instruction::Fire(id));
        self.notify(Tag::Transition, id, if let Cause::Event(event) = cause { event.0 + 1 } else { 0 });
        self.code(rule.action, set, steps);
        if let RuleKind::After { column, .. } | RuleKind::Every { column, .. } = rule.kind {
            self.rest_timer(rule.kind, column, timer::SPENT, set, steps);
        }
    }

    /// Once a timer has been looked at, an `every` is armed again and an `after` takes this value.
    fn rest_timer(&mut self, kind: RuleKind, column: u32, value: f64, set: SetId, steps: &[Step]) {
        match kind {
            RuleKind::Every { arm, .. } => self.code(arm, set, steps),
            _ => self.routes.push(Instruction::Fill(self.address(column), value)),
        }
    }

    fn address(&self, column: u32) -> Address {
        self.cells.address(Operand::Column(column))
    }

    fn notify(&mut self, tag: Tag, subject: u32, detail: u32) {
        if self.routes.mode.is_heard {
            self.routes.push(Instruction::Notify { tag, subject, detail });
        }
    }

    /// `in()` sees the set, as changed by the steps of a transition that have been made so far.
    fn code(&mut self, code: Code, set: SetId, steps: &[Step]) {
        let set = self.planner.set(set);
        self.routes.append(self.program, self.cells, self.program.ops(code), code.start, &|wanted| {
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
