//! An audit's findings. One that many items share is kept once, with all their places.

use std::collections::HashMap;

use crate::audit::inputs::InputList;
use crate::audit::presence::Place;
use crate::audit::report::AuditFinding;
use crate::finding::{Finding, Severity};
use crate::report::Source;

const MAX_SOURCES_OF_A_NOTE: usize = 10;

#[derive(Default)]
struct Concerned {
    places: Vec<Place>,
    /// Those of an earlier period, as a state kept them.
    earlier: Vec<Source>,
    left_out: u64,
    leads_fault: bool,
}

#[derive(Default)]
pub(crate) struct SharedFindings(HashMap<Finding, Concerned>);

impl SharedFindings {
    /// `leads_fault` if a fault has its code and message.
    pub(crate) fn add(&mut self, mut finding: Finding, places: impl IntoIterator<Item = Place>, leads_fault: bool) {
        finding.message.shrink_to_fit();
        let most = if finding.severity == Severity::Note { MAX_SOURCES_OF_A_NOTE } else { usize::MAX };
        let concerned = self.0.entry(finding).or_default();
        concerned.leads_fault |= leads_fault;
        for place in places {
            if concerned.places.len() < most {
                concerned.places.push(place);
            } else {
                concerned.left_out += 1;
            }
        }
    }

    pub(crate) fn add_earlier(&mut self, finding: Finding, sources: &[Source]) {
        let concerned = self.0.entry(finding).or_default();
        concerned.earlier.extend_from_slice(sources);
        concerned.leads_fault = true;
    }

    /// Errors first, each severity in the order of the input.
    pub(crate) fn finish(self, inputs: &InputList) -> Vec<AuditFinding> {
        let mut findings: Vec<_> = self.0.into_iter().collect();
        for (_, concerned) in &mut findings {
            concerned.places.sort();
            concerned.places.dedup();
        }
        fn order((finding, concerned): &(Finding, Concerned)) -> impl Ord {
            (finding.severity, concerned.places.first(), finding.code, &finding.path, &finding.message)
        }
        findings.sort_by(|one, other| order(one).cmp(&order(other)));
        let describe = |(finding, Concerned { places, earlier, left_out, leads_fault })| {
            let sources: Vec<Source> = places.iter().map(|&place| inputs.source(place)).chain(earlier).collect();
            AuditFinding { finding, source_count: sources.len() as u64 + left_out, sources, leads_fault }
        };
        findings.into_iter().map(describe).collect()
    }
}
