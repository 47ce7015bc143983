//! What the world keeps about each agent, in columns by id.

use crate::definition::Text;
use crate::diagnostic::Error;
use crate::world::geometry::Point;
use crate::world::space::{Locate, Query};

/// Counts from 0 over all groups. That of an agent that has gone is handed out again.
pub type AgentId = u32;

pub const NOBODY: AgentId = AgentId::MAX;

/// Whether an agent is alive to the senses of others, which is as it was when the step began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Absent,
    Alive,
    /// Present, with a machine that has ended; or added in this very step.
    Inactive,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub at: Point,
    /// A unit vector.
    pub heading: [f32; 2],
}

/// Where an agent is going in this step.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// NaN unless it called `move_to`.
    pub destination: [f32; 2],
    /// How far others may push it: less than its own stride, so that it always gets on.
    pub max_push: f32,
}

impl Course {
    pub const STANDING: Course = Course { destination: [f32::NAN; 2], max_push: f32::INFINITY };
}

/// What an agent remembers besides its machine's variables, and where that machine is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blackboard {
    pub goal: Point,
    /// Both are present or `NOBODY`: they are cleared when an agent goes.
    pub target: AgentId,
    pub sender: AgentId,
    /// Its id in its group's crowd.
    pub crowd_id: u32,
    /// The index of the last point that `next_waypoint` gave.
    pub waypoint: u16,
    pub group: u8,
    pub is_lit: bool,
}

/// What most steps neither read nor write, kept apart to save cache. In `color` and the step numbers, 0 means none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// `0xrrggbb`, plus one.
    pub color: u32,
    pub speech: Text,
    /// The step at which its speech ends.
    pub silent_at: u32,
    pub despawns_at: u32,
}

/// Every column has the same length.
#[derive(Debug, Default)]
pub struct Agents {
    pub lives: Vec<Life>,
    pub poses: Vec<Pose>,
    /// Where this step's moves go. Between calls it equals `poses`.
    pub next: Vec<Pose>,
    /// Where each was a step ago, to draw the moments between.
    pub previous: Vec<Pose>,
    pub courses: Vec<Course>,
    pub boards: Vec<Blackboard>,
    pub extras: Vec<Extras>,
}

/// Grows by an eighth at a time, where a `Vec` would double.
pub fn lengthen<T: Copy>(column: &mut Vec<T>, length: usize, value: T) -> Result<(), Error> {
    if length > column.capacity() {
        column.try_reserve_exact(length + length / 8 - column.len())?;
    }
    column.resize(length.max(column.len()), value);
    Ok(())
}

impl Agents {
    pub fn len(&self) -> usize {
        self.lives.len()
    }

    /// Makes room for ids below `length`. `lives` goes last, so that a failure leaves no id without its columns.
    pub fn grow(&mut self, length: usize) -> Result<(), Error> {
        lengthen(&mut self.poses, length, Pose::default())?;
        lengthen(&mut self.next, length, Pose::default())?;
        lengthen(&mut self.previous, length, Pose::default())?;
        lengthen(&mut self.courses, length, Course::STANDING)?;
        lengthen(&mut self.boards, length, Blackboard::default())?;
        lengthen(&mut self.extras, length, Extras::default())?;
        lengthen(&mut self.lives, length, Life::Absent)
    }

    pub fn is_alive(&self, agent: AgentId) -> bool {
        matches!(self.lives.get(agent as usize), Some(Life::Alive))
    }

    #[inline(always)]
    pub fn living_places(&self) -> impl Locate {
        let (lives, poses) = (&self.lives[..], &self.poses[..self.len()]);
        #[inline(always)]
        move |agent: AgentId| match lives.get(agent as usize) {
            Some(Life::Alive) => Some(poses[agent as usize].at),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn query(&self, center: Point, radius: f64) -> Query<impl Locate> {
        Query { center, radius, place: self.living_places() }
    }

    pub fn is_present(&self, agent: AgentId) -> bool {
        matches!(self.lives.get(agent as usize), Some(Life::Alive | Life::Inactive))
    }

    /// Puts a body somewhere at once, so that it is not drawn moving there.
    pub fn put(&mut self, agent: AgentId, pose: Pose) {
        let agent = agent as usize;
        (self.poses[agent], self.next[agent], self.previous[agent]) = (pose, pose, pose);
        self.courses[agent] = Course::STANDING;
    }
}
