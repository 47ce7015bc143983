//! For each active set and cause, the pass down the table as a graph of decisions, built as agents walk it.

use std::sync::Arc;

use super::pick::{Pick, Standing};
use super::plan::{NeedsHistory, Plan, plan};
use super::sets::{ActiveSet, SetId, Sets};
use crate::compile::{Cause, Code, Program, Rule, RuleId, RuleKind, StateId};

pub type NodeId = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node {
    /// Nothing more fires.
    End,
    /// Goes to `yes` if the gate is open and the guard true.
    Test { rule: RuleId, gate: Gate, guard: Code, yes: NodeId, no: NodeId },
    /// Runs the row's `do` if the gate is open and the guard true, and goes on either way.
    Run { rule: RuleId, gate: Gate, guard: Code, next: NodeId },
    /// Goes where [`Planner::recall`] says, by what the history state remembers.
    Recall { history: StateId, fork: u32 },
    /// See [`Planner::plan`].
    Fire(u32),
    /// Not worked out yet. [`Planner::node`] never returns it.
    Open(u32),
}

/// What a timer's column must hold for its row to be looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gate {
    Always,
    /// If the guard is then false, an `after` starts waiting, and an `every` is armed again.
    Due(u32),
    Waiting(u32),
}

/// A place in a pass.
#[derive(Clone, Debug)]
struct Position {
    set: SetId,
    cause: Cause,
    candidates: Arc<[RuleId]>,
    cursor: usize,
    /// The last of the planner's `facts` that was learnt on the way here.
    fact: Option<usize>,
}

/// The outcome of a decision: a row matched, or a history state remembered this.
#[derive(Clone, Copy, Debug)]
enum Fact {
    Holds(RuleId),
    Chosen(RuleId),
    Recalled(StateId, SetId),
}

/// A place where the pass depends on what a history state remembers, with the branches taken so far.
#[derive(Clone, Debug)]
struct Fork {
    position: Position,
    branches: Vec<(SetId, NodeId)>,
}

const UNKNOWN: NodeId = NodeId::MAX;
/// About how many operations of a call's budget it takes to plan one word of the cache.
const WORK_PER_WORD: u64 = 20;

/// How much may be cached, routines included, in words of about 16 bytes. A pass down the whole table must fit.
fn capacity(program: &Program) -> isize {
    (1 << 20) + 64 * program.rules.len() as isize + 4 * program.ops.len() as isize
}

#[derive(Clone, Debug)]
pub struct Planner {
    pub sets: Sets,
    /// By set, then by cause: where the pass begins, once that has been asked.
    entries: Vec<Vec<NodeId>>,
    nodes: Vec<Node>,
    plans: Vec<Plan>,
    positions: Vec<Position>,
    /// Each with the index of the one learnt before it, so that positions share their past.
    facts: Vec<(Fact, Option<usize>)>,
    forks: Vec<Fork>,
    /// The pick as it stood at this fact. A walk mostly goes on from there, so it need not be replayed.
    latest: Option<(usize, Pick)>,
    /// What is left of the capacity.
    room: isize,
    /// Effort spent on planning since this was last taken, in operations.
    pub(crate) work: u64,
}

impl Default for Planner {
    fn default() -> Self {
        Self::with_room(Sets::default(), isize::MAX)
    }
}

impl Planner {
    pub(crate) const END: NodeId = 0;

    /// One that asks to be cleared when it has grown large.
    pub(crate) fn bounded(program: &Program) -> Self {
        Self::with_room(Sets::default(), capacity(program))
    }

    fn with_room(sets: Sets, room: isize) -> Self {
        let (entries, plans, positions, facts, forks) = Default::default();
        Self { sets, entries, nodes: vec![Node::End], plans, positions, facts, forks, latest: None, room, work: 0 }
    }

    pub fn set(&self, set: SetId) -> &ActiveSet {
        &self.sets.all[set as usize]
    }

