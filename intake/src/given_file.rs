//! A file as it was given: its digest, how far it has expanded, and whether reading it failed.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use counterfoil::input::{Container, Damage};

use crate::fault::Fault;

const MAX_EXPANSION_RATIO: u64 = 200;
/// An archive may always expand this far.
const FREE_EXPANSION_MIB: u64 = 16;
const BUFFER_BYTES: usize = 64 << 10;

trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// Clones share one position.
#[derive(Clone)]
pub(crate) struct GivenFile(Arc<Mutex<State>>);

struct State {
    file: Box<dyn Seekable>,
    digest: Option<Container>,
    /// Zero for a pipe.
    size: u64,
    position: u64,
    /// Every byte before this one has been read, and digested.
    seen: u64,
    expanded: u64,
    /// Kept here, since a decoder would pass it off as damage to the archive.
    read_error: Option<io::Error>,
}

impl GivenFile {
    pub(crate) fn new(mut file: impl Read + Seek + Send + 'static, digest: Option<Container>) -> io::Result<Self> {
        let size = file.seek(SeekFrom::End(0)).unwrap_or(0);
        if size > 0 {
            file.rewind()?;
        }
        let state = State { file: Box::new(file), digest, size, position: 0, seen: 0, expanded: 0, read_error: None };
        Ok(Self(Arc::new(Mutex::new(state))))
    }

    pub(crate) fn buffered(&self) -> BufReader<Self> {
        BufReader::with_capacity(BUFFER_BYTES, self.clone())
    }

    /// Counts all that `decoder` gives against the file's limit of expansion.
    pub(crate) fn metered<R: Read>(&self, decoder: R) -> Metered<R> {
        Metered { decoder, file: self.clone() }
    }

    /// The error for the core: the system's if reading failed, and otherwise a finding about the archive.
    pub(crate) fn explain(&self, error: io::Error) -> io::Error {
        self.lock().read_error.take().unwrap_or_else(|| Damage::from(Fault::of(error)).into())
    }

    /// Reads what no decoder did, so that the digest is of the whole file.
    pub(crate) fn finish_digest(&mut self) -> io::Result<()> {
        let state = self.lock();
        let (is_wanted, position, seen) = (state.digest.is_some(), state.position, state.seen);
        drop(state);
        if is_wanted {
            if position != seen {
                self.seek(SeekFrom::Start(seen))?;
            }
            io::copy(&mut self.buffered(), &mut io::sink())?;
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn advance(&mut self, bytes: &[u8]) {
        let end = self.position + bytes.len() as u64;
        if (self.position..end).contains(&self.seen) {
            if let Some(digest) = &self.digest {
                digest.absorb(&bytes[(self.seen - self.position) as usize..]);
            }
            self.seen = end;
        }
        self.position = end;
    }
}

impl Read for GivenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut state = self.lock();
        loop {
            match state.file.read(buffer) {
                Ok(count) => {
                    state.advance(&buffer[..count]);
                    return Ok(count);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    let kind = error.kind();
                    state.read_error = Some(error);
                    return Err(kind.into());
                }
            }
        }
    }
}

impl Seek for GivenFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let mut state = self.lock();
        state.position = state.file.seek(to)?;
        Ok(state.position)
    }
}

pub(crate) struct Metered<R> {
    decoder: R,
    file: GivenFile,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer)?;
        let mut state = self.file.lock();
        state.expanded += count as u64;
        let allowed_by_ratio = state.size.max(state.seen).saturating_mul(MAX_EXPANSION_RATIO);
        if state.expanded > allowed_by_ratio.max(FREE_EXPANSION_MIB << 20) {
            return Err(Fault::past_limit(format!(
                "the archive has expanded over {MAX_EXPANSION_RATIO} times and past {FREE_EXPANSION_MIB} MiB, so the \
                 rest was not read. If you trust it, unpack it first"
            )));
        }
        Ok(count)
    }
}
