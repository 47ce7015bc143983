//! Lanes for a run of neighbouring slots, in SIMD. The build optimises for size, so loops here are unrolled by hand.

use bytemuck::{cast, cast_ref};
use wide::{f64x2, i8x16};

use super::lanes::{Lanes, One, Selection, Spread, both};
use super::memory::Memory;
use crate::compile::{Comparison, Operand};

pub(super) const WIDTH: usize = 256;
/// Lanes in one turn of a loop: a byte of a mask. Columns are padded so that a block may run past the last slot.
pub(super) const BLOCK: usize = 8;
const BLOCKS: usize = WIDTH / BLOCK;

type Block = [f64; BLOCK];
pub(super) type Vectors = [f64x2; BLOCK / 2];

macro_rules! four {
    (|$index:ident| $item:expr) => {
        [four!($index 0, $item), four!($index 1, $item), four!($index 2, $item), four!($index 3, $item)]
    };
    ($index:ident $value:literal, $item:expr) => {{
        let $index: usize = $value;
        $item
    }};
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mask([u64; WIDTH / 64]);

impl Mask {
    #[inline(always)]
    pub fn first(count: usize) -> Mask {
        Mask(four!(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)))
    }

    /// A bit for each block whose byte is this.
    #[inline(always)]
    fn blocks_equal_to(self, byte: u8) -> u32 {
        let bytes = u64::from(byte) * 0x0101_0101_0101_0101;
        let ([low, high], byte): ([i8x16; 2], _) = (cast(self.0), cast::<_, i8x16>([bytes, bytes]));
        low.simd_eq(byte).to_bitmask() | high.simd_eq(byte).to_bitmask() << 16
    }
}

pub(super) struct MaskLanes {
    mask: Mask,
    word: usize,
    bits: u64,
}

impl Iterator for MaskLanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.mask.0.get(self.word)?;
        }
        let lane = 64 * self.word + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(lane)
    }
}

impl Selection for Mask {
    const NONE: Mask = Mask([0; WIDTH / 64]);

