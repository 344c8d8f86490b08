//! Cuts a stream into JSON values: concatenated, one a line, the elements of an array, or rows under a table's name.
//!
//! After a torn value, cutting resumes at the next line that opens a value and is indented no further than the torn one.

use crate::code::Code;
use crate::finding::Finding;
use crate::input::buffer::Buffer;
use crate::input::item::{Content, Item, KnownTables};
use crate::input::json_scan::{Position, Scan, Stop};
use crate::json::text::too_large;
use crate::json::value::Document;

const BYTE_ORDER_MARK: [u8; 3] = [0xEF, 0xBB, 0xBF];
/// A line indented further than this is never taken for the start of an item.
const MAX_INDENT: usize = 64;
/// How far ahead `{"label": [` is looked for. Some tools make the query's text the label.
const MAX_LABEL_BYTES: usize = 8 << 10;
/// How far ahead the end of a log line's `[time]` or `[level]` is looked for.
const MAX_TAG_BYTES: usize = 128;

/// What may come next in the array being read.
#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    FirstElement,
    Element,
    Comma,
    /// After damage that has been reported already.
    Anything,
}

#[derive(Clone)]
pub(super) struct JsonItems {
    max_bytes: usize,
    tables: KnownTables,
    /// `None` outside an array.
    expected: Option<Awaited>,
    /// Inside `{"table": [rows]}`.
    is_in_tables: bool,
    next_index: u64,
    /// The column of the first item on the current line.
    indent: usize,
    is_line_start: bool,
    /// A torn value was followed up to this offset. Following each later one as far would be quadratic.
    torn_until: u64,
}

impl JsonItems {
    pub(super) fn new(max_bytes: usize, tables: KnownTables) -> Self {
        Self {
            max_bytes,
            tables,
            expected: None,
            is_in_tables: false,
            next_index: 0,
            indent: 0,
            is_line_start: true,
            torn_until: 0,
        }
    }

    pub(super) fn next(&mut self, buffer: &mut Buffer<'_>) -> Option<Item> {
        loop {
            let Some(byte) = buffer.peek(0) else { return self.end(buffer) };
            let item = match (byte, self.expected) {
                (b' ' | b'\t' | b'\r' | b'\n', _) => self.step(buffer, self.expected),
                // Concatenated files each bring their own.
                (0xEF, _) if buffer.peek(2).is_some() && buffer.data().starts_with(&BYTE_ORDER_MARK) => {
                    buffer.consume(BYTE_ORDER_MARK.len());
                    None
                }
                (_, None) if self.is_in_tables => self.after_table(buffer, byte),
                (b'{', None) => self.enter_table(buffer).is_none().then(|| self.cut(buffer, byte)),
                (b'[', None) if opens_log_tag(buffer) => Some(self.cut(buffer, byte)),
                (b'[', None | Some(Awaited::Anything)) => {
                    self.next_index = 0;
                    self.step(buffer, Some(Awaited::FirstElement))
                }
                (b']', Some(expected)) => {
                    self.step(buffer, None);
                    match expected {
                        Awaited::FirstElement => Some(Item { content: Content::Empty, line: buffer.line, index: None }),
                        Awaited::Element => Some(array_fault(buffer, "a comma is followed by no item")),
                        Awaited::Comma | Awaited::Anything => None,
                    }
                }
                (b',', Some(Awaited::Comma | Awaited::Anything)) => self.step(buffer, Some(Awaited::Element)),
                (b',', Some(_)) => {
                    self.step(buffer, Some(Awaited::Anything));
                    Some(array_fault(buffer, "a comma follows no item"))
                }
                (_, Some(Awaited::Comma)) => {
                    self.expected = Some(Awaited::Anything);
                    Some(array_fault(buffer, "a comma is missing between two items"))
                }
                _ => Some(self.cut(buffer, byte)),
            };
            if item.is_some() {
                return item;
            }
        }
    }

    fn end(&mut self, buffer: &Buffer<'_>) -> Option<Item> {
        let is_open = self.expected.map_or(self.is_in_tables, |expected| expected != Awaited::Anything);
        (self.expected, self.is_in_tables) = (None, false);
        is_open.then(|| array_fault(buffer, "it ends early, so items may be missing. Fetch it again"))
    }

    /// Passes over one byte that is part of no item.
    fn step(&mut self, buffer: &mut Buffer<'_>, then: Option<Awaited>) -> Option<Item> {
        if buffer.data().starts_with(b"\n") {
            (self.indent, self.is_line_start) = (0, true);
        } else if self.is_line_start {
            self.indent = (self.indent + 1).min(MAX_INDENT);
        }
        buffer.consume(1);
        self.expected = then;
        None
    }

    /// At `{` or `,`: if `"label": [` follows and holds a table's rows, moves into that array.
    fn enter_table(&mut self, buffer: &mut Buffer<'_>) -> Option<()> {
        let opening_quote = expect(buffer, 1, b'"')?;
        let mut closing_quote = opening_quote + 1;
        loop {
            match buffer.peek(closing_quote).filter(|_| closing_quote < MAX_LABEL_BYTES)? {
                b'"' => break,
                b'\n' => return None,
                b'\\' => closing_quote += 2,
                _ => closing_quote += 1,
            }
        }
        let colon = expect(buffer, closing_quote + 1, b':')?;
        let bracket = expect(buffer, colon + 1, b'[')?;
        let label = String::from_utf8_lossy(&buffer.data()[opening_quote..closing_quote]);
        if !(self.tables.is_named_in)(&label) && !is_empty_table(buffer, bracket) {
            let first_element = expect(buffer, bracket + 1, b'{')?;
            self.find_row(buffer, first_element)?;
        }
        for _ in 0..=bracket {
            self.step(buffer, Some(Awaited::FirstElement));
        }
        (self.is_in_tables, self.next_index) = (true, 0);
        Some(())
    }

