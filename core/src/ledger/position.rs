//! Stories by position, for a table whose rows may have no id.

use crate::ledger::show::TransactionStory;
use crate::ledger::transactions::Ledger;

impl Ledger {
    /// The story of the row at this position in [`Ledger::rows`].
    pub fn story_at(&self, position: usize) -> Option<TransactionStory> {
        self.entries.get(position).map(|entry| self.story_of(entry))
    }
}
