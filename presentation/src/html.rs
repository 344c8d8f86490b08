//! What the HTML pages share: long lists that stay quick to open and short to print.

use crate::Safe;

const LINES_PER_FOLD: usize = 2000;
const MAX_FOLDED_LINES: usize = 250_000;

/// A list whose first rows are laid out. The rest is folded away as plain lines, which a browser can still search.
pub struct Section<T> {
    pub rows: Vec<T>,
    pub folds: Vec<Fold>,
    /// The rows that are not laid out.
    pub folded: usize,
    /// Those of them that are not in the page at all.
    pub omitted: usize,
}

pub struct Fold {
    pub label: String,
    pub text: String,
}

impl<T> Section<T> {
    /// Lays out the first `most` of `all` with `to_row`, and writes the others with `to_line`.
    pub fn new<A>(
        all: impl IntoIterator<Item = A>,
        most: usize,
        to_row: impl Fn(A) -> T,
        to_line: impl Fn(A) -> Vec<String>,
    ) -> Self {
        let mut all = all.into_iter();
        let rows: Vec<T> = all.by_ref().take(most).map(to_row).collect();
        let (mut folds, mut folded, mut lines) = (Vec::new(), 0, 0);
        while lines < MAX_FOLDED_LINES {
            let (first, fold_end, mut text) = (folded, lines + LINES_PER_FOLD, String::new());
            while lines < fold_end
                && let Some(next) = all.next()
            {
                for line in to_line(next) {
                    text += &format!("{}\n", Safe(line));
                    lines += 1;
                }
                folded += 1;
            }
            if folded == first {
                break;
            }
            folds.push(Fold { label: format!("{} to {}", rows.len() + first + 1, rows.len() + folded), text });
        }
        let omitted = all.count();
        Self { rows, folds, folded: folded + omitted, omitted }
    }
}

pub fn text(optional: &Option<impl AsRef<str>>) -> Safe<&str> {
    Safe(optional.as_ref().map_or("", AsRef::as_ref))
}
