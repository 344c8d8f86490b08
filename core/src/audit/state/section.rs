//! One section of a state: values one after another. What does not change is shared with the next state, not copied.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::audit::state::feature::HAS_STATE;
use crate::error::Error;

pub(crate) type SharedBytes = Arc<Vec<u8>>;

#[derive(Clone)]
pub(super) struct Piece {
    pub(super) of: SharedBytes,
    pub(super) range: Range<usize>,
}

impl Piece {
    pub(super) fn whole(bytes: Vec<u8>) -> Self {
        Self { range: 0..bytes.len(), of: Arc::new(bytes) }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.of[self.range.clone()]
    }
}

pub(super) fn unusable(cause: &str) -> Error {
    Error::InvalidOption(format!("the state cannot be used: {cause}"))
}

/// For contents that have the right digest, and that no audit wrote.
pub(super) fn malformed() -> Error {
    unusable("its contents are not what an audit saves, so it was edited")
}

/// The default is the empty section of a first period.
#[derive(Clone, Copy, Default)]
pub(crate) struct Section<'a> {
    pub(super) state: Option<&'a SharedBytes>,
    pub(super) start: usize,
    pub(super) bytes: &'a [u8],
}

impl<'a> Section<'a> {
    /// Each value, with its place in the state.
    pub(crate) fn read<T: Deserialize<'a>>(self) -> impl Iterator<Item = Result<(T, Range<usize>), Error>> {
        let (mut rest, mut start) = (self.bytes, self.start);
        std::iter::from_fn(move || {
            let bytes = std::mem::take(&mut rest);
            if !HAS_STATE || bytes.is_empty() {
                return None;
            }
            let Ok((value, after)) = postcard::take_from_bytes(bytes) else { return Some(Err(malformed())) };
            let range = start..start + bytes.len() - after.len();
            (rest, start) = (after, range.end);
            Some(Ok((value, range)))
        })
    }
}

/// The order of a section's values means nothing, so those passed on come first and the new ones after them.
#[derive(Default)]
pub(crate) struct SectionWriter {
    passed_on: Vec<Piece>,
    written: Vec<u8>,
}

impl SectionWriter {
    pub(crate) fn write(&mut self, value: &impl Serialize) -> Result<(), Error> {
        self.written = encode(value, std::mem::take(&mut self.written))?;
        Ok(())
    }

    pub(crate) fn pass_on(&mut self, from: Section<'_>, range: Range<usize>) {
        match self.passed_on.last_mut() {
            Some(last) if last.range.end == range.start => last.range.end = range.end,
            _ => self.passed_on.extend(from.state.map(|state| Piece { of: state.clone(), range })),
        }
    }

    pub(super) fn into_pieces(mut self) -> Vec<Piece> {
        self.passed_on.push(Piece::whole(self.written));
        self.passed_on
    }
}

pub(super) fn encode(value: &impl Serialize, onto: Vec<u8>) -> Result<Vec<u8>, Error> {
    postcard::to_extend(value, onto).map_err(|fault| Error::InvalidOption(format!("the state cannot be made: {fault}")))
}
