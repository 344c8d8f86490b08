//! Digests of what several items of one transaction all say, by which an audit compares them.
#![cfg_attr(not(feature = "audit"), expect(dead_code))]

use serde::{Deserialize, Serialize};

use crate::crypto::digest::{Digest, Hasher, ShortDigest};
use crate::json::value::Value;

/// 32 bits of a value: enough to name the member in which two signed items differ. States keep these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct MemberHash([u8; 4]);

impl MemberHash {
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
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// `None` for a record without an authorization, which cannot say them all.
    pub(crate) digest: Option<ShortDigest>,
    /// The part that a release also says. It is there when `digest` is.
    pub(crate) binding: Option<Binding>,
    pub(crate) member_hashes: [MemberHash; SHARED_MEMBERS.len()],
}

impl Terms {
    /// From an item that says every member, if only by its absence.
    pub(crate) fn whole<'a>(member: impl Fn(&str) -> Option<Value<'a>>) -> Self {
        let mut hasher = Hasher::default();
        let member_hashes = SHARED_MEMBERS.map(|name| {
            let text = member(name).map(Value::to_text).unwrap_or_default();
            hasher.update(text.as_bytes());
            hasher.update(b"\n");
            MemberHash::of(&text)
        });
        Self { digest: Some(hasher.finish().short()), binding: Some(Binding::of(member)), member_hashes }
    }

    pub(crate) fn partial<'a>(member: impl Fn(&str) -> Option<Value<'a>>) -> Self {
        let member_hash = |name| member(name).map_or(MemberHash::UNKNOWN, |value| MemberHash::of(&value.to_text()));
        Self { digest: None, binding: None, member_hashes: SHARED_MEMBERS.map(member_hash) }
    }

    pub(crate) fn action(&self) -> MemberHash {
        self.member_hashes[0]
    }

    /// `None` if they agree, and else the members that are known to differ.
    pub(crate) fn differences(&self, other: &Self) -> Option<Vec<&'static str>> {
        let differs = |&index: &usize| self.member_hashes[index].differs_from(other.member_hashes[index]);
        let names: Vec<_> = (0..SHARED_MEMBERS.len()).filter(differs).map(|index| SHARED_MEMBERS[index]).collect();
        let digests_differ = self.digest.zip(other.digest).is_some_and(|(one, other)| one != other);
        (digests_differ || !names.is_empty()).then_some(names)
    }
}

/// What was authorized, as a release, an authorization, an intent and a Trust Record all say it. States keep it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Binding {
    digest: ShortDigest,
    /// Apart, because a release may leave it out.
    policy_content: MemberHash,
}

impl Binding {
    /// `names` are the authorization's id, and the policy's name and version.
    pub(crate) fn new(names: [Option<Value<'_>>; 3], content_hash: &str, policy_content: Option<Value<'_>>) -> Self {
        let names = names.map(|name| name.map(Value::to_text).unwrap_or_default());
        Self {
            digest: Digest::of(format!("{}\n{content_hash}", names.join("\n"))).short(),
            policy_content: policy_content
                .and_then(Value::as_str)
                .map_or(MemberHash::UNKNOWN, |hash| MemberHash::of(&hash)),
        }
    }

    /// From members that have an authorization's names.
    pub(crate) fn of<'a>(member: impl Fn(&str) -> Option<Value<'a>>) -> Self {
        let content_hash = member("businessTransactionHash").and_then(Value::as_str).unwrap_or_default();
        Self::new(
            ["authorizationId", "policyName", "policyVersion"].map(&member),
            &content_hash,
            member("policyContentHash"),
        )
    }

    pub(crate) fn differs_from(self, other: Self) -> bool {
        self.digest != other.digest || self.policy_content.differs_from(other.policy_content)
    }
}
