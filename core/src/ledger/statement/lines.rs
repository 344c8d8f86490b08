//! Finds a statement's header, and takes the wanted cells from each line below it.

use std::fmt;

use crate::error::Error;
use crate::json::string::quoted;
use crate::ledger::statement::file::{Content, ProviderStatement, StatementValue};
use crate::ledger::statement::numbers::DecimalMark;

/// A spreadsheet writes semicolons where the comma is its decimal mark. The others say nothing of it.
const DELIMITERS: [(u8, Option<DecimalMark>); 4] =
    [(b',', Some(DecimalMark::Point)), (b';', Some(DecimalMark::Comma)), (b'\t', None), (b'|', None)];
const MAX_ROWS_ABOVE_HEADER: usize = 1000;
/// Put after the file's last line, where a quote that was never closed swallows it.
const END: &str = "\u{1}end";

/// A row's number from 1, and its cells with their columns from 0.
type Row = (u64, Vec<(usize, StatementValue)>);

/// A cell, and where it is.
pub(crate) struct StatementCell<'a> {
    sheet: Option<&'a str>,
    row: u64,
    column: usize,
    pub(crate) value: StatementValue,
}

/// The cells of one line, in the order of the columns asked for.
pub(crate) struct Line<'a> {
    pub(crate) cells: Vec<StatementCell<'a>>,
    /// Its header has other columns, and it fills only one, as a note below a table does.
    pub(crate) is_sparse: bool,
}

pub(crate) struct Lines<'a> {
    pub(crate) lines: Vec<Line<'a>>,
    pub(crate) usual_mark: Option<DecimalMark>,
}

impl ProviderStatement {
    pub(crate) fn lines(&self, columns: &[&str]) -> Result<Lines<'_>, Error> {
        let found = match &self.0 {
            Content::Csv(text) => csv_lines(text, columns)?,
            Content::Sheets(sheets) => {
                let mut found: Option<Vec<Line<'_>>> = None;
                for sheet in sheets {
                    let rows = sheet.rows.iter().map(|(row, cells)| (row + 1, cells.clone()));
                    if let Some(lines) = below_header(rows, columns, Some(&sheet.name))? {
                        found.get_or_insert_default().extend(lines);
                    }
                }
                found.map(|lines| Lines { lines, usual_mark: None })
            }
        };
        found.ok_or_else(|| {
            let names = columns.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(" and ");
            Error::InvalidOption(format!("no row of the statement has the headings {names}. Check their spelling"))
        })
    }
}

fn csv_lines(text: &str, columns: &[&str]) -> Result<Option<Lines<'static>>, Error> {
    let text = format!("{text}\n{END}");
    for (delimiter, usual_mark) in DELIMITERS {
        let (mut last_row, mut is_closed) = (0, false);
        let rows = csv_rows(&text, delimiter).filter(|(number, cells)| {
            last_row = *number;
            is_closed = matches!(&cells[..], [(_, StatementValue::Text(only))] if only == END);
            !is_closed
        });
        let Some(lines) = below_header(rows, columns, None)? else { continue };
        if !is_closed {
            let message =
                format!("line {last_row} of the statement opens a quote that is never closed. It may be cut short");
            return Err(Error::InvalidOption(message));
        }
        return Ok(Some(Lines { lines, usual_mark }));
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

/// `None` if no row near the top names every column.
fn below_header<'a>(
    mut rows: impl Iterator<Item = Row>,
    columns: &[&str],
    sheet: Option<&'a str>,
) -> Result<Option<Vec<Line<'a>>>, Error> {
    let is_header = |cells: &[(usize, StatementValue)]| columns.iter().all(|name| headed(cells, name).next().is_some());
    let Some((header_row, header)) = rows.by_ref().take(MAX_ROWS_ABOVE_HEADER).find(|(_, cells)| is_header(cells))
    else {
        return Ok(None);
    };
    let cell = |row, column, value| StatementCell { sheet, row, column, value };
    let mut positions = Vec::new();
    for name in columns {
        let mut named = headed(&header, name);
        positions.extend(named.next());
        if let Some(again) = named.next() {
            return Err(cell(header_row, again, StatementValue::Text((*name).to_owned()))
                .fault("repeats a heading. Rename one"));
        }
    }
    let mut lines = Vec::new();
    for (row, mut cells) in rows {
        cells.retain(|(_, value)| !value.text().is_empty());
        // A printed statement repeats its header on each page.
        if cells.is_empty() || is_header(&cells) {
            continue;
        }
        if let Some((column, value)) = cells.iter().find(|(column, _)| sheet.is_none() && *column >= header.len()) {
            return Err(
                cell(row, *column, value.clone()).fault("is under no heading. A cell before it may lack its quotes")
            );
        }
        let value_in = |wanted| cells.iter().find(|(column, _)| *column == wanted).map(|(_, value)| value.clone());
        let wanted =
            positions.iter().map(|&at| cell(row, at, value_in(at).unwrap_or(StatementValue::Text(String::new()))));
        let line = Line { cells: wanted.collect(), is_sparse: cells.len() == 1 && header.len() > 1 };
        line.cells.iter().try_for_each(StatementCell::require_legible)?;
        lines.push(line);
    }
    Ok(Some(lines))
}

/// The columns that have this heading, in any letter case.
fn headed(cells: &[(usize, StatementValue)], name: &str) -> impl Iterator<Item = usize> {
    let name = name.trim().to_lowercase();
    cells.iter().filter(move |(_, value)| value.text().to_lowercase() == name).map(|&(column, _)| column)
}

impl StatementValue {
    /// Without the spaces around it, or the `="…"` with which exports keep a spreadsheet from rounding an id.
    pub(crate) fn text(&self) -> String {
        match self {
            // A spreadsheet shows 15 digits, and a formula's result is noise beyond them.
            Self::Number(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
            Self::Text(text) => {
                let text = text.trim();
                text.strip_prefix("=\"").and_then(|inner| inner.strip_suffix('"')).unwrap_or(text).to_owned()
            }
        }
    }
}

impl StatementCell<'_> {
    /// `problem` completes a sentence about this cell.
    pub(crate) fn fault(&self, problem: &str) -> Error {
        Error::InvalidOption(format!("cell {self} of the statement, {}, {problem}", quoted(&self.value.text())))
    }

    fn require_legible(&self) -> Result<(), Error> {
        match self.value.text().contains(char::REPLACEMENT_CHARACTER) {
            true => Err(self.fault("is not UTF-8. Save the file as CSV UTF-8")),
            false => Ok(()),
        }
    }
}

/// As a spreadsheet names it, such as `B7` or `Refunds!B7`.
impl fmt::Display for StatementCell<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = std::iter::successors(Some(self.column), |column| (column / 26).checked_sub(1));
        let mut letters: Vec<char> = places.map(|column| char::from(b'A' + (column % 26) as u8)).collect();
        letters.reverse();
        self.sheet.map_or(Ok(()), |sheet| write!(formatter, "{sheet}!"))?;
        write!(formatter, "{}{}", String::from_iter(letters), self.row)
    }
}
