//! Lanes for a run of neighbouring slots, in SIMD. The build optimises for size, so loops here are unrolled by hand.

use std::ops::Range;

use bytemuck::{cast, cast_ref};
use wide::{f64x2, i8x16};

use super::cells::{Address, Cells};
use super::lanes::{Course, Lanes, Selection, both};
use super::memory::Memory;
use super::route::Leave;
use crate::compile::{Code, Comparison};

pub(super) const WIDTH: usize = 256;
/// Lanes in one turn of a loop: a byte of a mask.
pub(super) const BLOCK: usize = 8;
const BLOCKS: usize = WIDTH / BLOCK;

static ALL_LANES: [u8; WIDTH] = {
    let (mut lanes, mut lane) = ([0; WIDTH], 0);
    while lane < WIDTH {
        lanes[lane] = lane as u8;
        lane += 1;
    }
    lanes
};

type Block = [f64; BLOCK];
type Vectors = [f64x2; BLOCK / 2];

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
    fn first(count: usize) -> Mask {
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

    #[inline(always)]
    fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Mask {
        let mut kept = Mask::NONE;
        for lane in self.lanes() {
            kept.0[lane % WIDTH / 64] |= u64::from(keep(lane)) << (lane % 64);
        }
        kept
    }
}

/// The slots from a multiple of [`WIDTH`] up to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chunk(pub usize);

/// The blocks of an operand. A shared one has a single block, which `wrap` makes every index lead to.
#[derive(Clone, Copy)]
pub(super) struct Run {
    first: usize,
    wrap: usize,
}

impl Run {
    #[inline(always)]
    fn load(self, blocks: &[Block], index: usize) -> Vectors {
        cast(blocks[self.first + (index & self.wrap)])
    }
}

/// Visits only the blocks that have a lane selected, so one loop serves for a few lanes and for all.
#[inline(always)]
fn map_blocks(blocks: &mut [Block], [to, a, b]: [Run; 3], on: &Mask, f: impl Fn(f64x2, f64x2) -> f64x2) {
    const ON: u64 = u64::MAX;
    static PAIRS: [[u64; 2]; 4] = [[0, 0], [ON, 0], [0, ON], [ON, ON]];
    let (mut todo, whole) = (!on.blocks_equal_to(0), on.blocks_equal_to(u8::MAX));
    let is_dense = (todo & !whole).count_ones() <= 2;
    while todo != 0 {
        let index = todo.trailing_zeros() as usize % BLOCKS;
        todo &= todo - 1;
        let (a, b) = (a.load(blocks, index), b.load(blocks, index));
        let (mut new, to) = (four!(|at| f(a[at], b[at])), &mut blocks[to.first + index]);
        // Only a dense selection makes this branch easy to predict.
        if !is_dense || whole >> index & 1 == 0 {
            let (bits, old) = (usize::from(cast_ref::<_, [u8; BLOCKS]>(&on.0)[index]), cast::<_, Vectors>(*to));
            new = four!(|at| cast::<_, f64x2>(PAIRS[bits >> (2 * at) & 3]).select(new[at], old[at]));
        }
        *to = cast(new);
    }
}

#[inline(always)]
fn compare_blocks(blocks: &[Block], [a, b]: [Run; 2], on: Mask, f: impl Fn(f64x2, f64x2) -> f64x2) -> Mask {
    let (mut todo, mut bytes) = (!on.blocks_equal_to(0), [0u8; BLOCKS]);
    while todo != 0 {
        let index = todo.trailing_zeros() as usize % BLOCKS;
        todo &= todo - 1;
        let (a, b) = (a.load(blocks, index), b.load(blocks, index));
        let [first, second, third, fourth] = four!(|at| f(a[at], b[at]).to_bitmask() << (2 * at));
        bytes[index] = (first | second | third | fourth) as u8;
    }
    on.and(Mask(cast(bytes)))
}

type Kernel<'k> = &'k dyn Fn(&mut [Block], &[Run; 3], &Mask);

impl Chunk {
    /// Its lanes that hold any of these slots.
    #[inline(never)]
    pub fn covering(self, slots: Range<usize>) -> Mask {
        Mask::first(slots.end.saturating_sub(self.0)).without(Mask::first(slots.start.saturating_sub(self.0)))
    }

