//! From the paths on the command line to streams of evidence.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::iter;
use std::path::Path;

use counterfoil::Input;
use counterfoil_intake::{Digests, Format, Inputs, Intake, IntakeOptions, failing_input};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::exclusions::Exclusions;
use crate::file_id::{FileId, FileVersion};
use crate::files;
use crate::listing::{self, Found};

/// What to leave out.
pub struct Selection<'a> {
    /// The command's keys, state, policies and earlier outputs.
    pub own_files: Vec<&'a Path>,
    pub exclusions: Exclusions,
    pub max_skipped_files: usize,
}

pub struct Evidence {
    files: Vec<Found>,
    own_files: HashSet<FileId>,
    exclusions: Exclusions,
    max_skipped_files: usize,
    intake: Intake,
    /// Drawn on standard error, and only if that is a terminal.
    pub progress: ProgressBar,
}

impl Evidence {
    pub fn find(paths: &[&Path], selection: Selection<'_>) -> anyhow::Result<Self> {
        let Selection { own_files, exclusions, max_skipped_files } = selection;
        let own_files: Vec<FileVersion> = own_files.into_iter().filter_map(FileVersion::of_input).collect();
        let not_evidence = own_files.iter().copied().chain(FileVersion::of_redirections()).collect();
        let own_files = own_files.iter().map(|file| file.id).collect();
        let files = listing::list(paths, &not_evidence, &exclusions)?;

        let sizes = files.iter().filter(|file| file.format.is_some()).flat_map(|file| file.path.metadata());
        let progress = ProgressBar::new(sizes.map(|metadata| metadata.len()).sum())
            .with_style(ProgressStyle::with_template("{bar:30} {bytes} read")?)
            .with_finish(ProgressFinish::AndClear);
        let intake = new_intake(exclusions.clone(), max_skipped_files);
        Ok(Self { files, own_files, exclusions, max_skipped_files, intake, progress })
    }

    /// Whether every input is a file, which can be read a second time.
    pub fn can_rewind(&self) -> bool {
        !self.is_live() && self.files.iter().all(|file| file.path != *"-")
    }

    pub fn rewind(&mut self) {
        self.intake = new_intake(self.exclusions.clone(), self.max_skipped_files);
        self.progress.reset();
    }

    /// Whether the command reads this file, as evidence or otherwise.
    pub fn reads(&self, id: FileId) -> bool {
        self.own_files.contains(&id) || self.files.iter().any(|file| file.format.is_some() && file.id == Some(id))
    }

    /// Whether any of it may pause, as a pipe does.
    pub fn is_live(&self) -> bool {
        self.files.iter().any(|file| file.format.is_some() && files::is_live(&file.path))
    }

    /// The files and members that were skipped, once the inputs have been read.
    pub fn skipped(&self) -> Vec<String> {
        self.intake.skipped()
    }

    /// Each file is opened only when its turn comes.
    pub fn inputs(&self) -> impl Iterator<Item = Input<'static>> + Send {
        self.files.iter().flat_map(|file| self.open(file, Digests::NotWanted))
    }

    /// The same for an audit, which also digests archives and the files that it cannot read.
    pub fn digested_inputs(&self) -> impl Iterator<Item = Input<'static>> + Send {
        self.files.iter().flat_map(|file| self.open(file, Digests::Wanted))
    }

    fn open(&self, Found { path, format, .. }: &Found, digests: Digests) -> Inputs {
        let name = path.to_string_lossy();
        let inputs = match *format {
            None => return Box::new(self.intake.skip(&name).into_iter()),
            Some(Format::Text) => files::open(path).map(|stream| -> Inputs {
                let input = Input::new(&*name, self.progress.wrap_read(stream));
                Box::new(iter::once(if files::is_live(path) { input.live() } else { input }))
            }),
            Some(format) => File::open(path).map(|file| {
                self.intake.inputs(&name, format, Counted { file, progress: self.progress.clone() }, digests)
            }),
        };
        inputs.unwrap_or_else(|error| Box::new(iter::once(failing_input(&*name, error))))
    }
}

fn new_intake(exclusions: Exclusions, max_skipped_files: usize) -> Intake {
    let mut options = IntakeOptions::default();
    options.max_skipped_files = max_skipped_files;
    options.exclusion = Some(Box::new(move |archive, path| exclusions.matches_member(archive, path)));
    Intake::new(options)
}

/// The progress bar's own wrapper would take a seek in one file for a place among all of them.
struct Counted {
    file: File,
    progress: ProgressBar,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&count| self.progress.inc(count as u64))
    }
}

impl Seek for Counted {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
