//! The digest of each input, taken from the very bytes that are audited.

use std::io::{self, Read};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::InputDigest;
use crate::Input;
use crate::crypto::Hasher;

#[derive(Default)]
pub(super) struct Digests(Mutex<Vec<InputDigest>>);

impl Digests {
    pub(super) fn watch<'a>(&'a self, input: Input<'a>) -> Input<'a> {
        let mut digests = self.lock();
        digests.push(InputDigest { file: input.name.clone(), sha256: String::new(), bytes: 0, items: 0 });
        let reader = Watched {
            reader: input.reader,
            hasher: Some(Hasher::default()),
            bytes: 0,
            index: digests.len() - 1,
            digests: self,
        };
        Input { reader: Box::new(reader), ..input }
    }

    pub(super) fn finish(&self) -> Vec<InputDigest> {
        std::mem::take(&mut self.lock())
    }

    fn lock(&self) -> MutexGuard<'_, Vec<InputDigest>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Watched<'a> {
    reader: Box<dyn Read + Send + 'a>,
    hasher: Option<Hasher>,
    bytes: u64,
    index: usize,
    digests: &'a Digests,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(hasher) = &mut self.hasher else { return Ok(0) };
        let count = self.reader.read(buffer)?;
        hasher.update(&buffer[..count]);
        self.bytes += count as u64;
        if let Some(hasher) = self.hasher.take_if(|_| count == 0 && !buffer.is_empty()) {
            let digest = &mut self.digests.lock()[self.index];
            (digest.sha256, digest.bytes) = (hasher.finish().to_string(), self.bytes);
        }
        Ok(count)
    }
}
