//! What a file holds, going by its start, so that one in the wrong box can be sent to the right one.

use counterfoil::input::BinaryFormat;
use counterfoil::{Keys, parse_approver_keys, starts_like_evidence};

use super::host_file::HostFile;

const SEARCHED_BYTES: u64 = 1 << 20;
const WORKBOOK_ENDINGS: [&str; 3] = [".xlsx", ".xls", ".ods"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Evidence,
    /// CSV with a column of one of the gateway's tables, and no JSON. A statement may have such a column too.
    Table,
    Archive,
    Stamp,
    Keys,
    ApproverKeys,
    Certificates,
    Policies,
    Controls,
    Statement,
    State,
    Acceptances,
    /// No box takes it.
    Other(&'static str),
    /// It may be damaged evidence, which the core explains.
    Unknown,
}

impl Holding {
    pub fn of(file: &HostFile) -> Result<Self, String> {
        let (start, name) = (file.read_start(SEARCHED_BYTES)?, file.name.to_lowercase());
        Ok(match BinaryFormat::of(&start) {
            Some(BinaryFormat::Other(what)) => Self::Other(what),
            Some(_) if WORKBOOK_ENDINGS.iter().any(|ending| name.ends_with(ending)) => Self::Statement,
            Some(BinaryFormat::OfficeDocument) => Self::Other("an Office document"),
            Some(_) => Self::Archive,
            None if start.starts_with(b"counterfoil-state/") => Self::State,
            None if Keys::is_key_file(&start)
                && parse_approver_keys(&start).is_ok()
                && Keys::parse(&start).is_err() =>
            {
                Self::ApproverKeys
            }
            None if start.trim_ascii_start().starts_with(b"-----BEGIN CERTIFICATE") => Self::Certificates,
            None if Keys::is_key_file(&start) => Self::Keys,
            None if starts_like_evidence(&start) => {
                if start.contains(&b'{') {
                    Self::Evidence
                } else {
                    Self::Table
                }
            }
            None if name.ends_with(".tsr") => Self::Stamp,
            None => Self::of_text(&start),
        })
    }

    fn of_text(start: &[u8]) -> Self {
        // Without its zeros, UTF-16 has the same marks.
        let text = String::from_utf8_lossy(start).replace('\0', "");
        let text = text.trim_start_matches(['\u{feff}', char::REPLACEMENT_CHARACTER]).trim_start();
        let has = |mark: &str| text.contains(mark);
        let opening = text.chars().take(200).collect::<String>();
        if text.chars().filter(|&character| character < '\t').count() >= 4 {
            Self::Other("no text")
        } else if text.is_empty() {
            Self::Other("empty")
        } else if text.lines().any(|line| line.trim() == "[[control]]") {
            Self::Controls
        } else if !has("{") {
            let rows = text.lines().filter(|line| line.contains([',', ';', '\t', '|']));
            let has_figures = |row: &&str| row.contains(|character: char| character.is_ascii_digit());
            if rows.skip(1).any(|row| has_figures(&row)) { Self::Statement } else { Self::Other("plain text") }
        } else if !text.starts_with(['{', '[']) || has("\"signature") {
            Self::Unknown
        } else if opening.contains("\"counterfoil-accepted/") {
            Self::Acceptances
        } else if opening.contains("\"counterfoil-heads/") {
            Self::State
        } else if has("\"content_json\"") || has("\"policyId\"") && has("\"rules\"") {
            Self::Policies
        } else {
            Self::Unknown
        }
    }

    /// What the file is, and where it goes.
    pub fn directions(self, file: &HostFile) -> Option<String> {
        let more = |what, title| (what, title, ", in More inputs and rules");
        let (what, title, place) = match self {
            Self::Evidence | Self::Table => ("holds evidence", "Evidence", ""),
            Self::Archive => ("is an archive", "Evidence", ""),
            Self::Stamp => ("is a timestamp", "Evidence", ", beside the file that it stamps"),
            Self::Keys => ("holds keys", "Public keys", ", if you got it from someone you trust"),
            Self::ApproverKeys => more("holds approvers' keys", "Approvers' keys"),
            Self::Certificates => more("holds certificates", "Timestamp roots"),
            Self::Policies => more("holds policies", "Policies"),
            Self::Controls => more("holds controls", "Controls"),
            Self::Statement => more("looks like a statement", "Statement"),
            Self::State => more("is a state", "State"),
            Self::Acceptances => more("holds acceptances", "Acceptances"),
            Self::Other(_) | Self::Unknown => return None,
        };
        Some(format!("{} {what}. Remove it, and put it under {title}{place}", file.name))
    }
}

/// Why a box that takes `wanted` could not use a file: where the file belongs, or else `problem`.
pub fn explain(file: &HostFile, wanted: &[Holding], problem: String) -> String {
    match Holding::of(file) {
        Ok(Holding::Other(what)) if what != "plain text" => {
            format!("{} is {what}, which this box does not take", file.name)
        }
        Ok(held) if !wanted.contains(&held) => held.directions(file).unwrap_or(problem),
        _ => problem,
    }
}

/// Reads a whole file of a box that takes `wanted`.
pub fn parse<T>(
    file: &HostFile,
    wanted: Holding,
    max_bytes: usize,
    parse: impl FnOnce(Vec<u8>) -> Result<T, counterfoil::Error>,
) -> Result<T, String> {
    let parsed = file.read_at_most(max_bytes).and_then(|bytes| parse(bytes).map_err(|error| file.blame(error)));
    parsed.map_err(|problem| explain(file, &[wanted], problem))
}
