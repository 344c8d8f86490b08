//! The newest entry of each chain, kept outside the database between audits.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::json::string::quoted;
use crate::json::text::decode_text;
use crate::json::value::POSITIONS;
use crate::names::named_enum;

const FORMAT: &str = "counterfoil-heads/1";

named_enum! {
    /// What a chain belongs to.
    #[non_exhaustive]
    pub enum ChainKind {
        /// One caller's audit events.
        Caller = "caller",
        /// The execution audit events of one authorization.
        Authorization = "authorization",
        /// The approvals of one version of a policy.
        Policy = "policy",
        /// The public approval log.
        ApprovalLog = "approval_log",
    }
}

/// Which chain.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ChainId {
    /// What it belongs to.
    pub kind: ChainKind,
    /// The caller id, authorization id or policy name. Empty for the approval log.
    pub name: String,
    /// A policy's version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
}

impl ChainId {
    pub(crate) fn new(kind: ChainKind, name: impl ToString) -> Self {
        Self { kind, name: name.to_string(), version: None }
    }

    pub(crate) fn of_policy(name: &str, version: &str) -> Self {
        Self { version: Some(version.to_owned()), ..Self::new(ChainKind::Policy, name) }
    }
}

impl fmt::Display for ChainId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, &self.version) {
            (ChainKind::ApprovalLog, _) => formatter.write_str("the approval log"),
            (kind, Some(version)) => write!(formatter, "{kind} {} version {}", quoted(&self.name), quoted(version)),
            (kind, None) => write!(formatter, "{kind} {}", quoted(&self.name)),
        }
    }
}

/// The newest entry of one chain.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Head {
    /// Which chain.
    #[serde(flatten)]
    pub id: ChainId,
    /// The entry's position.
    pub position: u64,
    /// The hash by which its successor links to it.
    pub hash: String,
}

impl Head {
    pub(crate) fn position_and_hash(&self) -> Option<(u64, Digest)> {
        Some((self.position, Digest::from_hex(&self.hash)?))
    }
}

/// The heads of all chains, as a passing audit gives them. Keep them where the database's operator cannot write.
///
/// ```
/// let heads = counterfoil::Heads::parse(r#"{"format": "counterfoil-heads/1", "chains": []}"#)?;
/// assert_eq!(counterfoil::Heads::parse(heads.to_json())?, heads);
/// # Ok::<(), counterfoil::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "Unchecked")]
pub struct Heads {
    format: String,
    /// Sorted, each chain once.
    chains: Vec<Head>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Unchecked {
    format: String,
    chains: Vec<Head>,
}

impl TryFrom<Unchecked> for Heads {
    type Error = String;

    fn try_from(Unchecked { format, chains }: Unchecked) -> Result<Self, String> {
        let heads = Self::new(chains);
        let is_sound = |head: &Head| POSITIONS.contains(&head.position) && Digest::from_hex(&head.hash).is_some();
        if format != FORMAT {
            Err(format!("their format is {}, and this version reads {FORMAT}", quoted(&format)))
        } else if !heads.chains.iter().all(is_sound) {
            Err("each needs a position of 1 or more, and a hash of 64 lowercase hex digits".into())
        } else if !heads.chains.is_sorted_by(|one, next| one.id < next.id) {
            Err("a chain is listed twice".into())
        } else {
            Ok(heads)
        }
    }
}

impl Heads {
    pub(crate) fn new(mut chains: Vec<Head>) -> Self {
        chains.sort_by(|one, other| one.id.cmp(&other.id));
        Self { format: FORMAT.to_owned(), chains }
    }

    /// Reads what [`Heads::to_json`] wrote.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let unusable = |fault: String| Error::InvalidOption(format!("the saved heads cannot be used: {fault}"));
        let text = decode_text(json.as_ref(), usize::MAX).map_err(|fault| unusable(fault.message))?;
        serde_json::from_str(&text).map_err(|fault| unusable(fault.to_string()))
    }

    /// The versioned file to keep, one chain a line.
    pub fn to_json(&self) -> String {
        let mut text = format!(r#"{{"format":"{FORMAT}","chains":["#);
        for (index, head) in self.chains.iter().enumerate() {
            text += if index == 0 { "\n" } else { ",\n" };
            // Strings and numbers always serialize.
            text += &serde_json::to_string(head).unwrap_or_default();
        }
        text + "\n]}\n"
    }

    /// The name and version of the saved form: `counterfoil-heads/1`.
    pub fn format(&self) -> &str {
        &self.format
    }

    /// Every chain's head, in order of kind and name.
    pub fn chains(&self) -> &[Head] {
        &self.chains
    }

    /// An error if saving these heads over `saved` would move a chain back, or onto another entry at the same position.
    /// Either would forget the entry that shows a later removal.
    pub fn require_no_rollback(&self, saved: &Self) -> Result<(), Error> {
        for old in &saved.chains {
            let Some(new) = self.get(&old.id) else { continue };
            let (chain, from, to) = (&old.id, old.position, new.position);
            if to < from {
                return Err(Error::InvalidOption(format!("{chain} would move back from position {from} to {to}")));
            }
            if to == from && new.hash != old.hash {
                return Err(Error::InvalidOption(format!("{chain} would get another entry at position {from}")));
            }
        }
        Ok(())
    }

    fn get(&self, id: &ChainId) -> Option<&Head> {
        self.chains.get(self.chains.binary_search_by(|head| head.id.cmp(id)).ok()?)
    }
}
