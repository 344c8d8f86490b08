//! An audit's findings. One that many items share is kept once, with all their places.

use std::collections::HashMap;

use super::{AuditFinding, InputDigest};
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

    pub(super) fn source(self, inputs: &[InputDigest]) -> Source {
        let file = inputs.get(self.input).map(|input| input.file.clone()).unwrap_or_default();
        Source { file, line: self.line, index: self.index }
    }
}

#[derive(Default)]
pub(super) struct Findings(HashMap<Finding, Vec<Place>>);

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
        let known = self.0.entry(finding).or_insert_with(|| Vec::with_capacity(1));
        known.extend(places.into_iter().take(most - known.len()));
    }

    /// Errors first, each severity in the order of the input.
    pub(super) fn finish(self, inputs: &[InputDigest]) -> Vec<AuditFinding> {
        let mut findings: Vec<_> = self.0.into_iter().collect();
        for (_, places) in &mut findings {
            places.sort_unstable();
            places.dedup();
        }
        fn order((finding, places): &(Finding, Vec<Place>)) -> impl Ord {
            (finding.severity, places.first(), finding.code, &finding.path, &finding.message)
        }
        findings.sort_unstable_by(|one, other| order(one).cmp(&order(other)));
        let sources = |places: Vec<Place>| places.iter().map(|place| place.source(inputs)).collect();
        findings.into_iter().map(|(finding, places)| AuditFinding { finding, sources: sources(places) }).collect()
    }
}
