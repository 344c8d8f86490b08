//! Judges what was gathered, together with what earlier periods saw, and writes the report and the next state.

use crate::audit::approvals::anchors::{Anchors, ApprovalIndex, Reach};
use crate::audit::approvals::chain::check_policy_chain;
use crate::audit::approvals::history::Approvals;
use crate::audit::approvals::log::check_log;
use crate::audit::approvals::policies::check_policy;
use crate::audit::chains::tally::ChainTally;
use crate::audit::coverage::Trail;
use crate::audit::gathering::{Census, Gathering};
use crate::audit::heads::Heads;
use crate::audit::inputs::InputList;
use crate::audit::intents::{ListedIntent, OpenIntent, ResolvedIntent};
use crate::audit::observer::Observer;
use crate::audit::options::AuditOptions;
use crate::audit::presence::{Period, Place};
use crate::audit::register::Register;
use crate::audit::report::{self, AuditDetail, AuditReport, OptionsUsed, TimeRange};
use crate::audit::state::contents::{Earlier, Summary};
use crate::audit::state::feature::HAS_STATE;
use crate::audit::state::file::State;
use crate::audit::state::section::SectionWriter;
use crate::audit::transactions::check::TransactionChecks;
use crate::audit::transactions::pending::Horizon;
use crate::code::Code;
use crate::error::Error;
use crate::finding::{Finding, Severity, Verdict};
use crate::report::Source;
use crate::trust::options::Rules;

pub(crate) fn judge<'a>(
    gathered: Gathering<'a>,
    earlier: Earlier<'_>,
    previous: Option<&State>,
    inputs: &InputList,
    rules: &Rules,
    options: &'a AuditOptions,
    observer: &mut dyn Observer,
) -> Result<AuditReport, Error> {
    let Gathering {
        mut register,
        census,
        item_faults,
        mut approvals,
        anchors,
        callers,
        transactions,
        person_approvals,
        timeline,
        ..
    } = gathered;
    let past = earlier.summary;
    let period = Period::MIN.saturating_add(past.periods);
    let mut tally = ChainTally::new(options, period);
    tally.seen_before = census.person_approvals_seen_before;
    let mut horizon = Horizon::new(census.coverage.clone(), &past.coverage, past.standings, options);
    let [mut next_callers, mut next_clusters] = [(); 2].map(|()| options.save_state.then(SectionWriter::default));

    let unchained = callers.check(earlier.callers, &mut next_callers, &mut tally, &mut register)?;

    let reach = Reach {
        were_supplied: horizon.coverage.has(Trail::PolicyApprovals),
        starts_were_accepted: !options.complete && (options.accept_starts || past.starts_were_accepted),
    };
    let anchor_findings = check_approvals(&mut approvals, &anchors, reach, &mut tally, &mut register);
    let is_part_of_history = options.complete || options.uses_state() || options.heads.is_some();
    let needs_approval =
        options.requires_approved_policies || is_part_of_history || observer.expects_policy_approvals();
    let check = |policy| check_policy(policy, &approvals, needs_approval, &rules.options.limits, &mut register);
    let policies = options.policies.iter().filter_map(check).collect();

    // Otherwise nothing in this period bears on a transaction that was settled.
    let rereads_all = options.complete
        || options.gives_heads()
        || horizon.coverage.reaches_back_past(&past.coverage)
        || anchor_findings.iter().flatten().any(Finding::is_error);
    let mut checks = TransactionChecks {
        tally: &mut tally,
        register: &mut register,
        horizon: &mut horizon,
        anchor_findings: &anchor_findings,
        next: &mut next_clusters,
        observer: &mut *observer,
        listed: Vec::new(),
    };
    checks.run(transactions, earlier.clusters, rereads_all)?;
    let (open_intents, resolved_intents) = list_intents(checks.listed, inputs);
    tally.carry_absent(&mut register);
    remark_on_history(previous.is_some(), &census, &tally, &mut register);

    let registered = register.finish(inputs);
    observer.finish(registered.touches, inputs);
    let summary = Summary {
        previous: previous.map(State::digest),
        periods: period.get(),
        coverage: horizon.coverage,
        standings: horizon.next,
        starts_were_accepted: reach.starts_were_accepted,
        lowest_signed_caller_row: item_faults.lowest_signed_caller_row,
        approvals,
        anchors,
        unchained,
        person_approvals,
        faults: registered.history,
    };
    let sections = next_callers.zip(next_clusters).filter(|_| HAS_STATE);
    let state = sections.map(|(callers, clusters)| summary.into_state(callers, clusters)).transpose()?;

    let verdict = Verdict::of(registered.findings.iter().map(|finding| &finding.finding));
    let valid = verdict == Verdict::Valid;
    tally.shapes.sort_by(|one, other| one.id.cmp(&other.id));
    Ok(AuditReport {
        format: report::FORMAT.to_owned(),
        tool_version: env!("CARGO_PKG_VERSION").to_owned(),
        valid,
        verdict,
        counts: census.counts,
        counts_by_kind: census.counts_by_kind,
        copies: census.copies,
        seen_before: tally.seen_before,
        missing_trails: Trail::ALL.iter().copied().filter(|&trail| !census.coverage.has(trail)).collect(),
        chains_checked: tally.checked,
        chains_carried_forward: tally.carried_forward,
        signed_times: census.signed_times.and_then(TimeRange::of),
        transaction_times: census.transaction_times.and_then(TimeRange::of),
        findings: registered.findings,
        faults: registered.faults,
        cleared: registered.cleared,
        open_intents,
        resolved_intents,
        policies,
        heads: (valid && options.gives_heads()).then(|| Heads::new(tally.heads)),
        previous_state_sha256: previous.map(State::sha256),
        state_sha256: state.as_ref().map(State::sha256),
        state,
        inputs: inputs.digests(&census.items_by_input),
        skipped: Vec::new(),
        keys: rules.keys.list(),
        approver_keys: rules.options.approver_keys.iter().map(|(id, keys)| (id.clone(), keys.list())).collect(),
        signers: census.signers.into_iter().collect(),
        approvers: census.approvers.into_iter().collect(),
        options: OptionsUsed::of(rules, options),
        detail: timeline.map(|timeline| AuditDetail { chains: tally.shapes, timeline: timeline.finish() }),
    })
}

