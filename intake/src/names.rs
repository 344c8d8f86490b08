//! How a file is read, going by its name alone.

const EVIDENCE: [&str; 5] = ["json", "jsonl", "ndjson", "csv", "tsv"];
const ARCHIVES: [&str; 6] = ["gz", "zst", "zip", "tar", "tgz", "tzst"];
const OTHER_PACKINGS: [&str; 8] = ["7z", "rar", "xz", "txz", "bz2", "tbz", "tbz2", "parquet"];
const DATABASE_DUMP: &str = "dump";
/// The endings of what editors, copiers and signers leave beside a file.
const SIDE_FILES: [&str; 10] = ["swp", "crc", "md5", "sha1", "sha256", "sha512", "sig", "asc", "tsq", "tsr"];
/// Zip files that are not archives to their users.
const ZIPPED_DOCUMENTS: [&str; 8] = ["xlsx", "xlsm", "xlsb", "docx", "pptx", "ods", "odt", "odp"];

/// What becomes of a file that is found in a folder or an archive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Treatment {
    /// It may hold evidence.
    Take(Format),
    /// It is something else, such as a README. The result names it.
    Skip,
    /// An operating system left it there.
    Ignore,
}

/// How a file's bytes become evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// They are JSON or a table.
    Text,
    /// They are such text, compressed.
    Compressed(Compression),
    /// A tar archive.
    Tar(Option<Compression>),
    /// A zip archive.
    Zip,
    /// They cannot, which is a finding.
    Unreadable(Obstacle),
}

/// A way to compress one stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// `.gz`
    Gzip,
    /// `.zst`
    Zstandard,
}

/// Why a file that may hold evidence is not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A format such as `.xz`.
    Packing,
    /// `.dump`
    DatabaseDump,
    /// An ending such as `.csv.bak`.
    Ending,
    /// An archive inside another.
    Nested,
}

impl Obstacle {
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::Packing => "this file's format cannot be read. Unpack or convert it, or exclude it by name",
            Self::DatabaseDump => {
                "a database dump cannot be read. Export the evidence with `counterfoil collect-script`, or exclude \
                 this file by name"
            }
            Self::Ending => {
                "this file is named like evidence, but with an ending that cannot be read. Unpack or rename it, or \
                 exclude it by name"
            }
            Self::Nested => "an archive nested in another is not read. Unpack the outer one, or exclude this by name",
        }
    }
}

impl Treatment {
    /// For a file at `path` below a folder or in an archive, by its name alone.
    pub fn in_folder(path: &str) -> Self {
        let name = file_name(path);
        if name.starts_with("._") || name == ".ds_store" || name == "thumbs.db" {
            Self::Ignore
        } else if path.split(['/', '\\']).any(|folder| folder.eq_ignore_ascii_case("__MACOSX")) {
            // macOS puts nothing but `._` files there, so anything else is worth naming.
            Self::Skip
        } else if is_side_file(path) {
            Self::Skip
        } else {
            format_of(&endings(&name)).map_or(Self::Skip, Self::Take)
        }
    }
}

impl Format {
    /// For a file that the user chose, which is taken for text unless its name says that it is packed.
    pub fn of_named_file(path: &str) -> Self {
        let name = file_name(path);
        let endings = endings(&name);
        match (format_of(&endings), endings.last().copied().and_then(compression_of)) {
            (None | Some(Self::Unreadable(Obstacle::Ending | Obstacle::DatabaseDump)), compression) => {
                compression.map_or(Self::Text, Self::Compressed)
            }
            (Some(format), _) => format,
        }
    }
}

pub(crate) fn is_side_file(path: &str) -> bool {
    let name = file_name(path);
    // Under WSL, the colon may be a private character.
    name.ends_with("zone.identifier")
        || name.starts_with("~$")
        || name.starts_with(".~lock.") && name.ends_with('#')
        || has_ending(&name, &SIDE_FILES)
}

pub(crate) fn is_zipped_document(path: &str) -> bool {
    has_ending(&file_name(path), &ZIPPED_DOCUMENTS)
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending))
}

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase()
}

/// The word after each dot, without the numbers and dates of rotation. Whatever else trails a word, as in `a.csv~`,
/// counts as an empty ending.
fn endings(name: &str) -> Vec<&str> {
    let mut endings = Vec::new();
    for part in name.split('.').skip(1) {
        let mut words = part.split(|character: char| !character.is_alphanumeric());
        endings.extend(words.next().filter(|word| !is_rotation(word)));
        if !words.all(is_rotation) {
            endings.push("");
        }
    }
    endings
}

/// Such as `1`, `20261124` or `24t0600z`.
fn is_rotation(word: &str) -> bool {
    word.starts_with(|character: char| character.is_ascii_digit())
        && word.chars().all(|character| matches!(character, '0'..='9' | 't' | 'z'))
        && !OTHER_PACKINGS.contains(&word)
}

fn compression_of(ending: &str) -> Option<Compression> {
    match ending {
        "gz" => Some(Compression::Gzip),
        "zst" => Some(Compression::Zstandard),
        _ => None,
    }
}

fn format_of(endings: &[&str]) -> Option<Format> {
    let Some((compression, inner)) =
        endings.split_last().and_then(|(last, inner)| Some((compression_of(last)?, inner)))
    else {
        return uncompressed_format_of(endings);
    };
    if inner.last().copied().and_then(compression_of).is_some() {
        return Some(Format::Unreadable(Obstacle::Nested));
    }
    Some(match uncompressed_format_of(inner) {
        None | Some(Format::Text) => Format::Compressed(compression),
        Some(Format::Tar(None)) => Format::Tar(Some(compression)),
        Some(Format::Unreadable(obstacle)) => Format::Unreadable(obstacle),
        Some(_) => Format::Unreadable(Obstacle::Nested),
    })
}

fn uncompressed_format_of(endings: &[&str]) -> Option<Format> {
    let (&last, earlier) = endings.split_last()?;
    let follows = |known: &[&str]| earlier.iter().any(|ending| known.contains(ending));
    match last {
        "zip" => Some(Format::Zip),
        "tar" => Some(Format::Tar(None)),
        "tgz" => Some(Format::Tar(Some(Compression::Gzip))),
        "tzst" => Some(Format::Tar(Some(Compression::Zstandard))),
        DATABASE_DUMP => Some(Format::Unreadable(Obstacle::DatabaseDump)),
        _ if EVIDENCE.contains(&last) => Some(Format::Text),
        _ if OTHER_PACKINGS.contains(&last) => Some(Format::Unreadable(Obstacle::Packing)),
        _ if follows(&EVIDENCE) || follows(&ARCHIVES) || follows(&OTHER_PACKINGS) => {
            Some(Format::Unreadable(Obstacle::Ending))
        }
        _ => None,
    }
}
