//! A history's files in a folder that nothing else uses. It takes no lock, and would not outlast a power cut.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use counterfoil::HistoryFiles;

pub struct HistoryFolder(PathBuf);

impl HistoryFolder {
    pub fn create(path: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&path).map(|()| Self(path))
    }
}

impl HistoryFiles for HistoryFolder {
    fn list(&self) -> io::Result<Vec<(String, u64)>> {
        let describe =
            |file: fs::DirEntry| Ok((file.file_name().to_string_lossy().into_owned(), file.metadata()?.len()));
        self.0.read_dir()?.map(|file| describe(file?)).collect()
    }

    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = File::open(self.0.join(name))?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }

    fn write(&self, name: &str, contents: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut file = BufWriter::new(File::create(self.0.join(name))?);
        contents(&mut file).and_then(|()| file.flush())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }
}
