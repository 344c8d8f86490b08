//! What the core asks of the program that keeps a history.

use std::io::{self, Write};

/// The files of one history, by name. Nothing else may change them while it is open.
pub trait HistoryFiles: Send + Sync {
    /// Each file's name and size.
    fn list(&self) -> io::Result<Vec<(String, u64)>>;

    /// Fills `buffer` with a file's bytes from `offset` on.
    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()>;

    /// Creates or replaces a file, whole or not at all, so that it outlasts a power cut.
    fn write(&self, name: &str, contents: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()>;

    /// Removes a file.
    fn remove(&self, name: &str) -> io::Result<()>;
}
