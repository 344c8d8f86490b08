//! Untrusted text in columns, for a terminal.

use std::io::{self, Write};

use counterfoil::ledger::Grid;

use crate::output::{BOLD, Safe};

/// A longer cell pushes the rest of its own line along, and not every line.
const MAX_COLUMN_WIDTH: usize = 48;

pub fn write(out: &mut impl Write, headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
    let mut lines: Vec<Vec<String>> = vec![headings.iter().map(|heading| Safe(heading).to_string()).collect()];
    lines.extend(rows.map(|cells| cells.iter().map(|cell| Safe(cell).to_string()).collect()));
    let width = |column: usize| lines.iter().map(|cells| cells[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(|column| width(column).min(MAX_COLUMN_WIDTH)).collect();
    for (index, cells) in lines.iter().enumerate() {
        let line: String = cells.iter().zip(&widths).map(|(text, &width)| format!("{text:width$}  ")).collect();
        let style = if index == 0 { BOLD } else { anstyle::Style::new() };
        writeln!(out, "{style}{}{style:#}", line.trim_end())?;
    }
    Ok(())
}

pub fn write_grid(out: &mut impl Write, grid: Grid<'_>) -> anyhow::Result<()> {
    let rows = grid.rows.collect::<Result<Vec<_>, _>>()?;
    let texts = rows.iter().map(|cells| cells.iter().map(|cell| cell.as_str().to_owned()).collect());
    Ok(write(out, &Vec::from_iter(grid.columns.iter().map(String::as_str)), texts)?)
}

/// A line for each label that has a text.
pub fn write_labelled<'a>(
    out: &mut impl Write,
    lines: impl IntoIterator<Item = (&'a str, Option<String>)>,
) -> io::Result<()> {
    let mut present = lines.into_iter().filter_map(|(label, text)| Some((label, text?)));
    present.try_for_each(|(label, text)| writeln!(out, "  {label:<12} {}", Safe(text)))
}
