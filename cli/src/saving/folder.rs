//! Filling a new or empty folder, whole or not at all.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, ensure};

/// Keeps a second run out, and marks what a killed one leaves.
const MARKER: &str = "UNFINISHED";

/// If `fill` fails, the folder is left as it was found.
pub fn fill(folder: &Path, fill: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
    let new_folders: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    let outcome = claim(folder).and_then(|()| fill().inspect_err(|_| clear(folder)).and(release(folder)));
    if outcome.is_err() {
        let _ = new_folders.into_iter().try_for_each(fs::remove_dir);
    }
    outcome
}

fn claim(folder: &Path) -> anyhow::Result<()> {
    let marked = fs::create_dir_all(folder).and_then(|()| File::create_new(folder.join(MARKER)));
    marked.with_context(|| format!("cannot write {}", folder.display()))?;
    let is_empty = fs::read_dir(folder).is_ok_and(|entries| entries.count() == 1);
    if !is_empty {
        release(folder)?;
    }
    ensure!(is_empty, "{} is not empty", folder.display());
    Ok(())
}

fn release(folder: &Path) -> anyhow::Result<()> {
    fs::remove_file(folder.join(MARKER)).with_context(|| format!("cannot write {}", folder.display()))
}

/// The error to report is the one that led here.
fn clear(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| entry.file_name() != MARKER) {
        let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
    }
}
