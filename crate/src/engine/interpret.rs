//! Follows a route on some lanes.

use super::cells::{Address, Cells};
use super::effects::Calls;
use super::lanes::{Course, Lanes, One, Selection, both};
use super::link::Linker;
use super::listed::Listed;
use super::memory::Memory;
use super::route::{Condition, Instruction, Leave, Next};
use super::stages::Errand;
use super::{Audience, Crowd, Host, SetId, timer};
use crate::compile::{Code, Comparison, Function, Op, RuleId, StateId};

impl Crowd {
    pub(super) fn linker(&mut self) -> Linker<'_> {
        Linker {
            program: &self.program,
            cells: &self.memory.cells,
            planner: &mut self.planner,
            routes: &mut self.routes,
        }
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
                let column = self.memory.cells.column(self.program.behaviour(history).column);
                column.iter().for_each(|&memory| remembered[memory as usize] = true);
            }
        }
        self.planner.clear(&self.program, &remembered);
        self.routes.reset(self.mode());
    }

    /// Runs some of the program's operations, which began at `origin`, for one agent. Returns whether it reached their
    /// end, which for a guard is whether it is true.
    pub(super) fn evaluate(&mut self, host: &mut dyn Host, agent: One, ops: &[Op], origin: u32) -> bool {
        let (start, operands) = (self.routes.here(), self.routes.operands.len());
        let set = self.planner.set(self.memory.store.sets[agent.0]);
        self.routes.append(&self.program, &self.memory.cells, ops, origin, &|state| set.contains(state));
        let next = Next { is_last: true, ..Next::default() };
        self.routes.push(Instruction::Leave(Leave { next, ..Leave::default() }));
        self.routes.land(start);
        self.routes.push(Instruction::Leave(Leave::default()));
        let reached = self.follow(host, agent, true, start).is_last;
        self.routes.code.truncate(start as usize);
        self.routes.operands.truncate(operands);
        reached
    }

    /// Returns what is next for one lane. A chunk's lanes that have more to do are left in `memory.left`.
    #[inline(never)]
    pub(super) fn follow<L: Lanes>(&mut self, host: &mut dyn Host, lanes: L, on: L::Selection, at: u32) -> Next {
        let (mut course, mut fired) = (Course { on, at, rejoin: Code::FAIL }, L::Selection::NONE);
        loop {
            lanes.rejoin(&mut self.memory, &mut course);
            let (memory, instruction, on) = (&mut self.memory, &self.routes.code[course.at as usize], course.on);
            course.at += 1;
            let (taken, target) = match *instruction {
                Instruction::Branch { test, when, skips, target, ref sides } => {
                    course.at += u32::from(skips);
                    let holds = lanes.compare(&mut memory.cells, on, test, sides);
                    (if when { holds } else { on.without(holds) }, target)
                }
                Instruction::Jump { target } => (on, target),
                Instruction::Unless { ref condition, target } => {
                    (on.without(meets(lanes, on, memory, &mut self.listed, condition, fired)), target)
                }
                Instruction::Leave(ref leave) => {
                    memory.work += u64::from(leave.work);
                    if let Some((rule, to)) = leave.arrival {
                        memory.count_firing(rule, on.count());
                        memory.cells.stamp(to, lanes.slot(0), lanes.list(on, &mut self.listed));
                    }
                    if leave.to != leave.from {
                        let slot_sum = memory.store.relabel(lanes.slot(0), lanes.list(on, &mut self.listed), leave.to);
                        self.planner.sets.transfer(Some(leave.from), leave.to, on.count(), slot_sum);
                    }
                    if lanes.leave(memory, &mut course, leave) { continue } else { return leave.next }
                }
                Instruction::Open { place, .. } => (on, self.open(course.at - 1, place)),
                Instruction::Recall { history, place } => {
                    // Those that remember something else come round again.
                    course.at -= 1;
                    self.recall(lanes, on, history, place)
                }
                Instruction::Trace { rule, yes, no } => self.trace(host, lanes, on, rule, [yes, no]),
                Instruction::Fire(rule) => {
                    memory.count_firing(rule, on.count());
                    fired = fired.or(on);
                    continue;
                }
                Instruction::Stamp(to) => {
                    memory.cells.stamp(to, lanes.slot(0), lanes.list(on, &mut self.listed));
                    continue;
                }
                Instruction::Fill(to, value) => {
                    memory.has_marks |= timer::is_mark(value);
                    for &lane in lanes.list(on, &mut self.listed) {
                        memory.cells.values[to.at(lanes.slot(lane.into()))] = value;
                    }
                    continue;
                }
                Instruction::Compute(function, ref operands)
                    if compute(lanes, on, &mut memory.cells, function, operands) =>
                {
                    continue;
                }
                _ => {
                    self.go_lane_by_lane(host, lanes, on, course.at - 1);
                    continue;
                }
            };
            if taken.any() {
                lanes.jump(&mut self.memory, &mut course, taken, target);
            }
        }
    }

    #[inline(never)]
    fn go_lane_by_lane<L: Lanes>(&mut self, host: &mut dyn Host, lanes: L, mut on: L::Selection, at: u32) {
        let (memory, instruction) = (&mut self.memory, &self.routes.code[at as usize]);
        if let (Instruction::Notify { .. }, Audience::Agent(agent)) = (instruction, memory.notices.audience) {
            on = lanes.only(on, memory.store.slots.get(agent as usize).map_or(usize::MAX, |&slot| slot as usize));
            if !on.any() {
                return;
            }
        }
        let (first, lanes) = (lanes.slot(0), lanes.list(on, &mut self.listed));
        let Instruction::Host(site, [start, end]) = *instruction else {
            return memory.each_lane(&self.program, first, lanes, instruction);
        };
        memory.work += 10;
        let (ids, operands) = (&memory.store.ids[first..], &self.routes.operands[start as usize..end as usize]);
        host.call(site, &mut Calls { lanes, first, ids, cells: &mut memory.cells.values, operands });
    }

    /// Links the rest of a route, and returns where that is.
    #[cold]
    #[inline(never)]
    fn open(&mut self, at: u32, place: u32) -> u32 {
        let target = self.linker().open(place);
        self.routes.connect(at, target);
        target
    }

    /// The lanes that remember the same as the first, and where they go.
    #[inline(always)]
    fn recall<L: Lanes>(&mut self, lanes: L, on: L::Selection, history: StateId, place: u32) -> (L::Selection, u32) {
        let memory = |slot| self.memory.cells.get(self.program.behaviour(history).column, slot);
        let first = memory(lanes.slot(lanes.list(on, &mut self.listed)[0].into()));
        (lanes.filter(on, &mut self.listed, |slot| memory(slot) == first), self.link_recalled(place, first as SetId))
    }

    #[inline(never)]
    fn link_recalled(&mut self, place: u32, memory: SetId) -> u32 {
        self.linker().recall(place, memory)
    }

    /// The lane, if any, of the agent whose notices come with details, and where its guard sends it.
    #[inline(always)]
    fn trace<L: Lanes>(
        &mut self,
        host: &mut dyn Host,
        lanes: L,
        on: L::Selection,
        rule: RuleId,
        [yes, no]: [u32; 2],
    ) -> (L::Selection, u32) {
        let slot = self.memory.detailed_slot();
        let traced = lanes.only(on, slot);
        (traced, if traced.any() && self.trace_match(host, One(slot), rule) { yes } else { no })
    }
}

