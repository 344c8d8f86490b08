//! One writer of a file at a time, among all processes.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::whole::behind_links;

/// Held on `.NAME.lock` beside the file, since the file itself is replaced. The system frees it if the process dies.
pub struct Lock {
    path: PathBuf,
    _locked: Handle,
}

impl Lock {
    /// Waits for any other holder.
    pub fn on(file: &Path) -> io::Result<Self> {
        let file = behind_links(file);
        let name = [".".as_ref(), file.file_name().unwrap_or_default(), ".lock".as_ref()];
        let path = file.with_file_name(OsString::from_iter(name));
        loop {
            let created = File::options().write(true).create(true).truncate(false).open(&path);
            // Another user's lock may be open to reading alone.
            let opened = created.or_else(|error| File::open(&path).map_err(|_| error))?;
            opened.lock()?;
            let locked = Handle::from_file(opened)?;
            // The holder that we waited for removed its file, and a third may have locked a new one.
            match Handle::from_path(&path) {
                Ok(current) if current == locked => return Ok(Self { path, _locked: locked }),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays behind does no harm.
        let _ = fs::remove_file(&self.path);
    }
}
