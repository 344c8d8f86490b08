//! Faults: the errors and warnings of an audit that somebody must explain, each under an id that lasts.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::audit::heads::ChainId;
use crate::code::Code;
use crate::crypto::digest::{Digest, Hasher, ShortDigest};
use crate::finding::Severity;
use crate::kinds::packed_id::PackedId;
use crate::names::named_enum;
use crate::report::Source;

named_enum! {
    /// Where a fault stands. Earlier variants need attention sooner.
    #[non_exhaustive]
    pub enum FaultStatus {
        /// No earlier period had it.
        New = "new",
        /// An earlier period had it.
        Known = "known",
        /// The rest of its transaction may come in the next period.
        Pending = "pending",
        /// A supplied acceptance covers it.
        Accepted = "accepted",
    }
}

/// One thing that somebody must explain.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Fault {
    /// 32 hex digits, the same whatever the files' names, order or framing, and in later periods.
    pub id: String,
    /// The cause, as in its first finding.
    pub code: Code,
    /// An accepted or pending fault is a warning.
    pub severity: Severity,
    /// Where it stands.
    pub status: FaultStatus,
    /// What failed, the likely cause and what to do.
    pub message: String,
    /// The pointer of its first finding, unless only an earlier period had that.
    #[serde(skip)]
    pub path: String,
    /// Its transaction. Of an item that is not valid, this is only a claim, as are the chain and the time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub business_transaction_id: Option<String>,
    /// Its chain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chain: Option<ChainId>,
    /// The signed time of the item that shows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The items that it concerns in this input, or else where an earlier period first read them.
    pub sources: Vec<Source>,
    /// Who accepted it, and why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub acceptance: Option<Acceptance>,
}

/// A person's word that one fault has been accounted for. Nobody signs it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Acceptance {
    /// The fault's id.
    pub id: String,
    /// The person's name.
    pub by: String,
    /// Why it was accepted.
    pub reason: String,
    /// When, by the clock of whoever accepted it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
}

/// The digest of what makes a fault this one. States and acceptances hold these, so what goes into one never changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct FaultId(pub(crate) ShortDigest);

impl FaultId {
    pub(crate) fn of(cause: &str) -> FaultIdParts {
        FaultIdParts(Hasher::default()).text(cause)
    }

    /// The id of a control's exception starts alike, so that an audit knows an acceptance that is not meant for it.
    pub(crate) fn marked_as_of_control(mut self) -> Self {
        self.0.0[..2].copy_from_slice(&[0xcc, 0x00]);
        self
    }

    pub(crate) fn is_of_control(hex: &str) -> bool {
        hex.starts_with("cc00")
    }

    pub(crate) fn parse(hex: &str) -> Option<Self> {
        Some(Self(Digest::from_hex(&hex.repeat(2))?.short()))
    }
}

impl fmt::Display for FaultId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", u128::from_be_bytes(self.0.0))
    }
}

pub(crate) struct FaultIdParts(Hasher);

impl FaultIdParts {
    pub(crate) fn bytes(mut self, part: &[u8]) -> Self {
        self.0.update(&(part.len() as u64).to_be_bytes());
        self.0.update(part);
        self
    }

    pub(crate) fn text(self, part: &str) -> Self {
        self.bytes(part.as_bytes())
    }

    pub(crate) fn number(self, part: u64) -> Self {
        self.bytes(&part.to_be_bytes())
    }

    pub(crate) fn id(self, part: &PackedId) -> Self {
        self.text(&part.to_string())
    }

    pub(crate) fn chain(self, chain: &ChainId) -> Self {
        self.text(chain.kind.as_str()).text(&chain.name).text(chain.version.as_deref().unwrap_or_default())
    }

    /// In the order given.
    pub(crate) fn digests(self, parts: impl IntoIterator<Item = ShortDigest>) -> Self {
        parts.into_iter().fold(self, |parts, digest| parts.bytes(&digest.0))
    }

    pub(crate) fn finish(self) -> FaultId {
        FaultId(self.0.finish().short())
    }
}
