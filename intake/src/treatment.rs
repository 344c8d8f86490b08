//! What becomes of a file, going by its name and, where that leaves it open, by its content.

use std::io::{self, Read};

use crate::content::Start;
use crate::names::{self, Format, Obstacle, Treatment};

impl Treatment {
    /// For a regular file at `path` below a folder. `open` is called only if the name does not decide.
    pub fn of_file<R: Read>(path: &str, open: impl FnOnce() -> io::Result<R>) -> io::Result<Self> {
        let by_name = Self::in_folder(path);
        if !by_name.is_open() {
            return Ok(by_name);
        }
        match open().and_then(Start::read) {
            Ok(start) => Ok(by_name.given(path, &start)),
            // A program that has a document open may keep its lock file to itself.
            Err(_) if names::is_side_file(path) => Ok(Self::Skip),
            Err(error) => Err(error),
        }
    }

    /// Whether content could change it.
    pub(crate) fn is_open(self) -> bool {
        matches!(self, Self::Skip | Self::Take(Format::Unreadable(Obstacle::Ending)))
    }

    pub(crate) fn given(self, path: &str, start: &Start) -> Self {
        let is_document = |format: &Format| *format == Format::Zip && names::is_zipped_document(path);
        start.format().filter(|format| !is_document(format)).map_or(self, Self::Take)
    }
}

impl Format {
    /// For a regular file that the user chose. It is read as text unless its name or its content says that it is packed.
    pub fn of_chosen_file<R: Read>(path: &str, open: impl FnOnce() -> io::Result<R>) -> Self {
        match Treatment::of_file(path, open) {
            Ok(Treatment::Take(Self::Unreadable(_)) | Treatment::Skip | Treatment::Ignore) | Err(_) => {
                Self::of_named_file(path)
            }
            Ok(Treatment::Take(format)) => format,
        }
    }
}
