//! One transaction in full: its row, story, timeline and faults.

use serde::Serialize;

use crate::audit::fault::Fault;
use crate::error::Error;
use crate::json::string::quoted;
use crate::json::value::Document;
use crate::kinds::account::Account;
use crate::kinds::facts::Stage;
use crate::kinds::packed_id::PackedId;
use crate::ledger::entry::{LedgerEntry, Role, SignedItem};
use crate::ledger::row::TransactionRow;
use crate::ledger::story::paragraphs::tell;
use crate::ledger::transactions::Ledger;
use crate::report::{Kind, Source};
use crate::time;

const MAX_CANDIDATES_NAMED: usize = 10;

/// A transaction's row, with its faults in full, its story and its timeline.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TransactionStory {
    /// The row.
    #[serde(flatten)]
    pub row: TransactionRow<Fault>,
    /// Plain sentences, a paragraph on each line. Text from the evidence is in quotes, with hidden characters spelled out.
    pub story: String,
    /// Its valid items, by signed time.
    pub timeline: Vec<TimelineEntry>,
}

/// One valid item of a transaction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TimelineEntry {
    /// Its signed time, in UTC.
    pub time: Option<String>,
    /// What it is.
    pub kind: Kind,
    /// What it shows, in a few words.
    pub shows: String,
    /// Where it was read.
    pub source: Source,
}

impl Ledger {
    /// The one transaction that has this id, target, or value among its parameters or response. With `None`, the only one.
    pub fn show(&self, wanted: Option<&str>) -> Result<TransactionStory, Error> {
        let found = wanted.map_or_else(|| self.entries.iter().collect(), |wanted| self.find(wanted));
        let whose = wanted.map(|wanted| format!(" with the id or target {}", quoted(wanted))).unwrap_or_default();
        let message = match found[..] {
            [entry] => return Ok(self.story_of(entry)),
            [] if self.audit.valid => format!("the evidence has no transaction{whose}"),
            [] => format!(
                "the evidence has no transaction{whose}. The audit did not pass, so it may be missing or not valid"
            ),
            _ => {
                format!("the evidence has {} transactions{whose}. Choose one by its id: {}", found.len(), list(&found))
            }
        };
        Err(Error::InvalidOption(message))
    }

    /// Every transaction: those that have faults, and then the rest, each oldest first.
    pub fn stories(&self) -> impl Iterator<Item = TransactionStory> {
        let with_faults = |has_any: bool| self.entries.iter().filter(move |entry| entry.faults.is_empty() != has_any);
        with_faults(true).chain(with_faults(false)).map(|entry| self.story_of(entry))
    }

    /// The story of the row at this position in [`Ledger::rows`], which may have no id.
    pub fn story_at(&self, position: usize) -> Option<TransactionStory> {
        self.entries.get(position).map(|entry| self.story_of(entry))
    }

    /// A caller chooses its parameters, so they are searched only if nothing has that id or target.
    fn find(&self, wanted: &str) -> Vec<&LedgerEntry> {
        let id = PackedId::new(wanted);
        let is_named = |account: Account| account.ids.contains(&id) || account.target.as_deref() == Some(wanted);
        let mentions =
            |account: Account| [account.parameters, account.response].iter().flatten().any(|it| holds(it, wanted));
        let searches: [&dyn Fn(&LedgerEntry) -> bool; 3] = [
            &|entry| entry.id.as_ref() == Some(&id),
            &|entry| entry.authorizations.contains(&id) || is_named(entry.account()),
            &|entry| mentions(entry.account()),
        ];
        let results =
            searches.iter().map(|matches| self.entries.iter().filter(|entry| matches(entry)).collect::<Vec<_>>());
        results.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
    }

    pub(super) fn story_of(&self, entry: &LedgerEntry) -> TransactionStory {
        let row = entry.row(&self.audit.faults, Fault::clone);
        let story = tell(entry, &row.faults, self.audit.valid);
        let timeline = entry.items.iter().filter(|item| item.is_valid).map(|item| self.timeline_entry(item)).collect();
        TransactionStory { row, story, timeline }
    }

    fn timeline_entry(&self, item: &SignedItem) -> TimelineEntry {
        let (kind, shows) = match item.role {
            Role::PersonApproval => (Kind::PersonApproval, "A person approved"),
            Role::Refusal => (Kind::RefusalRecord, "The refusal was recorded"),
            Role::Authorization => (Kind::Authorization, "The gateway authorized it"),
            Role::Intent => (Kind::ExecutionIntent, "The gateway was about to act"),
            Role::Release => (Kind::Release, "The gateway released it"),
            Role::Event(Stage::Began) => (Kind::AuditEvent, "An attempt began"),
            Role::Event(Stage::Completed) => (Kind::AuditEvent, "The attempt's end was logged"),
            Role::Event(Stage::Rejected) => (Kind::AuditEvent, "The attempt ended in error"),
            Role::Event(Stage::Other) => (Kind::AuditEvent, "The gateway logged a step"),
            Role::Record => (Kind::TrustRecord, "The result was recorded"),
            Role::Receipt => (Kind::Receipt, "A receipt was issued"),
        };
        let source = item.place.source_in(self.input_names.get(item.place.input()).map_or("", String::as_str));
        TimelineEntry { time: item.time.and_then(time::spell_millis), kind, shows: shows.to_owned(), source }
    }
}

fn holds(json: &str, wanted: &str) -> bool {
    let Ok(document) = Document::parse(json, usize::MAX) else { return false };
    document.root().all_members().any(|(_, value)| value.as_str().as_deref() == Some(wanted))
}

fn list(entries: &[&LedgerEntry]) -> String {
    let describe = |entry: &&LedgerEntry| {
        let time = entry.time.and_then(time::spell_millis).map(|time| format!(", {time}")).unwrap_or_default();
        format!("{} ({}{time})", quoted(&entry.name()), entry.outcome)
    };
    let named: Vec<String> = entries.iter().take(MAX_CANDIDATES_NAMED).map(describe).collect();
    named.join(", ") + if entries.len() > named.len() { " and others" } else { "" }
}
