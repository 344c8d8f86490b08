//! Framing: bytes in, one item at a time out. It knows JSON and CSV, and nothing of any kind of evidence.

pub(crate) mod binary;
mod buffer;
pub(crate) mod csv_row;
mod csv_rows;
pub(crate) mod item;
pub(crate) mod items;
mod json_items;
mod json_scan;
pub(crate) mod named;
pub(crate) mod stamp;
#[cfg(feature = "timestamps")]
mod stamped_file;

pub use binary::BinaryFormat;
pub use named::{Container, Damage};
pub use stamp::{InputStamp, Stamp};
#[cfg(feature = "timestamps")]
pub use stamped_file::StampedFile;
