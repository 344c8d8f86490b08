//! The files that list segments: the name of a format on a line, the manifest, any segments, and the SHA-256 of all that.

use serde::{Deserialize, Serialize};

use crate::crypto::digest::{Digest, ShortDigest};
use crate::json::string::quoted;

pub(super) const STATE_FORMAT: &str = "counterfoil-state/2\n";
pub(super) const HISTORY_FORMAT: &str = "counterfoil-history/1\n";
pub(super) const DIGEST_BYTES: usize = 32;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct StoredManifest {
    /// The digest of the state file that this one continues.
    pub(super) previous: Option<Digest>,
    /// Oldest first.
    pub(super) segments: Vec<StoredSegment>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct StoredSegment {
    /// A digest of its entries, or of the ids of the segments that were merged into it.
    pub(super) id: ShortDigest,
    pub(super) size: usize,
    pub(super) last_period: u32,
    /// It is all that one period added to a history, so that period can be taken back.
    pub(super) is_one_period: bool,
}

impl StoredSegment {
    pub(super) const EXTENSION: &str = ".segment";

    /// The last period of the segment that has this file, if it is a segment's.
    pub(super) fn period_in(file_name: &str) -> Option<u32> {
        file_name.strip_suffix(Self::EXTENSION)?.split_once('-')?.0.parse().ok()
    }

    pub(super) fn file_name(&self) -> String {
        format!("{:06}-{:032x}{}", self.last_period, u128::from_be_bytes(self.id.0), Self::EXTENSION)
    }
}

impl StoredManifest {
    /// The start of its file.
    pub(super) fn header(&self, format: &str) -> Vec<u8> {
        // Numbers and digests always serialize.
        postcard::to_extend(self, format.as_bytes().to_vec()).unwrap_or_default()
    }

    /// Gives the manifest and where it ends, or else why the file cannot be used. It does not check the digest.
    pub(super) fn read(file: &[u8], format: &str) -> Result<(Self, usize), String> {
        let Some(after_format) = file.strip_prefix(format.as_bytes()) else {
            let line = file.split(|&byte| byte == b'\n').next().unwrap_or_default();
            return Err(match line.strip_suffix(b"\r") {
                _ if line.len() == file.len() => "it was cut short".to_owned(),
                Some(_) => "its line ends were changed. It is binary, so copy it as it is".to_owned(),
                None => format!(
                    "its format is {}, and this version reads {}",
                    quoted(&String::from_utf8_lossy(line)),
                    format.trim_end()
                ),
            });
        };
        let (manifest, rest) = postcard::take_from_bytes(after_format).map_err(|_| "it was cut short or edited")?;
        Ok((manifest, file.len() - rest.len()))
    }
}

/// Checks that a file has `size` bytes and then their digest.
pub(super) fn check_whole(file: &[u8], size: usize) -> Result<(), String> {
    let stated = size.saturating_add(DIGEST_BYTES);
    if file.len() != stated {
        let cause = if file.len() < stated { "cut short or edited" } else { "edited" };
        return Err(format!("it was {cause}: it has {} bytes and should have {stated}", file.len()));
    }
    let (contents, digest) = file.split_at(size);
    if Digest::of(contents).0 != digest {
        return Err("it was edited or damaged: its contents do not match its digest".to_owned());
    }
    Ok(())
}
