//! The little that an audit keeps of an item: ids, times and digests. Each kind's file says how to read them.
#![cfg_attr(not(feature = "audit"), expect(dead_code))]

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::crypto::digest::{Digest, Hasher, ShortDigest};
use crate::json::value::Value;
use crate::kinds::intent_state::{IntentState, IntentStatus, Resolution};
use crate::kinds::packed_id::PackedId;
use crate::time::{self, Millis};

/// What an item says. Of one that is not valid, it is only a claim.
#[expect(
    clippy::large_enum_variant,
    reason = "one is alive for each item in flight, and a box would cost an allocation"
)]
pub(crate) enum Facts {
    /// With what the record says about its policy's approval.
    Statement(Statement, Option<PolicyAnchor>),
    ExecutionEvent(Happening, ChainPlace),
    CallerEvent {
        caller: String,
        place: ChainPlace,
        time: Option<Millis>,
        row_id: Option<u64>,
    },
    PolicyApproval(Box<ApprovalFacts>, Option<LogLine>),
    /// It names no transaction and is in no chain, so an audit can only count it.
    Unconnected,
}

/// A Trust Record, intent or refusal: what the gateway signs once for a transaction.
pub(crate) struct Statement {
    pub(crate) transaction: PackedId,
    pub(crate) time: Option<Millis>,
    pub(crate) body: StatementBody,
}

pub(crate) enum StatementBody {
    Record(RecordFacts),
    Intent(IntentFacts),
    Refusal,
}

pub(crate) struct RecordFacts {
    pub(crate) authorization: Option<PackedId>,
    pub(crate) authorized_at: Option<Millis>,
    pub(crate) terms: Terms,
    pub(crate) record_id: Hint,
    /// Stays the same when signatures are stripped.
    pub(crate) identity: ShortDigest,
    /// Falls when signatures are stripped.
    pub(crate) strength: u8,
    pub(crate) nonce: Option<ShortDigest>,
    /// Those of the approvals that people signed.
    pub(crate) approval_nonces: Box<[ShortDigest]>,
    /// Which of an audit's anchors it has. The audit fills this in.
    pub(crate) anchor: Option<u32>,
}

pub(crate) struct IntentFacts {
    pub(crate) authorization: Option<PackedId>,
    pub(crate) terms: Terms,
    pub(crate) state: Option<IntentState>,
    pub(crate) resolution: Option<Resolution>,
    /// The Trust Record that the status names.
    pub(crate) named_record: Hint,
    /// Any copy was ever FINALIZED. A later status does not take that back.
    pub(crate) was_finalized: bool,
    /// For listing an intent that is not finalized. No state keeps it.
    pub(crate) text: Option<Box<IntentText>>,
}

#[derive(Clone, Default)]
pub(crate) struct IntentText {
    pub(crate) action: Option<String>,
    pub(crate) target: Option<String>,
    pub(crate) created_at: Option<String>,
    pub(crate) status: Option<IntentStatus>,
}

/// Where an event says that it stands in its chain.
#[derive(Clone, Copy)]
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
pub(crate) struct Happening {
    pub(crate) authorization: PackedId,
    pub(crate) transaction: Option<PackedId>,
    pub(crate) session: SessionId,
    pub(crate) stage: Stage,
    pub(crate) time: Option<Millis>,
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

pub(crate) struct ApprovalFacts {
    pub(crate) policy_name: String,
    pub(crate) policy_version: String,
    pub(crate) id: Option<String>,
    /// An unreadable time counts as the newest, so that it cannot hide an approval.
    pub(crate) time: Timestamp,
    /// The table's unsigned tie-break.
    pub(crate) sequence: Option<u64>,
    /// What a successor may link to. The hash includes the unsigned `signedAt`, so copies can differ in it.
    pub(crate) link_hashes: Vec<Digest>,
    pub(crate) previous: Option<Digest>,
    pub(crate) approved_content: Option<Digest>,
}

/// A line of the public approval log, which nobody signs.
pub(crate) struct LogLine {
    pub(crate) position: u64,
    pub(crate) hash: Digest,
    pub(crate) previous: Option<ShortDigest>,
}

/// What a Trust Record says about the approval of its policy.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct PolicyAnchor {
    pub(crate) policy_name: String,
    pub(crate) policy_version: String,
    pub(crate) content: Option<Digest>,
    pub(crate) status: Option<String>,
    pub(crate) approval_id: Option<String>,
}

