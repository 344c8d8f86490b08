//! All the evidence that ids and nonces join. Unless something was replayed, that is one transaction's.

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
    pub(crate) item: TransactionItem,
    pub(crate) content: ShortDigest,
    pub(crate) presence: Presence,
    /// This input has a valid copy of it.
    pub(crate) is_valid: bool,
}

#[derive(Default)]
pub(crate) struct Group {
    pub(crate) items: Vec<JoinedItem>,
    pub(crate) events: Vec<Event>,
    /// The earlier periods' groups that it was made from: the number of each, and the digest of what the state holds.
    pub(crate) stored_as: Vec<(u64, ShortDigest)>,
}

/// What joins two items. States keep it, so add variants last.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum JoinKey {
    Transaction(PackedId),
    Authorization(PackedId),
    Nonce(ShortDigest),
}

impl JoinKey {
    pub(crate) fn of_item(item: &TransactionItem) -> impl Iterator<Item = Self> {
        let record = match &item.body {
            ItemBody::Record(record) | ItemBody::InvalidRecord(record) => Some(record),
            ItemBody::Intent(_) | ItemBody::Refusal | ItemBody::Attestation(..) => None,
        };
        let nonces = record.into_iter().flat_map(|record| record.nonce.iter().chain(&record.approval_nonces));
        let authorization = item.authorization().cloned().map(Self::Authorization);
        let transaction = Self::Transaction(item.transaction.clone());
        [transaction].into_iter().chain(authorization).chain(nonces.copied().map(Self::Nonce))
    }

    pub(crate) fn of_event(event: &ExecutionEvent) -> impl Iterator<Item = Self> {
        let transaction = event.transaction.clone().map(Self::Transaction);
        [Self::Authorization(event.authorization.clone())].into_iter().chain(transaction)
    }
}

impl Group {
    pub(crate) fn presences_mut(&mut self) -> impl Iterator<Item = &mut Presence> {
        let of_items = self.items.iter_mut().map(|joined| &mut joined.presence);
        of_items.chain(self.events.iter_mut().map(|event| &mut event.presence))
    }

    /// Makes one item of each set of copies, and sorts them by transaction. Gives how many repeat earlier ones.
    pub(super) fn merge_items(&mut self) -> u64 {
        // Of a set of copies the first is kept: one from this input, and of an intent the one with the furthest status.
        fn order(joined: &JoinedItem) -> impl Ord {
            let state = if let ItemBody::Intent(intent) = &joined.item.body { intent.state } else { None };
            // An intent and its record come side by side, so that a state can keep their terms once.
            let lacks_terms = joined.item.terms().is_none();
            let preference = (!joined.presence.is_supplied(), Reverse(progress(state)), joined.presence.place);
            (&joined.item.transaction, lacks_terms, joined.content, preference)
        }
        self.items.sort_by(|one, other| order(one).cmp(&order(other)));
        self.items.dedup_by(|copy, kept| {
            let is_copy = copy.content == kept.content;
            if is_copy {
                kept.absorb(copy);
            }
            is_copy
        });
        self.items.iter().filter(|joined| joined.is_valid && joined.presence.is_repeated()).count() as u64
    }
}

impl JoinedItem {
    fn absorb(&mut self, copy: &Self) {
        if let (ItemBody::Intent(kept), ItemBody::Intent(other)) = (&mut self.item.body, &copy.item.body) {
            absorb_status(kept, other, copy.presence.is_supplied());
        }
        if let (ItemBody::Record(kept), ItemBody::Record(other)) = (&mut self.item.body, &copy.item.body)
            && other.had_policy
        {
            (kept.had_policy, kept.approval_nonces) = (true, other.approval_nonces.clone());
        }
        self.is_valid |= copy.is_valid;
        // An intent's place stays that of the copy whose status is believed.
        let place = self.presence.place;
        self.presence.merge(copy.presence);
        self.presence.place = place;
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
