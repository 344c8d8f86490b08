//! A window on a stream of UTF-8 that grows to hold one item.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const FIRST_READ_BYTES: usize = 16 << 10;
const USUAL_READ_BYTES: usize = 256 << 10;

pub(super) struct Buffer<'a> {
    reader: DecodeReaderBytes<Box<dyn Read + Send + 'a>, Vec<u8>>,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    is_finished: bool,
    error: Option<io::Error>,
    /// Set while only what has arrived may be looked at.
    pause: Option<Pause>,
    /// The line and the stream offset of the first byte of `data`.
    pub(super) line: u64,
    pub(super) offset: u64,
}

/// Where the buffer stood when reading was stopped.
struct Pause {
    start: usize,
    line: u64,
    offset: u64,
    was_starved: bool,
}

impl<'a> Buffer<'a> {
    pub(super) fn new(reader: Box<dyn Read + Send + 'a>) -> Self {
        // Passing UTF-8 through keeps bad bytes bad: replacing them could make altered text verify.
        let reader = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        let bytes = vec![0; FIRST_READ_BYTES];
        Self { reader, bytes, start: 0, end: 0, is_finished: false, error: None, pause: None, line: 1, offset: 0 }
    }

    pub(super) fn data(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// Reads more, and says whether there was any.
    pub(super) fn fill(&mut self) -> bool {
        if let Some(pause) = &mut self.pause {
            pause.was_starved |= !self.is_finished;
            return false;
        }
        if self.end == self.bytes.len() {
            self.bytes.copy_within(self.start.., 0);
            (self.start, self.end) = (0, self.end - self.start);
            if self.bytes.len() < USUAL_READ_BYTES || self.end > self.bytes.len() / 2 {
                self.bytes.resize(self.bytes.len() + self.bytes.len() / 2, 0);
            }
        }
        while !self.is_finished {
            match self.reader.read(&mut self.bytes[self.end..]) {
                Ok(0) => self.is_finished = true,
                Ok(count) => {
                    self.end += count;
                    return true;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.is_finished, self.error) = (true, Some(error)),
            }
        }
        false
    }

    /// Makes the stream seem to end where it has been read to, until [`Buffer::rewind_if_starved`].
    pub(super) fn stop_reading(&mut self) {
        self.pause = Some(Pause { start: self.start, line: self.line, offset: self.offset, was_starved: false });
    }

    /// Allows reading again. If more was wanted meanwhile, it gives back all that was consumed, and says so.
    pub(super) fn rewind_if_starved(&mut self) -> bool {
        let Some(pause) = self.pause.take().filter(|pause| pause.was_starved) else { return false };
        (self.start, self.line, self.offset) = (pause.start, pause.line, pause.offset);
        true
    }

    /// The byte at `index`, reading as far as that takes.
    pub(super) fn peek(&mut self, index: usize) -> Option<u8> {
        while index >= self.data().len() && self.fill() {}
        self.data().get(index).copied()
    }

    /// The index just past the line that holds `from`, looking no further than `limit`.
    pub(super) fn line_end(&mut self, mut from: usize, limit: usize) -> usize {
        while from < limit && self.peek(from).is_some() {
            match memchr::memchr2(b'\n', b'\r', &self.data()[from..]) {
                Some(found) => return (from + found + 1).min(limit),
                None => from = self.data().len(),
            }
        }
        from.min(limit)
    }

    /// The index of the first byte from `from` on that is not whitespace, looking no further than `limit`.
    pub(super) fn skip_blanks(&mut self, from: usize, limit: usize) -> Option<usize> {
        (from..limit).find(|&index| !self.peek(index).is_some_and(|byte| byte.is_ascii_whitespace()))
    }

    pub(super) fn consume(&mut self, count: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.data()[..count]).count() as u64;
        self.offset += count as u64;
        self.start += count;
    }

    /// Passes over the rest of the stream, or about `most` bytes of it.
    pub(super) fn discard(&mut self, most: u64) {
        let end = self.offset.saturating_add(most);
        while self.offset < end && self.peek(0).is_some() {
            self.consume(self.data().len());
        }
    }

    /// The error that ended the stream. What was read of the last item goes with it.
    pub(super) fn take_error(&mut self) -> Option<io::Error> {
        self.error.take().inspect(|_| self.start = self.end)
    }
}
