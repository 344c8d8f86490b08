//! The sentences that the terminal and the page share.

use counterfoil::audit::{Decisions, InputDigest, Leak, OpenIntent, ResolvedIntent};
use counterfoil::results::Source;
use counterfoil::{AuditReport, Code, Fault, FaultStatus};

use crate::counted;

/// Faults that stand alike.
pub struct FaultGroup<'a> {
    pub title: &'static str,
    /// What the group means, for someone who has not read the manual.
    pub meaning: &'static str,
    pub faults: Vec<&'a Fault>,
}

/// The groups that have any fault, in the order in which they need attention.
pub fn fault_groups(report: &AuditReport) -> Vec<FaultGroup<'_>> {
    let group = |title, status, meaning| {
        let faults = report.faults.iter().filter(|fault| fault.status == status).collect();
        FaultGroup { title, meaning, faults }
    };
    let groups = [
        group("New", FaultStatus::New, "no earlier audit reported these"),
        group("Known", FaultStatus::Known, "an earlier audit reported these, and they remain"),
        group("Pending", FaultStatus::Pending, "the rest of their transactions may come in the next period"),
        group("Accepted", FaultStatus::Accepted, "a person has accounted for these, in an unsigned statement"),
        FaultGroup {
            title: "Cleared",
            meaning: "this evidence puts these right",
            faults: report.cleared.iter().collect(),
        },
    ];
    groups.into_iter().filter(|group| !group.faults.is_empty()).collect()
}

/// What was audited, in one sentence or two.
pub fn scope(report: &AuditReport) -> String {
    let counts = report.counts;
    let is_stale = report.findings.iter().any(|finding| finding.code == Code::NothingNew);
    let lead = if is_stale { "Nothing new: an earlier period had every valid item. " } else { "" };
    let items = counted(counts.valid + counts.invalid + counts.unverifiable, "item");
    let others = [
        (counts.invalid, "invalid"),
        (counts.unverifiable, "unverifiable"),
        (report.copies, "repeated"),
        (report.seen_before, "seen before"),
    ];
    let others: String =
        others.iter().filter(|(count, _)| *count > 0).map(|(count, label)| format!(", {count} {label}")).collect();
    let (files, chains) = (counted(report.inputs.len(), "file"), counted(report.chains_checked, "chain"));
    let mut text = format!("{lead}{items} in {files}: {} valid{others}. {chains} checked", counts.valid);
    if report.chains_carried_forward > 0 {
        text += &format!(", {} absent and carried forward", report.chains_carried_forward);
    }
    if !report.policies.is_empty() {
        text += &format!(", {} compared", counted(report.policies.len(), "policy version"));
    }
    if !report.skipped.is_empty() {
        text += &format!(", {} skipped", counted(report.skipped.len(), "other file"));
    }
    text + "."
}

/// The lines under the verdict: what was not supplied, the period, and how many faults there are.
pub fn overview(report: &AuditReport) -> Vec<String> {
    let missing: Vec<&str> = report.missing_trails.iter().map(|trail| trail.label()).collect();
    let count = |group: &FaultGroup<'_>| format!("{} {}", group.faults.len(), group.title.to_lowercase());
    let faults: Vec<String> = fault_groups(report).iter().map(count).collect();
    let lookups: Vec<String> = report.lookups.iter().map(|(action, count)| format!("{count} of {action:?}")).collect();
    let Decisions { agree, differ, not_checked, .. } = report.decisions;
    let lines = [
        (!missing.is_empty()).then(|| format!("Not supplied, so not audited: {}.", missing.join(", "))),
        report.transaction_times.as_ref().map(|times| format!("Transactions from {} to {}.", times.first, times.last)),
        (!lookups.is_empty())
            .then(|| format!("The gateway's own lookups, which need no record: {}.", lookups.join(", "))),
        (agree + differ + not_checked > 0)
            .then(|| format!("Decisions made again: {agree} agree, {differ} differ, {not_checked} not checked.")),
        report.leak.map(leak),
        Some(if faults.is_empty() { "No faults.".to_owned() } else { format!("Faults: {}.", faults.join(", ")) }),
    ];
    lines.into_iter().flatten().collect()
}

