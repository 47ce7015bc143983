//! A world as bytes. They hold the scene too, so a snapshot can be restored whatever has been edited since.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::agents::{Extras, Mind, Pose};
use super::bullets::Bullet;
use super::pointer::Pointer;
use super::setting::Script;
use super::stage::Cast;
use super::{AgentId, Life, NOBODY, SceneRenames, Stage, Start, World, scramble};
use crate::definition::{Error, Value};
use crate::diagnostic::catalogue::world as say;
use crate::engine::{self, seal, unseal};
use crate::world::geometry::{Point, point};
use crate::world::limits;

/// Flat lists of numbers, which take far less code to read and write than the structures that they stand for.
/// A change in their order needs a new [`World::SNAPSHOT_FORMAT`].
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    crowds: Vec<engine::Saved>,
    reals: Vec<f64>,
    wholes: Vec<u32>,
    /// The rest is not part of the hash.
    source: String,
    counts: Vec<(String, f64)>,
    /// The remainder of time; then the seed and the population that it was started with, or -1.
    settings: Vec<f64>,
}

fn damaged() -> Error {
    say::world_snapshot_damaged().into()
}

/// Reads a [`Saved`]'s numbers in the order they were written.
struct Tape<'s> {
    reals: std::slice::Iter<'s, f64>,
    wholes: std::slice::Iter<'s, u32>,
}

impl Tape<'_> {
    fn real(&mut self) -> Option<f64> {
        self.reals.next().copied().filter(|real| !real.is_nan())
    }

    fn point(&mut self) -> Option<Point> {
        Some(point(self.real()?, self.real()?)).filter(|at| at.length() < 1e13)
    }

    fn whole(&mut self) -> Option<u32> {
        self.wholes.next().copied()
    }

    fn below(&mut self, end: usize) -> Option<u32> {
        self.whole().filter(|&whole| (whole as usize) < end)
    }

    /// Written plus one, so that nobody takes a single byte.
    fn agent(&mut self, ids: usize) -> Option<AgentId> {
        Some(self.below(ids + 1)?.wrapping_sub(1))
    }
}

impl World {
    pub const SNAPSHOT_FORMAT: u8 = 1;

    fn state_now(&self) -> Result<Saved, Error> {
        let Stage { agents, pointer, bullets, steps, .. } = &self.stage;
        let mut saved = Saved::default();
        let Saved { reals, wholes, crowds, .. } = &mut saved;
        reals.try_reserve_exact(5 + 4 * agents.len() + 5 * bullets.len())?;
        wholes.try_reserve_exact(80 + 11 * agents.len() + 3 * bullets.len())?;
        reals.extend_from_slice(&[
            self.setting.scale,
            pointer.at.x(),
            pointer.at.y(),
            pointer.steering.x(),
            pointer.steering.y(),
        ]);
        let (is_held, is_attended) = (pointer.is_held.into(), pointer.is_attended.into());
        wholes.extend_from_slice(&[*steps, agents.len() as u32, is_held, is_attended, pointer.leg, pointer.rest]);
        for (crowd, cast) in self.crowds.iter().zip(&self.stage.casts) {
            crowds.push(crowd.save()?);
            wholes.push(cast.ids.len() as u32);
            for &agent in &cast.ids {
                wholes.push(agent << 1 | u32::from(agents.is_present(agent)));
                if agents.is_present(agent) {
                    let index = agent as usize;
                    let (Pose { at, heading }, mind, extras) =
                        (agents.poses[index], agents.minds[index], agents.extras[index]);
                    reals.extend_from_slice(&[at.x(), at.y(), mind.goal.x(), mind.goal.y()]);
                    let [target, sender] = [mind.target.wrapping_add(1), mind.sender.wrapping_add(1)];
                    let marks = u32::from(mind.waypoint) << 1 | u32::from(mind.is_lit);
                    wholes.extend_from_slice(&[heading[0].to_bits(), heading[1].to_bits(), target, sender, marks]);
                    let (speech, until) =
                        if extras.silent_at > *steps { (extras.speech, extras.silent_at) } else { (0, 0) };
                    wholes.extend_from_slice(&[extras.color, speech, until, extras.leaves_at]);
                }
            }
        }
        for Bullet { at, stride, damage, steps_left, shooter, group } in bullets {
            reals.extend_from_slice(&[at.x(), at.y(), stride.x(), stride.y(), *damage]);
            wholes.extend_from_slice(&[*steps_left, shooter.wrapping_add(1), *group]);
        }
        Ok(saved)
    }

    /// Stands for the whole simulated state, and is the same on every platform.
    pub fn hash(&self) -> Result<u64, Error> {
        let bytes = seal(World::SNAPSHOT_FORMAT, &self.state_now()?)?;
        let (words, rest) = bytes.as_chunks();
        let hash = words.iter().fold(0, |hash, word| scramble(hash ^ u64::from_le_bytes(*word)));
        Ok(rest.iter().fold(hash, |hash, &byte| scramble(hash ^ u64::from(byte))))
    }

    pub fn save(&self) -> Result<Vec<u8>, Error> {
        let Start { seed, counts, population } = self.start.clone();
        let settings = vec![self.remainder, seed.map_or(-1.0, f64::from), population.map_or(-1.0, f64::from)];
        seal(World::SNAPSHOT_FORMAT, &Saved { source: self.source().to_owned(), counts, settings, ..self.state_now()? })
    }

