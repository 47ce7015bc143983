//! A world as bytes. They hold the scene too, so a snapshot can be restored whatever has been edited since.

use serde::{Deserialize, Serialize};

use crate::definition::Text;
use crate::diagnostic::Error;
use crate::engine::random::scramble;
use crate::engine::{self, seal};
use crate::world::limits;
use crate::world::simulation::Simulation;
use crate::world::state::{Bullet, Environment, Pose, Start};

pub const FORMAT: u8 = 1;
pub const OTHER_SPEECH: u32 = u32::MAX;

/// Flat lists of numbers, which take far less code to read and write than the pub structures that they stand for.
/// A change in their order needs a new [`FORMAT`].
#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    pub crowds: Vec<engine::Saved>,
    pub reals: Vec<f64>,
    pub wholes: Vec<u32>,
    /// The rest is not part of the hash.
    pub source: String,
    pub counts: Vec<(String, f64)>,
    /// The remainder of time; then the seed and the population that it was started with, or -1.
    pub settings: Vec<f64>,
}

/// A number and a flag in one word.
fn pack(number: u32, flag: bool) -> u32 {
    number << 1 | u32::from(flag)
}

pub fn unpack(word: u32) -> (u32, bool) {
    (word >> 1, word & 1 == 1)
}

/// Its index among the texts that the scene's `say`s quote; or else [`OTHER_SPEECH`] and the two halves of its cell.
fn write_speech(wholes: &mut Vec<u32>, speech: Option<Text>, quoted: &[Text]) {
    let Some(speech) = speech else { return wholes.push(0) };
    let bits = speech.as_f64().to_bits();
    match quoted.iter().position(|&text| text == speech) {
        Some(index) => wholes.push(index as u32),
        None => wholes.extend_from_slice(&[OTHER_SPEECH, bits as u32, (bits >> 32) as u32]),
    }
}

fn state_now(sim: &Simulation) -> Result<Saved, Error> {
    let Environment { agents, pointer, bullets, steps, .. } = &sim.env;
    let mut saved = Saved::default();
    let Saved { reals, wholes, crowds, .. } = &mut saved;
    // At most what is written below, so that a lack of memory is an error and not an abort.
    reals.try_reserve_exact(5 + 4 * agents.len() + 5 * bullets.len())?;
    wholes.try_reserve_exact(6 + limits::GROUPS + 13 * agents.len() + 3 * bullets.len())?;
    reals.extend_from_slice(&[
        sim.setting.scale,
        pointer.at.x(),
        pointer.at.y(),
        pointer.steering.x(),
        pointer.steering.y(),
    ]);
    let (is_held, is_taken_over) = (pointer.is_held.into(), pointer.is_taken_over.into());
    wholes.extend_from_slice(&[*steps, agents.len() as u32, is_held, is_taken_over, pointer.leg, pointer.rest]);
    for (crowd, roster) in sim.crowds.iter().zip(&sim.env.rosters) {
        crowds.push(crowd.save()?);
        wholes.push(roster.ids.len() as u32);
        for &agent in &roster.ids {
            wholes.push(pack(agent, agents.is_present(agent)));
            if agents.is_present(agent) {
                let index = agent as usize;
                let (Pose { at, heading }, board, extras) =
                    (agents.poses[index], agents.boards[index], agents.extras[index]);
                reals.extend_from_slice(&[at.x(), at.y(), board.goal.x(), board.goal.y()]);
                let [target, sender] = [board.target.wrapping_add(1), board.sender.wrapping_add(1)];
                let marks = pack(board.waypoint.into(), board.is_lit);
                wholes.extend_from_slice(&[heading[0].to_bits(), heading[1].to_bits(), target, sender, marks]);
                let speech = Some(extras.speech).filter(|_| extras.silent_at > *steps);
                wholes.push(extras.color);
                write_speech(wholes, speech, &sim.setting.compiled().speeches);
                wholes.extend_from_slice(&[speech.map_or(0, |_| extras.silent_at), extras.despawns_at]);
            }
        }
    }
    for Bullet { at, stride, damage, steps_left, shooter, group } in bullets {
        reals.extend_from_slice(&[at.x(), at.y(), stride.x(), stride.y(), *damage]);
        wholes.extend_from_slice(&[*steps_left, shooter.wrapping_add(1), *group]);
    }
    Ok(saved)
}

/// Stands for the whole simulated state, and within one version is the same on every platform.
pub fn hash(sim: &Simulation) -> Result<u64, Error> {
    let bytes = seal(FORMAT, &state_now(sim)?)?;
    let (words, rest) = bytes.as_chunks();
    let hash = words.iter().fold(0, |hash, word| scramble(hash ^ u64::from_le_bytes(*word)));
    Ok(rest.iter().fold(hash, |hash, &byte| scramble(hash ^ u64::from(byte))))
}

pub fn save(sim: &Simulation) -> Result<Vec<u8>, Error> {
    let Start { seed, counts, population } = sim.start.clone();
    let settings = vec![sim.remainder, seed.map_or(-1.0, f64::from), population.map_or(-1.0, f64::from)];
    seal(FORMAT, &Saved { source: sim.setting.document.source().to_owned(), counts, settings, ..state_now(sim)? })
}
