//! The answer to each request.

use std::borrow::Cow;
use std::sync::Arc;

use serde::Serialize;

use crate::audit::report::AuditReport;
use crate::binding::allowance::require_parsed_total;
use crate::binding::calls::{chain_auditor, verify_as, with_name};
#[cfg(feature = "sign")]
use crate::binding::fixtures::fixture;
use crate::binding::given::Given;
use crate::binding::host::attached::{Attached, Handle};
use crate::binding::host::failure::{Failure, guarded};
use crate::binding::host::request::{DocumentAt, KeySource, Request};
use crate::binding::key_set::KeySet;
use crate::binding::periods::accept_faults;
use crate::binding::questions::ask_ledger;
use crate::binding::releases::{receiver, verify_release};
use crate::binding::settings::Call;
use crate::binding::whole_file::verify_file;
use crate::error::Error;
use crate::export::calls::verify_export_offline;
use crate::governance::resolve_governance_anchor;
use crate::input::named::Input;
use crate::json::canonical::canonicalize_within;
use crate::kinds::approval::policy_content_hash;
use crate::kinds::intent_state::{IntentState, IntentStatus, NextStep, next_step};
use crate::kinds::trust_record::anchor::evidence_anchor;
use crate::limits::Limits;
use crate::receiving::{DEFAULT_RELEASE_CLOCK_SKEW, Receiver};
use crate::report::{Report, signed_value};
use crate::timestamp::check::{timestamp_request, verify_timestamp};
use crate::timestamp::roots::TimestampRoots;
use crate::trust::key_file::key_fingerprint;
use crate::verifier::Verifier;

/// What a call gives back.
#[derive(Debug)]
pub enum Answer {
    /// One JSON text; the parts of a release's result or a ledger's answer; or for each report its JSON, why it
    /// is not valid, its signed content and its signed root.
    Texts(Vec<String>),
    /// The JSON of an audit's report and why it is not valid, and the state that it saved.
    Audit([String; 2], Option<Vec<u8>>),
    /// A part of an audit.
    Bytes(Vec<u8>),
    /// Keys, a verifier or a ledger.
    Handle(Handle),
}

/// Runs one request. The error is the JSON of `{code, message, findingCode}`.
pub fn answer(request: &str, documents: Vec<Cow<'_, [u8]>>, handles: &[Handle]) -> Result<Answer, String> {
    guarded(|| run(serde_json::from_str(request)?, Attached { documents, handles }))
}

