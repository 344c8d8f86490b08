//! The register of faults: those that the checks raise now, beside those that earlier periods left.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::audit::acceptances::Acceptances;
use crate::audit::fault::{Fault, FaultId, FaultStatus};
use crate::audit::findings::SharedFindings;
use crate::audit::heads::ChainId;
use crate::audit::inputs::InputList;
use crate::audit::observer::Touch;
use crate::audit::presence::Place;
use crate::audit::raised::{About, Carried, Claim, Clearing, FaultHistory, Raised, Thoroughness};
use crate::audit::report::AuditFinding;
use crate::code::Code;
use crate::fail_on::FailOn;
use crate::finding::{Finding, Severity};
use crate::kinds::packed_id::PackedId;
use crate::report::Source;
use crate::time;

const MAX_SOURCES_CARRIED: usize = 3;
const MESSAGE_OF_EARLIER_ITEM: &str = "an item failed in an earlier period, whose report says how.";

pub(crate) struct Register<'a> {
    fail_on: &'a FailOn,
    accepted: &'a Acceptances,
    earlier: FaultHistory,
    raised: HashMap<FaultId, Raised>,
    /// How many faults the checks have found, reported or not.
    pub(crate) found: u64,
    claims: BTreeMap<Claim, FaultId>,
    /// Claims to be something that this input has in its genuine form.
    refuted: BTreeSet<Claim>,
    rewrites: HashMap<ChainId, Vec<FaultId>>,
    /// The transactions and authorizations that gained an intent or a Trust Record, where a fault may await one.
    arrived: HashSet<PackedId>,
    verified: HashMap<FaultId, Thoroughness>,
    findings: SharedFindings,
    touches: Vec<Touch>,
}

pub(crate) struct Registered {
    pub(crate) findings: Vec<AuditFinding>,
    pub(crate) faults: Vec<Fault>,
    pub(crate) cleared: Vec<Fault>,
    pub(crate) history: FaultHistory,
    pub(crate) touches: Vec<Touch>,
}

impl<'a> Register<'a> {
    pub(crate) fn new(fail_on: &'a FailOn, accepted: &'a Acceptances, earlier: FaultHistory) -> Self {
        let claims = earlier.carried.iter().filter_map(|(&id, fault)| Some((fault.claim.clone()?, id))).collect();
        let mut register = Self {
            fail_on,
            accepted,
            earlier: FaultHistory::default(),
            raised: HashMap::new(),
            found: 0,
            claims,
            refuted: BTreeSet::new(),
            rewrites: HashMap::new(),
            arrived: HashSet::new(),
            verified: HashMap::new(),
            findings: SharedFindings::default(),
            touches: Vec::new(),
        };
        for (&id, fault) in &earlier.carried {
            register.note_if_rewrite(id, Some(fault.finding.code), fault.clearing, &fault.about);
        }
        Self { earlier, ..register }
    }

    /// Adds a finding that is no fault: a note, or one about the run and not about the evidence.
    pub(crate) fn remark(&mut self, mut finding: Finding, places: impl IntoIterator<Item = Place>) {
        self.fail_on.apply(&mut finding);
        self.findings.add(finding, places);
    }

    pub(crate) fn raise(&mut self, mut fault: Raised) {
        self.found += 1;
        if self.earlier.carried.get(&fault.id).is_some_and(|earlier| earlier.claim.is_none()) {
            fault.claim = None;
        }
        let is_in_input = fault.findings.iter().any(|(_, places)| !places.is_empty());
        let is_old_warning = fault.severity() != Severity::Error && self.earlier.warned.contains(&fault.id);
        if is_old_warning && !is_in_input && !self.is_carried(fault.id) {
            return;
        }
        if let Some(claim) = fault.claim.clone().filter(|_| fault.severity() == Severity::Error) {
            // The lowest id, so that the order of the input does not matter.
            self.claims.entry(claim).and_modify(|id| *id = fault.id.min(*id)).or_insert(fault.id);
        }
        let code = fault.findings.first().map(|(finding, _)| finding.code);
        self.note_if_rewrite(fault.id, code, fault.clearing, &fault.about);
        match self.raised.get_mut(&fault.id) {
            Some(same) => same.findings.extend(fault.findings),
            None => drop(self.raised.insert(fault.id, fault)),
        }
    }

    /// Raises the fault of something absent, unless an item that is not valid claims to be that thing.
    pub(crate) fn raise_unless_claimed(&mut self, fault: Raised, claims: &[Claim]) {
        match claims.iter().find_map(|claim| self.claims.get(claim)).filter(|_| !self.is_carried(fault.id)) {
            Some(&claimant) => self.attach(claimant, fault.findings),
            None => self.raise(fault),
        }
    }

    /// Notes that the genuine item is here. If it goes later, that is a fault of its own, whatever was accepted before.
    pub(crate) fn refute(&mut self, claim: Claim) {
        if self.claims.remove(&claim).is_some() {
            self.refuted.insert(claim);
        }
    }

