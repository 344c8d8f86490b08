//! Transactions that appear inside a span which an earlier period has already audited.

use std::collections::HashSet;

use crate::audit::coverage::Span;
use crate::audit::found_fault::{Clearing, FoundFault};
use crate::audit::register::Register;
use crate::audit::transactions::entry::Transaction;
use crate::code::Code;
use crate::finding::Severity;
use crate::kinds::packed_id::PackedId;
use crate::time::Millis;

pub(crate) struct Backdating<'a> {
    /// The spans of the Trust Records that earlier periods saw, in order, with none overlapping.
    pub(crate) audited: &'a [Span],
    /// The time of the oldest intent that they saw. A failed transaction has no record, so before it they saw none.
    pub(crate) intents_from: Option<Millis>,
    pub(crate) grace: Millis,
    /// The transactions with an item that an earlier period failed, and whose signatures hold now.
    pub(crate) failed_earlier: HashSet<PackedId>,
}

impl Backdating<'_> {
    pub(super) fn check(&self, transaction: &Transaction<'_>, register: &mut Register<'_>) {
        let was_known = || {
            transaction.presences().any(|presence| presence.is_from_earlier())
                || self.failed_earlier.contains(transaction.any_id())
        };
        if self.audited.is_empty() || was_known() {
            return;
        }
        let records = transaction.records.iter().map(|record| (record.time, record.presence.place));
        let intents = transaction.intents.iter().map(|intent| (intent.time, intent.presence.place));
        let intents = intents.filter(|&(time, _)| self.intents_from.is_some_and(|from| Some(from) <= time));
        let (times, places): (Vec<_>, Vec<_>) =
            records.chain(intents).filter(|&(time, _)| self.was_audited(time)).unzip();
        let Some(time) = times.into_iter().min() else { return };
        let message = format!(
            "{} is dated inside a span that an earlier period audited, and that period had nothing of it. \
             It was added afterwards, or the earlier export left it out.",
            transaction.label()
        );
        let fault =
            FoundFault::new(transaction.fault_id("backdated").finish(), transaction.about(time), Clearing::Never);
        register.raise(fault.with(Severity::Error, Code::Backdated, message, places.into_iter().flatten()));
    }

    /// Near the end of a span, a row may have been committed after the export was made.
    fn was_audited(&self, time: Option<Millis>) -> bool {
        let Some(time) = time else { return false };
        let span = self.audited[..self.audited.partition_point(|span| span.first <= time)].last();
        span.is_some_and(|span| time < span.last.saturating_sub(self.grace))
    }
}

/// Adds a period's span to those audited. Spans that overlap join, and a hole between two stays one.
pub(crate) fn add_audited_span(audited: &mut Vec<Span>, mut added: Span) {
    for overlapping in
        audited.extract_if(.., |span| span.first <= added.last && added.first <= span.last).collect::<Vec<_>>()
    {
        added = Span { first: added.first.min(overlapping.first), last: added.last.max(overlapping.last) };
    }
    audited.insert(audited.partition_point(|span| span.first < added.first), added);
}
