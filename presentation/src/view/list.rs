//! A list of any length, of which a view may hold only the start.

use serde::Serialize;

#[derive(Serialize)]
pub struct List<Row> {
    pub total: usize,
    pub rows: Vec<Row>,
}

impl<Row> List<Row> {
    pub fn of<T>(
        all: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        most: usize,
        row: impl Fn(T) -> Row,
    ) -> Self {
        let all = all.into_iter();
        Self { total: all.len(), rows: all.take(most).map(row).collect() }
    }
}