    /// Looks ahead for a whole row at `start`.
    fn find_row(&mut self, buffer: &mut Buffer<'_>, start: usize) -> Option<()> {
        let mut scan = Scan::new(start, Position::Outside);
        loop {
            match scan.advance(buffer.data()) {
                Stop::Closed => break,
                // No row goes on at a line that opens the next item, and to follow it would be quadratic.
                Stop::Newline if opens_value(buffer, scan.at + 1, self.indent) => return None,
                Stop::Newline => scan.at += 1,
                Stop::Exhausted if scan.at - start <= self.max_bytes && buffer.fill() => {}
                Stop::Exhausted => return None,
            }
        }
        let text = str::from_utf8(&buffer.data()[start..scan.at]).ok()?;
        (self.tables.is_row)(Document::parse_with_flaws(text, usize::MAX).ok()?.root()).then_some(())
    }

    /// After a table's rows come another table or the end of the object.
    fn after_table(&mut self, buffer: &mut Buffer<'_>, byte: u8) -> Option<Item> {
        self.is_in_tables = false;
        match byte {
            b'}' => self.step(buffer, None),
            b',' if self.enter_table(buffer).is_some() => None,
            b'{' | b'[' if self.is_line_start => Some(array_fault(buffer, "the object around it is not closed")),
            _ => {
                let message = "the object that holds these rows has something else after them, which was not read. \
                               Keep the rows alone.";
                let rest = self.cut(buffer, b',');
                Some(Item { content: Content::Fault(Finding::error(Code::MalformedJson, "", message), None), ..rest })
            }
        }
    }

    fn cut(&mut self, buffer: &mut Buffer<'_>, first: u8) -> Item {
        let line = buffer.line;
        let is_stray_text = first != b'{' && self.expected.is_none();
        let mut scan = Scan::new(0, if is_stray_text { Position::Lost } else { Position::Outside });
        let indent = if is_stray_text { MAX_INDENT } else { self.indent };
        let mut is_oversized = false;
        // The first line inside this item that could be the start of the next one.
        let mut restart = None;
        let is_closed = loop {
            if scan.at > self.max_bytes {
                if restart.is_some() {
                    break false;
                }
                is_oversized = true;
            }
            if is_oversized {
                buffer.consume(std::mem::take(&mut scan.at));
            }
            match scan.advance(buffer.data()) {
                Stop::Closed => break true,
                Stop::Exhausted if scan.at > self.max_bytes || buffer.fill() => {}
                Stop::Exhausted => break false,
                Stop::Newline => {
                    if opens_value(buffer, scan.at + 1, indent) {
                        restart.get_or_insert(scan.at);
                        if is_oversized || buffer.offset < self.torn_until || !scan.allows_value(buffer.data()) {
                            break false;
                        }
                    }
                    scan.at += 1;
                }
            }
        };
        let torn_at = restart.filter(|_| !(is_closed && is_json(&buffer.data()[..scan.at])));
        if torn_at.is_some() {
            self.torn_until = self.torn_until.max(buffer.offset + scan.at as u64);
        }
        let length = torn_at.unwrap_or(scan.at);
        let content = match is_oversized || length > self.max_bytes {
            true => Content::Fault(too_large(self.max_bytes), None),
            false => Content::Json(buffer.data()[..length].to_vec()),
        };
        buffer.consume(length);
        self.is_line_start = false;
        let index = self.expected.map(|_| self.next_index);
        self.next_index += 1;
        let is_whole = is_closed && torn_at.is_none();
        self.expected = self.expected.map(|_| if is_whole { Awaited::Comma } else { Awaited::Anything });
        Item { content, line, index }
    }
}

fn array_fault(buffer: &Buffer<'_>, fault: &str) -> Item {
    let finding =
        Finding::error(Code::MalformedJson, "", format!("the array that holds the items is damaged: {fault}."));
    Item { content: Content::Fault(finding, None), line: buffer.line, index: None }
}

/// Whether the line that starts at `start` opens an object or array within `indent` blanks.
fn opens_value(buffer: &mut Buffer<'_>, start: usize, indent: usize) -> bool {
    let first =
        (start..=start + indent).map(|index| buffer.peek(index)).find(|byte| !matches!(byte, Some(b' ' | b'\t')));
    matches!(first, Some(Some(b'{' | b'[')))
}

/// Whether the array that opens at `bracket` is empty, and either follows a table or is all that its object holds.
fn is_empty_table(buffer: &mut Buffer<'_>, bracket: usize) -> bool {
    expect(buffer, bracket + 1, b']')
        .is_some_and(|end| buffer.peek(0) == Some(b',') || expect(buffer, end + 1, b'}').is_some())
}

/// The index of `wanted`, if that is the first byte from `from` on that is not whitespace.
fn expect(buffer: &mut Buffer<'_>, from: usize, wanted: u8) -> Option<usize> {
    buffer.skip_blanks(from, MAX_LABEL_BYTES).filter(|&at| buffer.peek(at) == Some(wanted))
}

/// At `[`: whether plain text that is no array follows, as in `[INFO]`.
fn opens_log_tag(buffer: &mut Buffer<'_>) -> bool {
    let end = (1..MAX_TAG_BYTES).find(|&at| buffer.peek(at).is_none_or(|byte| b"[]{\"\n".contains(&byte)));
    end.is_some_and(|end| buffer.peek(end) == Some(b']') && !is_json(&buffer.data()[..=end]))
}

fn is_json(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| Document::parse_with_flaws(text, usize::MAX).is_ok())
}