    pub fn plan(&self, plan: u32) -> &Plan {
        &self.plans[plan as usize]
    }

    /// Where the pass begins, or `None` if no row is looked at.
    pub fn entry(&mut self, program: &Program, set: SetId, cause: Cause) -> Option<NodeId> {
        let entry = match self.entries.get(set as usize).and_then(|entries| entries.get(cause.index() as usize)) {
            Some(&entry) if entry != UNKNOWN => entry,
            _ => self.open_entry(program, set, cause),
        };
        (entry != Self::END).then_some(entry)
    }

    pub fn node(&mut self, program: &Program, id: NodeId) -> &Node {
        if let Node::Open(position) = self.nodes[id as usize] {
            self.nodes[id as usize] = self.expand(program, position);
        }
        &self.nodes[id as usize]
    }

    /// Where a [`Node::Recall`] leads for an agent that remembers `memory`.
    pub fn recall(&mut self, history: StateId, fork: u32, memory: SetId) -> NodeId {
        let Fork { position, branches } = &self.forks[fork as usize];
        if let Some(&(_, node)) = branches.iter().find(|branch| branch.0 == memory) {
            return node;
        }
        let position = self.learn(position.clone(), Fact::Recalled(history, memory));
        let node = self.open(position);
        self.forks[fork as usize].branches.push((memory, node));
        node
    }

    pub(crate) fn is_full(&self) -> bool {
        self.room < 0
    }

    /// Forgets every node and plan, and the sets that are not in use, by id. No walk may be under way.
    pub(crate) fn clear(&mut self, program: &Program, in_use: &[bool]) {
        self.sets.retain(in_use);
        *self = Self { work: self.work, ..Self::with_room(std::mem::take(&mut self.sets), capacity(program)) };
    }

    /// Books that many words of the capacity, and the work of filling them.
    pub(crate) fn charge(&mut self, weight: usize) {
        self.room -= weight as isize;
        self.work += WORK_PER_WORD * weight as u64;
    }

    fn open_entry(&mut self, program: &Program, set: SetId, cause: Cause) -> NodeId {
        let ActiveSet { states, ended, .. } = self.set(set);
        let candidates: Arc<[RuleId]> = if *ended { Arc::default() } else { program.candidates(states, cause).into() };
        self.entries.resize_with(self.sets.all.len(), Vec::new);
        let (index, known) = (cause.index() as usize, self.entries[set as usize].len());
        self.charge(1 + (candidates.len() + index.saturating_sub(known)) / 4);
        let is_empty = candidates.is_empty() && cause != Cause::Start;
        let entry =
            if is_empty { Self::END } else { self.open(Position { set, cause, candidates, cursor: 0, fact: None }) };
        let entries = &mut self.entries[set as usize];
        entries.resize(known.max(index + 1), UNKNOWN);
        entries[index] = entry;
        entry
    }

    fn open(&mut self, position: Position) -> NodeId {
        self.charge(5);
        self.nodes.push(Node::Open(self.positions.len() as u32));
        self.positions.push(position);
        self.nodes.len() as NodeId - 1
    }

    fn learn(&mut self, position: Position, fact: Fact) -> Position {
        self.charge(1);
        self.facts.push((fact, position.fact));
        Position { fact: Some(self.facts.len() - 1), ..position }
    }

    /// The newest first.
    fn facts(&self, last: Option<usize>) -> impl Iterator<Item = (usize, Fact)> {
        std::iter::successors(last, |&at| self.facts[at].1).map(|at| (at, self.facts[at].0))
    }

