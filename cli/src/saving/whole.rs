//! The one way in which a file is written: whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

const UNFINISHED_PREFIX: &str = ".counterfoil-unfinished-";

/// Renames a finished temporary file onto `path`.
pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Renaming would replace a link or a device, not write to it.
    let target = behind_links(path);
    if target.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    // Opened like any file, so that it gets the usual permissions and not a temporary file's.
    let temporary = tempfile::Builder::new()
        .prefix(UNFINISHED_PREFIX)
        .make_in(folder_of(&target), |path| File::create_new(path))?;
    let mut file = BufWriter::new(temporary.as_file());
    contents(&mut file)?;
    let file = file.into_inner()?;
    if let Ok(existing) = target.metadata() {
        file.set_permissions(existing.permissions())?;
    }
    file.sync_all()?;
    temporary.persist(&target)?;
    // So that the new name outlasts a power cut. Windows and some file systems cannot, and the file is whole anyway.
    let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Removes what killed runs left. No other run may be writing in the folder.
pub fn remove_unfinished(folder: &Path) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED_PREFIX) {
            std::fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// Where a file is, or will be once it exists.
pub fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// Makes a write past `ulimit -f` fail as one to a full disk does. It would otherwise kill the process.
pub fn survive_file_size_limit() {
    // SAFETY: ignoring a signal installs no handler.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// For the workbook writer, which panics when it cannot write to its own temporary files.
pub fn with_panics_as_errors<T>(write: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(write));
    panic::set_hook(usual_hook);
    outcome.unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map_or("it could not be written", String::as_str);
        anyhow::bail!("a temporary file in {}: {cause}", std::env::temp_dir().display())
    })
}
