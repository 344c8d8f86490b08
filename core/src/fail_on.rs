//! The warnings and notes that a caller wants to fail on.

use std::collections::BTreeSet;

use crate::code::Code;
use crate::error::Error;
use crate::finding::{Finding, Severity};
use crate::report::Report;

#[derive(Debug, Clone, Default)]
pub(crate) struct FailOn {
    every_warning: bool,
    codes: BTreeSet<Code>,
}

impl FailOn {
    /// Each name is `warning` or a code.
    pub(crate) fn parse<'a>(names: impl IntoIterator<Item = &'a String>) -> Result<Self, Error> {
        let mut fail_on = Self::default();
        for name in names {
            if name == Severity::Warning.as_str() {
                fail_on.every_warning = true;
            } else {
                let unknown =
                    |_| Error::InvalidOption(format!("cannot fail on {name:?}: it is neither `warning` nor a code"));
                fail_on.codes.insert(name.parse().map_err(unknown)?);
            }
        }
        Ok(fail_on)
    }

    pub(crate) fn includes(&self, code: Code, severity: Severity) -> bool {
        self.every_warning && severity == Severity::Warning || self.codes.contains(&code)
    }

    pub(crate) fn apply_to(&self, mut report: Report) -> Report {
        if !report.findings.iter().any(|finding| self.includes(finding.code, finding.severity)) {
            return report;
        }
        report.findings.iter_mut().for_each(|finding| self.apply(finding));
        report.concluded()
    }

    pub(crate) fn apply(&self, finding: &mut Finding) {
        if self.includes(finding.code, finding.severity) {
            finding.severity = Severity::Error;
        }
    }
}
