//! One segment: an immutable table of sorted keys, which is `tantivy-sstable`'s, inside checked pages.

use std::io::{self, Write};
use std::sync::Arc;

use tantivy_common::OwnedBytes;
use tantivy_common::file_slice::FileSlice;
use tantivy_sstable::value::{ValueReader, ValueWriter};
use tantivy_sstable::{Dictionary, SSTable};

use crate::audit::state::files::HistoryFiles;
use crate::audit::state::manifest::StoredSegment;
use crate::audit::state::pages::{Location, PageWriter, Pages};
use crate::crypto::digest::{Hasher, ShortDigest};

/// A lookup reads one block, and opening a segment reads a few bytes for each.
const BLOCK_BYTES: usize = 4000;
/// What an entry counts for beyond its bytes, since a lookup also steps through its block's entries.
const ENTRY_COST: usize = 12;
const ENTRIES_SCANNED_AT_ONCE: usize = 1024;
/// No key goes on from a prefix with more than this.
const HIGHEST_SUFFIX: [u8; 32] = [u8::MAX; 32];

/// A key and its value.
pub(super) type Entry = (Vec<u8>, Vec<u8>);

/// The values of one block.
#[derive(Default, Clone)]
struct Values(Vec<Vec<u8>>);

impl SSTable for Values {
    type Value = Vec<u8>;
    type ValueReader = Self;
    type ValueWriter = Self;
}

impl ValueReader for Values {
    type Value = Vec<u8>;

    fn value(&self, index: usize) -> &Vec<u8> {
        &self.0[index]
    }

    fn load(&mut self, block: &[u8]) -> io::Result<usize> {
        let (values, rest) =
            postcard::take_from_bytes::<Vec<&[u8]>>(block).map_err(|fault| io::Error::other(fault.to_string()))?;
        self.0 = values.into_iter().map(<[u8]>::to_vec).collect();
        Ok(block.len() - rest.len())
    }
}

impl ValueWriter for Values {
    type Value = Vec<u8>;

    fn write(&mut self, value: &Vec<u8>) {
        self.0.push(value.clone());
    }

