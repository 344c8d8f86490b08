//! Lists of any length, of which the page gets a part that a person could read.

use counterfoil_presentation::view::List;

/// The saved report has the rest.
pub const MAX_ROWS: usize = 1000;

pub fn list<T, Row>(
    all: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    row: impl Fn(T) -> Row,
) -> List<Row> {
    List::of(all, MAX_ROWS, row)
}

/// The labels that have a value.
pub fn stated<'a>(facts: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Vec<(&'a str, String)> {
    facts.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
}
