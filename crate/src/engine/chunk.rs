//! Lanes for a run of neighbouring slots. The loops here are the ones that become SIMD.

use std::cell::Cell;

use wide::f64x2;

use super::lanes::{Lanes, One, Selection};
use super::memory::Memory;
use crate::compile::{Comparison, Operand};

pub(super) const WIDTH: usize = 256;
const WORDS: usize = WIDTH / 64;
/// Lanes in one turn of a loop: a byte of a mask.
const BLOCK: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mask([u64; WORDS]);

impl Mask {
    pub fn first(count: usize) -> Mask {
        Mask(std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)))
    }

    #[inline(always)]
    fn zip(self, other: Mask, f: impl Fn(u64, u64) -> u64) -> Mask {
        Mask(std::array::from_fn(|word| f(self.0[word], other.0[word])))
    }
}

impl Selection for Mask {
    const NONE: Mask = Mask([0; WORDS]);

    fn only(lane: usize) -> Mask {
        Mask(std::array::from_fn(|word| u64::from(word == lane / 64) << (lane % 64)))
    }

    fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn and(self, other: Mask) -> Mask {
        self.zip(other, |a, b| a & b)
    }

    fn or(self, other: Mask) -> Mask {
        self.zip(other, |a, b| a | b)
    }

    fn without(self, other: Mask) -> Mask {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn lanes(self) -> impl Iterator<Item = usize> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let lane = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(lane)
        })
    }

    #[inline(always)]
    fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Mask {
        let mut kept = Mask::NONE;
        self.lanes().for_each(|lane| kept.0[lane / 64] |= u64::from(keep(lane)) << (lane % 64));
        kept
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Chunk {
    pub start: usize,
    pub len: usize,
}

type Cells = [Cell<f64>];

#[derive(Clone, Copy)]
enum Source<'m> {
    Same(f64),
    Each(&'m Cells),
}

impl Source<'_> {
    #[inline(always)]
    fn at(self, lane: usize) -> f64 {
        match self {
            Source::Same(value) => value,
            Source::Each(cells) => cells[lane].get(),
        }
    }
}

#[inline(always)]
fn blocks(cells: &Cells) -> impl Iterator<Item = [f64; BLOCK]> {
    cells.as_chunks::<BLOCK>().0.iter().map(|block| std::array::from_fn(|lane| block[lane].get()))
}

/// Calls `each` with an item of `out` and a block of each source, in a loop of its own for each kind of source.
#[inline(always)]
fn zip_blocks<T>(out: impl Iterator<Item = T>, a: Source, b: Source, each: impl Fn(T, [f64; BLOCK], [f64; BLOCK])) {
    match (a, b) {
        (Source::Each(a), Source::Each(b)) => out.zip(blocks(a)).zip(blocks(b)).for_each(|((to, a), b)| each(to, a, b)),
        (Source::Each(a), Source::Same(b)) => out.zip(blocks(a)).for_each(|(to, a)| each(to, a, [b; BLOCK])),
        (Source::Same(a), Source::Each(b)) => out.zip(blocks(b)).for_each(|(to, b)| each(to, [a; BLOCK], b)),
        (Source::Same(a), Source::Same(b)) => out.for_each(|to| each(to, [a; BLOCK], [b; BLOCK])),
    }
}

#[inline(never)]
fn map_all(out: &Cells, a: Source, b: Source, f: impl Fn(f64, f64) -> f64) {
    let (whole, rest) = out.as_chunks::<BLOCK>();
    // A block is read before any of it is written, so it can be vectorised even if `out` is also a source.
    zip_blocks(whole.iter(), a, b, |to, a, b| (0..BLOCK).for_each(|lane| to[lane].set(f(a[lane], b[lane]))));
    (out.len() - rest.len()..out.len()).for_each(|lane| out[lane].set(f(a.at(lane), b.at(lane))));
}

#[inline(never)]
fn compare_all(len: usize, a: Source, b: Source, f: impl Fn(f64x2, f64x2) -> f64x2) -> Mask {
    let mut bytes = [0u8; WIDTH / BLOCK];
    let pair = |block: [f64; BLOCK], at: usize| f64x2::from_array([block[at], block[at + 1]]);
    zip_blocks(bytes[..len / BLOCK].iter_mut(), a, b, |byte, a, b| {
        *byte = [0, 2, 4, 6].iter().fold(0, |bits, &at| bits | f(pair(a, at), pair(b, at)).to_bitmask() << at) as u8;
    });
    for lane in len / BLOCK * BLOCK..len {
        let bit = f(f64x2::splat(a.at(lane)), f64x2::splat(b.at(lane))).to_bitmask() & 1;
        bytes[lane / BLOCK] |= (bit as u8) << (lane % BLOCK);
    }
    Mask(std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word])))
}

