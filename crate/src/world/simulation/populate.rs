//! Starting a world, and adding agents to it.

use std::rc::Rc;

use super::agents::{Extras, Mind, Pose, lengthen};
use super::motion::GOLDEN_ANGLE;
use super::setting::Script;
use super::stage::Cast;
use super::{Dice, Life, NOBODY, STEPS_PER_SECOND, Setting, Stage, World, scramble};
use crate::compile::VariableId;
use crate::definition::text::nfc;
use crate::definition::{Error, Path, Reader, Scalar, Value};
use crate::diagnostic::catalogue::world as say;
use crate::engine::{Calls, Crowd};
use crate::world::geometry::{Point, Rect};
use crate::world::limits;
use crate::world::scene::{self, Scene, each_entry, whole};

/// What takes the place of a scene's own seed and counts.
#[derive(Clone, Debug, Default)]
pub struct Start {
    pub seed: Option<u32>,
    /// By the group's name. The arena is scaled to keep the density.
    pub counts: Vec<(String, f64)>,
    /// About this many agents in the scene's proportions, for groups that are not players or in `counts`.
    pub population: Option<u32>,
}

impl Start {
    pub fn read(reader: &mut Reader, value: &Value, path: &Path) -> Option<Start> {
        let fields = reader.object(value, path, &["seed", "counts", "population"])?;
        let mut counts = Vec::new();
        fields.optional("counts", reader, |reader, value, path| {
            each_entry(reader, value, path, (limits::GROUPS, say::counted_groups), &mut |reader, name, value, path| {
                counts.extend(whole(limits::AGENTS)(reader, value, path).map(|count| (nfc(name), count.into())));
            })
        });
        let seed = fields.optional("seed", reader, scene::seed);
        Some(Start { seed, counts, population: fields.optional("population", reader, whole(limits::AGENTS)) })
    }

    /// By group, with the arena's scale.
    fn resolve(&self, scene: &Scene) -> Result<(Vec<usize>, f64), Error> {
        let total = |players_too: bool| -> f64 {
            scene.groups.iter().filter(|group| players_too || !group.is_player).map(|it| f64::from(it.count)).sum()
        };
        let mut counts = Vec::new();
        for group in &scene.groups {
            counts.push(match self.population.or(scene.population) {
                Some(wanted) if !group.is_player && group.count > 0 => {
                    ((f64::from(group.count) * f64::from(wanted) / total(false)).round() as usize).max(1)
                }
                _ => group.count as usize,
            });
        }
        for (name, count) in &self.counts {
            counts[scene.group(name)?] = *count as usize;
        }
        let sum: usize = counts.iter().sum();
        if sum > limits::AGENTS {
            return Err(say::too_many_in_world().into());
        }
        Ok((counts, if sum > 0 && total(true) > 0.0 { (sum as f64 / total(true)).sqrt() } else { 1.0 }))
    }
}

impl World {
    /// Starts a scene.
    pub fn from_json(text: &str, start: Start) -> Result<World, Error> {
        let mut world = World::new(Value::from_json(text)?)?;
        world.reset(Some(start))?;
        Ok(world)
    }

    /// Compiles a scene, with no agents yet: set `watch`, then call `reset` or `restore`.
    pub fn new(document: Value) -> Result<World, Error> {
        let mut world = World::vacant(Setting::new(Script::new(document)?, 1.0), Start::default());
        world.watch.followed = Some(0);
        world.add_missing_crowds();
        Ok(world)
    }

    pub(super) fn vacant(setting: Rc<Setting>, start: Start) -> World {
        let stage = Stage { player: NOBODY, ..Stage::default() };
        let (crowds, watch, churn) = Default::default();
        World {
            setting,
            stage,
            crowds,
            start,
            remainder: 0.0,
            watch,
            churn,
            callers: vec![NOBODY; Calls::MOST],
            failure: None,
        }
    }

