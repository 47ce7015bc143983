//! Follows a route on some lanes.

use super::chunk::Mask;
use super::lanes::{Lanes, One, Selection, Spread, both};
use super::link::Linker;
use super::memory::Memory;
use super::route::{Condition, Instruction, Leave};
use super::stages::Errand;
use super::{Crowd, Gate, Host, SetId, timer};
use crate::compile::{Code, Comparison, Op, Operand};

impl Crowd {
    pub(super) fn linker(&mut self) -> Linker<'_> {
        Linker { program: &self.program, planner: &mut self.planner, routes: &mut self.routes }
    }

    /// Where the route begins. No other may be under way, since this can empty the cache.
    #[inline(always)]
    pub(super) fn route(&mut self, set: SetId, errand: Errand) -> u32 {
        match self.planner.set(set).routes.get(errand.index()) {
            Some(&start) if start != Code::FAIL && !self.planner.is_full() => start,
            _ => self.link_route(set, errand),
        }
    }

    #[cold]
    #[inline(never)]
    fn link_route(&mut self, set: SetId, errand: Errand) -> u32 {
        if self.planner.is_full() {
            self.forget_routes();
        }
        let (start, index) = (self.linker().begin(set, errand), errand.index());
        let routes = &mut self.planner.sets.all[set as usize].routes;
        let added = (index + 1).saturating_sub(routes.len());
        routes.resize(routes.len() + added, Code::FAIL);
        routes[index] = start;
        self.planner.charge(added / 4);
        start
    }

    /// Also frees the sets that no agent is in or remembers.
    pub(super) fn forget_routes(&mut self) {
        let mut remembered = vec![false; self.planner.sets.all.len()];
        for state in &self.program.chart.states {
            for &history in &state.histories {
                let column = &self.memory.store.columns[self.program.behaviour(history).column as usize];
                column.iter().for_each(|&memory| remembered[memory as usize] = true);
            }
        }
        self.planner.clear(&self.program, &remembered);
        self.routes.reset(self.mode());
    }

    /// Runs some of the program's operations, which began at `origin`, for one agent. Returns whether it reached their
    /// end, which for a guard is whether it is true.
    pub(super) fn evaluate(&mut self, host: &mut dyn Host, agent: One, ops: &[Op], origin: u32) -> bool {
        let (start, set) = (self.routes.here(), self.memory.store.sets[agent.slot]);
        self.routes.append(ops, origin, &|state| self.planner.set(set).contains(state));
        self.routes.push(Instruction::Leave(Leave { is_last: true, ..Leave::default() }));
        self.routes.land(start);
        self.routes.push(Instruction::Leave(Leave::default()));
        let end = self.follow(host, agent, true, start);
        let reached = self.leave_at(end).is_last;
        self.routes.code.truncate(start as usize);
        reached
    }

    #[inline(always)]
    pub(super) fn leave_at(&self, at: u32) -> Leave {
        if let Instruction::Leave(leave) = self.routes.code[at as usize] { leave } else { Leave::default() }
    }

    /// For one lane, returns where it left the route. A chunk's lanes that have more to do are left in `memory.left`.
    #[inline(never)]
    pub(super) fn follow<L: Lanes>(&mut self, host: &mut dyn Host, lanes: L, mut on: L::Selection, mut at: u32) -> u32 {
        let mut fired = L::Selection::NONE;
        // Lanes that have jumped wait until the others catch up. This is where the first of them are.
        let mut rejoin = Code::FAIL;
        loop {
            if L::WIDE && at == rejoin {
                let (waiting, next) = self.memory.waiting.take(at);
                (on, rejoin) = (on.or(Selection::narrow(waiting)), next);
            }
            let (memory, instruction) = (&mut self.memory, &self.routes.code[at as usize]);
            at += 1;
            let (taken, target) = match *instruction {
                Instruction::Op(Op::Branch { test, left, right, when, target }) => {
                    let holds = lanes.compare(memory, on, test, left, right);
                    (if when { holds } else { on.without(holds) }, target)
                }
                Instruction::Op(Op::Jump { target }) => (on, target),
                Instruction::Unless { condition, target } => {
                    (on.without(meets(lanes, on, memory, condition, fired)), target)
                }
                Instruction::Leave(ref leave) => {
                    memory.work += u64::from(leave.work);
                    if leave.to != leave.from {
                        let slot_sum = memory.store.relabel(on.lanes().map(|lane| lanes.slot(lane)), leave.to);
                        self.planner.sets.transfer(Some(leave.from), leave.to, on.count(), slot_sum);
                    }
                    if !L::WIDE {
                        return at - 1;
                    }
                    if !leave.is_last || memory.mail > 0 {
                        memory.left.push(on.widen(), leave);
                    }
                    (on, Code::FAIL)
                }
                Instruction::Open(_) | Instruction::Recall { .. } | Instruction::Trace { .. } => {
                    let mut taken = on.widen();
                    let target = self.turn_aside(host, lanes.spread(), &mut taken, &mut at);
                    (Selection::narrow(taken), target)
                }
                Instruction::Fire(rule) => {
                    memory.fire_counts[rule as usize] += u64::from(on.count());
                    (memory.last_rule, fired) = (rule, fired.or(on));
                    continue;
                }
                Instruction::Stamp { column } => {
                    let now = memory.now();
                    on.lanes().for_each(|lane| *memory.store.cell(column, lanes.slot(lane)) = now);
                    continue;
                }
                _ => {
                    if !matches!(instruction, Instruction::Op(op) if compute(lanes, on, memory, op)) {
                        memory.each_lane(&self.program, host, lanes.spread(), &on.widen(), instruction);
                    }
                    continue;
                }
            };
            if !taken.any() {
                continue;
            }
            let stay = on.without(taken);
            if !L::WIDE || !stay.any() && target < rejoin {
                at = target;
                continue;
            }
            if target != Code::FAIL {
                self.memory.waiting.add(target, taken.widen());
                rejoin = rejoin.min(target);
            }
            on = stay;
            if !on.any() {
                if rejoin == Code::FAIL {
                    return rejoin;
                }
                at = rejoin;
            }
        }
    }

    /// The instructions that need more than memory. Narrows `on` to the lanes that go to the place returned.
    #[inline(never)]
    fn turn_aside(&mut self, host: &mut dyn Host, lanes: Spread, on: &mut Mask, next: &mut u32) -> u32 {
        let at = *next as usize - 1;
        match self.routes.code[at] {
            Instruction::Open(place) => {
                let target = self.linker().open(place);
                self.routes.code[at] = Instruction::Op(Op::Jump { target });
                target
            }
            Instruction::Recall { history, place } => {
                let column = self.program.behaviour(history).column;
                let memory = |lane| self.memory.store.get(column, lanes.start + lane);
                let first = on.lanes().next().map_or(0.0, memory);
                *on = on.filter(|lane| memory(lane) == first);
                // The others come round again.
                *next -= 1;
                self.linker().recall(place, first as SetId)
            }
            Instruction::Trace { rule, yes, no } => {
                *on = self.memory.detailed(lanes, on);
                let Some(lane) = on.lanes().next() else { return no };
                if self.trace_match(host, One::at(lanes.start + lane), rule) { yes } else { no }
            }
            _ => Code::FAIL,
        }
    }
}

