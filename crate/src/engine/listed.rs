//! A mask as a list of lanes, for work that has no SIMD form.

use super::chunk::{BLOCK, BLOCKS, WIDTH};
use super::lanes::Selection;
use super::mask::Mask;

/// The lanes of the mask that was listed last. Steps that follow one another mostly have the same.
#[derive(Clone, Debug)]
pub(super) struct Listed {
    mask: Mask,
    count: usize,
    /// With room to write a whole block at the end.
    lanes: [u8; WIDTH + BLOCK],
}

impl Default for Listed {
    fn default() -> Self {
        Listed { mask: Mask::NONE, count: 0, lanes: [0; WIDTH + BLOCK] }
    }
}

/// For each byte of a mask, the places of its bits, a byte each.
static PLACES: [u64; 256] = {
    let (mut places, mut byte) = ([0; 256], 1);
    while byte < 256 {
        places[byte] = places[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    places
};

impl Listed {
    #[inline(always)]
    pub fn of(&mut self, mask: Mask) -> &[u8] {
        if mask.blocks_like(self.mask) != u32::MAX {
            self.mask = mask;
            self.list();
        }
        &self.lanes[..self.count]
    }

    /// Those lanes of the mask that it keeps.
    #[inline(always)]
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
            let places = PLACES[usize::from(bits)] + block as u64 * 0x0808_0808_0808_0808;
            lanes[count % WIDTH..][..BLOCK].copy_from_slice(&places.to_le_bytes());
            count += bits.count_ones() as usize;
        }
        self.count = count;
    }
}
