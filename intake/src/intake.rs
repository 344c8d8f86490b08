//! From one file to its inputs.

use std::io::{self, Read, Seek};
use std::iter;
use std::sync::Arc;

use counterfoil::Input;
use counterfoil::input::{Container, Damage};

use crate::archive::Archive;
use crate::compression::decompress;
use crate::fault::failing_input;
use crate::given_file::GivenFile;
use crate::left_out::{Exclusion, LeftOut};
use crate::members::Members;
use crate::names::Format;
use crate::tar_archive::TarArchive;
use crate::zip_archive::ZipArchive;

/// The inputs of one file. Each must be read before the next is asked for, as the core does.
pub type Inputs = Box<dyn Iterator<Item = Input<'static>> + Send>;

/// The terms on which files are taken in.
#[non_exhaustive]
pub struct IntakeOptions {
    /// Members of archives to skip whatever they are.
    pub exclusion: Option<Exclusion>,
    /// The most skipped files and members that are named: 10,000 by default. One more is `limit_exceeded`.
    pub max_skipped_files: usize,
}

impl Default for IntakeOptions {
    fn default() -> Self {
        Self { exclusion: None, max_skipped_files: 10_000 }
    }
}

/// Whether to digest each archive and each file that cannot be read, which takes reading all of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Digests {
    /// An audit lists them.
    Wanted,
    /// Nothing else does.
    NotWanted,
}

/// Turns the files of one run into inputs, and keeps the names of what it skips.
pub struct Intake {
    left_out: Arc<LeftOut>,
}

impl Intake {
    /// Nothing has been skipped yet.
    pub fn new(options: IntakeOptions) -> Self {
        Self { left_out: Arc::new(LeftOut::new(options.exclusion, options.max_skipped_files)) }
    }

    /// The inputs in `file`, of which there is at least one. A member is named like `q.zip!folder/a.jsonl`.
    ///
    /// Whatever keeps a part of the file from being read becomes a finding. Only a zip file has to be able to seek.
    pub fn inputs(
        &self,
        name: &str,
        format: Format,
        file: impl Read + Seek + Send + 'static,
        digests: Digests,
    ) -> Inputs {
        if format == Format::Text {
            return only(Input::new(name, file));
        }
        let container = Container::new(name);
        let file = match GivenFile::new(file, (digests == Digests::Wanted).then(|| container.clone())) {
            Ok(file) => file,
            Err(error) => return only(failing_input(name, error)),
        };
        let contents = self.contents(name, format, &file);
        let (name, mut file) = (name.to_owned(), file);
        let failure_to_digest =
            iter::once_with(move || file.finish_digest().err().map(|error| failing_input(name, file.explain(error))));
        Box::new(contents.chain(failure_to_digest.flatten()).map(move |input| input.within(&container)))
    }

    /// Names a file that the caller skips. Past the limit it gives one input, which says so and must be passed on.
    #[must_use]
    pub fn skip(&self, name: &str) -> Option<Input<'static>> {
        self.left_out.add(name.to_owned()).err().map(|too_many| Input::damaged("(skipped files)", too_many))
    }

    /// The files and members skipped so far.
    pub fn skipped(&self) -> Vec<String> {
        self.left_out.names()
    }

    fn contents(&self, name: &str, format: Format, file: &GivenFile) -> Inputs {
        let members = |archive: Box<dyn Archive>| -> Inputs {
            Box::new(Members::new(name.to_owned(), archive, file.clone(), Arc::clone(&self.left_out)))
        };
        match format {
            Format::Text => only(Input::new(name, file.clone())),
            Format::Compressed(compression) => {
                only(Input::new(name, Explained { stream: decompress(file, compression), file: file.clone() }))
            }
            Format::Tar(None) => members(Box::new(TarArchive::new(file.clone()))),
            Format::Tar(Some(compression)) => members(Box::new(TarArchive::new(decompress(file, compression)))),
            Format::Zip => match ZipArchive::open(file.clone()) {
                Ok(archive) => members(Box::new(archive)),
                Err(error) => only(failing_input(name, file.explain(error))),
            },
            Format::Unreadable(obstacle) => only(Input::damaged(name, Damage::not_read(obstacle.message()))),
        }
    }
}

fn only(input: Input<'static>) -> Inputs {
    Box::new(iter::once(input))
}

/// A decompressed stream whose errors the core understands.
struct Explained {
    stream: Box<dyn Read + Send>,
    file: GivenFile,
}

impl Read for Explained {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).map_err(|error| self.file.explain(error))
    }
}
