//! The little that an audit keeps of an item: ids, times and digests. Each kind's file says how to read them.
#![cfg_attr(not(feature = "audit"), expect(dead_code))]

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::crypto::digest::{Digest, ShortDigest};
use crate::json::value::Value;
use crate::kinds::intent_state::{IntentState, IntentStatus, Resolution};
use crate::kinds::packed_id::PackedId;
use crate::kinds::shared_terms::{Binding, MemberHash, Terms};
use crate::time::{self, Millis};

/// What an item says. Of one that is not valid, it is only a claim.
#[expect(
    clippy::large_enum_variant,
    reason = "one is alive for each item in flight, and a box would cost an allocation"
)]
#[derive(Serialize, Deserialize)]
pub(crate) enum Facts {
    /// With what the record says about its policy's approval.
    Transaction(TransactionItem, Option<PolicyAnchor>),
    /// With the name of its action, if it looks like one of the gateway's own lookups.
    ExecutionEvent(ExecutionEvent, ChainPlace, Option<String>),
    CallerEvent {
        caller: String,
        place: ChainPlace,
        time: Option<Millis>,
        row_id: Option<u64>,
    },
    PolicyApproval(Box<ApprovalFacts>, Option<LogLine>),
    /// A person's approval by itself, which only its nonce ties to a transaction.
    PersonApproval {
        nonce: Option<ShortDigest>,
        time: Option<Millis>,
    },
    /// It names no transaction and is in no chain, so an audit can only count it.
    Unconnected,
}

/// What the gateway signs about one transaction, outside any chain.
#[derive(Serialize, Deserialize)]
pub(crate) struct TransactionItem {
    pub(crate) transaction: PackedId,
    pub(crate) time: Option<Millis>,
    pub(crate) body: ItemBody,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ItemBody {
    Record(RecordFacts),
    Intent(IntentFacts),
    Refusal,
    /// With the authorization that it names.
    Attestation(Attestation, Option<PackedId>),
    /// What a Trust Record claims whose own signatures fail. It proves nothing, and only keeps its fault from hiding others.
    InvalidRecord(RecordFacts),
}

/// What is compared with a transaction's intent or Trust Record, and never stands in for one. States keep it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Attestation {
    Release(Binding),
    Authorization(Binding),
    Receipt { record_hash: ShortDigest },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RecordFacts {
    pub(crate) authorization: Option<PackedId>,
    pub(crate) authorized_at: Option<Millis>,
    pub(crate) terms: Terms,
    pub(crate) record_id: MemberHash,
    /// Stays the same when signatures are stripped.
    pub(crate) identity: ShortDigest,
    /// Its `trustRecordHash`, if that is not its identity.
    pub(crate) other_hash: Option<ShortDigest>,
    /// Falls when signatures are stripped.
    pub(crate) strength: u8,
    pub(crate) nonce: Option<ShortDigest>,
    /// Those of the people's approvals that its policy read, or may have read.
    pub(crate) approval_nonces: Box<[ShortDigest]>,
    /// Its policy was supplied, so those approvals were surely used.
    pub(crate) had_policy: bool,
    /// Which of an audit's anchors it has. The audit fills this in.
    pub(crate) anchor: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct IntentFacts {
    pub(crate) authorization: Option<PackedId>,
    pub(crate) terms: Terms,
    pub(crate) state: Option<IntentState>,
    pub(crate) resolution: Option<Resolution>,
    /// The Trust Record that the status names.
    pub(crate) named_record: MemberHash,
    /// Any copy was ever FINALIZED. A later status does not take that back.
    pub(crate) was_finalized: bool,
    /// For listing an intent that is not finalized. No state keeps it.
    pub(crate) text: Option<Box<IntentText>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct IntentText {
    pub(crate) action: Option<String>,
    pub(crate) target: Option<String>,
    pub(crate) created_at: Option<String>,
    #[serde(with = "as_json")]
    pub(crate) status: Option<IntentStatus>,
}

/// Where an event says that it stands in its chain.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum ChainPlace {
    Unchained,
    At {
        position: u64,
        previous: Option<ShortDigest>,
    },
    /// Its position is not a whole number from 1.
    Unreadable,
}

/// What an execution event says.
#[derive(Serialize, Deserialize)]
pub(crate) struct ExecutionEvent {
    pub(crate) authorization: PackedId,
    pub(crate) transaction: Option<PackedId>,
    pub(crate) session: SessionId,
    pub(crate) stage: Stage,
    pub(crate) time: Option<Millis>,
    /// No state keeps it.
    pub(crate) action: MemberHash,
}

/// How the gateway ends the transaction id of a session in which it looks a fact up, before it decides.
const LOOKUP_SUFFIX: &str = ":state-verify";

pub(crate) fn is_named_as_lookup(transaction: &PackedId) -> bool {
    matches!(transaction, PackedId::Text(id) if id.ends_with(LOOKUP_SUFFIX))
}

/// The start of the digest of a session's id: enough to tell the sessions of one authorization apart.
pub(crate) type SessionId = [u8; 8];

/// Later variants say more about how a session ended. States keep it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Stage {
    Other,
    Began,
    Rejected,
    Completed,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ApprovalFacts {
    pub(crate) policy_name: String,
    pub(crate) policy_version: String,
    pub(crate) id: Option<String>,
    /// An unreadable time counts as the newest, so that it cannot hide an approval.
    #[serde(with = "as_text")]
    pub(crate) time: Timestamp,
    /// The table's unsigned tie-break.
    pub(crate) sequence: Option<u64>,
    /// What a successor may link to. The hash includes the unsigned `signedAt`, so copies can differ in it.
    pub(crate) link_hashes: Vec<Digest>,
    pub(crate) previous: Option<Digest>,
    pub(crate) approved_content: Option<Digest>,
}

/// A line of the public approval log, which nobody signs.
#[derive(Serialize, Deserialize)]
pub(crate) struct LogLine {
    pub(crate) position: u64,
    pub(crate) hash: Digest,
    pub(crate) previous: Option<ShortDigest>,
}

/// What a Trust Record says about the approval of its policy. States keep it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct PolicyAnchor {
    pub(crate) policy_name: String,
    pub(crate) policy_version: String,
    pub(crate) content: Option<Digest>,
    pub(crate) status: Option<String>,
    pub(crate) approval_id: Option<String>,
}

impl TransactionItem {
    pub(crate) fn authorization(&self) -> Option<&PackedId> {
        match &self.body {
            ItemBody::Record(record) | ItemBody::InvalidRecord(record) => record.authorization.as_ref(),
            ItemBody::Intent(intent) => intent.authorization.as_ref(),
            ItemBody::Attestation(_, authorization) => authorization.as_ref(),
            ItemBody::Refusal => None,
        }
    }

