//! The report on one item, and the results of the anchor functions.

use counterfoil::{AnchorStatus, Coverage, Severity, Verdict};

use crate::mirror::{Mirror, mirror, remote_enums};
use crate::{CounterfoilError, Result};

remote_enums! {
    /// What a check concluded: `invalid` is altered or against the caller's rules, `unverifiable` is no telling.
    enum Verdict { Valid, Unverifiable, Invalid }
    /// How much a finding matters. Only an error changes the verdict.
    enum Severity { Error, Warning, Note }
    /// How much of a Trust Record its verified signatures cover: `full` takes version 3.
    enum Coverage { Full, Legacy }
    /// How a policy stands against its newest approval.
    enum AnchorStatus { NoApprovalRecord, SignatureInvalid, ContentMismatch, Verified }
}

mirror! {
    /// The result of verifying one item. Printed, it leaves the signed content out.
    #[uniffi::export(Display)]
    struct Report from counterfoil::Report {
        /// Whether the verdict is `valid`.
        valid: bool,
        /// Whether the stated hash equals a fresh one. True for a kind that states none.
        hash_valid: bool,
        /// Whether the single `signature` member verifies. Absent when a version 3 record has none.
        #[serde(skip_serializing_if = "Option::is_none")]
        legacy_signature_valid: Option<bool>,
        /// Whether the `signatures` array verifies. Absent when there is none.
        #[serde(skip_serializing_if = "Option::is_none")]
        hybrid_signatures_valid: Option<bool>,
        /// Constants of `Algorithm`, in the order checked.
        algorithms_checked: Vec<String>,
        /// The messages of the findings of severity `error`.
        errors: Vec<String>,
        verdict: Verdict,
        /// A constant of `Kind`.
        kind: String,
        /// The artifact's own id.
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<String>,
        findings: Vec<Finding>,
        /// JSON Pointers to the content that no verified signature covers.
        unsigned: Vec<String>,
        signers: Vec<Signer>,
        /// Whether ML-DSA-65 is among the signers.
        post_quantum: bool,
        /// What the evidence is about, on a valid report.
        #[serde(skip_serializing_if = "Option::is_none")]
        subject: Option<Subject>,
        /// Where in a file the item was read.
        #[serde(skip_serializing_if = "Option::is_none")]
        source: Option<Source>,
        /// What was signed, as canonical JSON, on a valid report.
        #[serde(skip)]
        signed_content: Option<String>,
        /// The pointer from a wrapper to the artifact. Empty for a bare one.
        #[serde(skip)]
        signed_root: String,
        /// The message that `requireValid` throws, if it does.
        #[serde(skip)]
        failure: Option<String> = |report| failure(report.require_valid()),
        /// Whether verified signatures cover the whole of a Trust Record. Absent for other kinds.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[uniffi(default)]
        coverage: Option<Coverage>,
        /// The ids of the people whose signatures on approvals verified. Findings say whether those approvals fit.
        #[uniffi(default)]
        approvers: Vec<String>,
    }

    /// One thing that a check found.
    struct Finding from counterfoil::Finding {
        /// A constant of `Code`.
        code: String,
        severity: Severity,
        /// A JSON Pointer into the item; empty for the whole item.
        path: String,
        message: String,
    }

    /// A key that verified a signature.
    struct Signer from counterfoil::results::Signer {
        /// It is not signed, so rely on the fingerprint.
        key_id: String,
        algorithm: String,
        fingerprint: String,
    }

    /// What valid evidence is about, from its signed content alone.
    struct Subject from counterfoil::Subject {
        #[serde(skip_serializing_if = "Option::is_none")]
        business_transaction_id: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        action: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        outcome: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        time: Option<String>,
    }

    /// Where an item was read: its line from 1, and its position in an array from 0.
    struct Source from counterfoil::results::Source {
        file: String,
        line: i64,
        #[serde(skip_serializing_if = "Option::is_none")]
        index: Option<i64>,
    }

    /// The Evidence Anchor that a Trust Record's content gives.
    struct EvidenceAnchor from counterfoil::results::EvidenceAnchor {
        policy_content_hash: Option<String>,
        governance_anchor_status: Option<String>,
        connector_evidence_hash: Option<String>,
        anchor_hash: String,
    }

    /// How a policy stands, and the approval that was consulted.
    struct GovernanceAnchor from counterfoil::results::GovernanceAnchor {
        status: AnchorStatus,
        approval_record_id: Option<String>,
    }
}

#[uniffi::export]
impl Report {
    /// The signed value at a JSON Pointer, as canonical JSON. Absent unless the report is valid and that is signed.
    fn get(&self, pointer: &str) -> Result<Option<String>> {
        let content = self.signed_content.as_deref();
        Ok(content.and_then(|content| counterfoil::binding::signed_value(content, &self.signed_root, pointer)))
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.to_json().unwrap_or_default())
    }
}

pub(crate) fn to_json(record: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(record).map_err(|fault| CounterfoilError::InvalidOption(fault.to_string()))
}

pub(crate) fn failure(required: Result<()>) -> Option<String> {
    required.err().map(|error| error.to_string())
}

macro_rules! report_methods {
    ($($report:ident),*) => {$(
        #[uniffi::export]
        impl $report {
            /// Throws unless the verdict is `valid`.
            fn require_valid(&self) -> Result<()> {
                match self.verdict {
                    Verdict::Valid => Ok(()),
                    _ => Err(counterfoil::Error::NotValid(self.failure.clone().unwrap_or_default())),
                }
            }

            /// The report as the command line prints it with `--json`.
            fn to_json(&self) -> Result<String> {
                $crate::report::to_json(self)
            }
        }
    )*};
}

pub(crate) use report_methods;

report_methods!(Report);
