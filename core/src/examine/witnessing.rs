//! An item whose key may have leaked is valid only if something shows that it existed before.

use crate::code::Code;
use crate::finding::{Finding, Severity};
use crate::report::{Exposure, ForAudit, Report};
use crate::time::Millis;
use crate::trust::options::Rules;

const BY_STAMP: &str = "its key may have leaked, but a timestamp shows that it existed before that.";
const BY_STATE: &str = "its key may have leaked, but a state that you gave as a witness saw it. \
                        That rests on your word that the state was saved before the leak.";

pub(crate) fn note(message: &str) -> Finding {
    Finding::new(Severity::Note, Code::Witnessed, "", message)
}

/// Gives the report that the item would have had before the leak if it is witnessed, and otherwise `report`.
///
/// `stamped` is the time by which a timestamp shows that it existed, and `check_again` checks it under other rules.
pub(super) fn with_witnesses(
    report: Report,
    rules: &Rules,
    stamped: Option<Millis>,
    check_again: impl Fn(&Rules) -> Option<Report>,
) -> Report {
    if !is_compromised(&report) {
        return report;
    }
    // Goes back in time, leak by leak, until every key that the item needs is trusted.
    let mut before_each =
        rules.before_each_leak().iter().filter_map(|(leak, rules)| Some((*leak, check_again(rules)?)));
    let Some((leak, mut before)) = before_each.find(|(_, report)| !is_compromised(report)) else { return report };

    let content = before.stated_digest().map(|digest| digest.short());
    let was_seen = |content| rules.options.witnesses.iter().any(|witness| witness.saw(content, leak));
    if stamped.is_some_and(|time| time <= leak) {
        before.findings.push(note(BY_STAMP));
    } else if content.is_some_and(was_seen) {
        before.findings.push(note(BY_STATE));
    } else {
        let exposure = Exposure::Unwitnessed { leak, if_witnessed: Box::new(before) };
        return Report { exposure: ForAudit(Some(exposure)), ..report };
    }
    Report { exposure: ForAudit(Some(Exposure::Witnessed { leak, stamped })), ..before }
}

fn is_compromised(report: &Report) -> bool {
    report.findings.iter().any(|finding| finding.code == Code::KeyCompromised)
}
