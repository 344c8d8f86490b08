//! A provider's statement, as it was downloaded.

pub(super) mod cell;
mod csv_text;
pub(super) mod currency;
pub(super) mod dates;
pub(crate) mod file;
pub(super) mod footers;
mod headings;
pub(super) mod lines;
pub(super) mod numbers;
mod only;
pub(crate) mod options;
pub(super) mod table;
pub(super) mod words;
#[cfg(feature = "statements")]
mod workbook;