    /// A shared value is first spread over a block of scratch, of which each side has one.
    #[inline(always)]
    fn run(self, cells: &mut Cells, address: Address, side: usize) -> Run {
        if !address.is_shared() {
            return Run { first: address.at(self.0) / BLOCK, wrap: usize::MAX };
        }
        let (value, first) = (both(cells[address.base]), cells.scratch / BLOCK + side);
        cells.values.as_chunks_mut::<BLOCK>().0[first] = cast([value, value, value, value]);
        Run { first, wrap: 0 }
    }

    #[inline(never)]
    fn write(self, cells: &mut Cells, on: &Mask, &[to, a, b]: &[Address; 3], kernel: Kernel) {
        let (a, b) = (self.run(cells, a, 0), self.run(cells, b, 1));
        if to.is_shared() {
            kernel(cells.values.as_chunks_mut().0, &[a, a, b], &Mask::first(BLOCK));
            cells[to.base] = cells.values[cells.scratch];
        } else {
            kernel(cells.values.as_chunks_mut().0, &[Run { first: to.at(self.0) / BLOCK, ..a }, a, b], on);
        }
    }
}

impl Lanes for Chunk {
    type Selection = Mask;
    type Operands = [Address; 3];

    #[inline(always)]
    fn slot(self, lane: usize) -> usize {
        self.0 + lane
    }

    fn only(self, on: Mask, slot: usize) -> Mask {
        on.and(self.covering(slot..slot.saturating_add(1)))
    }

    #[inline(always)]
    fn fetch(self, _: &mut Cells, operands: &[Address; 3]) -> [Address; 3] {
        *operands
    }

    #[inline(always)]
    fn map(self, cells: &mut Cells, on: Mask, operands: [Address; 3], f: impl Fn(f64x2, f64x2) -> f64x2) {
        self.write(cells, &on, &operands, &|blocks, &runs, on| map_blocks(blocks, runs, on, &f));
    }

    #[inline(never)]
    fn compare(self, cells: &mut Cells, on: Mask, test: Comparison, &[a, b]: &[Address; 2]) -> Mask {
        let (runs, blocks) = ([self.run(cells, a, 0), self.run(cells, b, 1)], cells.values.as_chunks().0);
        match test {
            Comparison::Less => compare_blocks(blocks, runs, on, |a, b| a.simd_lt(b)),
            Comparison::LessOrEqual => compare_blocks(blocks, runs, on, |a, b| a.simd_le(b)),
            Comparison::Equal => compare_blocks(blocks, runs, on, |a, b| a.simd_eq(b)),
        }
    }

    #[inline(always)]
    fn list(self, on: Mask, room: &mut Vec<u8>) -> &[u8] {
        let (first, count) = (on.lanes().next().unwrap_or(0), on.count() as usize);
        if on.without(Chunk(0).covering(first..first + count)).any() {
            room.resize(WIDTH, 0);
            let (lanes, mut index) = (&mut room[..], 0);
            for lane in on.lanes() {
                lanes[index] = lane as u8;
                index += 1;
            }
            return &lanes[..count];
        }
        &ALL_LANES[first..first + count]
    }

    #[inline(always)]
    fn jump(self, memory: &mut Memory, course: &mut Course<Mask>, taken: Mask, target: u32) {
        let stay = course.on.without(taken);
        if !stay.any() && target < course.rejoin {
            course.at = target;
            return;
        }
        memory.waiting.add(target, taken);
        (course.on, course.rejoin) = (stay, course.rejoin.min(target));
        if !stay.any() {
            course.at = course.rejoin;
        }
    }

    #[inline(always)]
    fn rejoin(self, memory: &mut Memory, course: &mut Course<Mask>) {
        if course.at == course.rejoin {
            let (waiting, next) = memory.waiting.take(course.at);
            (course.on, course.rejoin) = (course.on.or(waiting), next);
        }
    }

    #[inline(always)]
    fn leave(self, memory: &mut Memory, course: &mut Course<Mask>, leave: &Leave) -> bool {
        if !leave.next.is_last || memory.mail > 0 {
            memory.left.push(course.on, leave);
        }
        (course.on, course.at) = (Mask::NONE, course.rejoin);
        course.rejoin != Code::FAIL
    }
}
