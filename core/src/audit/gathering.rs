//! Counts each item, and files what it says with the trail that will be judged.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::audit::callers::CallerEvents;
use crate::audit::chains::entry::ChainEntry;
use crate::audit::coverage::{Span, Trail, TrailSpans};
use crate::audit::downgrades::RecordSigning;
use crate::audit::fault::FaultId;
use crate::audit::inputs::InputList;
use crate::audit::item_faults::ItemFaults;
use crate::audit::presence::Presence;
use crate::audit::read_item::ReadItem;
use crate::audit::register::Register;
use crate::audit::report::{Counts, Decisions};
use crate::audit::state::summary::Summary;
use crate::audit::transactions::group::JoinedItem;
use crate::audit::transactions::joins::Unjoined;
use crate::audit::transactions::lookups::Lookups;
use crate::code::Code;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::finding::{Finding, Severity, Verdict};
use crate::kinds::facts::{ChainPlace, Facts, ItemBody, TransactionItem};
use crate::kinds::packed_id::PackedId;
use crate::report::{Kind, Signer};

/// How much of what the input had.
#[derive(Default)]
pub(crate) struct Census {
    pub(crate) counts: Counts,
    pub(crate) counts_by_kind: BTreeMap<Kind, Counts>,
    pub(crate) items_by_input: BTreeMap<usize, u64>,
    pub(crate) copies: u64,
    pub(crate) decisions: Decisions,
    pub(crate) signers: BTreeSet<Signer>,
    pub(crate) approvers: BTreeSet<String>,
    pub(crate) spans: TrailSpans,
    /// The times that items claim which are not valid.
    pub(crate) claimed_spans: TrailSpans,
    pub(crate) signed_times: Option<Span>,
    pub(crate) transaction_times: Option<Span>,
    pub(crate) has_record_with_authorization: bool,
}

pub(crate) struct Gathering<'a> {
    pub(crate) register: Register<'a>,
    /// That of the earlier periods, to which the input adds.
    pub(crate) summary: Summary,
    pub(crate) census: Census,
    pub(crate) callers: CallerEvents,
    pub(crate) transactions: Unjoined,
    pub(crate) lookups: Lookups,
    /// The people's approvals that were supplied by themselves.
    pub(crate) person_approvals: BTreeSet<ShortDigest>,
    /// The transactions with an item that an earlier period failed, and whose signatures hold now.
    pub(crate) failed_earlier: HashSet<PackedId>,
    /// The signed content that each item states whose own signatures do not hold.
    pub(crate) failing: HashSet<ShortDigest>,
    item_faults: ItemFaults,
    contents: HashSet<ShortDigest>,
    /// The items whose decisions have been counted, valid or not.
    decided: HashSet<ShortDigest>,
}

impl<'a> Gathering<'a> {
    pub(crate) fn new(register: Register<'a>, summary: Summary, allows_unsigned: bool) -> Self {
        Self {
            register,
            item_faults: ItemFaults::new(allows_unsigned, summary.lowest_signed_caller_row),
            summary,
            census: Census::default(),
            callers: CallerEvents::default(),
            transactions: Unjoined::default(),
            lookups: Lookups::default(),
            person_approvals: BTreeSet::new(),
            failed_earlier: HashSet::new(),
            failing: HashSet::new(),
            contents: HashSet::new(),
            decided: HashSet::new(),
        }
    }

    pub(crate) fn add(&mut self, mut item: ReadItem) {
        self.item_faults.add(&mut item, &mut self.register);
        let is_copy = item.content.is_some_and(|content| !self.contents.insert(content.short()));
        self.census.count(&mut item, is_copy);
        if item.content.or(item.faulty_content).is_none() {
            self.failing.extend(item.stated_content);
            // Saved heads know an approval by these.
            if let Some(Facts::PolicyApproval(approval, _)) = &item.facts {
                self.failing.extend(approval.link_hashes.iter().map(|hash| hash.short()));
            }
        }
        self.summary.policies_used.extend(item.policy);
        let Some(facts) = item.facts.take() else { return };
        self.lookups.add(&facts);
        match (item.content.or(item.faulty_content), facts, item.fault_id) {
            // Even a copy may add something unsigned: a status, or a line of the log.
            (Some(content), facts, _) => self.file(facts, content, &item),
            (None, Facts::Transaction(claimed, _), Some(id)) => {
                self.file_if_record(claimed, id, Presence::now(item.place))
            }
            (None, ..) => {}
        }
    }

