//! The faults of single items. One that is not valid is one fault, however many findings it has.

use std::collections::HashMap;

use crate::audit::fault::FaultId;
use crate::audit::found_fault::{About, Claim, Clearing, FoundFault};
use crate::audit::heads::{ChainId, ChainKind};
use crate::audit::inputs::InputList;
use crate::audit::presence::Place;
use crate::audit::read_item::ReadItem;
use crate::audit::register::Register;
use crate::audit::transactions::group::JoinKey;
use crate::code::Code;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::finding::{Finding, Severity};
use crate::kinds::facts::{ChainPlace, ExecutionEvent, Facts, ItemBody};
use crate::report::Kind;

pub(crate) struct ItemFaults {
    allows_unsigned: bool,
    /// Unsigned events that may be excused, with the `id` of those that are callers' rows.
    unsigned_events: Vec<(FoundFault, Option<u64>)>,
    pub(crate) lowest_signed_caller_row: Option<u64>,
    /// What could not be read. Its id needs the digest of the whole file.
    unread: Vec<(Vec<Finding>, Place)>,
}

impl ItemFaults {
    pub(crate) fn new(allows_unsigned: bool, lowest_signed_caller_row: Option<u64>) -> Self {
        Self { allows_unsigned, unsigned_events: Vec::new(), lowest_signed_caller_row, unread: Vec::new() }
    }

    /// Takes the item's findings.
    pub(crate) fn add(&mut self, item: &mut ReadItem, register: &mut Register<'_>) {
        let mut findings = Vec::new();
        for finding in std::mem::take(&mut item.findings) {
            if finding.severity == Severity::Note && !register.is_chosen_to_fail(&finding) {
                register.remark(finding, [item.place]);
            } else {
                findings.push(finding);
            }
        }
        if let Some(facts) = item.facts.as_ref().filter(|_| item.content.or(item.faulty_content).is_some())
            && !register.claims.is_empty()
        {
            claim(facts).into_iter().for_each(|claim| register.claims.refute(claim));
        }
        match (item.content, item.fault_id) {
            (Some(content), _) => self.add_valid(item, content, findings, register),
            (None, Some(id)) => self.add_failed(item, id, findings, register),
            (None, None) => self.unread.push((findings, item.place)),
        }
    }

    fn add_valid(&mut self, item: &ReadItem, content: Digest, mut findings: Vec<Finding>, register: &mut Register<'_>) {
        self.lowest_signed_caller_row = self.lowest_signed_caller_row.into_iter().chain(caller_row_id(item)).min();
        if let Some(id) = item.fault_id {
            register.note_verified(id, item.had_every_key);
        }
        if let Some(
            Facts::CallerEvent { place: ChainPlace::Unreadable, .. }
            | Facts::ExecutionEvent(_, ChainPlace::Unreadable, _),
        ) = item.facts
        {
            let message =
                "the event's chain position is not a whole number of 1 or more, so its links cannot be checked.";
            findings.push(Finding::error(Code::MalformedRecord, "", message));
        }
        for finding in findings {
            let id = FaultId::of(finding.code.as_str()).digests([content.short()]).finish();
            register.raise(of_item(id, about(item), Clearing::Never, vec![finding], item.place));
        }
    }

    fn add_failed(&mut self, item: &ReadItem, id: FaultId, findings: Vec<Finding>, register: &mut Register<'_>) {
        let is_unsigned = findings.iter().any(|finding| finding.code == Code::Unsigned);
        let claim = item.facts.as_ref().filter(|_| item.faulty_content.is_none()).and_then(claim);
        let also_touches = match &item.facts {
            Some(Facts::ExecutionEvent(ExecutionEvent { transaction: None, authorization, .. }, ..)) => {
                Some(JoinKey::Authorization(authorization.clone()))
            }
            _ => None,
        };
        let fault = of_item(id, about(item), clearing(item, &findings), findings, item.place);
        let fault = FoundFault { claim, ..fault }.touching(also_touches);
        if self.allows_unsigned && is_unsigned && item.kind == Kind::AuditEvent {
            self.unsigned_events.push((fault, caller_row_id(item)));
        } else {
            register.raise_invalid_item(fault, item.facts.as_ref().and_then(stated_link));
        }
    }

