//! Signs that a failed record was spoiled on the way by some program. They change the message, never the verdict.

use crate::check::artifact::Artifact;
use crate::code::Code;
use crate::finding::Finding;
use crate::json::value::Value;
use crate::kinds::description::Description;
use crate::time;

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

pub(super) fn is_failure(finding: &Finding) -> bool {
    matches!(finding.code, Code::HashMismatch | Code::SignatureInvalid)
}

/// Adds the likely causes to the first failed hash or signature.
pub(super) fn explain(findings: &mut [Finding], description: &Description, artifact: &Artifact<'_>) {
    let Some(failure) = findings.iter_mut().find(|finding| is_failure(finding)) else { return };
    let record = artifact.value;
    let has_proto = record.all_members().any(|(name, _)| name.is_in(&["__proto__"]));
    let causes = [
        has_respelled_time(record)
            .then_some("Its timestamps are not spelled as the signer spells them, so a program likely rewrote them."),
        has_epoch_time(record)
            .then_some("It has epoch times where the signer writes text, so a program likely converted them."),
        (description.spoiled_by)(artifact, failure),
        gained_a_null(record)
            .then_some("It has nulls where the signer leaves members out, so a program likely added them."),
        has_proto.then_some("It has a member named `__proto__`, which early signers left out of what they signed."),
    ];
    let causes: Vec<&str> = causes.into_iter().flatten().collect();
    if !causes.is_empty() {
        failure.message += &format!(" {} Verify the bytes as first received.", causes.join(" "));
    }
}

fn has_respelled_time(record: Value<'_>) -> bool {
    let is_servers = |text: &str| text.len() == 24 && time::parse(text).is_some_and(|time| time::spell(time) == text);
    let mut times = record.all_members().filter(|(name, _)| name.is_in(SERVER_TIMES));
    times.any(|(_, value)| value.as_str().is_some_and(|text| !is_servers(&text)))
}

fn has_epoch_time(record: Value<'_>) -> bool {
    let is_number = |value: Value<'_>| value.to_text().starts_with(|first: char| first.is_ascii_digit());
    let is_scalar = |value: Value<'_>| !value.is_object() && !value.is_array();
    record.all_members().any(|(name, value)| name.is_in(SERVER_TIMES) && is_scalar(value) && is_number(value))
}

fn gained_a_null(record: Value<'_>) -> bool {
    let objects = ["", "/transaction/metadata", "/decision"].into_iter().filter_map(|path| record.pointer(path));
    objects.flat_map(Value::members).any(|(name, value)| value.is_null() && !name.is_in(&["previousChainHash"]))
}
