//! Items of a transaction that an earlier period saw, and that an input lacks where it should have them.

use crate::audit::checks::Checks;
use crate::audit::coverage::{Cover, Trail, TrailSpans};
use crate::audit::fault::FaultId;
use crate::audit::found_fault::{Claim, Clearing, FoundFault};
use crate::audit::register::Register;
use crate::audit::transactions::entry::{Signed, Transaction};
use crate::audit::transactions::group::Group;
use crate::code::Code;
use crate::finding::Severity;
use crate::kinds::facts::ItemBody;

/// The whole history should have every item. Any other input should have those that an audit of it alone would miss:
/// it has more of the transaction, and items of their trails from before and after them.
pub(super) fn find_removals(group: &mut Group, supplied: &TrailSpans, checks: &mut Checks<'_>) {
    let has_intent =
        group.items.iter().any(|it| it.presence.is_supplied() && matches!(it.item.body, ItemBody::Intent(_)));
    let has_record =
        group.items.iter().any(|it| matches!(it.item.body, ItemBody::Record(_) | ItemBody::InvalidRecord(_)));
    let has_event = group.events.iter().any(|event| event.presence.is_supplied());
    for joined in group.items.iter_mut().filter(|joined| !joined.presence.is_supplied()) {
        let covers = |trail| supplied.at(trail, joined.item.time) == Cover::Covered;
        let record_is_missed = (has_intent || has_event) && covers(Trail::TrustRecords);
        let is_expected = match joined.item.body {
            ItemBody::Record(_) => checks.options.complete || record_is_missed,
            ItemBody::Intent(_) => checks.options.complete || !has_record && record_is_missed && covers(Trail::Intents),
            ItemBody::Refusal => checks.options.complete,
            // No table holds one, so not even the whole history need have it.
            ItemBody::Attestation(..) => false,
            // Its fault remembers it.
            ItemBody::InvalidRecord(_) => {
                if record_is_missed {
                    checks.register.claims.expect(Claim::Record(joined.item.transaction.clone()));
                }
                false
            }
        };
        if is_expected {
            checks.expect(joined.content, &mut joined.presence);
        }
    }
}

pub(super) fn raise_removals(transaction: &Transaction<'_>, register: &mut Register<'_>) {
    let id = transaction.any_id();
    raise_each(transaction, &transaction.records, "Trust Record", || Claim::Record(id.clone()), register);
    raise_each(transaction, &transaction.intents, "intent", || Claim::Intent(id.clone()), register);
    raise_each(transaction, &transaction.refusals, "refusal", || Claim::Refusal(id.clone()), register);
}

fn raise_each<T>(
    transaction: &Transaction<'_>,
    items: &[Signed<'_, T>],
    noun: &str,
    claim: impl Fn() -> Claim,
    register: &mut Register<'_>,
) {
    for item in items {
        if item.presence.is_supplied() {
            register.claims.refute(claim());
        } else if item.presence.is_removed() {
            let id = FaultId::of("removed").digests([item.content]).finish();
            let message = format!("the {noun} of {} is gone, though an earlier period had it.", transaction.label());
            let fault = FoundFault::new(id, transaction.about(item.time), Clearing::NotFoundAgain);
            register.raise_unless_claimed(fault.with(Severity::Error, Code::EvidenceRemoved, message, []), &[claim()]);
        }
    }
}