    /// Goes back to what `save` gave, and to the scene that it ran. Returns whether that is another than the present one.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<bool, Error> {
        let saved: Saved = unseal(World::SNAPSHOT_FORMAT, bytes)?;
        let is_other = saved.source != self.source();
        let script =
            if is_other { Script::new(Value::from_json(&saved.source)?)? } else { Rc::clone(&self.setting.script) };
        let mut tape = Tape { reals: saved.reals.iter(), wholes: saved.wholes.iter() };
        let (&[remainder, seed, population], Some(scale @ 1e-4..1e4)) = (&saved.settings[..], tape.real()) else {
            return Err(damaged());
        };
        let [seed, population] = [seed, population].map(|number| (number >= 0.0).then_some(number as u32));
        let mut world =
            World::vacant(self.setting_for(script, scale), Start { seed, counts: saved.counts, population });
        world.remainder = if (0.0..1e8).contains(&remainder) { remainder } else { 0.0 };
        world.read_stage(&mut tape).ok_or_else(damaged)?;
        world.restore_crowds(&saved.crowds)?;
        world.watch = std::mem::take(&mut self.watch);
        world.watch.forget_notices();
        *self = world;
        Ok(is_other)
    }

    /// Restores a snapshot under the present scene. If that is another than its own, `update`'s rules apply.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let script = Rc::clone(&self.setting.script);
        if !self.restore(bytes)? {
            return Ok(());
        }
        let groups = &self.scene().groups;
        if !groups.is_empty() && groups.iter().all(|group| script.compiled.scene.group(&group.name).is_err()) {
            return Err(say::snapshot_of_another_scene().into());
        }
        self.change_script(script, &SceneRenames::default())
    }

    /// `None` if anything is out of range.
    fn read_stage(&mut self, tape: &mut Tape) -> Option<()> {
        let (stage, groups) = (&mut self.stage, self.setting.kinds.len());
        let (at, steering) = (tape.point()?, tape.point()?);
        stage.steps = tape.whole()?;
        let ids = tape.below(limits::AGENTS * limits::GROUPS)? as usize;
        let (is_held, is_attended) = (tape.whole()? != 0, tape.whole()? != 0);
        stage.pointer = Pointer { at, steering, is_held, is_attended, leg: tape.whole()?, rest: tape.whole()? };
        stage.agents.grow(ids).ok()?;
        let mut is_taken = vec![false; ids];
        for group in 0..groups {
            let mut cast = Cast::default();
            for slot in 0..tape.whole()? {
                let entry = tape.below(ids * 2)?;
                (!std::mem::replace(&mut is_taken[entry as usize >> 1], true)).then_some(())?;
                cast.ids.push(entry >> 1);
                let mind = Mind { slot, group: group as u8, target: NOBODY, sender: NOBODY, ..Mind::default() };
                stage.agents.minds[entry as usize >> 1] = mind;
                if entry & 1 == 1 {
                    stage.read_agent(tape, entry >> 1, self.setting.compiled().texts.len())?;
                }
            }
            stage.casts.push(cast);
        }
        while let Some(steps_left) = tape.whole() {
            let (at, stride, damage) = (tape.point()?, tape.point()?, tape.real()?);
            let (shooter, group) = (tape.agent(ids)?, tape.below(groups)?);
            stage.bullets.push(Bullet { at, stride, damage, steps_left: steps_left.max(1), shooter, group });
        }
        stage.find_spare_ids();
        Some(())
    }

    fn restore_crowds(&mut self, crowds: &[engine::Saved]) -> Result<(), Error> {
        if crowds.len() != self.stage.casts.len() {
            return Err(damaged());
        }
        for (group, saved) in crowds.iter().enumerate() {
            self.crowds.push(self.new_crowd(group));
            // Under its own program a crowd enters nothing, so it needs no host.
            self.crowds[group].with(&mut engine::NoHost).restore(saved)?;
            let (crowd, ids) = (&self.crowds[group], &self.stage.casts[group].ids);
            if crowd.capacity() != ids.len() || (0..).zip(ids).any(|(slot, &agent)| crowd.has(slot) != self.has(agent))
            {
                return Err(damaged());
            }
        }
        self.stage.perceive(&self.setting, &mut self.crowds);
        Ok(())
    }
}

impl Stage {
    fn read_agent(&mut self, tape: &mut Tape, agent: AgentId, texts: usize) -> Option<()> {
        let (agents, index) = (&mut self.agents, agent as usize);
        let (at, goal) = (tape.point()?, tape.point()?);
        let heading = [f32::from_bits(tape.whole()?), f32::from_bits(tape.whole()?)];
        (Point::from(heading).length() < 2.0).then(|| agents.put(agent, Pose { at, heading }))?;
        let (target, sender, marks) = (tape.agent(agents.len())?, tape.agent(agents.len())?, tape.whole()?);
        let (waypoint, is_lit) = ((marks >> 1) as u16, marks & 1 == 1);
        agents.minds[index] = Mind { goal, target, sender, waypoint, is_lit, ..agents.minds[index] };
        let (color, speech) = (tape.whole()?, tape.below(texts.max(1))?);
        let silent_at = tape.whole().filter(|&step| step == 0 || texts > 0)?;
        agents.extras[index] = Extras { color, speech, silent_at, leaves_at: tape.whole()? };
        agents.lives[index] = Life::Alive;
        if agents.extras[index].leaves_at != 0 {
            self.leaving.push(agent);
        }
        Some(())
    }

    /// Lists the ids that no group holds.
    pub(super) fn find_spare_ids(&mut self) {
        let mut is_held = vec![false; self.agents.len()];
        for cast in &self.casts {
            cast.ids.iter().for_each(|&agent| is_held[agent as usize] = true);
        }
        self.spare_ids.clear();
        for agent in (0..is_held.len()).rev().filter(|&agent| !is_held[agent]) {
            self.spare_ids.push(agent as AgentId);
        }
    }
}
