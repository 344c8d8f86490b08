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
use crate::file_id::{FileId, FileVersion};
use crate::{files, wildcards};

/// How much of an operand is looked at for keys. Larger JSON is read as evidence, and fails as that.
const KEY_SEARCH_BYTES: u64 = 1 << 20;

pub struct Found {
    pub path: PathBuf,
    pub id: Option<FileId>,
    /// `None` if it is skipped.
    pub format: Option<Format>,
    pub is_excluded: bool,
}

/// Lists each file under `paths` once, in name order within a folder.
pub fn list(paths: &[&Path], own_files: &HashSet<FileVersion>, exclusions: &Exclusions) -> anyhow::Result<Vec<Found>> {
    let mut lister = Lister { own_files, exclusions, folders: HashSet::new(), found: Vec::new() };
    for &path in paths {
        wildcards::expand(path)?.iter().try_for_each(|path| lister.add_operand(path))?;
    }
    Ok(each_once(lister.found))
}

struct Lister<'a> {
    own_files: &'a HashSet<FileVersion>,
    exclusions: &'a Exclusions,
    /// By their real paths, since ids may be shared.
    folders: HashSet<PathBuf>,
    found: Vec<Found>,
}

impl Lister<'_> {
    fn add_operand(&mut self, path: &Path) -> anyhow::Result<()> {
        let (name, unreadable) = (path.to_string_lossy(), || format!("cannot read {}", path.display()));
        let file_name = path.file_name().map(|file_name| file_name.to_string_lossy());
        if path == "-" {
            self.add(path, Some(Format::Text));
        } else if file_name.is_some_and(|file_name| self.exclusions.matches(&name, &file_name)) {
            self.add_excluded(path);
        } else if path.metadata().with_context(unreadable)?.is_dir() {
            let is_new = !self.is_listed(path);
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
            // A shell's glob brings a stamp along with its file.
            if path.extension().is_some_and(|ending| ending == "tsr" || ending == "tsq") {
                self.add_member(&name, path, path.is_file());
                return Ok(());
            }
            let format = match path.is_file() {
                true => Format::of_chosen_file(&name, || File::open(path)),
                false => Format::of_named_file(&name),
            };
            self.add(path, Some(format));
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
                self.add_excluded(path);
            } else if is_folder && path.canonicalize().ok().is_none_or(|real| self.folders.insert(real)) {
                continue;
            } else if !is_folder {
                self.add_member(&inside(root, path), path, entry.file_type().is_file());
            }
            // It is excluded, or was listed under another name.
            if is_folder {
                entries.skip_current_dir();
            }
        }
        Ok(())
    }

    fn add_member(&mut self, inside: &str, path: &Path, is_regular: bool) {
        let treatment = match is_regular {
            // What cannot be opened could be evidence, and fails in its turn as that would.
            true => Treatment::of_file(inside, || File::open(path)).unwrap_or(Treatment::Take(Format::Text)),
            false => Treatment::in_folder(inside),
        };
        match treatment {
            Treatment::Take(format) => self.add(path, is_regular.then_some(format)),
            Treatment::Skip => self.add(path, None),
            Treatment::Ignore => {}
        }
    }

    fn is_listed(&self, folder: &Path) -> bool {
        folder.canonicalize().is_ok_and(|real| self.folders.contains(&real))
    }

    /// Gives the error back, unless it is about a link that would never be read.
    fn pass_unreadable(&mut self, root: &Path, error: walkdir::Error) -> walkdir::Result<()> {
        // Such a link leads to a folder that is being listed already.
        if error.loop_ancestor().is_some() && error.path().is_some_and(|link| self.is_listed(link)) {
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
        let version = FileVersion::of_input(path);
        let (id, is_own) = (version.map(|it| it.id), version.is_some_and(|it| self.own_files.contains(&it)));
        self.found.push(Found { path: path.to_owned(), id, format: format.filter(|_| !is_own), is_excluded: false });
    }

    fn add_excluded(&mut self, path: &Path) {
        let id = FileVersion::of_input(path).map(|version| version.id);
        self.found.push(Found { path: path.to_owned(), id, format: None, is_excluded: true });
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
    let files = distinct_files(&found);
    let mut best: HashMap<&Distinct, usize> = HashMap::new();
    for (index, file) in files.iter().enumerate() {
        let chosen = best.entry(file).or_insert(index);
        if rank(&found[index]) > rank(&found[*chosen]) {
            *chosen = index;
        }
    }
    let mut is_chosen = files.iter().enumerate().map(|(index, file)| best[file] == index);
    found.retain(|_| is_chosen.next().unwrap_or(true));
    found
}

/// What two names must share to count as one file.
#[derive(PartialEq, Eq, Hash)]
enum Distinct {
    Position(usize),
    /// A pipe or a device, which cannot be looked into.
    Stream(FileId),
    Place(PathBuf),
    Content(FileId, String),
}

/// Hard links share an id, and on some network drives so do different files. Only their bytes tell which it is.
fn distinct_files(found: &[Found]) -> Vec<Distinct> {
    let place_of = |file: &Found| if file.path == *"-" { Path::new("/dev/stdin") } else { &file.path }.canonicalize();
    let places: Vec<Option<PathBuf>> = found.iter().map(|file| place_of(file).ok().filter(|it| it.is_file())).collect();
    let mut places_by_id: HashMap<FileId, HashSet<&PathBuf>> = HashMap::new();
    for (id, place) in found.iter().zip(&places).filter_map(|(file, place)| file.id.zip(place.as_ref())) {
        places_by_id.entry(id).or_default().insert(place);
    }
    let distinct = |(position, (file, place)): (usize, (&Found, &Option<PathBuf>))| match (file.id, place) {
        (Some(id), Some(place)) if places_by_id[&id].len() == 1 => Distinct::Place(place.clone()),
        (Some(id), Some(place)) => {
            let digest = File::open(place).and_then(counterfoil::bundle::digest);
            digest.map_or(Distinct::Position(position), |digest| Distinct::Content(id, digest))
        }
        (Some(id), None) if files::is_live(&file.path) && !file.path.is_dir() => Distinct::Stream(id),
        _ => Distinct::Position(position),
    };
    found.iter().zip(&places).enumerate().map(distinct).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn different_files_with_one_id_are_each_listed() -> std::io::Result<()> {
        let folder = tempfile::tempdir()?;
        let mut found = Vec::new();
        for (name, content) in [("a.json", "1"), ("b.json", "2"), ("same-as-a.json", "1")] {
            let path = folder.path().join(name);
            std::fs::write(&path, content)?;
            found.push(Found { path, id: Some(FileId::SHARED), format: Some(Format::Text), is_excluded: false });
        }
        let listed: Vec<PathBuf> = each_once(found).into_iter().map(|file| file.path).collect();
        assert_eq!(listed, ["a.json", "b.json"].map(|name| folder.path().join(name)));
        Ok(())
    }
}
