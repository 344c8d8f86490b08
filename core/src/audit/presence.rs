//! When an audit met an item: in this input, in an earlier period, or both.

use std::num::{NonZeroU32, NonZeroU64};

use crate::audit::inputs::InputList;
use crate::report::Source;

/// A [`Source`] without a copy of its file's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

    pub(crate) fn source(self, inputs: &InputList) -> Source {
        self.source_in(inputs.name(self.input()))
    }

    pub(crate) fn source_in(self, file: &str) -> Source {
        let index = self.ordinal.map(|ordinal| u64::from(ordinal.get()) - 1);
        Source { file: file.to_owned(), line: self.line.get(), index }
    }
}

/// An audit's number in its succession of states, from 1.
pub(crate) type Period = NonZeroU32;

#[derive(Clone, Copy)]
pub(crate) struct Presence {
    /// Where this input has it.
    pub(crate) place: Option<Place>,
    pub(crate) is_from_earlier: bool,
    /// The period whose input was the whole history and lacked it, unless it has been seen since.
    pub(crate) removed_in: Option<Period>,
}

impl Presence {
    pub(crate) fn now(place: Place) -> Self {
        Self { place: Some(place), is_from_earlier: false, removed_in: None }
    }

    pub(crate) fn earlier(removed_in: Option<Period>) -> Self {
        Self { place: None, is_from_earlier: true, removed_in }
    }

    /// Takes in a copy of the same item.
    pub(crate) fn merge(&mut self, copy: Self) {
        self.place = self.place.into_iter().chain(copy.place).min();
        self.is_from_earlier |= copy.is_from_earlier;
        self.removed_in = self.removed_in.or(copy.removed_in).filter(|_| self.place.is_none());
    }

    /// Notes that the whole history was supplied in this period.
    pub(crate) fn expect_in(&mut self, period: Period) {
        if self.place.is_none() {
            self.removed_in.get_or_insert(period);
        }
    }

    pub(crate) fn is_new(self) -> bool {
        !self.is_from_earlier
    }

    pub(crate) fn is_repeated(self) -> bool {
        self.is_from_earlier && self.place.is_some()
    }
}
