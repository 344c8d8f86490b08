//! The digest of each file, taken from the very bytes that are audited.

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use crate::audit::report::InputDigest;
use crate::crypto::digest::Digest;
use crate::input::named::{Container, Input};

/// The inputs of one audit, as they are opened.
#[derive(Default)]
pub(crate) struct Watcher(Mutex<InputList>);

/// An input is a file as it was given, or a member of one.
#[derive(Default)]
pub(crate) struct InputList {
    files: Vec<Container>,
    /// Each input's name, and the position of its file.
    inputs: Vec<(String, usize)>,
}

impl Watcher {
    pub(crate) fn watch<'a>(&self, input: Input<'a>) -> Input<'a> {
        let mut list = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let file = input.container.clone().unwrap_or_else(|| Container::new(&input.name));
        if !list.files.last().is_some_and(|last| last.is(&file)) {
            list.files.push(file.clone());
        }
        let position = list.files.len() - 1;
        list.inputs.push((input.name.clone(), position));
        match input.container {
            Some(_) => input,
            None => Input { reader: Box::new(Absorbing { reader: input.reader, file }), ..input },
        }
    }

    pub(crate) fn finish(self) -> InputList {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl InputList {
    pub(crate) fn name(&self, input: usize) -> &str {
        self.inputs.get(input).map_or("", |(name, _)| name)
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.inputs.iter().map(|(name, _)| name.clone()).collect()
    }

    /// The position and digest of the file that an input is, or is in.
    pub(crate) fn file_of(&self, input: usize) -> Option<(usize, Digest)> {
        let &(_, file) = self.inputs.get(input)?;
        Some((file, self.files[file].digest().0))
    }

    /// The files, given the number of items in each input.
    pub(crate) fn digests(&self, items_by_input: &[u64]) -> Vec<InputDigest> {
        let describe = |file: &Container| {
            let (digest, bytes) = file.digest();
            InputDigest { file: file.name().to_owned(), sha256: digest.to_string(), bytes, items: 0 }
        };
        let mut digests: Vec<InputDigest> = self.files.iter().map(describe).collect();
        for (&(_, file), items) in self.inputs.iter().zip(items_by_input) {
            digests[file].items += items;
        }
        digests
    }
}

struct Absorbing<'a> {
    reader: Box<dyn Read + Send + 'a>,
    file: Container,
}

impl Read for Absorbing<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.file.absorb(&buffer[..count]);
        Ok(count)
    }
}
