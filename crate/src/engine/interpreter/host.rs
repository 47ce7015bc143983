//! How running code calls the senses and actions that an extension has added to the language.

use crate::engine::simd::WIDTH;
use crate::engine::storage::{Address, AgentId};

/// The run-time half of an [`Extension`](crate::compile::Extension). Agents call it in no fixed order.
pub trait Host {
    fn call(&mut self, site: u32, calls: &mut Calls);
}

/// For programs compiled with no extension, which never call it.
pub struct NoHost;

impl Host for NoHost {
    fn call(&mut self, _: u32, _: &mut Calls) {}
}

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
