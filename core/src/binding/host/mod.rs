//! Every call as one function, for a JavaScript host. An addon or a wasm module only has to export [`answer`].
//!
//! A request is JSON. Documents and handles travel beside it, and it names them by position. Results are JSON text,
//! which `JSON.parse` turns into objects faster than they could be built from here. A saved state stays bytes.

mod answers;
mod attached;
mod failure;
mod request;

pub use answers::{Answer, answer};
pub use attached::Handle;