fn leak(Leak { witnessed, unwitnessed_before, signed_after, .. }: Leak) -> String {
    format!(
        "A key may have leaked. Of the items that it signed, {witnessed} are witnessed from before the leak and \
         stand, {unwitnessed_before} are dated before it and have no witness, and {signed_after} are dated after it."
    )
}

/// An input's digest and name, with its timestamp if it has one.
pub fn input(input: &InputDigest) -> String {
    format!("{}  {}{}", input.sha256, input.file, stamp(input).map(|stamp| format!(" ({stamp})")).unwrap_or_default())
}

/// What an input's timestamp shows.
pub fn stamp(input: &InputDigest) -> Option<String> {
    let stamp = input.timestamp.as_ref()?;
    Some(match stamp.existed_by.as_ref().zip(stamp.authority.as_ref()) {
        Some((time, authority)) => format!("existed by {time}, as stamped by {authority}"),
        None => "its timestamp is not valid".to_owned(),
    })
}

/// The digests that tie the result to its config file, and to the states before and after it.
pub fn states(report: &AuditReport) -> Vec<String> {
    let digests = [
        ("Config read", &report.config_sha256),
        ("State read", &report.previous_state_sha256),
        ("State to save", &report.state_sha256),
    ];
    let digests = digests.iter().filter_map(|(label, digest)| Some((*label, digest.as_ref()?)));
    let witnesses = report
        .options
        .witnesses
        .iter()
        .map(|digest| ("Witness read, on your word that it was saved before the leak", digest));
    digests.chain(witnesses).map(|(label, digest)| format!("{label}: SHA-256 {digest}")).collect()
}

/// A fault's transaction, or else its chain.
pub fn subject(fault: &Fault) -> Option<String> {
    let transaction = fault.business_transaction_id.as_ref().map(|id| format!("transaction {id}"));
    transaction.or_else(|| fault.chain.as_ref().map(ToString::to_string))
}

pub fn acceptance(fault: &Fault) -> Option<String> {
    let acceptance = fault.acceptance.as_ref()?;
    let when = acceptance.at.as_ref().map(|at| format!(" ({at})")).unwrap_or_default();
    Some(format!("accepted by {}: {}{when}", acceptance.by, acceptance.reason))
}

/// The first few of the sources of something that concerns `total` items.
pub fn sources(sources: &[Source], total: u64, most: usize) -> String {
    let shown: Vec<String> = sources.iter().take(most).map(Source::to_string).collect();
    let others = total.saturating_sub(shown.len() as u64);
    shown.join(", ") + &if others > 0 { format!(" and {others} more") } else { String::new() }
}

pub fn sources_of_fault(fault: &Fault, most: usize) -> String {
    sources(&fault.sources, fault.sources.len() as u64, most)
}

pub fn open_intent(intent: &OpenIntent) -> String {
    let state = intent.state.map_or("no status", |state| state.as_str());
    format!("{}  {state}  {}", intent.business_transaction_id, action(&intent.action, &intent.target))
}

pub fn resolved_intent(intent: &ResolvedIntent) -> String {
    format!("{}  {}: {}", intent.business_transaction_id, action(&intent.action, &intent.target), statement(intent))
}

pub fn statement(intent: &ResolvedIntent) -> String {
    let resolution = intent.resolution.map_or("nothing", |resolution| resolution.as_str());
    let (who, note) =
        (intent.resolved_by.as_deref().unwrap_or("someone"), intent.resolution_note.as_deref().unwrap_or_default());
    format!("{who} stated {resolution}, noting \"{note}\"")
}

pub fn action(action: &Option<String>, target: &Option<String>) -> String {
    [action, target].into_iter().flatten().cloned().collect::<Vec<_>>().join(" on ")
}
