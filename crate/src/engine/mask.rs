//! Which of a chunk's lanes are selected.

use bytemuck::{cast, cast_ref};
use wide::i8x16;

use super::chunk::{BLOCKS, four};
use super::lanes::Selection;

/// A bit for each lane. It is only ever written as whole vectors, since reading one back from parts is slow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mask([i8x16; 2]);

impl Mask {
    #[inline(always)]
    pub fn from_bytes(bytes: [u8; BLOCKS]) -> Mask {
        Mask(cast(bytes))
    }

    /// The lanes below `count`.
    #[inline(always)]
    pub fn first(count: usize) -> Mask {
        let words: [u64; 4] = four!(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32));
        Mask(cast(words))
    }

    /// A bit for each block whose byte is the same in both.
    #[inline(always)]
    pub fn blocks_like(self, Mask([low, high]): Mask) -> u32 {
        self.0[0].simd_eq(low).to_bitmask() | self.0[1].simd_eq(high).to_bitmask() << 16
    }

    #[inline(always)]
    pub fn byte(&self, block: usize) -> u8 {
        cast_ref::<_, [u8; BLOCKS]>(&self.0)[block % BLOCKS]
    }

    pub const ALL: Mask = Mask([i8x16::from_array([-1; 16]); 2]);
}

impl Selection for Mask {
    const NONE: Mask = Mask([i8x16::from_array([0; 16]); 2]);

    #[inline(always)]
    fn any(self) -> bool {
        (self.0[0] | self.0[1]).simd_eq(Mask::NONE.0[0]).to_bitmask() != 0xffff
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let [a, b, c, d] = four!(|word| cast::<_, [u64; 4]>(self.0)[word].count_ones());
        a + b + c + d
    }

    #[inline(always)]
    fn and(self, other: Mask) -> Mask {
        Mask([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    #[inline(always)]
    fn or(self, other: Mask) -> Mask {
        Mask([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    #[inline(always)]
    fn without(self, other: Mask) -> Mask {
        self.and(Mask([other.0[0] ^ Mask::ALL.0[0], other.0[1] ^ Mask::ALL.0[0]]))
    }
}