fn run(request: Request, mut attached: Attached<'_>) -> Result<Answer, Failure> {
    match request {
        Request::Contract {} => {
            let calls = [Call::Limits, Call::Verify, Call::ChainAudit, Call::Audit, Call::Export];
            let options = calls.map(|call| call.options().collect::<Vec<_>>());
            json(&(Limits::default(), options, DEFAULT_RELEASE_CLOCK_SKEW.as_secs()))
        }
        Request::RequireParsedTotal { written, limit } => done(require_parsed_total(written, limit)),

        Request::NewVerifier { keys, options } => {
            let (keys, options) = (attached.keys(keys)?, attached.options(Call::Verify, options)?.options()?);
            Ok(Answer::Handle(Handle::Verifier(Arc::new(Verifier::new(keys.keys().clone(), options)?))))
        }
        Request::VerifyAs { kind, item, keys, options } => {
            let (keys, options) = (attached.keys(keys)?, attached.options(Call::Verify, options)?.options()?);
            let report = verify_as(kind.parse()?, attached.bytes(item.data)?, keys.keys(), &options)?;
            reports([with_name(report, item.name)])
        }
        Request::VerifyMany { verifier, items, options } => {
            let verifier = attached.options(Call::Verify, options)?.verifier(attached.verifier(verifier)?)?;
            let unnamed = verifier.verify_many(&attached.contents(&items)?);
            reports(unnamed.into_iter().zip(items).map(|(report, item)| with_name(report, item.name)))
        }
        Request::VerifyAll { verifier, file, stamp, options } => {
            let verifier = attached.options(Call::Verify, options)?.verifier(attached.verifier(verifier)?)?;
            let file = Input::new(file.name.unwrap_or_default(), attached.bytes(file.data)?);
            reports(verify_file(&verifier, file, stamp.map(|at| attached.bytes(at)).transpose()?)?)
        }
        Request::VerifyRelease { body, keys, audience, now, clock_skew_seconds } => {
            release(&attached, body, keys, &receiver(audience, now, clock_skew_seconds)?)
        }
        Request::Audit { verifier, files, options } => {
            let given = attached.options(Call::Audit, options)?;
            audit(attached.verifier(verifier)?, attached.inputs(files)?, given)
        }
        Request::AuditPart { verifier, files, options } => {
            let (given, usual) = (attached.options(Call::Audit, options)?, attached.verifier(verifier)?);
            let verifier = given.auditor(usual)?;
            Ok(Answer::Bytes(verifier.audit_part(attached.inputs(files)?, &given.into_audit_options(usual.limits())?)?))
        }
        Request::AuditChains { keys, files, options } => {
            let auditor = chain_auditor(attached.keys(keys)?.keys())?;
            let given = attached.options(Call::ChainAudit, options)?;
            audit(&auditor, attached.inputs(files)?, given)
        }
        Request::NewLedger { verifier, files, options } => {
            let (given, usual) = (attached.options(Call::Audit, options)?, attached.verifier(verifier)?);
            let verifier = given.auditor(usual)?;
            let ledger = verifier.ledger_inputs(attached.inputs(files)?, &given.into_audit_options(usual.limits())?)?;
            Ok(Answer::Handle(Handle::Ledger(Arc::new(ledger))))
        }
        Request::LedgerAudit { ledger } => audit_report(attached.ledger(ledger)?.audit()),
        Request::AskLedger { ledger, question, allow_failed_audit } => {
            let question = question.resolve(|at| attached.bytes(at), |files| attached.inputs(files))?;
            Ok(Answer::Texts(ask_ledger(attached.ledger(ledger)?, question, allow_failed_audit)?))
        }
        Request::AcceptFaults { accepted, fault_ids, by, reason, now_millis } => {
            let file = accepted.map(|at| attached.bytes(at)).transpose()?.unwrap_or_default();
            let now = std::time::UNIX_EPOCH + std::time::Duration::from_millis(now_millis);
            Ok(Answer::Texts(vec![accept_faults(file, &fault_ids, &by, &reason, now)?]))
        }
        Request::VerifyExport { export, keys, application, orchestration, options } => {
            let (keys, options) = (attached.keys(keys)?, attached.options(Call::Export, options)?.export_options()?);
            let export = attached.bytes(export.data)?;
            let report = verify_export_offline(export, keys.keys(), &application, &orchestration, &options)?;
            Ok(Answer::Texts(printed(&report, report.require_valid())?.into()))
        }

        Request::AskForTimestamp { data } => json(&timestamp_request(attached.bytes(data)?)?),
        Request::VerifyTimestamp { stamp, data, roots } => {
            let roots = TimestampRoots::parse(attached.bytes(roots)?)?;
            let report = verify_timestamp(attached.bytes(stamp)?, attached.bytes(data)?, &roots)?;
            Ok(Answer::Texts(printed(&report, report.require_valid())?.into()))
        }

        Request::SignedValue { content, root, pointer } => {
            Ok(Answer::Texts(signed_value(attached.text(content)?, &root, &pointer).into_iter().collect()))
        }

        Request::LoadKeys { sets } => {
            let sets = sets.into_iter().map(|source| attached.keys(source)).collect::<Result<Vec<_>, _>>()?;
            Ok(Answer::Handle(Handle::Keys(KeySet::union(&sets)?)))
        }
        Request::ListKeys { keys } => json(&attached.keys(keys)?.keys().list()),
        Request::RequireFingerprints { keys, fingerprints } => {
            done(attached.keys(keys)?.keys().require_fingerprints(&fingerprints))
        }
        Request::KeyFingerprint { key } => json(&key_fingerprint(attached.bytes(key)?)?),

        Request::Canonicalize { json, options } => {
            let limits = attached.options(Call::Limits, options)?.limits(Limits::default())?;
            Ok(Answer::Texts(vec![canonicalize_within(attached.bytes(json)?, &limits)?]))
        }
        Request::PolicyContentHash { policy } => json(&policy_content_hash(attached.bytes(policy)?)?),
        Request::EvidenceAnchor { record } => json(&evidence_anchor(attached.bytes(record)?)?),
        Request::GovernanceAnchor { policy, approvals, keys } => {
            let (approvals, keys) = (attached.contents(&approvals)?, attached.keys(keys)?);
            json(&resolve_governance_anchor(attached.bytes(policy)?, &approvals, keys.keys())?)
        }

        Request::NextStep { state, has_trust_record } => json(&next_step(state.parse()?, has_trust_record)),
        Request::StepAdvice { step } => json(&step.parse::<NextStep>()?.advice()),
        Request::IsOpen { state } => json(&state.parse::<IntentState>()?.is_open()),
        Request::CanBecome { state, next } => json(&state.parse::<IntentState>()?.can_become(next.parse()?)),
        Request::ReadStatus { status } => {
            json(&status.map(|at| status_at(&attached, at)).transpose()?.unwrap_or_default())
        }
        Request::Release { status, at } => json(&status_at(&attached, status)?.release(&at)?),
        Request::Fail { status, reason } => json(&status_at(&attached, status)?.fail(&reason)?),
        Request::Finalize { status, trust_record_id, at, has_trust_record } => {
            json(&status_at(&attached, status)?.finalize(&trust_record_id, &at, has_trust_record)?)
        }
        Request::Resolve { status, resolution, note, by, at, has_trust_record } => json(
            &status_at(&attached, status)?.resolve(resolution.parse()?, &note, by.as_deref(), &at, has_trust_record)?,
        ),

        #[cfg(feature = "sign")]
        Request::Fixture { seed, call, wanted } => Ok(Answer::Texts(vec![fixture(&seed, call, &wanted)?])),

        #[cfg(any(debug_assertions, target_family = "wasm"))]
        #[expect(clippy::panic)]
        Request::ProvokePanic {} => panic!("provoked"),
    }
}

