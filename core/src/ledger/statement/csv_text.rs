//! A statement in CSV: its text, and the rows of that.

use encoding_rs::{Encoding, UTF_8};

use crate::error::Error;
use crate::ledger::statement::cell::{Row, Value};
use crate::ledger::statement::numbers::DecimalMark;

/// A spreadsheet writes semicolons where the comma is its decimal mark. The others say nothing of it.
pub(super) const DELIMITERS: [(u8, Option<DecimalMark>); 4] =
    [(b',', Some(DecimalMark::Point)), (b';', Some(DecimalMark::Comma)), (b'\t', None), (b'|', None)];
/// Put after the file's last line, where a quote that was never closed swallows it.
const END: &str = "\u{1}end";

#[derive(Debug, Clone)]
pub(super) struct CsvText(String);

impl CsvText {
    /// A byte-order mark outranks `encoding`.
    pub(super) fn decode(file: &[u8], encoding: Option<&'static Encoding>) -> Result<Self, String> {
        let (text, encoding, is_malformed) = encoding.unwrap_or(UTF_8).decode(file);
        // UTF-16 without its mark passes for UTF-8 with many zeros.
        if is_malformed || text.contains('\0') {
            let line =
                1 + text.split([char::REPLACEMENT_CHARACTER, '\0']).next().unwrap_or_default().matches('\n').count();
            let (problem, example) = match is_malformed {
                true => (format!("is not {}", encoding.name()), "windows-1252"),
                false => ("has a zero byte, so is damaged or in another encoding".to_owned(), "utf-16le"),
            };
            return Err(format!(
                "line {line} of the statement {problem}. Name its encoding with --encoding, such as {example}"
            ));
        }
        Ok(Self(text.replace("\r\n", "\n").replace('\r', "\n") + "\n" + END))
    }

    pub(super) fn rows(&self, delimiter: u8) -> impl Iterator<Item = Result<Row, Error>> {
        let mut builder = csv::ReaderBuilder::new();
        let reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(self.0.as_bytes());
        // Reading from memory, with rows of any length, cannot fail.
        reader.into_records().map_while(Result::ok).filter(|record| !record.iter().eq([END])).map(|record| {
            // A record's position is that of the blank lines before it.
            let (line, byte) = record.position().map_or((0, 0), |position| (position.line(), position.byte()));
            let line =
                line + self.0.as_bytes()[byte as usize..].iter().take_while(|&&byte| byte == b'\n').count() as u64;
            if record.iter().next_back().is_some_and(|last| last.ends_with(END)) {
                let message =
                    format!("line {line} of the statement opens a quote that is never closed. It may be cut short");
                return Err(Error::InvalidOption(message));
            }
            Ok((line, record.iter().map(|cell| Value::Text(cell.to_owned())).enumerate().collect()))
        })
    }
}
