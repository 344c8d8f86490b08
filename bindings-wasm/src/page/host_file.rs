//! A file that the reader chose, read through the worker a piece at a time.

use std::io::{self, Read, Seek, SeekFrom};

use serde::Deserialize;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Fills the start of `buffer`, and gives the count of bytes.
    #[wasm_bindgen(catch, js_name = readFile)]
    fn read_file(handle: u32, position: f64, buffer: &mut [u8], is_progress: bool) -> Result<usize, JsValue>;
}

/// How a file came to be given.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    Named,
    InFolder,
}

#[derive(Clone, Deserialize)]
pub struct HostFile {
    handle: u32,
    /// In a folder, this is a path that starts with the folder's name.
    pub name: String,
    pub size: u64,
    pub origin: Origin,
    /// Whose key it holds, where the file does not say.
    pub owner: Option<String>,
}

impl HostFile {
    /// As evidence, whose bytes move the progress bar.
    pub fn open(&self) -> Reader {
        Reader { handle: self.handle, size: self.size, position: 0, is_progress: true }
    }

    /// For a look at what it holds, which is no progress.
    pub fn peek(&self) -> Reader {
        Reader { is_progress: false, ..self.open() }
    }

    pub fn read_start(&self, most: u64) -> Result<Vec<u8>, String> {
        let mut bytes = vec![0; usize::try_from(self.size.min(most)).map_err(|error| self.blame(error))?];
        self.peek().read_exact(&mut bytes).map_err(|error| self.blame(error))?;
        Ok(bytes)
    }

    /// A larger file is an error, never a part of it.
    pub fn read_at_most(&self, max_bytes: usize) -> Result<Vec<u8>, String> {
        if self.size > max_bytes as u64 {
            return Err(format!("{} is larger than the limit of {max_bytes} bytes", self.name));
        }
        self.read_start(self.size)
    }

    pub fn blame(&self, cause: impl std::fmt::Display) -> String {
        format!("{}: {cause}", self.name)
    }

    /// A browser does not say where a file lies, so its name and bytes stand for that.
    pub fn is_among<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> bool {
        let mut alike = others.into_iter().filter(|it| it.size == self.size && it.last_name() == self.last_name());
        alike.any(|it| it.read_start(it.size).is_ok_and(|bytes| self.read_start(self.size) == Ok(bytes)))
    }

    fn last_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }
}

pub struct Reader {
    handle: u32,
    size: u64,
    position: u64,
    is_progress: bool,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        let count = read_file(self.handle, self.position as f64, buffer, self.is_progress)
            .map_err(|_| io::Error::other("it was changed or moved after it was chosen. Choose it again"))?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
