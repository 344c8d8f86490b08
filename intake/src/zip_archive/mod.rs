//! The members of a zip file.
//!
//! The `zip` crate reads the directory. Content is inflated here, since that crate's readers borrow their archive and
//! do not notice bytes left over after a member's stream.

mod directory;

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Take};

use deflate64::Deflate64Decoder;
use flate2::Crc;
use flate2::bufread::DeflateDecoder;
use zip::CompressionMethod;

use crate::archive::{Archive, MAX_PATH_BYTES, Member, MemberKind, path_from};
use crate::fault::Fault;
use crate::given_file::{GivenFile, Metered};
use crate::zip_archive::directory::{Directory, Entry};

pub(crate) struct ZipArchive {
    file: GivenFile,
    entries: std::vec::IntoIter<Entry>,
    /// Given after the members that can be read in spite of it.
    flaw: Option<io::Error>,
    content: Option<Metered<Content>>,
}

impl ZipArchive {
    pub(crate) fn open(file: GivenFile) -> io::Result<Self> {
        let Directory { entries, flaw } = Directory::read(file.clone())?;
        Ok(Self { file, entries: entries.into_iter(), flaw, content: None })
    }

    fn start_content(&mut self, entry: &Entry) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(entry.content.start))?;
        let packed = BufReader::new(self.file.clone().take(entry.content.end - entry.content.start));
        let stream = match entry.method {
            CompressionMethod::DEFLATE => Stream::Deflated(DeflateDecoder::new(packed)),
            CompressionMethod::DEFLATE64 => Stream::Deflated64(Deflate64Decoder::with_buffer(packed)),
            _ => Stream::Stored(packed),
        };
        let content = Content { stream, checksum: Crc::new(), size: 0, stated: (entry.checksum, entry.size) };
        self.content = Some(self.file.metered(content));
        Ok(())
    }
}

impl Archive for ZipArchive {
    fn next_member(&mut self) -> io::Result<Option<Member>> {
        let Some(entry) = self.entries.next() else { return self.flaw.take().map_or(Ok(None), Err) };
        self.start_content(&entry)?;
        let mut member = entry.member;
        if let MemberKind::SymbolicLink(target) = &mut member.kind {
            let mut content = Vec::new();
            self.by_ref().take(MAX_PATH_BYTES as u64 + 1).read_to_end(&mut content)?;
            *target = path_from(&content)?;
        }
        Ok(Some(member))
    }

    fn outlasts_damage(&self) -> bool {
        true
    }
}

impl Read for ZipArchive {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.content.as_mut().map_or(Ok(0), |content| content.read(buffer))
    }
}

type Packed = BufReader<Take<GivenFile>>;

enum Stream {
    Stored(Packed),
    Deflated(DeflateDecoder<Packed>),
    Deflated64(Deflate64Decoder<Packed>),
}

/// One member's content, which at its end must be all that the directory said.
struct Content {
    stream: Stream,
    checksum: Crc,
    size: u64,
    /// The checksum and the size.
    stated: (u32, u64),
}

impl Read for Content {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, packed) = match &mut self.stream {
            Stream::Stored(packed) => (packed.read(buffer)?, packed),
            Stream::Deflated(decoder) => (decoder.read(buffer)?, decoder.get_mut()),
            Stream::Deflated64(decoder) => (decoder.read(buffer)?, decoder.get_mut()),
        };
        self.checksum.update(&buffer[..count]);
        self.size += count as u64;
        if count == 0 && !buffer.is_empty() {
            if (self.checksum.sum(), self.size) != self.stated {
                return Err(Fault::not_read("this member is damaged: it does not match its checksum and size"));
            }
            if !packed.fill_buf()?.is_empty() {
                return Err(Fault::not_read("there is data after this member's end, which was not read"));
            }
        }
        Ok(count)
    }
}
