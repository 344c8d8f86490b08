//! Closes the register: gives each fault its status, and sorts out what the next period inherits.

use std::collections::{BTreeMap, HashSet};

use crate::audit::fault::{Fault, FaultId, FaultStatus};
use crate::audit::found_fault::{CarriedFault, Clearing, FoundFault};
use crate::audit::inputs::InputList;
use crate::audit::observer::Touch;
use crate::audit::register::Register;
use crate::audit::report::AuditFinding;
use crate::code::Code;
use crate::finding::{Finding, Severity};
use crate::kinds::packed_id::PackedId;
use crate::report::Source;
use crate::time;

const MAX_SOURCES_CARRIED: usize = 3;
const MESSAGE_OF_EARLIER_ITEM: &str = "an item failed in an earlier period, whose report says how.";

#[derive(Default)]
pub(crate) struct ClosedRegister {
    pub(crate) findings: Vec<AuditFinding>,
    pub(crate) faults: Vec<Fault>,
    pub(crate) cleared: Vec<Fault>,
    pub(crate) touches: Vec<Touch>,
    /// There is an error that no earlier period had as one.
    pub(crate) has_new_error: bool,
    pub(crate) carried: BTreeMap<FaultId, CarriedFault>,
    /// The new warnings that are not carried. Later periods report one only when its evidence is supplied again.
    pub(crate) warnings: Vec<FaultId>,
}

impl Register<'_> {
    /// The faults found that are not errors, which an earlier period may have reported without carrying them.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = FaultId> {
        self.found.values().filter(|fault| fault.severity() != Severity::Error).map(|fault| fault.id)
    }

    /// `old_warnings` are those of [`Register::warnings`] that an earlier period reported.
    pub(crate) fn close(mut self, old_warnings: &HashSet<FaultId>, inputs: &InputList) -> ClosedRegister {
        let mut closed = ClosedRegister::default();
        let mut carried = std::mem::take(&mut self.carried);
        // In order of id, so that equal audits give equal reports.
        for (id, found) in BTreeMap::from_iter(std::mem::take(&mut self.found)) {
            let (earlier, is_old_warning) = (carried.remove(&id), old_warnings.contains(&id));
            if earlier.is_some() || !is_old_warning || found.is_in_input() {
                self.report_found(found, earlier, is_old_warning, inputs, &mut closed);
            }
        }
        for (id, fault) in carried {
            if self.is_cleared(id, &fault) {
                closed.cleared.push(describe_cleared(id, &fault));
            } else if !fault.is_pending {
                // A pending fault that is neither found again nor cleared has turned into another.
                self.report_carried(id, fault, &mut closed);
            }
        }
        for fault in closed.carried.values_mut() {
            fault.claim.take_if(|claim| self.claims.is_refuted(claim));
        }
        self.note_unused_acceptances(&closed.faults);
        fn order(fault: &Fault) -> impl Ord {
            (fault.status, fault.severity, &fault.time, &fault.id)
        }
        closed.faults.sort_by(|one, other| order(one).cmp(&order(other)));
        closed.has_new_error |= self.has_failing_remark;
        ClosedRegister { findings: self.findings.finish(inputs), ..closed }
    }

    fn report_found(
        &mut self,
        found: FoundFault,
        earlier: Option<CarriedFault>,
        is_old_warning: bool,
        inputs: &InputList,
        closed: &mut ClosedRegister,
    ) {
        let (id, severity) = (found.id, found.severity());
        let Some((leading, _)) = found.findings.iter().find(|(finding, _)| finding.severity == severity) else {
            return;
        };
        let leading = leading.clone();

        let was_error = earlier.as_ref().is_some_and(CarriedFault::is_error);
        let judged_earlier = earlier.as_ref().filter(|fault| !fault.is_pending);
        // An error that was judged does not go back to waiting.
        let is_pending = found.is_pending && !judged_earlier.is_some_and(|fault| fault.finding.is_error());
        let is_chosen_to_fail = found.findings.iter().any(|(finding, _)| self.is_chosen_to_fail(finding))
            || judged_earlier.is_some_and(|fault| fault.was_made_error);
        let was_made_error = severity != Severity::Error && !is_pending && is_chosen_to_fail;
        let status = if self.is_accepted(id) {
            FaultStatus::Accepted
        } else if is_pending {
            FaultStatus::Pending
        } else if judged_earlier.is_some() || is_old_warning {
            FaultStatus::Known
        } else {
            FaultStatus::New
        };

        let mut places = Vec::new();
        for (mut finding, shown_by) in found.findings {
            let is_leading = finding == leading;
            finding.severity = reported_severity(finding.severity, was_made_error, status);
            places.extend_from_slice(&shown_by);
            self.findings.add(finding, shown_by, is_leading);
        }
        places.sort();
        places.dedup();
        let sources: Vec<Source> = match earlier {
            Some(earlier) if places.is_empty() => earlier.sources,
            _ => places.iter().map(|&place| inputs.source(place)).collect(),
        };

        let FoundFault { about, clearing, claim, .. } = found;
        let fault = CarriedFault { about, clearing, is_pending, claim, finding: leading, was_made_error, sources };
        closed.faults.push(self.describe(id, &fault, status));
        closed.has_new_error |= fault.is_error() && !was_error && status != FaultStatus::Accepted;
        closed.touches.extend(Touch::all_of(id, &fault, found.also_touches));
        if fault.is_error() || is_pending || fault.finding.code == Code::IntentOpen {
            closed.carried.insert(id, trimmed(fault, found.may_quote_evidence));
        } else if !is_old_warning {
            closed.warnings.push(id);
        }
    }

    fn report_carried(&mut self, id: FaultId, carried: CarriedFault, closed: &mut ClosedRegister) {
        let status = if self.is_accepted(id) { FaultStatus::Accepted } else { FaultStatus::Known };
        let fault = self.describe(id, &carried, status);
        self.findings.add_earlier(Finding { severity: fault.severity, ..carried.finding.clone() }, &carried.sources);
        closed.faults.push(fault);
        closed.touches.extend(Touch::all_of(id, &carried, Vec::new()));
        closed.carried.insert(id, carried);
    }

    fn describe(&self, id: FaultId, fault: &CarriedFault, status: FaultStatus) -> Fault {
        let mut described = Fault { acceptance: self.accepted.get(id).cloned(), ..describe(id, fault, status) };
        if status == FaultStatus::Known {
            described.message = format!("{} {}", described.message, what_clears(fault));
        }
        described
    }

    fn note_unused_acceptances(&mut self, faults: &[Fault]) {
        let used: HashSet<&str> = faults.iter().filter_map(|fault| Some(&*fault.acceptance.as_ref()?.id)).collect();
        for unused in self.accepted.list().filter(|it| !used.contains(&*it.id) && !FaultId::is_of_control(&it.id)) {
            let message = format!("the acceptance of {} matches no fault of this audit.", unused.id);
            self.remark(Finding::new(Severity::Note, Code::AcceptanceUnused, "", message), []);
        }
    }
}

