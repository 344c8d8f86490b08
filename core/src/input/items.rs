//! The items of one input, whether it is JSON or CSV.

use crate::code::Code;
use crate::error::Error;
use crate::finding::{Finding, Severity};
use crate::input::binary::BinaryFormat;
use crate::input::buffer::Buffer;
use crate::input::csv_rows::CsvRows;
use crate::input::item::{Content, Item, KnownTables};
use crate::input::json_items::JsonItems;
use crate::input::named::{Damage, Input};
use crate::limits::Limits;

/// How much of a stream is passed over in search of its first item or its end, since it may have neither.
const MAX_PASSED_OVER_MIB: u64 = 64;

#[derive(Clone)]
enum Framing {
    /// Nothing has been read yet.
    Undecided,
    Json(JsonItems),
    Csv(CsvRows),
    /// A finding has said that the rest is not read.
    GivenUp,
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
    /// Whether to take in even what is given up, so that a digest of the input is of all of it.
    pub(crate) reads_to_end: bool,
    leading_zeros: u64,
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
            reads_to_end: false,
            leading_zeros: 0,
        }
    }

    /// No more items will come.
    pub(crate) fn give_up(&mut self) {
        if !matches!(self.framing, Framing::Ended) {
            self.framing = Framing::GivenUp;
        }
    }

    /// What there is to say about the input itself, once its first item has come. It is said once.
    pub(crate) fn take_note(&mut self) -> Option<Finding> {
        let count = Some(std::mem::take(&mut self.leading_zeros)).filter(|&count| count > 0)?;
        let message = format!("the {count} zero bytes before the first item were ignored. Log rotation leaves them.");
        Some(Finding::new(Severity::Note, Code::NotChecked, "", message))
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
            match self.choose_framing() {
                Ok(framing) => self.framing = framing,
                Err(fault) => {
                    (self.framing, self.leading_zeros) = (Framing::GivenUp, 0);
                    return Some(Item { content: Content::Fault(fault, None), line: 1, index: None });
                }
            }
        }
        match &mut self.framing {
            Framing::Json(items) => items.next(&mut self.buffer),
            Framing::Csv(rows) => rows.next(&mut self.buffer),
            Framing::GivenUp if self.reads_to_end => {
                self.buffer.discard(self.max_passed_over());
                self.framing = Framing::Ended;
                None
            }
            Framing::Undecided | Framing::GivenUp | Framing::Ended => None,
        }
    }

    fn choose_framing(&mut self) -> Result<Framing, Finding> {
        self.leading_zeros = self.skip_zeros()?;
        let start = self.start_before_json();
        if let Some(format) = BinaryFormat::of(&start) {
            return Err(format.finding());
        }
        match (CsvRows::detect(&mut self.buffer, self.max_bytes, self.tables), BinaryFormat::unmarked(&start)) {
            (Some(rows), _) => Ok(Framing::Csv(rows)),
            (None, Some(format)) => Err(format.finding()),
            (None, None) => Ok(Framing::Json(JsonItems::new(self.max_bytes, self.tables))),
        }
    }

    /// A log that was emptied while its writer kept its place starts with as many zeros as it had bytes.
    fn skip_zeros(&mut self) -> Result<u64, Finding> {
        while self.buffer.peek(0) == Some(0) {
            let data = self.buffer.data();
            self.buffer.consume(data.iter().position(|&byte| byte != 0).unwrap_or(data.len()));
            if self.buffer.offset > self.max_passed_over() {
                let message = format!(
                    "this stream starts with over {MAX_PASSED_OVER_MIB} MiB of zero bytes, so it was not read."
                );
                return Err(Finding::error(Code::LimitExceeded, "", message));
            }
        }
        match self.buffer.offset {
            1.. if self.buffer.data().is_empty() => Err(BinaryFormat::Other("nothing but zero bytes").finding()),
            zeros => Ok(zeros),
        }
    }

    /// It ends at a line that opens JSON, so that a pipe's first item does not wait for more.
    fn start_before_json(&mut self) -> Vec<u8> {
        let mut start = Vec::new();
        while start.len() < BinaryFormat::START_BYTES
            && let Some(byte) = self.buffer.peek(start.len())
            && !(matches!(byte, b'{' | b'[') && matches!(start.last(), None | Some(b'\n')))
        {
            start.push(byte);
        }
        start
    }

    fn max_passed_over(&self) -> u64 {
        if self.is_live { MAX_PASSED_OVER_MIB << 20 } else { u64::MAX }
    }
}
