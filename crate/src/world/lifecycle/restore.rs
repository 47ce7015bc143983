//! Takes up a snapshot, whose every number is checked first.

use std::ops::Range;
use std::sync::Arc;

use super::save::{FORMAT, OTHER_SPEECH, Saved, unpack};
use super::update::{SceneRenames, swap_scene};
use crate::definition::{Text, Value};
use crate::diagnostic::Error;
use crate::diagnostic::catalogue::world as say;
use crate::engine::{self, unseal};
use crate::world::geometry::{Point, point};
use crate::world::limits;
use crate::world::simulation::{Simulation, share_texts};
use crate::world::state::{
    AgentId, Blackboard, Bullet, Document, Environment, Extras, Life, NOBODY, Pointer, Pose, Roster, Start,
};

// Well beyond what a run can reach, and small enough that no sum or square overflows.
const FARTHEST: f64 = 1e13;
const SCALES: Range<f64> = 1e-4..1e4;
const REMAINDERS: Range<f64> = 0.0..1e8;

fn damaged() -> Error {
    say::world_snapshot_damaged().into()
}

/// Reads a [`Saved`]'s numbers in the order they were written.
struct Cursor<'s> {
    reals: std::slice::Iter<'s, f64>,
    wholes: std::slice::Iter<'s, u32>,
}

impl Cursor<'_> {
    fn real(&mut self) -> Option<f64> {
        self.reals.next().copied().filter(|real| !real.is_nan())
    }

    fn point(&mut self) -> Option<Point> {
        Some(point(self.real()?, self.real()?)).filter(|at| at.length() < FARTHEST)
    }

    fn whole(&mut self) -> Option<u32> {
        self.wholes.next().copied()
    }

    fn below(&mut self, end: usize) -> Option<u32> {
        self.whole().filter(|&whole| (whole as usize) < end)
    }

    fn speech(&mut self, quoted: &[Text]) -> Option<Text> {
        match self.whole()? {
            OTHER_SPEECH => {
                Some(Text::from_f64(f64::from_bits(u64::from(self.whole()?) | u64::from(self.whole()?) << 32)))
            }
            0 if quoted.is_empty() => Some(Text::default()),
            index => quoted.get(index as usize).copied(),
        }
    }

    /// Written plus one, so that nobody takes a single byte.
    fn agent(&mut self, ids: usize) -> Option<AgentId> {
        Some(self.below(ids + 1)?.wrapping_sub(1))
    }
}

/// Goes back to what `save` gave, and to the scene that it ran. Returns whether that is another than the present one.
pub fn restore(sim: &mut Simulation, bytes: &[u8]) -> Result<bool, Error> {
    let saved: Saved = unseal(FORMAT, bytes)?;
    let is_other = saved.source != sim.setting.document.source();
    let document =
        if is_other { Document::new(Value::from_json(&saved.source)?)? } else { Arc::clone(&sim.setting.document) };
    let mut cursor = Cursor { reals: saved.reals.iter(), wholes: saved.wholes.iter() };
    let (&[remainder, seed, population], Some(scale)) =
        (&saved.settings[..], cursor.real().filter(|it| SCALES.contains(it)))
    else {
        return Err(damaged());
    };
    let [seed, population] = [seed, population].map(|number| (number >= 0.0).then_some(number as u32));
    let mut restored =
        Simulation::empty(sim.setting.with(document, scale), Start { seed, counts: saved.counts, population });
    restored.remainder = if REMAINDERS.contains(&remainder) { remainder } else { 0.0 };
    read_environment(&mut restored, &mut cursor).ok_or_else(damaged)?;
    restore_crowds(&mut restored, &saved.crowds)?;
    restored.watch = std::mem::take(&mut sim.watch);
    restored.watch.forget_notices();
    *sim = restored;
    Ok(is_other)
}

/// Restores a snapshot under the present scene. If that is another than its own, `update`'s rules apply.
pub fn resume(sim: &mut Simulation, bytes: &[u8]) -> Result<(), Error> {
    let document = Arc::clone(&sim.setting.document);
    if !restore(sim, bytes)? {
        return Ok(());
    }
    let groups = &sim.scene().groups;
    if !groups.is_empty() && groups.iter().all(|group| document.compiled.scene.group(&group.name).is_err()) {
        return Err(say::snapshot_of_another_scene().into());
    }
    swap_scene(sim, document, &SceneRenames::default())
}

