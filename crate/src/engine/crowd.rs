use std::sync::Arc;

use super::explain::RowExplanation;
use super::hosted::Hosted;
use super::in_game::InGame;
use super::interpreter::{Game, Host, NoHost, View, ViewMut};
use super::report::{Notice, Notices};
use super::routines::Hook;
use super::runtime::Runtime;
use super::snapshot::{Renames, Saved, Snapshot, seal};
use super::storage::AgentId;
use crate::compile::{
    EventHandle, FieldHandle, Program, StateHandle, StateId, UNITS_PER_SECOND, VariableHandle, VariableId, column,
};
use crate::definition::{Scalar, Text, Texts, Type};
use crate::diagnostic::Error;
use crate::rules::{ActiveSet, VACANT};

/// Many agents on one table, stored in columns.
///
/// It takes handles, which its [`Program`] looks up by name. A handle from another program gives an error, so look
/// them up again after an [`update`](Self::update).
///
/// # Errors
///
/// An error with the code `endless-loop`, `budget`, `limit` or `bad-result` can come after a call has done its work; the
/// crowd is then in a valid state, and the notices are there. Any other error means that nothing has changed.
#[derive(Clone, Debug)]
pub struct Crowd {
    runtime: Runtime,
}

/// # Running the table
impl Crowd {
    /// A crowd with no agents yet. The same seed gives the same random numbers.
    pub fn new(program: impl Into<Arc<Program>>, seed: u64) -> Crowd {
        Crowd { runtime: Runtime::new(program.into(), seed) }
    }

    /// The table that it runs.
    pub fn program(&self) -> &Arc<Program> {
        &self.runtime.program
    }

    /// The calls that run the table, for one that needs a game's functions. Without a game they fail.
    #[inline(always)]
    pub fn in_game<'a>(&'a mut self, game: &'a mut impl Game) -> InGame<'a> {
        InGame(self.with(game))
    }

    /// For a binding to another language: the states after whose own actions the game is called.
    #[doc(hidden)]
    pub fn hooks_mut(&mut self) -> &mut Vec<(String, Hook)> {
        self.runtime.needs_setup = true;
        &mut self.runtime.hooks
    }

    /// Starts `count` agents, with these variables in place of the definition's. Their ids are [`next_ids`](Self::next_ids).
    pub fn add(&mut self, count: usize, vars: &[(VariableHandle, Scalar)]) -> Result<(), Error> {
        InGame(self.with(&mut NoHost)).add(count, vars)
    }

    /// The agent goes at once, with no `exit`.
    pub fn remove(&mut self, agent: AgentId) -> Result<(), Error> {
        let storage = &mut self.runtime.storage;
        storage.remove(storage.slot(agent)?);
        Ok(())
    }

    /// Advances every agent by `dt` seconds.
    #[inline(always)]
    pub fn tick(&mut self, dt: f64) -> Result<(), Error> {
        InGame(self.with(&mut NoHost)).tick(dt)
    }

    /// Sends one agent an event with these fields, and returns whether a row took it.
    #[inline(always)]
    pub fn send(&mut self, agent: AgentId, event: EventHandle, fields: &[(FieldHandle, f64)]) -> Result<bool, Error> {
        InGame(self.with(&mut NoHost)).send(agent, event, fields)
    }

    /// Sends the event to every agent.
    pub fn broadcast(&mut self, event: EventHandle, fields: &[(FieldHandle, f64)]) -> Result<(), Error> {
        InGame(self.with(&mut NoHost)).broadcast(event, fields)
    }

    /// Why each row whose `from` is active would fire or not, in table order. It changes nothing.
    ///
    /// With an event, it says what `send` would do. With none, it says what the `always`, timer and polled rows make of
    /// the present values; `tick` actions are not run.
    pub fn explain(
        &mut self,
        agent: AgentId,
        event: Option<EventHandle>,
        fields: &[(FieldHandle, f64)],
    ) -> Result<Vec<RowExplanation>, Error> {
        InGame(self.with(&mut NoHost)).explain(agent, event, fields)
    }

    /// Swaps the table. Agents keep the states, variables and timers that it still has. Unread notices are dropped.
    pub fn update(&mut self, program: impl Into<Arc<Program>>, renames: &Renames) -> Result<(), Error> {
        InGame(self.with(&mut NoHost)).update(program, renames)
    }

    /// Makes the next call count toward the last one's limits on loops and work. Call it before each call that a
    /// notice sets off, and a listener that never rests gets an error where it would have hung.
    pub fn continue_call(&mut self) {
        self.runtime.continue_chain();
    }
}

