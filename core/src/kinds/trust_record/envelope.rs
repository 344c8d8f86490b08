//! A Trust Record's own hash and signatures, in any generation.

use crate::check::artifact::Artifact;
use crate::check::checker::{Checker, states_hash};
use crate::check::layout::View;
use crate::code::Code;
use crate::crypto::algorithm::Algorithm;
use crate::crypto::digest::Digest;
use crate::finding::{Finding, Severity};
use crate::json::value::Value;
use crate::kinds::decided::IN_TRUST_RECORD;
use crate::kinds::description::{Description, Wrapping};
use crate::kinds::trust_record::generation::{
    Generation, HASH, LAYOUT, WHOLE_RECORD, at_version_2, has_hash_without_overrides, signature_entries,
};
use crate::kinds::trust_record::signatures::{check_entries, has_entry_for, is_hybrid};
use crate::kinds::trust_record::{account, anchor, approver, authorization, execution, facts, receipt, restore};
use crate::report::{Coverage, ForAudit, Kind, Subject};

pub(crate) const DESCRIPTION: Description = Description {
    kind: Kind::TrustRecord,
    called: "Trust Record",
    fits: |object| LAYOUT.fits(object),
    wrapping: Wrapping::Sometimes("/trustRecord"),
    tables: &[],
    check,
    has_hybrid_form: true,
    other_readings: restore::other_readings,
    spoiled_by,
    facts: facts::facts,
    account: |record, rules| IN_TRUST_RECORD.add_to(account::account(record, rules), record, rules),
    does_not_prove: "that the facts the agent declared were true, or that the target system did what it reported",
};

fn check<'a>(checker: &mut Checker<'a>, artifact: &Artifact<'a>) {
    let record = artifact.value;
    checker.identify(&LAYOUT, record);
    let Some(generation) = Generation::of(record) else {
        checker.report.hash_valid =
            states_hash(record, HASH, LAYOUT.view.of(record).hash()) || has_hash_without_overrides(record);
        let message = "`schemaVersion` is not the number 2 or 3. A newer verifier may know this version.";
        return checker.error(Code::UnsupportedVersion, "/schemaVersion", message);
    };
    let entries = signature_entries(record);
    let signed_content = check_hash_and_signatures(checker, artifact, generation);
    if generation.is_version_3() && checker.report.hybrid_signatures_valid == Some(true) {
        checker.report.coverage = Some(Coverage::Full);
    }
    check_caller_rules(checker, generation, entries);

    let view = if generation.is_version_3() { WHOLE_RECORD } else { LAYOUT.view };
    let mut accounted = vec![HASH];
    if record.present("signature").is_some() {
        accounted.push("signature");
    }
    if entries.is_some() {
        accounted.extend(["signatures", "schemaVersion"]);
    }
    if checker.rules.is_deep() && checker.is_sound() {
        let signed_by_themselves = check_inner_evidence(checker, record);
        // A witness saw the signed content, and a thief could have added these since.
        accounted.extend(signed_by_themselves.into_iter().filter(|_| !checker.rules.is_before_leak));
    }
    checker.list_uncovered(record, "", |name| view.covers(name) || name.is_in(&accounted));
    checker.report.signed_content = Some(signed_content);
    checker.report.subject = Some(subject(record));
    checker.check_wrapper(artifact, View::AllBut(&[]), &[]);
}

/// Gives the most that a signature is over.
fn check_hash_and_signatures(checker: &mut Checker<'_>, artifact: &Artifact<'_>, generation: Generation) -> String {
    let record = artifact.value;
    checker.report.legacy_signature_valid = None;
    let signed_content = match generation {
        Generation::A => check_seven_members(checker, record, generation),
        // Both entries of `signatures` must verify, and each covers all that the lost signature did.
        Generation::B if restore::has_lost_single_signature(artifact) => {
            checker.report.hash_valid = checker.check_hash(record, "", HASH, LAYOUT.view.of(record).hash());
            let message = "the database did not keep this record's single signature, so only `signatures` was checked.";
            checker.add(Severity::Note, Code::RecordRestored, "/signature", message);
            at_version_2(LAYOUT.view.of(record)).to_text()
        }
        Generation::B => {
            check_seven_members(checker, record, generation);
            at_version_2(LAYOUT.view.of(record)).to_text()
        }
        Generation::C | Generation::D => {
            check_seven_members(checker, record, generation);
            WHOLE_RECORD.of(record).to_text()
        }
        // Its hash is how the generation was known.
        Generation::E => {
            checker.report.hash_valid = true;
            WHOLE_RECORD.of(record).to_text()
        }
    };
    if let Some(entries) = signature_entries(record) {
        let check_entry =
            |checker: &mut Checker<'_>, entry, path: &str| checker.check_signature(entry, path, &signed_content);
        checker.report.hybrid_signatures_valid = Some(check_entries(checker, entries, "/signatures", check_entry));
    } else if generation.is_version_3() {
        checker.error(
            Code::Unsigned,
            "/signatures",
            "every version 3 record has `signatures`, so this one's were removed.",
        );
    }
    signed_content
}

