//! The items of one input, whether it is JSON or CSV.

use crate::error::Error;
use crate::input::buffer::Buffer;
use crate::input::csv_rows::CsvRows;
use crate::input::item::{Content, Item, KnownTables};
use crate::input::json_items::JsonItems;
use crate::input::named::{Damage, Input};
use crate::limits::Limits;

#[derive(Clone)]
enum Framing {
    /// Nothing has been read yet.
    Undecided,
    Json(JsonItems),
    Csv(CsvRows),
    Ended,
}

pub(crate) enum Next {
    Item(Item),
    /// The input failed, and nothing more will come of it.
    Unreadable(Error),
    /// The next item has not arrived whole, and the caller did not want to wait.
    NotYet,
    End,
}

/// A damaged item never hides the ones after it.
pub(crate) struct Items<'a> {
    pub(crate) name: String,
    is_live: bool,
    buffer: Buffer<'a>,
    framing: Framing,
    tables: KnownTables,
    max_bytes: usize,
    has_given_any: bool,
}

impl<'a> Items<'a> {
    pub(crate) fn new(input: Input<'a>, limits: &Limits, tables: KnownTables) -> Self {
        Self {
            name: input.name,
            is_live: input.is_live,
            buffer: Buffer::new(input.reader),
            framing: Framing::Undecided,
            tables,
            max_bytes: limits.max_record_bytes,
            has_given_any: false,
        }
    }

    /// Unless `may_wait`, a live input is cut only as far as it has arrived.
    pub(crate) fn next(&mut self, may_wait: bool) -> Next {
        let item = if self.is_live && !may_wait {
            let framing_before = self.framing.clone();
            self.buffer.stop_reading();
            let item = self.cut();
            if self.buffer.rewind_if_starved() {
                self.framing = framing_before;
                return Next::NotYet;
            }
            item
        } else {
            self.cut()
        };
        let is_first = !self.has_given_any;
        self.has_given_any = true;
        if let Some(error) = self.buffer.take_error() {
            self.framing = Framing::Ended;
            let line = item.map_or(self.buffer.line, |cut_short| cut_short.line);
            return match error.downcast::<Damage>() {
                Ok(Damage(fault)) => Next::Item(Item { content: Content::Fault(fault, None), line, index: None }),
                Err(error) => Next::Unreadable(Error::Unreadable(format!("cannot read {}: {error}", self.name))),
            };
        }
        match item {
            Some(item) => Next::Item(item),
            None if is_first => Next::Item(Item { content: Content::Empty, line: 1, index: None }),
            None => Next::End,
        }
    }

    fn cut(&mut self) -> Option<Item> {
        if let Framing::Undecided = self.framing {
            self.framing = match CsvRows::detect(&mut self.buffer, self.max_bytes, self.tables) {
                Some(rows) => Framing::Csv(rows),
                None => Framing::Json(JsonItems::new(self.max_bytes, self.tables)),
            };
        }
        match &mut self.framing {
            Framing::Json(items) => items.next(&mut self.buffer),
            Framing::Csv(rows) => rows.next(&mut self.buffer),
            Framing::Undecided | Framing::Ended => None,
        }
    }
}
