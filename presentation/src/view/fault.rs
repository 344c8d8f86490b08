//! A fault or a finding, as one line of a list.

use counterfoil::audit::AuditFinding;
use counterfoil::{Code, Fault, Finding, Severity};
use serde::Serialize;

use crate::audit as wording;

pub const MAX_SOURCES: usize = 10;

#[derive(Serialize)]
pub struct FindingLine<'a> {
    pub severity: Severity,
    pub code: Code,
    pub message: &'a str,
    pub place: String,
}

impl<'a> FindingLine<'a> {
    pub fn of(finding: &'a Finding) -> Self {
        Self { severity: finding.severity, code: finding.code, message: &finding.message, place: finding.path.clone() }
    }

    pub fn in_audit(finding: &'a AuditFinding) -> Self {
        let sources = wording::sources(&finding.sources, finding.source_count, MAX_SOURCES);
        Self { place: format!("{sources} {}", finding.path), ..Self::of(&finding.finding) }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FaultLine<'a> {
    pub id: &'a str,
    pub severity: Severity,
    pub code: Code,
    pub message: &'a str,
    pub subject: Option<String>,
    pub time: Option<&'a str>,
    pub place: String,
    pub acceptance: Option<String>,
    /// It is neither accepted nor cleared.
    pub is_open: bool,
    /// The first that it is about.
    pub file: Option<&'a str>,
    /// Where its transaction is among the ledger's rows. One of an earlier period has no row.
    pub story: Option<usize>,
}

impl<'a> FaultLine<'a> {
    pub fn of(fault: &'a Fault) -> Self {
        Self {
            id: &fault.id,
            severity: fault.severity,
            code: fault.code,
            message: &fault.message,
            subject: wording::subject(fault),
            time: fault.time.as_deref(),
            place: wording::sources_of_fault(fault, MAX_SOURCES),
            acceptance: wording::acceptance(fault),
            is_open: fault.acceptance.is_none(),
            file: fault.sources.first().map(|source| &*source.file),
            story: None,
        }
    }
}
