//! Reads a CSV export into JSON objects, keeping PostgreSQL's NULL (no quotes) apart from the empty string (`""`).

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::buffer::Buffer;
use super::{Content, Item, Table};
use crate::Code;
use crate::json::{self, write_string};
use crate::report::Finding;

/// How far down a file its header row is looked for, past any titles.
const HEADER_SEARCH_LINES: usize = 32;
const HEADER_SEARCH_BYTES: usize = 64 << 10;
/// PostgreSQL's own bound. Each row repeats every name, so a longer or empty one is replaced by its position.
const MAX_NAME_BYTES: usize = 63;

struct Cell {
    end: usize,
    is_quoted: bool,
}

pub(super) struct CsvRows {
    reader: Reader,
    max_bytes: usize,
    columns: Vec<String>,
    /// The header's names are quoted, so the program that saved the file also quoted every NULL.
    quotes_everything: bool,
    /// A torn row was followed up to this offset. Rows before it are read as single lines, which keeps this linear.
    torn_until: u64,
    /// The cells of the row just read, end to end.
    text: Vec<u8>,
    cells: Vec<Cell>,
}

impl CsvRows {
    /// Looks for a header row, and takes its delimiter.
    pub(super) fn detect(buffer: &mut Buffer<'_>, max_bytes: usize) -> Option<Self> {
        let mut start = 0;
        for _ in 0..HEADER_SEARCH_LINES {
            start =
                (start..HEADER_SEARCH_BYTES).find(|&at| !buffer.peek(at).is_some_and(|b| b.is_ascii_whitespace()))?;
            if matches!(buffer.peek(start)?, b'{' | b'[') {
                return None;
            }
            let end = buffer.line_end(start, HEADER_SEARCH_BYTES);
            let line = &buffer.data()[start..end];
            if let Some(delimiter) = [b',', b';', b'\t'].into_iter().find(|&d| is_header(line.split(|&byte| byte == d)))
            {
                return Some(Self {
                    reader: ReaderBuilder::new().delimiter(delimiter).build(),
                    max_bytes,
                    columns: Vec::new(),
                    quotes_everything: false,
                    torn_until: buffer.offset + start as u64,
                    text: vec![0; 1024],
                    cells: Vec::new(),
                });
            }
            start = end;
        }
        None
    }

    pub(super) fn next(&mut self, buffer: &mut Buffer<'_>) -> Option<Item> {
        loop {
            while matches!(buffer.peek(0)?, b'\r' | b'\n') {
                buffer.consume(1);
            }
            let line = buffer.line;
            let length = self.read_row(buffer);
            let filled = self.cell_texts().filter(|cell| !cell.trim_ascii().is_empty()).count();
            let is_title = self.columns.is_empty() && filled < 3;
            let has_terminator = matches!(buffer.data()[..length], [.., b'\r' | b'\n']);
            let content = if length - usize::from(has_terminator) > self.max_bytes {
                Err(json::too_large(self.max_bytes))
            } else if filled == 0 || is_title {
                Ok(None)
            } else if self.cell_texts().all(could_be_name) && is_header(self.cell_texts()) {
                self.adopt_header();
                Ok(None)
            } else if self.cells.len() == self.columns.len() {
                Ok(Some(self.to_content(buffer.data()[..length].ends_with(b"\r"))))
            } else {
                Err(self.misshapen_row())
            };
            match content {
                Ok(content) => {
                    buffer.consume(length);
                    let Some(content) = content else { continue };
                    return Some(Item { content, line, index: None });
                }
                // An open quote may have swallowed good rows, so give up only the first line.
                Err(fault) => {
                    self.torn_until = self.torn_until.max(buffer.offset + length as u64);
                    discard_line(buffer);
                    return Some(Item { content: Content::Fault(fault), line, index: None });
                }
            }
        }
    }

    /// Splits the next row into cells, and gives its length in the buffer.
    fn read_row(&mut self, buffer: &mut Buffer<'_>) -> usize {
        let past_limit = self.max_bytes.saturating_add(2);
        let stop = if buffer.offset < self.torn_until { buffer.line_end(0, past_limit) } else { past_limit };
        self.reader.reset();
        self.cells.clear();
        let (mut read, mut written, mut cell_start) = (0, 0, 0);
        loop {
            buffer.peek(read.min(stop - 1));
            let data = buffer.data();
            let (result, consumed, produced) =
                self.reader.read_field(&data[read..data.len().min(stop)], &mut self.text[written..]);
            (read, written) = (read + consumed, written + produced);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.text.resize(self.text.len() * 2, 0),
                ReadFieldResult::Field { record_end } => {
                    self.cells.push(Cell { end: written, is_quoted: data[cell_start..read].starts_with(b"\"") });
                    cell_start = read;
                    if record_end {
                        return read;
                    }
                }
                ReadFieldResult::End => return read,
            }
        }
    }

    fn cell_texts(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.iter().scan(0, |start, cell| Some(&self.text[std::mem::replace(start, cell.end)..cell.end]))
    }

    fn adopt_header(&mut self) {
        let name = |(index, cell)| {
            Some(column_name(cell))
                .filter(|name| (1..=MAX_NAME_BYTES).contains(&name.len()))
                .unwrap_or(format!("{index}"))
        };
        self.columns = self.cell_texts().enumerate().map(name).collect();
        self.quotes_everything = self.cells.iter().all(|cell| cell.is_quoted);
    }

    fn misshapen_row(&self) -> Finding {
        let message = match self.columns.len() {
            0 => "this row is above the header row. Put the header first.".to_owned(),
            columns => format!(
                "the row has {} cells where the header has {columns}. \
                 It was cut short, has spaces before its quotes, or is a total or other line that is not evidence.",
                self.cells.len()
            ),
        };
        Finding::error(Code::MalformedRecord, "", message)
    }

    fn to_content(&self, ends_in_crlf: bool) -> Content {
        let Ok(cells) = self.cell_texts().map(str::from_utf8).collect::<Result<Vec<_>, _>>() else {
            let message = "the row is not UTF-8. Export the table again with the client encoding UTF8.";
            return Content::Fault(Finding::error(Code::MalformedRecord, "", message));
        };
        let to_object = |empty_is_null: bool, restores_newlines: bool| {
            let mut object = String::from("{");
            for ((name, text), cell) in self.columns.iter().zip(&cells).zip(&self.cells) {
                object.push_str(if object.len() > 1 { "," } else { "" });
                write_string(&mut object, name);
                object.push(':');
                match text.is_empty() && (empty_is_null || !cell.is_quoted) {
                    true => object.push_str("null"),
                    false if restores_newlines => write_string(&mut object, &text.replace("\r\n", "\n")),
                    false => write_string(&mut object, text),
                }
            }
            object + "}"
        };
        // Saving with CRLF may or may not have changed the line breaks inside cells. The signature settles which.
        let restores_newlines = ends_in_crlf && cells.iter().any(|text| text.contains("\r\n"));
        let as_resaved =
            (self.quotes_everything || restores_newlines).then(|| to_object(self.quotes_everything, restores_newlines));
        Content::Row { as_written: to_object(false, false), as_resaved }
    }
}

fn column_name(cell: &[u8]) -> String {
    String::from_utf8_lossy(cell)
        .trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\u{feff}')
        .to_lowercase()
        .replace(' ', "_")
}

fn is_header<'a>(cells: impl Iterator<Item = &'a [u8]>) -> bool {
    cells.filter(|cell| Table::is_column(&column_name(cell))).nth(2).is_some()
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
