//! The workpaper's workbook.

use counterfoil::ledger::{ControlsReport, Grid, GridCell};
use counterfoil::{Controls, Ledger, Verdict};

use crate::controls as wording;

const LINE_TO_SIGN_ON: &str = "\n\n______________________________";

pub fn all<'a>(
    ledger: &'a Ledger,
    controls: &'a Controls,
    report: &'a ControlsReport,
) -> Vec<(&'static str, Grid<'a>)> {
    vec![
        ("Conclusions", conclusions(controls, report)),
        ("Sign-off", sign_off(report)),
        ("Exceptions", exceptions(ledger, report)),
        ("Population", ledger.population(report)),
    ]
}

fn grid<'a>(columns: &[&str], rows: impl ExactSizeIterator<Item = Vec<GridCell>> + 'a) -> Grid<'a> {
    Grid { columns: columns.iter().map(|&name| name.to_owned()).collect(), rows: Box::new(rows.map(Ok)) }
}

fn text(text: impl ToString) -> GridCell {
    GridCell::Text(text.to_string())
}

fn conclusions<'a>(controls: &'a Controls, report: &'a ControlsReport) -> Grid<'a> {
    let rows = controls.list().iter().zip(&report.controls).map(|(control, result)| {
        let doubt = (report.audit_verdict != Verdict::Valid).then(|| wording::AUDIT_FAILED.to_owned());
        let conclusion = [wording::conclusion(result)].into_iter().chain(doubt).chain(result.remarks.clone());
        let words =
            [text(&result.id), text(&result.title), text(result.status), text(Vec::from_iter(conclusion).join("\n"))];
        let counts = [result.population, result.passed, result.exceptions.len() as u64, result.untested.len() as u64];
        let method = text(format!("{}\n{}", control.population_in_words(), control.test_in_words()));
        words.into_iter().chain(counts.map(|count| GridCell::Number(count.to_string()))).chain([method]).collect()
    });
    grid(
        &[
            "Control",
            "Title",
            "Status",
            "Conclusion",
            "Population",
            "Passed",
            "Exceptions",
            "Untested",
            "What was tested",
        ],
        rows,
    )
}

fn sign_off(report: &ControlsReport) -> Grid<'_> {
    let row =
        |role: &str| [role, LINE_TO_SIGN_ON, LINE_TO_SIGN_ON, LINE_TO_SIGN_ON, &report.result_digest].map(text).into();
    grid(
        &["Role", "Name", "Signature", "Date", "Of the result with this digest"],
        ["Prepared by", "Reviewed by"].into_iter().map(row),
    )
}

/// A line for each transaction of each entry.
fn exceptions<'a>(ledger: &'a Ledger, report: &'a ControlsReport) -> Grid<'a> {
    let mut lines = Vec::new();
    for control in &report.controls {
        for (kind, entry) in wording::entries(control) {
            lines.extend(
                entry.positions.iter().zip(&entry.business_transaction_ids).map(|it| (control, kind, entry, it)),
            );
        }
    }
    let rows = lines.into_iter().map(|(control, kind, entry, (&position, transaction))| {
        let (time, story) = ledger.story_at(position).map(|told| (told.row.time, told.story)).unwrap_or_default();
        vec![
            text(&control.id),
            text(kind),
            text(&entry.id),
            text(&entry.message),
            wording::acceptance(entry).map_or(GridCell::Empty, text),
            text(transaction),
            time.map_or(GridCell::Empty, GridCell::Time),
            text(story),
        ]
    });
    grid(&["Control", "Result", "Id", "Found", "Accepted", "Transaction", "Time", "Story"], rows)
}
