//! Swapping the scene under running agents.

use std::rc::Rc;
use std::sync::Arc;

use super::agents::Pose;
use super::setting::Script;
use super::stage::Cast;
use super::{AgentId, Life, Setting, World};
use crate::definition::text::nfc;
use crate::definition::{Error, Path, Reader, Value};
use crate::diagnostic::catalogue::world as say;
use crate::engine::Renames;
use crate::world::limits;
use crate::world::scene::{UNLIMITED, each_entry};

/// Pairs of an old name and a new one.
#[derive(Clone, Debug, Default)]
pub struct SceneRenames {
    pub groups: Vec<(String, String)>,
    /// By the machine's new name.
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

impl World {
    /// Agents keep their places, and their states and values as in a crowd's update.
    /// A changed count adds or removes the difference.
    pub fn update(&mut self, document: Value, renames: &SceneRenames) -> Result<(), Error> {
        self.change_script(Script::new(document)?, renames)
    }

    pub(super) fn change_script(&mut self, script: Rc<Script>, renames: &SceneRenames) -> Result<(), Error> {
        let old = Rc::clone(&self.setting);
        let (before, after) = (&old.compiled().scene, &script.compiled.scene);
        // By new group: the old one that it continues, and how many agents it should have.
        let mut heritage: Vec<(Option<usize>, usize)> = Vec::new();
        for group in &after.groups {
            let forebear = before.groups.iter().position(|old| renames.group(&old.name) == group.name);
            let (present, planned) =
                forebear.map_or((0, 0), |old| (self.crowds[old].population(), before.groups[old].count));
            heritage.push((forebear, (present + group.count as usize).saturating_sub(planned as usize)));
        }
        if heritage.iter().map(|group| group.1).sum::<usize>() > limits::AGENTS {
            return Err(say::too_many_in_world().into());
        }
        self.start.counts.retain_mut(|(name, _)| {
            *name = renames.group(name).to_owned();
            after.groups.iter().any(|group| group.name == *name)
        });
        self.setting = self.setting_for(script, old.scale);
        self.regroup(&old, &heritage);
        self.refit_bodies(&old);
        for (group, &(_, count)) in heritage.iter().enumerate() {
            self.thin_out(group, count);
        }
        self.forget_the_absent();
        self.stage.perceive_afresh(&self.setting, &mut self.crowds);

        self.begin();
        self.swap_programs(renames);
        for (group, &(_, count)) in heritage.iter().enumerate() {
            let missing = count - self.crowds[group].population();
            if missing == 0 {
                continue;
            }
            match self.embody(group, missing, None) {
                Ok(()) => self.awaken(group, missing),
                Err(error) => self.fail(error),
            }
        }
        // An edit can bring an ended machine back; `perceive` marks those that still are.
        self.stage.agents.lives.iter_mut().filter(|life| **life == Life::Inert).for_each(|life| *life = Life::Alive);
        self.settle_everyone()
    }

    /// Puts the crowds in the new scene's order, and drops those of groups that have gone.
    fn regroup(&mut self, old: &Setting, heritage: &[(Option<usize>, usize)]) {
        let (mut crowds, mut casts) = (std::mem::take(&mut self.crowds), std::mem::take(&mut self.stage.casts));
        for (group, &(forebear, _)) in heritage.iter().enumerate() {
            let (mut crowd, mut cast) = (self.new_crowd(group), Cast::default());
            if let Some(forebear) = forebear {
                std::mem::swap(&mut crowd, &mut crowds[forebear]);
                std::mem::swap(&mut cast, &mut casts[forebear]);
            }
            cast.ids.iter().for_each(|&agent| self.stage.agents.minds[agent as usize].group = group as u8);
            self.crowds.push(crowd);
            self.stage.casts.push(cast);
        }
        for cast in &casts[..old.kinds.len()] {
            cast.ids.iter().for_each(|&agent| self.stage.agents.lives[agent as usize] = Life::Absent);
        }
        self.stage.find_spare_ids();
        self.stage.bullets.retain_mut(|bullet| {
            let heir = heritage.iter().position(|group| group.0 == Some(bullet.group as usize));
            heir.map(|group| bullet.group = group as u32).is_some()
        });
    }

    /// Moves bodies out of new walls, and finds what they are saying among the new texts.
    fn refit_bodies(&mut self, old: &Setting) {
        let agents = &mut self.stage.agents;
        for (group, cast) in self.stage.casts.iter().enumerate() {
            for &agent in &cast.ids {
                let pose = agents.poses[agent as usize];
                let at = self.setting.beside(group, pose.at);
                if at != pose.at {
                    agents.put(agent, Pose { at, ..pose });
                }
                let is_present = agents.is_present(agent);
                let extras = &mut agents.extras[agent as usize];
                let speech = (is_present && extras.silent_at > self.stage.steps).then_some(extras.speech);
                let kept = speech.and_then(|text| self.setting.compiled().texts.id(old.compiled().texts.name(text)));
                (extras.speech, extras.silent_at) = kept.map_or((0, 0), |text| (text, extras.silent_at));
            }
            self.setting.kinds[group].terrain.walls.take_work();
        }
        self.setting.sight.take_work();
    }

    /// Removes a group's last agents until it has no more than `count`.
    fn thin_out(&mut self, group: usize, count: usize) {
        for slot in (0..self.crowds[group].capacity()).rev() {
            if self.crowds[group].population() > count {
                let agent: AgentId = self.stage.casts[group].ids[slot];
                self.take_out(agent);
            }
        }
    }

    fn swap_programs(&mut self, renames: &SceneRenames) {
        let (setting, none) = (Rc::clone(&self.setting), Renames::default());
        let compiled = setting.compiled();
        for (group, own) in compiled.scene.groups.iter().enumerate() {
            let name = &compiled.scene.machines[own.machine].name;
            let inner = renames.within.iter().find(|pair| pair.0 == *name).map_or(&none, |pair| &pair.1);
            let (program, params) = (&compiled.programs[own.machine], self.scene_params(group));
            self.run(group, &mut |mut crowd| crowd.update(Arc::clone(program), inner, &params));
        }
    }
}
