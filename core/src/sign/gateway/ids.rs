//! Ids in the shape of random UUIDs, which follow from a text.

use crate::crypto::digest::Digest;

#[derive(Debug)]
pub(super) struct Ids {
    source: String,
    drawn: u64,
}

impl Ids {
    pub(super) fn new(source: &str) -> Self {
        Self { source: source.to_owned(), drawn: 0 }
    }

    pub(super) fn draw(&mut self) -> String {
        self.drawn += 1;
        let hex = Digest::of(format!("{} {}", self.source, self.drawn)).to_string();
        format!("{}-{}-4{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..32])
    }
}
