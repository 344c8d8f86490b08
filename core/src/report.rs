//! One report for every kind of evidence.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::code::Code;
use crate::crypto::algorithm::Algorithm;
use crate::crypto::digest::Digest;
use crate::decision::reperform::Reperformed;
use crate::error::Error;
use crate::finding::{Finding, Verdict};
use crate::json::pointer::below;
use crate::json::value::Document;
use crate::names::named_enum;
use crate::time::Millis;

named_enum! {
    /// What a piece of evidence is. More kinds may be added.
    #[non_exhaustive]
    pub enum Kind {
        /// An Execution Trust Record of any generation.
        TrustRecord = "trust_record",
        /// An Execution Intent.
        ExecutionIntent = "execution_intent",
        /// A Refusal Record.
        RefusalRecord = "refusal_record",
        /// A caller or execution audit event.
        AuditEvent = "audit_event",
        /// A policy change approval record.
        PolicyApproval = "policy_approval",
        /// An orchestration export.
        OrchestrationExport = "orchestration_export",
        /// Of no known kind.
        Unknown = "unknown",
        /// What the gateway sent to an external connector.
        Release = "release",
        /// A receipt for a Trust Record.
        Receipt = "receipt",
        /// A signed execution authorization.
        Authorization = "authorization",
        /// A person's approval of one action.
        PersonApproval = "person_approval",
    }
}

named_enum! {
    /// How much of a Trust Record its verified signatures cover, in the words of Parmana's SDKs.
    pub enum Coverage {
        /// It is of version 3, and its `signatures` verify.
        Full = "full",
        /// Anything less.
        Legacy = "legacy",
    }
}

/// A key that verified a signature.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Signer {
    /// The id that the signature names. It is not signed, so rely on the fingerprint.
    pub key_id: String,
    /// The key's algorithm.
    pub algorithm: Algorithm,
    /// `sha256:` and the SHA-256 of the key's SPKI DER.
    pub fingerprint: String,
}

/// What valid evidence is about, from its signed content alone. A member is absent where the kind has none.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Subject {
    /// The transaction's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub business_transaction_id: Option<String>,
    /// The action asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    /// What the action was aimed at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The last execution's status, a refusal's decision or an audit event's type.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    /// The signed time, as the signer wrote it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
}

/// Where an item was read.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Source {
    /// The name of the input.
    pub file: String,
    /// The line on which the item starts, from 1.
    pub line: u64,
    /// The item's position in its array or list, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u64>,
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)?;
        self.index.map_or(Ok(()), |index| write!(formatter, "[{index}]"))
    }
}

/// The result of verifying one item. Serialized, it leaves the signed content out.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let verifier = Verifier::new(Keys::parse(read("keys.json"))?, Options::default())?;
/// let report = verifier.verify(read("trust-record.json"));
/// report.require_valid()?;
/// assert_eq!(report.get("/transaction/intent/parameters/amount").as_deref(), Some("1250.5"));
/// assert_eq!(report.get("/updatedAt"), None); // this generation does not sign it
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[must_use = "a report may say that the evidence is not valid"]
pub struct Report {
    /// Whether the verdict is `valid`.
    pub valid: bool,
    /// Whether the stated hash equals a fresh one. True for a kind that states none.
    pub hash_valid: bool,
    /// Whether the single `signature` member verifies. `None` when a version 3 record has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legacy_signature_valid: Option<bool>,
    /// Whether the `signatures` array verifies, even with one entry. `None` when there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hybrid_signatures_valid: Option<bool>,
    /// Of a Trust Record, valid or not: whether verified signatures cover the whole of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage>,
    /// The algorithms of the signatures for which a key was found, the single signature first.
    pub algorithms_checked: Vec<Algorithm>,
    /// The messages of the findings of severity `error`.
    pub errors: Vec<String>,
    /// What the findings add up to.
    pub verdict: Verdict,
    /// What the item is.
    pub kind: Kind,
    /// The artifact's own id. Audit events have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Everything found: the errors, then the rest, each in the order checked.
    pub findings: Vec<Finding>,
    /// JSON Pointers to the content that no verified signature covers. The empty pointer is the whole item.
    pub unsigned: Vec<String>,
    /// The keys that verified the artifact's own signatures. Those of inner evidence are not listed.
    pub signers: Vec<Signer>,
    /// The ids of the people whose signatures on approvals verified. Findings say whether those approvals fit.
    #[serde(default)]
    pub approvers: Vec<String>,
    /// Whether ML-DSA-65 is among the signers.
    pub post_quantum: bool,
    /// What the evidence is about, on a valid report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<Subject>,
    /// Where the item was read, when it came from an [`Input`](crate::Input).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// What was signed, as canonical JSON, on a valid report.
    #[serde(skip_serializing, default)]
    pub signed_content: Option<String>,
    /// The pointer from a wrapper to the artifact, such as `/intent`. Empty for a bare artifact or a row.
    #[serde(skip_serializing, default)]
    pub signed_root: String,
    /// The SHA-256 of the signed content, if the checks had to take it.
    #[serde(skip)]
    pub(crate) known_digest: ForAudit<Digest>,
    /// Absent for a kind that holds no decision, if its signatures fail, or if no policy was supplied.
    #[serde(skip)]
    pub(crate) reperformed: ForAudit<Reperformed>,
    /// Absent unless a key that signed it has a `compromisedFrom`.
    #[serde(skip)]
    pub(crate) exposure: ForAudit<Exposure<Self>>,
}