    fn add_missing_crowds(&mut self) {
        for group in self.crowds.len()..self.setting.kinds.len() {
            self.crowds.push(self.new_crowd(group));
            self.stage.casts.push(Cast::default());
            for (index, value) in (0..).zip(self.scene_params(group)) {
                // The reader has checked the type.
                let param = self.crowds[group].program().variable_handle(VariableId::Param(index));
                let _ = self.crowds[group].set(0, param, value);
            }
        }
    }

    /// The same setting if nothing in it differs, which keeps the paths that it has worked out.
    pub(super) fn setting_for(&self, script: Rc<Script>, scale: f64) -> Rc<Setting> {
        let is_same = Rc::ptr_eq(&script, &self.setting.script) && scale == self.setting.scale;
        if is_same { Rc::clone(&self.setting) } else { Setting::new(script, scale) }
    }

    /// Starts the scene again at step 0, by default as it was started last.
    pub fn reset(&mut self, start: Option<Start>) -> Result<(), Error> {
        let start = start.unwrap_or_else(|| self.start.clone());
        let (counts, scale) = start.resolve(self.scene())?;
        let mut fresh = World::vacant(self.setting_for(Rc::clone(&self.setting.script), scale), start);
        fresh.add_missing_crowds();
        fresh.stage.agents.grow(counts.iter().sum())?;
        fresh.stage.find_spare_ids();
        // Every body is in place before any machine starts, so that the first group can sense the last.
        for (group, &count) in counts.iter().enumerate() {
            if fresh.setting.compiled().sites.iter().any(|site| site.spawns(group)) {
                fresh.crowds[group].expect_newcomers(count)?;
            }
            fresh.embody(group, count, None)?;
            fresh.presume_started(group, count);
        }
        fresh.watch = std::mem::take(&mut self.watch);
        *self = fresh;
        self.stage.agents.lives.fill(Life::Alive);
        self.stage.find_player(&self.setting);
        let route = self.scene().pointer.route.map(|route| self.setting.arena.routes[route].points[0]);
        let player = self.stage.agents.poses.get(self.stage.player as usize).map(|pose| pose.at);
        self.stage.pointer.at = route.or(player).unwrap_or(self.setting.arena.size * 0.5);

        self.begin();
        counts.iter().enumerate().for_each(|(group, &count)| self.awaken(group, count));
        self.settle_everyone()
    }

    /// Ends a call that may have run any agent's machine.
    pub(super) fn settle_everyone(&mut self) -> Result<(), Error> {
        self.apply_effects();
        self.stage.agents.poses.copy_from_slice(&self.stage.agents.next);
        self.stage.perceive_afresh(&self.setting, &mut self.crowds);
        self.stage.touched.shrink_to_fit();
        self.stage.spare_ids.shrink_to_fit();
        self.end()
    }

    /// Lets others sense a group's start values before its machines have started.
    fn presume_started(&mut self, group: usize, count: usize) {
        let compiled = self.setting.compiled();
        let own = &compiled.scene.groups[group];
        let cast = &mut self.stage.casts[group];
        cast.living = count as u32;
        for name in compiled.members.iter() {
            let declared = &compiled.scene.machines[own.machine].definition.vars;
            let value = own.vars.iter().chain(declared).find(|var| var.name == name);
            cast.members.push(value.map_or(Vec::new(), |var| vec![var.value.as_f64(); count]));
        }
    }

    fn seed(&self) -> u64 {
        self.start.seed.unwrap_or(self.scene().seed).into()
    }

    /// An empty crowd, with its clock at the world's.
    pub(super) fn new_crowd(&self, group: usize) -> Crowd {
        let program = &self.setting.compiled().programs[self.scene().groups[group].machine];
        let mut crowd = Crowd::new(std::sync::Arc::clone(program), self.seed() | (group as u64) << 32);
        if self.stage.steps > 0 {
            // An empty crowd has nothing that could fail.
            let _ = crowd.tick(f64::from(self.stage.steps) / STEPS_PER_SECOND);
        }
        crowd
    }

    /// The values that the scene has for a group's params.
    pub(super) fn scene_params(&self, group: usize) -> Vec<Scalar> {
        let (scene, mut values) = (self.scene(), Vec::new());
        let own = &scene.groups[group];
        for param in &scene.machines[own.machine].definition.params {
            values.push(own.params.iter().find(|it| it.name == param.name).map_or(param.value, |it| it.value));
        }
        values
    }

