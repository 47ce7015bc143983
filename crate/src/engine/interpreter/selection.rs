//! Which lanes an instruction applies to: a `bool` for one agent, and a [`Mask`] for a chunk.

use bytemuck::{cast, cast_ref};
use wide::i8x16;

use crate::engine::simd::{BLOCK, BLOCKS, WIDTH, four};

pub trait Selection: Copy {
    const NONE: Self;
    fn any(self) -> bool;
    fn count(self) -> u32;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
}

impl Selection for bool {
    const NONE: bool = false;

    fn any(self) -> bool {
        self
    }

    fn count(self) -> u32 {
        self.into()
    }

    fn and(self, other: bool) -> bool {
        self & other
    }

    fn or(self, other: bool) -> bool {
        self | other
    }

    fn without(self, other: bool) -> bool {
        self & !other
    }
}

/// A bit for each lane. It is only ever written as whole vectors, since reading one back from parts is slow.
#[derive(Clone, Copy, Debug)]
pub struct Mask([i8x16; 2]);

impl Mask {
    pub fn from_bytes(bytes: [u8; BLOCKS]) -> Mask {
        Mask(cast(bytes))
    }

    /// The lanes below `count`.
    pub fn first(count: usize) -> Mask {
        let words: [u64; 4] = four!(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32));
        Mask(cast(words))
    }

    /// A bit for each block whose byte is the same in both.
    pub fn blocks_like(self, Mask([low, high]): Mask) -> u32 {
        self.0[0].simd_eq(low).to_bitmask() | self.0[1].simd_eq(high).to_bitmask() << 16
    }

    pub fn byte(&self, block: usize) -> u8 {
        cast_ref::<_, [u8; BLOCKS]>(&self.0)[block % BLOCKS]
    }

    pub const ALL: Mask = Mask([i8x16::from_array([-1; 16]); 2]);
}

impl Selection for Mask {
    const NONE: Mask = Mask([i8x16::from_array([0; 16]); 2]);

    fn any(self) -> bool {
        (self.0[0] | self.0[1]).simd_eq(Mask::NONE.0[0]).to_bitmask() != 0xffff
    }

    fn count(self) -> u32 {
        let [a, b, c, d] = four!(|word| cast::<_, [u64; 4]>(self.0)[word].count_ones());
        a + b + c + d
    }

    fn and(self, other: Mask) -> Mask {
        Mask([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }

    fn or(self, other: Mask) -> Mask {
        Mask([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    fn without(self, other: Mask) -> Mask {
        self.and(Mask([other.0[0] ^ Mask::ALL.0[0], other.0[1] ^ Mask::ALL.0[0]]))
    }
}

/// A mask as a list of lanes, for work that has no SIMD form. The last list is kept, since instructions that follow
/// one another mostly have the same mask.
#[derive(Clone, Debug)]
pub struct LaneList {
    mask: Mask,
    count: usize,
    /// With room to write a whole block at the end.
    lanes: [u8; WIDTH + BLOCK],
}

impl Default for LaneList {
    fn default() -> Self {
        LaneList { mask: Mask::NONE, count: 0, lanes: [0; WIDTH + BLOCK] }
    }
}

/// For each value of a byte, the positions of its set bits, packed a byte each: 0b101 gives 0x0200.
static PLACES: [u64; 256] = {
    let (mut places, mut byte) = ([0; 256], 1);
    while byte < 256 {
        places[byte] = places[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    places
};

impl LaneList {
    #[inline(always)]
    pub fn of(&mut self, mask: Mask) -> &[u8] {
        if mask.blocks_like(self.mask) != u32::MAX {
            self.mask = mask;
            self.list();
        }
        &self.lanes[..self.count]
    }

    /// The lanes of the mask for which `keep` is true.
    pub fn filter(&mut self, mask: Mask, mut keep: impl FnMut(usize) -> bool) -> Mask {
        let mut kept = [0; BLOCKS];
        for &lane in self.of(mask) {
            kept[usize::from(lane) / BLOCK] |= u8::from(keep(lane.into())) << (usize::from(lane) % BLOCK);
        }
        Mask::from_bytes(kept)
    }

    /// A block at a time, so that only the end of the loop is hard to predict.
    #[inline(never)]
    fn list(&mut self) {
        let (lanes, mut todo, mut count) = (&mut self.lanes, !self.mask.blocks_like(Mask::NONE), 0);
        while todo != 0 {
            let block = todo.trailing_zeros() as usize;
            todo &= todo - 1;
            let bits = self.mask.byte(block);
            let places = PLACES[usize::from(bits)] + block as u64 * u64::from_le_bytes([BLOCK as u8; BLOCK]);
            lanes[count % WIDTH..][..BLOCK].copy_from_slice(&places.to_le_bytes());
            count += bits.count_ones() as usize;
        }
        self.count = count;
    }
}
