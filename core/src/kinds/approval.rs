//! Policy change approval records, and the lines of the public approval log.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::check::artifact::Artifact;
use crate::check::checker::Checker;
use crate::check::layout::{Layout, View};
use crate::code::Code;
use crate::crypto::digest::Digest;
use crate::error::Error;
use crate::finding::Severity;
use crate::json::canonical::canonicalize;
use crate::json::value::Value;
use crate::json::write::Object;
use crate::kinds::account::Account;
use crate::kinds::description::{Description, Wrapping};
use crate::kinds::facts::{ApprovalFacts, Facts, LogLine, stated_hash};
use crate::kinds::person_approval::person_of;
use crate::kinds::table::Type::{Json, Text, Time};
use crate::kinds::table::{Table, needed, optional};
use crate::names::named_enum;
use crate::report::{Kind, Subject};
use crate::time;

pub(crate) const DESCRIPTION: Description = Description {
    kind: Kind::PolicyApproval,
    called: "policy approval",
    fits: |object| LAYOUT.fits(object),
    wrapping: Wrapping::Sometimes("/record"),
    tables: TABLES,
    check,
    has_hybrid_form: false,
    other_readings: |_| Vec::new(),
    spoiled_by: |_, _| None,
    facts: |artifact, _| facts(artifact),
    account: |_, _| Account::default(),
    does_not_prove: "that an approval is the newest, or who held the approver's credential",
};

pub(crate) const LAYOUT: Layout = Layout {
    kind: Kind::PolicyApproval,
    marks: ["policyChangeApprovalRecordId", "pendingPolicyChangeId", "contentHashAfter"],
    required: &["policyChangeApprovalRecordId", "policyName", "policyVersion", "approvedAt", "contentHashAfter"],
    id: "policyChangeApprovalRecordId",
    time: "approvedAt",
    hash: None,
    view: View::Only(&[
        "policyChangeApprovalRecordId",
        "pendingPolicyChangeId",
        "policyName",
        "policyVersion",
        "proposedBy",
        "approvedBy",
        "proposedAt",
        "approvedAt",
        "contentHashBefore",
        "contentHashAfter",
        "previousRecordHash",
    ]),
};

const TABLES: &[Table] = &[Table {
    name: "policy_change_approval_records",
    marks: &["policy_change_approval_record_id", "content_hash_after"],
    columns: &[
        needed("policy_change_approval_record_id", "/policyChangeApprovalRecordId", Text),
        needed("pending_policy_change_id", "/pendingPolicyChangeId", Text),
        needed("policy_name", "/policyName", Text),
        needed("policy_version", "/policyVersion", Text),
        needed("proposed_by", "/proposedBy", Text),
        needed("approved_by", "/approvedBy", Text),
        needed("proposed_at", "/proposedAt", Time),
        needed("approved_at", "/approvedAt", Time),
        optional("content_hash_before", "/contentHashBefore", Text),
        needed("content_hash_after", "/contentHashAfter", Text),
        optional("previous_record_hash", "/previousRecordHash", Text),
        needed("signature_json", "/signature", Json),
    ],
}];

/// The path of a finding about who approved.
pub(crate) const APPROVER: &str = "/approvedBy";

/// What a log line's `entryHash` is over. No one signs it.
pub(crate) const LOG_LINE: View = View::Only(&["seq", "prevEntryHash", "record"]);

named_enum! {
    /// How a policy stands against its newest approval. The first that applies is given.
    pub enum AnchorStatus {
        /// No approval names the policy and version.
        NoApprovalRecord = "NO_APPROVAL_RECORD",
        /// The newest approval does not verify.
        SignatureInvalid = "SIGNATURE_INVALID",
        /// The newest approval is of other content.
        ContentMismatch = "CONTENT_MISMATCH",
        /// The newest approval verifies, and is of this content.
        Verified = "VERIFIED",
    }
}