    /// Of an item whose own signatures hold.
    fn file(&mut self, facts: Facts, content: Digest, read: &ReadItem) {
        if read.fault_id.is_some_and(|id| self.register.is_carried(id)) {
            self.failed_earlier.extend(facts.transaction().cloned());
        }
        if let Some(agreement) = read.decision.filter(|_| self.decided.insert(content.short())) {
            self.census.decisions.add(agreement);
        }
        let presence = Presence::now(read.place);
        match facts {
            Facts::Transaction(mut item, anchor) => {
                if let ItemBody::Record(record) = &mut item.body {
                    record.anchor = anchor.map(|anchor| self.summary.anchors.number(anchor));
                    self.census.has_record_with_authorization |= record.has_signed_authorization();
                    self.summary.record_signings.extend(item.time.map(|time| RecordSigning {
                        time,
                        identity: record.identity,
                        transaction: item.transaction.clone(),
                        is_hybrid: read.is_hybrid,
                        place: Some(read.place),
                    }));
                }
                let is_valid = read.verdict == Verdict::Valid;
                self.transactions.add_item(JoinedItem { item, content: content.short(), presence, is_valid });
            }
            Facts::ExecutionEvent(event, place, _) => {
                self.transactions.add_event(ChainEntry::at(place, content, presence, event))
            }
            Facts::CallerEvent { caller, place, .. } => {
                self.callers.add(caller, ChainEntry::at(place, content, presence, ()))
            }
            Facts::PolicyApproval(approval, line) => {
                self.summary.approvals.add(*approval, line, content.short(), presence)
            }
            Facts::PersonApproval { .. } => _ = self.person_approvals.insert(content.short()),
            Facts::Unconnected => {
                self.callers.add(String::new(), ChainEntry::at(ChainPlace::Unchained, content, presence, ()))
            }
        }
    }

    fn file_if_record(&mut self, claimed: TransactionItem, fault: FaultId, presence: Presence) {
        if let ItemBody::Record(record) = claimed.body {
            let item = TransactionItem { body: ItemBody::InvalidRecord(record), ..claimed };
            self.transactions.add_item(JoinedItem { item, content: fault.0, presence, is_valid: false });
        }
    }

    /// Reports on the inputs themselves.
    pub(crate) fn finish(&mut self, inputs: &InputList) {
        (self.contents, self.decided) = Default::default();
        self.item_faults.finish(inputs, &mut self.register);
        self.summary.lowest_signed_caller_row = self.item_faults.lowest_signed_caller_row;
        for &place in &inputs.empty {
            let message = "this input holds no item. Its table may be empty, or its export may have failed.";
            self.register.remark(Finding::new(Severity::Warning, Code::EmptyInput, "", message), [place]);
        }
        if self.census.counts.valid == 0 {
            let message = "no valid evidence was found, so the audit shows nothing. Check the paths and the keys.";
            self.register.remark(Finding::error(Code::NothingVerified, "", message), []);
        }
    }
}

impl Census {
    fn count(&mut self, item: &mut ReadItem, is_copy: bool) {
        *self.items_by_input.entry(item.place.input()).or_default() += 1;
        let is_valid = item.verdict == Verdict::Valid;
        if is_valid {
            self.signers.extend(item.signers.drain(..));
            self.approvers.extend(item.approvers.drain(..));
        }
        if is_copy {
            self.copies += 1;
            return;
        }
        self.counts.add(item.verdict);
        self.counts_by_kind.entry(item.kind).or_default().add(item.verdict);
        let Some(facts) = &item.facts else { return };
        let (trail, valid_at) = (Trail::of(facts), facts.time().filter(|_| is_valid));
        if let Some(trail) = trail {
            self.spans.add(trail, valid_at);
            if !is_valid {
                self.claimed_spans.add(trail, facts.time());
            }
        }
        let Some(time) = valid_at else { return };
        Span::widen(&mut self.signed_times, time);
        if trail.is_some() && matches!(facts, Facts::Transaction(..) | Facts::ExecutionEvent(..)) {
            Span::widen(&mut self.transaction_times, time);
        }
    }
}
