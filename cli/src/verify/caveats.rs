//! What was left unchecked or excused in valid items, for a summary that does not show each of them.

use std::collections::{BTreeMap, BTreeSet};

use counterfoil::{Code, Report};

use crate::output::counted;

const CODES: [Code; 4] = [Code::Witnessed, Code::NotChecked, Code::NoHybridForm, Code::RecordRestored];
/// Further messages are counted by their code alone, so that memory stays flat.
const MAX_MESSAGES: usize = 20;
const OTHER_MESSAGES: &str = "other causes, which --json lists.";

/// The number of items that have each caveat.
#[derive(Default)]
pub struct Caveats(BTreeMap<(&'static str, String), u64>);

impl Caveats {
    pub fn add(&mut self, report: &Report) {
        let mut of_item = BTreeSet::new();
        for finding in report.findings.iter().filter(|finding| CODES.contains(&finding.code)) {
            let caveat = (finding.code.as_str(), finding.message.clone());
            let has_room = self.0.len() < MAX_MESSAGES || self.0.contains_key(&caveat);
            let caveat = if has_room { caveat } else { (caveat.0, OTHER_MESSAGES.to_owned()) };
            if of_item.insert(caveat.clone()) {
                *self.0.entry(caveat).or_default() += 1;
            }
        }
    }

    pub fn lines(&self) -> Vec<String> {
        self.0
            .iter()
            .map(|((code, message), &items)| format!("{code} in {}: {message}", counted(items, "item")))
            .collect()
    }
}
