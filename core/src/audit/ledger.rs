//! Gathers the facts of every item, then runs the checks and writes the report.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use jiff::Timestamp;

use super::approvals::Approvals;
use super::chains::{Chains, Link};
use super::facts::Facts;
use super::findings::{Findings, Place};
use super::inputs::InputList;
use super::transactions::{self, Entry};
use super::{AuditDetail, AuditOptions, AuditReport, ChainId, Counts, Moment, OptionsUsed, TimeRange, report};
use crate::crypto::Digest;
use crate::trust::Rules;
use crate::{Code, Finding, Kind, Severity, Signer, Verdict, time};

pub(super) struct Ledger<'a> {
    options: &'a AuditOptions,
    findings: Findings,
    counts: Counts,
    counts_by_kind: BTreeMap<Kind, Counts>,
    items_by_input: Vec<u64>,
    copies: u64,
    seen: HashSet<Digest>,
    signers: BTreeSet<Signer>,
    times: Option<(Timestamp, Timestamp)>,
    links: BTreeMap<ChainId, Vec<Link>>,
    approvals: Approvals,
    entries: Vec<Entry>,
    /// Unsigned events that `allow_unsigned` may excuse, with the `id` of those that are callers' rows.
    unsigned_events: Vec<(Option<u64>, Place)>,
    lowest_signed_caller_row: Option<u64>,
    /// Each with its authorization's id.
    moments: Vec<(Moment, Option<String>)>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(options: &'a AuditOptions) -> Self {
        Self {
            options,
            findings: Findings::default(),
            counts: Counts::default(),
            counts_by_kind: BTreeMap::new(),
            items_by_input: Vec::new(),
            copies: 0,
            seen: HashSet::new(),
            signers: BTreeSet::new(),
            times: None,
            links: BTreeMap::new(),
            approvals: Approvals::default(),
            entries: Vec::new(),
            unsigned_events: Vec::new(),
            lowest_signed_caller_row: None,
            moments: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, facts: Facts) {
        let Facts { report, place, content, caller_row_id, link, approval, anchor, entry, authorization_id } = facts;
        self.items_by_input.resize(place.input + 1, 0);
        self.items_by_input[place.input] += 1;
        for finding in report.findings {
            if self.options.allow_unsigned && report.kind == Kind::AuditEvent && finding.code == Code::Unsigned {
                self.unsigned_events.push((caller_row_id, place));
            } else {
                self.findings.add_finding(finding, [place]);
            }
        }
        // A copy may add something unsigned: a status, a line of the log, a row id or another signer.
        if let Some((chain, link)) = link {
            self.links.entry(chain).or_insert_with(|| Vec::with_capacity(1)).push(link);
        }
        self.approvals.add(approval, anchor.map(|anchor| (anchor, place)));
        self.entries.extend(entry);
        if report.valid {
            self.lowest_signed_caller_row = self.lowest_signed_caller_row.into_iter().chain(caller_row_id).min();
            self.signers.extend(report.signers);
        }
        if content.is_some_and(|content| !self.seen.insert(content)) {
            self.copies += 1;
            return;
        }
        self.counts.add(report.verdict);
        self.counts_by_kind.entry(report.kind).or_default().add(report.verdict);
        let (Some(subject), Some(source)) = (report.subject, report.source) else { return };
        if let Some(time) = subject.time.as_deref().and_then(time::parse) {
            self.times = Some(self.times.map_or((time, time), |(first, last)| (first.min(time), last.max(time))));
        }
        if self.options.keep_detail && (subject.business_transaction_id.is_some() || authorization_id.is_some()) {
            self.moments.push((Moment { kind: report.kind, subject, source }, authorization_id));
        }
    }

    pub(super) fn close(mut self, rules: &Rules, list: &InputList, empty: &[(crate::Source, usize)]) -> AuditReport {
        drop(std::mem::take(&mut self.seen));
        self.judge_unsigned_events();
        self.judge_inputs(empty);
        let inputs = list.digests(&self.items_by_input);
        let was_supplied = |kind| self.counts_by_kind.contains_key(&kind);

        let mut chains = Chains::new(self.options, &mut self.findings);
        self.links.into_iter().for_each(|(id, links)| chains.check_positions(id, links));
        self.approvals.check_chains(&mut chains);
        let chains = chains.finish();
        self.approvals.check_anchors(was_supplied(Kind::PolicyApproval), self.options, &mut self.findings);
        let policies = self.approvals.check_policies(&self.options.policies, &rules.options.limits, &mut self.findings);
        let (open_intents, resolved_intents) =
            transactions::check(self.entries, was_supplied(Kind::TrustRecord), &mut self.findings);

        let findings = self.findings.finish(list);
        let verdict = Verdict::of(findings.iter().map(|finding| &finding.finding));
        let valid = verdict == Verdict::Valid;
        AuditReport {
            format: report::FORMAT.to_owned(),
            tool_version: env!("CARGO_PKG_VERSION").to_owned(),
            valid,
            verdict,
            counts: self.counts,
            counts_by_kind: self.counts_by_kind,
            copies: self.copies,
            chains_checked: chains.checked,
            chains_carried_forward: chains.carried_forward,
            signed_times: self
                .times
                .map(|(first, last)| TimeRange { first: time::spell(first), last: time::spell(last) }),
            findings,
            open_intents: open_intents.into_iter().map(|(intent, place)| intent.open(place.source(list))).collect(),
            resolved_intents: resolved_intents
                .into_iter()
                .map(|(intent, place)| intent.resolved(place.source(list)))
                .collect(),
            policies,
            heads: valid.then_some(chains.heads),
            inputs,
            skipped: Vec::new(),
            keys: rules.keys.list(),
            approver_keys: rules.options.approver_keys.iter().map(|(id, keys)| (id.clone(), keys.list())).collect(),
            signers: self.signers.into_iter().collect(),
            options: OptionsUsed::of(rules, self.options),
            detail: self
                .options
                .keep_detail
                .then(|| AuditDetail { chains: chains.shapes, timeline: timeline(self.moments) }),
        }
    }

    /// Every caller's row has been signed since signing began, so a later unsigned one lost its signature.
    fn judge_unsigned_events(&mut self) {
        for &(row_id, place) in &self.unsigned_events {
            let (severity, message) = match row_id.zip(self.lowest_signed_caller_row) {
                Some((unsigned, signed)) if unsigned > signed => (
                    Severity::Error,
                    "this caller's row has no signature though an earlier row has one, so its signature was removed.",
                ),
                _ => {
                    (Severity::Warning, "this event has no signature. That was allowed, but nothing in it is verified.")
                }
            };
            self.findings.add(severity, Code::Unsigned, message, [place]);
        }
    }

    fn judge_inputs(&mut self, empty: &[(crate::Source, usize)]) {
        let message = "this input holds no item. Its table may be empty, or its export may have failed.";
        for (source, input) in empty {
            self.findings.add(Severity::Warning, Code::EmptyInput, message, [Place::new(*input, Some(source))]);
        }
        if self.counts.valid == 0 {
            let message = "no valid evidence was found, so the audit shows nothing. Check the paths and the keys.";
            self.findings.add_finding(Finding::error(Code::NothingVerified, "", message), []);
        }
    }
}

fn timeline(moments: Vec<(Moment, Option<String>)>) -> Vec<Moment> {
    let named =
        moments.iter().filter_map(|(moment, id)| id.clone().zip(moment.subject.business_transaction_id.clone()));
    let transaction_of: HashMap<String, String> = named.collect();
    let with_transaction = |(mut moment, id): (Moment, Option<String>)| {
        let transaction =
            moment.subject.business_transaction_id.take().or_else(|| transaction_of.get(&id?).cloned())?;
        moment.subject.business_transaction_id = Some(transaction);
        Some(moment)
    };
    let mut timeline: Vec<Moment> = moments.into_iter().filter_map(with_transaction).collect();
    // The server's timestamps sort as text.
    timeline.sort_by(|one, other| {
        (&one.subject.business_transaction_id, &one.subject.time)
            .cmp(&(&other.subject.business_transaction_id, &other.subject.time))
    });
    timeline
}
