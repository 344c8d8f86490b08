//! One piece of an input, and what framing needs to be told in order to cut it.

use crate::crypto::digest::Digest;
use crate::finding::Finding;
use crate::input::csv_row::CsvRow;
use crate::json::value::Value;

pub(crate) enum Content {
    /// Bytes that should be one JSON value.
    Json(Vec<u8>),
    Row(CsvRow),
    /// What could not be cut into an item, with the digest of its bytes if they were at hand.
    Fault(Finding, Option<Digest>),
    /// An input or a list that holds no item.
    Empty,
}

pub(crate) struct Item {
    pub(crate) content: Content,
    pub(crate) line: u64,
    pub(crate) index: Option<u64>,
}

impl Item {
    pub(crate) fn size(&self) -> usize {
        match &self.content {
            Content::Json(bytes) => bytes.len(),
            Content::Row(row) => row.size(),
            Content::Fault(..) | Content::Empty => 0,
        }
    }
}

/// How to know the tables whose rows are evidence.
#[derive(Clone, Copy)]
pub(crate) struct KnownTables {
    pub(crate) is_column: fn(&str) -> bool,
    pub(crate) is_row: fn(Value<'_>) -> bool,
    /// Whether a label, such as a query's text, names one of them.
    pub(crate) is_named_in: fn(&str) -> bool,
}
