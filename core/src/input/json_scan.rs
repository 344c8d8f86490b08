//! Follows the brackets and quotes of one JSON value to its end. The parser judges all else.

use crate::json::string::next_special;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    Outside,
    InString,
    AfterBackslash,
    /// Not JSON for certain: only line breaks matter now.
    Lost,
}

pub(super) enum Stop {
    /// The value ends at `at`.
    Closed,
    /// A line break is at `at`.
    Newline,
    Exhausted,
}

pub(super) struct Scan {
    pub(super) at: usize,
    pub(super) position: Position,
    depth: usize,
    /// One bit for each of the innermost open containers, set for an object. The lowest is the innermost.
    objects: u64,
}

impl Scan {
    pub(super) fn new(at: usize, position: Position) -> Self {
        Self { at, position, depth: 0, objects: 0 }
    }

    /// Whether JSON allows an object or array to come next, in the bytes that were scanned.
    pub(super) fn allows_value(&self, bytes: &[u8]) -> bool {
        match bytes[..self.at].trim_ascii_end().last() {
            _ if self.position == Position::Lost => false,
            Some(b':' | b'[') => true,
            Some(b',') => self.objects & 1 == 0,
            _ => false,
        }
    }

    /// Passes over strings without escapes, and the colons and commas after them, which are most of a record.
    #[inline]
    fn skip_plain_strings(&mut self, bytes: &[u8]) {
        let mut at = self.at;
        while bytes.get(at) == Some(&b'"') {
            let end = next_special(bytes, at + 1);
            if !matches!(bytes[end..], [b'"', b':' | b',', ..]) {
                (self.at, self.position) = (end, Position::InString);
                return;
            }
            at = end + 2;
        }
        self.at = at;
    }

    pub(super) fn advance(&mut self, bytes: &[u8]) -> Stop {
        use Position::{AfterBackslash, InString, Lost, Outside};
        loop {
            match self.position {
                Outside if self.depth > 0 => self.skip_plain_strings(bytes),
                InString => self.at = next_special(bytes, self.at),
                Lost => self.at += memchr::memchr(b'\n', &bytes[self.at..]).unwrap_or(bytes.len() - self.at),
                Outside | AfterBackslash => {}
            }
            let Some(&byte) = bytes.get(self.at) else { return Stop::Exhausted };
            match (self.position, byte) {
                (Outside, b'\n') => return Stop::Newline,
                (_, b'\n') => {
                    self.position = Lost;
                    return Stop::Newline;
                }
                (InString, b'"') => self.position = Outside,
                (InString, b'\\') => self.position = AfterBackslash,
                (AfterBackslash, _) | (Outside, b'"') => self.position = InString,
                (Outside, b'{' | b'[') => {
                    self.depth += 1;
                    self.objects = self.objects << 1 | u64::from(byte == b'{');
                }
                // The end of a scalar in an array.
                (Outside, b',' | b']') if self.depth == 0 => return Stop::Closed,
                (Outside, b'}' | b']') => {
                    self.depth = self.depth.saturating_sub(1);
                    self.objects >>= 1;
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