/// # Agents and their states
impl Crowd {
    /// Seconds on the clock.
    pub fn time(&self) -> f64 {
        self.view().time()
    }

    /// How many agents there are.
    pub fn population(&self) -> usize {
        self.view().population()
    }

    /// One more than the highest id ever handed out: the length of an array indexed by id.
    pub fn capacity(&self) -> usize {
        self.view().capacity()
    }

    /// The ids that `add` will hand out, in order.
    pub fn next_ids(&self) -> impl Iterator<Item = AgentId> {
        self.view().next_ids()
    }

    /// Whether the agent has been added, and not removed.
    pub fn has(&self, agent: AgentId) -> bool {
        self.view().has(agent)
    }

    /// The name of the agent's first active leaf.
    pub fn state(&self, agent: AgentId) -> Result<&str, Error> {
        self.view().state(agent)
    }

    /// Whether the agent is in the state, at any depth.
    pub fn is(&self, agent: AgentId, state: StateHandle) -> Result<bool, Error> {
        self.view().is(agent, state)
    }

    /// All the states that the agent is in.
    pub fn active(&self, agent: AgentId) -> Result<&ActiveSet, Error> {
        self.view().active(agent)
    }

    /// The [index](StateHandle::index) of each active state that has no children.
    pub fn leaves(&self, agent: AgentId) -> Result<impl Iterator<Item = StateId>, Error> {
        self.view().leaves(agent)
    }

    /// Seconds since the agent last entered any of its active leaves.
    pub fn time_since_change(&self, agent: AgentId) -> Result<f64, Error> {
        let (storage, slot) = (&self.runtime.storage, self.runtime.storage.slot(agent)?);
        let entries = self.leaves(agent)?.map(|leaf| storage.cells.get(self.program().behaviour(leaf).column, slot));
        Ok((storage.clock.now - entries.fold(0.0, f64::max)) / UNITS_PER_SECOND)
    }

    /// For each id in order, its active set, or `None` if it has been removed.
    pub fn active_sets(&self) -> impl ExactSizeIterator<Item = Option<&ActiveSet>> {
        self.view().active_sets()
    }

    /// The agents that are in a state, at any depth, by rising id.
    pub fn agents(&self, state: StateHandle) -> Result<impl Iterator<Item = AgentId>, Error> {
        self.view().agents(state)
    }

    /// How many agents are in each state, by its [index](StateHandle::index). The cost does not grow with the crowd.
    pub fn counts(&self) -> Vec<u32> {
        self.view().counts()
    }

    /// How often each row has fired since the table last changed.
    pub fn fire_counts(&self) -> Vec<u64> {
        self.view().fire_counts()
    }
}

/// # Variables and params
impl Crowd {
    /// An agent's variable, or a param, for which `agent` does not matter.
    pub fn get(&self, agent: AgentId, variable: VariableHandle) -> Result<Scalar, Error> {
        self.view().get(agent, variable)
    }

    /// Changes what [`get`](Self::get) reads. No row is looked at until the next tick or event.
    pub fn set(&mut self, agent: AgentId, variable: VariableHandle, value: Scalar) -> Result<(), Error> {
        self.view_mut().set(agent, variable, value)
    }

    /// Copies out a variable of every agent, indexed by id. A boolean is 1 or 0, and a removed id reads 0.
    pub fn read(&self, variable: VariableHandle, out: &mut [f64]) -> Result<(), Error> {
        self.view().read(variable, out)
    }

    /// The inverse of [`read`](Self::read). If any value is NaN, none is written.
    pub fn write(&mut self, variable: VariableHandle, values: &[f64]) -> Result<(), Error> {
        self.view_mut().write(variable, values)
    }

    /// Makes a text to set or send. Use it at once: the crowd keeps its words only while something holds it.
    pub fn add_text(&mut self, text: &str) -> Text {
        self.view_mut().add_text(text)
    }

    /// What a text says, if the table or a variable has it.
    pub fn text(&self, text: Text) -> Option<&str> {
        self.view().text(text)
    }

    /// Visits each of the game's agents that a variable or a delayed send names, as often as it is named.
    pub fn each_named_agent(&self, visit: &mut dyn FnMut(u32)) {
        self.view().each_named_agent(visit);
    }

    /// The methods that read, as a game's function has them too.
    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        let Runtime { program, storage, report, .. } = &self.runtime;
        View { program, storage, report, sets: self.runtime.sets() }
    }

    /// The methods that set, as a game's function has them too.
    #[inline(always)]
    pub fn view_mut(&mut self) -> ViewMut<'_> {
        let Runtime { program, storage, report, .. } = &mut self.runtime;
        ViewMut { program, storage, report }
    }
}

