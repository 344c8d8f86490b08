//! What a result does not cover. Every form of the result names it.

use counterfoil::Finding;
use counterfoil::results::Source;

#[derive(Default)]
pub struct Omissions {
    /// Only for results that do not show each item's findings anyway.
    pub unread: Vec<(Source, Finding)>,
    pub empty: Vec<Source>,
    pub skipped: Vec<String>,
}

impl Omissions {
    pub fn lines(&self) -> Vec<String> {
        let unread =
            self.unread.iter().map(|(source, why)| format!("Not read: {source}: {}: {}", why.code, why.message));
        let empty = self.empty.iter().map(|source| format!("No items: {source}"));
        let skipped = self.skipped.iter().map(|name| format!("Skipped: {name}"));
        unread.chain(empty).chain(skipped).collect()
    }
}
