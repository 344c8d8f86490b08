//! The likely headings of a statement, for someone who is to choose its columns.

use std::collections::HashSet;

use crate::ledger::statement::cell::Value;
use crate::ledger::statement::csv_text::DELIMITERS;
use crate::ledger::statement::file::{Content, ProviderStatement};
use crate::ledger::statement::table::MAX_ROWS_ABOVE_HEADER;

const MAX_HEADINGS: usize = 1000;

impl ProviderStatement {
    /// Of each file and sheet, the texts of the first row that has the most words. It is a guess, on which no result rests.
    pub fn headings(&self) -> Vec<String> {
        let of_file = |(_, content): &(String, Content)| match content {
            Content::Csv(text) => {
                let rows = |(delimiter, _)| text.rows(delimiter).take(MAX_ROWS_ABOVE_HEADER).map_while(Result::ok);
                likeliest(DELIMITERS.into_iter().flat_map(rows).map(|(_, cells)| texts(&cells)))
            }
            Content::Sheets(sheets) => {
                let rows = sheets.iter().map(|sheet| sheet.rows.values().take(MAX_ROWS_ABOVE_HEADER));
                rows.flat_map(|rows| likeliest(rows.map(|cells| texts(cells)))).collect()
            }
        };
        let mut seen = HashSet::new();
        self.files.iter().flat_map(of_file).filter(|heading| seen.insert(heading.clone())).take(MAX_HEADINGS).collect()
    }
}

fn likeliest(rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let words = |texts: &[String]| texts.iter().filter(|text| text.starts_with(char::is_alphabetic)).count();
    rows.reduce(|best, next| if words(&next) > words(&best) { next } else { best }).unwrap_or_default()
}

fn texts(cells: &[(usize, Value)]) -> Vec<String> {
    let on_one_line = |(_, value): &(usize, Value)| Vec::from_iter(value.text().split_whitespace()).join(" ");
    cells.iter().map(on_one_line).filter(|text| !text.is_empty()).collect()
}
