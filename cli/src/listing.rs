//! From the PATH operands to the files that are read and the files that are skipped.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use counterfoil::Keys;
use counterfoil_intake::{Format, Treatment};
use walkdir::WalkDir;

use crate::exclusions::Exclusions;
use crate::file_id::FileId;

/// How much of an operand is looked at for keys. Larger JSON is read as evidence, and fails as that.
const KEY_SEARCH_BYTES: u64 = 1 << 20;

pub struct Found {
    pub path: PathBuf,
    pub id: Option<FileId>,
    /// `None` if it is skipped.
    pub format: Option<Format>,
}

/// Lists each file under `paths` once, in name order within a folder.
pub fn list(paths: &[&Path], own_files: &HashSet<FileId>, exclusions: &Exclusions) -> anyhow::Result<Vec<Found>> {
    let mut lister = Lister { own_files, exclusions, folders: HashSet::new(), found: Vec::new() };
    for &path in paths {
        lister.add_operand(path)?;
    }
    Ok(each_once(lister.found))
}

struct Lister<'a> {
    own_files: &'a HashSet<FileId>,
    exclusions: &'a Exclusions,
    folders: HashSet<FileId>,
    found: Vec<Found>,
}

impl Lister<'_> {
    fn add_operand(&mut self, path: &Path) -> anyhow::Result<()> {
        let (name, unreadable) = (path.to_string_lossy(), || format!("cannot read {}", path.display()));
        let file_name = path.file_name().map(|file_name| file_name.to_string_lossy());
        if path == "-" {
            self.add(path, Some(Format::Text));
        } else if file_name.is_some_and(|file_name| self.exclusions.matches(&name, &file_name)) {
            self.add(path, None);
        } else if path.metadata().with_context(unreadable)?.is_dir() {
            let is_new = FileId::of(path).is_none_or(|id| !self.folders.contains(&id));
            let found_before = self.found.len();
            self.add_folder(path).with_context(unreadable)?;
            // A volume that failed to mount looks like this, and must not vanish behind the other operands.
            if is_new && self.found.len() == found_before {
                self.add(path, None);
            }
        } else {
            // A shell's glob could bring a forger's key, so it is never used as one.
            ensure!(
                !is_key_file(path),
                "{name} holds keys, so it cannot be a PATH. Give the public keys that you trust with --key or \
                 --approver-key"
            );
            self.add(path, Some(Format::of_named_file(&name)));
        }
        Ok(())
    }

    fn add_folder(&mut self, root: &Path) -> walkdir::Result<()> {
        let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.pass_unreadable(root, error)?;
                    continue;
                }
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            if entry.depth() > 0 && self.is_excluded(root, path) {
                self.add(path, None);
            } else if is_folder && FileId::of(path).is_none_or(|id| self.folders.insert(id)) {
                continue;
            } else if !is_folder {
                match Treatment::in_folder(&inside(root, path)) {
                    Treatment::Take(format) if entry.file_type().is_file() => self.add(path, Some(format)),
                    Treatment::Take(_) | Treatment::Skip => self.add(path, None),
                    Treatment::Ignore => {}
                }
            }
            // It is excluded, or was listed under another name.
            if is_folder {
                entries.skip_current_dir();
            }
        }
        Ok(())
    }

    /// Gives the error back, unless it is about a link that would never be read.
    fn pass_unreadable(&mut self, root: &Path, error: walkdir::Error) -> walkdir::Result<()> {
        // Such a link leads to a folder that is being listed already.
        if error.loop_ancestor().is_some() {
            return Ok(());
        }
        let is_dangling = |path: &&Path| path.is_symlink() && !path.exists() && !is_forbidden(&error);
        let Some(link) = error.path().filter(is_dangling) else { return Err(error) };
        match Treatment::in_folder(&inside(root, link)) {
            Treatment::Take(_) if !self.is_excluded(root, link) => return Err(error),
            Treatment::Take(_) | Treatment::Skip => self.add(link, None),
            Treatment::Ignore => {}
        }
        Ok(())
    }

    fn is_excluded(&self, root: &Path, path: &Path) -> bool {
        self.exclusions.matches(&path.to_string_lossy(), &inside(root, path))
    }

    fn add(&mut self, path: &Path, format: Option<Format>) {
        let id = FileId::of_input(path);
        let is_own = id.is_some_and(|id| self.own_files.contains(&id));
        self.found.push(Found { path: path.to_owned(), id, format: format.filter(|_| !is_own) });
    }
}

/// A link that may not be followed could lead to a folder of evidence.
fn is_forbidden(error: &walkdir::Error) -> bool {
    error.io_error().is_some_and(|error| error.kind() == std::io::ErrorKind::PermissionDenied)
}

fn inside(root: &Path, path: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned()
}

/// A pipe is not looked into, since that would use up its bytes.
fn is_key_file(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(KEY_SEARCH_BYTES).read_to_end(&mut start)).is_ok()
        && Keys::is_key_file(start)
}

/// Of one file's names, this keeps the first of those under which the most of it is seen.
fn each_once(mut found: Vec<Found>) -> Vec<Found> {
    let rank = |file: &Found| match file.format {
        None => 0,
        Some(Format::Unreadable(_)) => 1,
        Some(_) => 2,
    };
    let mut best_ranks = HashMap::new();
    for file in &found {
        let best = best_ranks.entry(file.id).or_default();
        *best = rank(file).max(*best);
    }
    let mut listed = HashSet::new();
    found.retain(|file| file.id.is_none() || best_ranks.get(&file.id) == Some(&rank(file)) && listed.insert(file.id));
    found
}
