//! Faults in plain words.

use crate::audit::fault::{Fault, FaultStatus};
use crate::code::Code;
use crate::ledger::story::phrases::listed;

/// What went wrong, each cause once, as a clause. `None` if nothing did. That an intent is open is told as its outcome.
pub(super) fn causes(faults: &[Fault]) -> Option<String> {
    let mut causes: Vec<String> = Vec::new();
    for fault in faults.iter().filter(|fault| fault.code != Code::IntentOpen) {
        let cause = match fault.status {
            FaultStatus::Pending => "the rest of its evidence may come in the next period",
            _ => cause(fault.code),
        };
        if !causes.iter().any(|known| known == cause) {
            causes.push(cause.to_owned());
        }
    }
    (!causes.is_empty()).then(|| listed(&causes))
}

fn cause(code: Code) -> &'static str {
    use Code::*;
    match code {
        HashMismatch | SignatureEncoding | AnchorMismatch | DuplicateKey | AmbiguousNumber => {
            "something in it was changed after it was signed"
        }
        SignatureInvalid => "something in it was changed after it was signed, or was signed with another key",
        UnknownKey | KeyAlgorithmMismatch => "the key that signed some of it was not supplied",
        KeyCompromised | KeyOutsideWindow => "some of it was signed with a key that is not trusted for that time",
        Unsigned => "some of it is not signed",
        HybridRequired | LegacyRefused => "it is not signed as strongly as was required",
        TrustRecordMissing | IntentMissing | EventsMissing | EvidenceRemoved | ChainGap | ChainStartMissing => {
            "some of its evidence is missing"
        }
        BindingMismatch | IntentMismatch | ConflictingRecords | ChainBroken | ChainFork | HeadMismatch => {
            "parts of its evidence contradict each other"
        }
        StatusContradicted | StatusIrregular => "an unsigned note of its status does not fit the rest",
        NonceReused | AuthorizationReused => "a permission that was good for one use appears more than once",
        AuthorizationExpired => "it began after the gateway's permission had expired",
        ApprovalExpired => "a person's approval in it had expired",
        ApprovalMismatch => "a person's approval in it was for something else, or for another amount",
        ApprovalMissing => "it lacks a person's approval that the policy needs",
        SelfApproved => "it was approved by the same caller who asked for it",
        DecisionMismatch => "the gateway's decision does not follow from its policy",
        PolicyNotApproved | PolicyContentMismatch => "the policy that decided was not shown to have been approved",
        _ => "some of it could not be checked",
    }
}