    fn serialize_block(&self, block: &mut Vec<u8>) {
        // Bytes always serialize.
        block.extend(postcard::to_allocvec(&self.0).unwrap_or_default());
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

#[derive(Clone)]
pub(super) struct Segment {
    pub(super) stored: StoredSegment,
    pub(super) pages: Arc<Pages>,
    table: Arc<Dictionary<Values>>,
}

impl Segment {
    pub(super) fn open(stored: StoredSegment, location: Location) -> io::Result<Self> {
        let pages = Arc::new(Pages { segment: stored.id, location, size: stored.size });
        Ok(Self { stored, table: Arc::new(Dictionary::open(FileSlice::new(pages.clone()))?), pages })
    }

    /// Writes sorted entries into a file of a history, or else into memory. `id` is a digest of them.
    pub(super) fn write(
        mut entries: impl Iterator<Item = io::Result<Entry>>,
        (id, last_period): (ShortDigest, u32),
        files: Option<&Arc<dyn HistoryFiles>>,
    ) -> io::Result<Self> {
        let mut stored = StoredSegment { id, size: 0, last_period, is_one_period: false };
        let Some(files) = files else {
            let mut bytes = Vec::new();
            stored.size = write_table(&mut entries, id, &mut bytes)?;
            return Self::open(stored, Location::Memory(OwnedBytes::new(bytes)));
        };
        let name = stored.file_name();
        files.write(&name, &mut |out| write_table(&mut entries, id, out).map(|size| stored.size = size))?;
        Self::open(stored, Location::File(files.clone(), name))
    }

    /// One segment with all that these have. `segments` are oldest first.
    pub(super) fn merge(segments: &[Self], files: Option<&Arc<dyn HistoryFiles>>) -> io::Result<Self> {
        let mut id = Hasher::default();
        segments.iter().for_each(|segment| id.update(&segment.stored.id.0));
        let last_period = segments.last().map_or(0, |newest| newest.stored.last_period);
        Self::write(scan(segments, Vec::new()), (id.finish().short(), last_period), files)
    }

    /// The entries whose keys start with one of `prefixes`, which are sorted. It reads each block once.
    pub(super) fn find(&self, prefixes: &[Vec<u8>], found: &mut impl Extend<Entry>) -> io::Result<()> {
        let block_of = |prefix| self.table.sstable_index.get_block_with_key(prefix).map(|block| block.first_ordinal);
        let mut rest = prefixes;
        while let Some(block) = rest.first().and_then(|first| block_of(first)) {
            let in_block = 1 + rest[1..].iter().take_while(|prefix| block_of(prefix) == Some(block)).count();
            let (mut wanted, later) = rest.split_at(in_block);
            rest = later;
            let end = [&wanted[in_block - 1][..], &HIGHEST_SUFFIX].concat();
            let mut entries = self.table.range().ge(&wanted[0]).le(end).into_stream()?;
            while let Some((key, value)) = entries.next() {
                wanted =
                    &wanted[wanted.iter().take_while(|prefix| &prefix[..] < key && !key.starts_with(prefix)).count()..];
                if wanted.first().is_some_and(|prefix| key.starts_with(prefix)) {
                    found.extend([(key.to_vec(), value.clone())]);
                }
            }
        }
        Ok(())
    }

    /// The next entries that start with `prefix`, from the key `from` on. The last comes first.
    fn batch(&self, prefix: &[u8], from: &[u8]) -> io::Result<Vec<Entry>> {
        let mut entries = self.table.range().ge(from).limit(ENTRIES_SCANNED_AT_ONCE as u64).into_stream()?;
        let mut batch = Vec::new();
        while let Some((key, value)) = entries.next().filter(|(key, _)| key.starts_with(prefix)) {
            batch.push((key.to_vec(), value.clone()));
        }
        batch.reverse();
        Ok(batch)
    }
}

fn write_table(
    entries: &mut dyn Iterator<Item = io::Result<Entry>>,
    id: ShortDigest,
    out: impl Write,
) -> io::Result<usize> {
    let mut table = Values::writer(PageWriter::new(id, out));
    let mut block_bytes = 0;
    for entry in entries {
        let (key, value) = entry?;
        // The writer measures a block by its keys alone, so it is told when one is full.
        block_bytes += value.len() + ENTRY_COST;
        let is_full = block_bytes >= BLOCK_BYTES;
        table.set_block_len(if is_full { 0 } else { usize::MAX });
        table.insert(key, &value)?;
        block_bytes = if is_full { 0 } else { block_bytes };
    }
    table.finish()?.finish()
}

/// Every entry whose key starts with `prefix`, in order. Of several with one key, that of the newest segment counts.
pub(super) fn scan(segments: &[Segment], prefix: Vec<u8>) -> impl Iterator<Item = io::Result<Entry>> {
    // For each segment, the entries at hand and the key from which to read more, if there may be any.
    let mut cursors: Vec<(Vec<Entry>, Option<Vec<u8>>)> = vec![(Vec::new(), Some(prefix.clone())); segments.len()];
    let mut next = move || {
        for (segment, (at_hand, from)) in segments.iter().zip(&mut cursors) {
            if let Some(key) = from.take_if(|_| at_hand.is_empty()) {
                *at_hand = segment.batch(&prefix, &key)?;
                *from = at_hand.first().map(|(last, _)| [&last[..], &[0]].concat());
            }
        }
        let lowest = cursors.iter().filter_map(|(at_hand, _)| at_hand.last()).map(|(key, _)| key).min().cloned();
        let copies =
            cursors.iter_mut().filter_map(|(at_hand, _)| at_hand.pop_if(|(key, _)| Some(&*key) == lowest.as_ref()));
        Ok(copies.fold(None, |_older, newer| Some(newer)))
    };
    std::iter::from_fn(move || next().transpose())
}

/// What a period adds to a state or changes in it. The entries share one buffer, since there may be millions.
#[derive(Default)]
pub(super) struct Changes {
    bytes: Vec<u8>,
    /// Where each key starts, where its value starts, and where that ends.
    entries: Vec<[usize; 3]>,
}

impl Changes {
    pub(super) fn put(&mut self, key: &[u8], value: &[u8]) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(key);
        self.bytes.extend_from_slice(value);
        self.entries.push([start, start + key.len(), self.bytes.len()]);
    }

    pub(super) fn into_segment(self, period: u32) -> io::Result<Segment> {
        let Self { bytes, mut entries } = self;
        let key_of = |&[key, value, _]: &[usize; 3]| &bytes[key..value];
        entries.sort_unstable_by_key(key_of);
        entries.dedup_by_key(|entry| key_of(entry));
        let mut id = Hasher::default();
        id.update(&period.to_le_bytes());
        entries.iter().for_each(|&[key, _, end]| id.update(&bytes[key..end]));
        let entries =
            entries.iter().map(|&[key, value, end]| Ok((bytes[key..value].to_vec(), bytes[value..end].to_vec())));
        Segment::write(entries, (id.finish().short(), period), None)
    }
}