#[inline(never)]
fn copy_some(out: &Cells, from: Source, on: Mask) {
    const ON: f64 = f64::from_bits(u64::MAX);
    static PAIRS: [[f64; 2]; 4] = [[0.0, 0.0], [ON, 0.0], [0.0, ON], [ON, ON]];
    let (whole, rest) = out.as_chunks::<BLOCK>();
    zip_blocks(whole.iter().enumerate(), from, Source::Each(out), |(block, to), new, old| {
        let bits = (on.0[block / 8 % WORDS] >> (block % 8 * 8)) as usize;
        for at in [0, 2, 4, 6] {
            let [new, old] = [new, old].map(|block| f64x2::from_array([block[at], block[at + 1]]));
            let [first, second] = f64x2::from_array(PAIRS[bits >> at & 3]).select(new, old).to_array();
            to[at].set(first);
            to[at + 1].set(second);
        }
    });
    on.without(Mask::first(out.len() - rest.len())).lanes().for_each(|lane| out[lane].set(from.at(lane)));
}

impl Chunk {
    pub fn one(self, lane: usize) -> One {
        One { slot: self.start + lane, mailbox: lane }
    }

    #[inline(always)]
    fn source(self, memory: &Memory, operand: Operand) -> Source<'_> {
        match operand {
            Operand::Shared(slot) => Source::Same(memory.scalars[slot as usize]),
            Operand::Temporary { register, .. } => Source::Each(&memory.registers[register as usize][..self.len]),
            Operand::Column(column) => Source::Each(&memory.store.columns[column as usize][self.start..][..self.len]),
        }
    }

    /// Whether visiting the selected lanes singly beats a loop over all of them.
    fn is_sparse(self, on: Mask) -> bool {
        on.count() as usize * 5 < self.len
    }
}

impl Lanes for Chunk {
    type Selection = Mask;
    const WIDE: bool = true;

    fn slot(self, lane: usize) -> usize {
        self.start + lane
    }

    fn lane_of(self, slot: usize) -> Option<usize> {
        slot.checked_sub(self.start).filter(|&lane| lane < self.len)
    }

    fn mailbox(self, lane: usize) -> usize {
        lane
    }

    #[inline(always)]
    fn get(self, memory: &Memory, operand: Operand, lane: usize) -> f64 {
        match operand {
            Operand::Temporary { register, .. } => memory.registers[register as usize][lane].get(),
            _ => self.one(lane).get(memory, operand, 0),
        }
    }

    #[inline(always)]
    fn set(self, memory: &mut Memory, operand: Operand, lane: usize, value: f64) {
        match operand {
            Operand::Temporary { register, .. } => memory.registers[register as usize][lane].set(value),
            _ => self.one(lane).set(memory, operand, 0, value),
        }
    }

    #[inline(never)]
    fn map(self, memory: &mut Memory, on: Mask, to: Operand, a: Operand, b: Operand, f: impl Fn(f64, f64) -> f64) {
        let (a, b) = (self.source(memory, a), self.source(memory, b));
        let Source::Each(out) = self.source(memory, to) else {
            let value = f(a.at(0), b.at(0));
            return self.set(memory, to, 0, value);
        };
        if self.is_sparse(on) {
            on.lanes().for_each(|lane| out[lane].set(f(a.at(lane), b.at(lane))));
        } else if matches!(to, Operand::Temporary { .. }) || on.count() as usize == self.len {
            map_all(out, a, b, f);
        } else {
            let spare = &memory.registers[memory.registers.len() - 1][..self.len];
            map_all(spare, a, b, f);
            copy_some(out, Source::Each(spare), on);
        }
    }

    #[inline(never)]
    fn copy(self, memory: &mut Memory, on: Mask, to: Operand, from: Operand) {
        let (Source::Each(out), from) = (self.source(memory, to), self.source(memory, from)) else {
            return self.one(0).copy(memory, true, to, from);
        };
        if self.is_sparse(on) {
            on.lanes().for_each(|lane| out[lane].set(from.at(lane)))
        } else {
            copy_some(out, from, on)
        }
    }

    #[inline(never)]
    fn compare(self, memory: &Memory, on: Mask, test: Comparison, a: Operand, b: Operand) -> Mask {
        let (a, b) = (self.source(memory, a), self.source(memory, b));
        on.and(match (test, a, b) {
            (_, Source::Same(a), Source::Same(b)) => return if test.holds(a, b) { on } else { Mask::NONE },
            _ if self.is_sparse(on) => return on.filter(|lane| test.holds(a.at(lane), b.at(lane))),
            (Comparison::Less, ..) => compare_all(self.len, a, b, |a, b| a.simd_lt(b)),
            (Comparison::LessOrEqual, ..) => compare_all(self.len, a, b, |a, b| a.simd_le(b)),
            (Comparison::Equal, ..) => compare_all(self.len, a, b, |a, b| a.simd_eq(b)),
        })
    }
}
