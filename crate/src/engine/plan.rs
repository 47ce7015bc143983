//! What happens when the picks of a pass fire, as a flat list of steps.

use super::pick::Pick;
use super::sets::Sets;
use super::{SetId, VACANT};
use crate::compile::{Chart, Code, EventId, Kind, Program, ROOT, RuleId, StateId};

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

/// Works out the plan for a finished pass. Fails with a history state whose memory it needs and is not given.
pub(super) fn plan(
    program: &Program,
    sets: &mut Sets,
    pick: &Pick,
    recalled: &[(StateId, SetId)],
) -> Result<Plan, StateId> {
    let chart = &program.chart;
    let (mut steps, mut recalled) = (Vec::new(), recalled.to_vec());
    let (exits, kept): (Vec<StateId>, Vec<StateId>) = pick.active.iter().partition(|&&it| pick.exited_by(it).is_some());
    for &parent in &exits {
        for &history in &chart[parent].histories {
            let deep = chart[history].kind == Kind::History { deep: true };
            let below = pick.active[pick.span(chart, parent)].iter().skip(1).copied();
            let noted: Vec<_> =
                below.filter(|&it| if deep { chart.is_leaf(it) } else { chart[it].parent == parent }).collect();
            let states = sets.intern(program, &noted);
            recalled.push((history, states));
            steps.push(Step::Remember { history, column: program.behaviour(history).column, states });
        }
    }
    steps.extend(exits.iter().rev().map(|&state| Step::Exit { state, action: program.behaviour(state).exit }));
    let winners = pick.winners();
    steps.extend(winners.iter().map(|&rule| Step::Fire(rule)));

    let mut entry = Entry { choices: Choices::new(chart), sets, recalled: &recalled, active: Vec::new() };
    let targets = winners.iter().flat_map(|&rule| pick.targets(chart, program.rule(rule)));
    for state in kept.iter().copied().chain(targets) {
        entry.want(state)?;
    }
    entry.fill(ROOT)?;
    let active = entry.active;
    push_entries(program, &active, &kept, &mut steps);
    Ok(Plan { steps, next: sets.intern(program, &active) })
}

fn push_entries(program: &Program, active: &[StateId], kept: &[StateId], steps: &mut Vec<Step>) {
    let chart = &program.chart;
    for &state in active.iter().filter(|state| kept.binary_search(state).is_err()) {
        let behaviour = program.behaviour(state);
        steps.push(Step::Enter { state, column: behaviour.column, action: behaviour.enter });
        steps.extend(behaviour.locals.iter().map(|local| Step::Start(local.start)));
        if chart[state].kind != Kind::Final {
            continue;
        }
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
pub(super) struct Choices<'c> {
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

    /// Chooses the way down to `state`, unless another way has been chosen.
    pub fn admit(&mut self, state: StateId) -> bool {
        let chart = self.chart;
        let turns =
            || chart.lineage(state).map(|it| (chart[it].parent, it)).filter(|it| chart[it.0].kind == Kind::Compound);
        if turns().any(|(parent, child)| self.child(parent).is_some_and(|chosen| chosen != child)) {
            return false;
        }
        for turn in turns() {
            let Err(at) = self.find(turn.0) else { break };
            self.pairs.insert(at, turn);
        }
        true
    }
}

/// Grows the wanted states into a legal active set.
struct Entry<'e> {
    choices: Choices<'e>,
    sets: &'e Sets,
    recalled: &'e [(StateId, SetId)],
    active: Vec<StateId>,
}

impl Entry<'_> {
    fn want(&mut self, state: StateId) -> Result<(), StateId> {
        let (chart, sets) = (self.choices.chart, self.sets);
        self.choices.admit(chart.stand_in(state));
        if !chart.is_history(state) {
            return Ok(());
        }
        let &(_, memory) = self.recalled.iter().rfind(|(history, _)| *history == state).ok_or(state)?;
        let states = if memory == VACANT { &chart[state].initial } else { &*sets.all[memory as usize].states };
        states.iter().try_for_each(|&state| self.want(state))
    }

    fn fill(&mut self, state: StateId) -> Result<(), StateId> {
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
