//! A segment's bytes, with a checksum after each page, so that damage is met without reading the whole.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use tantivy_common::file_slice::FileHandle;
use tantivy_common::{HasLen, OwnedBytes};

use crate::audit::state::files::HistoryFiles;
use crate::crypto::digest::ShortDigest;

const PAGE_BYTES: usize = 1024;
const CHECKSUM_BYTES: usize = 4;
const CONTENT_BYTES: usize = PAGE_BYTES - CHECKSUM_BYTES;
const PAGES_COPIED_AT_ONCE: usize = 256;

/// It covers the segment's id and the page's number too, so that a sound page in the wrong place fails.
fn checksum(segment: ShortDigest, page: usize, content: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&segment.0);
    hasher.update(&(page as u64).to_le_bytes());
    hasher.update(content);
    hasher.finalize().to_le_bytes()
}

pub(super) enum Location {
    Memory(OwnedBytes),
    File(Arc<dyn HistoryFiles>, String),
}

pub(super) struct Pages {
    pub(super) segment: ShortDigest,
    pub(super) location: Location,
    /// With the checksums.
    pub(super) size: usize,
}

impl Pages {
    fn count(&self) -> usize {
        self.size.div_ceil(PAGE_BYTES)
    }

    /// These pages as they are stored, once each has been checked.
    fn read_checked(&self, pages: Range<usize>) -> io::Result<OwnedBytes> {
        let range = pages.start * PAGE_BYTES..self.size.min(pages.end * PAGE_BYTES);
        let bytes = match &self.location {
            Location::Memory(bytes) => bytes.slice(range),
            Location::File(files, name) => {
                let mut bytes = vec![0; range.len()];
                files.read(name, range.start as u64, &mut bytes)?;
                OwnedBytes::new(bytes)
            }
        };
        for (number, page) in pages.zip(bytes.chunks(PAGE_BYTES)) {
            let is_sound =
                |(content, stated): (&[u8], &[u8; CHECKSUM_BYTES])| checksum(self.segment, number, content) == *stated;
            if !page.split_last_chunk().is_some_and(is_sound) {
                return Err(io::Error::other(format!(
                    "{self:?} is damaged at byte {}. Restore the folder from a backup",
                    number * PAGE_BYTES
                )));
            }
        }
        Ok(bytes)
    }

    pub(super) fn copy_to(&self, out: &mut impl Write) -> io::Result<()> {
        let mut starts = (0..self.count()).step_by(PAGES_COPIED_AT_ONCE);
        starts.try_for_each(|start| out.write_all(&self.read_checked(start..start + PAGES_COPIED_AT_ONCE)?))
    }
}

impl HasLen for Pages {
    fn len(&self) -> usize {
        self.size.saturating_sub(self.count() * CHECKSUM_BYTES)
    }
}

impl FileHandle for Pages {
    fn read_bytes(&self, range: Range<usize>) -> io::Result<OwnedBytes> {
        let pages = range.start / CONTENT_BYTES..range.end.div_ceil(CONTENT_BYTES);
        let skipped = pages.start * CONTENT_BYTES;
        let stored = self.read_checked(pages)?;
        let mut content = Vec::with_capacity(stored.len());
        stored.chunks(PAGE_BYTES).for_each(|page| content.extend_from_slice(&page[..page.len() - CHECKSUM_BYTES]));
        Ok(OwnedBytes::new(content).slice(range.start - skipped..range.end - skipped))
    }
}

impl fmt::Debug for Pages {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Location::Memory(_) => formatter.write_str("a segment of the state"),
            Location::File(_, name) => write!(formatter, "the history's file {name}"),
        }
    }
}

pub(super) struct PageWriter<W> {
    segment: ShortDigest,
    out: W,
    page: Vec<u8>,
    written: usize,
}

impl<W: Write> PageWriter<W> {
    pub(super) fn new(segment: ShortDigest, out: W) -> Self {
        Self { segment, out, page: Vec::with_capacity(PAGE_BYTES), written: 0 }
    }

    fn end_page(&mut self) -> io::Result<()> {
        self.page.extend(checksum(self.segment, self.written / PAGE_BYTES, &self.page));
        let outcome = self.out.write_all(&self.page);
        // Even after a failure, since a buffer that is dropped writes once more.
        self.written += self.page.len();
        self.page.clear();
        outcome
    }

    /// Gives the size of all that was written.
    pub(super) fn finish(mut self) -> io::Result<usize> {
        if !self.page.is_empty() {
            self.end_page()?;
        }
        Ok(self.written)
    }
}

impl<W: Write> Write for PageWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(CONTENT_BYTES - self.page.len());
        self.page.extend_from_slice(&bytes[..taken]);
        if self.page.len() == CONTENT_BYTES {
            self.end_page()?;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
