//! The workpaper of a test of controls: a page and a workbook that a reviewer can sign off.

mod page;
mod picture;
mod sheets;
pub mod wording;

use std::path::Path;

use askama::Template;
use counterfoil::ledger::ControlsReport;
use counterfoil::{Controls, Ledger, RowFilter};

use super::basis::Basis;
use super::workbook;
use crate::output;
use crate::saving::folder;

pub struct Workpaper<'a> {
    pub ledger: &'a Ledger,
    pub controls: &'a Controls,
    pub report: &'a ControlsReport,
    pub period: &'a RowFilter,
    pub basis: Basis,
}

impl Workpaper<'_> {
    pub fn save(self, folder: &Path) -> anyhow::Result<()> {
        let Self { ledger, controls, report, period, mut basis } = self;
        basis.insert(0, ("Result digest", report.result_digest.clone()));
        basis.extend(report.remarks.iter().map(|remark| ("Note", remark.clone())));
        folder::fill(folder, || {
            let page = page::Page::new(ledger, controls, report, period, &basis);
            output::write_file(&folder.join("workpaper.html"), |file| page.write_into(file))?;
            workbook::save(&folder.join("workpaper.xlsx"), sheets::all(ledger, controls, report), basis.clone())
        })
    }
}
