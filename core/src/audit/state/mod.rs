//! What one period hands to the next. A state is a list of immutable sorted segments, in one file or in a history's folder.
//!
//! Values are in [postcard](https://postcard.jamesmunns.com/wire-format), which knows members by their order alone. So any
//! change to a `Stored` type, or to one that says that states keep it, needs a new version of the format. Only a new last
//! variant of an enum does not.

mod caller_pages;
mod entries;
mod faults;
pub(crate) mod files;
#[cfg(feature = "sign")]
mod filler;
mod groups;
mod held;
pub(crate) mod history;
mod keys;
mod manifest;
mod opening;
mod pages;
mod policies;
pub(crate) mod segments;
pub(super) mod summary;
mod table;
pub(super) mod update;
mod values;
mod version_1;