/// How an item stands to `leak`, the first time from which a key that signed it may have leaked.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Exposure<T> {
    /// `stamped` is the time by which a timestamp shows that it existed.
    Witnessed { leak: Millis, stamped: Option<Millis> },
    /// An audit may still find a witness.
    Unwitnessed { leak: Millis, if_witnessed: Box<T> },
}

/// What the checks leave for an audit. A report that is stored and read back has lost it, so all are equal.
#[derive(Debug, Clone)]
pub(crate) struct ForAudit<T>(pub(crate) Option<T>);

impl<T> Default for ForAudit<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Eq for ForAudit<T> {}

impl<T> PartialEq for ForAudit<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Report {
    /// The report on an item of which nothing has been verified.
    pub(crate) fn blank(kind: Kind) -> Self {
        Self {
            valid: false,
            hash_valid: false,
            legacy_signature_valid: Some(false),
            hybrid_signatures_valid: None,
            coverage: (kind == Kind::TrustRecord).then_some(Coverage::Legacy),
            algorithms_checked: Vec::new(),
            errors: Vec::new(),
            verdict: Verdict::Unverifiable,
            kind,
            id: None,
            findings: Vec::new(),
            unsigned: Vec::new(),
            signers: Vec::new(),
            approvers: Vec::new(),
            post_quantum: false,
            subject: None,
            source: None,
            signed_content: None,
            signed_root: String::new(),
            known_digest: ForAudit::default(),
            reperformed: ForAudit::default(),
            exposure: ForAudit::default(),
        }
    }

    /// The digest of a valid item's signed content, by which copies are known.
    #[cfg(feature = "audit")]
    pub(crate) fn content_digest(&self) -> Option<Digest> {
        self.signed_content.as_ref().and_then(|_| self.stated_digest())
    }

    /// The digest of what the item's signatures are meant to be over, whether or not they hold.
    pub(crate) fn stated_digest(&self) -> Option<Digest> {
        self.known_digest.0.or_else(|| self.signed_content.as_ref().map(Digest::of))
    }

    /// The report on an item that could not be checked at all.
    pub(crate) fn refused(kind: Kind, finding: Finding) -> Self {
        Self { findings: vec![finding], ..Self::blank(kind) }.concluded()
    }

    /// The report that stands in when a whole run met no evidence.
    pub fn nothing_verified() -> Self {
        let message = "no evidence was found, so nothing was verified. Check that the input is not empty.";
        Self::refused(Kind::Unknown, Finding::error(Code::NothingVerified, "", message))
    }

    /// Derives the verdict and all that depends on it. No other code sets `valid`.
    pub(crate) fn concluded(mut self) -> Self {
        if self.signers.is_empty() {
            self.unsigned = vec![String::new()];
            // A net under the checks: whatever they missed, nothing is valid without a verified signature.
            if !self.findings.iter().any(Finding::is_error) {
                self.findings.push(Finding::error(Code::Unsigned, "", "no signature was verified."));
            }
        }
        // Programs read the first finding as the cause.
        self.findings.sort_by_key(|finding| !finding.is_error());
        self.verdict = Verdict::of(&self.findings);
        self.valid = self.verdict == Verdict::Valid;
        self.errors = self.findings.iter().filter(|f| f.is_error()).map(|f| f.message.clone()).collect();
        self.post_quantum = self.signers.iter().any(|signer| signer.algorithm == Algorithm::MlDsa65);
        if !self.valid {
            self.subject = None;
            self.known_digest = ForAudit(self.stated_digest());
            self.signed_content = None;
        }
        self
    }

    /// The signed value at a JSON Pointer, as canonical JSON, so that no digit is lost.
    ///
    /// `None` when the report is not valid or nothing signed is there. In a wrapper, the pointer may start at the
    /// wrapper or at the artifact.
    pub fn get(&self, pointer: &str) -> Option<String> {
        signed_value(self.signed_content.as_deref()?, &self.signed_root, pointer)
    }

    /// An error unless the verdict is `valid`.
    pub fn require_valid(&self) -> Result<(), Error> {
        self.verdict.require_valid(&self.findings)
    }
}

/// [`Report::get`] for a report that has been taken apart into another language's types.
pub fn signed_value(signed_content: &str, signed_root: &str, pointer: &str) -> Option<String> {
    let document = Document::parse(signed_content, usize::MAX).ok()?;
    Some(document.root().pointer(below(pointer, signed_root).unwrap_or(pointer))?.to_text())
}
