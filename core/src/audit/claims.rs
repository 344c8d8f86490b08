//! The places that invalid items claim. A claim excuses the absence of the genuine item for as long as it is there.

use std::collections::{BTreeMap, BTreeSet};

use crate::audit::fault::FaultId;
use crate::audit::found_fault::{CarriedFault, Claim};
use crate::audit::heads::ChainId;
use crate::crypto::digest::ShortDigest;

#[derive(Default)]
pub(crate) struct Claims {
    /// The fault of the item that makes each claim, in this period or an earlier one.
    claimants: BTreeMap<Claim, FaultId>,
    /// Those that this input makes, each with the link that its item states, if it is in a chain.
    in_input: BTreeMap<Claim, Option<ShortDigest>>,
    /// Those whose genuine item this input has.
    refuted: BTreeSet<Claim>,
    /// Those that this input would have if they were still in the database.
    expected: BTreeSet<Claim>,
}

impl Claims {
    pub(crate) fn carried_by(faults: &BTreeMap<FaultId, CarriedFault>) -> Self {
        let claimants = faults.iter().filter_map(|(&id, fault)| Some((fault.claim.clone()?, id))).collect();
        Self { claimants, ..Self::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.claimants.is_empty()
    }

    pub(crate) fn add(&mut self, claim: Claim, claimant: FaultId, link: Option<ShortDigest>) {
        self.in_input.insert(claim.clone(), link);
        // The lowest id, so that the order of the input does not matter.
        self.claimants.entry(claim).and_modify(|id| *id = claimant.min(*id)).or_insert(claimant);
    }

    /// Notes that the genuine item is here. If it goes later, that is a fault of its own, whatever was accepted before.
    pub(crate) fn refute(&mut self, claim: Claim) {
        if self.claimants.remove(&claim).is_some() {
            self.refuted.insert(claim);
        }
    }

    pub(crate) fn expect(&mut self, claim: Claim) {
        self.expected.insert(claim);
    }

    pub(crate) fn claimant(&self, claim: &Claim) -> Option<FaultId> {
        self.claimants.get(claim).copied()
    }

    pub(crate) fn is_refuted(&self, claim: &Claim) -> bool {
        self.refuted.contains(claim)
    }

    pub(crate) fn is_expected(&self, claim: &Claim) -> bool {
        self.expected.contains(claim)
    }

    pub(crate) fn is_in_input(&self, claim: &Claim) -> bool {
        self.in_input.contains_key(claim)
    }

    /// The link that this input's item at that position states.
    pub(crate) fn link_at(&self, chain: &ChainId, position: u64) -> Option<ShortDigest> {
        *self.in_input.get(&Claim::Position(chain.clone(), position))?
    }

    /// The claimed positions from `first` to `last`, each with its item's fault.
    pub(crate) fn positions(&self, chain: &ChainId, first: u64, last: u64) -> Vec<(u64, FaultId)> {
        if self.is_empty() || first > last {
            return Vec::new();
        }
        let range = Claim::Position(chain.clone(), first)..=Claim::Position(chain.clone(), last);
        let position = |claim: &Claim| if let Claim::Position(_, position) = claim { Some(*position) } else { None };
        self.claimants.range(range).filter_map(|(claim, &id)| Some((position(claim)?, id))).collect()
    }
}
