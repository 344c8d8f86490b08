//! Which file a path or a standard stream is, however it is spelled or linked.

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

use same_file::Handle;

/// Unlike a `Handle`, it keeps no file open, so that a folder may hold any number of them. Some network drives give
/// many files one id, so an equal id is reason enough to refuse a write, and never to leave a file unread.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileId(u64, u64);

impl FileId {
    /// The same as `of`, but `-` is standard input.
    pub fn of_input(path: &Path) -> Option<Self> {
        if path == "-" { Self::of_handle(&Handle::stdin().ok()?) } else { Self::of(path) }
    }

    /// The regular files that standard output and standard error go to.
    pub fn of_redirections() -> Vec<Self> {
        redirections().filter_map(|stream| Self::of_handle(&stream)).collect()
    }

    #[cfg(test)]
    pub const SHARED: Self = Self(1, 0);
}

/// A file as it stands now, which tells it from others that share its id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileVersion {
    pub id: FileId,
    size_and_time: Option<(u64, Option<SystemTime>)>,
}

impl FileVersion {
    pub fn of_input(path: &Path) -> Option<Self> {
        if path == "-" {
            return Self::of_handle(&Handle::stdin().ok()?);
        }
        Some(Self::new(FileId::of(path)?, &path.metadata().ok()?))
    }

    pub fn of_redirections() -> impl Iterator<Item = Self> {
        redirections().filter_map(|stream| Self::of_handle(&stream))
    }

    fn of_handle(handle: &Handle) -> Option<Self> {
        Some(Self::new(FileId::of_handle(handle)?, &handle.as_file().metadata().ok()?))
    }

    fn new(id: FileId, metadata: &Metadata) -> Self {
        Self { id, size_and_time: metadata.is_file().then(|| (metadata.len(), metadata.modified().ok())) }
    }
}

fn redirections() -> impl Iterator<Item = Handle> {
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().filter(is_regular)
}

#[cfg(unix)]
impl FileId {
    /// It does not open the file, which for a named pipe would wait for a writer.
    pub fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        path.metadata().ok().map(|metadata| Self(metadata.dev(), metadata.ino()))
    }

    fn of_handle(handle: &Handle) -> Option<Self> {
        Some(Self(handle.dev(), handle.ino()))
    }
}

#[cfg(not(unix))]
impl FileId {
    pub fn of(path: &Path) -> Option<Self> {
        Self::of_handle(&Handle::from_path(path).ok()?)
    }

    /// Here a handle gives its volume and index away only to a hasher.
    fn of_handle(handle: &Handle) -> Option<Self> {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        let half = |salt: u8| BuildHasherDefault::<DefaultHasher>::default().hash_one((salt, handle));
        Some(Self(half(0), half(1)))
    }
}

pub fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}
