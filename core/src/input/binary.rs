//! Files that are no text, known by their first bytes.

use crate::code::Code;
use crate::finding::Finding;

/// What a file that is no text is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BinaryFormat {
    /// Compressed by gzip.
    Gzip,
    /// Compressed by Zstandard.
    Zstandard,
    /// A zip archive, which a workbook is too.
    Zip,
    /// A tar archive.
    Tar,
    /// Another archive or packing, such as `xz`.
    OtherPacking(&'static str),
    /// PostgreSQL's own kind of dump.
    DatabaseDump,
    /// The container of `.xls` and `.doc`, and of a workbook that has a password.
    OfficeDocument,
    /// Something that holds no evidence, such as `a PNG image`.
    Other(&'static str),
}

/// Where each format puts its mark.
const MARKS: [(usize, &[u8], BinaryFormat); 16] = [
    (0, b"\x1f\x8b", BinaryFormat::Gzip),
    (0, b"\x28\xb5\x2f\xfd", BinaryFormat::Zstandard),
    (0, b"PK\x03\x04", BinaryFormat::Zip),
    (257, b"ustar\0", BinaryFormat::Tar),
    (257, b"ustar  \0", BinaryFormat::Tar),
    (0, b"\xfd7zXZ", BinaryFormat::OtherPacking("xz")),
    (0, b"7z\xbc\xaf", BinaryFormat::OtherPacking("7z")),
    (0, b"Rar!\x1a", BinaryFormat::OtherPacking("RAR")),
    (4, b"1AY&SY", BinaryFormat::OtherPacking("bzip2")),
    (0, b"PAR1\x15", BinaryFormat::OtherPacking("Parquet")),
    (0, b"PGDMP", BinaryFormat::DatabaseDump),
    (0, b"%PDF-", BinaryFormat::Other("a PDF document")),
    (0, b"\x89PNG", BinaryFormat::Other("a PNG image")),
    (0, b"\xff\xd8\xff", BinaryFormat::Other("a JPEG image")),
    (0, b"\xd0\xcf\x11\xe0", BinaryFormat::OfficeDocument),
    (0, b"SQLite format 3\0", BinaryFormat::Other("an SQLite database")),
];

impl BinaryFormat {
    /// How many of a file's first bytes tell its format.
    pub const START_BYTES: usize = 512;

    /// `None` if the file has no mark that we know.
    pub fn of(start: &[u8]) -> Option<Self> {
        let has = |at: usize, mark: &[u8]| start.get(at..).is_some_and(|rest| rest.starts_with(mark));
        MARKS.iter().find(|(at, mark, _)| has(*at, mark)).map(|&(.., format)| format)
    }

    /// For a file without a mark. One or two stray bytes are only damage to a text.
    pub(super) fn unmarked(start: &[u8]) -> Option<Self> {
        let unprintable = start.iter().filter(|&&byte| byte < b'\t').count();
        (unprintable >= 4).then_some(Self::Other("binary data, or UTF-16 without a byte-order mark"))
    }

    pub(super) fn finding(self) -> Finding {
        let packed = |name| {
            format!("an archive or is compressed ({name}). Unpack it, or give it to the command or the page as a file")
        };
        let what = match self {
            Self::Gzip => packed("gzip"),
            Self::Zstandard => packed("Zstandard"),
            Self::Zip => packed("zip"),
            Self::Tar => packed("tar"),
            Self::OtherPacking(name) => format!("in the format {name}. Unpack or convert it"),
            Self::DatabaseDump => {
                "the output of pg_dump. Restore it, and export from there with `counterfoil collect-script`".to_owned()
            }
            Self::OfficeDocument => "an Office document".to_owned(),
            Self::Other(what) => what.to_owned(),
        };
        Finding::error(Code::FileNotRead, "", format!("this input is no text, so it was not read. It is {what}."))
    }
}
