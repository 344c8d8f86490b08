//! The folders that a sample and a workpaper are written into.

use std::fs;
use std::path::Path;

use anyhow::ensure;

/// An earlier sample would name other transactions, and an earlier workpaper may have been signed.
pub fn require(folder: &Path) -> anyhow::Result<()> {
    let is_empty = || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(!folder.exists() || is_empty(), "{} exists, and is not an empty folder", folder.display());
    Ok(())
}
