//! Takes some lanes, all in one active set, through a pass or their tick actions.

use super::interpret::{Activity, Interpreter};
use super::lanes::{Lanes, Selection, Waiting};
use super::mail::Message;
use super::memory::Memory;
use super::notices::Tag;
use super::{Gate, Node, NodeId, Payload, Planner, SetId, Step, timer};
use crate::compile::{Cause, Code, Comparison, EventId, Operand, ROOT, RuleId, RuleKind, StateId};

pub(super) struct Runner<'a> {
    pub planner: &'a mut Planner,
    pub code: Interpreter<'a>,
}

impl Runner<'_> {
    /// One pass down the table. Returns the lanes where a row fired, and tells `moved` of each plan's lanes.
    #[inline(always)]
    pub fn pass<L: Lanes>(
        &mut self,
        lanes: L,
        on: L::Selection,
        set: SetId,
        cause: Cause,
        moved: &mut impl FnMut(&mut Memory, L::Selection, SetId),
    ) -> L::Selection {
        let fired = match self.planner.entry(self.code.program, set, cause) {
            Some(entry) => self.walk(lanes, on, set, cause, entry, moved),
            None => Selection::NONE,
        };
        if let Cause::Event(event) = cause
            && on.without(fired).any()
        {
            self.drop_event(lanes, on.without(fired), event);
        }
        fired
    }

    #[inline(never)]
    fn drop_event<L: Lanes>(&mut self, lanes: L, on: L::Selection, event: EventId) {
        if self.code.memory.notices.hears_dropped {
            let heard = self.code.heard(lanes, on);
            self.code.notify(lanes, heard, Tag::Dropped, event.0, 0);
            self.code.note_detail(lanes, heard, None);
        }
        if self.planner.is_full() {
            self.make_room();
        }
    }

    #[inline(never)]
    fn walk<L: Lanes>(
        &mut self,
        lanes: L,
        mut on: L::Selection,
        set: SetId,
        cause: Cause,
        mut at: NodeId,
        moved: &mut impl FnMut(&mut Memory, L::Selection, SetId),
    ) -> L::Selection {
        let mut fired = L::Selection::NONE;
        let mut later = Waiting::<L>::new();
        loop {
            let (taken, there, otherwise) = match *self.planner.node(self.code.program, at) {
                Node::Test { rule, gate, guard, yes, no } => {
                    let activity = Activity::of(&self.planner.set(set).states);
                    (self.code.matches(lanes, on, rule, gate, guard, &activity), yes, no)
                }
                Node::Run { rule, gate, guard, next } => {
                    let activity = Activity::of(&self.planner.set(set).states);
                    let matched = self.code.matches(lanes, on, rule, gate, guard, &activity);
                    if matched.any() {
                        self.code.fire(lanes, matched, rule, cause, &activity);
                    }
                    fired = fired.or(matched);
                    (on, next, next)
                }
                Node::Recall { history, fork } => {
                    let column = Operand::Column(self.code.program.behaviour(history).column);
                    let memory = |lane| lanes.get(self.code.memory, column, lane);
                    let first = on.lanes().next().map_or(0.0, memory);
                    (on.filter(|lane| memory(lane) == first), self.planner.recall(history, fork, first as SetId), at)
                }
                node => {
                    if let Node::Fire(plan) = node {
                        let next = self.carry_out(lanes, on, set, cause, plan);
                        moved(self.code.memory, on, next);
                        fired = fired.or(on);
                    }
                    let Some(next) = (if L::WIDE { later.pop() } else { None }) else { break };
                    (at, on) = next;
                    continue;
                }
            };
            if L::WIDE && taken.any() {
                later.extend(Some((otherwise, on.without(taken))).filter(|rest| rest.1.any()));
                on = taken;
            }
            at = if taken.any() { there } else { otherwise };
        }
        if self.planner.is_full() {
            self.make_room();
        }
        fired
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self) {
        let (program, store) = (self.code.program, &self.code.memory.store);
        let histories = program.chart.states.iter().flat_map(|state| &state.histories);
        let columns = histories.map(|&history| &store.columns[program.behaviour(history).column as usize]);
        self.planner.clear(&mut columns.flatten().map(|memory| *memory as SetId));
    }

    /// Returns the set that the lanes are in afterwards.
    #[inline(always)]
    fn carry_out<L: Lanes>(&mut self, lanes: L, on: L::Selection, set: SetId, cause: Cause, plan: u32) -> SetId {
        let (plan, states, code) = (self.planner.plan(plan), &*self.planner.set(set).states, &mut self.code);
        let heard = code.heard(lanes, on);
        code.memory.work += plan.steps.len() as u64;
        for (index, step) in plan.steps.iter().enumerate() {
            let before = || Activity { states, steps: &plan.steps[..index] };
            match *step {
                Step::Exit { state, action } => {
                    code.notify(lanes, heard, Tag::Exit, state, 0);
                    code.run(lanes, on, action, &before());
                }
                Step::Fire(rule) => code.fire(lanes, on, rule, cause, &before()),
                Step::Enter { state, column, action } => {
                    if state != ROOT {
                        code.notify(lanes, heard, Tag::Enter, state, 0);
                        lanes.copy(code.memory, on, Operand::Column(column), Operand::NOW);
                    }
                    code.run(lanes, on, action, &Activity { states, steps: &plan.steps[..=index] });
                }
                Step::Start(start) => _ = code.run(lanes, on, start, &before()),
                Step::Remember { column, states, .. } => code.fill(lanes, on, column, states.into()),
                Step::Raise(event) => on.lanes().for_each(|lane| {
                    code.memory.post(
                        lanes.slot(lane),
                        lanes.mailbox(lane),
                        Message { event, payload: Payload::new() },
                        true,
                    );
                }),
            }
        }
        let next = plan.next;
        if next != set {
            let (store, mut slot_sum) = (&mut code.memory.store, 0);
            for lane in on.lanes() {
                store.sets[lanes.slot(lane)] = next;
                slot_sum += lanes.slot(lane) as u64;
            }
            store.is_grouped = false;
            self.planner.sets.transfer(Some(set), next, on.count(), slot_sum);
        }
        next
    }

    #[inline(always)]
    pub fn act<L: Lanes>(&mut self, lanes: L, on: L::Selection, set: SetId) {
        let set = self.planner.set(set);
        self.code.run_all(lanes, on, &set.ticks, &Activity::of(&set.states));
        if !self.code.memory.notices.ticking.is_empty() && !set.ended {
            self.code.notify_ticks(lanes, on, &set.states);
        }
    }

    /// Samples each `held`.
    #[inline(always)]
    pub fn sample<L: Lanes>(&mut self, lanes: L, on: L::Selection, set: SetId) {
        let set = self.planner.set(set);
        self.code.run_all(lanes, on, &set.samples, &Activity::of(&set.states));
    }
}

