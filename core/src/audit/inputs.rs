//! The digest of each file, taken from the very bytes that are audited.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::audit::presence::Place;
use crate::audit::report::InputDigest;
use crate::crypto::digest::Digest;
use crate::input::named::{Container, Input};
use crate::report::Source;

/// The inputs of one audit, as they are opened. An input is a file as it was given, or a member of one.
#[derive(Default)]
pub(crate) struct OpenInputs(Mutex<(Vec<Container>, Vec<ListedInput>)>);

/// The same, once they have been read.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct InputList {
    /// Each file's name, digest and size.
    files: Vec<(String, Digest, u64)>,
    inputs: Vec<ListedInput>,
    /// Where an input, or a list in one, held no item.
    pub(crate) empty: Vec<Place>,
}

#[derive(Serialize, Deserialize)]
struct ListedInput {
    name: String,
    /// The position of its file.
    file: usize,
    is_pipe: bool,
}

impl OpenInputs {
    pub(crate) fn add<'a>(&self, input: Input<'a>) -> Input<'a> {
        let (files, inputs) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let file = input.container.clone().unwrap_or_else(|| Container::new(&input.name));
        if !files.last().is_some_and(|last| last.is(&file)) {
            files.push(file.clone());
        }
        inputs.push(ListedInput { name: input.name.clone(), file: files.len() - 1, is_pipe: input.is_live });
        match input.container {
            Some(_) => input,
            None => Input { reader: Box::new(Absorbing { reader: input.reader, file }), ..input },
        }
    }

    pub(crate) fn finish(self, empty: Vec<Place>) -> InputList {
        let (files, inputs) = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let describe = |file: &Container| {
            let (digest, bytes) = file.digest();
            (file.name().to_owned(), digest, bytes)
        };
        InputList { files: files.iter().map(describe).collect(), inputs, empty }
    }
}

impl InputList {
    pub(crate) fn len(&self) -> usize {
        self.inputs.len()
    }

    pub(crate) fn append(&mut self, later: Self) {
        let (files_before, inputs_before) = (self.files.len(), self.len());
        self.files.extend(later.files);
        self.inputs.extend(
            later
                .inputs
                .into_iter()
                .map(|input| ListedInput { file: input.file.saturating_add(files_before), ..input }),
        );
        self.empty.extend(later.empty.into_iter().map(|place| place.after(inputs_before)));
    }

    pub(crate) fn source(&self, place: Place) -> Source {
        place.source_in(self.inputs.get(place.input()).map_or("", |input| &input.name))
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.inputs.iter().map(|input| input.name.clone()).collect()
    }

    /// Its digest may then be of only the part that was read.
    pub(crate) fn is_pipe(&self, input: usize) -> bool {
        self.inputs.get(input).is_some_and(|input| input.is_pipe)
    }

    /// The position and digest of the file that an input is, or is in.
    pub(crate) fn file_of(&self, input: usize) -> Option<(usize, Digest)> {
        let file = self.inputs.get(input)?.file;
        Some((file, self.files.get(file)?.1))
    }

    /// The files, given the number of items in each input.
    pub(crate) fn digests(&self, items_by_input: &BTreeMap<usize, u64>) -> Vec<InputDigest> {
        let describe = |(name, digest, bytes): &(String, Digest, u64)| InputDigest {
            file: name.clone(),
            sha256: digest.to_string(),
            bytes: *bytes,
            items: 0,
        };
        let mut digests: Vec<InputDigest> = self.files.iter().map(describe).collect();
        for (&input, items) in items_by_input {
            if let Some((file, _)) = self.file_of(input) {
                digests[file].items += items;
            }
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
