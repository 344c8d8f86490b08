//! The register of faults: those that the checks find now, beside those that earlier periods left.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::audit::acceptances::Acceptances;
use crate::audit::claims::Claims;
use crate::audit::fault::FaultId;
use crate::audit::findings::SharedFindings;
use crate::audit::found_fault::{About, CarriedFault, Claim, Clearing, FoundFault};
use crate::audit::heads::ChainId;
use crate::audit::presence::Place;
use crate::code::Code;
use crate::crypto::digest::ShortDigest;
use crate::fail_on::FailOn;
use crate::finding::{Finding, Severity};
use crate::kinds::packed_id::PackedId;

pub(crate) struct Register<'a> {
    fail_on: &'a FailOn,
    pub(super) accepted: &'a Acceptances,
    /// What earlier periods left.
    pub(super) carried: BTreeMap<FaultId, CarriedFault>,
    pub(super) found: HashMap<FaultId, FoundFault>,
    pub(super) findings: SharedFindings,
    pub(super) has_failing_remark: bool,
    pub(crate) claims: Claims,
    /// How often a check has found something that the next period must look at again.
    pub(crate) unsettled: u64,
    /// Each chain's lasting `head_mismatch` faults.
    rewrites: HashMap<ChainId, Vec<FaultId>>,
    /// The transactions and authorizations that gained an intent or a Trust Record.
    arrived: HashSet<PackedId>,
    /// The carried faults whose items verify now, and whether there was a key for every signature inside.
    verified: HashMap<FaultId, bool>,
}

impl<'a> Register<'a> {
    pub(crate) fn new(
        fail_on: &'a FailOn,
        accepted: &'a Acceptances,
        carried: BTreeMap<FaultId, CarriedFault>,
    ) -> Self {
        let mut rewrites: HashMap<_, Vec<_>> = HashMap::new();
        for (&id, fault) in &carried {
            if let Some(chain) = rewritten_chain(Some(fault.finding.code), fault.clearing, &fault.about) {
                rewrites.entry(chain).or_default().push(id);
            }
        }
        Self {
            fail_on,
            accepted,
            claims: Claims::carried_by(&carried),
            carried,
            found: HashMap::new(),
            findings: SharedFindings::default(),
            has_failing_remark: false,
            unsettled: 0,
            rewrites,
            arrived: HashSet::new(),
            verified: HashMap::new(),
        }
    }

    /// Adds a finding that is no fault: a note, or one about the run and not about the evidence.
    pub(crate) fn remark(&mut self, mut finding: Finding, places: impl IntoIterator<Item = Place>) {
        self.fail_on.apply(&mut finding);
        self.has_failing_remark |= finding.is_error();
        self.findings.add(finding, places, false);
    }

    pub(crate) fn raise(&mut self, fault: FoundFault) {
        let will_be_carried = fault.severity() == Severity::Error
            || fault.is_pending
            || fault.code() == Some(Code::IntentOpen)
            || fault.findings.iter().any(|(finding, _)| self.is_chosen_to_fail(finding));
        self.unsettled += u64::from(will_be_carried || self.is_carried(fault.id));
        if let Some(chain) = rewritten_chain(fault.code(), fault.clearing, &fault.about) {
            self.rewrites.entry(chain).or_default().push(fault.id);
        }
        match self.found.get_mut(&fault.id) {
            Some(same) => same.findings.extend(fault.findings),
            None => drop(self.found.insert(fault.id, fault)),
        }
    }

    /// Raises the fault of an item that is not valid. `link` is what it states of the entry before it.
    pub(crate) fn raise_invalid_item(&mut self, mut fault: FoundFault, link: Option<ShortDigest>) {
        // Once the genuine item has been seen, this one can never stand in for it again.
        let was_refuted = self.carried.get(&fault.id).is_some_and(|earlier| earlier.claim.is_none());
        fault.claim.take_if(|_| was_refuted);
        if let Some(claim) = fault.claim.clone().filter(|_| fault.severity() == Severity::Error) {
            self.claims.add(claim, fault.id, link);
        }
        self.raise(fault);
    }

