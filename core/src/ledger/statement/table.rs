//! Finds the header of one sheet or CSV file, and takes the wanted cells from each line below it.

use crate::error::Error;
use crate::json::string::quoted;
use crate::ledger::statement::cell::{Row, StatementCell};
use crate::ledger::statement::file::StatementValue;

const MAX_ROWS_ABOVE_HEADER: usize = 1000;

type Cells = [(usize, StatementValue)];

#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Csv { delimiter: char },
    Sheet(&'a str),
}

/// The cells of one line, in the order of the columns asked for.
pub(crate) struct Line<'a> {
    pub(crate) cells: Vec<StatementCell<'a>>,
    /// Its header has other columns, and it fills only one, as a note below a table does.
    pub(crate) is_sparse: bool,
}

pub(super) struct Table<'a> {
    origin: Origin<'a>,
    /// `None` if no row near the top names every column.
    pub(super) lines: Option<Vec<Line<'a>>>,
    /// The rows that hold something, above the header or in a table that has none.
    rows_passed_over: usize,
    /// The heading of the ids, in one of those rows.
    pub(super) partial_header: Option<StatementCell<'a>>,
}

/// Where the wanted columns are.
struct Header {
    positions: Vec<usize>,
    width: usize,
}

impl<'a> Table<'a> {
    pub(super) fn read(
        mut rows: impl Iterator<Item = Row>,
        columns: &[&str],
        origin: Origin<'a>,
    ) -> Result<Self, Error> {
        let mut table = Self { origin, lines: None, rows_passed_over: 0, partial_header: None };
        for (row, cells) in rows.by_ref().take(MAX_ROWS_ABOVE_HEADER) {
            if let Some(header) = origin.header(row, &cells, columns)? {
                return Ok(Self { lines: Some(origin.lines_below(header, rows, columns)?), ..table });
            }
            table.rows_passed_over += usize::from(cells.iter().any(|(_, value)| !value.text().is_empty()));
            let heading = columns.first().and_then(|name| headed(&cells, name).next());
            table.partial_header = table.partial_header.or(heading.map(|cell| origin.cell(row, cell)));
        }
        Ok(table)
    }

    /// What was passed over, as a sentence.
    pub(super) fn unread(&self) -> Option<String> {
        let rows = match self.rows_passed_over {
            0 => return None,
            1 => "1 row".to_owned(),
            count => format!("{count} rows"),
        };
        Some(match (self.origin, &self.lines) {
            (Origin::Sheet(name), None) => format!("Not read: the sheet {}, which lacks the headings.", quoted(name)),
            (Origin::Sheet(name), Some(_)) => {
                format!("Not read: {rows} above the header of the sheet {}.", quoted(name))
            }
            (Origin::Csv { .. }, _) => format!("Not read: {rows} above the statement's header."),
        })
    }
}

impl<'a> Origin<'a> {
    fn cell(self, row: u64, (column, value): &(usize, StatementValue)) -> StatementCell<'a> {
        let sheet = if let Self::Sheet(name) = self { Some(name) } else { None };
        StatementCell { sheet, row, column: *column, value: value.clone() }
    }

    /// `None` unless the row names every column.
    fn header(self, row: u64, cells: &Cells, columns: &[&str]) -> Result<Option<Header>, Error> {
        let position = |name: &&str| headed(cells, name).next().map(|&(column, _)| column);
        let Some(positions) = columns.iter().map(position).collect() else { return Ok(None) };
        match columns.iter().find_map(|name| headed(cells, name).nth(1)) {
            Some(again) => Err(self.cell(row, again).fault("repeats a heading. Rename one")),
            None => Ok(Some(Header { positions, width: cells.len() })),
        }
    }

    fn lines_below(
        self,
        mut header: Header,
        rows: impl Iterator<Item = Row>,
        columns: &[&str],
    ) -> Result<Vec<Line<'a>>, Error> {
        let mut lines = Vec::new();
        for (row, mut cells) in rows {
            // A printed statement repeats its header on each page, and joined exports may order theirs differently.
            if let Some(next) = self.header(row, &cells, columns)? {
                header = next;
                continue;
            }
            cells.retain(|(_, value)| !value.text().is_empty());
            if cells.is_empty() {
                continue;
            }
            cells.iter().try_for_each(|cell| self.require_sound_quotes(row, cell, &header))?;
            let wanted = header.positions.iter().map(|&at| {
                let blank = (at, StatementValue::Text(String::new()));
                self.cell(row, cells.iter().find(|(column, _)| *column == at).unwrap_or(&blank))
            });
            let line = Line { cells: wanted.collect(), is_sparse: cells.len() == 1 && header.width > 1 };
            line.cells.iter().try_for_each(StatementCell::require_legible)?;
            lines.push(line);
        }
        Ok(lines)
    }

    /// In CSV, a lost pair of quotes splits a cell, and a stray pair swallows the lines between them.
    fn require_sound_quotes(self, row: u64, cell: &(usize, StatementValue), header: &Header) -> Result<(), Error> {
        let (Self::Csv { delimiter }, (column, StatementValue::Text(text))) = (self, cell) else { return Ok(()) };
        let problem = if *column >= header.width {
            "is under no heading. A cell before it may lack its quotes"
        } else if text.contains('\n') && text.matches(delimiter).count() + 1 >= header.width {
            "may hold whole lines between two stray quotes. Remove those quotes, or else the cell's line breaks"
        } else {
            return Ok(());
        };
        Err(self.cell(row, cell).fault(problem))
    }
}

/// The cells that hold this heading, in any letter case.
fn headed<'c>(cells: &'c Cells, name: &str) -> impl Iterator<Item = &'c (usize, StatementValue)> + use<'c> {
    let name = name.trim().to_lowercase();
    cells.iter().filter(move |(_, value)| value.text().to_lowercase() == name)
}
