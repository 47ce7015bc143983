//! Runs a built-in for many agents in one loop.
//!
//! The wasm is optimised for size, so only tiny functions are inlined unasked. `#[inline(always)]` marks the larger ones
//! that these loops call for each agent: without it the swarm takes 1.8 times as long.

use super::call::Call;
use crate::engine::Calls;
use crate::world::geometry::Point;
use crate::world::state::{AgentId, Environment, GroupSetting, Setting, Turning};
use crate::world::vocabulary::Site;

/// The calls that some agents of one group make at one site.
pub struct Batch<'a, 'c> {
    pub setting: &'a Setting,
    pub group: &'a GroupSetting,
    pub site: &'a Site,
    /// One for each of the calls.
    pub agents: &'a [AgentId],
    pub calls: &'a mut Calls<'c>,
}

/// What a built-in returns: a sense's value, or an action's nothing.
pub trait Outcome {
    /// How many numbers it is to an expression.
    const WIDTH: usize;
    fn numbers(self) -> [f64; 2];
}

macro_rules! outcomes {
    ($($type:ty, $width:literal, |$value:pat_param| $numbers:expr;)*) => {$(
        impl Outcome for $type {
            const WIDTH: usize = $width;

            fn numbers(self) -> [f64; 2] {
                let $value = self;
                $numbers
            }
        }
    )*};
}

outcomes! {
    (), 0, |()| [0.0; 2];
    f64, 1, |number| [number, 0.0];
    bool, 1, |truth| [u8::from(truth).into(), 0.0];
    // Nobody is 0.
    AgentId, 1, |agent| [agent.wrapping_add(1).cast_signed().into(), 0.0];
    Point, 2, |place| place.into();
}

impl Batch<'_, '_> {
    #[inline(always)]
    pub fn each<T: Outcome>(&mut self, env: &mut Environment, run: impl Fn(&mut Environment, &Call) -> T) {
        self.each_as(false, env, run);
    }

    /// As `each`, with a second copy of the loop for [plain](Call::is_plain) moves, which is what big crowds mostly make.
    #[inline(always)]
    pub fn each_move(&mut self, env: &mut Environment, run: impl Fn(&mut Environment, &Call) + Copy) {
        let GroupSetting { terrain, turning, .. } = self.group;
        let is_plain = terrain.walls.blocks.is_empty() && matches!(turning, Turning::AtOnce) && !env.keeps_courses;
        if is_plain { self.each_as(true, env, run) } else { self.each(env, run) }
    }

    #[inline(always)]
    fn each_as<T: Outcome>(
        &mut self,
        is_plain: bool,
        env: &mut Environment,
        run: impl Fn(&mut Environment, &Call) -> T,
    ) {
        let Batch { setting, group, site, agents, .. } = *self;
        let Calls { lanes, first: start, ref mut cells, operands, .. } = *self.calls;
        let (cells, Some((&[first, second], arguments))) = (&mut **cells, operands.split_first_chunk()) else { return };
        let (lanes, call) = (&lanes[..agents.len()], Call::new(setting, group, site, arguments));
        for index in 0..agents.len() {
            let (agent, slot) = (agents[index], start + usize::from(lanes[index]));
            let numbers = run(env, &Call { is_plain, agent, cells, slot, ..call }).numbers();
            if T::WIDTH > 0 {
                cells[first.at(slot)] = numbers[0];
            }
            if T::WIDTH > 1 {
                cells[second.at(slot)] = numbers[1];
            }
        }
    }
}
