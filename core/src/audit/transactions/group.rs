//! All the evidence that ids and nonces tie together. Unless something was replayed, that is one transaction's.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::audit::chains::entry::ChainEntry;
use crate::audit::intents::progress;
use crate::audit::presence::Presence;
use crate::crypto::digest::ShortDigest;
use crate::kinds::facts::{ExecutionEvent, IntentFacts, ItemBody, TransactionItem};
use crate::kinds::packed_id::PackedId;
use crate::kinds::shared_terms::MemberHash;

pub(crate) type Event = ChainEntry<ExecutionEvent>;

pub(crate) struct JoinedItem {
    pub(crate) statement: TransactionItem,
    pub(crate) content: ShortDigest,
    pub(crate) seen: Presence,
    /// This input has a valid copy of it.
    pub(crate) is_valid: bool,
}

#[derive(Default)]
pub(crate) struct Group {
    pub(crate) statements: Vec<JoinedItem>,
    pub(crate) events: Vec<Event>,
}

/// What ties two items together. States keep it, so add variants last.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum JoinKey {
    Transaction(PackedId),
    Authorization(PackedId),
    Nonce(ShortDigest),
}

impl JoinKey {
    pub(crate) fn of_statement(statement: &TransactionItem) -> impl Iterator<Item = Self> {
        let record = if let ItemBody::Record(record) = &statement.body { Some(record) } else { None };
        let nonces = record.into_iter().flat_map(|record| record.nonce.iter().chain(&record.approval_nonces));
        let authorization = statement.authorization().cloned().map(Self::Authorization);
        let transaction = Self::Transaction(statement.transaction.clone());
        [transaction].into_iter().chain(authorization).chain(nonces.copied().map(Self::Nonce))
    }

    pub(crate) fn of_event(event: &ExecutionEvent) -> impl Iterator<Item = Self> {
        let transaction = event.transaction.clone().map(Self::Transaction);
        [Self::Authorization(event.authorization.clone())].into_iter().chain(transaction)
    }
}

impl Group {
    /// Makes one statement of each set of copies, and sorts them by transaction. Gives how many repeat earlier ones.
    pub(super) fn merge_statements(&mut self) -> u64 {
        // Of a set of copies the first is kept: one from this input, and of an intent the one with the furthest status.
        fn order(kept: &JoinedItem) -> impl Ord {
            let state = if let ItemBody::Intent(intent) = &kept.statement.body { intent.state } else { None };
            // An intent and its record come side by side, so that a state can keep their terms once.
            let lacks_terms = kept.statement.terms().is_none();
            let preference = (kept.seen.place.is_none(), Reverse(progress(state)), kept.seen.place);
            (&kept.statement.transaction, lacks_terms, kept.content, preference)
        }
        self.statements.sort_by(|one, other| order(one).cmp(&order(other)));
        self.statements.dedup_by(|copy, kept| {
            let is_copy = copy.content == kept.content;
            if is_copy {
                kept.absorb(copy);
            }
            is_copy
        });
        self.statements.iter().filter(|kept| kept.is_valid && kept.seen.is_repeated()).count() as u64
    }
}

impl JoinedItem {
    fn absorb(&mut self, copy: &Self) {
        if let (ItemBody::Intent(kept), ItemBody::Intent(other)) = (&mut self.statement.body, &copy.statement.body) {
            absorb_status(kept, other, copy.seen.place.is_some());
        }
        if let (ItemBody::Record(kept), ItemBody::Record(other)) = (&mut self.statement.body, &copy.statement.body)
            && other.had_policy
        {
            (kept.had_policy, kept.approval_nonces) = (true, other.approval_nonces.clone());
        }
        self.is_valid |= copy.is_valid;
        // An intent's place stays that of the copy whose status is believed.
        let place = self.seen.place;
        self.seen.merge(copy.seen);
        self.seen.place = place;
    }
}

/// An earlier period's status counts only where this input gives none.
fn absorb_status(kept: &mut IntentFacts, copy: &IntentFacts, is_copy_in_input: bool) {
    kept.was_finalized |= copy.was_finalized;
    if is_copy_in_input && kept.named_record.differs_from(copy.named_record) {
        kept.named_record = MemberHash::CONFLICTING;
    } else if kept.named_record == MemberHash::UNKNOWN && (is_copy_in_input || kept.state.is_none()) {
        kept.named_record = copy.named_record;
    }
    if kept.state.is_none() {
        (kept.state, kept.resolution) = (copy.state, copy.resolution);
    }
}