/// Checks the approvals' chains, and gives what to say of the records that have each anchor.
fn check_approvals(
    approvals: &mut Approvals,
    anchors: &Anchors,
    reach: Reach,
    tally: &mut ChainTally<'_>,
    register: &mut Register<'_>,
) -> Vec<Option<Finding>> {
    check_log(&mut approvals.log, tally, register);
    for (policy, history) in &mut approvals.by_policy {
        check_policy_chain(policy, history, tally, register);
    }
    let index = ApprovalIndex::new(approvals, register);
    anchors.in_order().into_iter().map(|anchor| index.judge(anchor, reach, tally)).collect()
}

fn list_intents(
    listed: Vec<(ListedIntent, Option<Place>)>,
    inputs: &InputList,
) -> (Vec<OpenIntent>, Vec<ResolvedIntent>) {
    let mut dated: Vec<_> = listed.into_iter().map(|(intent, place)| (intent.time(), intent, place)).collect();
    dated.sort_by(|one, other| (one.0, &one.1.transaction).cmp(&(other.0, &other.1.transaction)));
    let (mut open, mut resolved) = (Vec::new(), Vec::new());
    for (_, intent, place) in dated {
        let earlier_period = || Source { file: "(an earlier period)".to_owned(), line: 1, index: None };
        let source = place.map_or_else(earlier_period, |place| place.source(inputs));
        if intent.next_step().is_some() {
            open.push(intent.open(source));
        } else {
            resolved.push(intent.resolved(source));
        }
    }
    (open, resolved)
}

fn remark_on_history(has_state: bool, census: &Census, tally: &ChainTally<'_>, register: &mut Register<'_>) {
    let mut note = |code, message| register.remark(Finding::new(Severity::Note, code, "", message), []);
    if !has_state && tally.saved_heads.is_none() && tally.checked > 0 {
        let message =
            "no state or saved heads were given, so removal of the newest rows, or of a whole chain, cannot be seen.";
        note(Code::NoSavedHeads, message);
    }
    if census.counts.valid > 0 && tally.seen_before == census.counts.valid {
        note(Code::NothingNew, "every valid item was seen in an earlier period. Check that this is the new export.");
    }
}