#[inline(always)]
fn meets<L: Lanes>(
    lanes: L,
    on: L::Selection,
    memory: &mut Memory,
    condition: Condition,
    fired: L::Selection,
) -> L::Selection {
    match condition {
        Condition::Fired => fired.and(on),
        Condition::HasMail if memory.mail == 0 => Selection::NONE,
        Condition::HasMail => on.filter(|lane| !memory.mailboxes[lanes.spread().mailbox + lane].is_empty()),
        Condition::Open(Gate::Always) => on,
        Condition::Open(gate @ (Gate::Due(column) | Gate::Waiting(column))) => {
            let past = lanes.compare(memory, on, Comparison::LessOrEqual, Operand::Column(column), Operand::NOW);
            past.filter(|lane| memory.is_open(gate, lanes.slot(lane)))
        }
    }
}

impl Memory {
    /// Whether the agent's timer lets its row be looked at.
    pub fn is_open(&self, gate: Gate, slot: usize) -> bool {
        match gate {
            Gate::Always => true,
            Gate::Due(column) => self.clock.deadline(self.store.get(column, slot)) <= self.now(),
            Gate::Waiting(column) => self.store.get(column, slot) == timer::WAITING,
        }
    }
}

/// Returns false for an operation that has no SIMD form.
#[inline(always)]
fn compute<L: Lanes>(lanes: L, on: L::Selection, memory: &mut Memory, op: &Op) -> bool {
    match *op {
        Op::Copy(to, from) => lanes.map(memory, on, [to, from, from], |a, _| a),
        Op::Add(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| a + b),
        Op::Subtract(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| a - b),
        Op::Multiply(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| a * b),
        Op::Divide(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| a / b),
        Op::AddScaled(to, a, b, scale) | Op::SubtractScaled(to, a, b, scale) => {
            let scale = memory.scalars[scale as usize];
            let scale = both(if matches!(op, Op::AddScaled(..)) { scale } else { -scale });
            lanes.map(memory, on, [to, a, b], |a, b| a + b * scale);
        }
        // As `f64::min` and `max`, which leave the sign of a zero to the platform.
        Op::Min(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| (b.simd_lt(a) | a.is_nan()).select(b, a)),
        Op::Max(to, a, b) => lanes.map(memory, on, [to, a, b], |a, b| (a.simd_lt(b) | a.is_nan()).select(b, a)),
        Op::Abs(to, a) => lanes.map(memory, on, [to, a, a], |a, _| a.abs()),
        Op::Sqrt(to, a) => lanes.map(memory, on, [to, a, a], |a, _| a.sqrt()),
        _ => return false,
    }
    true
}
