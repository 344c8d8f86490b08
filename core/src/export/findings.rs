//! A list of findings that stays short however badly an export is broken.

use std::collections::BTreeMap;

use crate::code::Code;
use crate::finding::Finding;

const MAX_LISTED_PER_CODE: u64 = 20;

#[derive(Default)]
pub(super) struct CappedFindings {
    listed: Vec<Finding>,
    counts: BTreeMap<Code, u64>,
}

impl CappedFindings {
    pub(super) fn add(&mut self, finding: Finding) {
        let count = self.counts.entry(finding.code).or_default();
        *count += 1;
        if *count <= MAX_LISTED_PER_CODE {
            self.listed.push(finding);
        }
    }

    pub(super) fn error(&mut self, code: Code, path: impl Into<String>, message: impl Into<String>) {
        self.add(Finding::error(code, path, message));
    }

    pub(super) fn finish(mut self) -> Vec<Finding> {
        for (code, count) in self.counts.into_iter().filter(|&(_, count)| count > MAX_LISTED_PER_CODE) {
            let message = format!("{count} findings have this code. The first {MAX_LISTED_PER_CODE} are listed.");
            self.listed.push(Finding::error(code, "", message));
        }
        self.listed
    }
}
