//! Which trails were supplied, and for which times. Only there does an absence mean something.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::kinds::facts::{Facts, ItemBody, TransactionItem};
use crate::names::named_enum;
use crate::time::Millis;

named_enum! {
    /// One of the records that a gateway keeps.
    // States keep it, so add variants last.
    #[non_exhaustive]
    pub enum Trail {
        /// Trust Records.
        TrustRecords = "trust_records",
        /// Execution Intents.
        Intents = "intents",
        /// Refusal Records.
        Refusals = "refusals",
        /// Callers' audit events.
        CallerEvents = "caller_events",
        /// Execution audit events.
        ExecutionEvents = "execution_events",
        /// Policy approvals.
        PolicyApprovals = "policy_approvals",
    }
}

impl Trail {
    pub(crate) fn of(facts: &Facts) -> Option<Self> {
        Some(match facts {
            Facts::Transaction(TransactionItem { body: ItemBody::Record(_) | ItemBody::InvalidRecord(_), .. }, _) => {
                Self::TrustRecords
            }
            Facts::Transaction(TransactionItem { body: ItemBody::Intent(_), .. }, _) => Self::Intents,
            Facts::Transaction(TransactionItem { body: ItemBody::Refusal, .. }, _) => Self::Refusals,
            Facts::CallerEvent { .. } => Self::CallerEvents,
            Facts::ExecutionEvent(..) => Self::ExecutionEvents,
            Facts::PolicyApproval(..) => Self::PolicyApprovals,
            Facts::Transaction(TransactionItem { body: ItemBody::Attestation(..), .. }, _)
            | Facts::PersonApproval { .. }
            | Facts::Unconnected => return None,
        })
    }

    /// Its name in a sentence.
    pub const fn label(self) -> &'static str {
        match self {
            Self::TrustRecords => "Trust Records",
            Self::Intents => "intents",
            Self::Refusals => "refusals",
            Self::CallerEvents => "caller events",
            Self::ExecutionEvents => "execution events",
            Self::PolicyApprovals => "policy approvals",
        }
    }
}

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cover {
    /// Valid items of the trail were supplied from before and after the time.
    Covered,
    /// They were supplied from before it only, so the next period may cover it.
    NothingLater,
    NothingEarlier,
    NeverSupplied,
}

/// The first and last of some times.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Span {
    pub(crate) first: Millis,
    pub(crate) last: Millis,
}

impl Span {
    pub(crate) fn widen(span: &mut Option<Self>, time: Millis) {
        let Self { first, last } = span.unwrap_or(Self { first: time, last: time });
        *span = Some(Self { first: first.min(time), last: last.max(time) });
    }
}

/// Each trail of which any item was supplied, with the span of its valid items. States keep it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct TrailSpans(pub(crate) BTreeMap<Trail, Option<Span>>);

impl TrailSpans {
    pub(crate) fn add(&mut self, trail: Trail, valid_at: Option<Millis>) {
        let span = self.0.entry(trail).or_default();
        if let Some(time) = valid_at {
            Span::widen(span, time);
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        for (&trail, span) in &other.0 {
            self.add(trail, span.map(|span| span.first));
            self.add(trail, span.map(|span| span.last));
        }
    }

    pub(crate) fn span(&self, trail: Trail) -> Option<Span> {
        *self.0.get(&trail)?
    }

    /// The input was the whole history until `newest`. Intents and events began later than Trust Records did.
    pub(crate) fn extend_to_whole_history(&mut self, newest: Millis) {
        for (&trail, span) in &mut self.0 {
            if trail == Trail::TrustRecords {
                Span::widen(span, Millis::MIN);
            }
            if span.is_some() {
                Span::widen(span, newest);
            }
        }
    }

    /// Whether it has a trail, or an earlier start of one, that `earlier` lacks. Old absences may then be faults.
    pub(crate) fn reaches_back_past(&self, earlier: &Self) -> bool {
        let start = |span: &Option<Span>| span.map(|span| span.first);
        self.0.iter().any(|(trail, span)| earlier.0.get(trail).map(start) != Some(start(span)))
    }

    pub(crate) fn newest(&self) -> Option<Millis> {
        self.0.values().flatten().map(|span| span.last).max()
    }

    pub(crate) fn has(&self, trail: Trail) -> bool {
        self.0.contains_key(&trail)
    }

    pub(crate) fn at(&self, trail: Trail, time: Option<Millis>) -> Cover {
        let Some(span) = self.0.get(&trail) else { return Cover::NeverSupplied };
        match span.zip(time) {
            Some((span, time)) if span.last < time => Cover::NothingLater,
            Some((span, time)) if span.first <= time => Cover::Covered,
            _ => Cover::NothingEarlier,
        }
    }
}
