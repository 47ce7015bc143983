//! The tree of states.

use std::ops::Index;

use super::{Names, heap_sort};
use crate::definition::{Definition, Reader, State, StateType, limits};
use crate::diagnostic::catalogue::compile as say;
use crate::diagnostic::{Diagnostic, Path};

/// States are numbered in document order, so a state's descendants follow it without a gap.
pub type StateId = u32;

/// The machine as a whole, named `*`.
pub const ROOT: StateId = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Leaf,
    Final,
    Compound,
    Parallel,
    History { deep: bool },
}

#[derive(Clone, Debug)]
pub struct ChartState {
    pub kind: Kind,
    /// The root is its own parent.
    pub parent: StateId,
    /// One past its last descendant.
    pub end: StateId,
    /// Where a compound state starts, or where a history state goes when it remembers nothing.
    pub initial: Vec<StateId>,
    /// Its children that are history states.
    pub histories: Vec<StateId>,
}

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub states: Vec<ChartState>,
    pub names: Names,
}

impl Index<StateId> for Chart {
    type Output = ChartState;

    fn index(&self, state: StateId) -> &ChartState {
        &self.states[state as usize]
    }
}

impl Chart {
    pub fn name(&self, state: StateId) -> &str {
        self.names.name(state)
    }

    /// Whether `inner` is `outer` or a descendant of it.
    pub fn contains(&self, outer: StateId, inner: StateId) -> bool {
        (outer..self[outer].end).contains(&inner)
    }

    pub fn is_leaf(&self, state: StateId) -> bool {
        matches!(self[state].kind, Kind::Leaf | Kind::Final)
    }

    pub fn is_history(&self, state: StateId) -> bool {
        matches!(self[state].kind, Kind::History { .. })
    }

    /// Whether entering it ends the machine.
    pub fn is_end(&self, state: StateId) -> bool {
        self[state].kind == Kind::Final && self[state].parent == ROOT
    }

    /// The children that can be active, which history states cannot.
    pub fn children(&self, parent: StateId) -> impl Iterator<Item = StateId> {
        let within = move |child: StateId| (child < self[parent].end).then_some(child);
        std::iter::successors(within(parent + 1), move |&child| within(self[child].end))
            .filter(|&child| !self.is_history(child))
    }

