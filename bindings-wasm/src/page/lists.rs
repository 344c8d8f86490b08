//! Lists of any length, of which the page gets as many rows as it shows.

use serde_json::{Value, json};

/// How many rows of each list a view holds.
#[derive(Clone, Copy)]
pub struct Shown(pub usize);

impl Shown {
    /// The first rows, and how many there are in all.
    pub fn list<T>(
        self,
        all: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        row: impl Fn(T) -> Value,
    ) -> Value {
        let all = all.into_iter();
        json!({ "total": all.len(), "rows": Vec::from_iter(all.take(self.0).map(row)) })
    }
}
