//! A review as one self-contained page. The template escapes all that it is given.

use std::convert::identity;
use std::io::{self, Write};

use askama::Template;
use counterfoil::export::{ExportReview, ReviewedObject, Step, Succession};
use counterfoil::{ExportReport, Finding, Payloads};

use super::summary;
use crate::output::Safe;
use counterfoil_presentation::html::Section;

const MAX_ROWS: usize = 500;

#[derive(Template)]
#[template(path = "export.html")]
struct Page<'a> {
    review: &'a ExportReview,
    report: &'a ExportReport,
    shows_payloads: bool,
    findings: Section<&'a Finding>,
    timeline: Section<&'a Step>,
    successions: Section<&'a Succession>,
    objects: Section<&'a ReviewedObject>,
}

pub fn write(out: &mut dyn Write, review: &ExportReview, payloads: Payloads) -> io::Result<()> {
    let finding_line = |f: &Finding| vec![format!("{} {} {}  {}", f.severity, f.code, f.path, f.message)];
    let page = Page {
        review,
        report: &review.report,
        shows_payloads: payloads == Payloads::Shown,
        findings: Section::new(&review.report.findings, MAX_ROWS, identity, finding_line),
        timeline: Section::new(&review.timeline, MAX_ROWS, identity, summary::step_lines),
        successions: Section::new(&review.successions, MAX_ROWS, identity, summary::succession_lines),
        objects: Section::new(&review.objects, MAX_ROWS, identity, summary::object_lines),
    };
    page.write_into(out)
}
