//! A state: its segments, how a period adds one, and the file that holds them all.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use tantivy_common::OwnedBytes;

use crate::audit::state::files::HistoryFiles;
use crate::audit::state::keys::Section;
use crate::audit::state::manifest::{DIGEST_BYTES, STATE_FORMAT, StoredManifest, check_whole};
use crate::audit::state::pages::Location;
use crate::audit::state::table::{Entry, Segment, scan};
use crate::audit::state::values::{malformed, unreadable, unusable};
use crate::crypto::digest::{Digest, Hasher};
use crate::error::Error;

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
    /// Oldest first.
    pub(super) segments: Vec<Segment>,
    /// The digest of the state that it continues.
    pub(super) previous: Option<Digest>,
    /// That of the file which it was read from or would be written to. In a history, that of the manifest.
    pub(super) digest: Digest,
    /// A history merges and saves its segments, so an audit need not read them all.
    pub(super) is_in_history: bool,
}

impl State {
    /// How many audits it sums up. Saved heads count as none.
    pub fn periods(&self) -> u32 {
        self.segments.last().map_or(0, |newest| newest.stored.last_period)
    }

    /// The state's SHA-256 in hex, as `sha256sum` prints it for the file.
    pub fn sha256(&self) -> String {
        self.digest.to_string()
    }

    /// The number of bytes that [`State::write_to`] writes.
    pub fn size(&self) -> usize {
        let segments = self.segments.iter().map(|segment| segment.stored.size).sum::<usize>();
        self.manifest().header(STATE_FORMAT).len() + segments + DIGEST_BYTES
    }

    /// Writes the file to keep.
    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        self.write_and_digest(out).map(drop)
    }

    /// The file to keep. [`State::write_to`] needs no copy of it, and says so if a history's file cannot be read.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size());
        self.write_to(&mut bytes).map(|()| bytes).unwrap_or_default()
    }

    /// What comes before the first period.
    pub(crate) fn empty() -> Self {
        Self { segments: Vec::new(), previous: None, digest: Digest([0; 32]), is_in_history: false }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.segments.is_empty()
    }

    pub(crate) fn is_in_history(&self) -> bool {
        self.is_in_history
    }

    /// Refuses a file that is cut short or edited, before any of it is believed.
    pub(super) fn from_file(file: Vec<u8>) -> Result<Self, Error> {
        let (manifest, mut start) = StoredManifest::read(&file, STATE_FORMAT).map_err(|cause| unusable(&cause))?;
        let size = manifest.segments.iter().map(|segment| segment.size).fold(start, usize::saturating_add);
        check_whole(&file, size).map_err(|cause| unusable(&cause))?;
        let (digest, file) = (Digest::of(&file), OwnedBytes::new(file));
        let mut segments = Vec::new();
        for stored in manifest.segments {
            let bytes = file.slice(start..start + stored.size);
            start += stored.size;
            segments.push(Segment::open(stored, Location::Memory(bytes)).map_err(|_| malformed())?);
        }
        Ok(Self { segments, previous: manifest.previous, digest, is_in_history: false })
    }

    pub(super) fn followed_by(&self, period: Segment) -> io::Result<Self> {
        let mut next = self.clone();
        next.segments.push(period);
        if self.is_in_history {
            next.digest = Digest::of(next.manifest().header(STATE_FORMAT));
        } else {
            merge_if_due(&mut next.segments, None)?;
            next.previous = (!self.is_empty()).then_some(self.digest);
            next.digest = next.write_and_digest(io::sink())?;
        }
        Ok(next)
    }

    pub(super) fn manifest(&self) -> StoredManifest {
        StoredManifest {
            previous: self.previous,
            segments: self.segments.iter().map(|segment| segment.stored).collect(),
        }
    }

    /// The entries whose keys start with any of `prefixes`.
    pub(super) fn find(
        &self,
        prefixes: impl IntoIterator<Item = Vec<u8>>,
    ) -> Result<BTreeMap<Vec<u8>, Vec<u8>>, Error> {
        let mut found = BTreeMap::new();
        if !self.is_empty() {
            let mut prefixes = Vec::from_iter(prefixes);
            prefixes.sort_unstable();
            self.segments.iter().try_for_each(|segment| segment.find(&prefixes, &mut found)).map_err(unreadable)?;
        }
        Ok(found)
    }

    pub(super) fn all_in(&self, section: Section) -> impl Iterator<Item = Result<Entry, Error>> {
        scan(&self.segments, section.key(&[])).map(|entry| entry.map_err(unreadable))
    }

    fn write_and_digest(&self, out: impl Write) -> io::Result<Digest> {
        let mut out = Digesting(out, Hasher::default());
        out.write_all(&self.manifest().header(STATE_FORMAT))?;
        self.segments.iter().try_for_each(|segment| segment.pages.copy_to(&mut out))?;
        out.write_all(&out.1.clone().finish().0)?;
        Ok(out.1.finish())
    }
}

/// Keeps each segment over twice the size of all later ones. They then stay few, and an entry is seldom written again.
pub(super) fn merge_if_due(segments: &mut Vec<Segment>, files: Option<&Arc<dyn HistoryFiles>>) -> io::Result<()> {
    let size_from = |start: usize| segments[start..].iter().map(|segment| segment.stored.size).sum::<usize>();
    let Some(start) = (1..segments.len()).position(|next| segments[next - 1].stored.size / 2 < size_from(next)) else {
        return Ok(());
    };
    let merged = Segment::merge(&segments[start..], files)?;
    segments.splice(start.., [merged]);
    Ok(())
}

struct Digesting<W>(W, Hasher);

impl<W: Write> Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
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
