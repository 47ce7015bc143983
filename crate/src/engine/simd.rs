//! The sizes and helpers of the engine's SIMD loops.
//!
//! The release build optimises for size, so it unrolls and vectorises nothing, and inlines only very small functions.
//! That is why loops over agents are unrolled by hand. `#[inline(always)]` is kept for what those loops, or a lone
//! machine's `send` and `tick`, would otherwise call: without it they take a tenth to two fifths longer.

use bytemuck::cast;
use wide::{f64x2, i16x8, i32x4};

/// The agents in a chunk, which run together. Each one's position in it is its lane.
pub const WIDTH: usize = 256;
/// The lanes that one turn of a loop handles: one byte of a mask.
pub const BLOCK: usize = 8;
pub const BLOCKS: usize = WIDTH / BLOCK;

/// Adding 2^52 leaves the nearest whole number in the low bits: far quicker in wasm than `as`, which saturates.
pub const TO_LOW_BITS: f64 = 4_503_599_627_370_496.0;

/// `four!(|index| item)` is the array of `item` for each index from 0 to 3, with no loop.
macro_rules! four {
    (|$index:ident| $item:expr) => {
        [four!($index 0, $item), four!($index 1, $item), four!($index 2, $item), four!($index 3, $item)]
    };
    ($index:ident $value:literal, $item:expr) => {{
        let $index: usize = $value;
        $item
    }};
}
pub(super) use four;

/// The value in both halves of a vector. `f64x2::splat` would stay a loop.
pub fn both(value: f64) -> f64x2 {
    f64x2::from_array([value, value])
}

/// Packs the results of two comparisons into one vector.
pub fn narrow(low: i32x4, high: i32x4) -> i16x8 {
    i16x8::from_i32x8_saturate(cast([low, high]))
}
