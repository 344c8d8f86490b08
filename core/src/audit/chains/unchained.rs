//! Events that are in no chain. Only an earlier period's state shows that one was removed.

use std::collections::BTreeMap;

use crate::audit::chains::entry::ChainEntry;
use crate::audit::checks::Checks;
use crate::audit::fault::FaultId;
use crate::audit::found_fault::{About, Clearing, FoundFault};
use crate::code::Code;
use crate::finding::Severity;

/// Raises one fault for those that one period found removed, since nothing is known that tells them apart.
pub(crate) fn check_unchained<T>(entries: &mut [ChainEntry<T>], about: &About, checks: &mut Checks<'_>) {
    let mut removed_by_period: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for entry in entries {
        if checks.options.complete {
            checks.expect(entry.hash.short(), &mut entry.presence);
        }
        if let Some(period) = entry.presence.removed_in {
            removed_by_period.entry(period).or_default().push(entry.hash.short());
        }
    }
    for removed in removed_by_period.into_values() {
        let message = format!(
            "the whole history lacks {} of the events that an earlier audit saw and that belong to no chain.",
            removed.len()
        );
        let id = FaultId::of("removed").digests(removed).finish();
        let fault = FoundFault::new(id, about.clone(), Clearing::NotFoundAgain);
        checks.register.raise(fault.with(Severity::Error, Code::EvidenceRemoved, message, []));
    }
}
