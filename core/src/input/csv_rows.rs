//! Cuts a CSV export into rows, keeping each cell's quoting, by which PostgreSQL tells NULL from the empty string.

use std::sync::Arc;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::finding::Finding;
use crate::input::buffer::Buffer;
use crate::input::csv_row::{Cell, CsvRow, Header};
use crate::input::item::{Content, Item, KnownTables};
use crate::json::text::too_large;

/// How far down a file its header row is looked for, past any titles.
const HEADER_SEARCH_LINES: usize = 32;
const HEADER_SEARCH_BYTES: usize = 64 << 10;
/// PostgreSQL's own bound. Each row repeats every name, so a longer or empty one is replaced by its position.
const MAX_NAME_BYTES: usize = 63;
/// Several times what the widest table has.
const MAX_COLUMNS: usize = 256;

#[derive(Clone)]
pub(super) struct CsvRows {
    splitter: Splitter,
    max_bytes: usize,
    tables: KnownTables,
    /// Without columns until the header row is read.
    header: Arc<Header>,
    /// A torn row was followed up to this offset. Rows before it are read as single lines, which keeps this linear.
    torn_until: u64,
    is_given_up: bool,
}

/// `csv_core`'s reader, which a clone builds afresh: its own clone leaves out part of its tables.
struct Splitter {
    delimiter: u8,
    reader: Option<Box<Reader>>,
}

impl Clone for Splitter {
    fn clone(&self) -> Self {
        Self { delimiter: self.delimiter, reader: None }
    }
}

impl Splitter {
    fn ready(&mut self) -> &mut Reader {
        let reader =
            self.reader.get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(self.delimiter).build()));
        reader.reset();
        reader
    }
}

/// A row that has been split, and is still in the buffer.
struct Split {
    length: usize,
    text: Vec<u8>,
    /// Past `MAX_COLUMNS`, cells are only counted.
    cells: Vec<Cell>,
    cell_count: usize,
}

impl Split {
    fn texts(&self) -> impl Iterator<Item = &[u8]> {
        let starts = std::iter::once(0).chain(self.cells.iter().map(|cell| cell.end));
        starts.zip(&self.cells).map(|(start, cell)| &self.text[start..cell.end])
    }
}

impl CsvRows {
    /// Looks for a header row, and takes its delimiter.
    pub(super) fn detect(buffer: &mut Buffer<'_>, max_bytes: usize, tables: KnownTables) -> Option<Self> {
        let mut start = 0;
        for _ in 0..HEADER_SEARCH_LINES {
            start = buffer.skip_blanks(start, HEADER_SEARCH_BYTES)?;
            if matches!(buffer.peek(start)?, b'{' | b'[') {
                return None;
            }
            let end = buffer.line_end(start, HEADER_SEARCH_BYTES);
            let line = &buffer.data()[start..end];
            let splits_into_header = |&delimiter: &u8| is_header(line.split(|&byte| byte == delimiter), tables);
            if let Some(delimiter) = [b',', b';', b'\t'].into_iter().find(splits_into_header) {
                return Some(Self {
                    splitter: Splitter { delimiter, reader: None },
                    max_bytes,
                    tables,
                    header: Arc::default(),
                    torn_until: buffer.offset + start as u64,
                    is_given_up: false,
                });
            }
            start = end;
        }
        None
    }

    pub(super) fn next(&mut self, buffer: &mut Buffer<'_>) -> Option<Item> {
        while !self.is_given_up {
            while matches!(buffer.peek(0)?, b'\r' | b'\n') {
                buffer.consume(1);
            }
            let (line, split) = (buffer.line, self.split_row(buffer));
            let length = split.length;
            match self.read(split, &buffer.data()[..length]) {
                Ok(None) => buffer.consume(length),
                Ok(Some(content)) => {
                    buffer.consume(length);
                    return Some(Item { content, line, index: None });
                }
                // An open quote may have swallowed good rows, so give up only the first line.
                Err(fault) => {
                    self.torn_until = self.torn_until.max(buffer.offset + length as u64);
                    let first_line = memchr::memchr2(b'\n', b'\r', &buffer.data()[..length]).unwrap_or(length);
                    let digest = (first_line <= self.max_bytes).then(|| Digest::of(&buffer.data()[..first_line]));
                    discard_line(buffer);
                    return Some(Item { content: Content::Fault(fault, digest), line, index: None });
                }
            }
        }
        buffer.discard(u64::MAX);
        None
    }

