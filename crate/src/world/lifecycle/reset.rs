//! Starting a scene.

use std::sync::Arc;

use crate::definition::Value;
use crate::diagnostic::Error;
use crate::world::simulation::{Simulation, add_bodies, end_for_everyone, start_machines};
use crate::world::state::{Document, Life, Roster, Setting, Start};

/// Compiles a scene, with no agents yet.
pub fn load(document: Value) -> Result<Simulation, Error> {
    let mut sim = Simulation::empty(Setting::new(Document::new(document)?, 1.0), Start::default());
    sim.watch.followed = Some(0);
    add_missing_crowds(&mut sim);
    Ok(sim)
}

/// Starts the scene again at step 0, by default as it was started last.
pub fn reset(sim: &mut Simulation, start: Option<Start>) -> Result<(), Error> {
    let start = start.unwrap_or_else(|| sim.start.clone());
    let (counts, scale) = start.resolve(sim.scene())?;
    let mut fresh = Simulation::empty(sim.setting.with(Arc::clone(&sim.setting.document), scale), start);
    add_missing_crowds(&mut fresh);
    fresh.env.agents.grow(counts.iter().sum())?;
    fresh.env.find_spare_ids();
    // Every body is in place before any machine starts, so that the first group can sense the last.
    for (group, &count) in counts.iter().enumerate() {
        if fresh.setting.compiled().sites.iter().any(|site| site.spawns(group)) {
            fresh.crowds[group].expect_newcomers(count)?;
        }
        add_bodies(&mut fresh, group, count, None)?;
        expose_start_values(&mut fresh, group, count);
    }
    fresh.watch = std::mem::take(&mut sim.watch);
    *sim = fresh;
    sim.env.agents.lives.fill(Life::Alive);
    sim.env.find_player(&sim.setting);
    let route = sim.scene().pointer.route.map(|route| sim.setting.arena.routes[route].points[0]);
    let player = sim.env.agents.poses.get(sim.env.player as usize).map(|pose| pose.at);
    sim.env.pointer.at = route.or(player).unwrap_or(sim.setting.arena.size * 0.5);

    sim.begin();
    counts.iter().enumerate().for_each(|(group, &count)| start_machines(sim, group, count));
    end_for_everyone(sim)
}

fn add_missing_crowds(sim: &mut Simulation) {
    for group in sim.crowds.len()..sim.setting.groups.len() {
        sim.crowds.push(sim.new_crowd(group));
        sim.env.rosters.push(Roster::default());
        for (index, value) in sim.setting.params_of(group).into_iter().enumerate() {
            // The reader has checked the type.
            let _ = sim.set_param(group, index, value);
        }
    }
}

/// Lets others sense a group's start values before its machines have started.
fn expose_start_values(sim: &mut Simulation, group: usize, count: usize) {
    let compiled = sim.setting.compiled();
    let own = &compiled.scene.groups[group];
    let roster = &mut sim.env.rosters[group];
    roster.living = count as u32;
    for (name, &kind) in compiled.members.iter().zip(&compiled.member_kinds) {
        let declared = &compiled.scene.machines[own.machine].definition.vars;
        let value = own.vars.iter().chain(declared).find(|var| var.name == name);
        let value = value.filter(|var| var.value.kind().stands_for(kind));
        roster.members.push(value.map_or(Vec::new(), |var| var.value.cells()[..kind.width()].repeat(count)));
    }
}
