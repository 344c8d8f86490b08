//! One call for one artifact, under the names of Parmana's SDKs.

use crate::examine::examiner::examine_one;
use crate::json::Document;
use crate::kinds::approval::Recency;
use crate::report::Finding;
use crate::stream::{self, Examined};
use crate::trust::Rules;
use crate::{AnchorStatus, Code, Error, GovernanceAnchor, Input, Keys, Kind, Options, Report};

pub(crate) fn verify_bare(kind: Kind, artifact: &[u8], public_keys: &Keys, options: &Options) -> Result<Report, Error> {
    Ok(examine_one(&Rules::new(public_keys.clone(), options.clone())?, artifact, Some(kind)))
}

/// Verifies one bare Execution Trust Record of any generation. Bad evidence gives a report, and a bad option an error.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let keys = Keys::from_pems([("default", read("default.pem"))])?;
/// assert!(verify_execution_trust_record_offline(read("trust-record.json"), &keys, &Options::default())?.valid);
///
/// let tampered = verify_execution_trust_record_offline(read("trust-record-tampered.json"), &keys, &Options::default())?;
/// assert_eq!(tampered.findings[0].code, Code::HashMismatch);
/// # Ok::<(), Error>(())
/// ```
pub fn verify_execution_trust_record_offline(
    trust_record: impl AsRef<[u8]>,
    public_keys: &Keys,
    options: &Options,
) -> Result<Report, Error> {
    verify_bare(Kind::TrustRecord, trust_record.as_ref(), public_keys, options)
}

/// Verifies one bare Execution Intent. It shows what was about to be released, not that the action ran.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let report = verify_execution_intent_offline(read("intent.json"), &Keys::parse(read("keys.json"))?, &Options::default())?;
/// assert!(report.valid && report.hash_valid);
/// # Ok::<(), Error>(())
/// ```
pub fn verify_execution_intent_offline(
    intent: impl AsRef<[u8]>,
    public_keys: &Keys,
    options: &Options,
) -> Result<Report, Error> {
    verify_bare(Kind::ExecutionIntent, intent.as_ref(), public_keys, options)
}

/// Verifies one bare Refusal Record.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let report = verify_refusal_record_offline(read("refusal.json"), &Keys::parse(read("keys.json"))?, &Options::default())?;
/// assert_eq!(report.get("/decision/outcome").as_deref(), Some(r#""REJECTED""#));
/// # Ok::<(), Error>(())
/// ```
pub fn verify_refusal_record_offline(
    refusal_record: impl AsRef<[u8]>,
    public_keys: &Keys,
    options: &Options,
) -> Result<Report, Error> {
    verify_bare(Kind::RefusalRecord, refusal_record.as_ref(), public_keys, options)
}

/// Verifies one `{event, signature}`, with any chain members inside the event or beside it. Links are not checked.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// assert!(verify_audit_event_offline(read("audit-event.json"), &Keys::parse(read("keys.json"))?, &Options::default())?.valid);
/// # Ok::<(), Error>(())
/// ```
pub fn verify_audit_event_offline(
    event: impl AsRef<[u8]>,
    public_keys: &Keys,
    options: &Options,
) -> Result<Report, Error> {
    verify_bare(Kind::AuditEvent, event.as_ref(), public_keys, options)
}

/// Verifies one bare policy change approval record. Its link to the one before is not checked.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// assert!(verify_policy_approval_offline(read("approval.json"), &Keys::parse(read("keys.json"))?, &Options::default())?.valid);
/// # Ok::<(), Error>(())
/// ```
pub fn verify_policy_approval_offline(
    approval: impl AsRef<[u8]>,
    public_keys: &Keys,
    options: &Options,
) -> Result<Report, Error> {
    verify_bare(Kind::PolicyApproval, approval.as_ref(), public_keys, options)
}

/// How a policy stands against the newest approval of its `policyId` and `policyVersion`, as the gateway decides it.
///
/// Each of `approvals` is a record, a log line, a table row or a whole file of them. One that cannot be read is an
/// error, since it might be the newest. To recheck an old Trust Record, pass only the approvals made before it.
///
/// ```
/// # use counterfoil::*;
/// # let read = |name| std::fs::read(format!("../examples/evidence/{name}")).unwrap();
/// let policy = read("policies/shop-refund/1.2.0/policy.json");
/// let anchor = resolve_governance_anchor(policy, &[read("approval.json")], &Keys::parse(read("keys.json"))?)?;
/// assert_eq!(anchor.status, AnchorStatus::Verified);
/// # Ok::<(), Error>(())
/// ```
pub fn resolve_governance_anchor(
    policy: impl AsRef<[u8]>,
    approvals: &[impl AsRef<[u8]> + Sync],
    public_keys: &Keys,
) -> Result<GovernanceAnchor, Error> {
    let policy = crate::canonicalize(policy)?;
    let document = Document::parse(&policy, usize::MAX).map_err(Finding::into_error)?;
    let policy = document.root();
    let pair = [policy.present("policyId"), policy.present("policyVersion")];
    if pair.contains(&None) {
        return Err(
            Finding::error(Code::MalformedRecord, "", "a policy has `policyId` and `policyVersion`.").into_error()
        );
    }
    let content_hash = policy.hash().to_string();
    let judge = |Examined { mut report, found, .. }: Examined<'_>| {
        let Some(artifact) = found.artifact() else {
            return report.findings.pop().map(|fault| Err(fault.into_error()));
        };
        let status = match artifact.value.text("contentHashAfter") {
            _ if !report.valid => AnchorStatus::SignatureInvalid,
            Some(approved) if approved == content_hash => AnchorStatus::Verified,
            _ => AnchorStatus::ContentMismatch,
        };
        let is_of_policy = pair == [artifact.value.get("policyName"), artifact.value.get("policyVersion")];
        // Between copies of one approval, the worse status counts.
        (artifact.kind == Kind::PolicyApproval && is_of_policy)
            .then(|| Ok((Recency::of(artifact), std::cmp::Reverse(status))))
    };
    let mut judged = Vec::new();
    let inputs = approvals.iter().map(|approval| Input::new("", approval.as_ref()));
    stream::examine_all(&Rules::new(public_keys.clone(), Options::default())?, inputs, judge, |one| {
        judged.extend(one)
    })?;
    Ok(match judged.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().max() {
        Some((newest, status)) => GovernanceAnchor { status: status.0, approval_record_id: newest.id },
        None => GovernanceAnchor { status: AnchorStatus::NoApprovalRecord, approval_record_id: None },
    })
}
