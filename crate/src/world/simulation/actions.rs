//! The built-ins by which an agent changes itself. Of several moves in one step, the last counts.

use super::agents::{Course, Pose};
use super::host::Call;
use super::motion::{escape_direction, turn};
use super::setting::Turning;
use super::{NOBODY, STEP, STEPS_PER_SECOND, Stage};
use crate::world::geometry::{Point, greater, lesser};
use crate::world::limits::EXTENT;

const SPEECH_STEPS: u32 = 90;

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

/// How far a speed goes in a step. NaN and what is negative go nowhere.
#[inline(always)]
fn stride(speed: f64) -> f64 {
    lesser(greater(0.0, speed * STEP), EXTENT)
}

/// Turns toward a unit vector, and gives the share of its speed at which the body can go that way.
/// It moves along that vector whatever its heading, so it can neither orbit its goal nor swing into a wall.
#[inline(always)]
fn steer(call: &Call, pose: &mut Pose, direction: Point) -> f64 {
    pose.heading = turn(call.kind.turning, pose.heading, direction);
    match call.kind.turning {
        Turning::Limited(_) if pose.heading != direction.narrow() => greater(0.0, direction.dot(pose.heading.into())),
        _ => 1.0,
    }
}

#[inline(always)]
fn go(stage: &mut Stage, call: &Call, pose: Pose, to: Point, course: Course) {
    let at = call.kind.terrain.walls.slide(pose.at, to);
    stage.agents.next[call.agent as usize] = Pose { at, ..pose };
    if stage.keeps_courses || call.agent == stage.followed {
        stage.agents.courses[call.agent as usize] = course;
    }
}

/// With no way there, it goes straight and gets as near as the walls let it.
#[inline(always)]
pub fn move_to(stage: &mut Stage, call: &Call) {
    let Some(place) = call.place(stage) else { return };
    let (terrain, mut pose) = (&*call.kind.terrain, stage.agents.poses[call.agent as usize]);
    let destination = terrain.walls.nearest_free(place);
    let stop = terrain.next_stop(pose.at, destination).unwrap_or(destination);
    let distance = pose.at.distance(stop);
    let (mut to, mut give) = (stop, 0.0);
    if distance > 1e-9 {
        let direction = (stop - pose.at) * (1.0 / distance);
        let stride = stride(call.last(1)) * steer(call, &mut pose, direction);
        if stride < distance {
            (to, give) = (pose.at + direction * stride, stride / 2.0);
        }
    }
    go(stage, call, pose, to, Course { destination: destination.narrow(), give: give as f32 });
}

#[inline(always)]
pub fn move_from(stage: &mut Stage, call: &Call) {
    let Some(place) = call.place(stage) else { return };
    let mut pose = stage.agents.poses[call.agent as usize];
    let away = (pose.at - place).unit().unwrap_or(pose.heading.into());
    let direction = escape_direction(call.kind, pose, away);
    let stride = stride(call.last(1)) * steer(call, &mut pose, direction);
    go(stage, call, pose, pose.at + direction * stride, Course { give: (stride / 2.0) as f32, ..Course::STANDING });
}

/// Along the heading that any `face` earlier in this step gave it.
#[inline(always)]
pub fn move_forward(stage: &mut Stage, call: &Call) {
    let pose = Pose { at: call.here(stage), heading: stage.agents.next[call.agent as usize].heading };
    let stride = stride(call.number(0).abs());
    let to = pose.at + Point::from(pose.heading) * stride.copysign(call.number(0));
    go(stage, call, pose, to, Course { give: (stride / 2.0) as f32, ..Course::STANDING });
}

#[inline(always)]
pub fn face(stage: &mut Stage, call: &Call) {
    let pose = stage.agents.poses[call.agent as usize];
    if let Some(direction) = call.place(stage).and_then(|place| (place - pose.at).unit()) {
        stage.agents.next[call.agent as usize].heading = turn(call.kind.turning, pose.heading, direction);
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
