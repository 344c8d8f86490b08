//! Enums that are read back from their names, where a wrong name is the caller's mistake.

use std::str::FromStr;

use crate::code::Code;
use crate::error::Error;

/// Declares an enum with `ALL`, `as_str`, `Display`, `FromStr` and serde forms that all agree.
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($variants:tt)* }) => {
        crate::spelling::spelled_enum! { $(#[$meta])* $vis enum $name { $($variants)* } }

        impl std::str::FromStr for $name {
            type Err = crate::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                crate::names::find_named(Self::ALL, Self::as_str, text)
            }
        }
    };
}

pub(crate) use named_enum;

pub(crate) fn find_named<T: Copy>(variants: &[T], name_of: fn(T) -> &'static str, text: &str) -> Result<T, Error> {
    variants.iter().copied().find(|&variant| name_of(variant) == text).ok_or_else(|| {
        let names: Vec<&str> = variants.iter().copied().map(name_of).collect();
        Error::InvalidOption(format!("{text:?} is not one of {}", names.join(", ")))
    })
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        find_named(Self::ALL, Self::as_str, text)
    }
}
