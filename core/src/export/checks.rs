//! The steps of verification, in the order of the procedure.

use crate::check::signature::decode;
use crate::code::Code;
use crate::crypto::algorithm::Algorithm;
use crate::crypto::digest::Digest;
use crate::export::findings::CappedFindings;
use crate::export::layout::envelope::{Export, RecordedEntry, at};
use crate::export::layout::workflow::ExportedEvent;
use crate::export::options::ExportRequest;
use crate::export::report::ExportReport;
use crate::finding::{Finding, Severity};
use crate::json::string::quoted;
use crate::json::value::{Document, Value};
use crate::time;

/// `spare_memory` is how many bytes are left for parsing the source of one entry.
pub(super) fn run(export: &Export<'_>, request: &ExportRequest<'_>, spare_memory: usize) -> ExportReport {
    let mut findings = CappedFindings::default();
    check_scope(export, request, &mut findings);
    let digest = export.fresh_digest();
    if export.seal.content_digest != digest {
        let message = format!("the content's digest is {digest}, not the sealed one. It changed after signing.");
        findings.error(Code::HashMismatch, at::DIGEST, message);
    }
    if let Err(fault) = check_signature(export, request) {
        findings.add(fault);
    }
    check_sequence(at::ENTRIES, export.entries().map(RecordedEntry::revision), export.through_revision, &mut findings);
    check_sequence(at::EVENTS, export.events().map(ExportedEvent::revision), export.through_revision, &mut findings);
    check_links(export, &mut findings);
    check_projections(export, request.limits.max_depth, spare_memory, &mut findings);
    if let Some((revision, hash)) = request.earlier_root {
        check_earlier_root(export, revision, hash, &mut findings);
    }
    let report = ExportReport::of(findings.finish());
    if report.valid { describe(export, report) } else { report }
}

fn describe(export: &Export<'_>, mut report: ExportReport) -> ExportReport {
    let backfilled = export.entries().filter(|entry| entry.is_backfilled() == Some(true)).count();
    if backfilled > 0 {
        let message = format!(
            "{backfilled} of the entries were captured after the fact. The chain does not vouch for what happened to \
             those events before their capture."
        );
        report.findings.push(Finding::new(Severity::Note, Code::LegacyBackfill, at::ENTRIES, message));
    }
    ExportReport {
        application_id: Some(export.application_id.to_string()),
        orchestration_id: Some(export.orchestration_id.to_string()),
        through_revision: Some(export.through_revision),
        event_count: Some(export.events().len() as u64),
        chain_root: Some(export.root.to_string()),
        content_digest: Some(export.seal.content_digest.to_string()),
        key_id: Some(export.seal.key_id.to_string()),
        legacy_backfill_count: Some(backfilled as u64),
        ..report
    }
}

fn check_scope(export: &Export<'_>, request: &ExportRequest<'_>, findings: &mut CappedFindings) {
    for (path, name, stated, expected) in [
        (at::APPLICATION, "application", &export.application_id, request.application_id),
        (at::ORCHESTRATION, "orchestration", &export.orchestration_id, request.orchestration_id),
    ] {
        if !stated.eq_ignore_ascii_case(expected) {
            let message = format!(
                "the export is not of the {name} {expected}. Check that id and the order of the two, or ask for the \
                 right export."
            );
            findings.error(Code::ScopeMismatch, path, message);
        }
    }
}

fn check_signature(export: &Export<'_>, request: &ExportRequest<'_>) -> Result<(), Finding> {
    let (keys, key_id) = (request.keys, &export.seal.key_id);
    let is_pinned = request.pin.as_ref().is_none_or(|pin| pin == key_id);
    let Some((_, key)) = keys.entries().find(|(_, key)| is_pinned && key.fingerprint == *key_id) else {
        let message = format!(
            "no public key supplied for keyId {}. Another key sealed this export. Trust that one only if its owner \
             confirms its fingerprint by another channel.",
            quoted(key_id)
        );
        return Err(Finding::error(Code::UnknownKey, at::KEY_ID, message));
    };
    if key.algorithm() != Algorithm::Ed25519 {
        let message = "the seal names a key that is not for ed25519.";
        return Err(Finding::error(Code::KeyAlgorithmMismatch, at::KEY_ID, message));
    }
    let signature = decode(&export.seal.signature)
        .map_err(|failure| Finding::error(failure.code, at::SIGNATURE, failure.message))?;
    if !key.verifies_plain_ed25519(export.sealed_message().as_bytes(), &signature) {
        let message = "the seal's signature does not verify. It, the digest or the chain root changed after signing.";
        return Err(Finding::error(Code::SignatureInvalid, at::SIGNATURE, message));
    }
    match keys.objection(key, Some(&export.exported_at)) {
        Some((code, objection)) => Err(Finding::error(code, at::KEY_ID, format!("the key {key_id} {objection}."))),
        None => Ok(()),
    }
}

