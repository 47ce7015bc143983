//! Random numbers that depend only on the seed, the agent and how many it has drawn (SplitMix64).

use super::simd::TO_LOW_BITS;

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline(always)]
pub fn scramble(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// The number at that place in a stream, from 0 up to 1. Places count from 1.
#[inline(always)]
pub fn number_at(stream: u64, place: u64) -> f64 {
    (scramble(stream.wrapping_add(GAMMA.wrapping_mul(place))) >> 11) as i64 as f64 / (1u64 << 53) as f64
}

/// A stream of numbers for each agent id.
#[derive(Clone, Copy)]
pub(super) struct Streams(u64);

impl Streams {
    pub fn new(seed: u64) -> Streams {
        Streams(scramble(seed))
    }

    #[inline(always)]
    pub fn draw(self, agent: u32, place: f64) -> f64 {
        let stream = scramble(self.0.wrapping_add(GAMMA.wrapping_mul(u64::from(agent) + 1)));
        number_at(stream, (place + TO_LOW_BITS).to_bits() ^ TO_LOW_BITS.to_bits())
    }
}