    /// The state and its ancestors, innermost first, without the root.
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(Some(state), |&state| Some(self[state].parent)).take_while(|&state| state != ROOT)
    }

    /// A history state stands for its parent, and any other for itself.
    pub fn stand_in(&self, state: StateId) -> StateId {
        if self.is_history(state) { self[state].parent } else { state }
    }

    /// Calls `visit` for the machine and then each declared state, in document order.
    pub fn walk<'d>(root: &'d State, path: &Path, visit: &mut dyn FnMut(StateId, &'d State, &Path)) {
        fn descend<'d>(state: &'d State, path: &Path, visit: &mut dyn FnMut(&'d State, &Path)) {
            visit(state, path);
            let list = path.key("states");
            state.states.iter().enumerate().for_each(|(index, child)| descend(child, &list.index(index), visit));
        }
        let mut next = ROOT;
        descend(root, path, &mut |state, path| {
            visit(next, state, path);
            next += 1;
        });
    }

    /// `None` if there are no states or too many.
    pub(super) fn build(definition: &Definition, path: &Path, reader: &mut Reader) -> Option<Chart> {
        let mut chart = Chart::default();
        chart.add("*", &definition.root, ROOT);
        if definition.root.states.is_empty() {
            let rows = &definition.rows;
            for name in rows.iter().flat_map(|row| &row.from).chain(rows.iter().flat_map(|row| &row.to)) {
                if chart.names.id(name).is_none() {
                    chart.add(name, &State::default(), ROOT);
                }
            }
        }
        let count = chart.states.len();
        chart.states[0].kind = Kind::Compound;
        chart.states[0].end = count as StateId;
        if count > limits::STATES + 1 {
            reader.report(say::too_many_states().at(&path.key("states")));
            return None;
        }
        if count == 1 {
            if reader.diagnostics().is_empty() || definition.rows.is_empty() {
                reader.report(say::no_states().at(&path.key("states")));
            }
            return None;
        }
        Chart::walk(&definition.root, path, &mut |id, state, path| {
            chart.check_shape(id, state, path, reader);
            chart.states[id as usize].initial = chart.initial(id, state, &path.key("initial"), reader);
        });
        Some(chart)
    }

    fn add(&mut self, name: &str, state: &State, parent: StateId) {
        let id = self.names.push(name);
        let has_children = state.states.iter().any(|child| !child.kind.is_history());
        let kind = match state.kind {
            StateType::History => Kind::History { deep: false },
            StateType::DeepHistory => Kind::History { deep: true },
            StateType::Final => Kind::Final,
            _ if !has_children => Kind::Leaf,
            StateType::Parallel => Kind::Parallel,
            StateType::Plain => Kind::Compound,
        };
        self.states.push(ChartState { kind, parent, end: id, initial: Vec::new(), histories: Vec::new() });
        if state.kind.is_history() {
            self.states[parent as usize].histories.push(id);
        }
        state.states.iter().for_each(|child| self.add(&child.name, child, id));
        self.states[id as usize].end = self.states.len() as StateId;
    }

    fn check_shape(&self, id: StateId, state: &State, path: &Path, reader: &mut Reader) {
        let name = &state.name;
        if id != ROOT && name == "*" {
            reader.report(say::state_named_star().at(path));
        } else if id != ROOT && !name.is_empty() && self.names.id(name) != Some(id) {
            reader.report(say::state_twice(name).at(path));
        }
        let (key, problem) = match self[id].kind {
            _ if state.kind.is_history() && (state.enter.is_some() || state.tick.is_some() || state.exit.is_some()) => {
                ("type", say::history_with_actions())
            }
            _ if state.states.is_empty() => return,
            Kind::Final | Kind::History { .. } => ("states", say::cannot_hold_states()),
            _ if self.children(id).next().is_none() => ("states", say::history_alone()),
            _ => return,
        };
        reader.report(problem.at(&path.key(key)));
    }

    fn initial(&self, id: StateId, state: &State, path: &Path, reader: &mut Reader) -> Vec<StateId> {
        let holder = self.stand_in(id);
        let own_history = |target: StateId| self.is_history(target) && self[target].parent == holder;
        let mut targets = self.targets(&state.initial, path, reader);
        let outside = targets.iter().find(|&&target| target == holder || !self.contains(holder, target));
        if let Some(&outside) = outside {
            reader.report(say::initial_outside(self.name(outside), self.name(holder)).at(path));
        } else if holder != id && targets.iter().any(|&target| own_history(target)) {
            reader.report(say::history_falls_back_on_history().at(path));
        }
        if targets.is_empty() && holder != id && !self[holder].initial.iter().any(|&target| own_history(target)) {
            targets.clone_from(&self[holder].initial);
        }
        if targets.is_empty() && self[holder].kind == Kind::Compound {
            targets.extend(self.children(holder).next());
        }
        targets
    }

    pub(super) fn find(&self, name: &str, path: &Path, reader: &mut Reader) -> Result<StateId, Box<Diagnostic>> {
        self.names.id(name).ok_or_else(|| {
            let candidates: Vec<&str> = self.names.iter().skip(1).collect();
            Box::new(reader.suggest(say::no_state(name).at(path), name, &candidates))
        })
    }

    /// Those of the names that are states, with the others reported.
    pub(super) fn resolve(&self, names: &[String], path: &Path, reader: &mut Reader) -> Vec<StateId> {
        let mut states = Vec::with_capacity(names.len());
        for (index, name) in names.iter().enumerate() {
            if reader.is_full() {
                break;
            }
            match self.find(name, &if names.len() == 1 { *path } else { path.index(index) }, reader) {
                Ok(state) => states.push(state),
                Err(unknown) => reader.report(*unknown),
            }
        }
        states
    }

    /// States that can be entered together.
    pub(super) fn targets(&self, names: &[String], path: &Path, reader: &mut Reader) -> Vec<StateId> {
        let targets = self.resolve(names, path, reader);
        if targets.contains(&ROOT) {
            reader.report(say::star_as_target().at(path));
            return Vec::new();
        }
        if targets.len() > 1 {
            // In document order, it is enough that neighbours part at a parallel state.
            let mut sorted: Vec<StateId> = targets.iter().map(|&target| self.stand_in(target)).collect();
            heap_sort(&mut sorted);
            let clash = sorted.windows(2).map(|pair| [pair[0], pair[1]]).find(|&[first, second]| {
                let shared = self.lineage(first).find(|&ancestor| self.contains(ancestor, second));
                shared.is_none_or(|shared| shared == first || self[shared].kind != Kind::Parallel)
            });
            if let Some([first, second]) = clash.map(|pair| pair.map(|state| self.name(state))) {
                reader.report(say::targets_in_one_region(first, second).at(path));
            }
        }
        targets
    }
}
