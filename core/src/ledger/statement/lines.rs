//! The wanted cells of each line of a statement, whether it is CSV or a workbook.

use crate::error::Error;
use crate::json::string::quoted;
use crate::ledger::statement::cell::Row;
use crate::ledger::statement::file::{Content, ProviderStatement, Sheet, StatementValue};
use crate::ledger::statement::numbers::DecimalMark;
use crate::ledger::statement::table::{Line, Origin, Table};

/// A spreadsheet writes semicolons where the comma is its decimal mark. The others say nothing of it.
const DELIMITERS: [(u8, Option<DecimalMark>); 4] =
    [(b',', Some(DecimalMark::Point)), (b';', Some(DecimalMark::Comma)), (b'\t', None), (b'|', None)];
/// Put after the file's last line, where a quote that was never closed swallows it.
const END: &str = "\u{1}end";

pub(crate) struct Lines<'a> {
    pub(crate) lines: Vec<Line<'a>>,
    pub(crate) usual_mark: Option<DecimalMark>,
    /// A sentence for each part of the statement that was not read.
    pub(crate) unread: Vec<String>,
}

impl ProviderStatement {
    /// The first of `columns` is the one that identifies a line.
    pub(crate) fn lines(&self, columns: &[&str]) -> Result<Lines<'_>, Error> {
        let found = match &self.0 {
            Content::Csv(text) => csv_lines(text, columns)?,
            Content::Sheets(sheets) => sheet_lines(sheets, columns)?,
        };
        found.ok_or_else(|| {
            let names = columns.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(" and ");
            Error::InvalidOption(format!("no row of the statement has the headings {names}. Check their spelling"))
        })
    }
}

fn sheet_lines<'a>(sheets: &'a [Sheet], columns: &[&str]) -> Result<Option<Lines<'a>>, Error> {
    let read = |sheet: &'a Sheet| {
        let rows = sheet.rows.iter().map(|(row, cells)| (row + 1, cells.clone()));
        Table::read(rows, columns, Origin::Sheet(&sheet.name))
    };
    gather(sheets.iter().map(read).collect::<Result<_, _>>()?, None)
}

fn csv_lines(text: &str, columns: &[&str]) -> Result<Option<Lines<'static>>, Error> {
    let text = format!("{text}\n{END}");
    for (delimiter, usual_mark) in DELIMITERS {
        let (mut last_row, mut is_closed) = (0, false);
        let rows = csv_rows(&text, delimiter).filter(|(number, cells)| {
            last_row = *number;
            is_closed = matches!(&cells[..], [(_, StatementValue::Text(only))] if only == END);
            let has_swallowed_end =
                matches!(cells.last(), Some((_, StatementValue::Text(last))) if last.ends_with(END));
            !has_swallowed_end
        });
        let table = Table::read(rows, columns, Origin::Csv { delimiter: delimiter.into() })?;
        let Some(lines) = gather(vec![table], usual_mark)? else { continue };
        if !is_closed {
            let message =
                format!("line {last_row} of the statement opens a quote that is never closed. It may be cut short");
            return Err(Error::InvalidOption(message));
        }
        return Ok(Some(lines));
    }
    Ok(None)
}

/// Reading from memory, with rows of any length, cannot fail.
fn csv_rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().map_while(Result::ok).map(|record| {
        // A record's position is that of the blank lines before it.
        let (line, byte) = record.position().map_or((0, 0), |position| (position.line(), position.byte()));
        let blank_lines = text.bytes().skip(byte as usize).take_while(|&byte| byte == b'\n').count();
        (
            line + blank_lines as u64,
            record.iter().map(|cell| StatementValue::Text(cell.to_owned())).enumerate().collect(),
        )
    })
}

/// `None` if none of the tables has a header.
fn gather(tables: Vec<Table<'_>>, usual_mark: Option<DecimalMark>) -> Result<Option<Lines<'_>>, Error> {
    if tables.iter().all(|table| table.lines.is_none()) {
        return Ok(None);
    }
    let mut found = Lines { lines: Vec::new(), usual_mark, unread: Vec::new() };
    for table in tables {
        // Passing over the rows below it could hide the very transaction that was erased.
        if let Some(heading) = &table.partial_header {
            return Err(heading.fault(
                "starts a table that lacks a compared column. Give that table the same headings, or remove it",
            ));
        }
        found.unread.extend(table.unread());
        found.lines.extend(table.lines.into_iter().flatten());
    }
    Ok(Some(found))
}
