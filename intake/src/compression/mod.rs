//! Compressed streams, read to their very end.

mod gzip;
mod zstandard;

use std::io::Read;

use crate::given_file::GivenFile;
use crate::names::Compression;

pub(crate) fn decompress(file: &GivenFile, compression: Compression) -> Box<dyn Read + Send> {
    match compression {
        Compression::Gzip => Box::new(file.metered(gzip::Gzip::new(file.buffered()))),
        Compression::Zstandard => Box::new(file.metered(zstandard::Zstandard::new(file.buffered()))),
    }
}
