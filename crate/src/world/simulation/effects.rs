//! The built-ins that touch other agents. They wait for the end of the step, and then run in order of id.

use std::rc::Rc;

use super::bullets::Bullet;
use super::call::Call;
use super::host::Run;
use super::{AgentId, NOBODY, World, steps_in};
use crate::compile::Payload;
use crate::diagnostic::catalogue::world as say;
use crate::engine::Address;
use crate::world::built_ins::RADIUS_LABEL;
use crate::world::{Subject, limits};

#[derive(Debug, Default)]
pub struct Outbox {
    /// The agent in the high half and an index into `calls` in the low, to sort by.
    order: Vec<u64>,
    /// Each one's site, and the range of its arguments in `numbers`.
    calls: Vec<[u32; 3]>,
    numbers: Vec<f64>,
    /// Calls and deliveries so far in this step or input.
    pub traffic: usize,
}

impl Outbox {
    pub fn push(&mut self, site: u32, call: &Call) {
        // Long calls count for more, which keeps the memory bounded too.
        self.traffic += 1 + call.arguments.len() / 8;
        if self.traffic <= limits::MESSAGES {
            let start = self.numbers.len() as u32;
            (0..call.arguments.len()).for_each(|index| self.numbers.push(call.number(index)));
            self.order.push(u64::from(call.agent) << 32 | self.calls.len() as u64);
            self.calls.push([site, start, self.numbers.len() as u32]);
        }
    }

    fn clear(&mut self) {
        self.order.clear();
        self.calls.clear();
        self.numbers.clear();
    }
}

impl World {
    /// Runs the waiting effects, then those that they set off, until there are none.
    pub(super) fn apply_effects(&mut self) {
        let setting = Rc::clone(&self.setting);
        let mut rounds = 0;
        while !self.stage.outbox.order.is_empty() && rounds < limits::MESSAGE_ROUNDS {
            let mut order = std::mem::take(&mut self.stage.outbox.order);
            crate::compile::sort(&mut order);
            let (mut cells, mut arguments) = (Vec::new(), Vec::new());
            for key in order {
                if self.stage.outbox.traffic > limits::MESSAGES
                    || self.stage.work > limits::WORK
                    || self.churn.is_runaway()
                {
                    break;
                }
                self.churn.charge_reply(rounds);
                let (agent, [site, start, end]) =
                    ((key >> 32) as AgentId, self.stage.outbox.calls[key as u32 as usize]);
                cells.clear();
                arguments.clear();
                for index in start..end {
                    cells.push(self.stage.outbox.numbers[index as usize]);
                    arguments.push(Address::shared(index - start));
                }
                let kind = &setting.kinds[self.stage.agents.minds[agent as usize].group as usize];
                let site = &setting.compiled().sites[site as usize];
                if let Run::Effect(effect) = site.built_in.run {
                    effect(self, &Call { agent, cells: &cells, ..Call::new(&setting, kind, site, &arguments) });
                }
            }
            rounds += 1;
        }
        if self.stage.outbox.traffic > limits::MESSAGES {
            self.fail(say::too_many_effects());
        } else if !self.stage.outbox.order.is_empty() {
            self.fail(say::too_many_replies());
        }
        self.stage.outbox.clear();
    }

    /// Gives an event to an agent that is present, and returns whether a row took it.
    pub(super) fn deliver(&mut self, from: AgentId, to: AgentId, event: &str, fields: &[(&str, f64)]) -> bool {
        let mind = &mut self.stage.agents.minds[to as usize];
        let (group, slot) = (mind.group as usize, mind.slot);
        if from != NOBODY {
            mind.sender = from;
        }
        self.stage.touched.push(to);
        let program = self.crowds[group].program();
        let (event, mut payload, mut taken) = (program.event_id(event), Payload::new(), false);
        for &(name, value) in fields {
            if let Some(field) = program.fields.id(name) {
                payload.push((field, value));
            }
        }
        self.run(group, &mut |mut crowd| crowd.send(slot, event, &payload).map(|fired| taken = fired));
        taken
    }
}

pub fn send_to(world: &mut World, call: &Call) {
    let Some(message) = &call.site.message else { return };
    let (mut fields, mut radius) = (Vec::new(), f64::INFINITY);
    for (index, label) in message.labels.iter().enumerate() {
        let value = call.last(message.labels.len() - index);
        if label == RADIUS_LABEL { radius = value } else { fields.push((&**label, value)) }
    }
    let here = call.here(&world.stage);
    if call.subject == Subject::Agent {
        if call.place(&world.stage).is_some_and(|there| here.distance(there) <= radius) {
            world.deliver(call.agent, call.other(&world.stage), &message.event, &fields);
        }
        return;
    }
    for other in world.stage.living_within(call.groups(), here, radius) {
        if other != u64::from(call.agent) {
            world.stage.outbox.traffic += 1;
            world.deliver(call.agent, other as AgentId, &message.event, &fields);
        }
    }
}

pub fn shoot(world: &mut World, call: &Call) {
    let Some(aim) = call.place(&world.stage) else { return };
    if world.stage.bullets.len() >= limits::BULLETS {
        return world.fail(say::too_many_bullets());
    }
    let (at, steps) = (call.here(&world.stage), steps_in(call.last(2)));
    let (stride, damage) = ((aim - at) * (1.0 / f64::from(steps)), call.last(1));
    let group = world.stage.agents.minds[call.agent as usize].group.into();
    let damage = if damage.is_nan() { 0.0 } else { damage };
    world.stage.bullets.push(Bullet { at, stride, damage, steps_left: steps, shooter: call.agent, group });
}

pub fn spawn(world: &mut World, call: &Call) {
    let group = call.site.index as usize;
    let Some(limit) = call.setting.compiled().scene.groups[group].limit else { return world.spawn(group, call) };
    if (world.crowds[group].population() as f64) < (f64::from(limit) * call.setting.scale * call.setting.scale).round()
    {
        world.spawn(group, call);
    }
}

impl World {
    fn spawn(&mut self, group: usize, parent: &Call) {
        match self.embody(group, 1, Some(parent.here(&self.stage))) {
            Ok(()) => self.awaken(group, 1),
            Err(error) => self.fail(error),
        }
    }
}
