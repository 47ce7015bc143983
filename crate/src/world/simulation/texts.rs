//! Text goes from agent to agent as a number, so every crowd must know the letters of all that any of them holds.
//! The scene's own texts are in each program. These functions see to the rest, which come from inputs and past scenes.

use rustc_hash::FxHashSet;

use super::runner::Simulation;
use crate::definition::{Text, Texts, Type};

/// So many texts may gather before the first sweep.
const SPARE_TEXTS: usize = 256;

/// Makes texts from outside known, and now and then forgets those that nothing holds any more.
pub fn learn_texts(sim: &mut Simulation, texts: &Texts) {
    sim.unswept_texts += texts.iter().len();
    // A sweep looks at every agent, so it waits for as many texts.
    if sim.unswept_texts > SPARE_TEXTS + sim.population() {
        let mut held: FxHashSet<Text> = sim.env.agents.extras.iter().map(|extras| extras.speech).collect();
        for crowd in &mut sim.crowds {
            crowd.each_cell(Type::Text, &mut |cell| _ = held.insert(Text::from_f64(*cell)));
        }
        sim.crowds.iter_mut().for_each(|crowd| crowd.texts_mut().retain(|text| held.contains(&text)));
        sim.unswept_texts = 0;
    }
    sim.crowds.iter_mut().for_each(|crowd| crowd.texts_mut().add_all(texts));
}

/// Must follow an update or a restore, after which each crowd knows only the texts that it holds itself.
pub fn share_texts(sim: &mut Simulation) {
    let mut all = Texts::default();
    sim.crowds.iter_mut().for_each(|crowd| all.add_all(crowd.texts_mut()));
    sim.crowds.iter_mut().for_each(|crowd| crowd.texts_mut().add_all(&all));
}
