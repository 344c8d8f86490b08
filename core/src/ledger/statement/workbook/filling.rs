//! Filling sheets with values, in bounded memory.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::io::Cursor;

use calamine::{Data, Reader, SheetType};

use crate::ledger::statement::cell::{MAX_STATEMENT_BYTES, Sheet, Value};
use crate::ledger::statement::workbook::look::Look;

/// A row and a column, both from 0.
pub(super) type Position = (u32, u32);

/// How the cells of one sheet are shown.
pub(super) type Looks = HashMap<Position, Look>;

pub(super) enum Fault {
    Unreadable(String),
    TooLarge,
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self::Unreadable(cause.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => {
                write!(
                    formatter,
                    "the statement is not a whole .xlsx, .xls or .ods workbook, or has a password: {cause}"
                )
            }
            Self::TooLarge => write!(formatter, "the statement unpacks to more than {MAX_STATEMENT_BYTES} bytes"),
        }
    }
}

/// What a workbook has taken of the memory that it may.
#[derive(Default)]
pub(super) struct Room(u64);

impl Room {
    pub(super) const BYTES: u64 = MAX_STATEMENT_BYTES as u64;

    pub(super) fn take(&mut self, bytes: u64) -> Result<(), Fault> {
        self.0 = self.0.saturating_add(bytes);
        if self.0 > Self::BYTES { Err(Fault::TooLarge) } else { Ok(()) }
    }

    /// For a block of cells that each hold `text_bytes`.
    pub(super) fn take_cells(&mut self, (rows, columns): Position, text_bytes: usize) -> Result<(), Fault> {
        self.take(
            (u64::from(rows) * u64::from(columns)).saturating_mul(size_of::<Value>().saturating_add(text_bytes) as u64),
        )
    }
}

/// The cells of one sheet. A later value takes the place of an earlier one.
#[derive(Default)]
pub(super) struct Cells(BTreeMap<Position, Value>);

impl Cells {
    pub(super) fn put(&mut self, position: Position, value: Value, room: &mut Room) -> Result<(), Fault> {
        // Any number of cells may share one long string.
        room.take_cells((1, 1), if let Value::Text(text) = &value { text.len() } else { 0 })?;
        self.0.insert(position, value);
        Ok(())
    }

    pub(super) fn into_sheet(self, name: String) -> Sheet {
        let mut sheet = Sheet { name, rows: BTreeMap::new() };
        for ((row, column), value) in self.0 {
            sheet.rows.entry(u64::from(row) + 1).or_default().push((column as usize, value));
        }
        sheet
    }
}

/// For the formats that `calamine` gives only as whole ranges. `looks` has an entry for each sheet, in order.
pub(super) fn read_ranges<'a, R: Reader<Cursor<&'a [u8]>, Error: std::error::Error>>(
    file: &'a [u8],
    looks: Vec<Looks>,
    is_unsaved: fn(&Data) -> bool,
) -> Result<Vec<Sheet>, Fault> {
    let (mut workbook, mut room, mut sheets) = (R::new(Cursor::new(file))?, Room::default(), Vec::new());
    for (listed, looks) in workbook.sheets_metadata().to_vec().into_iter().zip(looks) {
        if listed.typ != SheetType::WorkSheet {
            continue;
        }
        let (values, formulas) = (workbook.worksheet_range(&listed.name)?, workbook.worksheet_formula(&listed.name)?);
        let from = |start: Option<Position>, row: usize, column: usize| {
            start.map_or((0, 0), |(top, left)| (top + row as u32, left + column as u32))
        };
        let mut cells = Cells::default();
        for (row, column, data) in values.used_cells() {
            let position = from(values.start(), row, column);
            if let Some(value) = looks.get(&position).copied().unwrap_or_default().value_of(data.clone()) {
                cells.put(position, value, &mut room)?;
            }
        }
        for position in formulas.used_cells().map(|(row, column, _)| from(formulas.start(), row, column)) {
            if values.get_value(position).is_none_or(is_unsaved) {
                cells.put(position, Value::Uncalculated, &mut room)?;
            }
        }
        sheets.push(cells.into_sheet(listed.name));
    }
    Ok(sheets)
}