/// `None` if anything is out of range.
fn read_environment(sim: &mut Simulation, cursor: &mut Cursor) -> Option<()> {
    let (env, groups) = (&mut sim.env, sim.setting.groups.len());
    let (at, steering) = (cursor.point()?, cursor.point()?);
    env.steps = cursor.whole()?;
    let ids = cursor.below(limits::AGENTS * limits::GROUPS)? as usize;
    let (is_held, is_taken_over) = (cursor.whole()? != 0, cursor.whole()? != 0);
    env.pointer = Pointer { at, steering, is_held, is_taken_over, leg: cursor.whole()?, rest: cursor.whole()? };
    env.agents.grow(ids).ok()?;
    let mut is_taken = vec![false; ids];
    for group in 0..groups {
        let mut roster = Roster::default();
        for crowd_id in 0..cursor.whole()? {
            let (agent, is_present) = unpack(cursor.below(ids * 2)?);
            if std::mem::replace(&mut is_taken[agent as usize], true) {
                return None;
            }
            roster.ids.push(agent);
            let board =
                Blackboard { crowd_id, group: group as u8, target: NOBODY, sender: NOBODY, ..Blackboard::default() };
            env.agents.boards[agent as usize] = board;
            if is_present {
                read_agent(env, cursor, agent, &sim.setting.compiled().speeches)?;
            }
        }
        env.rosters.push(roster);
    }
    while let Some(steps_left) = cursor.whole() {
        let (at, stride, damage) = (cursor.point()?, cursor.point()?, cursor.real()?);
        let (shooter, group) = (cursor.agent(ids)?, cursor.below(groups)?);
        env.bullets.push(Bullet { at, stride, damage, steps_left: steps_left.max(1), shooter, group });
    }
    env.find_spare_ids();
    Some(())
}

fn restore_crowds(sim: &mut Simulation, crowds: &[engine::Saved]) -> Result<(), Error> {
    if crowds.len() != sim.env.rosters.len() {
        return Err(damaged());
    }
    for (group, saved) in crowds.iter().enumerate() {
        sim.crowds.push(sim.new_crowd(group));
        // Under its own program a crowd enters nothing, so it needs no host.
        sim.crowds[group].with(&mut engine::NoHost).restore(saved)?;
        let (crowd, ids) = (&sim.crowds[group], &sim.env.rosters[group].ids);
        if crowd.capacity() != ids.len()
            || (0..).zip(ids).any(|(crowd_id, &agent)| crowd.has(crowd_id) != sim.env.agents.is_present(agent))
        {
            return Err(damaged());
        }
    }
    share_texts(sim);
    sim.env.refresh_senses(&sim.setting, &mut sim.crowds);
    Ok(())
}

fn read_agent(env: &mut Environment, cursor: &mut Cursor, agent: AgentId, speeches: &[Text]) -> Option<()> {
    let (agents, index) = (&mut env.agents, agent as usize);
    let (at, goal) = (cursor.point()?, cursor.point()?);
    let heading = [f32::from_bits(cursor.whole()?), f32::from_bits(cursor.whole()?)];
    (Point::from(heading).length() < 2.0).then(|| agents.put(agent, Pose { at, heading }))?;
    let (target, sender, marks) = (cursor.agent(agents.len())?, cursor.agent(agents.len())?, cursor.whole()?);
    let (waypoint, is_lit) = unpack(marks);
    agents.boards[index] =
        Blackboard { goal, target, sender, waypoint: waypoint as u16, is_lit, ..agents.boards[index] };
    let (color, speech, silent_at) = (cursor.whole()?, cursor.speech(speeches)?, cursor.whole()?);
    agents.extras[index] = Extras { color, speech, silent_at, despawns_at: cursor.whole()? };
    agents.lives[index] = Life::Alive;
    if agents.extras[index].despawns_at != 0 {
        env.despawning.push(agent);
    }
    Some(())
}
