//! The part of a state that every audit reads whole. It grows with policies, periods and lasting faults, and not with items.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::audit::approvals::anchors::Anchors;
use crate::audit::approvals::by_policy::Approvals;
use crate::audit::coverage::{Span, TrailSpans};
use crate::audit::downgrades::RecordSigning;
use crate::audit::fault::FaultId;
use crate::audit::found_fault::CarriedFault;
use crate::audit::presence::Period;
use crate::audit::state::entries::StoredPeriods;
use crate::audit::state::faults::{StoredFault, restore_faults, store_faults};
use crate::audit::state::keys::Section;
use crate::audit::state::policies::StoredPolicies;
use crate::audit::state::segments::State;
use crate::audit::state::values::{decode, encode, malformed};
use crate::audit::transactions::pending::Wait;
use crate::crypto::digest::ShortDigest;
use crate::error::Error;
use crate::kinds::facts::PolicyUsed;
use crate::kinds::packed_id::PackedId;

/// States keep it. The members that it skips follow it, in their `Stored` forms.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) spans: TrailSpans,
    /// The spans of each period's Trust Records, joined where they overlap.
    pub(crate) audited_spans: Vec<Span>,
    pub(crate) waits: BTreeMap<PackedId, Wait>,
    pub(crate) lowest_signed_caller_row: Option<u64>,
    pub(crate) record_signings: Vec<RecordSigning>,
    pub(crate) policies_used: BTreeSet<PolicyUsed>,
    /// The numbers of the anchors whose records have an error.
    pub(crate) failing_anchors: BTreeSet<usize>,
    pub(crate) disguised_as_lookups: BTreeSet<PackedId>,
    pub(crate) chains: u64,
    /// How many groups have been given a number.
    pub(crate) groups: u64,
    pub(crate) unsettled: Unsettled,
    #[serde(skip)]
    pub(crate) approvals: Approvals,
    #[serde(skip)]
    pub(crate) anchors: Anchors,
    #[serde(skip)]
    pub(crate) faults: BTreeMap<FaultId, CarriedFault>,
}

/// What has a lasting or pending fault, and so is checked in every period. States keep it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Unsettled {
    pub(super) groups: BTreeSet<u64>,
    pub(super) callers: BTreeSet<String>,
    pub(super) unchained_events: BTreeSet<ShortDigest>,
}

#[derive(Serialize, Deserialize)]
struct StoredSummary {
    summary: Summary,
    policies: StoredPolicies,
    approvals_first_seen: StoredPeriods,
    starts_were_accepted: bool,
    faults: Vec<StoredFault>,
}

impl Summary {
    pub(crate) fn of(state: &State) -> Result<Self, Error> {
        if state.is_empty() {
            return Ok(Self::default());
        }
        let (_, bytes) = state.find([Section::Summary.key(&[])])?.pop_first().ok_or_else(malformed)?;
        let stored: StoredSummary = decode(&bytes)?;
        let (mut approvals, anchors) = stored.policies.restore()?;
        let each_approval = approvals.by_policy.values_mut().flat_map(|policy| &mut policy.approvals);
        stored.approvals_first_seen.restore(each_approval.map(|approval| &mut approval.presence));
        approvals.starts_were_accepted = stored.starts_were_accepted;
        Ok(Self { approvals, anchors, faults: restore_faults(stored.faults)?, ..stored.summary })
    }

    pub(super) fn encode(mut self, period: Period) -> Result<Vec<u8>, Error> {
        let approvals = std::mem::take(&mut self.approvals);
        let each_approval = approvals.by_policy.values().flat_map(|policy| &policy.approvals);
        encode(&StoredSummary {
            approvals_first_seen: StoredPeriods::of(each_approval.map(|approval| approval.presence), period),
            starts_were_accepted: approvals.starts_were_accepted,
            policies: StoredPolicies::of(approvals, &self.anchors),
            faults: store_faults(std::mem::take(&mut self.faults)),
            summary: self,
        })
    }
}