    /// Raises the faults that had to wait for the end of the input.
    pub(crate) fn finish(&mut self, inputs: &InputList, register: &mut Register<'_>) {
        for (mut fault, row_id) in self.unsigned_events.drain(..) {
            // Every caller's row has been signed since signing began, so a later unsigned one lost its signature.
            let was_stripped = row_id.zip(self.lowest_signed_caller_row).is_some_and(|(row, signed)| row > signed);
            for (finding, _) in fault.findings.iter_mut().filter(|(finding, _)| finding.code == Code::Unsigned) {
                *finding = unsigned_event(was_stripped);
            }
            register.raise_invalid_item(fault, None);
        }
        let mut unread_in_file: HashMap<_, u64> = HashMap::new();
        for (findings, place) in self.unread.drain(..) {
            // No id could stand for all that went unread, so this is not a fault that anyone can accept.
            if inputs.is_pipe(place.input()) {
                findings.into_iter().for_each(|finding| register.remark(finding, [place]));
                continue;
            }
            let (file, digest) = inputs.file_of(place.input()).unzip();
            let count = unread_in_file.entry(file).or_default();
            *count += 1;
            let id = FaultId::of("unread").digests(digest.map(Digest::short)).number(*count).finish();
            register.raise(of_item(id, About::default(), Clearing::Never, findings, place));
        }
    }
}

fn clearing(item: &ReadItem, findings: &[Finding]) -> Clearing {
    // A record signs its policy's hash, so no other policy could put these right.
    let breaks_terms = |finding: &Finding| {
        finding.is_error()
            && matches!(
                finding.code,
                Code::ApprovalExpired | Code::ApprovalMismatch | Code::ApprovalMissing | Code::DecisionMismatch
            )
    };
    match item.faulty_content {
        None => Clearing::Verifies,
        Some(_) if findings.iter().any(breaks_terms) => Clearing::Never,
        Some(_) => Clearing::VerifiesInFull,
    }
}

fn unsigned_event(was_stripped: bool) -> Finding {
    if was_stripped {
        let message = "this caller's row has no signature though an earlier row has one, so its signature was removed.";
        Finding::error(Code::Unsigned, "", message)
    } else {
        let message = "this event has no signature. That was allowed, but nothing in it is verified.";
        Finding::new(Severity::Warning, Code::Unsigned, "", message)
    }
}

fn of_item(id: FaultId, about: About, clearing: Clearing, findings: Vec<Finding>, place: Place) -> FoundFault {
    let findings = findings.into_iter().map(|finding| (finding, vec![place])).collect();
    FoundFault { findings, may_quote_evidence: true, ..FoundFault::new(id, about, clearing) }
}

fn caller_row_id(item: &ReadItem) -> Option<u64> {
    if let Some(Facts::CallerEvent { row_id, .. }) = item.facts { row_id } else { None }
}

fn about(item: &ReadItem) -> About {
    let Some(facts) = &item.facts else { return About::default() };
    About { transaction: facts.transaction().cloned(), chain: chain(facts), time: facts.time() }
}

fn chain(facts: &Facts) -> Option<ChainId> {
    match facts {
        Facts::ExecutionEvent(_, ChainPlace::Unchained, _)
        | Facts::CallerEvent { place: ChainPlace::Unchained, .. } => None,
        Facts::ExecutionEvent(event, ..) => Some(ChainId::new(ChainKind::Authorization, &event.authorization)),
        Facts::CallerEvent { caller, .. } => Some(ChainId::new(ChainKind::Caller, caller)),
        Facts::PolicyApproval(approval, _) => Some(ChainId::of_policy(&approval.policy_name, &approval.policy_version)),
        Facts::Transaction(..) | Facts::PersonApproval { .. } | Facts::Unconnected => None,
    }
}

fn claim(facts: &Facts) -> Option<Claim> {
    match facts {
        Facts::Transaction(item, _) => {
            let transaction = item.transaction.clone();
            match item.body {
                ItemBody::Record(_) | ItemBody::InvalidRecord(_) => Some(Claim::Record(transaction)),
                ItemBody::Intent(_) => Some(Claim::Intent(transaction)),
                ItemBody::Refusal => Some(Claim::Refusal(transaction)),
                ItemBody::Attestation(..) => None,
            }
        }
        Facts::ExecutionEvent(_, place, _) | Facts::CallerEvent { place, .. } => match place {
            ChainPlace::At { position, .. } => Some(Claim::Position(chain(facts)?, *position)),
            ChainPlace::Unchained => facts.time().map(Claim::Unchained),
            ChainPlace::Unreadable => None,
        },
        Facts::PolicyApproval(_, Some(line)) => {
            Some(Claim::Position(ChainId::new(ChainKind::ApprovalLog, ""), line.position))
        }
        Facts::PolicyApproval(approval, None) => approval.id.clone().map(Claim::Approval),
        Facts::PersonApproval { .. } | Facts::Unconnected => None,
    }
}

fn stated_link(facts: &Facts) -> Option<ShortDigest> {
    match facts {
        Facts::ExecutionEvent(_, ChainPlace::At { previous, .. }, _)
        | Facts::CallerEvent { place: ChainPlace::At { previous, .. }, .. } => *previous,
        Facts::PolicyApproval(_, line) => line.as_ref()?.previous,
        _ => None,
    }
}
