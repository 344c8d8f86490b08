//! Signs that a failed record was spoiled on the way by some program. They change the message, never the verdict.

use super::{Artifact, deep};
use crate::json::Value;
use crate::report::Finding;
use crate::{Code, Kind, time};

/// Members whose values the server spells itself.
const SERVER_TIMES: &[&str] = &[
    "createdAt",
    "updatedAt",
    "occurredAt",
    "proposedAt",
    "approvedAt",
    "evaluatedAt",
    "authorizedAt",
    "startedAt",
    "completedAt",
    "executedAt",
];

/// Adds the likely causes to the first failed hash or signature.
pub(super) fn explain(findings: &mut [Finding], artifact: &Artifact<'_>) {
    let is_failure = |finding: &&mut Finding| matches!(finding.code, Code::HashMismatch | Code::SignatureInvalid);
    let Some(failure) = findings.iter_mut().find(is_failure) else { return };
    let (record, is_trust_record) = (artifact.value, artifact.kind == Kind::TrustRecord);
    let signs = [
        (
            has_respelled_time(record),
            "Its timestamps are not spelled as the signer spells them, so a program likely rewrote them.",
        ),
        (lost_a_null(artifact), "A `previousChainHash` of null is missing, so a program likely dropped nulls."),
        (gained_a_null(record), "It has nulls where the signer leaves members out, so a program likely added them."),
        (
            is_trust_record && failure.path.contains("/signatures/") && lost_its_anchor(record),
            "It lacks `evidenceAnchor`, which Parmana's database did not keep before 2026-11-21.",
        ),
        (
            record.all_members().any(|(name, _)| name.is_in(&["__proto__"])),
            "It has a member named `__proto__`, which early signers left out of what they signed.",
        ),
    ];
    let causes: Vec<&str> = signs.iter().filter(|(is_seen, _)| *is_seen).map(|(_, cause)| *cause).collect();
    if !causes.is_empty() {
        failure.message += &format!(" {} Verify the bytes as first received.", causes.join(" "));
    }
}

fn has_respelled_time(record: Value<'_>) -> bool {
    let is_servers = |text: &str| text.len() == 24 && time::parse(text).is_some_and(|time| time::spell(time) == text);
    let mut times = record.all_members().filter(|(name, _)| name.is_in(SERVER_TIMES));
    times.any(|(_, value)| value.as_str().is_some_and(|text| !is_servers(&text)))
}

fn lost_a_null(artifact: &Artifact<'_>) -> bool {
    let lacks_link = |link: Value<'_>, mark: &str| link.get(mark).is_some() && link.get("previousChainHash").is_none();
    let executions = artifact.value.get("executions");
    lacks_link(artifact.value, "chainPosition")
        || executions
            .is_some_and(|executions| executions.elements().any(|execution| lacks_link(execution, "chainHash")))
}

fn gained_a_null(record: Value<'_>) -> bool {
    let objects = ["", "/transaction/metadata", "/decision"].into_iter().filter_map(|path| record.pointer(path));
    objects.flat_map(Value::members).any(|(name, value)| value.is_null() && !name.is_in(&["previousChainHash"]))
}

fn lost_its_anchor(record: Value<'_>) -> bool {
    let is_version_3 = record.get("schemaVersion").and_then(Value::as_u64) == Some(3);
    is_version_3 && record.get("evidenceAnchor").is_none() && deep::derive_anchor(record).is_some()
}
