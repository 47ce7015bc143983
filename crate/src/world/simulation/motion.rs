//! How bodies turn and keep apart.

use super::setting::{Kind, Turning};
use super::{Setting, Stage};
use crate::world::geometry::{Point, point};
use crate::world::limits;
use crate::world::space::Query;

/// More than these add little to a push, and would make a dense crowd quadratic.
const NEIGHBOURS: usize = 8;
/// In degrees. Its multiples spread evenly round a circle.
pub const GOLDEN_ANGLE: f64 = 137.507_764;

#[inline(always)]
pub fn turn(turning: Turning, from: Point, direction: Point) -> Point {
    match turning {
        Turning::Never => from,
        Turning::Limited(most) if from.dot(direction) < most.x() => {
            let turned = from.turned(if from.cross(direction) < 0.0 { point(most.x(), -most.y()) } else { most });
            turned.unit().unwrap_or(direction)
        }
        _ => direction,
    }
}

impl Stage {
    /// Pushes overlapping bodies apart. Of two on their way to the same point only the farther yields, so they queue.
    /// Any other push is held below the agent's own stride, so nobody can block it for good.
    pub fn separate(&mut self, setting: &Setting) {
        for group in setting.separating {
            self.casts[group].grid(&self.agents);
        }
        for group in setting.separating {
            let kind = &setting.kinds[group];
            for index in 0..self.casts[group].ids.len() {
                let agent = self.casts[group].ids[index];
                if self.agents.is_alive(agent) && self.work <= limits::WORK {
                    self.push_out(setting, kind, agent);
                }
            }
        }
    }

    #[inline(always)]
    fn push_out(&mut self, setting: &Setting, kind: &Kind, agent: u32) {
        let agents = &mut self.agents;
        let (here, course) = (agents.poses[agent as usize].at, agents.courses[agent as usize]);
        let left = |from: Point| (from - course.destination.into()).length_squared();
        let (mut queueing, mut jostling, mut met, own_left) = (Point::ZERO, Point::ZERO, 0, left(here));
        // These grids were filled in this step, so all who are in them are alive.
        let poses = &agents.poses[..];
        let place = |other: u32| Some(poses[other as usize].at);
        for group in setting.separating {
            let reach = kind.body.radius + setting.kinds[group].body.radius;
            // Every group gets a look, however many the others have had.
            let (mut near, most) = ([0; NEIGHBOURS], NEIGHBOURS.saturating_sub(met).max(1));
            let (work, count) = self.casts[group].filled_grid().list(
                Query { center: here, radius: reach, place },
                agent,
                &mut near[..most],
            );
            (self.work, met) = (self.work + work, met + count);
            for &other in &near[..count] {
                let there = poses[other as usize].at;
                let distance = here.distance(there);
                let mut apart = (here - there) * (1.0 / distance);
                if distance <= 1e-9 {
                    apart = Point::at_angle(f64::from(agent) * GOLDEN_ANGLE);
                }
                let push = apart * ((reach - distance) * kind.body.separation / 2.0);
                // Which of these holds can't be predicted, so there is no branch.
                let [x, y] = agents.courses[other as usize].destination;
                let shares_way = (x == course.destination[0]) & (y == course.destination[1]);
                let is_ahead = (left(there) < own_left) | (left(there) == own_left) & (other < agent);
                jostling = jostling + push.or_zero(!shares_way);
                queueing = queueing + push.or_zero(shares_way & is_ahead);
            }
        }
        if met > 0 {
            let push = queueing + Point::ZERO.toward(jostling, course.give.into());
            let next = &mut agents.next[agent as usize].at;
            *next = kind.terrain.walls.slide(here, *next + Point::ZERO.toward(push, kind.body.radius));
            self.work += kind.terrain.walls.take_work();
        }
    }

    /// Makes this step's moves the present.
    pub fn commit_moves(&mut self) {
        let agents = &mut self.agents;
        std::mem::swap(&mut agents.previous, &mut agents.poses);
        agents.poses.copy_from_slice(&agents.next);
    }
}