/// Reports each place where the revisions do not go up by one, so that one missing item is one finding.
fn check_sequence(
    list: &str,
    revisions: impl Iterator<Item = Option<u64>>,
    through: u64,
    findings: &mut CappedFindings,
) {
    let mut last = 0_u64;
    for (index, revision) in revisions.enumerate() {
        let due = last.saturating_add(1);
        if revision != Some(due) {
            let found = revision.map_or("an item without one".to_owned(), |revision| format!("revision {revision}"));
            let message =
                format!("revision {due} should come next, not {found}. Items were left out, repeated or moved.");
            findings.error(Code::ChainGap, format!("{list}/{index}"), message);
        }
        last = revision.unwrap_or(due);
    }
    if last != through {
        let message = format!("the list ends at revision {last}, but the export claims to run through {through}.");
        findings.error(Code::ChainGap, list, message);
    }
}

fn check_links(export: &Export<'_>, findings: &mut CappedFindings) {
    let mut last = None;
    for (index, entry) in export.entries().enumerate() {
        let mut fault = |code, message: &str| findings.error(code, format!("{}/{index}", at::ENTRIES), message);
        if entry.is_backfilled().is_none() {
            fault(Code::MalformedRecord, "the entry's capture is neither live nor legacy_backfill.");
        }
        if !entry.follows(last) {
            let message = match last {
                Some(_) => {
                    "the entry's link is not the hash of the one before. Entries were changed, moved or removed."
                }
                None => "the first entry's link is not null, so the chain's start is missing.",
            };
            fault(Code::ChainBroken, message);
        }
        if entry.hash() != Some(export.fresh_hash(entry)) {
            fault(Code::ChainBroken, "the entry does not have its stated hash. It changed after it was recorded.");
        }
        last = Some(entry);
    }
    if last.and_then(RecordedEntry::hash).is_none_or(|hash| hash.to_string() != export.root) {
        findings.error(Code::ChainBroken, at::ROOT, "the chain root is not the hash of the last entry.");
    }
}

fn check_projections(export: &Export<'_>, max_depth: usize, spare_memory: usize, findings: &mut CappedFindings) {
    // Where the two lists are out of step, the sequence check has failed already.
    for (index, (entry, event)) in export.entries().zip(export.events()).enumerate() {
        if entry.revision() != event.revision() {
            continue;
        }
        let entry_path = || format!("{}/{index}", at::ENTRIES);
        let Some(source) = entry.source() else {
            findings.error(Code::MalformedRecord, entry_path(), "the entry's source is missing or not a string.");
            continue;
        };
        let memory = spare_memory.saturating_sub(source.len());
        match Document::parse_within(&source, max_depth, memory).and_then(Document::flawless) {
            Ok(recorded) if recorded.root().hash() == event.0.hash() => {}
            Ok(recorded) => {
                let cause = match is_time_respelled(recorded.root(), event.0) {
                    true => {
                        "Its timestamp is spelled another way, so a program likely rewrote the file. Verify it as received."
                    }
                    false => "It changed after it was recorded.",
                };
                let message = format!("the event differs from the source in its chain entry. {cause}");
                findings.error(Code::ProjectionMismatch, format!("{}/{index}", at::EVENTS), message);
            }
            Err(fault) if fault.code == Code::MalformedJson => {
                findings.error(
                    Code::ProjectionMismatch,
                    entry_path(),
                    "the entry's source is not JSON, so it holds no event.",
                );
            }
            Err(fault) => findings.error(fault.code, entry_path(), format!("in the entry's source, {}", fault.message)),
        }
    }
}

/// Whether a member holds one instant in two spellings.
fn is_time_respelled(recorded: Value<'_>, exported: Value<'_>) -> bool {
    let instant = |value: Value<'_>| time::parse_column(&value.as_str()?);
    let mut pairs = recorded.members().filter_map(|(name, value)| Some((value, exported.get_named(name)?)));
    pairs.any(|(one, other)| instant(one).is_some_and(|time| Some(time) == instant(other)) && one != other)
}

fn check_earlier_root(export: &Export<'_>, revision: u64, hash: Digest, findings: &mut CappedFindings) {
    match export.entries().enumerate().find(|(_, entry)| entry.revision() == Some(revision)) {
        Some((_, entry)) if entry.hash() == Some(hash) => {}
        Some((index, _)) => findings.error(
            Code::HeadMismatch,
            format!("{}/{index}", at::ENTRIES),
            format!(
                "revision {revision} does not have the hash of the earlier root. History up to there was rewritten, \
                 or the root is another orchestration's."
            ),
        ),
        None => findings.error(
            Code::HeadMismatch,
            at::ENTRIES,
            format!(
                "the export lacks revision {revision} of the earlier root. \
                 It is an older export, or history was cut."
            ),
        ),
    }
}
