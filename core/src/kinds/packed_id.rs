//! Ids as an audit keeps them. Most are UUIDs, which take 16 bytes and no allocation.

use std::fmt;

use serde::{Deserialize, Serialize};

const DASHES: [usize; 4] = [8, 13, 18, 23];

/// States keep it, so add variants last.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum PackedId {
    Uuid([u8; 16]),
    Text(Box<str>),
}

impl PackedId {
    pub(crate) fn new(text: &str) -> Self {
        uuid_bytes(text.as_bytes()).map_or_else(|| Self::Text(text.into()), Self::Uuid)
    }
}

/// Only the lowercase spelling is packed, so that unpacking gives the same text.
fn uuid_bytes(text: &[u8]) -> Option<[u8; 16]> {
    if text.len() != 36 || DASHES.iter().any(|&at| text[at] != b'-') {
        return None;
    }
    let mut number = 0_u128;
    for (_, &digit) in text.iter().enumerate().filter(|(at, _)| !DASHES.contains(at)) {
        let value = char::from(digit).to_digit(16).filter(|_| !digit.is_ascii_uppercase())?;
        number = number << 4 | u128::from(value);
    }
    Some(number.to_be_bytes())
}

impl fmt::Display for PackedId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => formatter.write_str(text),
            Self::Uuid(bytes) => {
                let mut text = format!("{:032x}", u128::from_be_bytes(*bytes));
                DASHES.iter().for_each(|&at| text.insert(at, '-'));
                formatter.write_str(&text)
            }
        }
    }
}
