//! [`Lanes`] for a run of neighbouring slots, in SIMD.

use std::ops::Range;

use bytemuck::cast;
use wide::{f64x2, i32x4};

use super::divergence::Divergence;
use super::lanes::{Cursor, Lanes};
use super::selection::{LaneList, Mask, Selection};
use crate::compile::{Code, Comparison};
use crate::engine::routines::Return;
use crate::engine::simd::{BLOCK, BLOCKS, WIDTH, both, four, narrow};
use crate::engine::storage::{Address, Cells};

type Block = [f64; BLOCK];
type Vectors = [f64x2; BLOCK / 2];

/// The slots from a multiple of [`WIDTH`] up to the next.
#[derive(Clone, Copy, Debug)]
pub struct Chunk(pub usize);

/// Where an operand's blocks are. A shared operand has one block and a `wrap` of 0, so every index leads to that block.
#[derive(Clone, Copy)]
struct Run {
    first: usize,
    wrap: usize,
}

impl Run {
    #[inline(always)]
    fn load(self, blocks: &[Block], index: usize) -> Vectors {
        cast(blocks[self.first + (index & self.wrap)])
    }
}

/// A function's work on a chunk.
struct Job<'m> {
    /// The result and the two values.
    runs: [Run; 3],
    on: &'m Mask,
    /// A bit for each block to compute.
    todo: u32,
    /// A bit for each block whose lanes may all be written, with no blending.
    whole: u32,
}

/// Visits only the blocks that have a lane selected, so one loop serves for a few lanes and for all.
#[inline(always)]
fn map_blocks(blocks: &mut [Block], job: &Job, f: impl Fn(f64x2, f64x2) -> f64x2) {
    const ON: u64 = u64::MAX;
    /// By two bits of a mask: the vector that selects those lanes.
    static PAIRS: [[u64; 2]; 4] = [[0, 0], [ON, 0], [0, ON], [ON, ON]];
    let &Job { runs: [to, a, b], on, mut todo, whole } = job;
    while todo != 0 {
        let index = todo.trailing_zeros() as usize;
        todo &= todo - 1;
        let (a, b) = (a.load(blocks, index), b.load(blocks, index));
        let (mut new, to) = (four!(|at| f(a[at], b[at])), &mut blocks[to.first + index]);
        if whole >> index & 1 == 0 {
            let (bits, old) = (usize::from(on.byte(index)), cast::<_, Vectors>(*to));
            new = four!(|at| cast::<_, f64x2>(PAIRS[bits >> (2 * at) & 3]).select(new[at], old[at]));
        }
        *to = cast(new);
    }
}

#[inline(always)]
fn compare_blocks(blocks: &[Block], [a, b]: [Run; 2], on: Mask, f: impl Fn(f64x2, f64x2) -> f64x2) -> Mask {
    let (mut todo, mut bytes) = (!on.blocks_like(Mask::NONE), [0u8; BLOCKS]);
    while todo != 0 {
        let index = todo.trailing_zeros() as usize % BLOCKS;
        todo &= todo - 1;
        let (a, b) = (a.load(blocks, index), b.load(blocks, index));
        // Each half of a result is all ones or all zeros, so narrowing keeps it.
        let [first, second, third, fourth]: [i32x4; 4] = four!(|at| cast(f(a[at], b[at])));
        let (low, high) = (narrow(first, second), narrow(third, fourth));
        bytes[index] = narrow(cast(low), cast(high)).to_bitmask() as u8;
    }
    on.and(Mask::from_bytes(bytes))
}

type Kernel<'k> = &'k dyn Fn(&mut [Block], &Job);

impl Chunk {
    /// Its lanes that hold any of these slots.
    #[inline(never)]
    pub fn covering(self, slots: Range<usize>) -> Mask {
        Mask::first(slots.end.saturating_sub(self.0)).without(Mask::first(slots.start.saturating_sub(self.0)))
    }

    /// A shared value is first spread over the block of scratch for its `side`, 0 or 1.
    #[inline(always)]
    fn run(self, cells: &mut Cells, address: Address, side: usize) -> Run {
        if !address.is_shared() {
            return Run { first: address.at(self.0) / BLOCK, wrap: usize::MAX };
        }
        let (value, first) = (both(cells.values[address.at(0)]), cells.scratch / BLOCK + side);
        cells.values.as_chunks_mut::<BLOCK>().0[first] = cast([value, value, value, value]);
        Run { first, wrap: 0 }
    }

    #[inline(never)]
    fn write(self, cells: &mut Cells, on: &Mask, &[to, a, b]: &[Address; 3], kernel: Kernel) {
        let (a, b) = (self.run(cells, a, 0), self.run(cells, b, 1));
        let mut job = Job { runs: [a, a, b], on, todo: 1, whole: 1 };
        if !to.is_shared() {
            (job.runs[0].first, job.todo) = (to.at(self.0) / BLOCK, !on.blocks_like(Mask::NONE));
            let whole = on.blocks_like(Mask::ALL);
            // Skipping the blend is a branch, which pays only if it can be predicted: when most blocks are whole.
            job.whole = if (job.todo & !whole).count_ones() * 4 <= job.todo.count_ones() { whole } else { 0 };
        }
        kernel(cells.values.as_chunks_mut().0, &job);
        if to.is_shared() {
            cells.values[to.at(0)] = cells.values[cells.scratch];
        }
    }
}

impl Lanes for Chunk {
    type Selection = Mask;
    type Operands<'a> = &'a [Address; 3];

    fn slot(self, lane: usize) -> usize {
        self.0 + lane
    }

    fn only(self, on: Mask, slot: usize) -> Mask {
        if slot.wrapping_sub(self.0) < WIDTH { on.and(self.covering(slot..slot + 1)) } else { Mask::NONE }
    }

    fn fetch<'a>(self, _: &mut Cells, operands: &'a [Address; 3]) -> &'a [Address; 3] {
        operands
    }

    fn map(self, cells: &mut Cells, on: Mask, operands: &[Address; 3], f: impl Fn(f64x2, f64x2) -> f64x2 + Copy) {
        self.write(cells, &on, operands, &move |blocks, job| map_blocks(blocks, job, f));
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
    fn list(self, on: Mask, list: &mut LaneList) -> &[u8] {
        list.of(on)
    }

    fn filter(self, on: Mask, list: &mut LaneList, mut keep: impl FnMut(usize) -> bool) -> Mask {
        list.filter(on, |lane| keep(self.slot(lane)))
    }

    fn jump(self, divergence: &mut Divergence, cursor: &mut Cursor<Mask>, taken: Mask, target: u32) {
        let stay = cursor.on.without(taken);
        if !stay.any() && target < cursor.rejoin {
            cursor.at = target;
            return;
        }
        divergence.parked.add(target, taken);
        (cursor.on, cursor.rejoin) = (stay, cursor.rejoin.min(target));
        if !stay.any() {
            cursor.at = cursor.rejoin;
        }
    }

    fn rejoin(self, divergence: &mut Divergence, cursor: &mut Cursor<Mask>) {
        if cursor.at == cursor.rejoin {
            let (parked, next) = divergence.parked.take(cursor.at);
            (cursor.on, cursor.rejoin) = (cursor.on.or(parked), next);
        }
    }

    fn retire(self, divergence: &mut Divergence, cursor: &mut Cursor<Mask>, end: &Return, has_mail: bool) -> bool {
        if !end.next.is_last || has_mail {
            divergence.worklist.push(&cursor.on, end);
        }
        (cursor.on, cursor.at) = (Mask::NONE, cursor.rejoin);
        cursor.rejoin != Code::FAIL
    }
}