fn audit(usual: &Verifier, inputs: Vec<Input<'_>>, given: Given) -> Result<Answer, Failure> {
    let verifier = given.auditor(usual)?;
    audit_report(&verifier.audit_inputs(inputs, &given.into_audit_options(usual.limits())?)?)
}

fn audit_report(report: &AuditReport) -> Result<Answer, Failure> {
    Ok(Answer::Audit(printed(report, report.require_valid())?, report.state.as_ref().map(|state| state.to_bytes())))
}

/// The JSON of the errors and their codes. After it, for a valid release, what was signed and its transaction's id.
fn release(attached: &Attached<'_>, body: DocumentAt, keys: KeySource, receiver: &Receiver) -> Result<Answer, Failure> {
    let keys = attached.keys(keys).map(Ok).or_else(|failure| failure.into_key_fault().map(Err))?;
    let checked =
        verify_release(attached.bytes(body)?, keys.as_ref().map(KeySet::keys).map_err(String::as_str), receiver);
    let errors = serde_json::to_string(&(checked.errors, checked.codes))?;
    Ok(Answer::Texts([errors].into_iter().chain(checked.release).chain(checked.business_transaction_id).collect()))
}

fn status_at(attached: &Attached<'_>, at: DocumentAt) -> Result<IntentStatus, Failure> {
    Ok(IntentStatus::parse(attached.bytes(at)?)?)
}

fn reports(reports: impl IntoIterator<Item = Report>) -> Result<Answer, Failure> {
    let mut texts = Vec::new();
    for report in reports {
        texts.extend(printed(&report, report.require_valid())?);
        texts.extend([report.signed_content.unwrap_or_default(), report.signed_root]);
    }
    Ok(Answer::Texts(texts))
}

/// A report's JSON, and why it is not valid, which is empty if it is.
fn printed(report: &impl Serialize, validity: Result<(), Error>) -> Result<[String; 2], Failure> {
    Ok([serde_json::to_string(report)?, validity.err().map(|error| error.to_string()).unwrap_or_default()])
}

fn json(value: &impl Serialize) -> Result<Answer, Failure> {
    Ok(Answer::Texts(vec![serde_json::to_string(value)?]))
}

fn done(outcome: Result<(), Error>) -> Result<Answer, Failure> {
    outcome?;
    Ok(Answer::Texts(Vec::new()))
}