    /// Raises the fault of something absent, unless an item that is not valid claims to be that thing.
    pub(crate) fn raise_unless_claimed(&mut self, fault: FoundFault, claims: &[Claim]) {
        let was_judged = self.carried.get(&fault.id).is_some_and(|earlier| !earlier.is_pending);
        match claims.iter().find_map(|claim| self.claims.claimant(claim)) {
            Some(claimant) if !was_judged => self.attach(claimant, fault),
            _ => self.raise(fault),
        }
    }

    /// Makes what follows from an invalid item part of that item's fault. Later periods do not repeat it.
    pub(crate) fn attach(&mut self, item: FaultId, consequence: FoundFault) {
        self.unsettled += 1;
        if let Some(fault) = self.found.get_mut(&item).filter(|_| !self.carried.contains_key(&item)) {
            fault.findings.extend(consequence.findings);
        }
    }

    /// An invalid item of an earlier period that is gone, with nothing in its place, was removed like any other.
    pub(crate) fn raise_removals_of_invalid_items(&mut self, is_whole_history: bool) {
        let mut removals = Vec::new();
        for (item, fault) in &self.carried {
            let Some(claim) = &fault.claim else { continue };
            let id = FaultId::of("removed_invalid").digests([item.0]).finish();
            let is_expected = is_whole_history || self.claims.is_expected(claim) || self.is_carried(id);
            let is_present =
                self.found.contains_key(item) || self.claims.is_in_input(claim) || self.claims.is_refuted(claim);
            if is_expected && !is_present {
                let message = format!(
                    "the item of the fault {item}, which an earlier period had, is gone, and nothing has taken its place."
                );
                let removal = FoundFault::new(id, fault.about.clone(), Clearing::NotFoundAgain);
                removals.push(removal.with(Severity::Error, Code::EvidenceRemoved, message, []));
            }
        }
        removals.into_iter().for_each(|removal| self.raise(removal));
    }

    pub(crate) fn is_carried(&self, id: FaultId) -> bool {
        self.carried.contains_key(&id)
    }

    pub(crate) fn is_accepted(&self, id: FaultId) -> bool {
        self.accepted.get(id).is_some()
    }

    pub(crate) fn is_chosen_to_fail(&self, finding: &Finding) -> bool {
        self.fail_on.includes(finding.code, finding.severity)
    }

    /// Whether every lasting `head_mismatch` of a chain, of this period or an earlier one, is accepted.
    pub(crate) fn accepts_rewrites_of(&self, chain: &ChainId) -> bool {
        self.rewrites.get(chain).is_some_and(|ids| ids.iter().all(|&id| self.is_accepted(id)))
    }

    /// Whether an item that verifies could clear a fault.
    pub(crate) fn awaits_verification(&self) -> bool {
        self.carried.values().any(|fault| matches!(fault.clearing, Clearing::Verifies | Clearing::VerifiesInFull))
    }

    pub(crate) fn note_arrival(&mut self, id: &PackedId) {
        if !self.carried.is_empty() {
            self.arrived.insert(id.clone());
        }
    }

    /// Notes that the item or policy whose fault would have this id verifies.
    pub(crate) fn note_verified(&mut self, id: FaultId, had_every_key: bool) {
        if self.is_carried(id) {
            self.verified.insert(id, had_every_key);
        }
    }

    /// Of a carried fault that no check has found again.
    pub(super) fn is_cleared(&self, id: FaultId, fault: &CarriedFault) -> bool {
        match fault.clearing {
            Clearing::Never => false,
            Clearing::NotFoundAgain => true,
            Clearing::Verifies => self.verified.contains_key(&id),
            Clearing::VerifiesInFull => self.verified.get(&id) == Some(&true),
            Clearing::EvidenceArrives => {
                let authorization = fault.about.chain.as_ref().map(|chain| PackedId::new(&chain.name));
                fault.about.transaction.clone().or(authorization).is_some_and(|id| self.arrived.contains(&id))
            }
        }
    }
}

fn rewritten_chain(code: Option<Code>, clearing: Clearing, about: &About) -> Option<ChainId> {
    let is_rewrite = code == Some(Code::HeadMismatch) && clearing == Clearing::Never;
    about.chain.as_ref().filter(|_| is_rewrite).cloned()
}
