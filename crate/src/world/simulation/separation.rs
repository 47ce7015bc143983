//! How bodies keep apart.

use crate::world::geometry::Point;
use crate::world::limits;
use crate::world::space::Query;
use crate::world::state::{Environment, GroupSetting, Setting};

/// More than these add little to a push, and would make a dense crowd quadratic.
const NEIGHBOURS: usize = 8;
/// In degrees. Its multiples spread evenly round a circle.
pub const GOLDEN_ANGLE: f64 = 137.507_764;

/// Pushes overlapping bodies apart. Of two on their way to the same point only the farther yields, so they queue.
/// Any other push is held below the agent's own stride, so nobody can block it for good.
pub fn separate(env: &mut Environment, setting: &Setting) {
    for group in setting.separating {
        env.rosters[group].grid(&env.agents);
    }
    for group in setting.separating {
        let own = &setting.groups[group];
        for index in 0..env.rosters[group].ids.len() {
            let agent = env.rosters[group].ids[index];
            if env.agents.is_alive(agent) && env.work <= limits::SENSE_WORK {
                push_out(env, setting, own, agent);
            }
        }
    }
}

#[inline(always)]
fn push_out(env: &mut Environment, setting: &Setting, own: &GroupSetting, agent: u32) {
    let agents = &mut env.agents;
    let (here, course) = (agents.poses[agent as usize].at, agents.courses[agent as usize]);
    let left = |from: Point| (from - course.destination.into()).length_squared();
    let (mut queueing, mut jostling, mut met, own_left) = (Point::ZERO, Point::ZERO, 0, left(here));
    // These grids were filled in this step, so all who are in them are alive.
    let poses = &agents.poses[..];
    let place = |other: u32| Some(poses[other as usize].at);
    for group in setting.separating {
        let reach = own.body.radius + setting.groups[group].body.radius;
        // Every group gets a look, however many the others have had.
        let (mut near, most) = ([0; NEIGHBOURS], NEIGHBOURS.saturating_sub(met).max(1));
        let (work, count) = env.rosters[group].filled_grid().list(
            Query { center: here, radius: reach, place },
            agent,
            &mut near[..most],
        );
        (env.work, met) = (env.work + work, met + count);
        for &other in &near[..count] {
            let there = poses[other as usize].at;
            let distance = here.distance(there);
            let mut apart = (here - there) * (1.0 / distance);
            if distance <= 1e-9 {
                apart = Point::at_angle(f64::from(agent) * GOLDEN_ANGLE);
            }
            let push = apart * ((reach - distance) * own.body.separation / 2.0);
            // Which of these holds can't be predicted, so there is no branch.
            let [x, y] = agents.courses[other as usize].destination;
            let shares_way = (x == course.destination[0]) & (y == course.destination[1]);
            let is_ahead = (left(there) < own_left) | (left(there) == own_left) & (other < agent);
            jostling = jostling + push.or_zero(!shares_way);
            queueing = queueing + push.or_zero(shares_way & is_ahead);
        }
    }
    if met > 0 {
        let push = queueing + Point::ZERO.toward(jostling, course.max_push.into());
        let next = &mut agents.next[agent as usize].at;
        *next = own.terrain.walls.slide(here, *next + Point::ZERO.toward(push, own.body.radius));
        env.work += own.terrain.walls.take_work();
    }
}
