//! When the absence of part of a transaction is a fault, and when it must wait for the next period.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::audit::coverage::{Cover, Coverage, Trail};
use crate::audit::options::AuditOptions;
use crate::audit::transactions::entry::Transaction;
use crate::kinds::packed_id::PackedId;
use crate::time::Millis;

/// Where an incomplete transaction stands. States keep it, so add variants last.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Wait {
    Usual,
    /// It is near the newest item, so its rest may not have been written yet.
    InGrace,
    /// A trail that it needs ends before it.
    AwaitsLater,
    /// It has had its wait, and every trail ever supplied counts as covering it.
    Overdue,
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

/// How far the periods so far reach.
pub(crate) struct Horizon {
    pub(crate) coverage: Coverage,
    /// This period reaches later than those before it. The same export audited again does not.
    has_advanced: bool,
    grace: Millis,
    may_defer: bool,
    earlier: BTreeMap<PackedId, Wait>,
    pub(crate) next: BTreeMap<PackedId, Wait>,
}

impl Horizon {
    pub(crate) fn new(
        mut supplied: Coverage,
        earlier: &Coverage,
        standings: BTreeMap<PackedId, Wait>,
        options: &AuditOptions,
    ) -> Self {
        let has_advanced = supplied.newest() > earlier.newest();
        if let Some(newest) = supplied.newest().max(earlier.newest()).filter(|_| options.complete) {
            supplied.extend_to_whole_history(newest);
        }
        supplied.merge(earlier);
        Self {
            coverage: supplied,
            has_advanced,
            grace: options.grace_or_default().as_millis().try_into().unwrap_or(Millis::MAX),
            may_defer: options.save_state,
            earlier: standings,
            next: BTreeMap::new(),
        }
    }

    fn standing_of(&self, transaction: &Transaction<'_>) -> Wait {
        let mut ids = transaction.id().into_iter().chain(transaction.authorizations.iter().copied());
        let earlier = ids.find_map(|id| self.earlier.get(id).copied()).unwrap_or(Wait::Usual);
        let age = self.coverage.newest().zip(transaction.last_active).map(|(newest, last)| newest.saturating_sub(last));
        let is_recent = self.grace > 0 && age.is_some_and(|age| age <= self.grace);
        match earlier {
            _ if is_recent && (self.may_defer || earlier == Wait::InGrace) => Wait::InGrace,
            Wait::InGrace => Wait::Overdue,
            Wait::AwaitsLater if self.has_advanced => Wait::Overdue,
            standing => standing,
        }
    }

    /// Whether a warning that a transaction is incomplete is pending.
    pub(super) fn is_in_grace(&mut self, transaction: &Transaction<'_>) -> bool {
        let standing = self.standing_of(transaction);
        self.remember(transaction, standing);
        standing == Wait::InGrace
    }

    /// Judges that none of these trails has anything of a transaction at `time`.
    pub(super) fn judge(&mut self, transaction: &Transaction<'_>, trails: &[Trail], time: Option<Millis>) -> Absence {
        let cover = trails.iter().map(|&trail| self.coverage.at(trail, time)).max().unwrap_or(Cover::Covered);
        let standing = match self.standing_of(transaction) {
            _ if cover == Cover::NeverSupplied => return Absence::NeverSupplied,
            Wait::Usual if self.may_defer && cover == Cover::NothingLater => Wait::AwaitsLater,
            standing => standing,
        };
        self.remember(transaction, standing);
        match (standing, cover) {
            (Wait::InGrace, _) | (Wait::AwaitsLater, Cover::NothingLater) => Absence::Pending,
            (Wait::Overdue, _) | (_, Cover::Covered) => Absence::Fault,
            _ => Absence::Uncovered,
        }
    }

    fn remember(&mut self, transaction: &Transaction<'_>, standing: Wait) {
        if standing != Wait::Usual {
            self.next.insert(transaction.any_id().clone(), standing);
        }
    }
}
