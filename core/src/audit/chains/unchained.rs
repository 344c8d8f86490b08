//! Events that are in no chain. Only an earlier period's state shows that one was removed.

use std::collections::BTreeMap;

use crate::audit::chains::entry::ChainEntry;
use crate::audit::chains::tally::ChainTally;
use crate::audit::fault::FaultId;
use crate::audit::raised::{About, Clearing, Raised};
use crate::audit::register::Register;
use crate::code::Code;
use crate::finding::Severity;

/// Raises one fault for those that one period found removed, since nothing is known that tells them apart.
pub(crate) fn check_unchained<T>(
    entries: &mut [ChainEntry<T>],
    about: &About,
    tally: &ChainTally<'_>,
    register: &mut Register<'_>,
) {
    let mut removed_by_period: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for entry in entries {
        if tally.options.complete {
            entry.seen.expect_in(tally.period);
        }
        if let Some(period) = entry.seen.removed_in {
            removed_by_period.entry(period).or_default().push(entry.hash.short());
        }
    }
    for removed in removed_by_period.into_values() {
        let message = format!(
            "the whole history lacks {} of the events that an earlier audit saw and that belong to no chain.",
            removed.len()
        );
        let id = FaultId::of("removed").digests(removed).finish();
        let fault = Raised::new(id, about.clone(), Clearing::NotRaised);
        register.raise(fault.with(Severity::Error, Code::EvidenceRemoved, message, []));
    }
}
