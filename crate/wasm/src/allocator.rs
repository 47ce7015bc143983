//! Talc, which is smaller and faster than the default, with memory that grows in fewer steps. In V8 each step may set
//! off a garbage collection, and a big document read 64 KB at a time spent most of its time in those.

use std::alloc::Layout;
use std::arch::wasm32::memory_grow;
use std::ptr::NonNull;

use talc::base::Talc;
use talc::base::binning::Binning;
use talc::cell::TalcSyncCell;
use talc::source::Source;
use talc::wasm::WasmBinning;

const PAGE: usize = 64 * 1024;

#[global_allocator]
static ALLOCATOR: TalcSyncCell<Growth, WasmBinning> = TalcSyncCell::new_wasm(Growth { end: None, step: 2 });

#[derive(Debug)]
struct Growth {
    end: Option<NonNull<u8>>,
    /// The fewest pages to add. It rises only when it is used, so a crowd's big columns bring no slack with them.
    step: usize,
}

// SAFETY: `acquire` does not allocate, and gives Talc only pages that it has just added, which nothing else can hold.
unsafe impl Source for Growth {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        let needed = layout.size() / PAGE + 1;
        let Growth { end, step } = talc.source;
        let grow = |pages: usize| Some((memory_grow::<0>(pages), pages)).filter(|grown| grown.0 != usize::MAX);
        let (first, pages) = grow(needed.max(step)).or_else(|| grow(needed)).ok_or(())?;
        if needed < step {
            talc.source.step += step / 2;
        }
        // The end of a full 4 GB has no address.
        let (start, new_end) = (first * PAGE, (first + pages).saturating_mul(PAGE));
        talc.source.end = match end.filter(|end| end.as_ptr() as usize == start) {
            // SAFETY: the new pages follow straight on from the heap that ends here.
            Some(end) => Some(unsafe { talc.extend(end, new_end as *mut u8) }),
            // SAFETY: see above.
            None => unsafe { talc.claim(start as *mut u8, new_end - start) },
        };
        Ok(())
    }
}
