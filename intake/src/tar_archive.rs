//! The members of a tar stream.
//!
//! The `tar` crate decodes each header. Its own iterator will not do: it takes the end of the file for the end of the
//! archive, reads a long name of any size into memory, and cannot move between threads.

use std::io::{self, BufReader, Read, Take};

use tar::{EntryType, Header};

use crate::archive::{Archive, Member, MemberKind, path_from};
use crate::fault::{Fault, require_only_padding};

const BLOCK_BYTES: u64 = 512;
const MAX_EXTENSION_MIB: u64 = 1;
/// In an incremental archive, a folder whose content is the list of its files.
const GNU_FOLDER_LISTING: u8 = b'D';
const GNU_VOLUME_LABEL: u8 = b'V';

pub(crate) struct TarArchive<R> {
    /// Limited to what is left of the current member.
    stream: Take<BufReader<R>>,
    /// What fills up the current member's last block.
    padding: u64,
}

/// What extension headers say of the member that follows them.
#[derive(Default, PartialEq)]
struct Extensions {
    path: Option<String>,
    link_target: Option<String>,
    size: Option<u64>,
    is_sparse: bool,
}

impl<R: Read> TarArchive<R> {
    pub(crate) fn new(stream: R) -> Self {
        Self { stream: BufReader::new(stream).take(0), padding: 0 }
    }

    /// Passes what is left of the current member, and reads a header unless the archive ends there.
    fn next_header(&mut self) -> io::Result<Option<Header>> {
        io::copy(self, &mut io::sink())?;
        self.stream.set_limit(std::mem::take(&mut self.padding));
        io::copy(self, &mut io::sink())?;

        let is_blank = |header: &Header| header.as_bytes().iter().all(|&byte| byte == 0);
        let (stream, mut header) = (self.stream.get_mut(), Header::new_old());
        stream.read_exact(header.as_mut_bytes())?;
        if !is_blank(&header) {
            return if matches_checksum(&header) { Ok(Some(header)) } else { Err(bad_header()) };
        }
        // The end is marked by two blank blocks.
        stream.read_exact(header.as_mut_bytes())?;
        if !is_blank(&header) {
            return Err(Fault::data_after_end());
        }
        require_only_padding(stream).map(|()| None)
    }

    fn start_content(&mut self, size: u64) {
        self.stream.set_limit(size);
        self.padding = (BLOCK_BYTES - size % BLOCK_BYTES) % BLOCK_BYTES;
    }

    fn read_extension(&mut self, header: &Header) -> io::Result<Vec<u8>> {
        let size = header.entry_size()?;
        if size > MAX_EXTENSION_MIB << 20 {
            return Err(Fault::past_limit(format!("a header in the archive is larger than {MAX_EXTENSION_MIB} MiB")));
        }
        self.start_content(size);
        let mut content = Vec::new();
        self.read_to_end(&mut content)?;
        Ok(content)
    }

    fn start_member(&mut self, header: &Header, extensions: Extensions) -> io::Result<Member> {
        let size = extensions.size.map_or_else(|| header.entry_size(), Ok)?;
        let path = extensions.path.map_or_else(|| path_from(&header.path_bytes()), Ok)?;
        let target =
            extensions.link_target.map_or_else(|| path_from(&header.link_name_bytes().unwrap_or_default()), Ok)?;
        self.start_content(size);
        let kind = match header.entry_type() {
            entry_type if extensions.is_sparse || entry_type.is_gnu_sparse() => {
                MemberKind::Unreadable("a sparse member is not read. Unpack the archive first")
            }
            EntryType::Regular | EntryType::Continuous if !path.ends_with('/') => MemberKind::File,
            entry_type if entry_type.as_byte() == GNU_FOLDER_LISTING => MemberKind::Folder,
            // Tools disagree on whether such content is skipped, or holds further members.
            _ if size > 0 => MemberKind::Unreadable("this member has content but is not a file, so it was not read"),
            EntryType::Regular | EntryType::Directory => MemberKind::Folder,
            EntryType::Symlink => MemberKind::SymbolicLink(target),
            EntryType::Link => MemberKind::HardLink(target),
            _ => MemberKind::Special,
        };
        Ok(Member { path, kind })
    }
}

