//! The npm package's WebAssembly module: the core's `binding::host::answer`.
//!
//! `bindings-node/lib/wasm.js` calls that, and `web/src/worker` calls what the feature `page` adds.

#![cfg(target_family = "wasm")]

mod call;
mod last_words;
#[cfg(feature = "page")]
mod page;
