//! The policies that `--policies` names.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use counterfoil::{Limits, Policy};
use walkdir::WalkDir;

use crate::files;

/// The policies, and the files that they came from.
#[derive(Default)]
pub struct Policies {
    pub policies: Vec<Policy>,
    pub files: Vec<PathBuf>,
}

/// Reads a folder of `<name>/<version>/policy.json`, or the file that the script of `collect-script` writes.
pub fn load(path: &Path, limits: &Limits) -> anyhow::Result<Policies> {
    if !path.is_dir() {
        let file = files::read_at_most(path, limits.max_export_bytes)?;
        let policies = Policy::parse_all(file, limits).with_context(|| path.display().to_string())?;
        return Ok(Policies { policies, files: vec![path.to_owned()] });
    }
    let files = find_policies(path)?;
    let policies = files.iter().map(|file| read_policy(file, limits)).collect::<Result<_, _>>()?;
    Ok(Policies { policies, files })
}

fn find_policies(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).follow_links(true).max_depth(3).sort_by_file_name().into_iter();
    let entries =
        entries.collect::<Result<Vec<_>, _>>().with_context(|| format!("cannot read {}", folder.display()))?;
    let policies = entries.into_iter().filter(|entry| entry.depth() == 3 && entry.file_name() == "policy.json");
    let paths: Vec<PathBuf> = policies.map(walkdir::DirEntry::into_path).collect();
    ensure!(!paths.is_empty(), "{} holds no <name>/<version>/policy.json", folder.display());
    Ok(paths)
}

/// The name and version come from the path, as they do for the gateway.
fn read_policy(path: &Path, limits: &Limits) -> anyhow::Result<Policy> {
    let folder =
        |levels_up| path.ancestors().nth(levels_up).and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    Ok(Policy::new(folder(2), folder(1), files::read_at_most(path, limits.max_record_bytes)?))
}
