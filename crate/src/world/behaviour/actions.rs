//! The built-ins by which an agent changes itself. Of several moves in one step, the last counts.

use super::call::{Call, NO_PLACE};
use crate::definition::Text;
use crate::world::geometry::{Point, greater, lesser, point};
use crate::world::limits::EXTENT;
use crate::world::space::way_to_flee;
use crate::world::state::{AgentId, Course, Environment, NOBODY, Pose, STEP, STEPS_PER_SECOND, Turning};

/// A second and a half.
const SPEECH_STEPS: u32 = 90;
/// Within this share of its radius, a fleeing body counts as touching a wall, though others jostle it.
const TOUCHING: f64 = 0.25;

pub fn set_target(env: &mut Environment, call: &Call) {
    let other = call.other(env);
    env.agents.boards[call.agent as usize].target = if env.agents.is_present(other) { other } else { NOBODY };
}

pub fn set_sender(env: &mut Environment, call: &Call) {
    let other = call.other(env);
    env.agents.boards[call.agent as usize].sender = if env.agents.is_present(other) { other } else { NOBODY };
}

pub fn set_goal(env: &mut Environment, call: &Call) {
    if let Some(place) = call.place(env) {
        env.agents.boards[call.agent as usize].goal = place;
    }
}

/// How far a speed goes in a step. NaN and what is negative go nowhere. No move is longer, which the grids count on.
#[inline(always)]
fn stride(env: &mut Environment, speed: f64) -> f64 {
    let stride = greater(0.0, speed * STEP);
    if stride <= env.longest_stride {
        return stride;
    }
    env.longest_stride = lesser(stride, EXTENT);
    env.longest_stride
}

/// The heading after one step of turning toward a unit vector.
#[inline(always)]
fn turn(turning: Turning, from: Point, direction: Point) -> Point {
    match turning {
        Turning::Never => from,
        Turning::Limited(most) if from.dot(direction) < most.x() => {
            let turned = from.turned(if from.cross(direction) < 0.0 { point(most.x(), -most.y()) } else { most });
            turned.unit().unwrap_or(direction)
        }
        _ => direction,
    }
}

/// Turns toward a unit vector, and gives the share of its speed at which the body can go that way.
/// It moves along that vector whatever its heading, so it can neither orbit its goal nor swing into a wall.
#[inline(always)]
fn steer(call: &Call, heading: Point, direction: Point) -> (Point, f64) {
    let turning = if call.is_plain { Turning::AtOnce } else { call.group.turning };
    let turned = turn(turning, heading, direction);
    match turning {
        Turning::Limited(_) if turned.narrow() != direction.narrow() => {
            (turned, greater(0.0, direction.dot(turned.narrow().into())))
        }
        _ => (turned, 1.0),
    }
}

#[inline(always)]
fn go(env: &mut Environment, call: &Call, heading: Point, to: Point, (destination, stride): (Point, f64)) {
    let at = if call.is_plain { call.bounds.clamp(to) } else { call.group.terrain.walls.slide(call.here(env), to) };
    env.agents.next[call.agent as usize] = Pose { at, heading: heading.narrow() };
    if !call.is_plain && env.keeps_courses || call.agent == env.followed {
        keep_course(env, call.agent, destination.x(), destination.y(), stride);
    }
}

/// Seldom called. Inlined, or given a `Point`, it would make the loop of moves keep its values in memory.
#[inline(never)]
fn keep_course(env: &mut Environment, agent: AgentId, x: f64, y: f64, stride: f64) {
    env.agents.courses[agent as usize] = Course { destination: [x as f32, y as f32], max_push: (stride / 2.0) as f32 };
}

#[inline(always)]
fn heading(env: &Environment, call: &Call) -> Point {
    env.agents.poses[call.agent as usize].heading.into()
}

/// With no way there, it goes straight and gets as near as the walls let it.
#[inline(always)]
pub fn move_to(env: &mut Environment, call: &Call) {
    let Some(place) = call.place(env) else { return };
    let (here, mut heading) = (call.here(env), heading(env, call));
    let terrain = &call.group.terrain;
    let destination = if call.is_plain { call.bounds.clamp(place) } else { terrain.walls.nearest_free(place) };
    let mut stop =
        if call.is_plain { destination } else { terrain.next_stop(here, destination).unwrap_or(destination) };
    let (distance, mut covered) = (here.distance(stop), 0.0);
    if distance > 1e-9 {
        let share;
        let direction = (stop - here) * (1.0 / distance);
        (heading, share) = steer(call, heading, direction);
        let stride = stride(env, call.last(1)) * share;
        if stride < distance {
            (stop, covered) = (here + direction * stride, stride);
        }
    }
    go(env, call, heading, stop, (destination, covered));
}

#[inline(always)]
pub fn move_from(env: &mut Environment, call: &Call) {
    let Some(place) = call.place(env) else { return };
    let (here, heading) = (call.here(env), heading(env, call));
    let mut direction = (here - place).unit().unwrap_or(heading);
    let (walls, reach) = (&call.group.terrain.walls, call.group.body.radius * TOUCHING);
    if !walls.is_roomy(here, reach) {
        let Some(way) = way_to_flee(walls, here, place, direction, reach) else {
            return go(env, call, heading, here, (NO_PLACE, 0.0));
        };
        direction = way;
    }
    let (heading, share) = steer(call, heading, direction);
    let stride = stride(env, call.last(1)) * share;
    go(env, call, heading, here + direction * stride, (NO_PLACE, stride));
}

/// Along the heading that any `face` earlier in this step gave it.
#[inline(always)]
pub fn move_forward(env: &mut Environment, call: &Call) {
    let heading = Point::from(env.agents.next[call.agent as usize].heading);
    let stride = stride(env, call.number(0).abs());
    let to = call.here(env) + heading * stride.copysign(call.number(0));
    go(env, call, heading, to, (NO_PLACE, stride));
}

pub fn face(env: &mut Environment, call: &Call) {
    let pose = env.agents.poses[call.agent as usize];
    if let Some(direction) = call.place(env).and_then(|place| (place - pose.at).unit()) {
        env.agents.next[call.agent as usize].heading =
            turn(call.group.turning, pose.heading.into(), direction).narrow();
    }
}

/// At the end of the first step that ends at least that long after this one. The earliest of several counts.
pub fn despawn(env: &mut Environment, call: &Call) {
    let wait = (call.number(0) * STEPS_PER_SECOND - 1e-6).ceil() as u32;
    let (due, despawns_at) =
        (env.steps.saturating_add(wait).max(1), &mut env.agents.extras[call.agent as usize].despawns_at);
    if *despawns_at == 0 {
        env.despawning.push(call.agent);
    }
    if *despawns_at == 0 || due < *despawns_at {
        *despawns_at = due;
    }
}

pub fn light(env: &mut Environment, call: &Call) {
    env.agents.boards[call.agent as usize].is_lit = call.number(0) != 0.0;
}

pub fn color(env: &mut Environment, call: &Call) {
    env.agents.extras[call.agent as usize].color = call.site.index;
}

pub fn say(env: &mut Environment, call: &Call) {
    let speech = if call.arguments.is_empty() { call.site.quoted } else { Text::from_f64(call.number(0)) };
    let extras = &mut env.agents.extras[call.agent as usize];
    (extras.speech, extras.silent_at) = (speech, env.steps.saturating_add(SPEECH_STEPS));
}