/// Checks the hash, and the single signature where the generation has one. Gives what they are over.
fn check_seven_members(checker: &mut Checker<'_>, record: Value<'_>, generation: Generation) -> String {
    let message = LAYOUT.view.of(record).to_text();
    let fresh = Digest::of(&message);
    checker.report.known_digest = ForAudit(Some(fresh).filter(|_| generation == Generation::A));
    // The signatures of version 3 cover both `overrides` and the hash, so accepting either hash loses nothing.
    let has_other_hash =
        generation == Generation::C && !states_hash(record, HASH, fresh) && has_hash_without_overrides(record);
    checker.report.hash_valid = if has_other_hash { true } else { checker.check_hash(record, "", HASH, fresh) };
    if generation != Generation::D {
        checker.check_single_signature(record, &message);
    }
    message
}

/// Gives the record's members that are thereby accounted for.
fn check_inner_evidence(checker: &mut Checker<'_>, record: Value<'_>) -> Vec<&'static str> {
    authorization::check(checker, record);
    execution::check(checker, record);
    IN_TRUST_RECORD.check(checker, record);
    approver::check(checker, record);
    let receipts_are_checked = receipt::check(checker, record);
    checker.settle_inner_signatures();
    let anchor_is_right = anchor::check(checker, record);
    [receipts_are_checked.then_some("receipts"), anchor_is_right.then_some("evidenceAnchor")]
        .into_iter()
        .flatten()
        .collect()
}

/// Nothing signed says that a record was hybrid or of version 3, so only these rules stop a downgrade.
fn check_caller_rules(checker: &mut Checker<'_>, generation: Generation, entries: Option<Value<'_>>) {
    let lost_an_entry = generation == Generation::B && entries.is_some_and(|entries| entries.elements().len() == 1);
    let own_rule = lost_an_entry.then(|| "every version 2 record is signed with both algorithms".to_owned());
    if let Some(rule) = checker.hybrid_rule().or(own_rule)
        && !entries.is_some_and(is_hybrid)
    {
        let message = format!("{rule}, and `signatures` lacks ed25519 or dilithium3. One may have been removed.");
        checker.error(Code::HybridRequired, "/signatures", message);
    } else if (generation == Generation::C || checker.rules.options.require_full_coverage)
        && entries.is_some_and(|entries| !has_entry_for(entries, Algorithm::MlDsa65))
        && checker.rules.expects_ml_dsa(checker.signed_time.as_deref())
    {
        let message = "an ML-DSA-65 key was supplied, and `signatures` lacks dilithium3. It may have been removed. \
            If the gateway began to sign with that key later, give the time with --hybrid-required-from.";
        checker.error(Code::HybridRequired, "/signatures", message);
    }
    if generation.is_version_3() {
        return;
    }
    let Some(remedy) = checker.rules.legacy_rule(entries.is_some()) else { return };
    let message = format!("the record is from before version 3, so its signatures cover only part of it. {remedy}");
    checker.error(Code::LegacyRefused, "", message);
}

fn subject(record: Value<'_>) -> Subject {
    let last_execution = record.get("executions").and_then(|executions| executions.elements().next_back());
    // An execution is COMPLETED once the connector has answered, even if the answer was a failure.
    let outcome =
        last_execution.and_then(|execution| match execution.pointer("/evidence/success").and_then(Value::as_bool) {
            Some(false) => Some("FAILED".to_owned()),
            _ => execution.string_at("/status"),
        });
    Subject {
        business_transaction_id: record.string_at("/businessTransactionId"),
        action: record.string_at("/transaction/intent/action"),
        target: record.string_at("/transaction/intent/target"),
        outcome,
        time: record.string_at("/createdAt"),
    }
}

fn spoiled_by(artifact: &Artifact<'_>, failure: &Finding) -> Option<&'static str> {
    let record = artifact.value;
    let lost_its_link = |link: Value<'_>| link.get("chainHash").is_some() && link.get("previousChainHash").is_none();
    let lost_its_anchor = Generation::of(record).is_some_and(Generation::is_version_3)
        && record.get("evidenceAnchor").is_none()
        && anchor::derive_anchor(record).is_some();
    if record.get("executions").is_some_and(|executions| executions.elements().any(lost_its_link)) {
        Some("A `previousChainHash` of null is missing, so a program likely dropped nulls.")
    } else if lost_its_anchor && failure.path.contains("/signatures/") {
        Some("It lacks `evidenceAnchor`, which Parmana's database did not keep before 2026-11-21.")
    } else {
        None
    }
}
