//! From the paths on the command line to streams of evidence.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::iter;
use std::path::{Path, PathBuf};

use counterfoil::input::StampedFile;
use counterfoil::{Input, TimestampRoots};
use counterfoil_intake::{Digests, Format, Inputs, Intake, IntakeOptions, failing_input};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::exclusions::Exclusions;
use crate::file_id::{FileId, FileVersion};
use crate::listing::{self, Found};
use crate::{files, timestamp};

/// What to leave out.
pub struct Selection<'a> {
    /// The command's keys, state, policies and earlier outputs.
    pub own_files: Vec<&'a Path>,
    /// With none, stamps are left out.
    pub timestamp_roots: TimestampRoots,
    pub exclusions: Exclusions,
    pub max_skipped_files: usize,
}

pub struct Evidence {
    files: Vec<Found>,
    own_files: HashSet<FileId>,
    timestamp_roots: TimestampRoots,
    exclusions: Exclusions,
    max_skipped_files: usize,
    intake: Intake,
    /// Drawn on standard error, and only if that is a terminal.
    pub progress: ProgressBar,
}

impl Evidence {
    pub fn find(paths: &[&Path], selection: Selection<'_>) -> anyhow::Result<Self> {
        let Selection { own_files, timestamp_roots, exclusions, max_skipped_files } = selection;
        let own_files: Vec<FileVersion> = own_files.into_iter().filter_map(FileVersion::of_input).collect();
        let not_evidence = own_files.iter().copied().chain(FileVersion::of_redirections()).collect();
        let mut own_files: HashSet<FileId> = own_files.iter().map(|file| file.id).collect();
        let mut files = listing::list(paths, &not_evidence, &exclusions)?;
        let stamps: HashSet<PathBuf> = files.iter().filter_map(|file| stamp_of(file, &timestamp_roots)).collect();
        files.retain(|file| file.format.is_some() || !stamps.contains(&file.path));
        own_files.extend(stamps.iter().filter_map(|stamp| FileVersion::of_input(stamp)).map(|stamp| stamp.id));

        let sizes = files.iter().filter(|file| file.format.is_some()).flat_map(|file| file.path.metadata());
        let progress = ProgressBar::new(sizes.map(|metadata| metadata.len()).sum())
            .with_style(ProgressStyle::with_template("{bar:30} {bytes} read")?)
            .with_finish(ProgressFinish::AndClear);
        let intake = new_intake(exclusions.clone(), max_skipped_files);
        Ok(Self { files, own_files, timestamp_roots, exclusions, max_skipped_files, intake, progress })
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

    fn open(&self, found: &Found, digests: Digests) -> Inputs {
        let (path, name) = (&found.path, found.path.to_string_lossy());
        let inputs = match (found.format, stamp_of(found, &self.timestamp_roots)) {
            (format, Some(stamp)) => self.open_stamped(path, format, &stamp, digests),
            (None, None) => Ok(self.skip(&name)),
            (Some(Format::Text), None) => files::open(path).map(|stream| -> Inputs {
                let input = Input::new(&*name, self.progress.wrap_read(stream));
                Box::new(iter::once(if files::is_live(path) { input.live() } else { input }))
            }),
            (Some(format), None) => File::open(path).map(|file| {
                self.intake.inputs(&name, format, Counted { file, progress: self.progress.clone() }, digests)
            }),
        };
        inputs.unwrap_or_else(|error| Box::new(iter::once(failing_input(&*name, error))))
    }

    fn skip(&self, name: &str) -> Inputs {
        Box::new(self.intake.skip(name).into_iter())
    }

    fn open_stamped(&self, path: &Path, format: Option<Format>, stamp: &Path, digests: Digests) -> io::Result<Inputs> {
        let stamp = timestamp::read_stamp(stamp).map_err(|error| io::Error::other(format!("{error:#}")))?;
        let file = StampedFile::new(File::open(path)?, &stamp, &self.timestamp_roots)?;
        let (stamp, file) = (file.stamp(), Counted { file, progress: self.progress.clone() });
        let name = path.to_string_lossy();
        // A file that holds no evidence now may have held some when it was stamped.
        let Some(format) = format.or((!stamp.is_valid()).then_some(Format::Text)) else { return Ok(self.skip(&name)) };
        let inputs = self.intake.inputs(&name, format, file, digests);
        Ok(Box::new(inputs.map(move |input| input.stamped(&stamp))))
    }
}

/// The stamp beside a file, if there are roots to check it against.
fn stamp_of(Found { path, is_excluded, .. }: &Found, roots: &TimestampRoots) -> Option<PathBuf> {
    let is_checked = !roots.is_empty() && !is_excluded && path.is_file();
    Some(path.with_added_extension("tsr")).filter(|stamp| is_checked && stamp.is_file())
}

fn new_intake(exclusions: Exclusions, max_skipped_files: usize) -> Intake {
    let mut options = IntakeOptions::default();
    options.max_skipped_files = max_skipped_files;
    options.exclusion = Some(Box::new(move |archive, path| exclusions.matches_member(archive, path)));
    Intake::new(options)
}

/// The progress bar's own wrapper would take a seek in one file for a place among all of them.
struct Counted<R> {
    file: R,
    progress: ProgressBar,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&count| self.progress.inc(count as u64))
    }
}

impl<R: Seek> Seek for Counted<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