    #[inline(always)]
    fn add(&mut self, lane: usize) {
        self.0[lane % WIDTH / 64] |= 1 << (lane % 64);
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] != 0
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let [a, b, c, d] = four!(|word| self.0[word].count_ones());
        a + b + c + d
    }

    #[inline(always)]
    fn and(self, other: Mask) -> Mask {
        Mask(four!(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    fn or(self, other: Mask) -> Mask {
        Mask(four!(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    fn without(self, other: Mask) -> Mask {
        Mask(four!(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    fn lanes(self) -> impl Iterator<Item = usize> {
        MaskLanes { mask: self, word: 0, bits: self.0[0] }
    }

    fn widen(self) -> Mask {
        self
    }

    fn narrow(mask: Mask) -> Mask {
        mask
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Chunk {
    pub start: usize,
    pub len: usize,
}

/// An operand's values. A shared one is a single block, which `wrap` makes every index lead to.
#[derive(Clone, Copy)]
struct Source<'m> {
    /// Empty if it is the column being written.
    blocks: &'m [Block],
    wrap: usize,
}

impl Source<'_> {
    #[inline(always)]
    fn load(self, index: usize, written: &Block) -> Vectors {
        cast(*self.blocks.get(index & self.wrap).unwrap_or(written))
    }
}

/// Visits only the blocks that have a lane selected, so one loop serves for a few lanes and for all.
#[inline(always)]
fn map_blocks(out: &mut [Block], a: Source, b: Source, on: &Mask, f: impl Fn(f64x2, f64x2) -> f64x2) {
    const ON: u64 = u64::MAX;
    static PAIRS: [[u64; 2]; 4] = [[0, 0], [ON, 0], [0, ON], [ON, ON]];
    let (mut todo, whole) = (!on.blocks_equal_to(0), on.blocks_equal_to(u8::MAX).trailing_ones() as usize);
    while let Some(to) = out.get_mut(todo.trailing_zeros() as usize) {
        let index = todo.trailing_zeros() as usize;
        todo &= todo - 1;
        let (a, b) = (a.load(index, to), b.load(index, to));
        let mut new = four!(|at| f(a[at], b[at]));
        if index >= whole {
            let (bits, old) =
                (usize::from(cast_ref::<_, [u8; BLOCKS]>(&on.0)[index % BLOCKS]), cast::<_, Vectors>(*to));
            new = four!(|at| cast::<_, f64x2>(PAIRS[bits >> (2 * at) & 3]).select(new[at], old[at]));
        }
        *to = cast(new);
    }
}

#[inline(always)]
fn compare_blocks(a: Source, b: Source, on: Mask, f: impl Fn(f64x2, f64x2) -> f64x2) -> Mask {
    let (mut todo, mut bytes) = (!on.blocks_equal_to(0), [0u8; BLOCKS]);
    while todo != 0 {
        let index = todo.trailing_zeros() as usize % BLOCKS;
        todo &= todo - 1;
        let (a, b): (Vectors, Vectors) = (cast(a.blocks[index & a.wrap]), cast(b.blocks[index & b.wrap]));
        let [first, second, third, fourth] = four!(|at| f(a[at], b[at]).to_bitmask() << (2 * at));
        bytes[index] = (first | second | third | fourth) as u8;
    }
    on.and(Mask(cast(bytes)))
}

type Kernel<'k> = &'k dyn Fn(&mut [Block], &[Source; 2], &Mask);

impl Chunk {
    pub fn one(self, lane: usize) -> One {
        One { slot: self.start + lane, mailbox: lane }
    }

    /// Spreads a shared operand over a block, from which `source` reads it.
    #[inline(always)]
    fn prepare(memory: &mut Memory, operand: Operand, side: usize) {
        if let Operand::Shared(slot) = operand {
            let value = both(memory.scalars[slot as usize]);
            let [a, b, c, d] = &mut memory.spread[side];
            (*a, *b, *c, *d) = (value, value, value, value);
        }
    }

    #[inline(always)]
    fn source(self, memory: &Memory, operand: Operand, side: usize) -> Source<'_> {
        let values = match operand {
            Operand::Shared(_) => return Source { blocks: cast_ref::<_, [Block; 1]>(&memory.spread[side]), wrap: 0 },
            Operand::Temporary { register, .. } => &memory.registers[register as usize],
            Operand::Column(column) => memory.store.columns[column as usize].get(self.start..).unwrap_or(&[]),
        };
        Source { blocks: values.as_chunks().0, wrap: usize::MAX }
    }

    #[inline(never)]
    fn write(self, memory: &mut Memory, on: &Mask, &[to, a, b]: &[Operand; 3], kernel: Kernel) {
        #[inline(always)]
        fn place(memory: &mut Memory, operand: Operand) -> &mut Vec<f64> {
            match operand {
                Operand::Temporary { register, .. } => &mut memory.registers[register as usize],
                Operand::Column(column) | Operand::Shared(column) => &mut memory.store.columns[column as usize],
            }
        }
        Chunk::prepare(memory, a, 0);
        Chunk::prepare(memory, b, 1);
        if let Operand::Shared(slot) = to {
            let mut block = [[0.0; BLOCK]];
            kernel(&mut block, &[self.source(memory, a, 0), self.source(memory, b, 1)], &Mask::first(BLOCK));
            memory.scalars[slot as usize] = block[0][0];
            return;
        }
        // Taken out so that the others can be read; as a source it is then empty.
        let mut out = std::mem::take(place(memory, to));
        let start = if matches!(to, Operand::Column(_)) { self.start } else { 0 };
        let blocks = out[start..][..self.len.next_multiple_of(BLOCK)].as_chunks_mut().0;
        kernel(blocks, &[self.source(memory, a, 0), self.source(memory, b, 1)], on);
        std::mem::forget(std::mem::replace(place(memory, to), out));
    }
}

impl Lanes for Chunk {
    type Selection = Mask;
    const WIDE: bool = true;

    #[inline(always)]
    fn slot(self, lane: usize) -> usize {
        self.start + lane
    }

    fn spread(self) -> Spread {
        Spread { start: self.start, mailbox: 0, is_wide: true }
    }

    #[inline(always)]
    fn map(self, memory: &mut Memory, on: Mask, operands: [Operand; 3], f: impl Fn(f64x2, f64x2) -> f64x2) {
        self.write(memory, &on, &operands, &|out, &[a, b], on| map_blocks(out, a, b, on, &f));
    }

    #[inline(never)]
    fn compare(self, memory: &mut Memory, on: Mask, test: Comparison, a: Operand, b: Operand) -> Mask {
        Chunk::prepare(memory, a, 0);
        Chunk::prepare(memory, b, 1);
        let (a, b) = (self.source(memory, a, 0), self.source(memory, b, 1));
        match test {
            Comparison::Less => compare_blocks(a, b, on, |a, b| a.simd_lt(b)),
            Comparison::LessOrEqual => compare_blocks(a, b, on, |a, b| a.simd_le(b)),
            Comparison::Equal => compare_blocks(a, b, on, |a, b| a.simd_eq(b)),
        }
    }
}
