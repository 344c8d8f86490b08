//! A zip file's directory, and whether it accounts for every byte of the file.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use zip::CompressionMethod;
use zip::read::ZipFile;

use crate::archive::{Member, MemberKind, path_from};
use crate::fault::{Fault, require_only_padding};
use crate::given_file::GivenFile;
use crate::names::Treatment;

/// A data descriptor, at its longest, is all that belongs between two members.
const MAX_GAP_BYTES: u64 = 24;
/// In a member's own header. The length of its extra field follows, and then the name.
const HEADER_NAME_LENGTH_AT: u64 = 26;
/// The fixed part of an entry in the directory, and where in it the lengths of its three other parts are.
const ENTRY_BYTES: usize = 46;
const ENTRY_LENGTHS: Range<usize> = 28..34;
const ZIP64_END_SIGNATURE: [u8; 4] = *b"PK\x06\x06";
/// With the locator that follows it.
const ZIP64_END_BYTES: i64 = 56 + 20;
const END_SIGNATURE: [u8; 4] = *b"PK\x05\x06";
const END_BYTES: i64 = 22;

pub(super) struct Directory {
    /// In the order of the file.
    pub(super) entries: Vec<Entry>,
    /// Why the entries may not be all that the file holds.
    pub(super) flaw: Option<io::Error>,
}

pub(super) struct Entry {
    /// The target of a link is left empty, since it is the content.
    pub(super) member: Member,
    pub(super) content: Range<u64>,
    pub(super) method: CompressionMethod,
    pub(super) checksum: u32,
    pub(super) size: u64,
    header_start: u64,
    start_in_directory: u64,
}

impl Directory {
    pub(super) fn read(file: GivenFile) -> io::Result<Self> {
        let mut zip = zip::ZipArchive::new(BufReader::new(file)).map_err(Fault::damaged)?;
        let entries = (0..zip.len()).map(|index| Entry::of(&zip.by_index_raw(index).map_err(Fault::damaged)?));
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_key(|entry| entry.header_start);

        let directory_start = zip.central_directory_start();
        let has_gap = widest_gap(&entries, directory_start)? > MAX_GAP_BYTES;
        let (has_shared_names, comment_bytes) = (zip.has_duplicate_names(), zip.comment().len());
        let mut file = zip.into_inner();
        entries.iter_mut().try_for_each(|entry| entry.check_own_name(&mut file))?;
        let flaw = if has_shared_names {
            Some(Fault::not_read("members of the archive share a name, and only the last of them was read"))
        } else if has_gap {
            Some(Fault::not_read("the archive holds data that its directory does not list, which was not read"))
        } else {
            let last_entry = entries.iter().map(|entry| entry.start_in_directory).max();
            check_end(&mut file, directory_start, last_entry, comment_bytes).err()
        };
        Ok(Self { entries, flaw })
    }
}

impl Entry {
    fn of(file: &ZipFile<'_, impl Read>) -> io::Result<Self> {
        let method = file.compression();
        let kind = if file.is_dir() && file.size() == 0 {
            MemberKind::Folder
        } else if file.is_dir() {
            MemberKind::Unreadable("this member has content but is named as a folder, so it was not read")
        } else if file.encrypted() {
            MemberKind::Unreadable("this member is encrypted. Unpack the archive with its password first")
        } else if ![CompressionMethod::STORE, CompressionMethod::DEFLATE, CompressionMethod::DEFLATE64]
            .contains(&method)
        {
            MemberKind::Unreadable(
                "this member is compressed by a method other than Deflate or Deflate64. Unpack the archive first",
            )
        } else if file.is_symlink() {
            MemberKind::SymbolicLink(String::new())
        } else {
            MemberKind::File
        };
        let start = file.data_start().ok_or_else(|| Fault::damaged("a member has no header"))?;
        Ok(Self {
            member: Member { path: path_from(file.name().map_err(Fault::damaged)?.as_bytes())?, kind },
            content: start..start.saturating_add(file.compressed_size()),
            method,
            checksum: file.crc32(),
            size: file.size(),
            header_start: file.header_start(),
            start_in_directory: file.central_header_start(),
        })
    }

    /// A member's own header names it again, and tools that unpack a stream go by that name. The `zip` crate's
    /// comparison also refuses harmless differences, such as in the time.
    fn check_own_name(&mut self, file: &mut BufReader<GivenFile>) -> io::Result<()> {
        file.seek(SeekFrom::Start(self.header_start + HEADER_NAME_LENGTH_AT))?;
        let [low, high, _, _] = read_array(file)?;
        let mut name = vec![0; u16::from_le_bytes([low, high]).into()];
        file.read_exact(&mut name)?;
        if Treatment::in_folder(&path_from(&name)?) != Treatment::in_folder(&self.member.path) {
            self.member.kind = MemberKind::Unreadable("this member has two names, so it was not read");
        }
        Ok(())
    }
}

/// The most bytes in a row that belong to no member. Members that overlap are refused before any is inflated.
fn widest_gap(entries: &[Entry], directory_start: u64) -> io::Result<u64> {
    let ends = std::iter::once(0).chain(entries.iter().map(|entry| entry.content.end));
    let next_starts = entries.iter().map(|entry| entry.header_start).chain([directory_start]);
    let widest = ends.zip(next_starts).try_fold(0, |widest: u64, (end, next)| Some(widest.max(next.checked_sub(end)?)));
    widest.ok_or_else(|| Fault::not_read("members of the archive overlap, so none was read"))
}

/// The directory must be followed by its end records, and those by nothing. The `zip` crate searches past other data.
fn check_end(
    file: &mut BufReader<GivenFile>,
    directory_start: u64,
    last_entry: Option<u64>,
    comment_bytes: usize,
) -> io::Result<()> {
    file.seek(SeekFrom::Start(last_entry.unwrap_or(directory_start)))?;
    if last_entry.is_some() {
        let entry: [u8; ENTRY_BYTES] = read_array(file)?;
        let lengths = entry[ENTRY_LENGTHS].as_chunks().0.iter().map(|&length| i64::from(u16::from_le_bytes(length)));
        file.seek_relative(lengths.sum())?;
    }
    let mut signature = read_array(file)?;
    if signature == ZIP64_END_SIGNATURE {
        file.seek_relative(ZIP64_END_BYTES - signature.len() as i64)?;
        signature = read_array(file)?;
    }
    if signature != END_SIGNATURE {
        return Err(Fault::data_after_end());
    }
    file.seek_relative(END_BYTES - signature.len() as i64 + comment_bytes as i64)?;
    require_only_padding(file)
}

fn read_array<const LENGTH: usize>(file: &mut impl Read) -> io::Result<[u8; LENGTH]> {
    let mut bytes = [0; LENGTH];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