    /// Adds what follows from an item's fault to that fault. In later periods it is not repeated.
    pub(crate) fn attach(&mut self, id: FaultId, findings: Vec<(Finding, Vec<Place>)>) {
        self.found += 1;
        if let Some(fault) = self.raised.get_mut(&id).filter(|_| !self.earlier.carried.contains_key(&id)) {
            fault.findings.extend(findings);
        }
    }

    /// The positions from `first` to `last` that items claim, each with the item's fault.
    pub(crate) fn claimed(&self, chain: &ChainId, first: u64, last: u64) -> Vec<(u64, FaultId)> {
        let range = Claim::Position(chain.clone(), first)..=Claim::Position(chain.clone(), last);
        let position = |claim: &Claim| if let Claim::Position(_, position) = claim { Some(*position) } else { None };
        self.claims.range(range).filter_map(|(claim, &id)| Some((position(claim)?, id))).collect()
    }

    pub(crate) fn is_carried(&self, id: FaultId) -> bool {
        self.earlier.carried.contains_key(&id)
    }

    pub(crate) fn is_chosen_to_fail(&self, finding: &Finding) -> bool {
        self.fail_on.includes(finding.code, finding.severity)
    }

    pub(crate) fn is_accepted(&self, id: FaultId) -> bool {
        self.accepted.get(id).is_some()
    }

    /// Whether every lasting `head_mismatch` of a chain, of this period or an earlier one, is accepted.
    pub(crate) fn accepts_rewrites_of(&self, chain: &ChainId) -> bool {
        self.rewrites.get(chain).is_some_and(|ids| ids.iter().all(|&id| self.is_accepted(id)))
    }

    fn note_if_rewrite(&mut self, id: FaultId, code: Option<Code>, clearing: Clearing, about: &About) {
        if let (Some(Code::HeadMismatch), Clearing::Never, Some(chain)) = (code, clearing, &about.chain) {
            self.rewrites.entry(chain.clone()).or_default().push(id);
        }
    }

    /// Whether an item that verifies could clear a fault.
    pub(crate) fn awaits_verification(&self) -> bool {
        let awaits = |fault: &Carried| matches!(fault.clearing, Clearing::Verifies | Clearing::VerifiesInFull);
        self.earlier.carried.values().any(awaits)
    }

    pub(crate) fn note_arrival(&mut self, id: &PackedId) {
        if !self.earlier.carried.is_empty() {
            self.arrived.insert(id.clone());
        }
    }

    /// Notes that the item or policy whose fault would have this id verifies.
    pub(crate) fn note_verified(&mut self, id: FaultId, thoroughness: Thoroughness) {
        if self.is_carried(id) {
            self.verified.insert(id, thoroughness);
        }
    }

    /// Gives each fault its status, and sorts out what the next period inherits.
    pub(crate) fn finish(mut self, inputs: &InputList) -> Registered {
        let (mut faults, mut cleared) = (Vec::new(), Vec::new());
        let mut earlier = std::mem::take(&mut self.earlier.carried);
        for (id, raised) in std::mem::take(&mut self.raised) {
            faults.extend(self.report_raised(raised, earlier.remove(&id), inputs));
        }
        for (id, fault) in earlier {
            if self.is_cleared(id, &fault) {
                cleared.push(cleared_fault(id, &fault));
            } else if !fault.is_pending {
                // A pending fault that is neither raised nor cleared has turned into another.
                faults.push(self.report_carried(id, fault));
            }
        }
        for fault in self.earlier.carried.values_mut() {
            fault.claim.take_if(|claim| self.refuted.contains(claim));
        }
        self.note_unused_acceptances(&faults);
        fn order(fault: &Fault) -> impl Ord {
            (fault.status, fault.severity, &fault.time, &fault.id)
        }
        faults.sort_by(|one, other| order(one).cmp(&order(other)));
        Registered {
            findings: self.findings.finish(inputs),
            faults,
            cleared,
            history: self.earlier,
            touches: self.touches,
        }
    }

