//! The built-ins by which an agent changes itself. Of several moves in one step, the last counts.

use super::agents::{Course, Pose};
use super::call::{Call, NO_PLACE};
use super::motion::turn;
use super::setting::Turning;
use super::{AgentId, NOBODY, STEP, STEPS_PER_SECOND, Stage};
use crate::world::geometry::{Point, greater, lesser};
use crate::world::limits::EXTENT;
use crate::world::space::way_to_flee;

const SPEECH_STEPS: u32 = 90;
/// Within this share of its radius, a fleeing body counts as touching a wall, though others jostle it.
const TOUCHING: f64 = 0.25;

#[inline(always)]
pub fn set_target(stage: &mut Stage, call: &Call) {
    let other = call.other(stage);
    stage.agents.minds[call.agent as usize].target = if stage.agents.is_present(other) { other } else { NOBODY };
}

#[inline(always)]
pub fn set_goal(stage: &mut Stage, call: &Call) {
    if let Some(place) = call.place(stage) {
        stage.agents.minds[call.agent as usize].goal = place;
    }
}

/// How far a speed goes in a step. NaN and what is negative go nowhere. No move is longer, which the grids count on.
#[inline(always)]
fn stride(stage: &mut Stage, speed: f64) -> f64 {
    let stride = greater(0.0, speed * STEP);
    if stride <= stage.longest_stride {
        return stride;
    }
    stage.longest_stride = lesser(stride, EXTENT);
    stage.longest_stride
}

/// Turns toward a unit vector, and gives the share of its speed at which the body can go that way.
/// It moves along that vector whatever its heading, so it can neither orbit its goal nor swing into a wall.
#[inline(always)]
fn steer(call: &Call, heading: Point, direction: Point) -> (Point, f64) {
    let turning = if call.is_plain { Turning::AtOnce } else { call.kind.turning };
    let turned = turn(turning, heading, direction);
    match turning {
        Turning::Limited(_) if turned.narrow() != direction.narrow() => {
            (turned, greater(0.0, direction.dot(turned.narrow().into())))
        }
        _ => (turned, 1.0),
    }
}

#[inline(always)]
fn go(stage: &mut Stage, call: &Call, heading: Point, to: Point, (destination, stride): (Point, f64)) {
    let at = if call.is_plain { call.bounds.clamp(to) } else { call.kind.terrain.walls.slide(call.here(stage), to) };
    stage.agents.next[call.agent as usize] = Pose { at, heading: heading.narrow() };
    if !call.is_plain && stage.keeps_courses || call.agent == stage.followed {
        keep_course(stage, call.agent, destination.x(), destination.y(), stride);
    }
}

/// Apart, and with plain numbers, so that a loop of moves prepares nothing for it.
#[inline(never)]
fn keep_course(stage: &mut Stage, agent: AgentId, x: f64, y: f64, stride: f64) {
    stage.agents.courses[agent as usize] = Course { destination: [x as f32, y as f32], give: (stride / 2.0) as f32 };
}

#[inline(always)]
fn heading(stage: &Stage, call: &Call) -> Point {
    stage.agents.poses[call.agent as usize].heading.into()
}

/// With no way there, it goes straight and gets as near as the walls let it.
#[inline(always)]
pub fn move_to(stage: &mut Stage, call: &Call) {
    let Some(place) = call.place(stage) else { return };
    let (here, mut heading) = (call.here(stage), heading(stage, call));
    let terrain = &call.kind.terrain;
    let destination = if call.is_plain { call.bounds.clamp(place) } else { terrain.walls.nearest_free(place) };
    let mut stop =
        if call.is_plain { destination } else { terrain.next_stop(here, destination).unwrap_or(destination) };
    let (distance, mut covered) = (here.distance(stop), 0.0);
    if distance > 1e-9 {
        let share;
        let direction = (stop - here) * (1.0 / distance);
        (heading, share) = steer(call, heading, direction);
        let stride = stride(stage, call.last(1)) * share;
        if stride < distance {
            (stop, covered) = (here + direction * stride, stride);
        }
    }
    go(stage, call, heading, stop, (destination, covered));
}

#[inline(always)]
pub fn move_from(stage: &mut Stage, call: &Call) {
    let Some(place) = call.place(stage) else { return };
    let (here, heading) = (call.here(stage), heading(stage, call));
    let mut direction = (here - place).unit().unwrap_or(heading);
    let (walls, reach) = (&call.kind.terrain.walls, call.kind.body.radius * TOUCHING);
    if !walls.is_roomy(here, reach) {
        let Some(way) = way_to_flee(walls, here, place, direction, reach) else {
            return go(stage, call, heading, here, (NO_PLACE, 0.0));
        };
        direction = way;
    }
    let (heading, share) = steer(call, heading, direction);
    let stride = stride(stage, call.last(1)) * share;
    go(stage, call, heading, here + direction * stride, (NO_PLACE, stride));
}

/// Along the heading that any `face` earlier in this step gave it.
#[inline(always)]
pub fn move_forward(stage: &mut Stage, call: &Call) {
    let heading = Point::from(stage.agents.next[call.agent as usize].heading);
    let stride = stride(stage, call.number(0).abs());
    let to = call.here(stage) + heading * stride.copysign(call.number(0));
    go(stage, call, heading, to, (NO_PLACE, stride));
}

#[inline(always)]
pub fn face(stage: &mut Stage, call: &Call) {
    let pose = stage.agents.poses[call.agent as usize];
    if let Some(direction) = call.place(stage).and_then(|place| (place - pose.at).unit()) {
        stage.agents.next[call.agent as usize].heading =
            turn(call.kind.turning, pose.heading.into(), direction).narrow();
    }
}

/// At the end of the first step that ends at least that long after this one. The earliest of several counts.
#[inline(always)]
pub fn despawn(stage: &mut Stage, call: &Call) {
    let wait = (call.number(0) * STEPS_PER_SECOND - 1e-6).ceil() as u32;
    let (due, leaves_at) =
        (stage.steps.saturating_add(wait).max(1), &mut stage.agents.extras[call.agent as usize].leaves_at);
    if *leaves_at == 0 {
        stage.leaving.push(call.agent);
    }
    if *leaves_at == 0 || due < *leaves_at {
        *leaves_at = due;
    }
}

#[inline(always)]
pub fn light(stage: &mut Stage, call: &Call) {
    stage.agents.minds[call.agent as usize].is_lit = call.number(0) != 0.0;
}

#[inline(always)]
pub fn color(stage: &mut Stage, call: &Call) {
    stage.agents.extras[call.agent as usize].color = call.site.index;
}

#[inline(always)]
pub fn say(stage: &mut Stage, call: &Call) {
    let extras = &mut stage.agents.extras[call.agent as usize];
    (extras.speech, extras.silent_at) = (call.site.index, stage.steps.saturating_add(SPEECH_STEPS));
}
