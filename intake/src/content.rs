//! How a file is read when its name does not say, going by its first bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use counterfoil::input::BinaryFormat;
use counterfoil::starts_like_evidence;

use crate::compression::decoder;
use crate::names::{Compression, Format, Obstacle};

/// How far into a file evidence is looked for.
const SEARCHED_BYTES: u64 = 1 << 20;

/// The first bytes of a file, after any zeros that log rotation left.
#[derive(Default)]
pub(crate) struct Start {
    zeros: u64,
    bytes: Vec<u8>,
}

impl Start {
    /// Takes from `file` exactly the bytes that [`Start::again`] gives.
    pub(crate) fn read(file: impl Read) -> io::Result<Self> {
        let (mut file, mut start) = (BufReader::new(file), Self::default());
        while let zeros @ 1.. = file.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
            start.zeros += zeros as u64;
            file.consume(zeros);
        }
        file.by_ref().take(SEARCHED_BYTES).read_to_end(&mut start.bytes)?;
        start.bytes.extend(file.buffer());
        Ok(start)
    }

    pub(crate) fn again(self) -> impl Read + Send {
        io::repeat(0).take(self.zeros).chain(Cursor::new(self.bytes))
    }

    /// `None` if it is neither evidence nor an archive.
    pub(crate) fn format(&self) -> Option<Format> {
        match BinaryFormat::of(&self.bytes) {
            Some(BinaryFormat::Gzip) => Some(self.compressed(Compression::Gzip)),
            Some(BinaryFormat::Zstandard) => Some(self.compressed(Compression::Zstandard)),
            Some(BinaryFormat::Zip) => Some(Format::Zip),
            Some(BinaryFormat::Tar) => Some(Format::Tar(None)),
            Some(BinaryFormat::OtherPacking(_)) => Some(Format::Unreadable(Obstacle::Packing)),
            Some(BinaryFormat::DatabaseDump) => Some(Format::Unreadable(Obstacle::DatabaseDump)),
            _ => starts_like_evidence(&self.bytes).then_some(Format::Text),
        }
    }

    fn compressed(&self, compression: Compression) -> Format {
        let (packed, mut inner) = (Cursor::new(self.bytes.clone()), Vec::new());
        // Any damage is met again, and reported, when the file is read.
        let _ = decoder(packed, compression).take(BinaryFormat::START_BYTES as u64).read_to_end(&mut inner);
        match BinaryFormat::of(&inner) {
            Some(BinaryFormat::Tar) => Format::Tar(Some(compression)),
            _ => Format::Compressed(compression),
        }
    }
}
