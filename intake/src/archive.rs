//! What tar and zip have in common.

use std::io::{self, Read};

use crate::fault::Fault;

pub(crate) const MAX_PATH_BYTES: usize = 4096;

/// Reading gives the content of the current member.
pub(crate) trait Archive: Read + Send {
    /// Moves on to the next member. `None` means that the whole archive is accounted for.
    fn next_member(&mut self) -> io::Result<Option<Member>>;

    /// Whether the members after a damaged one can still be found.
    fn outlasts_damage(&self) -> bool;
}

pub(crate) struct Member {
    pub(crate) path: String,
    pub(crate) kind: MemberKind,
}

pub(crate) enum MemberKind {
    File,
    Folder,
    /// Its target is relative to its folder.
    SymbolicLink(String),
    /// Its target is relative to the archive.
    HardLink(String),
    /// A device or the like, with no content.
    Special,
    /// Content that cannot be read, and why.
    Unreadable(&'static str),
}

/// A path as an unpacking tool takes it, which is up to the first zero byte.
pub(crate) fn path_from(bytes: &[u8]) -> io::Result<String> {
    let path = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    if path.len() > MAX_PATH_BYTES {
        return Err(Fault::past_limit(format!("a path in the archive is longer than {MAX_PATH_BYTES} bytes")));
    }
    Ok(String::from_utf8_lossy(path).into_owned())
}
