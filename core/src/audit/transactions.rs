//! What holds between the Trust Record, intent and refusal of a transaction, and between transactions.

use std::cmp::Reverse;

use super::findings::{Findings, Place};
use super::intents::{Sighting, progress};
use crate::check::artifact::Artifact;
use crate::crypto::Digest;
use crate::json::Value;
use crate::json::quoted;
use crate::kinds::trust_record::approver;
use crate::{Code, IntentState, Kind, NextStep, Resolution, Severity, Verdict};

/// The members that link an intent to its Trust Record, and where a record without an authorization has them.
/// Beware `transaction.intent.intentId` and `transaction.authorization`: the caller chooses those.
const SHARED: [(&str, Option<&str>); 11] = [
    ("action", Some("/transaction/intent/action")),
    ("target", Some("/transaction/intent/target")),
    ("decisionId", Some("/executions/0/decision/decisionId")),
    ("authorizationId", Some("/executions/0/metadata/authorizationId")),
    ("policyName", Some("/transaction/policy/name")),
    ("policyVersion", Some("/transaction/policy/version")),
    ("policyContentHash", Some("/transaction/policy/contentHash")),
    ("signalsHash", None),
    ("businessTransactionHash", None),
    ("submittedBy", None),
    ("grantedCapability", None),
];
/// The first two of them are never in an authorization.
const ONLY_IN_TRANSACTION: usize = 2;

/// Half of a value's digest, which is plenty to tell two values apart.
type Mark = [u8; 16];

fn mark(value: Option<Value<'_>>) -> Mark {
    let digest = value.map_or_else(|| Digest::of(""), Value::hash);
    std::array::from_fn(|index| digest.0[index])
}

/// A valid Trust Record, intent, refusal, or event that says that an execution completed.
pub(super) struct Entry {
    transaction: Box<str>,
    kind: Kind,
    content: Digest,
    place: Place,
    /// The marks of `SHARED`; `None` where an old record cannot say.
    shared: Box<[Option<Mark>]>,
    /// A record's own id, or the one that an intent's status names.
    trust_record_id: Option<Mark>,
    /// Each with the severity of its reuse.
    nonces: Box<[(Mark, Severity)]>,
    state: Option<IntentState>,
    /// An intent that is not finalized.
    sighting: Option<Box<Sighting>>,
}

impl Entry {
    pub(super) fn of(artifact: &Artifact<'_>, content: Digest, place: Place) -> Option<Self> {
        let value = artifact.value;
        let mut entry = Self {
            transaction: value.text("businessTransactionId")?.into(),
            kind: artifact.kind,
            content,
            place,
            shared: Box::default(),
            trust_record_id: None,
            nonces: Box::default(),
            state: None,
            sighting: None,
        };
        if artifact.kind == Kind::ExecutionIntent {
            let sighting = Sighting::of(artifact, Verdict::Valid);
            entry.shared = SHARED.iter().map(|(name, _)| Some(mark(value.get(name)))).collect();
            entry.trust_record_id =
                artifact.beside("status").and_then(|status| status.present("trustRecordId")).map(|id| mark(Some(id)));
            entry.state = sighting.state();
            entry.sighting = (entry.state != Some(IntentState::Finalized)).then(|| Box::new(sighting));
        } else if artifact.kind == Kind::TrustRecord {
            let payload = value.pointer("/authorization/payload");
            let shared = SHARED.iter().enumerate().map(|(index, (name, elsewhere))| match payload {
                Some(payload) if index >= ONLY_IN_TRANSACTION => Some(mark(payload.get(name))),
                _ => value.pointer((*elsewhere)?).map(|found| mark(Some(found))),
            });
            entry.shared = shared.collect();
            entry.trust_record_id = Some(mark(value.get("trustRecordId")));
            // An approval's nonce is used up only if the policy asked for that approval, which the record does not say.
            let approvals = approver::approvals_in(value).map(|(_, _, approval)| (approval, Severity::Warning));
            let holders = payload.map(|payload| (payload, Severity::Error)).into_iter().chain(approvals);
            entry.nonces = holders
                .filter_map(|(holder, severity)| Some((mark(Some(holder.present("nonce")?)), severity)))
                .collect();
        }
        Some(entry)
    }
}

/// Intents with their places, oldest first.
type Intents = Vec<(Sighting, Place)>;

/// Checks every transaction, and gives the open and the resolved intents.
pub(super) fn check(
    mut entries: Vec<Entry>,
    records_were_supplied: bool,
    findings: &mut Findings,
) -> (Intents, Intents) {
    fn order(entry: &Entry) -> impl Ord {
        (&entry.transaction, entry.kind, entry.content, Reverse(progress(entry.state)), entry.place)
    }
    entries.sort_unstable_by(|one, other| order(one).cmp(&order(other)));
    check_nonces(&entries, findings);
    let mut unfinalized = Vec::new();
    for group in entries.chunk_by_mut(|one, other| one.transaction == other.transaction) {
        check_conflicts(group, findings);
        check_intent_against_record(group, findings);
        let place_of = |kind| group.iter().find(|entry| entry.kind == kind).map(|entry| entry.place);
        let (record, completion) = (place_of(Kind::TrustRecord), place_of(Kind::AuditEvent));
        if records_were_supplied && record.or(place_of(Kind::ExecutionIntent)).is_none() && completion.is_some() {
            let message =
                "this execution completed, and its transaction has neither a Trust Record nor an intent here.";
            findings.add(Severity::Warning, Code::TrustRecordMissing, message, completion);
        }
        // Of an intent's copies, the first has the furthest status.
        let copies = group.chunk_by_mut(|one, other| one.content == other.content);
        for intent in copies.map(|copies| &mut copies[0]).filter(|entry| entry.kind == Kind::ExecutionIntent) {
            match intent.sighting.take() {
                Some(mut sighting) => {
                    sighting.has_trust_record = record.is_some();
                    warn_about(&sighting, intent.place, record.or(completion), findings);
                    unfinalized.push((*sighting, intent.place));
                }
                None if record.is_some() => {}
                None => miss_trust_record(intent, records_were_supplied, findings),
            }
        }
    }
    drop(entries);
    unfinalized.retain(|(intent, _)| intent.next_step().is_some() || intent.state() == Some(IntentState::Resolved));
    unfinalized.sort_by_cached_key(|(intent, _)| intent.time());
    unfinalized.into_iter().partition(|(intent, _)| intent.next_step().is_some())
}

