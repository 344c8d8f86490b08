//! Compressed streams, read to their very end.

mod gzip;
mod zstandard;

use std::io::{BufRead, Read};

use crate::given_file::GivenFile;
use crate::names::Compression;

pub(crate) fn decompress(file: &GivenFile, compression: Compression) -> Box<dyn Read + Send> {
    Box::new(file.metered(decoder(file.buffered(), compression)))
}

pub(crate) fn decoder(packed: impl BufRead + Send + 'static, compression: Compression) -> Box<dyn Read + Send> {
    match compression {
        Compression::Gzip => Box::new(gzip::Gzip::new(packed)),
        Compression::Zstandard => Box::new(zstandard::Zstandard::new(packed)),
    }
}
