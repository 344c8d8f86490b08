//! Nothing unwinds in WebAssembly, and a trap does not say why. So the module tells its host just before it stops.

use std::alloc::{GlobalAlloc, Layout, System};

use wasm_bindgen::prelude::wasm_bindgen;

// `host` is the parameter of the function in which scripts/build.mjs wraps the generated JavaScript.
#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn panicked(message: &str);

    #[wasm_bindgen(js_name = ranOutOfMemory)]
    fn ran_out_of_memory();
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| match panic.payload_as_str() {
        // What a collection says when it would pass 2 GiB, before it asks the allocator.
        Some("capacity overflow") => ran_out_of_memory(),
        _ => panicked(&panic.to_string()),
    }));
}

/// Stops at the first refusal of memory, which a reader could otherwise report as a fault of the evidence.
struct AllOrNothing;

#[global_allocator]
static ALLOCATOR: AllOrNothing = AllOrNothing;

fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        ran_out_of_memory();
        std::process::abort();
    }
    memory
}

// SAFETY: each method hands its arguments to `System`, under the same contract, and returns its result or never returns.
unsafe impl GlobalAlloc for AllOrNothing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
