//! The built-ins that give a value. They see the world as it was when the step began.

use super::call::{Call, NO_PLACE};
use super::{AgentId, Dice, NOBODY, Stage};
use crate::world::geometry::{self, Point, Rect};

#[inline(always)]
pub fn own_self(_: &mut Stage, call: &Call) -> AgentId {
    call.agent
}

#[inline(always)]
pub fn target(stage: &mut Stage, call: &Call) -> AgentId {
    stage.agents.minds[call.agent as usize].target
}

#[inline(always)]
pub fn player(stage: &mut Stage, _: &Call) -> AgentId {
    stage.player
}

#[inline(always)]
pub fn sender(stage: &mut Stage, call: &Call) -> AgentId {
    stage.agents.minds[call.agent as usize].sender
}

#[inline(always)]
pub fn nearest(stage: &mut Stage, call: &Call) -> AgentId {
    let radius = call.radius().unwrap_or(f64::INFINITY);
    let (here, mut best) = (call.here(stage), (f64::INFINITY, NOBODY));
    for group in call.groups() {
        let grid = stage.casts[group].grid(&stage.agents);
        stage.work += grid.nearest(stage.agents.query(here, radius), call.agent, &mut best);
    }
    best.1
}

#[inline(always)]
pub fn count(stage: &mut Stage, call: &Call) -> f64 {
    let (here, mut count) = (call.here(stage), 0u32);
    let own_group = stage.agents.minds[call.agent as usize].group as usize;
    for group in call.groups() {
        let cast = &mut stage.casts[group];
        let Some(radius) = call.radius() else {
            count += cast.living - u32::from(group == own_group && stage.agents.is_alive(call.agent));
            continue;
        };
        stage.work += cast.grid(&stage.agents).count(stage.agents.query(here, radius), call.agent, &mut count);
    }
    count.into()
}

#[inline(always)]
pub fn goal(stage: &mut Stage, call: &Call) -> Point {
    stage.agents.minds[call.agent as usize].goal
}

#[inline(always)]
pub fn pointer(stage: &mut Stage, _: &Call) -> Point {
    stage.pointer.at
}

#[inline(always)]
pub fn point(_: &mut Stage, call: &Call) -> Point {
    let at = geometry::point(call.number(0), call.number(1));
    // Kept small enough to square.
    if at.x().is_nan() || at.y().is_nan() { NO_PLACE } else { Rect::around(Point::ZERO, 1e12).clamp(at) }
}

/// Where no try succeeds, the agent's own place.
#[inline(always)]
pub fn random_point(stage: &mut Stage, call: &Call) -> Point {
    let (here, radius, terrain) = (call.here(stage), call.number(0), &call.kind.terrain);
    let (square, bounds) = (Rect::around(here, radius), terrain.walls.bounds);
    let area = Rect { min: bounds.clamp(square.min), max: bounds.clamp(square.max) };
    let mut dice = Dice::new(call.number(1).to_bits());
    for _ in 0..16 {
        let at = area.at(dice.roll(), dice.roll());
        if here.distance(at) <= radius && terrain.walls.is_free(at) && terrain.next_stop(here, at).is_some() {
            return at;
        }
    }
    here
}

fn route<'a>(call: &Call<'a>) -> &'a [Point] {
    &call.setting.arena.routes[call.site.index as usize].points
}

/// Moved out of walls, so that an agent can always arrive.
fn waypoint(call: &Call, index: usize) -> Point {
    call.kind.terrain.walls.nearest_free(route(call)[index % route(call).len()])
}

#[inline(always)]
pub fn random_waypoint(_: &mut Stage, call: &Call) -> Point {
    waypoint(call, (call.number(0) * route(call).len() as f64) as usize)
}

#[inline(always)]
pub fn next_waypoint(stage: &mut Stage, call: &Call) -> Point {
    let (here, mind) = (call.here(stage), &mut stage.agents.minds[call.agent as usize]);
    // The remembered index tells the visits apart on a route that passes a point twice.
    let mut index = usize::from(mind.waypoint);
    if waypoint(call, index) != mind.goal {
        let mut best = f64::INFINITY;
        for other in 0..route(call).len() {
            let at = waypoint(call, other);
            let distance = if at == mind.goal { -1.0 } else { here.distance(at) };
            if distance < best {
                (best, index) = (distance, other);
            }
        }
        stage.work += route(call).len() as u64;
    }
    index = (index + usize::from(waypoint(call, index) == mind.goal)) % route(call).len();
    if !stage.is_rehearsal {
        mind.waypoint = index as u16;
    }
    waypoint(call, index)
}

#[inline(always)]
pub fn distance(stage: &mut Stage, call: &Call) -> f64 {
    match call.place(stage) {
        Some(place) => call.here(stage).distance(place),
        None => f64::INFINITY,
    }
}

#[inline(always)]
pub fn sees(stage: &mut Stage, call: &Call) -> bool {
    let Some(place) = call.place(stage) else { return false };
    let pose = stage.agents.poses[call.agent as usize];
    // The allowance is for the rounding of a heading.
    let in_view =
        (place - pose.at).unit().is_none_or(|toward| toward.dot(pose.heading.into()) >= call.kind.view - 1e-6);
    in_view && call.setting.sight.is_clear(pose.at, place)
}

/// A place too near a wall for this body counts if the body can stand in sight of it, as near as its size allows.
#[inline(always)]
pub fn reachable(stage: &mut Stage, call: &Call) -> bool {
    let Some(place) = call.place(stage) else { return false };
    let terrain = &call.kind.terrain;
    let stand = terrain.walls.nearest_free(place);
    let is_close = stand.distance(place) <= call.kind.body.radius * 1.5 && call.setting.sight.is_clear(stand, place);
    is_close && terrain.next_stop(call.here(stage), stand).is_some()
}

#[inline(always)]
pub fn alive(stage: &mut Stage, call: &Call) -> bool {
    stage.agents.is_alive(call.other(stage))
}

#[inline(always)]
pub fn x(stage: &mut Stage, call: &Call) -> f64 {
    call.place(stage).map_or(0.0, |place| place.x())
}

#[inline(always)]
pub fn y(stage: &mut Stage, call: &Call) -> f64 {
    call.place(stage).map_or(0.0, |place| place.y())
}

#[inline(always)]
pub fn variable(stage: &mut Stage, call: &Call) -> f64 {
    let other = call.other(stage);
    if !stage.agents.is_alive(other) {
        return 0.0;
    }
    let mind = &stage.agents.minds[other as usize];
    let values = stage.casts[mind.group as usize].members.get(call.site.index as usize);
    values.and_then(|values| values.get(mind.slot as usize)).copied().unwrap_or(0.0)
}
