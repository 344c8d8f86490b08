//! From a workbook of any kind to its sheets.

use std::io::{self, Cursor, Read};

use crate::ledger::statement::cell::Sheet;
use crate::ledger::statement::workbook::filling::{Fault, Room};
use crate::ledger::statement::workbook::{ods, xls, xlsx};

/// Each difference repeats its sheet's name. Excel allows 31.
const MAX_NAME_LENGTH: usize = 255;

pub(crate) fn read(file: &[u8]) -> Result<Vec<Sheet>, String> {
    let sheets = if file.starts_with(b"PK") { read_zipped(file) } else { xls::read(file) };
    let sheets = sheets.map_err(|fault| fault.to_string())?;
    if sheets.iter().any(|sheet| sheet.name.chars().count() > MAX_NAME_LENGTH) {
        return Err(format!("a sheet of the statement has a name of more than {MAX_NAME_LENGTH} characters"));
    }
    Ok(sheets)
}

fn read_zipped(file: &[u8]) -> Result<Vec<Sheet>, Fault> {
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(file))?, Room::default());
    // The sizes that a zip states may be false, so its members are unpacked and counted.
    for index in 0..archive.len() {
        room.take(io::copy(&mut archive.by_index(index)?.take(Room::BYTES + 1), &mut io::sink())?)?;
    }
    let mut text_of = |name: &str| archive.by_name(name).ok().map(io::read_to_string).transpose();
    match text_of("content.xml")? {
        Some(content) => ods::read(file, &content),
        None => xlsx::read(file, &text_of("xl/workbook.xml")?.unwrap_or_default()),
    }
}
