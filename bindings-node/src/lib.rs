//! The native half of the Node package. Only `lib/` calls it, with arguments whose types it has checked.
//!
//! Results cross as JSON text, which `JSON.parse` turns into objects faster than Node-API can build them.

// napi registers no function in a test build, which leaves them all unused.
#![cfg_attr(test, allow(dead_code))]

mod call;
mod intents;
mod keys;
mod options;
mod values;
mod verify;
