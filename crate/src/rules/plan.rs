//! What happens when the picks of a pass fire, as a flat list of steps.

use super::pick::Pick;
use super::sets::{SetId, Sets, VACANT};
use crate::compile::{Chart, Code, EventId, Kind, Program, ROOT, RuleId, StateId};

/// One transition, which SCXML calls a microstep.
#[derive(Clone, Debug)]
pub struct Plan {
    pub steps: Vec<Step>,
    /// What is active afterwards.
    pub next: SetId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// A history state, whose parent is about to be left, takes note of these states.
    Remember {
        history: StateId,
        column: u32,
        states: SetId,
    },
    Exit {
        state: StateId,
        action: Code,
    },
    /// The row's `do`.
    Fire(RuleId),
    /// Notes the time in `column`, then runs the action.
    Enter {
        state: StateId,
        column: u32,
        action: Code,
    },
    /// Arms a timer or resets a `held`, of the state just entered.
    Start(Code),
    Raise(EventId),
}

/// A plan depends on what this history state remembers, which differs from agent to agent.
pub(super) struct NeedsHistory(pub StateId);

/// What each history state remembers. A later entry overrides an earlier one.
type Memories = Vec<(StateId, SetId)>;

/// The transition that a finished pass makes, in the order things happen.
pub(super) fn plan(
    program: &Program,
    sets: &mut Sets,
    pick: &Pick,
    mut memories: Memories,
) -> Result<Plan, NeedsHistory> {
    let (exited, kept): (Vec<StateId>, Vec<StateId>) =
        pick.active.iter().partition(|&&it| pick.exited_by(it).is_some());
    let mut steps = Vec::new();

    record_histories(program, sets, pick, &exited, &mut memories, &mut steps);
    steps.extend(exited.iter().rev().map(|&state| Step::Exit { state, action: program.behaviour(state).exit }));
    steps.extend(pick.winners().into_iter().map(Step::Fire));
    let active = next_active(program, sets, pick, &kept, &memories)?;
    enter_states(program, &active, &kept, &mut steps);

    Ok(Plan { steps, next: sets.intern(program, &active) })
}

fn record_histories(
    program: &Program,
    sets: &mut Sets,
    pick: &Pick,
    exited: &[StateId],
    memories: &mut Memories,
    steps: &mut Vec<Step>,
) {
    let chart = &program.chart;
    for &parent in exited {
        for &history in &chart[parent].histories {
            let deep = chart[history].kind == Kind::History { deep: true };
            let below = pick.active[pick.span(chart, parent)].iter().skip(1).copied();
            let noted: Vec<_> =
                below.filter(|&it| if deep { chart.is_leaf(it) } else { chart[it].parent == parent }).collect();
            let states = sets.intern(program, &noted);
            memories.push((history, states));
            steps.push(Step::Remember { history, column: program.behaviour(history).column, states });
        }
    }
}

/// The states that were not exited and the targets, completed with their ancestors and initial states.
fn next_active(
    program: &Program,
    sets: &Sets,
    pick: &Pick,
    kept: &[StateId],
    memories: &Memories,
) -> Result<Vec<StateId>, NeedsHistory> {
    let chart = &program.chart;
    let mut entry = Entry { choices: Choices::new(chart), sets, memories, active: Vec::new() };
    let targets = pick.winners().into_iter().flat_map(|rule| pick.targets(chart, program.rule(rule)));
    for state in kept.iter().copied().chain(targets) {
        entry.want(state)?;
    }
    entry.fill(ROOT)?;
    Ok(entry.active)
}

/// Enters each new state, outermost first. A final one raises `done.state.…` for the ancestors that it finishes.
fn enter_states(program: &Program, active: &[StateId], kept: &[StateId], steps: &mut Vec<Step>) {
    let chart = &program.chart;
    for &state in active.iter().filter(|state| kept.binary_search(state).is_err()) {
        let behaviour = program.behaviour(state);
        steps.push(Step::Enter { state, column: behaviour.column, action: behaviour.enter });
        steps.extend(behaviour.locals.iter().map(|local| Step::Start(local.start)));
        if chart[state].kind != Kind::Final {
            continue;
        }
        // States later in the document have not been entered yet.
        let is_in = |other: StateId| (if other <= state { active } else { kept }).binary_search(&other).is_ok();
        let above = chart.lineage(state).skip(1).enumerate();
        let finished = above.take_while(|&(height, ancestor)| {
            (height == 0 || chart[ancestor].kind == Kind::Parallel) && is_finished(chart, ancestor, &is_in)
        });
        steps.extend(finished.filter_map(|(_, ancestor)| program.behaviour(ancestor).done).map(Step::Raise));
    }
}

fn is_finished(chart: &Chart, state: StateId, is_in: &dyn Fn(StateId) -> bool) -> bool {
    match chart[state].kind {
        Kind::Parallel => chart.children(state).all(|region| is_finished(chart, region, is_in)),
        Kind::Final => is_in(state),
        _ => chart.children(state).any(|child| chart[child].kind == Kind::Final && is_in(child)),
    }
}

/// The child that each compound state is to have active.
pub(crate) struct Choices<'c> {
    chart: &'c Chart,
    /// Parent and child, sorted.
    pairs: Vec<(StateId, StateId)>,
}

impl<'c> Choices<'c> {
    pub fn new(chart: &'c Chart) -> Self {
        Self { chart, pairs: Vec::new() }
    }

    fn find(&self, parent: StateId) -> Result<usize, usize> {
        self.pairs.binary_search_by_key(&parent, |pair| pair.0)
    }

    fn child(&self, parent: StateId) -> Option<StateId> {
        self.find(parent).ok().map(|at| self.pairs[at].1)
    }

    /// Chooses each ancestor's child so that `state` is active. Returns false if an earlier choice rules it out.
    pub fn admit(&mut self, state: StateId) -> bool {
        let chart = self.chart;
        let edges =
            || chart.lineage(state).map(|it| (chart[it].parent, it)).filter(|it| chart[it.0].kind == Kind::Compound);
        if edges().any(|(parent, child)| self.child(parent).is_some_and(|chosen| chosen != child)) {
            return false;
        }
        for edge in edges() {
            let Err(at) = self.find(edge.0) else { break };
            self.pairs.insert(at, edge);
        }
        true
    }
}

/// Grows the wanted states into a legal active set.
struct Entry<'e> {
    choices: Choices<'e>,
    sets: &'e Sets,
    memories: &'e Memories,
    active: Vec<StateId>,
}

impl Entry<'_> {
    fn want(&mut self, state: StateId) -> Result<(), NeedsHistory> {
        let (chart, sets) = (self.choices.chart, self.sets);
        self.choices.admit(chart.stand_in(state));
        if !chart.is_history(state) {
            return Ok(());
        }
        let &(_, memory) = self.memories.iter().rfind(|(history, _)| *history == state).ok_or(NeedsHistory(state))?;
        let states = if memory == VACANT { &chart[state].initial } else { &*sets.all[memory as usize].states };
        states.iter().try_for_each(|&state| self.want(state))
    }

    fn fill(&mut self, state: StateId) -> Result<(), NeedsHistory> {
        let chart = self.choices.chart;
        self.active.push(state);
        match chart[state].kind {
            Kind::Parallel => chart.children(state).try_for_each(|region| self.fill(region)),
            Kind::Compound => {
                if self.choices.child(state).is_none() {
                    chart[state].initial.iter().try_for_each(|&initial| self.want(initial))?;
                }
                self.choices.child(state).map_or(Ok(()), |child| self.fill(child))
            }
            _ => Ok(()),
        }
    }
}
