//! What a file's timestamp shows of the inputs that come out of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::crypto::digest::Digest;
use crate::finding::Finding;
use crate::time::Millis;

/// A timestamp that has been checked against its file. Clones stand for the same stamp.
#[derive(Clone)]
pub struct Stamp(pub(crate) Arc<Checked>);

impl Stamp {
    /// Whether it is of its file, and by an authority that a supplied root vouches for.
    pub fn is_valid(&self) -> bool {
        self.0.listed.valid
    }
}

pub(crate) struct Checked {
    pub(crate) listed: InputStamp,
    pub(crate) existed_by: Option<Millis>,
    /// Why it is not valid, and a digest of both the stamp and the file.
    pub(crate) fault: Option<(Finding, Digest)>,
}

/// An input's timestamp. It repeats what the stamp states only when the stamp is valid.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InputStamp {
    /// Whether it is of this input, and by an authority that a supplied root vouches for.
    pub valid: bool,
    /// The stamp's own time.
    pub time: Option<String>,
    /// That time plus the stamp's accuracy, which is what is compared with a leak.
    pub existed_by: Option<String>,
    /// The subject of the certificate that signed the stamp.
    pub authority: Option<String>,
}