    fn report_raised(&mut self, raised: Raised, earlier: Option<Carried>, inputs: &InputList) -> Option<Fault> {
        let severity = raised.severity();
        let Raised { id, about, clearing, is_pending, claim, may_quote_evidence, also_touches, findings } = raised;
        let first = findings.iter().map(|(finding, _)| finding).find(|finding| finding.severity == severity)?.clone();
        let judged_earlier = earlier.as_ref().filter(|fault| !fault.is_pending);
        // An error that was judged does not go back to waiting.
        let is_pending = is_pending && !judged_earlier.is_some_and(|fault| fault.finding.is_error());
        let is_known = judged_earlier.is_some() || severity != Severity::Error && self.earlier.warned.contains(&id);
        let status = if self.is_accepted(id) {
            FaultStatus::Accepted
        } else if is_pending {
            FaultStatus::Pending
        } else if is_known {
            FaultStatus::Known
        } else {
            FaultStatus::New
        };
        let is_chosen = findings.iter().any(|(finding, _)| self.is_chosen_to_fail(finding));
        let was_made_error = severity != Severity::Error
            && !is_pending
            && (is_chosen || judged_earlier.is_some_and(|f| f.was_made_error));

        let mut places = Vec::new();
        for (mut finding, shown_by) in findings {
            finding.severity = reported_severity(finding.severity, was_made_error, status);
            places.extend_from_slice(&shown_by);
            self.findings.add(finding, shown_by);
        }
        places.sort();
        places.dedup();
        let mut sources: Vec<Source> = places.iter().map(|place| place.source(inputs)).collect();
        if let Some(earlier) = earlier.filter(|_| sources.is_empty()) {
            sources = earlier.sources;
        }
        let mut carried = Carried { about, clearing, is_pending, claim, finding: first, was_made_error, sources };
        let fault = self.describe(id, &carried, status);
        self.touches.extend(Touch::all_of(id, &carried, also_touches));

        let is_lasting_error = !is_pending && (severity == Severity::Error || was_made_error);
        if is_lasting_error {
            carried.sources.truncate(MAX_SOURCES_CARRIED);
            if may_quote_evidence {
                (carried.finding.path, carried.finding.message) = (String::new(), MESSAGE_OF_EARLIER_ITEM.to_owned());
            }
        } else {
            (carried.finding.message, carried.finding.path, carried.sources) = Default::default();
        }
        if is_lasting_error || is_pending || carried.finding.code == Code::IntentOpen {
            self.earlier.carried.insert(id, carried);
        } else {
            self.earlier.warned.insert(id);
        }
        Some(fault)
    }

    fn is_cleared(&self, id: FaultId, fault: &Carried) -> bool {
        match fault.clearing {
            Clearing::Never => false,
            Clearing::NotRaised => true,
            Clearing::Verifies => self.verified.contains_key(&id),
            Clearing::VerifiesInFull => self.verified.get(&id) == Some(&Thoroughness::Full),
            Clearing::EvidenceArrives => {
                let authorization = fault.about.chain.as_ref().map(|chain| PackedId::new(&chain.name));
                fault.about.transaction.clone().or(authorization).is_some_and(|id| self.arrived.contains(&id))
            }
        }
    }

    fn report_carried(&mut self, id: FaultId, carried: Carried) -> Fault {
        let status = if self.is_accepted(id) { FaultStatus::Accepted } else { FaultStatus::Known };
        let fault = self.describe(id, &carried, status);
        self.touches.extend(Touch::all_of(id, &carried, None));
        self.findings.add_earlier(Finding { severity: fault.severity, ..carried.finding.clone() }, &carried.sources);
        self.earlier.carried.insert(id, carried);
        fault
    }

    fn describe(&self, id: FaultId, fault: &Carried, status: FaultStatus) -> Fault {
        let severity = reported_severity(fault.finding.severity, fault.was_made_error, status);
        Fault { severity, status, acceptance: self.accepted.get(id).cloned(), ..plain_fault(id, fault) }
    }

    fn note_unused_acceptances(&mut self, faults: &[Fault]) {
        let used: HashSet<&str> = faults.iter().filter_map(|fault| Some(&*fault.acceptance.as_ref()?.id)).collect();
        for unused in self.accepted.list().filter(|acceptance| !used.contains(&*acceptance.id)) {
            let message = format!("the acceptance of {} matches no fault of this audit.", unused.id);
            self.remark(Finding::new(Severity::Note, Code::AcceptanceUnused, "", message), []);
        }
    }
}

fn reported_severity(own: Severity, was_made_error: bool, status: FaultStatus) -> Severity {
    match status {
        FaultStatus::Accepted | FaultStatus::Pending => Severity::Warning,
        FaultStatus::New | FaultStatus::Known if was_made_error => Severity::Error,
        FaultStatus::New | FaultStatus::Known => own,
    }
}

fn plain_fault(id: FaultId, fault: &Carried) -> Fault {
    Fault {
        id: id.to_string(),
        code: fault.finding.code,
        severity: fault.finding.severity,
        status: FaultStatus::Known,
        message: fault.finding.message.clone(),
        business_transaction_id: fault.about.transaction.as_ref().map(PackedId::to_string),
        chain: fault.about.chain.clone(),
        time: fault.about.time.and_then(time::spell_millis),
        sources: fault.sources.clone(),
        acceptance: None,
    }
}

/// A fault as it last stood, with a message that says why it no longer does.
fn cleared_fault(id: FaultId, fault: &Carried) -> Fault {
    let message = match fault.clearing {
        _ if fault.finding.code == Code::IntentOpen => "the intent is no longer open.",
        Clearing::Verifies | Clearing::VerifiesInFull => "what did not verify in an earlier period verifies now.",
        _ => "evidence that an earlier period lacked has turned up.",
    };
    let status = if fault.is_pending { FaultStatus::Pending } else { FaultStatus::Known };
    let severity = reported_severity(fault.finding.severity, fault.was_made_error, status);
    Fault { status, severity, message: message.to_owned(), ..plain_fault(id, fault) }
}
