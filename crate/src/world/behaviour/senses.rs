//! The built-ins that give a value. They see the world as it was when the step began.

use super::call::{Call, NO_PLACE};
use crate::definition::limits;
use crate::world::geometry::{self, Point, Rect};
use crate::world::state::{AgentId, CORNER_REACH, Environment, NOBODY, RandomStream};

const RANDOM_POINT_TRIES: usize = 16;

pub fn own_self(_: &mut Environment, call: &Call) -> AgentId {
    call.agent
}

pub fn target(env: &mut Environment, call: &Call) -> AgentId {
    env.agents.boards[call.agent as usize].target
}

pub fn player(env: &mut Environment, _: &Call) -> AgentId {
    env.player
}

pub fn sender(env: &mut Environment, call: &Call) -> AgentId {
    env.agents.boards[call.agent as usize].sender
}

#[inline(always)]
pub fn nearest(env: &mut Environment, call: &Call) -> AgentId {
    let radius = call.radius().unwrap_or(f64::INFINITY);
    let (here, mut best) = (call.here(env), (f64::INFINITY, NOBODY));
    for group in call.groups() {
        let grid = env.rosters[group].grid(&env.agents);
        env.work += grid.nearest(env.agents.query(here, radius), call.agent, &mut best);
    }
    best.1
}

#[inline(always)]
pub fn count(env: &mut Environment, call: &Call) -> f64 {
    let (here, mut count) = (call.here(env), 0u32);
    let own_group = env.agents.boards[call.agent as usize].group as usize;
    for group in call.groups() {
        let roster = &mut env.rosters[group];
        let Some(radius) = call.radius() else {
            count += roster.living - u32::from(group == own_group && env.agents.is_alive(call.agent));
            continue;
        };
        env.work += roster.grid(&env.agents).count(env.agents.query(here, radius), call.agent, &mut count);
    }
    count.into()
}

pub fn goal(env: &mut Environment, call: &Call) -> Point {
    env.agents.boards[call.agent as usize].goal
}

pub fn pointer(env: &mut Environment, _: &Call) -> Point {
    env.pointer.at
}

pub fn point(_: &mut Environment, call: &Call) -> Point {
    let at = geometry::point(call.number(0), call.number(1));
    // Kept small enough to square.
    if at.x().is_nan() || at.y().is_nan() { NO_PLACE } else { Rect::around(Point::ZERO, limits::COORDINATE).clamp(at) }
}

/// Gives the agent's own place if no try finds a point that it can reach.
pub fn random_point(env: &mut Environment, call: &Call) -> Point {
    let (here, radius, terrain) = (call.here(env), call.number(0), &call.group.terrain);
    let (square, bounds) = (Rect::around(here, radius), terrain.walls.bounds);
    let area = Rect { min: bounds.clamp(square.min), max: bounds.clamp(square.max) };
    let mut random = RandomStream::new(call.number(1).to_bits());
    for _ in 0..RANDOM_POINT_TRIES {
        let at = area.at(random.draw(), random.draw());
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
    call.group.terrain.walls.nearest_free(route(call)[index % route(call).len()])
}

pub fn random_waypoint(_: &mut Environment, call: &Call) -> Point {
    waypoint(call, (call.number(0) * route(call).len() as f64) as usize)
}

pub fn next_waypoint(env: &mut Environment, call: &Call) -> Point {
    let (here, board) = (call.here(env), &mut env.agents.boards[call.agent as usize]);
    // The remembered index tells the visits apart on a route that passes a point twice.
    let mut index = usize::from(board.waypoint);
    if waypoint(call, index) != board.goal {
        let mut best = f64::INFINITY;
        for other in 0..route(call).len() {
            let at = waypoint(call, other);
            let distance = if at == board.goal { -1.0 } else { here.distance(at) };
            if distance < best {
                (best, index) = (distance, other);
            }
        }
        env.work += route(call).len() as u64;
    }
    index = (index + usize::from(waypoint(call, index) == board.goal)) % route(call).len();
    if !env.is_dry_run {
        board.waypoint = index as u16;
    }
    waypoint(call, index)
}

#[inline(always)]
pub fn distance(env: &mut Environment, call: &Call) -> f64 {
    match call.place(env) {
        Some(place) => call.here(env).distance(place),
        None => f64::INFINITY,
    }
}

pub fn sees(env: &mut Environment, call: &Call) -> bool {
    let Some(place) = call.place(env) else { return false };
    let pose = env.agents.poses[call.agent as usize];
    // The allowance is for the rounding of a heading.
    let in_view =
        (place - pose.at).unit().is_none_or(|toward| toward.dot(pose.heading.into()) >= call.group.view - 1e-6);
    in_view && call.setting.sight.is_clear(pose.at, place)
}

/// A place too near a wall for this body counts if the body can stand in sight of it, as near as its size allows.
pub fn reachable(env: &mut Environment, call: &Call) -> bool {
    let Some(place) = call.place(env) else { return false };
    let terrain = &call.group.terrain;
    let stand = terrain.walls.nearest_free(place);
    let is_close =
        stand.distance(place) <= call.group.body.radius * CORNER_REACH && call.setting.sight.is_clear(stand, place);
    is_close && terrain.next_stop(call.here(env), stand).is_some()
}

pub fn alive(env: &mut Environment, call: &Call) -> bool {
    env.agents.is_alive(call.other(env))
}

pub fn x(env: &mut Environment, call: &Call) -> f64 {
    call.place(env).map_or(0.0, |place| place.x())
}

pub fn y(env: &mut Environment, call: &Call) -> f64 {
    call.place(env).map_or(0.0, |place| place.y())
}

pub fn variable(env: &mut Environment, call: &Call) -> f64 {
    member(env, call, 1).map_or(0.0, |cells| cells[0])
}

pub fn place_variable(env: &mut Environment, call: &Call) -> Point {
    member(env, call, 2).map_or(NO_PLACE, |cells| geometry::point(cells[0], cells[1]))
}

/// The cells of another agent's variable.
#[inline(always)]
fn member<'e>(env: &'e Environment, call: &Call, width: usize) -> Option<&'e [f64]> {
    let other = Some(call.other(env)).filter(|&other| env.agents.is_alive(other))?;
    let board = &env.agents.boards[other as usize];
    let first = board.crowd_id as usize * width;
    env.rosters[board.group as usize].members.get(call.site.index as usize)?.get(first..first + width)
}