impl Interpreter<'_> {
    #[inline(always)]
    fn run_all<L: Lanes>(&mut self, lanes: L, on: L::Selection, codes: &[Code], activity: &Activity) {
        for &code in codes {
            self.run(lanes, on, code, activity);
        }
    }

    #[inline(never)]
    fn notify_ticks<L: Lanes>(&mut self, lanes: L, on: L::Selection, states: &[StateId]) {
        for &state in states {
            if self.memory.notices.ticking.binary_search(&state).is_ok() {
                self.notify(lanes, self.heard(lanes, on), Tag::Tick, state, 0);
            }
        }
    }

    fn fill<L: Lanes>(&mut self, lanes: L, on: L::Selection, column: u32, value: f64) {
        for lane in on.lanes() {
            *self.memory.store.cell(column, lanes.slot(lane)) = value;
        }
    }

    /// The lanes whose timer lets its row be looked at.
    pub fn open<L: Lanes>(&self, lanes: L, on: L::Selection, gate: Gate) -> L::Selection {
        let (Gate::Due(column) | Gate::Waiting(column)) = gate else { return on };
        let (memory, column) = (&*self.memory, Operand::Column(column));
        lanes.compare(memory, on, Comparison::LessOrEqual, column, Operand::NOW).filter(|lane| {
            let timer = lanes.get(memory, column, lane);
            if matches!(gate, Gate::Due(_)) {
                memory.clock.deadline(timer) <= memory.now()
            } else {
                timer == timer::WAITING
            }
        })
    }

    #[inline(always)]
    fn matches<L: Lanes>(
        &mut self,
        lanes: L,
        on: L::Selection,
        rule: RuleId,
        gate: Gate,
        guard: Code,
        activity: &Activity,
    ) -> L::Selection {
        if gate == Gate::Always && self.memory.notices.detailed.is_none() {
            self.test(lanes, on, guard, activity)
        } else {
            self.matches_in_full(lanes, on, rule, gate, activity)
        }
    }

    #[inline(never)]
    pub fn matches_in_full<L: Lanes>(
        &mut self,
        lanes: L,
        on: L::Selection,
        id: RuleId,
        gate: Gate,
        activity: &Activity,
    ) -> L::Selection {
        let rule = self.program.rule(id);
        self.memory.work += 2;
        let open = self.open(lanes, on, gate);
        let matched = match self.memory.notices.detailed {
            Some(_) => self.run_traced(lanes, open, id, activity),
            None => self.run(lanes, open, rule.guard, activity),
        };
        match (gate, rule.kind) {
            (Gate::Due(column), RuleKind::After { .. }) => {
                self.fill(lanes, open.without(matched), column, timer::WAITING)
            }
            (_, RuleKind::Every { arm, .. }) => _ = self.run(lanes, open.without(matched), arm, activity),
            _ => {}
        }
        matched
    }

    /// The row's own part in firing: its notice, its `do` and its timer.
    #[inline(always)]
    fn fire<L: Lanes>(&mut self, lanes: L, on: L::Selection, id: RuleId, cause: Cause, activity: &Activity) {
        let rule = self.program.rule(id);
        self.memory.fire_counts[id as usize] += u64::from(on.count());
        self.memory.last_rule = id;
        let event = if let Cause::Event(event) = cause { event.0 + 1 } else { 0 };
        let heard = self.heard(lanes, on);
        self.notify(lanes, heard, Tag::Transition, id, event);
        if heard.any() && self.memory.notices.detailed.is_some() {
            self.note_detail(lanes, heard, Some(id));
        }
        self.run(lanes, on, rule.action, activity);
        match rule.kind {
            RuleKind::After { column, .. } => self.fill(lanes, on, column, timer::SPENT),
            RuleKind::Every { arm, .. } => _ = self.run(lanes, on, arm, activity),
            _ => {}
        }
    }
}
