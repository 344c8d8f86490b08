//! When the absence of part of a transaction is a fault, and when it must wait for the next period.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::audit::coverage::{Cover, Trail, TrailSpans};
use crate::audit::options::AuditOptions;
use crate::audit::transactions::entry::Transaction;
use crate::kinds::packed_id::PackedId;
use crate::time::Millis;

/// What an incomplete transaction waits for. States keep it, so add variants last.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Wait {
    None,
    /// It is near the newest item, so its rest may not have been written yet.
    InGrace,
    /// A trail that it needs ends before it.
    ForLaterItems,
    /// It has had its wait, and every trail ever supplied counts as covering it.
    Over,
}

/// What an absence amounts to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Absence {
    Fault,
    Pending,
    /// A trail that might hold the missing part was supplied, but not for that time.
    Uncovered,
    NeverSupplied,
}

/// Decides what an absence amounts to, from the times that the trails cover.
pub(crate) struct AbsenceRule {
    /// Those of every period so far.
    pub(crate) spans: TrailSpans,
    /// Those of this input alone.
    pub(crate) supplied: TrailSpans,
    /// `spans`, and the times of invalid items too, so that altering the newest item uncovers nothing.
    with_claims: TrailSpans,
    /// The input is the whole history, so whatever ran has its Trust Record in it.
    pub(crate) expects_every_record: bool,
    /// This period reaches later than those before it. The same export audited again does not.
    has_advanced: bool,
    pub(crate) grace: Millis,
    may_defer: bool,
    earlier_waits: BTreeMap<PackedId, Wait>,
    pub(crate) waits: BTreeMap<PackedId, Wait>,
}

impl AbsenceRule {
    /// `takes_records` is false where the caller allows only another kind of item.
    pub(crate) fn new(
        [supplied, claimed, earlier]: [&TrailSpans; 3],
        earlier_waits: BTreeMap<PackedId, Wait>,
        options: &AuditOptions,
        takes_records: bool,
    ) -> Self {
        let expects_every_record = options.complete && takes_records;
        let newest = supplied.newest().max(earlier.newest());
        let mut spans = supplied.clone();
        if expects_every_record {
            spans.add(Trail::TrustRecords, None);
        }
        if let Some(newest) = newest.filter(|_| options.complete) {
            spans.extend_to_whole_history(newest);
        }
        spans.merge(earlier);
        let mut with_claims = spans.clone();
        for trail in [Trail::TrustRecords, Trail::Intents] {
            for time in claimed.span(trail).into_iter().flat_map(|span| [span.first, span.last]) {
                with_claims.add(trail, newest.min(Some(time)));
            }
        }
        Self {
            spans,
            supplied: supplied.clone(),
            with_claims,
            expects_every_record,
            has_advanced: supplied.newest() > earlier.newest(),
            grace: options.grace_or_default().as_millis().try_into().unwrap_or(Millis::MAX),
            may_defer: options.save_state,
            earlier_waits,
            waits: BTreeMap::new(),
        }
    }

    fn wait_of(&self, transaction: &Transaction<'_>) -> Wait {
        let mut ids = transaction.id().into_iter().chain(transaction.authorizations.iter().copied());
        let earlier = ids.find_map(|id| self.earlier_waits.get(id).copied()).unwrap_or(Wait::None);
        let age = self.spans.newest().zip(transaction.last_active).map(|(newest, last)| newest.saturating_sub(last));
        let is_recent = self.grace > 0 && age.is_some_and(|age| age <= self.grace);
        match earlier {
            _ if is_recent && (self.may_defer || earlier == Wait::InGrace) => Wait::InGrace,
            Wait::InGrace => Wait::Over,
            Wait::ForLaterItems if self.has_advanced => Wait::Over,
            wait => wait,
        }
    }

    /// Whether the next period must look at this transaction again.
    pub(super) fn is_waiting(&self, transaction: &Transaction<'_>) -> bool {
        self.waits.contains_key(transaction.any_id())
    }

    /// Whether a warning that a transaction is incomplete is pending.
    pub(super) fn is_in_grace(&mut self, transaction: &Transaction<'_>) -> bool {
        let wait = self.wait_of(transaction);
        self.remember(transaction, wait);
        wait == Wait::InGrace
    }

    /// Judges that none of these trails has anything of a transaction at `time`.
    pub(super) fn judge(&mut self, transaction: &Transaction<'_>, trails: &[Trail], time: Option<Millis>) -> Absence {
        let cover = trails.iter().map(|&trail| self.with_claims.at(trail, time)).max().unwrap_or(Cover::Covered);
        let wait = match self.wait_of(transaction) {
            _ if cover == Cover::NeverSupplied => return Absence::NeverSupplied,
            Wait::None if self.may_defer && cover == Cover::NothingLater => Wait::ForLaterItems,
            wait => wait,
        };
        self.remember(transaction, wait);
        match (wait, cover) {
            (Wait::InGrace, _) | (Wait::ForLaterItems, Cover::NothingLater) => Absence::Pending,
            (Wait::Over, _) | (_, Cover::Covered) => Absence::Fault,
            _ => Absence::Uncovered,
        }
    }

    fn remember(&mut self, transaction: &Transaction<'_>, wait: Wait) {
        if wait != Wait::None {
            self.waits.insert(transaction.any_id().clone(), wait);
        }
    }
}
