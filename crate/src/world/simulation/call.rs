//! What a built-in is given.

use super::setting::Kind;
use super::{AgentId, Setting, Stage};
use crate::engine::{Address, TO_LOW_BITS};
use crate::world::geometry::{Point, Rect, point};
use crate::world::scene::Groups;
use crate::world::{Selection, Site, Subject};

pub const NO_PLACE: Point = point(f64::NAN, f64::NAN);

/// One agent's call of a built-in.
pub struct Call<'a> {
    pub setting: &'a Setting,
    pub kind: &'a Kind,
    pub site: &'a Site,
    /// Copies, which a loop over agents can keep in registers: the site's, the terrain's and the last argument.
    pub subject: Subject,
    pub bounds: Rect,
    pub last: Address,
    /// If set, there are no walls, the body turns at once, and only the followed agent's course is kept.
    pub is_plain: bool,
    pub agent: AgentId,
    /// A place is two numbers, and text is none.
    pub arguments: &'a [Address],
    pub cells: &'a [f64],
    pub slot: usize,
}

impl<'a> Call<'a> {
    /// For agent 0 in slot 0, with no cells yet.
    #[inline(always)]
    pub fn new(setting: &'a Setting, kind: &'a Kind, site: &'a Site, arguments: &'a [Address]) -> Self {
        let (subject, bounds, last) =
            (site.subject, kind.terrain.walls.bounds, arguments.last().copied().unwrap_or_default());
        Call { setting, kind, site, subject, bounds, last, is_plain: false, agent: 0, arguments, cells: &[], slot: 0 }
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
    pub fn other(&self, stage: &Stage) -> AgentId {
        match self.subject {
            Subject::Target => stage.agents.minds[self.agent as usize].target,
            // Half as much again, so that nobody, which is -1, comes out as all ones.
            _ => (self.number(0) + 1.5 * TO_LOW_BITS).to_bits() as AgentId,
        }
    }

    /// The first argument as a point: `None` for a missing or dead agent, but an agent can always find itself.
    #[inline(always)]
    pub fn place(&self, stage: &Stage) -> Option<Point> {
        match self.subject {
            Subject::Goal => Some(stage.agents.minds[self.agent as usize].goal),
            Subject::Point if self.number(0).is_nan() => None,
            Subject::Point => Some(point(self.number(0), self.number(1))),
            Subject::Agent | Subject::Target => {
                let other = self.other(stage);
                let is_found = stage.agents.is_alive(other) || other == self.agent;
                if is_found { Some(stage.agents.poses[other as usize].at) } else { None }
            }
        }
    }

    /// An argument, counted from the last, which is 1.
    #[inline(always)]
    pub fn last(&self, index: usize) -> f64 {
        if index == 1 { self.cells[self.last.at(self.slot)] } else { self.number(self.arguments.len() - index) }
    }

    #[inline(always)]
    pub fn here(&self, stage: &Stage) -> Point {
        stage.agents.poses[self.agent as usize].at
    }

    #[inline(always)]
    pub fn groups(&self) -> Groups {
        match self.site.selection {
            Selection::These(groups) => groups,
            Selection::Enemies => self.kind.enemies,
            Selection::Allies => self.kind.allies,
        }
    }
}
