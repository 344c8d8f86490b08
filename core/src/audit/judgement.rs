//! The third step of an audit: judges what was gathered, with what earlier periods saw, and writes the report.

use std::collections::BTreeSet;

use crate::audit::approvals::anchors::ApprovalIndex;
use crate::audit::approvals::chain::check_policy_chain;
use crate::audit::approvals::log::check_log;
use crate::audit::approvals::policies::check_policy;
use crate::audit::checks::Checks;
use crate::audit::coverage::Trail;
use crate::audit::downgrades::check_downgrades;
use crate::audit::fault::FaultId;
use crate::audit::found_fault::{About, Clearing, FoundFault};
use crate::audit::gathering::{Census, Gathering};
use crate::audit::heads::Heads;
use crate::audit::inputs::InputList;
use crate::audit::intents::{ListedIntent, OpenIntent, ResolvedIntent};
use crate::audit::observer::Observer;
use crate::audit::options::AuditOptions;
use crate::audit::presence::Place;
use crate::audit::report::{self, AuditDetail, AuditReport, OptionsUsed, TimeRange};
use crate::audit::state::segments::State;
use crate::audit::state::summary::Summary;
use crate::audit::state::update::StateUpdate;
use crate::audit::transactions::backdating::{Backdating, add_audited_span};
use crate::audit::transactions::check::TransactionChecks;
use crate::audit::transactions::pending::AbsenceRule;
use crate::code::Code;
use crate::error::Error;
use crate::finding::{Finding, Severity, Verdict};
use crate::report::{Kind, Source};
use crate::trust::options::Rules;

pub(crate) fn judge<'a>(
    mut gathered: Gathering<'a>,
    earlier: &State,
    inputs: &InputList,
    rules: &Rules,
    options: &'a AuditOptions,
    observer: &mut dyn Observer,
) -> Result<AuditReport, Error> {
    gathered.finish(inputs);
    let Gathering {
        register,
        mut summary,
        census,
        callers,
        transactions,
        mut lookups,
        person_approvals,
        failed_earlier,
        failing,
        ..
    } = gathered;
    // With nothing valid, the keys or the paths are wrong, and later periods should not inherit that.
    let saves = options.save_state && census.counts.valid > 0;
    let mut state = StateUpdate::new(earlier, &mut summary, saves);
    let mut checks = Checks::new(options, state.period, failing, register);
    let takes_records = rules.options.expect.kind.is_none_or(|kind| kind == Kind::TrustRecord);
    let spans = [&census.spans, &census.claimed_spans, &summary.spans];
    let mut absences = AbsenceRule::new(spans, std::mem::take(&mut summary.waits), options, takes_records);

    checks.seen_before += state.add_person_approvals(&person_approvals)?;
    callers.check(&mut state, &mut checks)?;
    let anchor_findings = check_approvals(&mut summary, absences.spans.has(Trail::PolicyApprovals), &mut checks);
    let (approvals, used) = (&summary.approvals, &summary.policies_used);
    let is_part_of_history = options.complete || options.uses_state() || options.heads.is_some();
    let needs_approval =
        options.requires_approved_policies || is_part_of_history || observer.expects_policy_approvals();
    let check =
        |policy| check_policy(policy, approvals, needs_approval, used, &rules.options.limits, &mut checks.register);
    let policies = options.policies.iter().filter_map(check).collect();

    let failing_anchors: BTreeSet<usize> = (0..anchor_findings.len())
        .filter(|&number| anchor_findings[number].as_ref().is_some_and(Finding::is_error))
        .collect();
    // Otherwise nothing in this period bears on a transaction that was settled.
    let rereads_all = options.complete
        || options.gives_heads()
        || absences.spans.reaches_back_past(&summary.spans)
        || !failing_anchors.is_subset(&summary.failing_anchors);
    lookups.disguised = std::mem::take(&mut summary.disguised_as_lookups);
    let mut transaction_checks = TransactionChecks {
        backdating: Backdating {
            audited: &summary.audited_spans,
            intents_from: summary.spans.span(Trail::Intents).map(|span| span.first),
            grace: absences.grace,
            failed_earlier,
        },
        absences: &mut absences,
        lookups: &mut lookups,
        anchor_findings: &anchor_findings,
        observer: &mut *observer,
        listed: Vec::new(),
    };
    transaction_checks.run(transactions, rereads_all, &mut state, &mut checks)?;
    let (open_intents, resolved_intents) = list_intents(transaction_checks.listed, inputs);

    check_downgrades(&mut summary.record_signings, &mut checks.register);
    check_trail_of_events(&census, &mut checks);
    checks.register.raise_removals_of_invalid_items(options.complete);
    remark_on_history(earlier, &census, &mut checks);

    let old_warnings = state.reported_earlier(checks.register.warnings())?;
    let closed = checks.register.close(&old_warnings, inputs);
    observer.finish(closed.touches, inputs);

    let chains_carried_forward = if options.uses_state() {
        summary.chains.saturating_sub(checks.chains_checked - checks.new_chains)
    } else {
        checks.heads.len() as u64 - checks.chains_checked
    };
    if let Some(span) = census.spans.span(Trail::TrustRecords) {
        add_audited_span(&mut summary.audited_spans, span);
    }
    let summary = Summary {
        chains: summary.chains.saturating_add(checks.new_chains),
        spans: absences.spans,
        waits: absences.waits,
        failing_anchors,
        disguised_as_lookups: lookups.disguised,
        faults: closed.carried,
        ..summary
    };
    let state = state.finish(summary, &closed.warnings)?;

    let verdict = Verdict::of(closed.findings.iter().map(|finding| &finding.finding));
    let valid = verdict == Verdict::Valid;
    checks.shapes.sort_by(|one, other| one.id.cmp(&other.id));
    Ok(AuditReport {
        format: report::FORMAT.to_owned(),
        tool_version: env!("CARGO_PKG_VERSION").to_owned(),
        valid,
        verdict,
        counts: census.counts,
        counts_by_kind: census.counts_by_kind,
        copies: census.copies,
        decisions: census.decisions,
        leak: None,
        seen_before: checks.seen_before,
        missing_trails: Trail::ALL.iter().copied().filter(|&trail| !census.spans.has(trail)).collect(),
        lookups: lookups.counts,
        chains_checked: checks.chains_checked,
        chains_carried_forward,
        signed_times: census.signed_times.and_then(TimeRange::of),
        transaction_times: census.transaction_times.and_then(TimeRange::of),
        needs_attention: closed.has_new_error || checks.seen_before == census.counts.valid,
        findings: closed.findings,
        faults: closed.faults,
        cleared: closed.cleared,
        open_intents,
        resolved_intents,
        policies,
        heads: (valid && options.gives_heads()).then(|| Heads::new(checks.heads)),
        previous_state_sha256: (options.uses_state() && !earlier.is_empty()).then(|| earlier.sha256()),
        config_sha256: options.config_sha256.clone(),
        state_sha256: state.as_ref().filter(|state| !state.is_in_history()).map(State::sha256),
        state,
        inputs: inputs.digests(&census.items_by_input),
        skipped: Vec::new(),
        keys: rules.keys.list(),
        approver_keys: rules.options.approver_keys.iter().map(|(id, keys)| (id.clone(), keys.list())).collect(),
        signers: census.signers.into_iter().collect(),
        approvers: census.approvers.into_iter().collect(),
        options: OptionsUsed::of(rules, options),
        detail: options.keep_detail.then_some(AuditDetail { chains: checks.shapes }),
    })
}

