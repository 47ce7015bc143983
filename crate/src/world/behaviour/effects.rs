//! The built-ins that touch other agents. Each says what should happen, and the simulation does it.

use smallvec::SmallVec;

use super::call::Call;
use crate::definition::Scalar;
use crate::world::built_ins::RADIUS_LABEL;
use crate::world::geometry::Point;
use crate::world::state::{AgentId, Bullet, Environment, steps_in};
use crate::world::vocabulary::{SentField, Subject};

/// What a call comes to.
pub enum Effect<'a> {
    Send { to: SmallVec<[AgentId; 1]>, event: &'a str, fields: Vec<(&'a str, Scalar)> },
    Shoot(Bullet),
    Spawn { group: usize, at: Point },
}

pub fn send_to<'a>(env: &mut Environment, call: &Call<'a>) -> Option<Effect<'a>> {
    let sent = call.site.sends.as_ref()?;
    let (mut fields, mut radius) = (Vec::new(), f64::INFINITY);
    let mut next = usize::from(call.subject == Subject::Agent);
    for SentField { name, kind, quoted } in &sent.labels {
        let value = quoted.map(Scalar::Text).unwrap_or_else(|| {
            next += kind.width();
            Scalar::from_cells(*kind, [call.number(next - kind.width()), call.number(next - 1)])
        });
        if name == RADIUS_LABEL { radius = value.as_f64() } else { fields.push((&**name, value)) }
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
