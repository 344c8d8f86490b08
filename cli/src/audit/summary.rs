//! The answer of `audit` for a person.

use std::io::{self, Write};

use counterfoil::{AuditReport, Code, OpenIntent, ResolvedIntent, Source};

use crate::output::{self, BOLD, Safe, counted};

const MAX_SHOWN: usize = 20;
const MAX_SOURCES_SHOWN: usize = 3;

pub fn write(out: &mut impl Write, report: &AuditReport) -> io::Result<()> {
    writeln!(out, "{}  {}", output::headline(report.verdict), Safe(scope(report)))?;
    // These two are shown apart, where no number of other findings can crowd them out.
    let is_apart = |code| matches!(code, Code::IntentOpen | Code::NoSavedHeads);
    let findings: Vec<_> = report.findings.iter().filter(|finding| !is_apart(finding.code)).collect();
    write_section(out, "Findings", &findings, |out, finding| {
        output::write_finding(out, finding.severity, finding.code, &finding.path, &finding.message)?;
        if finding.sources.is_empty() {
            Ok(())
        } else {
            writeln!(out, "    in {}", Safe(sources(&finding.sources, MAX_SOURCES_SHOWN)))
        }
    })?;
    write_section(out, "Open intents", &report.open_intents, |out, intent| {
        writeln!(out, "  {}", Safe(open_intent(intent)))?;
        writeln!(out, "    {}\n    {}", intent.next_step.advice(), intent.request)
    })?;
    write_section(out, "Resolved by a person's unsigned statement", &report.resolved_intents, |out, intent| {
        writeln!(out, "  {}", Safe(resolved_intent(intent)))
    })?;
    if let Some(note) = report.findings.iter().find(|finding| finding.code == Code::NoSavedHeads) {
        writeln!(out, "\nNote: {}", note.message)?;
    }
    if report.valid {
        writeln!(out, "\nA passing audit does not prove:")?;
        AuditReport::NOT_PROVED.iter().try_for_each(|limit| writeln!(out, "  - {limit}"))?;
    }
    Ok(())
}

fn write_section<W: Write, T>(
    out: &mut W,
    title: &str,
    rows: &[T],
    write: impl Fn(&mut W, &T) -> io::Result<()>,
) -> io::Result<()> {
    if !rows.is_empty() {
        writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    }
    rows.iter().take(MAX_SHOWN).try_for_each(|row| write(out, row))?;
    if rows.len() > MAX_SHOWN {
        writeln!(out, "  and {} more, which --json and --html list", rows.len() - MAX_SHOWN)?;
    }
    Ok(())
}

/// What was audited, in one sentence.
pub fn scope(report: &AuditReport) -> String {
    let counts = report.counts;
    let items = counted(counts.valid + counts.invalid + counts.unverifiable, "item");
    let others = [(counts.invalid, "invalid"), (counts.unverifiable, "unverifiable"), (report.copies, "repeated")];
    let others: String =
        others.iter().filter(|(count, _)| *count > 0).map(|(count, label)| format!(", {count} {label}")).collect();
    let (files, chains) = (counted(report.inputs.len(), "file"), counted(report.chains_checked, "chain"));
    let mut text = format!("{items} in {files}: {} valid{others}. {chains} checked", counts.valid);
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

pub fn sources(sources: &[Source], most: usize) -> String {
    let shown: Vec<String> = sources.iter().take(most).map(Source::to_string).collect();
    let more = if sources.len() > most { format!(" and {} more", sources.len() - most) } else { String::new() };
    shown.join(", ") + &more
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
