//! Cuts a stream into JSON values: concatenated, one a line, or the elements of an array.
//!
//! Only brackets and quotes are followed here; the parser judges each piece. After a torn value, cutting resumes at
//! the next line that opens a value and is indented no further than the torn one.

use super::buffer::Buffer;
use super::{Content, Item};
use crate::Code;
use crate::json::{self, Document};
use crate::report::Finding;

const BYTE_ORDER_MARK: [u8; 3] = [0xEF, 0xBB, 0xBF];
/// A line indented further than this is never taken for the start of an item.
const MAX_INDENT: usize = 64;

/// What may come next in the array being read.
#[derive(Clone, Copy, PartialEq)]
enum Due {
    FirstElement,
    Element,
    Comma,
    /// After damage that has been reported already.
    Anything,
}

pub(super) struct JsonItems {
    max_bytes: usize,
    array: Option<Due>,
    next_index: u64,
    /// The column of the first item on the current line.
    indent: usize,
    is_line_start: bool,
    /// A torn value was followed up to this offset. Following each later one as far would be quadratic.
    torn_until: u64,
}

impl JsonItems {
    pub(super) fn new(max_bytes: usize) -> Self {
        Self { max_bytes, array: None, next_index: 0, indent: 0, is_line_start: true, torn_until: 0 }
    }

    pub(super) fn next(&mut self, buffer: &mut Buffer<'_>) -> Option<Item> {
        loop {
            let (due, fault) = match (buffer.peek(0), self.array) {
                (None, None | Some(Due::Anything)) => return None,
                (None, Some(_)) => {
                    self.array = None;
                    return Some(array_fault(buffer, "it ends early, so items may be missing. Fetch it again"));
                }
                (Some(b' ' | b'\t' | b'\r' | b'\n'), due) => (due, None),
                // Concatenated files each bring their own.
                (Some(0xEF), _) if buffer.peek(2).is_some() && buffer.data().starts_with(&BYTE_ORDER_MARK) => {
                    buffer.consume(BYTE_ORDER_MARK.len());
                    continue;
                }
                (Some(b'['), None | Some(Due::Anything)) => {
                    self.next_index = 0;
                    (Some(Due::FirstElement), None)
                }
                (Some(b']'), Some(due)) => (None, (due == Due::Element).then_some("a comma is followed by no item")),
                (Some(b','), Some(Due::Comma | Due::Anything)) => (Some(Due::Element), None),
                (Some(b','), Some(_)) => (Some(Due::Anything), Some("a comma follows no item")),
                (Some(_), Some(Due::Comma)) => {
                    self.array = Some(Due::Anything);
                    return Some(array_fault(buffer, "a comma is missing between two items"));
                }
                (Some(first), _) => return Some(self.cut(buffer, first)),
            };
            self.array = due;
            self.skip_byte(buffer);
            if let Some(fault) = fault {
                return Some(array_fault(buffer, fault));
            }
        }
    }

    fn skip_byte(&mut self, buffer: &mut Buffer<'_>) {
        if buffer.data().starts_with(b"\n") {
            (self.indent, self.is_line_start) = (0, true);
        } else if self.is_line_start {
            self.indent = (self.indent + 1).min(MAX_INDENT);
        }
        buffer.consume(1);
    }

    fn cut(&mut self, buffer: &mut Buffer<'_>, first: u8) -> Item {
        let line = buffer.line;
        let is_stray_text = first != b'{' && self.array.is_none();
        let mut scan = Scan { at: 0, depth: 0, state: if is_stray_text { State::Lost } else { State::Outside } };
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
                        if scan.state == State::Lost || is_oversized || buffer.offset < self.torn_until {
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
            true => Content::Fault(json::too_large(self.max_bytes)),
            false => Content::Json(buffer.data()[..length].to_vec()),
        };
        buffer.consume(length);
        self.is_line_start = false;
        let index = self.array.map(|_| self.next_index);
        self.next_index += 1;
        self.array = self.array.map(|_| if is_closed && torn_at.is_none() { Due::Comma } else { Due::Anything });
        Item { content, line, index }
    }
}

fn array_fault(buffer: &Buffer<'_>, fault: &str) -> Item {
    let finding =
        Finding::error(Code::MalformedJson, "", format!("the array that holds the items is damaged: {fault}."));
    Item { content: Content::Fault(finding), line: buffer.line, index: None }
}

/// Whether the line that starts at `start` opens an object or array within `indent` blanks.
fn opens_value(buffer: &mut Buffer<'_>, start: usize, indent: usize) -> bool {
    let first =
        (start..=start + indent).map(|index| buffer.peek(index)).find(|byte| !matches!(byte, Some(b' ' | b'\t')));
    matches!(first, Some(Some(b'{' | b'[')))
}

fn is_json(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| Document::parse_with_flaws(text, usize::MAX).is_ok())
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Outside,
    InString,
    AfterBackslash,
    /// Not JSON for certain: only line breaks matter now.
    Lost,
}

enum Stop {
    /// The value ends at `at`.
    Closed,
    /// A line break is at `at`.
    Newline,
    Exhausted,
}

struct Scan {
    at: usize,
    depth: usize,
    state: State,
}

impl Scan {
    fn advance(&mut self, bytes: &[u8]) -> Stop {
        loop {
            match self.state {
                State::InString => self.at = json::next_special(bytes, self.at),
                State::Lost => self.at += memchr::memchr(b'\n', &bytes[self.at..]).unwrap_or(bytes.len() - self.at),
                State::Outside | State::AfterBackslash => {}
            }
            let Some(&byte) = bytes.get(self.at) else { return Stop::Exhausted };
            match (self.state, byte) {
                (State::Outside, b'\n') => return Stop::Newline,
                (_, b'\n') => {
                    self.state = State::Lost;
                    return Stop::Newline;
                }
                (State::InString, b'"') => self.state = State::Outside,
                (State::InString, b'\\') => self.state = State::AfterBackslash,
                (State::AfterBackslash, _) | (State::Outside, b'"') => self.state = State::InString,
                (State::Outside, b'{' | b'[') => self.depth += 1,
                // The end of a scalar in an array.
                (State::Outside, b',' | b']') if self.depth == 0 => return Stop::Closed,
                (State::Outside, b'}' | b']') => {
                    self.depth = self.depth.saturating_sub(1);
                    if self.depth == 0 {
                        self.at += 1;
                        return Stop::Closed;
                    }
                }
                _ => {}
            }
            self.at += 1;
        }
    }
}