    pub(crate) fn terms(&self) -> Option<&Terms> {
        match &self.body {
            ItemBody::Record(record) | ItemBody::InvalidRecord(record) => Some(&record.terms),
            ItemBody::Intent(intent) => Some(&intent.terms),
            ItemBody::Refusal | ItemBody::Attestation(..) => None,
        }
    }
}

impl RecordFacts {
    /// An old record only names its authorization.
    pub(crate) fn has_signed_authorization(&self) -> bool {
        self.terms.digest.is_some()
    }
}

impl Facts {
    pub(crate) fn time(&self) -> Option<Millis> {
        match self {
            Self::Transaction(TransactionItem { time, .. }, _)
            | Self::ExecutionEvent(ExecutionEvent { time, .. }, ..)
            | Self::CallerEvent { time, .. }
            | Self::PersonApproval { time, .. } => *time,
            Self::PolicyApproval(approval, _) => {
                (approval.time != Timestamp::MAX).then(|| approval.time.as_millisecond())
            }
            Self::Unconnected => None,
        }
    }

    /// A caller's event names none, since a caller chooses the id in it.
    pub(crate) fn transaction(&self) -> Option<&PackedId> {
        match self {
            Self::Transaction(item, _) => Some(&item.transaction),
            Self::ExecutionEvent(event, ..) => event.transaction.as_ref(),
            Self::CallerEvent { .. } | Self::PolicyApproval(..) | Self::PersonApproval { .. } | Self::Unconnected => {
                None
            }
        }
    }

    pub(crate) fn attestation(artifact: Value<'_>, time: Option<Millis>, says: Attestation) -> Self {
        let Some(transaction) = id_at(artifact, "/businessTransactionId") else { return Self::Unconnected };
        Self::Transaction(
            TransactionItem {
                transaction,
                time,
                body: ItemBody::Attestation(says, id_at(artifact, "/authorizationId")),
            },
            None,
        )
    }

    /// Those of an artifact that has `businessTransactionId` and `createdAt`.
    pub(crate) fn of_transaction(artifact: Value<'_>, body: ItemBody, anchor: Option<PolicyAnchor>) -> Self {
        let Some(transaction) = id_at(artifact, "/businessTransactionId") else { return Self::Unconnected };
        Self::Transaction(TransactionItem { transaction, time: time_at(artifact, "/createdAt"), body }, anchor)
    }
}

/// The name and version of the policy that decided an item's transaction.
pub(crate) type PolicyUsed = [MemberHash; 2];

pub(crate) fn policy_used(name: &str, version: &str) -> PolicyUsed {
    [name, version].map(MemberHash::of)
}

/// Of an artifact that names a transaction.
pub(crate) fn policy_used_by(artifact: Value<'_>) -> Option<PolicyUsed> {
    let (name, version) = match artifact.pointer("/transaction/policy").or_else(|| artifact.pointer("/decision/policy"))
    {
        Some(policy) => (policy.text("name"), policy.text("version")),
        None => (artifact.text("policyName"), artifact.text("policyVersion")),
    };
    Some(policy_used(&name?, &version?))
}

pub(crate) fn id_at(artifact: Value<'_>, pointer: &str) -> Option<PackedId> {
    Some(PackedId::new(&artifact.pointer(pointer)?.as_str()?))
}

pub(crate) fn time_at(artifact: Value<'_>, pointer: &str) -> Option<Millis> {
    time::parse_millis(&artifact.pointer(pointer)?.as_str()?)
}

/// A stated link. One that is not a hash becomes a digest that no entry has.
pub(crate) fn stated_hash(link: Option<Value<'_>>) -> Option<Digest> {
    let link = link.filter(|link| !link.is_null())?;
    Some(link.as_str().and_then(|hex| Digest::from_hex(&hex)).unwrap_or(Digest([0; 32])))
}

/// For a member whose serde form needs a format that describes itself, as that of a part does not.
mod as_json {
    use serde::de::{DeserializeOwned, Error as _};
    use serde::ser::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::to_string(value).map_err(S::Error::custom)?.serialize(serializer)
    }

    pub(super) fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

mod as_text {
    use jiff::Timestamp;
    use serde::de::Error as _;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(time: &Timestamp, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&time.to_string())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Timestamp, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