/// Leaves what a state keeps of a fault.
fn trimmed(mut fault: CarriedFault, may_quote_evidence: bool) -> CarriedFault {
    fault.finding.path.clear();
    fault.sources.truncate(MAX_SOURCES_CARRIED);
    if !fault.is_error() {
        (fault.finding.message, fault.sources) = Default::default();
    } else if may_quote_evidence {
        fault.finding.message = MESSAGE_OF_EARLIER_ITEM.to_owned();
    }
    fault
}

fn reported_severity(own: Severity, was_made_error: bool, status: FaultStatus) -> Severity {
    match status {
        FaultStatus::Accepted | FaultStatus::Pending => Severity::Warning,
        FaultStatus::New | FaultStatus::Known if was_made_error => Severity::Error,
        FaultStatus::New | FaultStatus::Known => own,
    }
}

fn describe(id: FaultId, fault: &CarriedFault, status: FaultStatus) -> Fault {
    Fault {
        id: id.to_string(),
        code: fault.finding.code,
        severity: reported_severity(fault.finding.severity, fault.was_made_error, status),
        status,
        message: fault.finding.message.clone(),
        path: fault.finding.path.clone(),
        business_transaction_id: fault.about.transaction.as_ref().map(PackedId::to_string),
        chain: fault.about.chain.clone(),
        time: fault.about.time.and_then(time::spell_millis),
        sources: fault.sources.clone(),
        acceptance: None,
    }
}

fn what_clears(fault: &CarriedFault) -> &'static str {
    match (fault.clearing, fault.finding.code) {
        (_, Code::IntentOpen) => "It clears when an export shows the intent closed.",
        (Clearing::Never, _) => "No later evidence clears it, so accept it once it is explained.",
        (Clearing::NotFoundAgain | Clearing::EvidenceArrives, _) => {
            "It clears when an export has the evidence that is missing or wrong. Otherwise, accept it."
        }
        (Clearing::Verifies, _) => {
            "It clears if the very same content passes, as it may with the right keys. Otherwise, accept it."
        }
        (Clearing::VerifiesInFull, _) => {
            "It clears if the very same record passes with a key for every signature in it. Otherwise, accept it."
        }
    }
}

/// A fault as it last stood, with a message that says why it no longer does.
fn describe_cleared(id: FaultId, fault: &CarriedFault) -> Fault {
    let message = match fault.clearing {
        _ if fault.finding.code == Code::IntentOpen => "the intent is no longer open.",
        Clearing::Verifies | Clearing::VerifiesInFull => "what did not verify in an earlier period verifies now.",
        _ => "evidence that an earlier period lacked has turned up.",
    };
    let status = if fault.is_pending { FaultStatus::Pending } else { FaultStatus::Known };
    Fault { message: message.to_owned(), ..describe(id, fault, status) }
}
