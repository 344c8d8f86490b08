//! Where an audit has an item: in this input, from an earlier period, or both.

use std::num::{NonZeroU32, NonZeroU64};

use serde::{Deserialize, Serialize};

use crate::report::Source;

/// A [`Source`] without a copy of its file's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Place {
    input: u32,
    line: NonZeroU64,
    /// One more than the index, so that none takes no room.
    ordinal: Option<NonZeroU32>,
}

impl Place {
    pub(crate) fn new(input: usize, source: Option<&Source>) -> Self {
        let ordinal = source.and_then(|source| u32::try_from(source.index? + 1).ok());
        Self {
            input: u32::try_from(input).unwrap_or(u32::MAX),
            line: source.and_then(|source| NonZeroU64::new(source.line)).unwrap_or(NonZeroU64::MIN),
            ordinal: ordinal.and_then(NonZeroU32::new),
        }
    }

    pub(crate) fn input(self) -> usize {
        self.input as usize
    }

    /// The same place, once so many other inputs have been put first.
    pub(crate) fn after(self, inputs: usize) -> Self {
        Self { input: u32::try_from(self.input() + inputs).unwrap_or(u32::MAX), ..self }
    }

    pub(crate) fn source_in(self, file: &str) -> Source {
        let index = self.ordinal.map(|ordinal| u64::from(ordinal.get()) - 1);
        Source { file: file.to_owned(), line: self.line.get(), index }
    }
}

/// An audit's number in its history, from 1.
pub(crate) type Period = NonZeroU32;

#[derive(Clone, Copy)]
pub(crate) struct Presence {
    /// Where this input has it.
    pub(crate) place: Option<Place>,
    /// The earlier period that had it first.
    pub(crate) first_seen_in: Option<Period>,
    /// The period whose input should have had it and did not, unless it has been seen since.
    pub(crate) removed_in: Option<Period>,
}

impl Presence {
    pub(crate) fn now(place: Place) -> Self {
        Self { place: Some(place), first_seen_in: None, removed_in: None }
    }

    /// Of an item that a state holds, whose reader then sets the period.
    pub(crate) fn earlier(removed_in: Option<Period>) -> Self {
        Self { place: None, first_seen_in: Some(Period::MIN), removed_in }
    }

    /// Takes in a copy of the same item.
    pub(crate) fn merge(&mut self, copy: Self) {
        self.place = self.place.into_iter().chain(copy.place).min();
        self.first_seen_in = self.first_seen_in.or(copy.first_seen_in);
        self.removed_in = self.removed_in.or(copy.removed_in).filter(|_| self.place.is_none());
    }

    pub(crate) fn is_supplied(self) -> bool {
        self.place.is_some()
    }

    pub(crate) fn is_removed(self) -> bool {
        self.removed_in.is_some()
    }

    pub(crate) fn is_from_earlier(self) -> bool {
        self.first_seen_in.is_some()
    }

    pub(crate) fn is_new(self) -> bool {
        !self.is_from_earlier()
    }

    pub(crate) fn is_repeated(self) -> bool {
        self.is_from_earlier() && self.is_supplied()
    }
}