/// 32 bits of a value: enough to name the member in which two signed items differ. States keep these.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hint([u8; 4]);

impl Hint {
    /// The item cannot say, so nothing differs from it.
    pub(crate) const UNKNOWN: Self = Self([0; 4]);
    /// Copies say different things, so everything differs from it.
    pub(crate) const CONFLICTING: Self = Self(1_u32.to_le_bytes());

    /// FNV-1a of the canonical text, kept clear of the two values above.
    pub(crate) fn of(text: &str) -> Self {
        let hash = text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        Self(hash.max(2).to_le_bytes())
    }

    pub(crate) fn differs_from(self, other: Self) -> bool {
        self != other && self != Self::UNKNOWN && other != Self::UNKNOWN
    }
}

/// The members that link an intent to its Trust Record, under the intent's names for them.
pub(crate) const SHARED_MEMBERS: [&str; 11] = [
    "action",
    "target",
    "decisionId",
    "authorizationId",
    "policyName",
    "policyVersion",
    "policyContentHash",
    "signalsHash",
    "businessTransactionHash",
    "submittedBy",
    "grantedCapability",
];

/// All that an intent and its Trust Record share.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// `None` for a record without an authorization, which cannot say them all.
    pub(crate) digest: Option<ShortDigest>,
    pub(crate) hints: [Hint; SHARED_MEMBERS.len()],
}

impl Terms {
    /// From an item that says every member, if only by its absence.
    pub(crate) fn whole<'a>(member: impl Fn(&str) -> Option<Value<'a>>) -> Self {
        let mut hasher = Hasher::default();
        let hints = SHARED_MEMBERS.map(|name| {
            let text = member(name).map(Value::to_text).unwrap_or_default();
            hasher.update(text.as_bytes());
            hasher.update(b"\n");
            Hint::of(&text)
        });
        Self { digest: Some(hasher.finish().short()), hints }
    }

    pub(crate) fn partial<'a>(member: impl Fn(&str) -> Option<Value<'a>>) -> Self {
        let hint = |name| member(name).map_or(Hint::UNKNOWN, |value| Hint::of(&value.to_text()));
        Self { digest: None, hints: SHARED_MEMBERS.map(hint) }
    }

    /// `None` if they agree, and else the members that are known to differ.
    pub(crate) fn differences(&self, other: &Self) -> Option<Vec<&'static str>> {
        let differs = |&index: &usize| self.hints[index].differs_from(other.hints[index]);
        let names: Vec<_> = (0..SHARED_MEMBERS.len()).filter(differs).map(|index| SHARED_MEMBERS[index]).collect();
        let digests_differ = self.digest.zip(other.digest).is_some_and(|(one, other)| one != other);
        (digests_differ || !names.is_empty()).then_some(names)
    }
}

impl Statement {
    pub(crate) fn authorization(&self) -> Option<&PackedId> {
        match &self.body {
            StatementBody::Record(record) => record.authorization.as_ref(),
            StatementBody::Intent(intent) => intent.authorization.as_ref(),
            StatementBody::Refusal => None,
        }
    }

    pub(crate) fn terms(&self) -> Option<&Terms> {
        match &self.body {
            StatementBody::Record(record) => Some(&record.terms),
            StatementBody::Intent(intent) => Some(&intent.terms),
            StatementBody::Refusal => None,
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
            Self::Statement(Statement { time, .. }, _)
            | Self::ExecutionEvent(Happening { time, .. }, _)
            | Self::CallerEvent { time, .. } => *time,
            Self::PolicyApproval(approval, _) => {
                (approval.time != Timestamp::MAX).then(|| approval.time.as_millisecond())
            }
            Self::Unconnected => None,
        }
    }

    /// Those of an artifact that has `businessTransactionId` and `createdAt`.
    pub(crate) fn statement(artifact: Value<'_>, body: StatementBody, anchor: Option<PolicyAnchor>) -> Self {
        let Some(transaction) = id_at(artifact, "/businessTransactionId") else { return Self::Unconnected };
        Self::Statement(Statement { transaction, time: time_at(artifact, "/createdAt"), body }, anchor)
    }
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