/// Checks the approvals' chains, and gives what to say of the records that have each anchor.
fn check_approvals(summary: &mut Summary, were_supplied: bool, checks: &mut Checks<'_>) -> Vec<Option<Finding>> {
    let (approvals, options) = (&mut summary.approvals, checks.options);
    approvals.starts_were_accepted = !options.complete && (options.accept_starts || approvals.starts_were_accepted);
    check_log(&mut approvals.log, checks);
    for (id, policy) in &mut approvals.by_policy {
        check_policy_chain(id, policy, checks);
    }
    let index = ApprovalIndex::new(approvals, &mut checks.register);
    summary.anchors.in_order().into_iter().map(|anchor| index.judge(anchor, were_supplied, options.complete)).collect()
}

/// With no execution event at all, none is covered, and so no single one is missed.
fn check_trail_of_events(census: &Census, checks: &mut Checks<'_>) {
    let id = FaultId::of("trail_missing").text(Trail::ExecutionEvents.as_str()).finish();
    let is_called_for =
        checks.options.complete && census.has_record_with_authorization || checks.register.is_carried(id);
    if is_called_for && census.spans.span(Trail::ExecutionEvents).is_none() {
        let message = "the whole history has Trust Records with authorizations, and no valid execution event. \
                       That trail was emptied or not exported.";
        let fault = FoundFault::new(id, About::default(), Clearing::NotFoundAgain);
        checks.register.raise(fault.with(Severity::Error, Code::TrailMissing, message, []));
    }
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
        let source = place.map_or_else(earlier_period, |place| inputs.source(place));
        if intent.next_step().is_some() {
            open.push(intent.open(source));
        } else {
            resolved.push(intent.resolved(source));
        }
    }
    (open, resolved)
}

fn remark_on_history(earlier: &State, census: &Census, checks: &mut Checks<'_>) {
    let mut note = |code, message| checks.register.remark(Finding::new(Severity::Note, code, "", message), []);
    if earlier.is_empty() && checks.chains_checked > 0 {
        let message =
            "no state or saved heads were given, so removal of the newest rows, or of a whole chain, cannot be seen.";
        note(Code::NoSavedHeads, message);
    }
    if census.counts.valid > 0 && checks.seen_before == census.counts.valid {
        note(Code::NothingNew, "every valid item was seen in an earlier period. Check that this is the new export.");
    }
}
