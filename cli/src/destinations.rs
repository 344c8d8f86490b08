//! The files that a command is to write, checked before it does any work.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::ensure;

use crate::file_id::FileId;
use crate::saving::kept::Kept;
use crate::saving::whole::{behind_links, folder_of};

const START_OF_PAGE: [u8; 15] = *b"<!doctype html>";

pub struct Destination<'a> {
    pub flag: &'static str,
    pub path: &'a Path,
    /// A file that is merely about to be overwritten is still evidence, unless it holds what the flag writes.
    holds_earlier_output: bool,
    replaceable: &'static [Kept],
}

impl<'a> Destination<'a> {
    pub fn new(flag: &'static str, path: &'a Path) -> Self {
        Self { flag, path, holds_earlier_output: false, replaceable: &[] }
    }

    pub fn kept(flag: &'static str, path: &'a Path, replaceable: &'static [Kept]) -> Self {
        let holds_earlier_output = matches!(Kept::in_file(path), Ok(Some(kind)) if replaceable.contains(&kind));
        Self { flag, path, holds_earlier_output, replaceable }
    }

    pub fn page(path: &'a Path) -> Self {
        let mut start = [0; START_OF_PAGE.len()];
        let is_read = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        Self { holds_earlier_output: is_read && start == START_OF_PAGE, ..Self::new("--html", path) }
    }

    pub fn earlier_output(&self) -> Option<&'a Path> {
        self.holds_earlier_output.then_some(self.path)
    }

    pub fn is_in(&self, folder: &Path) -> bool {
        FileId::of(folder).is_some_and(|folder| future_place(self.path).0 == Some(folder))
    }

    pub fn is(&self, file: &Path) -> bool {
        match (FileId::of(self.path), FileId::of(file)) {
            (None, None) => future_place(self.path) == future_place(file),
            (one, other) => one == other,
        }
    }
}

/// Refuses a destination that cannot be written, or that would overwrite an input, another output or a kept file.
pub fn check(destinations: &[Destination<'_>], is_input: impl Fn(FileId) -> bool) -> anyhow::Result<()> {
    for (index, destination) in destinations.iter().enumerate() {
        let (flag, name) = (destination.flag, destination.path.display());
        ensure!(folder_of(destination.path).is_dir(), "cannot write {name}: there is no such folder");
        for earlier in &destinations[..index] {
            ensure!(!earlier.is(destination.path), "{} and {flag} name the same file", earlier.flag);
        }
        let Some(file) = FileId::of(destination.path) else { continue };
        ensure!(destination.holds_earlier_output || !is_input(file), "{name} is an input, and will not be overwritten");
        ensure!(destination.path.is_file(), "cannot write {name}: it is not a regular file");
        ensure!(!FileId::of_redirections().contains(&file), "{flag} and standard output or error name the same file");
        Kept::protect(destination.path, destination.replaceable)?;
    }
    Ok(())
}

/// The folder and name that a file will have once it exists.
fn future_place(path: &Path) -> (Option<FileId>, OsString) {
    let target = behind_links(path);
    let name = target.file_name().unwrap_or_default();
    let ignores_case = cfg!(any(target_os = "macos", windows));
    (FileId::of(folder_of(&target)), if ignores_case { name.to_ascii_lowercase() } else { name.to_owned() })
}
