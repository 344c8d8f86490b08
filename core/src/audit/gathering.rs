//! Counts each item, and files what it says with the trail that will be judged.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::audit::approvals::anchors::Anchors;
use crate::audit::approvals::history::Approvals;
use crate::audit::callers::CallerEvents;
use crate::audit::chains::entry::ChainEntry;
use crate::audit::coverage::{Coverage, Span, Trail};
use crate::audit::inputs::InputList;
use crate::audit::item_faults::ItemFaults;
use crate::audit::options::AuditOptions;
use crate::audit::presence::{Place, Presence};
use crate::audit::read_item::ReadItem;
use crate::audit::register::Register;
use crate::audit::report::Counts;
use crate::audit::state::contents::Summary;
use crate::audit::timeline::Timeline;
use crate::audit::transactions::group::JoinedItem;
use crate::audit::transactions::joins::Unjoined;
use crate::code::Code;
use crate::crypto::digest::{Digest, ShortDigest};
use crate::finding::{Finding, Severity};
use crate::kinds::facts::{ChainPlace, Facts, ItemBody};
use crate::report::{Kind, Signer, Source};

/// How much of what the input had.
#[derive(Default)]
pub(crate) struct Census {
    pub(crate) counts: Counts,
    pub(crate) counts_by_kind: BTreeMap<Kind, Counts>,
    pub(crate) items_by_input: Vec<u64>,
    pub(crate) copies: u64,
    pub(crate) person_approvals_seen_before: u64,
    pub(crate) signers: BTreeSet<Signer>,
    pub(crate) approvers: BTreeSet<String>,
    pub(crate) coverage: Coverage,
    pub(crate) signed_times: Option<Span>,
    pub(crate) transaction_times: Option<Span>,
}

pub(crate) struct Gathering<'a> {
    pub(crate) register: Register<'a>,
    pub(crate) census: Census,
    pub(crate) item_faults: ItemFaults,
    pub(crate) approvals: Approvals,
    pub(crate) anchors: Anchors,
    pub(crate) callers: CallerEvents,
    pub(crate) transactions: Unjoined,
    /// The people's approvals that were supplied by themselves, in this period or an earlier one.
    pub(crate) person_approvals: BTreeSet<ShortDigest>,
    pub(crate) timeline: Option<Timeline>,
    contents: HashSet<ShortDigest>,
}

impl<'a> Gathering<'a> {
    /// Takes over the parts of the earlier periods' summary to which the input adds.
    pub(crate) fn new(options: &AuditOptions, register: Register<'a>, earlier: &mut Summary) -> Self {
        Self {
            register,
            census: Census::default(),
            item_faults: ItemFaults::new(options.allow_unsigned, earlier.lowest_signed_caller_row),
            approvals: std::mem::take(&mut earlier.approvals),
            anchors: std::mem::take(&mut earlier.anchors),
            callers: CallerEvents { unchained: std::mem::take(&mut earlier.unchained), ..CallerEvents::default() },
            transactions: Unjoined::default(),
            person_approvals: std::mem::take(&mut earlier.person_approvals),
            timeline: options.keep_detail.then(Timeline::default),
            contents: HashSet::new(),
        }
    }

    pub(crate) fn add(&mut self, mut item: ReadItem) {
        self.item_faults.add(&mut item, &mut self.register);
        let is_copy = item.content.is_some_and(|content| !self.contents.insert(content.short()));
        self.census.count(&mut item, is_copy);
        let ReadItem { report, place, content, faulty_content, facts, .. } = item;
        let Some((content, facts)) = content.or(faulty_content).zip(facts) else { return };
        let is_valid = report.valid;
        if let Some(timeline) = self.timeline.as_mut().filter(|_| is_valid && !is_copy) {
            timeline.add(report, &facts);
        }
        // Even a copy may add something unsigned: a status, or a line of the log.
        self.file(facts, content, Presence::now(place), is_copy, is_valid);
    }

    fn file(&mut self, facts: Facts, content: Digest, seen: Presence, is_copy: bool, is_valid: bool) {
        match facts {
            Facts::Transaction(mut statement, anchor) => {
                if let ItemBody::Record(record) = &mut statement.body {
                    record.anchor = anchor.map(|anchor| self.anchors.number(anchor));
                }
                self.transactions.add_statement(JoinedItem { statement, content: content.short(), seen, is_valid });
            }
            Facts::ExecutionEvent(event, place) => {
                self.transactions.add_event(ChainEntry::at(place, content, seen, event));
            }
            Facts::CallerEvent { caller, place, .. } => {
                self.callers.add(caller, ChainEntry::at(place, content, seen, ()))
            }
            Facts::PolicyApproval(approval, line) => self.approvals.add(*approval, line, content.short(), seen),
            Facts::PersonApproval { .. } => {
                let is_new = self.person_approvals.insert(content.short());
                self.census.person_approvals_seen_before += u64::from(!is_new && !is_copy);
            }
            Facts::Unconnected => self.callers.unchained.push(ChainEntry::at(ChainPlace::Unchained, content, seen, ())),
        }
    }

    /// Reports on the inputs themselves. `empty` is where there was no item, with the position of that input.
    pub(crate) fn finish(mut self, inputs: &InputList, empty: &[(Source, usize)]) -> Self {
        self.contents = HashSet::new();
        self.item_faults.finish(inputs, &mut self.register);
        for (source, input) in empty {
            let message = "this input holds no item. Its table may be empty, or its export may have failed.";
            let finding = Finding::new(Severity::Warning, Code::EmptyInput, "", message);
            self.register.remark(finding, [Place::new(*input, Some(source))]);
        }
        if self.census.counts.valid == 0 {
            let message = "no valid evidence was found, so the audit shows nothing. Check the paths and the keys.";
            self.register.remark(Finding::error(Code::NothingVerified, "", message), []);
        }
        self
    }
}

impl Census {
    fn count(&mut self, item: &mut ReadItem, is_copy: bool) {
        let (report, input) = (&mut item.report, item.place.input());
        self.items_by_input.resize(input + 1, 0);
        self.items_by_input[input] += 1;
        if report.valid {
            self.signers.extend(report.signers.drain(..));
            self.approvers.extend(report.approvers.drain(..));
        }
        if is_copy {
            self.copies += 1;
            return;
        }
        self.counts.add(report.verdict);
        self.counts_by_kind.entry(report.kind).or_default().add(report.verdict);
        let Some(facts) = &item.facts else { return };
        let (trail, valid_at) = (Trail::of(facts), facts.time().filter(|_| report.valid));
        if let Some(trail) = trail {
            self.coverage.add(trail, valid_at);
        }
        let Some(time) = valid_at else { return };
        Span::widen(&mut self.signed_times, time);
        if trail.is_some() && matches!(facts, Facts::Transaction(..) | Facts::ExecutionEvent(..)) {
            Span::widen(&mut self.transaction_times, time);
        }
    }
}
