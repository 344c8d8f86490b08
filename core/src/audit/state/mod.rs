//! What one period hands to the next: `counterfoil-state/1`.
//!
//! A state has three sections of [postcard](https://postcard.jamesmunns.com/wire-format) values: a summary, the callers'
//! chains and the clusters of transactions. The `Stored` types are the format. Their members are known by order alone,
//! so any change to them, other than a new last variant of an enum, needs a new version.

pub(super) mod caller_chains;
pub(super) mod contents;
mod entries;
mod faults;
pub(crate) mod feature;
pub(crate) mod file;
mod from_heads;
pub(super) mod groups;
mod policies;
pub(super) mod section;
