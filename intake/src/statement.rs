//! A provider's statement, read as its name says: an `.xlsx` workbook, or else CSV.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, Xlsx};
use counterfoil::ledger::{Sheet, StatementValue};
use counterfoil::{Error, ProviderStatement};

const OTHER_WORKBOOKS: [&str; 5] = [".xls", ".xlsb", ".ods", ".numbers", ".pdf"];

/// Reads a statement for [`SelectedRows::reconcile`](counterfoil::ledger::SelectedRows::reconcile).
pub fn read_statement(name: &str, file: &[u8]) -> Result<ProviderStatement, Error> {
    let name = name.to_ascii_lowercase();
    if name.ends_with(".xlsx") || name.ends_with(".xlsm") {
        require_bounded(file)?;
        read_sheets(file).map(ProviderStatement::from_sheets)
    } else if OTHER_WORKBOOKS.iter().any(|ending| name.ends_with(ending)) {
        Err(Error::InvalidOption("a statement must be CSV or .xlsx. Save it as one of those".into()))
    } else {
        ProviderStatement::from_csv(file)
    }
}

/// The sizes that a zip states may be false, so its members are unpacked and counted.
fn require_bounded(file: &[u8]) -> Result<(), Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
    let mut room = ProviderStatement::MAX_BYTES as u64;
    for index in 0..archive.len() {
        let member = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut member.take(room + 1), &mut io::sink()).map_err(unreadable)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

/// Cell by cell, since a sheet's whole range may be vast and nearly empty.
fn read_sheets(file: &[u8]) -> Result<Vec<Sheet>, Error> {
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let (mut sheets, mut room) = (Vec::new(), ProviderStatement::MAX_BYTES);
    for listed in workbook.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let mut cells = workbook.worksheet_cells_reader(&listed.name).map_err(unreadable)?;
        let mut sheet = Sheet::new(listed.name);
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let Some(value) = value_of(cell.get_value()) else { continue };
            // Any number of cells may share one long string.
            let length = if let StatementValue::Text(text) = &value { text.len() } else { 0 };
            room = room.checked_sub(length + size_of::<StatementValue>()).ok_or_else(too_large)?;
            let (row, column) = cell.get_position();
            sheet.add(row, column, value);
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn value_of(cell: &DataRef<'_>) -> Option<StatementValue> {
    Some(StatementValue::Text(match cell {
        DataRef::Empty => return None,
        DataRef::Float(number) => return Some(StatementValue::Number(*number)),
        DataRef::Int(number) => number.to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(time) => spell_time(time),
        DataRef::Error(error) => error.to_string(),
    }))
}

fn spell_time(time: &ExcelDateTime) -> String {
    match time.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, 0) => format!("{year:04}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
    }
}

fn unreadable(cause: impl Display) -> Error {
    Error::InvalidOption(format!("the statement is not a whole .xlsx workbook, or has a password: {cause}"))
}

fn too_large() -> Error {
    Error::InvalidOption(format!("the statement unpacks to more than {} bytes", ProviderStatement::MAX_BYTES))
}
