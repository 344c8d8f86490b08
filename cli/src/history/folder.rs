//! A history's folder, which one run may change while no other reads it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, ensure};
use counterfoil::{History, HistoryFiles};

use crate::output;
use crate::saving::whole;

/// It holds nothing. The system frees its lock if the process dies.
const LOCK: &str = "lock";

struct Folder {
    path: PathBuf,
    open_files: Mutex<HashMap<String, File>>,
    _lock: Option<File>,
}

pub fn open_to_read(path: &Path) -> anyhow::Result<History> {
    ensure!(path.is_dir(), "there is no history at {}", path.display());
    // A copy that lacks the file, such as a backup, has no writer to wait for.
    let lock = File::open(path.join(LOCK)).ok();
    let locked = lock.as_ref().map_or(Ok(()), |lock| wait_for(path, lock.try_lock_shared(), || lock.lock_shared()));
    locked.with_context(|| format!("cannot lock {}", path.display()))?;
    open(path, lock)
}

/// Creates the folder if need be.
pub fn open_to_change(path: &Path) -> anyhow::Result<History> {
    let lock = || {
        fs::create_dir_all(path)?;
        let lock = File::options().write(true).create(true).truncate(false).open(path.join(LOCK))?;
        wait_for(path, lock.try_lock(), || lock.lock())?;
        whole::remove_unfinished(path)?;
        io::Result::Ok(lock)
    };
    open(path, Some(lock().with_context(|| format!("cannot write {}", path.display()))?))
}

fn wait_for(path: &Path, attempt: Result<(), TryLockError>, wait: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    if let Err(TryLockError::WouldBlock) = attempt {
        output::complain(format_args!("waiting for another run to finish with {}", path.display()));
        return wait();
    }
    Ok(attempt?)
}

fn open(path: &Path, lock: Option<File>) -> anyhow::Result<History> {
    let folder = Folder { path: path.to_owned(), open_files: Mutex::default(), _lock: lock };
    History::open(folder).with_context(|| path.display().to_string())
}

impl Folder {
    fn naming<T>(&self, name: &str, outcome: io::Result<T>) -> io::Result<T> {
        outcome.map_err(|fault| io::Error::new(fault.kind(), format!("{}: {fault}", self.path.join(name).display())))
    }

    fn close(&self, name: &str) {
        self.open_files.lock().unwrap_or_else(PoisonError::into_inner).remove(name);
    }
}

impl HistoryFiles for Folder {
    fn list(&self) -> io::Result<Vec<(String, u64)>> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let entry = entry?;
            Ok((entry.file_name().to_string_lossy().into_owned(), fs::metadata(entry.path())?.len()))
        };
        self.naming("", fs::read_dir(&self.path).and_then(|entries| entries.map(describe).collect()))
    }

    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut open_files = self.open_files.lock().unwrap_or_else(PoisonError::into_inner);
        let file = match open_files.entry(name.to_owned()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(closed) => closed.insert(self.naming(name, File::open(self.path.join(name)))?),
        };
        self.naming(name, file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(buffer)))
    }

    fn write(&self, name: &str, contents: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        self.close(name);
        self.naming(name, whole::write(&self.path.join(name), contents))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.close(name);
        fs::remove_file(self.path.join(name))
    }
}
