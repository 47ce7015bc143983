//! How running code calls the senses and actions that an extension has added to the language.

use super::game::Call;
use crate::engine::simd::WIDTH;
use crate::engine::storage::{Address, AgentId};

/// The run-time half of an [`Extension`](crate::compile::Extension): a scene's world, or a game.
pub trait Host {
    /// A world answers many agents at once, in no fixed order.
    fn call(&mut self, _site: u32, _calls: &mut Calls) {}

    /// A game answers one at a time, and may look at the crowd meanwhile.
    fn answer(&mut self, call: &mut Call) {
        call.refuse();
    }

    /// Whether it is a game that has this function.
    fn provides(&self, _function: &str) -> bool {
        false
    }
}

/// For programs that call nothing.
pub struct NoHost;

impl Host for NoHost {}

/// The calls that some agents make at one site. The host reads the arguments and writes the results in place.
pub struct Calls<'a> {
    /// One for each call, and at least one.
    pub lanes: &'a [u8],
    /// The slot of lane 0.
    pub first: usize,
    /// By lane.
    pub ids: &'a [AgentId],
    pub cells: &'a mut [f64],
    /// Two for the result, of which only as many as it is wide may be written. Then the values in the order written,
    /// then the random draws. A result may take an argument's place.
    pub operands: &'a [Address],
}

impl Calls<'_> {
    pub const MOST: usize = WIDTH;
}