/// # Notices
impl Crowd {
    /// What has happened since the notices were last cleared: call by call, then by id, then in the order it happened.
    /// Nothing is recorded until you choose an [`audience`](Notices::audience).
    pub fn each_notice(&self) -> impl Iterator<Item = (AgentId, Notice<'_>)> {
        self.notices().iter(self.program(), &self.runtime.storage.texts)
    }

    /// The same as raw records, with their details.
    pub fn notices(&self) -> &Notices {
        &self.runtime.report.notices
    }

    /// To choose which notices are recorded.
    pub fn notices_mut(&mut self) -> &mut Notices {
        self.runtime.needs_setup = true;
        &mut self.runtime.report.notices
    }

    /// Forgets the notices recorded so far.
    pub fn clear_notices(&mut self) {
        self.runtime.report.notices.clear();
    }
}

/// # Saving
impl Crowd {
    /// Plain data to [`resume`](Self::resume) from. It fails only if memory runs out.
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        self.snapshot_as("crowd")
    }

    /// Replaces all agents with those of a snapshot, by the rules of `update` if the definition has changed since.
    /// It refuses a snapshot that is damaged, of another kind or of another machine.
    pub fn resume(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        self.resume_as("crowd", snapshot)
    }

    /// [`snapshot`](Self::snapshot) with another [`kind`](Snapshot::kind): `machine`, for a crowd of one that stands
    /// for a machine.
    pub fn snapshot_as(&self, kind: &str) -> Result<Snapshot, Error> {
        Snapshot::new(kind, &seal(Snapshot::FORMAT, &self.save()?)?)
    }

    /// The inverse of [`snapshot_as`](Self::snapshot_as).
    pub fn resume_as(&mut self, kind: &str, snapshot: &Snapshot) -> Result<(), Error> {
        InGame(self.with(&mut NoHost)).resume_as(kind, snapshot)
    }
}

/// What a host, such as the world, needs besides.
impl Crowd {
    /// The calls that run the table, for a program whose expressions call a host.
    pub(crate) fn with<'a>(&'a mut self, host: &'a mut dyn Host) -> Hosted<'a> {
        Hosted { runtime: &mut self.runtime, host }
    }

    pub(crate) fn save(&self) -> Result<Saved, Error> {
        Saved::new(&self.runtime)
    }

    /// [`read`](Self::read) for a variable of any type: its first cell.
    pub(crate) fn read_cells(&self, variable: VariableHandle, out: &mut [f64]) -> Result<(), Error> {
        if let VariableId::Var(index) = variable.id(self.program())? {
            self.runtime.storage.read(column::FIRST_VARIABLE + index, out);
        }
        Ok(())
    }

    /// The texts from outside the table. Only [`add_text`](Self::add_text) drops any by itself.
    pub(crate) fn texts_mut(&mut self) -> &mut Texts {
        &mut self.runtime.storage.texts.known
    }

    /// Visits each cell of this type in variables and delayed sends.
    pub(crate) fn each_cell(&mut self, kind: Type, visit: &mut dyn FnMut(&mut f64)) {
        self.runtime.storage.each_kept_mut(&self.runtime.program, kind, visit);
    }

    /// What the last call spent, in the units of its budget.
    pub(crate) fn work(&self) -> u64 {
        self.runtime.report.work
    }

    /// For a crowd of that many that will be added to: takes the memory now, so that its first growth leaves no gap.
    pub(crate) fn expect_newcomers(&mut self, agents: usize) -> Result<(), Error> {
        self.runtime.storage.reserve(agents)
    }

    /// Visits each active set with the agents that are in it, in no fixed order.
    pub(crate) fn each_set(&mut self, visit: &mut dyn FnMut(&ActiveSet, &[AgentId])) {
        self.runtime.storage.regroup();
        let (storage, sets) = (&self.runtime.storage, self.runtime.sets());
        for (set, slots) in storage.groups.ranges.iter().filter(|group| group.0 != VACANT) {
            visit(&sets[*set as usize], &storage.slots.ids[slots.start as usize..slots.end as usize]);
        }
    }

    /// Makes agents in the same states run in order of id, until they change state. It changes no result, but a host
    /// with more data by id than the cache holds then reads it in order.
    pub(crate) fn tidy(&mut self) {
        let storage = &mut self.runtime.storage;
        storage.groups.sort_by_id(&mut storage.slots, &mut storage.cells);
    }
}
