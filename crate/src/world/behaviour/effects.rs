//! The built-ins that touch other agents. Each says what should happen, and the simulation does it.

use smallvec::SmallVec;

use super::call::Call;
use crate::world::built_ins::RADIUS_LABEL;
use crate::world::geometry::Point;
use crate::world::state::{AgentId, Bullet, Environment, steps_in};
use crate::world::vocabulary::Subject;

/// What a call comes to.
pub enum Effect<'a> {
    Send { to: SmallVec<[AgentId; 1]>, event: &'a str, fields: Vec<(&'a str, f64)> },
    Shoot(Bullet),
    Spawn { group: usize, at: Point },
}

pub fn send_to<'a>(env: &mut Environment, call: &Call<'a>) -> Option<Effect<'a>> {
    let sent = call.site.sends.as_ref()?;
    let (mut fields, mut radius) = (Vec::new(), f64::INFINITY);
    for (index, label) in sent.labels.iter().enumerate() {
        let value = call.last(sent.labels.len() - index);
        if label == RADIUS_LABEL { radius = value } else { fields.push((&**label, value)) }
    }
    let here = call.here(env);
    let to = if call.subject == Subject::Agent {
        call.place(env).filter(|&there| here.distance(there) <= radius)?;
        SmallVec::from_buf([call.other(env)])
    } else {
        let mut others = env.living_within(call.groups(), here, radius);
        others.retain(|&other| other != call.agent);
        env.outbox.traffic += others.len();
        SmallVec::from_vec(others)
    };
    Some(Effect::Send { to, event: &sent.event, fields })
}

pub fn shoot<'a>(env: &mut Environment, call: &Call<'a>) -> Option<Effect<'a>> {
    let (at, aim, steps) = (call.here(env), call.place(env)?, steps_in(call.last(2)));
    let (stride, damage) = ((aim - at) * (1.0 / f64::from(steps)), call.last(1));
    let group = env.agents.boards[call.agent as usize].group.into();
    let damage = if damage.is_nan() { 0.0 } else { damage };
    Some(Effect::Shoot(Bullet { at, stride, damage, steps_left: steps, shooter: call.agent, group }))
}

pub fn spawn<'a>(env: &mut Environment, call: &Call<'a>) -> Option<Effect<'a>> {
    Some(Effect::Spawn { group: call.site.index as usize, at: call.here(env) })
}
