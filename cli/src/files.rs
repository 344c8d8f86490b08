//! Reading a file, or standard input for `-`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use same_file::Handle;

use crate::file_id::is_regular;

pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// As an output, `-` is a file like any other.
pub fn as_output(path: &Path) -> &Path {
    if path == "-" { Path::new("./-") } else { path }
}

/// Whether the input may pause, as a pipe does.
pub fn is_live(path: &Path) -> bool {
    if path == "-" { !Handle::stdin().is_ok_and(|stdin| is_regular(&stdin)) } else { !path.is_file() }
}

/// The whole input, or `None` if it is too large. A file's size says so before any of it is read.
pub fn read_within(path: &Path, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
    let input = open(path)?;
    let size = if path == "-" || !path.is_file() { 0 } else { path.metadata()?.len() };
    if size > max_bytes as u64 {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize)?;
    let length = input.take((max_bytes as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    Ok((length <= max_bytes).then_some(bytes))
}

/// Reads a file, or standard input for `-`. A larger one is an error, never a part of it.
pub fn read_at_most(path: &Path, max_bytes: usize) -> anyhow::Result<Vec<u8>> {
    let bytes = read_within(path, max_bytes).with_context(|| format!("cannot read {}", path.display()))?;
    bytes.with_context(|| format!("{} is larger than the limit of {max_bytes} bytes", path.display()))
}
