//! What a state holds: a summary that every audit reads whole, and two long sections that it streams through.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::audit::approvals::anchors::Anchors;
use crate::audit::approvals::history::Approvals;
use crate::audit::chains::entry::ChainEntry;
use crate::audit::coverage::{Coverage, Span};
use crate::audit::raised::FaultHistory;
use crate::audit::state::entries::{StoredEntry, restore_all, store_all};
use crate::audit::state::faults::StoredFaults;
use crate::audit::state::file::{State, sections};
use crate::audit::state::policies::StoredPolicies;
use crate::audit::state::section::{Section, SectionWriter, SharedBytes, malformed};
use crate::audit::transactions::pending::Wait;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;
use crate::kinds::packed_id::PackedId;
use crate::time::Millis;

/// What earlier periods saw. The default is nothing.
#[derive(Default)]
pub(crate) struct Earlier<'a> {
    pub(crate) summary: Summary,
    pub(crate) callers: Section<'a>,
    pub(crate) clusters: Section<'a>,
}

#[derive(Default)]
pub(crate) struct Summary {
    /// The digest of the state before.
    pub(crate) previous: Option<Digest>,
    /// How many audits it sums up.
    pub(crate) periods: u32,
    pub(crate) coverage: Coverage,
    pub(crate) standings: BTreeMap<PackedId, Wait>,
    pub(crate) starts_were_accepted: bool,
    pub(crate) lowest_signed_caller_row: Option<u64>,
    pub(crate) approvals: Approvals,
    pub(crate) anchors: Anchors,
    /// The callers' events that are in no chain.
    pub(crate) unchained: Vec<ChainEntry>,
    pub(crate) person_approvals: BTreeSet<ShortDigest>,
    pub(crate) faults: FaultHistory,
}

/// [`State::may_replace`] reads the first two members alone.
#[derive(Serialize, Deserialize)]
struct StoredSummary {
    previous: Option<Digest>,
    periods: u32,
    /// Each trail's name, with its first and last time.
    coverage: Vec<(String, Option<(Millis, Millis)>)>,
    standings: BTreeMap<PackedId, Wait>,
    starts_were_accepted: bool,
    lowest_signed_caller_row: Option<u64>,
    policies: StoredPolicies,
    unchained: Vec<StoredEntry<()>>,
    person_approvals: BTreeSet<ShortDigest>,
    faults: StoredFaults,
}

impl<'a> Earlier<'a> {
    pub(crate) fn read(state: &'a SharedBytes) -> Result<Self, Error> {
        let [summary, callers, clusters] = sections(state)?;
        let (stored, _) = summary.read::<StoredSummary>().next().ok_or_else(malformed)??;
        let mut coverage = Coverage::default();
        for (trail, span) in stored.coverage {
            coverage.0.insert(trail.parse().map_err(|_| malformed())?, span.map(|(first, last)| Span { first, last }));
        }
        let (approvals, anchors) = stored.policies.restore()?;
        let summary = Summary {
            previous: stored.previous,
            periods: stored.periods,
            coverage,
            standings: stored.standings,
            starts_were_accepted: stored.starts_were_accepted,
            lowest_signed_caller_row: stored.lowest_signed_caller_row,
            approvals,
            anchors,
            unchained: restore_all(&stored.unchained)?,
            person_approvals: stored.person_approvals,
            faults: stored.faults.restore()?,
        };
        Ok(Self { summary, callers, clusters })
    }
}

impl Summary {
    pub(crate) fn into_state(self, callers: SectionWriter, clusters: SectionWriter) -> Result<State, Error> {
        let spans = self.coverage.0.into_iter();
        let mut summary = SectionWriter::default();
        summary.write(&StoredSummary {
            previous: self.previous,
            periods: self.periods,
            coverage: spans
                .map(|(trail, span)| (trail.to_string(), span.map(|span| (span.first, span.last))))
                .collect(),
            standings: self.standings,
            starts_were_accepted: self.starts_were_accepted,
            lowest_signed_caller_row: self.lowest_signed_caller_row,
            policies: StoredPolicies::of(self.approvals, &self.anchors),
            unchained: store_all(&self.unchained),
            person_approvals: self.person_approvals,
            faults: StoredFaults::of(self.faults),
        })?;
        Ok(State::from_sections([summary, callers, clusters]))
    }
}
