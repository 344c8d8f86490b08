//! Untrusted text in columns, for a terminal.

use std::io::{self, Write};

use counterfoil::ledger::Grid;
use unicode_width::UnicodeWidthStr;

use crate::output::{BOLD, Safe};

/// A longer cell pushes the rest of its own line along, and not every line.
const MAX_COLUMN_WIDTH: usize = 48;

pub fn write(out: &mut impl Write, headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
    let mut lines: Vec<Vec<String>> = vec![headings.iter().map(|heading| Safe(heading).to_string()).collect()];
    lines.extend(rows.map(|cells| cells.iter().map(|cell| Safe(cell).to_string()).collect()));
    let width = |column: usize| lines.iter().map(|cells| cells[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(|column| width(column).min(MAX_COLUMN_WIDTH)).collect();
    for (index, cells) in lines.iter().enumerate() {
        let padded =
            |(text, width): (&String, &usize)| format!("{text}{}  ", " ".repeat(width.saturating_sub(text.width())));
        let line: String = cells.iter().zip(&widths).map(padded).collect();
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

#[cfg(test)]
mod tests {
    #[test]
    fn wide_and_combining_characters_keep_their_columns() -> std::io::Result<()> {
        let rows = ["返金", "e\u{301}", "abc"].map(|text| vec![text.to_owned(), "|".to_owned()]);
        let mut written = Vec::new();
        super::write(&mut written, &["A", "B"], rows.into_iter())?;
        assert!(String::from_utf8_lossy(&written).ends_with("\n返金  |\ne\u{301}     |\nabc   |\n"));
        Ok(())
    }
}
