//! What agents and controls do to other agents: events, shots and spawns.

use std::sync::Arc;

use super::population::{add_bodies, start_machines};
use super::runner::Simulation;
use crate::definition::{Scalar, Variable};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::world as say;
use crate::engine::Address;
use crate::world::behaviour::{Call, Effect, Run, run_of};
use crate::world::geometry::Point;
use crate::world::limits;
use crate::world::scene::Groups;
use crate::world::state::{AgentId, NOBODY};

/// Runs the waiting effects in order of id, then those that they set off, until there are none.
pub fn apply_effects(sim: &mut Simulation) {
    let setting = Arc::clone(&sim.setting);
    let (mut round, mut cells, mut arguments) = (0, Vec::new(), Vec::new());
    while !sim.env.outbox.is_empty() && round < limits::MESSAGE_ROUNDS {
        for pending in sim.env.outbox.take_round() {
            if sim.env.outbox.is_over_limit() || sim.env.work > limits::SENSE_WORK || sim.budget.is_runaway() {
                break;
            }
            sim.budget.charge_reply(round);
            sim.env.outbox.arguments_of(pending).clone_into(&mut cells);
            arguments.clear();
            arguments.extend((0..cells.len() as u32).map(Address::shared));
            let (agent, site) = (pending.agent, &setting.compiled().sites[pending.site as usize]);
            let group = &setting.groups[usize::from(sim.env.agents.boards[agent as usize].group)];
            let call = Call { agent, cells: &cells, ..Call::new(&setting, group, site, &arguments) };
            if let Run::Effect(decide) = run_of(site)
                && let Some(effect) = decide(&mut sim.env, &call)
            {
                apply(sim, agent, effect);
            }
        }
        round += 1;
    }
    if sim.env.outbox.is_over_limit() {
        sim.fail(say::too_many_effects());
    } else if !sim.env.outbox.is_empty() {
        sim.fail(say::too_many_replies());
    }
    sim.env.outbox.clear();
}

fn apply(sim: &mut Simulation, agent: AgentId, effect: Effect) {
    match effect {
        Effect::Send { to, event, fields } => {
            for &other in &to {
                sim.deliver(agent, other, event, &fields);
            }
        }
        Effect::Shoot(_) if sim.env.bullets.len() >= limits::BULLETS => sim.fail(say::too_many_bullets()),
        Effect::Shoot(bullet) => sim.env.bullets.push(bullet),
        Effect::Spawn { group, .. } if is_full(sim, group) => {}
        Effect::Spawn { group, at } => match add_bodies(sim, group, 1, Some(at)) {
            Ok(()) => start_machines(sim, group, 1),
            Err(error) => sim.fail(error),
        },
    }
}

/// Whether the group is at its `limit`, which grows with the arena's area.
fn is_full(sim: &Simulation, group: usize) -> bool {
    let (population, scale) = (sim.crowds[group].population() as f64, sim.setting.scale);
    sim.scene().groups[group].limit.is_some_and(|limit| population >= (f64::from(limit) * scale * scale).round())
}

pub fn deliver_control(sim: &mut Simulation, index: usize) {
    let setting = Arc::clone(&sim.setting);
    let control = &setting.compiled().scene.controls[index];
    deliver_to_groups(sim, control.to, &control.event, &control.fields);
}

pub fn deliver_to_groups(sim: &mut Simulation, groups: Groups, event: &str, fields: &[Variable]) -> bool {
    let fields = &field_values(fields);
    let mut taken = false;
    for agent in sim.env.living_within(groups, Point::ZERO, f64::INFINITY) {
        taken |= sim.deliver(NOBODY, agent, event, fields);
    }
    taken
}

pub fn field_values(fields: &[Variable]) -> Vec<(&str, Scalar)> {
    fields.iter().map(|field| (&*field.name, field.value)).collect()
}

/// Ends an input that ran the machines of a few agents.
pub fn end_input(sim: &mut Simulation) -> Result<(), Error> {
    apply_effects(sim);
    sim.env.refresh_touched(&sim.setting, &sim.crowds);
    sim.end()
}

/// Ends a call that may have run any agent's machine.
pub fn end_for_everyone(sim: &mut Simulation) -> Result<(), Error> {
    apply_effects(sim);
    sim.env.agents.poses.copy_from_slice(&sim.env.agents.next);
    sim.env.reset_senses(&sim.setting, &mut sim.crowds);
    sim.env.touched.shrink_to_fit();
    sim.env.spare_ids.shrink_to_fit();
    sim.end()
}