    /// Gives bodies to the next agents of a group, at a point or else at its start. `awaken` must follow.
    pub(super) fn embody(&mut self, group: usize, count: usize, at: Option<Point>) -> Result<(), Error> {
        if self.population() + count > limits::AGENTS {
            return Err(say::too_many_in_world().into());
        }
        let (crowd, seed) = (&self.crowds[group], self.seed());
        let (stage, slots) = (&mut self.stage, crowd.capacity().max(crowd.population() + count));
        let known = stage.casts[group].ids.len();
        let mut fresh_id = stage.agents.len() as u32;
        stage.agents.grow(stage.agents.len() + slots.saturating_sub(known).saturating_sub(stage.spare_ids.len()))?;
        lengthen(&mut stage.casts[group].ids, slots, NOBODY)?;
        for id in &mut stage.casts[group].ids[known..] {
            *id = stage.spare_ids.pop().unwrap_or(fresh_id);
            fresh_id += u32::from(*id == fresh_id);
        }
        for (slot, rank) in crowd.next_ids().zip(crowd.population()..crowd.population() + count) {
            let agent = stage.casts[group].ids[slot as usize];
            let mut dice = Dice::new(scramble(seed << 32 | u64::from(stage.steps)) ^ scramble(agent.into()));
            let pose = start_pose(&self.setting, group, rank, at, &mut dice);
            stage.agents.put(agent, pose);
            let (goal, group) = (pose.at, group as u8);
            let index = agent as usize;
            stage.agents.minds[index] = Mind { goal, target: NOBODY, sender: NOBODY, slot, group, ..Mind::default() };
            (stage.agents.extras[index], stage.agents.lives[index]) = (Extras::default(), Life::Inert);
            stage.touched.push(agent);
        }
        self.setting.kinds[group].terrain.walls.take_work();
        self.setting.sight.take_work();
        Ok(())
    }

    /// Starts the machines of agents that `embody` has placed.
    pub(super) fn awaken(&mut self, group: usize, count: usize) {
        let mut vars = Vec::new();
        for var in &self.scene().groups[group].vars {
            vars.extend(self.crowds[group].program().variable_id(&var.name).map(|slot| (slot, var.value)));
        }
        self.run(group, &mut |mut crowd| crowd.add(count, &vars));
    }
}

/// For the agent that has `rank` others before it in its group.
fn start_pose(setting: &Setting, group: usize, rank: usize, at: Option<Point>, dice: &mut Dice) -> Pose {
    let (own, walls) = (&setting.compiled().scene.groups[group], &setting.kinds[group].terrain.walls);
    let heading = Point::at_angle(own.heading.unwrap_or(dice.roll() * 360.0)).narrow();
    let mut scatter = |area: Rect| {
        let mut at = area.at(dice.roll(), dice.roll());
        for _ in 0..16 {
            if walls.is_free(at) {
                break;
            }
            at = area.at(dice.roll(), dice.roll());
        }
        at
    };
    let beside = |at: Point| setting.beside(group, at);
    let at = match (at, &own.start) {
        (Some(at), _) => beside(at),
        (_, scene::Start::Anywhere) => walls.nearest_free(scatter(walls.bounds)),
        (_, scene::Start::Area(area)) => beside(scatter(area.scaled(setting.scale))),
        (_, scene::Start::Points(points)) => {
            // Latecomers stand round the point as seeds do in a sunflower.
            let place = (rank / points.len()) as f64;
            let out = if place == 0.0 { 0.0 } else { own.body.radius * 1.4 * (place + 1.5).sqrt() };
            let center = points[rank % points.len()] * setting.scale;
            let (first, wanted) = (beside(center), center + Point::at_angle(place * GOLDEN_ANGLE) * out);
            let free = walls.nearest_free(wanted);
            if walls.is_clear(first, free) { free } else { walls.slide(first, wanted) }
        }
    };
    Pose { at, heading }
}