    /// `None` for a title, a header or an empty row.
    fn read(&mut self, split: Split, bytes: &[u8]) -> Result<Option<Content>, Finding> {
        let has_terminator = matches!(bytes, [.., b'\r' | b'\n']);
        if bytes.len() - usize::from(has_terminator) > self.max_bytes {
            return Err(too_large(self.max_bytes));
        }
        let filled = split.texts().filter(|cell| !cell.trim_ascii().is_empty()).count();
        // A line with JSON in it may be evidence in another framing, which must not be passed over.
        let is_title = self.header.columns.is_empty() && filled < 3 && memchr::memmem::find(bytes, b"{\"").is_none();
        if split.cell_count > MAX_COLUMNS && self.header.columns.is_empty() {
            self.is_given_up = true;
            let message = format!(
                "the table has {} columns, and the limit is {MAX_COLUMNS}, so none of it was read. \
                 Export the evidence table's own columns.",
                split.cell_count
            );
            Ok(Some(Content::Fault(Finding::error(Code::LimitExceeded, "", message), None)))
        } else if split.cell_count > MAX_COLUMNS {
            Err(self.misshapen_row(split.cell_count))
        } else if filled == 0 || is_title {
            Ok(None)
        } else if split.texts().all(could_be_name) && is_header(split.texts(), self.tables) {
            self.header = Arc::new(header_of(&split, self.splitter.delimiter));
            Ok(None)
        } else if split.cell_count != self.header.columns.len() {
            Err(self.misshapen_row(split.cell_count))
        } else {
            Ok(Some(self.to_content(split, bytes)))
        }
    }

    fn split_row(&mut self, buffer: &mut Buffer<'_>) -> Split {
        let past_limit = self.max_bytes.saturating_add(2);
        let stop = if buffer.offset < self.torn_until { buffer.line_end(0, past_limit) } else { past_limit };
        let reader = self.splitter.ready();
        let mut split = Split { length: 0, text: vec![0; 1024], cells: Vec::new(), cell_count: 0 };
        let (mut written, mut cell_start) = (0, 0);
        loop {
            buffer.peek(split.length.min(stop - 1));
            let data = buffer.data();
            let unread = &data[split.length..data.len().min(stop)];
            let (result, consumed, produced) = reader.read_field(unread, &mut split.text[written..]);
            split.length += consumed;
            written += produced;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => split.text.resize(split.text.len() * 2, 0),
                ReadFieldResult::Field { record_end } => {
                    split.cell_count += 1;
                    if split.cell_count <= MAX_COLUMNS {
                        let is_quoted = data[cell_start..split.length].starts_with(b"\"");
                        split.cells.push(Cell { end: written, is_quoted });
                    }
                    cell_start = split.length;
                    if record_end {
                        break;
                    }
                }
                ReadFieldResult::End => break,
            }
        }
        split.text.truncate(written);
        split
    }

    fn misshapen_row(&self, cells: usize) -> Finding {
        let message = match self.header.columns.len() {
            0 => "this row is above the header row. Put the header first.".to_owned(),
            columns => format!(
                "the row has {cells} cells where the header has {columns}. \
                 It was cut short, has spaces before its quotes, or is a total or other line that is not evidence."
            ),
        };
        Finding::error(Code::MalformedRecord, "", message)
    }

    fn to_content(&self, Split { text, cells, .. }: Split, bytes: &[u8]) -> Content {
        match String::from_utf8(text) {
            Ok(text) if cells.iter().all(|cell| text.is_char_boundary(cell.end)) => {
                let header = Arc::clone(&self.header);
                Content::Row(CsvRow { header, text, cells, ends_in_crlf: bytes.ends_with(b"\r") })
            }
            _ => {
                let message = "the row is not UTF-8. Export the table again with the client encoding UTF8.";
                Content::Fault(Finding::error(Code::MalformedRecord, "", message), Some(Digest::of(bytes.trim_ascii())))
            }
        }
    }
}

fn header_of(row: &Split, delimiter: u8) -> Header {
    let name = |(index, cell): (usize, &[u8])| {
        Some(column_name(cell)).filter(|name| (1..=MAX_NAME_BYTES).contains(&name.len())).unwrap_or(index.to_string())
    };
    Header {
        columns: row.texts().enumerate().map(name).collect(),
        is_quoted: row.cells.iter().all(|cell| cell.is_quoted),
        has_tabs: delimiter == b'\t',
    }
}

fn column_name(cell: &[u8]) -> String {
    String::from_utf8_lossy(cell)
        .trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\u{feff}')
        .to_lowercase()
        .replace(' ', "_")
}

fn is_header<'a>(cells: impl Iterator<Item = &'a [u8]>, tables: KnownTables) -> bool {
    cells.filter(|cell| (tables.is_column)(&column_name(cell))).nth(2).is_some()
}

/// Every row of evidence has a time, so none is taken for a header, whatever its other cells say.
fn could_be_name(cell: &[u8]) -> bool {
    !cell.windows(3).any(|bytes| bytes[0].is_ascii_digit() && bytes[1] == b':' && bytes[2].is_ascii_digit())
}

fn discard_line(buffer: &mut Buffer<'_>) {
    while buffer.peek(0).is_some() {
        let line_end = memchr::memchr2(b'\n', b'\r', buffer.data());
        buffer.consume(line_end.unwrap_or(buffer.data().len()));
        if line_end.is_some() {
            return;
        }
    }
}
