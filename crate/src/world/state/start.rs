//! The options that a world is started with.

use crate::definition::{Reader, Value};
use crate::diagnostic::catalogue::world as say;
use crate::diagnostic::{Error, Path};
use crate::text::nfc;
use crate::world::limits;
use crate::world::scene::seed;
use crate::world::scene::{Scene, each_entry, whole};

/// What takes the place of a scene's own seed and counts.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// In place of the scene's.
    pub seed: Option<u32>,
    /// By the group's name. The arena is scaled to keep the density.
    pub counts: Vec<(String, f64)>,
    /// About this many agents in the scene's proportions, for groups that are not players or in `counts`.
    pub population: Option<u32>,
}

impl Start {
    /// Reads `{seed, counts, population}`.
    pub fn read(reader: &mut Reader, value: &Value, path: &Path) -> Option<Start> {
        let fields = reader.object(value, path, &["seed", "counts", "population"])?;
        let mut counts = Vec::new();
        fields.optional("counts", reader, |reader, value, path| {
            each_entry(reader, value, path, (limits::GROUPS, say::counted_groups), &mut |reader, name, value, path| {
                counts.extend(whole(limits::AGENTS)(reader, value, path).map(|count| (nfc(name), count.into())));
            })
        });
        let seed = fields.optional("seed", reader, seed);
        Some(Start { seed, counts, population: fields.optional("population", reader, whole(limits::AGENTS)) })
    }

    /// How many agents each group starts with, and the arena's scale.
    pub(crate) fn resolve(&self, scene: &Scene) -> Result<(Vec<usize>, f64), Error> {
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