impl<R: Read + Send> Archive for TarArchive<R> {
    fn next_member(&mut self) -> io::Result<Option<Member>> {
        let mut extensions = Extensions::default();
        while let Some(header) = self.next_header()? {
            match header.entry_type() {
                EntryType::GNULongName => set_once(&mut extensions.path, path_from(&self.read_extension(&header)?)?)?,
                EntryType::GNULongLink => {
                    set_once(&mut extensions.link_target, path_from(&self.read_extension(&header)?)?)?;
                }
                EntryType::XHeader => extensions.add_pax(&self.read_extension(&header)?)?,
                EntryType::XGlobalHeader => {
                    let mut global = Extensions::default();
                    global.add_pax(&self.read_extension(&header)?)?;
                    if global != Extensions::default() {
                        return Err(Fault::damaged("one header gives every member the same name or size"));
                    }
                }
                // A label states no size, and has no content.
                entry_type if entry_type.as_byte() == GNU_VOLUME_LABEL && header.as_old().size[0] == 0 => {}
                _ => return self.start_member(&header, extensions).map(Some),
            }
        }
        if extensions == Extensions::default() { Ok(None) } else { Err(Fault::cut_short()) }
    }

    fn outlasts_damage(&self) -> bool {
        false
    }
}

impl<R: Read> Read for TarArchive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.stream.read(buffer)? {
            0 if self.stream.limit() > 0 && !buffer.is_empty() => Err(Fault::cut_short()),
            count => Ok(count),
        }
    }
}

impl Extensions {
    /// Each record is `LENGTH KEY=VALUE\n`. The `tar` crate splits them at line breaks, which the binary values that
    /// macOS writes may hold.
    fn add_pax(&mut self, mut records: &[u8]) -> io::Result<()> {
        while !records.is_empty() {
            let (key, value, rest) = split_pax_record(records).ok_or_else(bad_header)?;
            match key {
                b"path" => set_once(&mut self.path, path_from(value)?)?,
                b"linkpath" => set_once(&mut self.link_target, path_from(value)?)?,
                b"size" => set_once(&mut self.size, decimal(value).ok_or_else(bad_header)?)?,
                _ => self.is_sparse |= key.starts_with(b"GNU.sparse."),
            }
            records = rest;
        }
        Ok(())
    }
}

/// The first record's key and value, and the records after it.
fn split_pax_record(records: &[u8]) -> Option<(&[u8], &[u8], &[u8])> {
    let space = records.iter().position(|&byte| byte == b' ')?;
    let (record, rest) = records.split_at_checked(decimal(&records[..space])?.try_into().ok()?)?;
    let pair = record.get(space + 1..)?.strip_suffix(b"\n")?;
    let equals = pair.iter().position(|&byte| byte == b'=')?;
    Some((&pair[..equals], &pair[equals + 1..], rest))
}

fn decimal(digits: &[u8]) -> Option<u64> {
    str::from_utf8(digits).ok()?.parse().ok()
}

/// Tools disagree on which of two values counts.
fn set_once<T: PartialEq>(slot: &mut Option<T>, value: T) -> io::Result<()> {
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err(Fault::damaged("a member has two names or sizes"));
    }
    *slot = Some(value);
    Ok(())
}

fn matches_checksum(header: &Header) -> bool {
    let mut recomputed = header.clone();
    recomputed.set_cksum();
    header.cksum().is_ok_and(|stated| recomputed.cksum().is_ok_and(|computed| stated == computed))
}

fn bad_header() -> io::Error {
    Fault::damaged("a tar header is not valid")
}
