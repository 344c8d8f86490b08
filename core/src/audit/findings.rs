//! An audit's findings. One that many items share is kept once, with all their places.

use std::collections::HashMap;

use super::AuditFinding;
use super::inputs::InputList;
use crate::{Code, Finding, Severity, Source};

const MAX_SOURCES_OF_A_NOTE: usize = 10;

/// A [`Source`] without a copy of its file's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) input: usize,
    line: u64,
    index: Option<u64>,
}

impl Place {
    pub(super) fn new(input: usize, source: Option<&Source>) -> Self {
        Self { input, line: source.map_or(1, |source| source.line), index: source.and_then(|source| source.index) }
    }

    pub(super) fn source(self, inputs: &InputList) -> Source {
        let file = inputs.name(self.input).to_owned();
        Source { file, line: self.line, index: self.index }
    }
}

#[derive(Default)]
pub(super) struct Findings(HashMap<Finding, (Vec<Place>, u64)>);

impl Findings {
    pub(super) fn add(
        &mut self,
        severity: Severity,
        code: Code,
        message: impl Into<String>,
        places: impl IntoIterator<Item = Place>,
    ) {
        self.add_finding(Finding::new(severity, code, "", message), places);
    }

    pub(super) fn add_finding(&mut self, mut finding: Finding, places: impl IntoIterator<Item = Place>) {
        finding.message.shrink_to_fit();
        let most = if finding.severity == Severity::Note { MAX_SOURCES_OF_A_NOTE } else { usize::MAX };
        let (known, left_out) = self.0.entry(finding).or_default();
        for place in places {
            if known.len() < most { known.push(place) } else { *left_out += 1 }
        }
    }

    /// Errors first, each severity in the order of the input.
    pub(super) fn finish(self, inputs: &InputList) -> Vec<AuditFinding> {
        let mut findings: Vec<_> = self.0.into_iter().collect();
        for (_, (places, _)) in &mut findings {
            places.sort_unstable();
            places.dedup();
        }
        fn order((finding, (places, _)): &(Finding, (Vec<Place>, u64))) -> impl Ord {
            (finding.severity, places.first(), finding.code, &finding.path, &finding.message)
        }
        findings.sort_unstable_by(|one, other| order(one).cmp(&order(other)));
        let sources = |places: Vec<Place>| places.iter().map(|place| place.source(inputs)).collect();
        findings
            .into_iter()
            .map(|(finding, (places, left_out))| AuditFinding {
                finding,
                source_count: places.len() as u64 + left_out,
                sources: sources(places),
            })
            .collect()
    }
}
