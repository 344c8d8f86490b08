//! Answers as `.xlsx` workbooks. Text is always written as a string, which a spreadsheet never takes for a formula.

use anyhow::ensure;
use counterfoil::ledger::{Grid, GridCell};
use counterfoil::plain_text::visible;
use jiff::Timestamp;
use jiff::tz::Offset;
use rust_xlsxwriter::{Format, FormatAlign, Workbook, Worksheet};

use crate::basis::Basis;

const MAX_ROWS: usize = 1_048_575;
const MAX_CELL_UNITS: usize = 32_767;
/// A spreadsheet rounds a number that has more.
const MAX_SIGNIFICANT_DIGITS: usize = 15;
const ROWS_MEASURED: usize = 200;
const MAX_COLUMN_WIDTH: usize = 60;
/// A sheet of no more is read as a document: its text wraps, and it prints one page wide.
const MAX_DOCUMENT_COLUMNS: usize = 10;
const CUT_SHORT: &str = " [cut short]";

/// Each grid on a sheet of that name, and then the sheet `Basis`.
pub fn build(grids: Vec<(&str, Grid<'_>)>, basis: Basis) -> anyhow::Result<Vec<u8>> {
    let basis = basis.into_iter().map(|(label, text)| Ok(vec![GridCell::Text(label.to_owned()), GridCell::Text(text)]));
    let basis = Grid { columns: vec!["What".to_owned(), "Value".to_owned()], rows: Box::new(basis) };
    let mut workbook = Workbook::new();
    for (name, grid) in grids.into_iter().chain([("Basis", basis)]) {
        ensure!(
            grid.rows.len() <= MAX_ROWS,
            "a sheet holds at most {MAX_ROWS} rows. Select fewer, or use --csv or --json"
        );
        #[cfg(not(target_family = "wasm"))]
        let sheet = workbook.add_worksheet_with_constant_memory()?;
        #[cfg(target_family = "wasm")]
        let sheet = workbook.add_worksheet();
        fill(sheet.set_name(name)?, grid)?;
    }
    Ok(workbook.save_to_buffer()?)
}

struct Formats {
    plain: Format,
    time: Format,
}

impl Formats {
    fn new(is_document: bool) -> Self {
        let plain = if is_document { Format::new().set_text_wrap().set_align(FormatAlign::Top) } else { Format::new() };
        Self { time: plain.clone().set_num_format("yyyy-mm-dd hh:mm:ss \"UTC\""), plain }
    }
}

fn fill(sheet: &mut Worksheet, grid: Grid<'_>) -> anyhow::Result<()> {
    let is_document = grid.columns.len() <= MAX_DOCUMENT_COLUMNS;
    let (bold, formats) = (Format::new().set_bold(), Formats::new(is_document));
    let mut widths: Vec<usize> = grid.columns.iter().map(|name| name.chars().count() + 2).collect();
    sheet.set_freeze_panes(1, 0)?.set_repeat_rows(0, 0)?.set_landscape();
    if is_document {
        sheet.set_print_fit_to_pages(1, 0).set_print_gridlines(true);
    }
    sheet.autofilter(0, 0, grid.rows.len().try_into()?, (grid.columns.len() - 1).try_into()?)?;
    for (column, name) in (0..).zip(&grid.columns) {
        sheet.write_string_with_format(0, column, cell_text(name), &bold)?;
    }
    for (row, cells) in (1..).zip(grid.rows) {
        for ((column, cell), width) in (0..).zip(cells?).zip(&mut widths) {
            if row as usize <= ROWS_MEASURED {
                *width = cell.as_str().chars().count().max(*width);
            }
            write_cell(sheet, row, column, &cell, &formats)?;
        }
    }
    for (column, width) in (0..).zip(widths) {
        sheet.set_column_width(column, (width.min(MAX_COLUMN_WIDTH) + 2) as f64)?;
    }
    Ok(())
}

/// What a spreadsheet could not hold exactly as a number or a date stays text.
fn write_cell(sheet: &mut Worksheet, row: u32, column: u16, cell: &GridCell, formats: &Formats) -> anyhow::Result<()> {
    match (cell, exact_number(cell), date_and_time(cell)) {
        (GridCell::Empty, ..) => sheet,
        (GridCell::Flag(flag), ..) => sheet.write_boolean_with_format(row, column, *flag, &formats.plain)?,
        (_, Some(number), _) => sheet.write_number_with_format(row, column, number, &formats.plain)?,
        (.., Some(time)) => sheet.write_datetime_with_format(row, column, time, &formats.time)?,
        _ => sheet.write_string_with_format(row, column, cell_text(cell.as_str()), &formats.plain)?,
    };
    Ok(())
}

fn exact_number(cell: &GridCell) -> Option<f64> {
    let GridCell::Number(digits) = cell else { return None };
    let significant = digits.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    digits.parse().ok().filter(|_| significant <= MAX_SIGNIFICANT_DIGITS)
}

fn date_and_time(cell: &GridCell) -> Option<jiff::civil::DateTime> {
    let GridCell::Time(text) = cell else { return None };
    Some(Offset::UTC.to_datetime(text.parse::<Timestamp>().ok()?)).filter(|time| time.year() >= 1900)
}

fn cell_text(text: &str) -> String {
    let shown = text.split('\n').map(visible).collect::<Vec<_>>().join("\n");
    if shown.encode_utf16().count() <= MAX_CELL_UNITS {
        return shown;
    }
    shown[..shown.floor_char_boundary(MAX_CELL_UNITS - CUT_SHORT.len())].to_owned() + CUT_SHORT
}
