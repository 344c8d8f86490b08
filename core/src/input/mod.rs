//! Framing: bytes in, one item at a time out.

mod buffer;
mod csv_rows;
mod json_items;
mod tables;

use std::io::Read;

use buffer::Buffer;
use csv_rows::CsvRows;
use json_items::JsonItems;
pub(crate) use tables::Table;

use crate::report::Finding;
use crate::{Error, Limits};

/// A named stream of evidence: JSON values, JSON Lines, arrays of them, or a CSV export of a table.
///
/// ```
/// let input = counterfoil::Input::new("refusal.json", std::fs::File::open("../examples/evidence/refusal.json")?);
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Input<'a> {
    pub(crate) name: String,
    pub(crate) reader: Box<dyn Read + Send + 'a>,
    pub(crate) is_live: bool,
}

impl<'a> Input<'a> {
    /// `name` is only a label, for the sources in reports.
    pub fn new(name: impl Into<String>, reader: impl Read + Send + 'a) -> Self {
        Self { name: name.into(), reader: Box::new(reader), is_live: false }
    }

    /// Marks a stream that may pause, such as a pipe: what has arrived is reported before more is awaited.
    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }
}

pub(crate) enum Content {
    /// Bytes that should be one JSON value.
    Json(Vec<u8>),
    /// A CSV row as a JSON object of strings, and a second reading if the file was saved in a way that allows one.
    Row {
        as_written: String,
        as_resaved: Option<String>,
    },
    Fault(Finding),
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
            Content::Row { as_written, .. } => as_written.len(),
            Content::Fault(_) => 0,
        }
    }
}

enum Framing {
    Json(JsonItems),
    Csv(Box<CsvRows>),
}

/// The items of one input. A damaged item never hides the ones after it.
pub(crate) struct Items<'a> {
    pub(crate) name: String,
    is_live: bool,
    buffer: Buffer<'a>,
    framing: Framing,
}

impl<'a> Items<'a> {
    pub(crate) fn new(input: Input<'a>, limits: &Limits) -> Self {
        let mut buffer = Buffer::new(input.reader);
        let framing = match CsvRows::detect(&mut buffer, limits.max_record_bytes) {
            Some(rows) => Framing::Csv(Box::new(rows)),
            None => Framing::Json(JsonItems::new(limits.max_record_bytes)),
        };
        Self { name: input.name, is_live: input.is_live, buffer, framing }
    }

    /// Whether the next item may be a long time coming.
    pub(crate) fn may_pause(&self) -> bool {
        self.is_live && !self.buffer.data().trim_ascii_start().contains(&b'\n')
    }
}

impl Iterator for Items<'_> {
    type Item = Result<Item, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match &mut self.framing {
            Framing::Json(items) => items.next(&mut self.buffer),
            Framing::Csv(rows) => rows.next(&mut self.buffer),
        };
        match self.buffer.take_error() {
            Some(error) => Some(Err(Error::Unreadable(format!("cannot read {}: {error}", self.name)))),
            None => item.map(Ok),
        }
    }
}
