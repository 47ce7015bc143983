use std::collections::BinaryHeap;

/// `sort_unstable` for code that is in core.wasm, to which the standard one would add up to 3 KB for each type.
pub(crate) fn heap_sort<T: Ord>(items: &mut Vec<T>) {
    if !items.is_sorted() {
        *items = BinaryHeap::from(std::mem::take(items)).into_sorted_vec();
    }
}
