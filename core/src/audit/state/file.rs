//! A state as a file: the name of its format, the lengths of its sections, the sections, and the SHA-256 of all that.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use crate::audit::state::section::{Piece, Section, SectionWriter, SharedBytes, malformed, unusable};
use crate::crypto::digest::{Digest, Hasher};
use crate::error::Error;
use crate::json::string::quoted;

const FORMAT_NAME: &[u8] = b"counterfoil-state/";
const FIRST_LINE: &[u8] = b"counterfoil-state/1\n";
const SECTIONS: usize = 3;
const HEADER_BYTES: usize = FIRST_LINE.len() + 8 * SECTIONS;
const DIGEST_BYTES: usize = 32;

/// What an audit hands to that of the next period: ids and digests, and no business content.
///
/// Its digest shows damage, but anyone can make one. Keep a state where the database's operator cannot write.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let verifier = Verifier::new(Keys::parse(read("keys.json"))?, Options::default())?;
/// let events = [read("day/caller-audit-events.csv")];
/// let mut options = AuditOptions::default();
/// options.save_state = true;
/// let saved = verifier.audit(&events, &options)?.state.map(|state| state.to_bytes());
///
/// options.state = saved.map(State::parse).transpose()?;
/// let again = verifier.audit(&events, &options)?;
/// assert_eq!(again.seen_before, again.counts.valid);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct State {
    pieces: Vec<Piece>,
    /// That of the file, which for saved heads is not made of `pieces`.
    digest: Digest,
}

impl State {
    /// How many audits it sums up. Saved heads count as none.
    pub fn periods(&self) -> u32 {
        self.previous_and_periods().1
    }

    /// Whether saving this state over `existing` loses nothing: it is its successor, or the same period again.
    pub fn may_replace(&self, existing: &Self) -> bool {
        self.previous_and_periods().0 == Some(existing.digest) || self == existing
    }

    fn previous_and_periods(&self) -> (Option<Digest>, u32) {
        let start: Vec<u8> = self.pieces.iter().flat_map(Piece::bytes).skip(HEADER_BYTES).take(64).copied().collect();
        postcard::from_bytes(&start).unwrap_or_default()
    }

    /// The state's SHA-256 in hex, as `sha256sum` prints it for the file.
    pub fn sha256(&self) -> String {
        self.digest.to_string()
    }

    /// Writes the file to keep.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        self.pieces.iter().try_for_each(|piece| out.write_all(piece.bytes()))
    }

    /// The file to keep. [`State::write_to`] needs no copy of it.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.pieces.iter().map(Piece::bytes).collect::<Vec<_>>().concat()
    }

    /// Whether a file that starts with these bytes is a state, whole or not, of any version.
    pub(super) fn is_start_of_one(start: &[u8]) -> bool {
        start.starts_with(FORMAT_NAME)
    }

    /// Refuses a file that is cut short or edited, before any of it is believed.
    pub(super) fn from_file(bytes: Vec<u8>) -> Result<Self, Error> {
        let version = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        if bytes.len() > version.len() && !bytes.starts_with(FIRST_LINE) {
            let cause = match version.strip_suffix(b"\r") {
                Some(_) => "its line ends were changed. It is binary, so copy it as it is".to_owned(),
                None => format!(
                    "its format is {}, and this version reads counterfoil-state/1",
                    quoted(&String::from_utf8_lossy(version))
                ),
            };
            return Err(unusable(&cause));
        }
        let lengths = section_lengths(&bytes).ok_or_else(|| unusable("it was cut short"))?;
        let stated = lengths.into_iter().fold(HEADER_BYTES + DIGEST_BYTES, usize::saturating_add);
        if bytes.len() != stated {
            let cause = if bytes.len() < stated { "cut short or edited" } else { "edited" };
            return Err(unusable(&format!("it was {cause}: it has {} bytes and should have {stated}", bytes.len())));
        }
        let (contents, stated_digest) = bytes.split_at(stated - DIGEST_BYTES);
        let (of_contents, digest) = digests([contents]);
        if of_contents.0 != stated_digest {
            return Err(unusable("it was edited or damaged: its contents do not match its digest"));
        }
        Ok(Self { pieces: vec![Piece::whole(bytes)], digest })
    }

    pub(super) fn from_sections(sections: [SectionWriter; SECTIONS]) -> Self {
        let sections = sections.map(SectionWriter::into_pieces);
        let mut header = FIRST_LINE.to_vec();
        for section in &sections {
            header.extend(section.iter().map(|piece| piece.range.len() as u64).sum::<u64>().to_le_bytes());
        }
        let mut pieces: Vec<Piece> = [Piece::whole(header)].into_iter().chain(sections.into_iter().flatten()).collect();
        let (of_contents, digest) = digests(pieces.iter().map(Piece::bytes));
        pieces.push(Piece::whole(of_contents.0.to_vec()));
        Self { pieces, digest }
    }

    pub(super) fn standing_for(self, file: Digest) -> Self {
        Self { digest: file, ..self }
    }

    pub(crate) fn digest(&self) -> Digest {
        self.digest
    }

    pub(crate) fn in_one_piece(&self) -> SharedBytes {
        if let [only] = &self.pieces[..] { only.of.clone() } else { Arc::new(self.to_bytes()) }
    }
}

/// The digest of a state's contents, and that of its file, which ends with the first.
fn digests<'a>(contents: impl IntoIterator<Item = &'a [u8]>) -> (Digest, Digest) {
    let mut hasher = Hasher::default();
    contents.into_iter().for_each(|bytes| hasher.update(bytes));
    let of_contents = hasher.clone().finish();
    hasher.update(&of_contents.0);
    (of_contents, hasher.finish())
}

fn section_lengths(state: &[u8]) -> Option<[usize; SECTIONS]> {
    let (lengths, _) = state.get(FIRST_LINE.len()..HEADER_BYTES)?.as_chunks();
    Some(std::array::from_fn(|index| usize::try_from(u64::from_le_bytes(lengths[index])).unwrap_or(usize::MAX)))
}

pub(super) fn sections(state: &SharedBytes) -> Result<[Section<'_>; SECTIONS], Error> {
    let (mut sections, mut start) = ([Section::default(); SECTIONS], HEADER_BYTES);
    for (section, length) in sections.iter_mut().zip(section_lengths(state).ok_or_else(malformed)?) {
        let bytes = state.get(start..start.saturating_add(length)).ok_or_else(malformed)?;
        *section = Section { state: Some(state), start, bytes };
        start += length;
    }
    Ok(sections)
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Eq for State {}

impl fmt::Debug for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("State").field("sha256", &self.sha256()).finish()
    }
}
