//! The function behind each entry of the table of built-ins.

use super::batch::Batch;
use super::call::Call;
use super::effects::Effect;
use super::{actions, effects, senses};
use crate::world::built_ins::{Trait, Type, each_built_in};
use crate::world::state::Environment;
use crate::world::vocabulary::Site;

/// What a built-in does, and when.
#[derive(Clone, Copy, Debug)]
pub enum Run {
    Sense(fn(&mut Environment, &mut Batch)),
    /// Changes only the agent itself, at once.
    Act(fn(&mut Environment, &mut Batch)),
    /// Touches others, so it waits for the end of the step and runs in order of id.
    Effect(for<'a> fn(&mut Environment, &Call<'a>) -> Option<Effect<'a>>),
}

macro_rules! runs {
    ($($form:ident $name:literal $parameters:tt $(-> $returns:ident)? = $run:ident($function:path)
        $([$($trait:ident),*])?, $signature:literal, $help:literal;)*) => {
        &[$(runs!(@$run $function)),*]
    };
    // Each gets a loop of its own, so that a crowd pays for one indirect call and not one for each agent.
    (@Sense $function:path) => { Run::Sense(|env, batch| batch.each(env, $function)) };
    (@Act $function:path) => { Run::Act(|env, batch| batch.each(env, $function)) };
    (@Move $function:path) => { Run::Act(|env, batch| batch.each_move(env, #[inline(always)] |env, call| $function(env, call))) };
    (@Effect $function:path) => { Run::Effect($function) };
}

static RUNS: &[Run] = each_built_in!(runs);

pub fn run_of(site: &Site) -> Run {
    if site.returns == Some(Type::Place) && site.built_in.is(Trait::AnyVariable) {
        Run::Sense(|env, batch| batch.each(env, senses::place_variable))
    } else {
        RUNS[site.entry]
    }
}
