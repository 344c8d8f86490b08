//! The answer of `verify` for a person: the verdict, what failed and where, and what a valid result does not prove.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use counterfoil::ledger::Particulars;
use counterfoil::{Code, Kind, Report, Severity, Verdict, Verifier};

use crate::output::{self, Safe, counted};
use crate::table;
use crate::verify::caveats::Caveats;
use counterfoil_presentation::labels;
use counterfoil_presentation::omissions::Omissions;

/// Enough to show what is wrong, while memory stays flat.
const MAX_SHOWN: usize = 20;

#[derive(Default)]
pub struct Summary {
    /// A pipe may never end, so its failures are written as they come.
    is_live: bool,
    counts: BTreeMap<Verdict, u64>,
    valid_kinds: BTreeSet<Kind>,
    first: Option<Report>,
    particulars_of_first: Option<Particulars>,
    failed: Vec<Report>,
    warned: Vec<Report>,
    noteworthy: usize,
    /// Each stands for something that was not seen, so no number of other findings crowds it out.
    unread: Vec<Report>,
    caveats: Caveats,
    has_unsigned: bool,
    has_links: bool,
}

impl Summary {
    pub fn new(is_live: bool) -> Self {
        Self { is_live, ..Self::default() }
    }

    pub fn add(&mut self, out: &mut impl Write, verifier: &Verifier, mut report: Report) -> io::Result<()> {
        if self.counts.is_empty() {
            self.particulars_of_first = verifier.particulars(&report);
        }
        report.signed_content = None;
        *self.counts.entry(report.verdict).or_default() += 1;
        self.has_links |= report.findings.iter().any(|finding| finding.code == Code::LinksUnchecked);
        if report.valid {
            self.valid_kinds.insert(report.kind);
            self.caveats.add(&report);
            self.has_unsigned |= !report.unsigned.is_empty();
        }
        if self.is_live && !report.valid {
            write_item(out, &report, false)?;
            writeln!(out)?;
            return out.flush();
        }
        self.first.get_or_insert_with(|| report.clone());
        if report.findings.iter().any(|finding| matches!(finding.code, Code::FileNotRead | Code::LimitExceeded))
            && report.kind == Kind::Unknown
        {
            self.unread.push(report);
        } else if report.findings.iter().any(|finding| finding.severity != Severity::Note) {
            self.noteworthy += 1;
            let shown = if report.valid { &mut self.warned } else { &mut self.failed };
            if shown.len() < MAX_SHOWN {
                shown.push(report);
            }
        }
        Ok(())
    }

    pub fn write(&self, out: &mut impl Write, unreadable_files: usize, omissions: &Omissions) -> io::Result<()> {
        let total: u64 = self.counts.values().sum();
        match &self.first {
            Some(only) if total == 1 && unreadable_files == 0 => {
                write_item(out, only, true)?;
                write_content(out, only, self.particulars_of_first.as_ref())?;
            }
            _ => self.write_many(out, total, unreadable_files)?,
        }
        output::write_paragraph(out, &omissions.lines())?;
        if self.has_links {
            writeln!(
                out,
                "\nSome of this is chained. Only `counterfoil audit` checks the links, and so notices a removal."
            )?;
        }
        if !self.valid_kinds.is_empty() {
            writeln!(out, "\nValid means that a supplied key signed exactly this content. It does not prove:")?;
            writeln!(out, "  - that whoever held the key did not misuse it")?;
            for limit in self.valid_kinds.iter().filter_map(|kind| kind.does_not_prove()) {
                writeln!(out, "  - {limit}")?;
            }
            if self.has_unsigned && total > 1 {
                writeln!(
                    out,
                    "  - anything about the members that no signature covers, which --json lists as `unsigned`"
                )?;
            }
        }
        Ok(())
    }

    fn write_many(&self, out: &mut impl Write, total: u64, unreadable_files: usize) -> io::Result<()> {
        let worst = self.counts.keys().copied().chain((unreadable_files > 0).then_some(Verdict::Unverifiable)).max();
        let counts: Vec<String> = self.counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        let headline = output::headline(worst.unwrap_or(Verdict::Unverifiable));
        writeln!(out, "{headline}  {}: {}", counted(total, "item"), counts.join(", "))?;
        for report in self.failed.iter().chain(&self.warned).take(MAX_SHOWN).chain(&self.unread) {
            writeln!(out)?;
            write_item(out, report, false)?;
        }
        if self.noteworthy > MAX_SHOWN {
            writeln!(out, "\n{} more with findings. --json lists them all.", self.noteworthy - MAX_SHOWN)?;
        }
        output::write_paragraph(out, &self.caveats.lines())
    }
}

fn write_item(out: &mut impl Write, report: &Report, in_full: bool) -> io::Result<()> {
    let kind = Some(report.kind).filter(|&kind| kind != Kind::Unknown).map(|kind| kind.to_string());
    let source = report.source.as_ref().map(|source| format!("in {source}"));
    let what: Vec<String> = [kind, report.id.clone(), source].into_iter().flatten().collect();
    writeln!(out, "{}  {}", output::headline(report.verdict), Safe(what.join(" ")))?;
    let is_shown =
        |severity, code| severity != Severity::Note || in_full && report.valid && code != Code::LinksUnchecked;
    let mut findings = report.findings.iter().filter(|finding| is_shown(finding.severity, finding.code));
    for finding in findings.by_ref().take(MAX_SHOWN) {
        output::write_finding(out, finding.severity, finding.code, &finding.path, &finding.message)?;
    }
    if let more @ 1.. = findings.count() {
        writeln!(out, "  and {more} more. --json lists them all.")?;
    }
    Ok(())
}

fn write_content(out: &mut impl Write, report: &Report, particulars: Option<&Particulars>) -> io::Result<()> {
    let Some((subject, particulars)) = report.subject.as_ref().zip(particulars) else { return Ok(()) };
    let approved_by = match report.kind {
        Kind::PersonApproval => labels::approvers(&report.approvers, true),
        _ => labels::approvers(&particulars.approved_by, particulars.approval_checked),
    };
    let signers = report
        .signers
        .iter()
        .map(|key| ("signed by", Some(format!("{} ({}) {}", key.key_id, key.algorithm, key.fingerprint))));
    let about = [
        ("transaction", subject.business_transaction_id.clone()),
        ("caller", particulars.caller.clone()),
        ("action", subject.action.clone()),
        ("target", subject.target.clone()),
        ("parameters", particulars.parameters.as_ref().map(ToString::to_string)),
        ("policy", particulars.policy.as_ref().map(labels::policy)),
        ("reason", particulars.reason.clone()),
        ("approved by", approved_by),
        ("outcome", subject.outcome.clone()),
        ("time", subject.time.clone()),
    ];
    let unsigned = ("not signed", Some(report.unsigned.join(" ")).filter(|pointers| !pointers.is_empty()));
    table::write_labelled(out, about.into_iter().chain(signers).chain([unsigned]))
}
