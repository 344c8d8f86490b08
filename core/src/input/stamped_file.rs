//! A file that is read twice, for its timestamp and then for its items, and that cannot change in between.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

use crate::crypto::digest::{Digest, Hasher};
use crate::error::Error;
use crate::input::named::{Damage, Input};
use crate::input::stamp::{Checked, InputStamp, Stamp};
use crate::time;
use crate::timestamp::check::TimestampCheck;
use crate::timestamp::roots::TimestampRoots;

const BLOCK_BYTES: u64 = 64 << 10;
/// Of an input that can be read only once, and so is held whole.
const MAX_HELD_BYTES: u64 = 1 << 30;

/// Gives exactly the bytes against which its timestamp was checked, or fails. It keeps a digest of each block of them.
pub struct StampedFile<R> {
    file: R,
    stamp: Stamp,
    digests: Vec<Digest>,
    size: u64,
    position: u64,
    /// The number and the bytes of the block that was last read again.
    block: Option<(u64, Vec<u8>)>,
}

impl<R: Read + Seek> StampedFile<R> {
    /// Reads the whole file, to check the stamp. Only a file that cannot be read is an error.
    pub fn new(mut file: R, stamp: &[u8], roots: &TimestampRoots) -> io::Result<Self> {
        let (mut check, mut digests, mut size) = (TimestampCheck::new(stamp, roots), Vec::new(), 0);
        while size == digests.len() as u64 * BLOCK_BYTES {
            let block = read_block(&mut file, digests.len() as u64)?;
            check.write_all(&block)?;
            digests.push(Digest::of(&block));
            size += block.len() as u64;
        }
        let report = check.finish();
        let mut both = Hasher::default();
        digests.iter().chain([&Digest::of(stamp)]).for_each(|digest| both.update(&digest.0));
        let checked = Checked {
            // Rounded up, since it is to be no later than a leak.
            existed_by: report.existed_by.as_deref().and_then(time::parse).map(time::millis_rounded_up),
            fault: report.findings.into_iter().find(|finding| finding.is_error()).map(|fault| (fault, both.finish())),
            listed: InputStamp {
                valid: report.valid,
                time: report.time,
                existed_by: report.existed_by,
                authority: report.authority,
            },
        };
        Ok(Self { file, stamp: Stamp(Arc::new(checked)), digests, size, position: 0, block: None })
    }

    /// For [`Input::stamped`], on each input that is read from this file.
    pub fn stamp(&self) -> Stamp {
        self.stamp.clone()
    }
}

fn read_block(file: &mut (impl Read + Seek), number: u64) -> io::Result<Vec<u8>> {
    let mut block = Vec::with_capacity(BLOCK_BYTES as usize);
    file.seek(SeekFrom::Start(number * BLOCK_BYTES))?;
    file.take(BLOCK_BYTES).read_to_end(&mut block)?;
    Ok(block)
}

impl<R: Read + Seek> Read for StampedFile<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let number = self.position / BLOCK_BYTES;
        let Some(digest) = usize::try_from(number).ok().and_then(|number| self.digests.get(number)) else {
            return Ok(0);
        };
        let block = match self.block.take() {
            Some((held, block)) if held == number => block,
            _ => Some(read_block(&mut self.file, number)?)
                .filter(|block| Digest::of(block) == *digest)
                .ok_or_else(|| io::Error::other("the file changed after its timestamp was checked"))?,
        };
        let count = block.get((self.position % BLOCK_BYTES) as usize..).unwrap_or_default().read(buffer)?;
        self.position += count as u64;
        self.block = Some((number, block));
        Ok(count)
    }
}

impl<R> Seek for StampedFile<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl Input<'_> {
    /// Checks a timestamp of this input, which is read into memory for that. [`StampedFile`] holds far less.
    pub fn with_timestamp(self, stamp: &[u8], roots: &TimestampRoots) -> Result<Self, Error> {
        if roots.is_empty() {
            return Err(Error::InvalidOption("a stamp shows nothing without the roots that you trust".into()));
        }
        let unreadable = |fault| Error::Unreadable(format!("cannot read {}: {fault}", self.name));
        let mut content = Vec::new();
        if self.reader.take(MAX_HELD_BYTES + 1).read_to_end(&mut content).map_err(unreadable)? as u64 > MAX_HELD_BYTES {
            let message = format!("an input that has a stamp may have at most {MAX_HELD_BYTES} bytes.");
            return Ok(Self::damaged(self.name, Damage::past_limit(message)));
        }
        let file = StampedFile::new(Cursor::new(content), stamp, roots).map_err(unreadable)?;
        let stamp = file.stamp();
        Ok(Self::new(self.name, file).stamped(&stamp))
    }
}
