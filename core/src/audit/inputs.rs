//! The digest of each file, taken from the very bytes that are audited.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::audit::presence::Place;
use crate::audit::report::InputDigest;
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::input::named::{Container, Input};
use crate::input::stamp::InputStamp;
use crate::report::Source;
use crate::trust::options::Rules;

/// Gives each of the first inputs its stamp, in order.
#[cfg(feature = "timestamps")]
pub(crate) fn with_stamps<'a>(
    mut inputs: impl Iterator<Item = Input<'a>> + Send,
    stamps: &[Vec<u8>],
    rules: &Rules,
) -> Result<impl Iterator<Item = Input<'a>> + Send, Error> {
    let mut stamped = Vec::new();
    for stamp in stamps {
        let input = inputs.next().ok_or_else(|| Error::InvalidOption("there are more stamps than inputs".into()))?;
        stamped.push(input.with_timestamp(stamp, &rules.options.timestamp_roots)?);
    }
    Ok(stamped.into_iter().chain(inputs))
}

#[cfg(not(feature = "timestamps"))]
pub(crate) fn with_stamps<I>(inputs: I, stamps: &[Vec<u8>], _: &Rules) -> Result<I, Error> {
    let refusal = || Error::InvalidOption("stamps need the feature `timestamps`".into());
    stamps.is_empty().then_some(inputs).ok_or_else(refusal)
}

/// The inputs of one audit, as they are opened. An input is a file as it was given, or a member of one.
#[derive(Default)]
pub(crate) struct OpenInputs(Mutex<(Vec<OpenFile>, Vec<ListedInput>)>);

type OpenFile = (Container, Option<InputStamp>);

/// The same, once they have been read.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct InputList {
    files: Vec<ListedFile>,
    inputs: Vec<ListedInput>,
    /// Where an input, or a list in one, held no item.
    pub(crate) empty: Vec<Place>,
}

#[derive(Serialize, Deserialize)]
struct ListedFile {
    name: String,
    digest: Digest,
    bytes: u64,
    stamp: Option<InputStamp>,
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
        if !files.last().is_some_and(|(last, _)| last.is(&file)) {
            files.push((file.clone(), input.stamp.as_ref().map(|stamp| stamp.0.listed.clone())));
        }
        inputs.push(ListedInput { name: input.name.clone(), file: files.len() - 1, is_pipe: input.is_live });
        match input.container {
            Some(_) => input,
            None => Input { reader: Box::new(Absorbing { reader: input.reader, file }), ..input },
        }
    }

    pub(crate) fn finish(self, empty: Vec<Place>) -> InputList {
        let (files, inputs) = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let describe = |(file, stamp): OpenFile| {
            let (digest, bytes) = file.digest();
            ListedFile { name: file.name().to_owned(), digest, bytes, stamp }
        };
        InputList { files: files.into_iter().map(describe).collect(), inputs, empty }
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
        Some((file, self.files.get(file)?.digest))
    }

    /// The files, given the number of items in each input.
    pub(crate) fn digests(&self, items_by_input: &BTreeMap<usize, u64>) -> Vec<InputDigest> {
        let describe = |file: &ListedFile| InputDigest {
            file: file.name.clone(),
            sha256: file.digest.to_string(),
            bytes: file.bytes,
            items: 0,
            timestamp: file.stamp.clone(),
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
