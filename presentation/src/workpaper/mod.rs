//! The workpaper of a test of controls: a page and a workbook that a reviewer can sign off.

mod page;
mod picture;
mod sheets;

use std::io::{self, Write};

use askama::Template;
use counterfoil::ledger::{BlindSpots, ControlsReport, Grid};
use counterfoil::{Controls, Ledger, RowFilter};

use crate::basis::{self, Basis, FileNames};

pub struct Workpaper<'a> {
    pub ledger: &'a Ledger,
    pub controls: &'a Controls,
    pub report: &'a ControlsReport,
    pub period: &'a RowFilter,
    /// The name and the bytes of the file of controls.
    pub file: (&'a str, &'a [u8]),
    /// How the test was run.
    pub command: &'a str,
}

impl<'a> Workpaper<'a> {
    pub fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        page::Page::new(self.ledger, self.controls, self.report, self.period, &self.basis()).write_into(out)
    }

    /// All of the workbook's but the basis.
    pub fn sheets(&self) -> Vec<(&'static str, Grid<'a>)> {
        sheets::all(self.ledger, self.controls, self.report)
    }

    /// All that a reviewer needs to test the controls again.
    pub fn basis(&self) -> Basis {
        let (name, bytes) = self.file;
        let mut basis = vec![
            ("Result digest", self.report.result_digest.clone()),
            ("Command", self.command.to_owned()),
            ("Controls (SHA-256)", format!("{}  {name}", basis::sha256(bytes))),
        ];
        basis.extend(basis::of_selection(self.ledger.audit(), self.period, BlindSpots::default(), FileNames::Given));
        basis.extend(self.report.remarks.iter().map(|remark| ("Note", remark.clone())));
        basis
    }
}
