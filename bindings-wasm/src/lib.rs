//! The npm package's WebAssembly module: the core's `binding::host::answer`.
//!
//! Only `bindings-node/lib/wasm.js` calls it.

#![cfg(target_family = "wasm")]

mod call;
mod last_words;
