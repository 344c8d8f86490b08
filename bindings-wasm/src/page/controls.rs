//! Every row against what the business promised.

use counterfoil::ledger::{Control, ControlEntry, ControlResult, ControlsReport, RowResult};
use counterfoil::{Controls, Ledger, RowFilter, Verdict};
use counterfoil_presentation::controls as wording;
use counterfoil_presentation::workpaper::Workpaper;
use serde_json::{Value, json};

use super::given::Given;
use super::holding::{self, Holding};
use super::host_file::HostFile;
use super::lists::list;
use super::search::Period;

const NO_COMMAND: &str = "none: the controls were tested in the web page";

pub struct Tested {
    name: String,
    file: Vec<u8>,
    controls: Controls,
    period: RowFilter,
    pub report: ControlsReport,
}

/// The controls, and the bytes that they were read from.
pub fn read(file: &HostFile) -> Result<(Controls, Vec<u8>), String> {
    holding::parse(file, Holding::Controls, Controls::MAX_BYTES, |bytes| Ok((Controls::parse(&bytes)?, bytes)))
}

impl Tested {
    pub fn new(given: &Given, ledger: &Ledger, period: &Period) -> Result<Self, String> {
        let chosen = given.controls.as_ref().ok_or("no controls were given")?;
        let ((controls, file), period) = (read(chosen)?, period.filter(Vec::new()));
        let report = ledger.controls(&controls, period.since.as_deref(), period.until.as_deref());
        Ok(Self {
            name: chosen.name.clone(),
            report: report.map_err(|error| error.to_string())?,
            file,
            controls,
            period,
        })
    }

    pub fn workpaper<'a>(&'a self, ledger: &'a Ledger) -> Workpaper<'a> {
        let Self { name, file, controls, period, report } = self;
        Workpaper { ledger, controls, report, period, file: (name, file), command: NO_COMMAND }
    }

    pub fn view(&self) -> Value {
        let report = &self.report;
        let (verdict, headline) = wording::headline(report);
        let doubt = (report.audit_verdict != Verdict::Valid).then(|| wording::AUDIT_FAILED.to_owned());
        json!({
            "verdict": verdict,
            "headline": headline,
            "lines": Vec::from_iter([wording::overall(report)].into_iter().chain(doubt).chain(report.remarks.clone())),
            "controls": list(self.controls.list().iter().zip(&report.controls), control),
            "digest": report.result_digest,
        })
    }
}

fn control((control, result): (&Control, &ControlResult)) -> Value {
    // Those that still need an answer come first, so that accepted ones never crowd them out.
    let mut entries = Vec::from_iter(wording::entries(result));
    entries.sort_by_key(|(_, entry)| entry.acceptance.is_some());
    json!({
        "id": result.id,
        "title": result.title,
        "status": result.status,
        "counts": [result.population, result.passed, result.exceptions.len(), result.untested.len()],
        "facts": [
            ["Population", control.population_in_words()],
            ["Test", control.test_in_words()],
            ["Conclusion", ([vec![wording::conclusion(result)], result.remarks.clone()].concat().join(" "))],
        ],
        "entries": list(entries, entry),
    })
}

fn entry((result, entry): (RowResult, &ControlEntry)) -> Value {
    json!({
        "id": entry.id,
        "result": result,
        "message": entry.message,
        "acceptance": wording::acceptance(entry),
        "transactions": list(entry.positions.iter().zip(&entry.business_transaction_ids), |it| it),
    })
}