#[inline(always)]
fn meets<L: Lanes>(
    lanes: L,
    on: L::Selection,
    memory: &mut Memory,
    listed: &mut Listed,
    condition: &Condition,
    fired: L::Selection,
) -> L::Selection {
    match *condition {
        Condition::Fired => fired.and(on),
        Condition::HasMail if memory.mail == 0 => Selection::NONE,
        Condition::HasMail => lanes.filter(on, listed, |slot| !memory.mailbox(slot).is_empty()),
        Condition::Waiting(_) if !memory.has_marks => Selection::NONE,
        Condition::Due(address) | Condition::Waiting(address) => {
            let sides = [address, memory.cells.moment];
            let reached = lanes.compare(&mut memory.cells, on, Comparison::LessOrEqual, &sides);
            if !memory.has_marks {
                return reached;
            }
            lanes.filter(reached, listed, |slot| {
                let timer = memory.cells.values[address.at(slot)];
                if let Condition::Due(_) = condition { memory.is_due(timer, slot) } else { timer == timer::WAITING }
            })
        }
    }
}

/// Returns false for a function that has no SIMD form.
#[inline(always)]
fn compute<L: Lanes>(
    lanes: L,
    on: L::Selection,
    cells: &mut Cells,
    function: Function,
    operands: &[Address; 3],
) -> bool {
    let operands = lanes.fetch(cells, operands);
    match function {
        Function::Add(scale) | Function::Subtract(scale) => {
            let scale = both(if let Function::Add(_) = function { cells[scale] } else { -cells[scale] });
            lanes.map(cells, on, operands, move |a, b| a + b * scale);
        }
        Function::Copy => lanes.map(cells, on, operands, |a, _| a),
        Function::Multiply => lanes.map(cells, on, operands, |a, b| a * b),
        Function::Divide => lanes.map(cells, on, operands, |a, b| a / b),
        // As `f64::min` and `max`, which leave the sign of a zero to the platform.
        Function::Min => lanes.map(cells, on, operands, |a, b| (b.simd_lt(a) | a.is_nan()).select(b, a)),
        Function::Max => lanes.map(cells, on, operands, |a, b| (a.simd_lt(b) | a.is_nan()).select(b, a)),
        Function::Abs => lanes.map(cells, on, operands, |a, _| a.abs()),
        Function::Sqrt => lanes.map(cells, on, operands, |a, _| a.sqrt()),
        Function::Floor => lanes.map(cells, on, operands, |a, _| a.floor()),
        Function::Ceil => lanes.map(cells, on, operands, |a, _| a.ceil()),
        Function::Apply(_) | Function::Random | Function::Arm => return false,
    }
    true
}
