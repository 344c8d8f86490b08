//! From the paths on the command line to streams of evidence.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use counterfoil::Input;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use walkdir::WalkDir;

const EXTENSIONS: [&str; 4] = ["json", "jsonl", "ndjson", "csv"];

pub struct Evidence {
    pub files: Vec<PathBuf>,
    /// Files in the folders that were not read.
    pub skipped: Vec<String>,
    /// The command's keys, heads and policies.
    not_evidence: Vec<PathBuf>,
    /// Drawn on standard error, and only if that is a terminal.
    pub progress: ProgressBar,
}

impl Evidence {
    /// Lists the files under `paths` in name order. In a folder, `not_evidence` and all below it is skipped.
    pub fn find(paths: &[impl AsRef<Path>], not_evidence: &[&Path]) -> anyhow::Result<Self> {
        let not_evidence: Vec<PathBuf> = not_evidence.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let (mut files, mut skipped, mut total_bytes) = (Vec::new(), Vec::new(), 0);
        for root in paths.iter().map(AsRef::as_ref) {
            let unreadable = || format!("cannot read {}", root.display());
            if root == "-" || !root.metadata().with_context(unreadable)?.is_dir() {
                total_bytes += root.metadata().map_or(0, |metadata| metadata.len());
                files.push(root.to_owned());
                continue;
            }
            let real_root = root.canonicalize().with_context(unreadable)?;
            let inside = not_evidence
                .iter()
                .filter(|path| **path != real_root)
                .filter_map(|path| path.strip_prefix(&real_root).ok());
            let left_out: Vec<PathBuf> = inside.map(|relative| root.join(relative)).collect();
            for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
                let entry = entry.with_context(unreadable)?;
                let (path, file_type) = (entry.path(), entry.file_type());
                let is_known =
                    path.extension().is_some_and(|end| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)));
                if file_type.is_file() && is_known && !left_out.iter().any(|other| path.starts_with(other)) {
                    total_bytes += entry.metadata().with_context(unreadable)?.len();
                    files.push(entry.into_path());
                } else if !file_type.is_dir() {
                    skipped.push(path.display().to_string());
                }
            }
        }
        let style = ProgressStyle::with_template("{bar:30} {bytes} read")?;
        let progress = ProgressBar::new(total_bytes).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self { files, skipped, not_evidence, progress })
    }

    /// Whether the command reads this file, as evidence or otherwise.
    pub fn reads(&self, path: &Path) -> bool {
        let mut inputs = self.files.iter().chain(&self.not_evidence);
        path.canonicalize().is_ok_and(|real| inputs.any(|input| input.canonicalize().is_ok_and(|input| input == real)))
    }

    /// Each file is opened only when its turn comes.
    pub fn inputs(&self) -> impl Iterator<Item = Input<'static>> + Send {
        self.files.iter().map(|path| {
            let name = path.display().to_string();
            match open(path) {
                Ok(file) if path != "-" && path.is_file() => Input::new(name, self.progress.wrap_read(file)),
                Ok(stream) => Input::new(name, stream).live(),
                Err(error) => Input::new(name, Unopened(Some(error))),
            }
        })
    }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Reports a failure to open in its turn, like any other failure to read.
struct Unopened(Option<io::Error>);

impl Read for Unopened {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
