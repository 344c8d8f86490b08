//! One call for one artifact, under the names of Parmana's SDKs.

use crate::error::Error;
use crate::examine::examiner::examine_one;
use crate::report::{Kind, Report};
use crate::trust::keys::Keys;
use crate::trust::options::{Options, Rules};

pub(crate) fn verify_bare(kind: Kind, artifact: &[u8], public_keys: &Keys, options: &Options) -> Result<Report, Error> {
    Ok(examine_one(&Rules::of_sdk(public_keys, options.clone())?, None, artifact, Some(kind)))
}

/// Verifies one bare Execution Trust Record of any generation. Bad evidence gives a report, and a bad option an error.
///
/// Like Parmana's SDKs, it checks the record's own hash and signatures. [`Options::deep`] adds the evidence inside.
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
