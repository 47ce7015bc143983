//! Swapping the scene under running agents.

use std::sync::Arc;

use crate::definition::{Reader, Text, Value};
use crate::diagnostic::catalogue::world as say;
use crate::diagnostic::{Error, Path};
use crate::engine::Renames;
use crate::text::nfc;
use crate::world::limits;
use crate::world::scene::{UNLIMITED, each_entry};
use crate::world::simulation::{
    Simulation, add_bodies, end_for_everyone, forget_removed, remove_agent, share_texts, start_machines,
};
use crate::world::state::{AgentId, Document, Life, Pose, Roster, Setting};

/// What an edit renamed, as pairs of an old name and a new one.
#[derive(Clone, Debug, Default)]
pub struct SceneRenames {
    /// Of groups.
    pub groups: Vec<(String, String)>,
    /// Of states, variables and events, by their machine's new name.
    pub within: Vec<(String, Renames)>,
}

impl SceneRenames {
    /// Reads `{groups, machines, within}`. Agents belong to groups, so a machine's new name needs no telling.
    pub fn read(reader: &mut Reader, value: &Value, path: &Path) -> Option<SceneRenames> {
        let fields = reader.object(value, path, &["groups", "machines", "within"])?;
        let mut renames = SceneRenames::default();
        fields.optional("groups", reader, |reader, value, path| {
            each_entry(reader, value, path, UNLIMITED, &mut |reader, old, new, path| {
                renames.groups.extend(reader.name(new, path).map(|new| (nfc(old), new)));
            })
        });
        fields.optional("within", reader, |reader, value, path| {
            each_entry(reader, value, path, UNLIMITED, &mut |reader, machine, value, path| {
                renames.within.extend(Renames::read(reader, value, path).map(|inner| (nfc(machine), inner)));
            })
        });
        Some(renames)
    }

    fn group<'a>(&'a self, old: &'a str) -> &'a str {
        self.groups.iter().find(|pair| pair.0 == old).map_or(old, |pair| &pair.1)
    }
}

/// What becomes of one group of the new scene.
#[derive(Clone, Copy)]
struct Succession {
    /// The group of the old scene whose agents it takes over.
    old_group: Option<usize>,
    /// How many agents it should have.
    count: usize,
}

pub fn swap_scene(sim: &mut Simulation, document: Arc<Document>, renames: &SceneRenames) -> Result<(), Error> {
    let old = Arc::clone(&sim.setting);
    let (before, after) = (&old.compiled().scene, &document.compiled.scene);
    let mut successions: Vec<Succession> = Vec::new();
    for group in &after.groups {
        let old_group = before.groups.iter().position(|old| renames.group(&old.name) == group.name);
        let (present, planned) =
            old_group.map_or((0, 0), |old| (sim.crowds[old].population(), before.groups[old].count));
        let count = (present + group.count as usize).saturating_sub(planned as usize);
        successions.push(Succession { old_group, count });
    }
    if successions.iter().map(|group| group.count).sum::<usize>() > limits::AGENTS {
        return Err(say::too_many_in_world().into());
    }
    sim.start.counts.retain_mut(|(name, _)| {
        *name = renames.group(name).to_owned();
        after.groups.iter().any(|group| group.name == *name)
    });
    sim.setting = sim.setting.with(document, old.scale);
    regroup(sim, &old, &successions);
    refit_bodies(sim, &old);
    for (group, &Succession { count, .. }) in successions.iter().enumerate() {
        remove_surplus(sim, group, count);
    }
    forget_removed(sim);
    sim.env.reset_senses(&sim.setting, &mut sim.crowds);

    sim.begin();
    swap_programs(sim, renames);
    share_texts(sim);
    for (group, &Succession { count, .. }) in successions.iter().enumerate() {
        let missing = count - sim.crowds[group].population();
        if missing == 0 {
            continue;
        }
        match add_bodies(sim, group, missing, None) {
            Ok(()) => start_machines(sim, group, missing),
            Err(error) => sim.fail(error),
        }
    }
    // An edit can bring an ended machine back; `refresh_senses` marks those that still are.
    sim.env.agents.lives.iter_mut().filter(|life| **life == Life::Inactive).for_each(|life| *life = Life::Alive);
    end_for_everyone(sim)
}

/// Puts the crowds in the new scene's order, and drops those of groups that have gone.
fn regroup(sim: &mut Simulation, old: &Setting, successions: &[Succession]) {
    let (mut crowds, mut rosters) = (std::mem::take(&mut sim.crowds), std::mem::take(&mut sim.env.rosters));
    for (group, &Succession { old_group, .. }) in successions.iter().enumerate() {
        let (mut crowd, mut roster) = (sim.new_crowd(group), Roster::default());
        if let Some(old_group) = old_group {
            std::mem::swap(&mut crowd, &mut crowds[old_group]);
            std::mem::swap(&mut roster, &mut rosters[old_group]);
        }
        roster.ids.iter().for_each(|&agent| sim.env.agents.boards[agent as usize].group = group as u8);
        sim.crowds.push(crowd);
        sim.env.rosters.push(roster);
    }
    for roster in &rosters[..old.groups.len()] {
        roster.ids.iter().for_each(|&agent| sim.env.agents.lives[agent as usize] = Life::Absent);
    }
    sim.env.find_spare_ids();
    sim.env.bullets.retain_mut(|bullet| {
        let heir = successions.iter().position(|group| group.old_group == Some(bullet.group as usize));
        heir.map(|group| bullet.group = group as u32).is_some()
    });
}

/// Moves bodies out of new walls, and ends what they are saying if the edit has removed it.
fn refit_bodies(sim: &mut Simulation, old: &Setting) {
    let agents = &mut sim.env.agents;
    let is_dropped =
        |text: &Text| old.compiled().speeches.contains(text) && !sim.setting.compiled().speeches.contains(text);
    for (group, roster) in sim.env.rosters.iter().enumerate() {
        for &agent in &roster.ids {
            let pose = agents.poses[agent as usize];
            let at = sim.setting.fit_at(group, pose.at);
            if at != pose.at {
                agents.put(agent, Pose { at, ..pose });
            }
            let extras = &mut agents.extras[agent as usize];
            if extras.silent_at > sim.env.steps && is_dropped(&extras.speech) {
                extras.silent_at = 0;
            }
        }
        sim.setting.groups[group].terrain.walls.take_work();
    }
    sim.setting.sight.take_work();
}

/// Removes a group's last agents until it has no more than `count`.
fn remove_surplus(sim: &mut Simulation, group: usize, count: usize) {
    for crowd_id in (0..sim.crowds[group].capacity()).rev() {
        if sim.crowds[group].population() > count {
            let agent: AgentId = sim.env.rosters[group].ids[crowd_id];
            remove_agent(sim, agent);
        }
    }
}

fn swap_programs(sim: &mut Simulation, renames: &SceneRenames) {
    let (setting, none) = (Arc::clone(&sim.setting), Renames::default());
    let compiled = setting.compiled();
    for (group, own) in compiled.scene.groups.iter().enumerate() {
        let name = &compiled.scene.machines[own.machine].name;
        let inner = renames.within.iter().find(|pair| pair.0 == *name).map_or(&none, |pair| &pair.1);
        let (program, params) = (&compiled.programs[own.machine], sim.setting.params_of(group));
        sim.run(group, &mut |mut crowd| crowd.update(Arc::clone(program), inner, &params));
    }
}