    /// The pick as it stands at a position.
    fn replay(&mut self, program: &Program, position: &Position) -> Pick {
        let latest = self.latest.take();
        let newer = self.facts(position.fact).take_while(|&(at, _)| latest.as_ref().is_none_or(|it| it.0 != at));
        let facts: Vec<(usize, Fact)> = newer.collect();
        let stopped_at = facts.last().map_or(position.fact, |&(at, _)| self.facts[at].1);
        let mut pick = match latest {
            Some((_, pick)) if stopped_at.is_some() => pick,
            _ => Pick::new(&program.chart, Arc::clone(&self.set(position.set).states), position.cause),
        };
        self.work += WORK_PER_WORD * facts.len() as u64;
        for (_, fact) in facts.into_iter().rev() {
            match fact {
                Fact::Holds(rule) => pick.hold(rule),
                Fact::Chosen(rule) => _ = pick.choose(program, rule),
                Fact::Recalled(..) => {}
            }
        }
        pick
    }

    fn expand(&mut self, program: &Program, position: u32) -> Node {
        let mut position = self.positions[position as usize].clone();
        let mut pick = self.replay(program, &position);
        let node = self.next_decision(program, &mut position, &mut pick);
        let node = node.unwrap_or_else(|| self.conclusion(program, &position, &pick));
        self.latest = position.fact.map(|fact| (fact, pick));
        node
    }

    /// Moves down the table to the next row whose outcome depends on the agent.
    fn next_decision(&mut self, program: &Program, position: &mut Position, pick: &mut Pick) -> Option<Node> {
        while !pick.is_decided() {
            let id = *position.candidates.get(position.cursor)?;
            position.cursor += 1;
            let rule = program.rule(id);
            let (gate, guard) = (Gate::of(rule, position.cause), rule.guard);
            let could_hold_off = |&lower: &RuleId| program.rule(lower).from == rule.from;
            let fact = match pick.standing(program, id) {
                Standing::Contends if gate == Gate::Always && guard.is_empty() => {
                    pick.choose(program, id);
                    *position = self.learn(position.clone(), Fact::Chosen(id));
                    continue;
                }
                Standing::Contends => Fact::Chosen(id),
                Standing::GoesOn => {
                    return Some(Node::Run { rule: id, gate, guard, next: self.open(position.clone()) });
                }
                Standing::AlreadyThere
                    if !pick.holds_already(program, rule)
                        && position.candidates[position.cursor..].iter().any(could_hold_off) =>
                {
                    Fact::Holds(id)
                }
                _ => continue,
            };
            let matched = self.learn(position.clone(), fact);
            return Some(Node::Test {
                rule: id,
                gate,
                guard,
                yes: self.open(matched),
                no: self.open(position.clone()),
            });
        }
        None
    }

    /// What happens once no row is left to decide.
    fn conclusion(&mut self, program: &Program, position: &Position, pick: &Pick) -> Node {
        if pick.winners().is_empty() && position.cause != Cause::Start {
            return Node::End;
        }
        let recalled = self.facts(position.fact).map_while(|(_, fact)| match fact {
            Fact::Recalled(history, memory) => Some((history, memory)),
            _ => None,
        });
        let recalled: Vec<_> = recalled.collect();
        self.charge(10 + pick.active.len());
        match plan(program, &mut self.sets, pick, recalled) {
            Ok(plan) if plan.steps.is_empty() => Node::End,
            Ok(plan) => {
                self.charge(2 * plan.steps.len());
                self.plans.push(plan);
                Node::Fire(self.plans.len() as u32 - 1)
            }
            Err(NeedsHistory(history)) => {
                let position = Position { cursor: position.candidates.len(), ..position.clone() };
                self.forks.push(Fork { position, branches: Vec::new() });
                Node::Recall { history, fork: self.forks.len() as u32 - 1 }
            }
        }
    }
}

impl Gate {
    pub(crate) fn of(rule: &Rule, cause: Cause) -> Gate {
        match rule.kind {
            RuleKind::After { column, .. } if cause == Cause::Poll => Gate::Waiting(column),
            RuleKind::After { column, .. } | RuleKind::Every { column, .. } => Gate::Due(column),
            _ => Gate::Always,
        }
    }
}