/// The result of [`resolve_governance_anchor`](crate::resolve_governance_anchor), as a Trust Record holds it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GovernanceAnchor {
    /// How the policy stands.
    pub status: AnchorStatus,
    /// The approval that was consulted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval_record_id: Option<String>,
}

/// The hash by which approvals and records name a policy: that of its canonical form, not of the file's bytes.
///
/// ```
/// use counterfoil::policy_content_hash;
/// assert_eq!(policy_content_hash(r#"{"a": 1.0, "b": []}"#)?, policy_content_hash(r#"{"b":[],"a":1}"#)?);
/// # Ok::<(), counterfoil::Error>(())
/// ```
pub fn policy_content_hash(policy: impl AsRef<[u8]>) -> Result<String, Error> {
    Ok(Digest::of(canonicalize(policy)?).to_string())
}

/// What the next approval's `previousRecordHash` is over: the signed members and the whole signature object.
pub(crate) fn link_view(approval: Value<'_>) -> Object<'_> {
    LAYOUT.view.of(approval).with("signature", approval.get("signature"))
}

fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let approval = artifact.value;
    checker.check_layout(&LAYOUT, approval);
    checker.report.subject = Some(Subject { time: approval.string_at("/approvedAt"), ..Subject::default() });
    checker.check_wrapper(artifact, LAYOUT.view, &[]);
    let log_line =
        artifact.wrapper.filter(|line| ["seq", "prevEntryHash", "entryHash"].iter().any(|n| line.get(n).is_some()));
    if let Some(line) = log_line {
        checker.report.hash_valid = checker.check_wrapper_hash(line, "entryHash", LOG_LINE.of(line).hash());
        if line.get("seq").and_then(Value::as_position).is_none() {
            let message = "a log line's `seq` is a whole number, counting from 1.";
            checker.add_to_item(Severity::Error, Code::MalformedRecord, "/seq", message);
        }
    }
    if checker.rules.is_deep() && checker.is_sound() {
        check_second_person(checker, approval);
    }
    if log_line.is_some() || approval.get("previousRecordHash").is_some() {
        let message = "this approval is part of a chain. Only an audit checks the links, and so notices a removed one.";
        checker.add_to_item(Severity::Note, Code::LinksUnchecked, "", message);
    }
}

fn check_second_person(checker: &mut Checker<'_>, approval: Value<'_>) {
    let person = |member| {
        let id = approval.present(member)?;
        Some(person_of(&id.as_str().unwrap_or_else(|| id.to_text().into()))).filter(|person| !person.is_empty())
    };
    match person("proposedBy").zip(person("approvedBy")) {
        Some((proposer, approver)) if proposer == approver => {
            let message = "the policy was approved by its own proposer, so no second person reviewed it.";
            checker.error(Code::SelfApproved, APPROVER, message);
        }
        Some(_) => {}
        None => {
            let message = "it does not name both its proposer and its approver, who may be one person.";
            checker.add(Severity::Note, Code::NotChecked, APPROVER, message);
        }
    }
}

fn facts(artifact: &Artifact<'_>) -> Facts {
    let approval = artifact.value;
    let facts = ApprovalFacts {
        policy_name: approval.string_at("/policyName").unwrap_or_default(),
        policy_version: approval.string_at("/policyVersion").unwrap_or_default(),
        id: approval.text(LAYOUT.id).map(String::from),
        time: approval.text(LAYOUT.time).and_then(|text| time::parse(&text)).unwrap_or(Timestamp::MAX),
        sequence: artifact.row_number("approval_sequence"),
        link_hashes: vec![link_view(approval).hash()],
        previous: stated_hash(approval.get("previousRecordHash")),
        approved_content: approval.text("contentHashAfter").and_then(|hex| Digest::from_hex(&hex)),
    };
    let position = artifact.beside("seq").and_then(Value::as_position);
    let previous = stated_hash(artifact.beside("prevEntryHash")).map(Digest::short);
    let line = position.zip(stated_hash(artifact.beside("entryHash")));
    Facts::PolicyApproval(Box::new(facts), line.map(|(position, hash)| LogLine { position, hash, previous }))
}
