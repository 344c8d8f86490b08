//! The workpaper's page, for the screen and for paper.

use askama::Template;
use counterfoil::ledger::{Control, ControlEntry, ControlResult, ControlsReport, RowResult, TransactionStory};
use counterfoil::{AuditReport, Controls, Fault, Ledger, RowFilter, Severity};

use super::picture::{Picture, time_range};
use crate::basis::Basis;
use crate::html::text;
use crate::{Safe, controls as wording};

/// The workbook has the rest.
const MAX_ENTRIES: usize = 100;
const MAX_TRANSACTIONS: usize = 20;
const MAX_FAULTS: usize = 50;

#[derive(Template)]
#[template(path = "workpaper.html")]
pub struct Page<'a> {
    report: &'a ControlsReport,
    audit: &'a AuditReport,
    period: String,
    sections: Vec<Section<'a>>,
    /// The audit's errors, and those that were accepted.
    faults: Vec<&'a Fault>,
    basis: &'a Basis,
}

struct Section<'a> {
    control: &'a Control,
    result: &'a ControlResult,
    picture: Option<Picture>,
    entries: Vec<Entry<'a>>,
    entries_left_out: usize,
}

struct Entry<'a> {
    kind: RowResult,
    found: &'a ControlEntry,
    transactions: Vec<TransactionStory>,
}

impl<'a> Page<'a> {
    pub fn new(
        ledger: &'a Ledger,
        controls: &'a Controls,
        report: &'a ControlsReport,
        period: &RowFilter,
        basis: &'a Basis,
    ) -> Self {
        let (audit, range) = (ledger.audit(), time_range(report));
        let entry = |(kind, found): (RowResult, &'a ControlEntry)| {
            let stories =
                found.positions.iter().take(MAX_TRANSACTIONS).filter_map(|&position| ledger.story_at(position));
            Entry { kind, found, transactions: stories.collect() }
        };
        let section = |(control, result): (&'a Control, &'a ControlResult)| Section {
            control,
            result,
            picture: range.as_ref().and_then(|range| Picture::of(&result.rows, range)),
            entries: wording::entries(result).take(MAX_ENTRIES).map(entry).collect(),
            entries_left_out: wording::entries(result).count().saturating_sub(MAX_ENTRIES),
        };
        Self {
            report,
            audit,
            period: period_in_words(period, audit),
            sections: controls.list().iter().zip(&report.controls).map(section).collect(),
            faults: audit
                .faults
                .iter()
                .filter(|it| it.severity == Severity::Error || it.acceptance.is_some())
                .collect(),
            basis,
        }
    }
}

fn period_in_words(period: &RowFilter, audit: &AuditReport) -> String {
    let tested = match (&period.since, &period.until) {
        (Some(since), Some(until)) => format!("Tested from {since}, and before {until}. "),
        (Some(since), None) => format!("Tested from {since}. "),
        (None, Some(until)) => format!("Tested before {until}. "),
        (None, None) => String::new(),
    };
    let date = |time: &str| time.split('T').next().unwrap_or_default().to_owned();
    let supplied = audit
        .transaction_times
        .as_ref()
        .map(|times| format!("The evidence runs from {} to {}.", date(&times.first), date(&times.last)));
    tested + &supplied.unwrap_or_default()
}
