//! What a reviewer brings to an export.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::limits::Limits;
use crate::trust::keys::{Keys, read_fingerprint};

/// How to verify an export.
///
/// ```
/// let mut options = counterfoil::ExportOptions::default();
/// options.earlier_root = Some(format!("4:{}", "ab".repeat(32)).parse()?);
/// options.limits.max_export_bytes = 64 << 20;
/// # Ok::<(), counterfoil::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ExportOptions {
    /// The fingerprint that the sealing key must have, obtained apart from the export and the key.
    pub fingerprint: Option<String>,
    /// A root kept from an earlier export, which this one must continue.
    pub earlier_root: Option<EarlierRoot>,
    /// Bounds on size and depth.
    pub limits: Limits,
}

/// The `through_revision` and `chain_root` of an export verified earlier. As text it is `REVISION:HASH`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EarlierRoot {
    /// The last revision of the earlier export.
    pub revision: u64,
    /// Its chain root: 64 hex digits.
    pub hash: String,
}

impl EarlierRoot {
    fn read(&self) -> Result<(u64, Digest), Error> {
        let hash = Digest::from_hex(&self.hash.to_ascii_lowercase()).filter(|_| self.revision > 0);
        hash.map(|hash| (self.revision, hash)).ok_or_else(unusable_root)
    }
}

impl FromStr for EarlierRoot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (revision, hash) = text.split_once(':').ok_or_else(unusable_root)?;
        let root = Self { revision: revision.parse().map_err(|_| unusable_root())?, hash: hash.to_owned() };
        root.read().map(|_| root)
    }
}

fn unusable_root() -> Error {
    let message = "an earlier root is a revision of 1 or more and a hash of 64 hex digits: the `through_revision` \
                   and `chain_root` of an earlier result";
    Error::InvalidOption(message.into())
}

/// The reviewer's arguments, checked and ready for use.
pub(super) struct ExportRequest<'a> {
    pub(super) keys: &'a Keys,
    /// The fingerprint of the only one of `keys` that may have sealed the export.
    pub(super) pin: Option<String>,
    pub(super) application_id: &'a str,
    pub(super) orchestration_id: &'a str,
    pub(super) earlier_root: Option<(u64, Digest)>,
    pub(super) limits: Limits,
}

impl<'a> ExportRequest<'a> {
    pub(super) fn new(
        keys: &'a Keys,
        application_id: &'a str,
        orchestration_id: &'a str,
        options: &ExportOptions,
    ) -> Result<Self, Error> {
        let pin = options.fingerprint.as_deref().map(read_fingerprint).transpose()?;
        if pin.as_ref().is_some_and(|pin| keys.entries().all(|(_, key)| key.fingerprint != *pin)) {
            return Err(Error::InvalidKey("the supplied key matches no pinned fingerprint".into()));
        }
        require_scope(application_id, orchestration_id)?;
        let earlier_root = options.earlier_root.as_ref().map(EarlierRoot::read).transpose()?;
        Ok(Self { keys, pin, application_id, orchestration_id, earlier_root, limits: options.limits })
    }
}

/// An error unless both ids are UUIDs, in any letter case.
pub(crate) fn require_scope(application_id: &str, orchestration_id: &str) -> Result<(), Error> {
    for (name, id) in [("application", application_id), ("orchestration", orchestration_id)] {
        let is_hex = id.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit());
        if !is_hex || !id.split('-').map(str::len).eq([8, 4, 4, 4, 12]) {
            return Err(Error::InvalidOption(format!("the {name} id {id:?} is not a UUID of 8-4-4-4-12 hex digits")));
        }
    }
    Ok(())
}
