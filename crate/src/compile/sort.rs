use std::collections::BinaryHeap;

/// The one sort that the engine has: each use of the standard one would add 2 KB to the download.
/// Callers pack what they sort into the low bits.
#[inline(never)]
pub(crate) fn sort(keys: &mut Vec<u64>) {
    if !keys.is_sorted() {
        *keys = BinaryHeap::from(std::mem::take(keys)).into_sorted_vec();
    }
}
