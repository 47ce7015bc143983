//! How a table calls the game that it runs in.

use super::host::Host;
use super::view::{View, ViewMut};
use crate::compile::{CallSite, Program, Role};
use crate::definition::{Scalar, Type};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::engine as say;
use crate::engine::errors;
use crate::engine::report::Report;
use crate::engine::storage::{Address, AgentId, Storage};
use crate::rules::ActiveSet;

/// The game's side of a table: the functions that it declares, and the built-ins of a scene that it uses.
///
/// Lend it for each call, with [`Crowd::in_game`](crate::Crowd::in_game). Functions run in place, one agent at a time
/// in order of id. An agent of the game is any `u32` that you choose, such as the index of an entity.
pub trait Game {
    /// Whether [`call`](Self::call) knows this function. All that a table uses are asked for before it starts.
    fn provides(&self, function: &str) -> bool;

    /// Runs a function. An action gives `None`, and a sense its value; a sense must change nothing.
    ///
    /// After a value of the wrong type the step goes on with 0, false or nobody, and fails at its end.
    fn call(&mut self, call: &mut Call) -> Option<Scalar>;

    /// The game's agent that this one of the crowd's is: its `self`.
    fn own(&self, id: AgentId) -> u32 {
        id
    }

    /// Where an agent is, for `distance`, `.x` and `.y`, and wherever an agent stands for a place. `None` is nowhere.
    fn position(&mut self, _agent: u32) -> Option<[f64; 2]> {
        None
    }

    /// An agent that is not alive is infinitely far away, tests on it are false, and acting on it does nothing.
    fn alive(&mut self, _agent: u32) -> bool {
        true
    }

    /// What `agent.name` reads. `None` reads as 0 or false.
    fn variable(&mut self, _agent: u32, _name: &str) -> Option<Scalar> {
        None
    }

    /// Hands a call to the methods above. A binding to another language replaces it, to work with the cells themselves.
    #[doc(hidden)]
    fn answer(&mut self, call: &mut Call) {
        let Some(site) = call.written() else { return };
        let subject = if let Some(Scalar::Agent(Some(agent))) = call.arguments().next() { agent } else { 0 };
        let value = match call.program.needs[site.function as usize].role {
            Role::Game => self.call(call),
            Role::Own => Some(Scalar::Agent(Some(self.own(call.id())))),
            Role::Position => Some(Scalar::Place(self.position(subject).unwrap_or([f64::NAN; 2]))),
            Role::Alive => Some(self.alive(subject).into()),
            Role::Variable => {
                let value = self.variable(subject, call.text(1).unwrap_or_default());
                value.or(site.returns.map(Type::nothing))
            }
        };
        call.give(value);
    }
}

impl<G: Game> Host for G {
    fn provides(&self, function: &str) -> bool {
        Game::provides(self, function)
    }

    #[inline(always)]
    fn answer(&mut self, call: &mut Call) {
        Game::answer(self, call);
    }
}

/// One agent's call of one of the [`Game`]'s functions.
pub struct Call<'a> {
    pub(super) program: &'a Program,
    pub(super) storage: &'a mut Storage,
    pub(super) report: &'a mut Report,
    pub(super) sets: &'a [ActiveSet],
    pub(super) slot: usize,
    pub(super) site: u32,
    /// Two for the result, then the arguments. A hook has none.
    pub(super) operands: &'a [Address],
}

impl<'a> Call<'a> {
    /// The function's name.
    pub fn name(&self) -> &'a str {
        self.written().map_or("", |site| &self.program.needs[site.function as usize].name)
    }

    /// The id in the crowd of the agent that calls.
    #[inline(always)]
    pub fn id(&self) -> AgentId {
        self.storage.slots.ids[self.slot]
    }

    /// The arguments as they are written, labelled ones too. One that is left out is not there.
    pub fn arguments(&self) -> impl Iterator<Item = Scalar> {
        let mut cells = (2..self.width()).map(|index| self.cell(index));
        self.written().into_iter().flat_map(|site| &site.arguments).map(move |&(_, kind)| {
            let mut own = [0.0; 2];
            own[..kind.width()].fill_with(|| cells.next().unwrap_or_default());
            Scalar::from_cells(kind, own)
        })
    }

    /// The label of each argument, as `damage` in `damage: 10`.
    pub fn labels(&self) -> impl Iterator<Item = Option<&'a str>> + use<'a> {
        self.written().into_iter().flat_map(|site| &site.arguments).map(|(label, _)| label.as_deref())
    }

    /// What the argument at that index says, if it is text.
    pub fn text(&self, index: usize) -> Option<&str> {
        if let Scalar::Text(text) = self.arguments().nth(index)? { self.crowd().text(text) } else { None }
    }

    /// To read states and variables as they are at this point of the step. An agent is in its new states from the
    /// first `enter` on.
    pub fn crowd(&self) -> View<'_> {
        View { program: self.program, storage: self.storage, report: self.report, sets: self.sets }
    }

    /// To change variables at once, and to make the text that a sense gives.
    pub fn crowd_mut(&mut self) -> ViewMut<'_> {
        ViewMut { program: self.program, storage: self.storage, report: self.report }
    }

    #[inline(always)]
    fn written(&self) -> Option<&'a CallSite> {
        self.program.calls.get(self.site as usize)
    }

    fn give(&mut self, value: Option<Scalar>) {
        let Some(kind) = self.written().and_then(|site| site.returns) else { return };
        let fitting = value.filter(|&value| errors::fits(kind, value));
        if fitting.is_none() {
            let name = self.name();
            self.report.fail(self.id(), &|| say::sense_of_wrong_type(name, kind.term()).into());
        }
        self.give_cells(fitting.unwrap_or(kind.nothing()).cells());
    }

    /// For a crowd that is run with no game.
    pub(super) fn refuse(&mut self) {
        if let Err(error) = errors::check_functions(self.program, &|_| false) {
            self.report.fail(self.id(), &|| Error::clone(&error));
        }
        if let Some(kind) = self.written().and_then(|site| site.returns) {
            self.give_cells(kind.nothing().cells());
        }
    }
}

/// For a binding to another language.
#[doc(hidden)]
impl Call<'_> {
    /// An index into the program's calls, or for a hook 2²⁹ plus its index among those that were set.
    pub fn site(&self) -> u32 {
        self.site
    }

    /// Who answers it. `None` for a hook.
    #[inline(always)]
    pub fn role(&self) -> Option<Role> {
        let site = self.written()?;
        Some(self.program.needs[site.function as usize].role)
    }

    /// How many cells it has: two for the result, and then the arguments'. A hook has none.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.operands.len()
    }

    #[inline(always)]
    pub fn cell(&self, index: usize) -> f64 {
        self.storage.cells.values[self.operands[index].at(self.slot)]
    }

    /// Stores the result, if one is wanted.
    #[inline(always)]
    pub fn give_cells(&mut self, [x, y]: [f64; 2]) {
        if let (Some(kind), [first, second, ..]) = (self.written().and_then(|site| site.returns), self.operands) {
            self.storage.cells.values[first.at(self.slot)] = x;
            if kind == Type::Place {
                self.storage.cells.values[second.at(self.slot)] = y;
            }
        }
    }
}
