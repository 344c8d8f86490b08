//! `.xlsx`, cell by cell, since a sheet's whole range may be vast and nearly empty.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, Style, Xlsx};

use crate::ledger::statement::cell::{Sheet, Value};
use crate::ledger::statement::workbook::filling::{Cells, Fault, Room};
use crate::ledger::statement::workbook::look::Look;

/// `settings` is the file's `workbook.xml`.
pub(super) fn read(file: &[u8], settings: &str) -> Result<Vec<Sheet>, Fault> {
    // A program that cannot calculate asks the reader to, and may save an empty text for each formula.
    let awaits_calculation =
        [r#"fullCalcOnLoad="1""#, r#"fullCalcOnLoad="true""#].iter().any(|it| settings.contains(it));
    let is_unsaved = |value: &DataRef<'_>| match value {
        DataRef::String(text) => awaits_calculation && text.is_empty(),
        other => *other == DataRef::Empty,
    };
    let (mut workbook, mut room, mut sheets) = (Xlsx::new(Cursor::new(file))?, Room::default(), Vec::new());
    let mut looks: Option<Vec<Look>> = None;
    for listed in workbook.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let (mut cells, mut has_empty_cell) = (Cells::default(), false);
        let mut reader = workbook.worksheet_cells_reader(&listed.name)?;
        let looks = looks.get_or_insert_with(|| reader.styles().iter().map(look_of).collect());
        while let Some((cell, style)) = reader.next_cell_with_style_id()? {
            has_empty_cell |= is_unsaved(cell.get_value());
            if let Some(value) = looks.get(style).copied().unwrap_or_default().value_of(cell.get_value().clone().into())
            {
                cells.put(cell.get_position(), value, &mut room)?;
            }
        }
        drop(reader);
        // No one pass gives both styles and formulas.
        let mut reader = workbook.worksheet_cells_reader(&listed.name)?;
        while has_empty_cell && let Some(cell) = reader.next_cell_with_formula_metadata()? {
            if cell.formula.is_some() && is_unsaved(&cell.value) {
                cells.put(cell.pos, Value::Uncalculated, &mut room)?;
            }
        }
        sheets.push(cells.into_sheet(listed.name));
    }
    Ok(sheets)
}

fn look_of(style: &Style) -> Look {
    style.number_format.as_ref().map_or_else(Look::default, |format| {
        // That is also the code of each built-in format that `calamine` does not know.
        let code = Some(format.format_code.as_str()).filter(|&code| code != "General");
        Look::of_format(format.format_id.unwrap_or(0), code)
    })
}
