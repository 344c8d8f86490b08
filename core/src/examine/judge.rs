//! Runs a kind's checks on one artifact, and on its other readings if it fails.

use crate::check::artifact::Artifact;
use crate::check::checker::Checker;
use crate::code::Code;
use crate::crypto::postponed::Postponed;
use crate::examine::{shape, spoilage};
use crate::finding::Severity;
use crate::json::pointer::pointer_to;
use crate::json::value::Document;
use crate::json::write::Object;
use crate::kinds::description::{Description, OtherReading, Wrapping};
use crate::report::Report;
use crate::trust::options::Rules;

/// Receives a report, with the reading of the artifact that it is about.
type Then<'t> = dyn FnMut(Report, &Artifact<'_>) + 't;

#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) postponed: Option<&'a Postponed>,
    pub(crate) description: &'a Description,
}

impl Judge<'_> {
    pub(super) fn report(self, artifact: &Artifact<'_>, then: &mut Then<'_>) {
        let report = self.check(artifact);
        if !is_as_signed(&report) && report.findings.iter().any(spoilage::is_failure) {
            for reading in (self.description.other_readings)(artifact) {
                let was_reported = self.report_if_signed(artifact, reading, then);
                if was_reported {
                    return;
                }
            }
        }
        then(report, artifact);
    }

    /// Reports on a reading only if it is the one that was signed, and says whether it is.
    fn report_if_signed(self, stored: &Artifact<'_>, reading: OtherReading, then: &mut Then<'_>) -> bool {
        let Some(wrapper) = stored.wrapper else { return false };
        let wrapper = Object::select(wrapper, |_| true).with_canonical(&stored.root[1..], reading.json).to_text();
        let Ok(document) = Document::parse(&wrapper, usize::MAX) else { return false };
        let Some(reread) = shape::inside(self.description, document.root()) else { return false };
        let artifact = Artifact { row: stored.row, ..reread };
        let mut report = self.check(&artifact);
        if !is_as_signed(&report) {
            return false;
        }
        report.findings.extend(reading.note);
        report.unsigned.extend(reading.set_aside.iter().map(|member| pointer_to(stored.root, member)));
        then(report, &artifact);
        true
    }

    pub(crate) fn check(self, artifact: &Artifact<'_>) -> Report {
        let description = self.description;
        let holder = if let Wrapping::Always(_) = description.wrapping { "" } else { artifact.root };
        let mut checker = Checker::new(self.rules, self.postponed, artifact, holder);
        (description.check)(&mut checker, artifact);
        if !description.has_hybrid_form && checker.hybrid_rule().is_some() {
            let message = "hybrid signatures (Ed25519 and ML-DSA-65) were required, but this kind of \
                evidence only ever has one signature.";
            checker.add_to_item(Severity::Note, Code::NoHybridForm, "", message);
        }
        spoilage::explain(&mut checker.report.findings, description, artifact);
        if checker.is_sound() {
            checker.check_expectations();
        }
        checker.report.concluded()
    }
}

/// Whether a signature shows that this is the reading that was signed, whatever else is wrong with it.
pub(super) fn is_as_signed(report: &Report) -> bool {
    // A key is refused only after its signature has verified.
    let is_refused_key = |code| matches!(code, Code::KeyCompromised | Code::KeyOutsideWindow);
    let has_signer = !report.signers.is_empty() || report.findings.iter().any(|finding| is_refused_key(finding.code));
    // One signature of a record may verify where another, which covers more, does not.
    let has_failed_entry =
        report.hybrid_signatures_valid == Some(false) && report.findings.iter().any(spoilage::is_failure);
    report.hash_valid && has_signer && !has_failed_entry
}
