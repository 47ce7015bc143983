//! What a built-in is given.

use crate::engine::{Address, TO_LOW_BITS};
use crate::world::geometry::{Point, Rect, point};
use crate::world::scene::Groups;
use crate::world::state::{AgentId, Environment, GroupSetting, Setting};
use crate::world::vocabulary::{Selection, Site, Subject};

pub const NO_PLACE: Point = point(f64::NAN, f64::NAN);

/// One agent's call of a built-in.
pub struct Call<'a> {
    pub setting: &'a Setting,
    pub group: &'a GroupSetting,
    pub site: &'a Site,
    /// These three are copied from `site`, `group` and `arguments`, so that a loop over agents keeps them in registers.
    pub subject: Subject,
    pub bounds: Rect,
    pub last: Address,
    /// If set, there are no walls, the body turns at once, and only the followed agent's course is kept.
    pub is_plain: bool,
    pub agent: AgentId,
    /// Where the arguments are in `cells`. A place takes two, and quoted text none.
    pub arguments: &'a [Address],
    pub cells: &'a [f64],
    /// The agent's position in its crowd's columns.
    pub slot: usize,
}

impl<'a> Call<'a> {
    /// For agent 0 in slot 0, with no cells yet.
    #[inline(always)]
    pub fn new(setting: &'a Setting, group: &'a GroupSetting, site: &'a Site, arguments: &'a [Address]) -> Self {
        let (subject, bounds, last) =
            (site.subject, group.terrain.walls.bounds, arguments.last().copied().unwrap_or_default());
        Call { setting, group, site, subject, bounds, last, is_plain: false, agent: 0, arguments, cells: &[], slot: 0 }
    }

    #[inline(always)]
    pub fn number(&self, index: usize) -> f64 {
        self.cells[self.arguments[index].at(self.slot)]
    }

    /// The first argument, if it was written.
    #[inline(always)]
    pub fn radius(&self) -> Option<f64> {
        if self.arguments.is_empty() { None } else { Some(self.number(0)) }
    }

    /// The first argument, which is an agent that may be missing or dead.
    #[inline(always)]
    pub fn other(&self, env: &Environment) -> AgentId {
        match self.subject {
            Subject::Target => env.agents.boards[self.agent as usize].target,
            // Adding this leaves the number less one in the low bits, where nobody is all ones. A cast is slower.
            _ => (self.number(0) + (1.5 * TO_LOW_BITS - 1.0)).to_bits() as AgentId,
        }
    }

    /// The first argument as a point: `None` for a missing or dead agent, but an agent can always find itself.
    #[inline(always)]
    pub fn place(&self, env: &Environment) -> Option<Point> {
        match self.subject {
            Subject::Goal => Some(env.agents.boards[self.agent as usize].goal),
            Subject::Point if self.number(0).is_nan() => None,
            Subject::Point => Some(point(self.number(0), self.number(1))),
            Subject::Agent | Subject::Target => {
                let other = self.other(env);
                let is_found = env.agents.is_alive(other) || other == self.agent;
                if is_found { Some(env.agents.poses[other as usize].at) } else { None }
            }
        }
    }

    /// An argument, counted from the last, which is 1.
    #[inline(always)]
    pub fn last(&self, index: usize) -> f64 {
        if index == 1 { self.cells[self.last.at(self.slot)] } else { self.number(self.arguments.len() - index) }
    }

    #[inline(always)]
    pub fn here(&self, env: &Environment) -> Point {
        env.agents.poses[self.agent as usize].at
    }

    pub fn groups(&self) -> Groups {
        match self.site.selection {
            Selection::These(groups) => groups,
            Selection::Enemies => self.group.enemies,
            Selection::Allies => self.group.allies,
        }
    }
}