fn check_nonces(entries: &[Entry], findings: &mut Findings) {
    let mut uses: Vec<_> =
        entries.iter().flat_map(|entry| entry.nonces.iter().map(move |nonce| (nonce, entry))).collect();
    uses.sort_by_key(|(nonce, _)| *nonce);
    uses.dedup_by_key(|(nonce, entry)| (*nonce, &entry.transaction));
    for sharers in uses.chunk_by(|one, other| one.0 == other.0).filter(|sharers| sharers.len() > 1) {
        let severity = sharers[0].0.1;
        let holder = if severity == Severity::Error { "authorization" } else { "person's approval" };
        let message = format!(
            "{} transactions, among them {} and {}, used the single-use nonce of one {holder}. It was replayed.",
            sharers.len(),
            quoted(&sharers[0].1.transaction),
            quoted(&sharers[1].1.transaction),
        );
        findings.add(severity, Code::NonceReused, message, sharers.iter().map(|(_, entry)| entry.place));
    }
}

fn check_conflicts(group: &[Entry], findings: &mut Findings) {
    let id = || quoted(&group[0].transaction);
    let records =
        group.chunk_by(|one, other| one.kind == other.kind).filter(|of_kind| of_kind[0].kind != Kind::AuditEvent);
    for of_kind in records.filter(|of_kind| !are_copies(of_kind)) {
        let message = format!(
            "the transaction {} has more than one {}, and they differ. A gateway writes one.",
            id(),
            of_kind[0].kind
        );
        findings.add(Severity::Error, Code::ConflictingRecords, message, of_kind.iter().map(|entry| entry.place));
    }
    // Old gateways let a person override a refusal, so this need not be a fault.
    if group[0].kind != Kind::RefusalRecord && group.iter().any(|entry| entry.kind == Kind::RefusalRecord) {
        let message = format!("the transaction {} was both refused and authorized.", id());
        findings.add(Severity::Warning, Code::ConflictingRecords, message, group.iter().map(|entry| entry.place));
    }
}

fn are_copies(sorted: &[Entry]) -> bool {
    sorted.first().map(|entry| entry.content) == sorted.last().map(|entry| entry.content)
}

fn check_intent_against_record(group: &[Entry], findings: &mut Findings) {
    let records = &group[..group.partition_point(|entry| entry.kind == Kind::TrustRecord)];
    // Between conflicting records there is no telling which one an intent should match.
    let Some(record) = records.first().filter(|_| are_copies(records)) else { return };
    for intent in group.iter().filter(|entry| entry.kind == Kind::ExecutionIntent) {
        let members = SHARED.iter().map(|(name, _)| *name).zip(intent.shared.iter().zip(&record.shared));
        let status = ("status.trustRecordId", (&intent.trust_record_id, &record.trust_record_id));
        let differing = members
            .chain([status])
            .filter(|(_, (one, other))| one.zip(**other).is_some_and(|(one, other)| one != other));
        let names: Vec<&str> = differing.map(|(name, _)| name).collect();
        if !names.is_empty() {
            let (id, names) = (quoted(&intent.transaction), names.join(", "));
            let message = format!("the intent and the Trust Record of the transaction {id} differ in {names}.");
            findings.add(Severity::Error, Code::IntentMismatch, message, [intent.place, record.place]);
        }
    }
}

fn warn_about(intent: &Sighting, place: Place, proof_of_running: Option<Place>, findings: &mut Findings) {
    let resolution = intent.status.as_ref().and_then(|status| status.resolution);
    if let Some(step) = intent.next_step() {
        let cause = if step == NextStep::Finalize { "its result is known" } else { "its outcome is unknown" };
        findings.add(
            Severity::Warning,
            Code::IntentOpen,
            format!("the intent is open and {cause}. {}", step.advice()),
            [place],
        );
    } else if let (Some(Resolution::NotExecuted), Some(proof)) = (resolution, proof_of_running) {
        let message = "a person stated that this intent's action did not run, and signed evidence says that it did.";
        findings.add(Severity::Warning, Code::StatusIrregular, message, [place, proof]);
    }
}

fn miss_trust_record(intent: &Entry, records_were_supplied: bool, findings: &mut Findings) {
    let (severity, message) = match records_were_supplied {
        true => {
            let id = quoted(&intent.transaction);
            (
                Severity::Error,
                format!(
                    "the transaction {id} is FINALIZED, but its Trust Record was removed, not exported or not valid."
                ),
            )
        }
        false => (
            Severity::Warning,
            "the intent is FINALIZED, and no Trust Record was supplied to compare it with.".to_owned(),
        ),
    };
    findings.add(severity, Code::TrustRecordMissing, message, [intent.place]);
}
