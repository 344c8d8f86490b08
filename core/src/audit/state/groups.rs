//! A group of transactions, as a state keeps it. Each id is kept once, and each time as a distance from one.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::audit::chains::entry::ChainEntry;
use crate::audit::presence::{Period, Presence};
use crate::audit::state::entries::{StoredEntry, StoredPeriods, is_plain_successor, is_unmarked};
use crate::audit::state::values::malformed;
use crate::audit::transactions::group::{Event, Group, JoinKey, JoinedItem};
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;
use crate::kinds::facts::{
    Attestation, ExecutionEvent, IntentFacts, ItemBody, RecordFacts, SessionId, Stage, TransactionItem,
};
use crate::kinds::intent_state::{IntentState, Resolution};
use crate::kinds::packed_id::PackedId;
use crate::kinds::shared_terms::{Binding, MemberHash, SHARED_MEMBERS, Terms};
use crate::time::Millis;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGroup {
    /// Sorted. The items and events name them by index.
    pub(super) keys: Vec<JoinKey>,
    pub(super) epoch: Millis,
    pub(super) items: Vec<StoredItem>,
    pub(super) events: StoredEvents,
    pub(super) first_seen: StoredPeriods,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredItem {
    transaction: usize,
    time: Option<Millis>,
    content: ShortDigest,
    removed_in: Option<Period>,
    body: StoredBody,
}

#[derive(Serialize, Deserialize)]
enum StoredBody {
    Record(StoredRecord),
    Intent {
        authorization: Option<usize>,
        terms: StoredTerms,
        state: Option<IntentState>,
        resolution: Option<Resolution>,
        named_record: MemberHash,
        was_finalized: bool,
    },
    Refusal,
    Attestation(Attestation, Option<usize>),
    InvalidRecord(StoredRecord),
}

#[derive(Serialize, Deserialize)]
struct StoredRecord {
    authorization: Option<usize>,
    authorized_at: Option<Millis>,
    terms: StoredTerms,
    record_id: MemberHash,
    identity: ShortDigest,
    other_hash: Option<ShortDigest>,
    strength: u8,
    nonce: Option<usize>,
    approval_nonces: Vec<usize>,
    had_policy: bool,
    anchor: Option<u32>,
}

/// An intent and a record that agree are stored side by side, with one digest between them.
#[derive(Serialize, Deserialize)]
enum StoredTerms {
    Alone(Option<(ShortDigest, Binding)>, [MemberHash; SHARED_MEMBERS.len()]),
    AsTheNext(ShortDigest, Binding),
    AsThePrevious,
}

#[derive(Serialize, Deserialize)]
pub(super) enum StoredEvents {
    Any(Vec<StoredEntry<StoredEvent>>),
    /// The usual case, in less room: one session, which is a sound chain from its first position.
    Session {
        authorization: usize,
        transaction: Option<usize>,
        session: SessionId,
        /// The hash, stage and time of each, and whether it names the transaction.
        events: Vec<(ShortDigest, Stage, Millis, bool)>,
        rest_of_last_hash: [u8; 16],
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredEvent {
    authorization: usize,
    transaction: Option<usize>,
    /// `None` for that of the event before.
    session: Option<SessionId>,
    stage: Stage,
    time: Option<Millis>,
}

impl StoredGroup {
    pub(super) fn of(group: &Group, period: Period) -> Self {
        let Group { items, events, .. } = group;
        let of_items = items.iter().flat_map(|joined| JoinKey::of_item(&joined.item));
        let keys: BTreeSet<JoinKey> =
            of_items.chain(events.iter().flat_map(|event| JoinKey::of_event(&event.facts))).collect();
        let keys = Vec::from_iter(keys);
        let times = items.iter().map(|joined| joined.item.time).chain(events.iter().map(|event| event.facts.time));
        let frame = Frame { keys: &keys, epoch: times.flatten().min().unwrap_or_default() };
        let each_event =
            || StoredEvents::Any((0..events.len()).map(|index| frame.store_event(events, index)).collect());
        let presences = items.iter().map(|joined| joined.presence).chain(events.iter().map(|event| event.presence));
        Self {
            epoch: frame.epoch,
            items: (0..items.len()).map(|index| frame.store_item(items, index)).collect(),
            events: frame.store_session(events).unwrap_or_else(each_event),
            first_seen: StoredPeriods::of(presences, period),
            keys,
        }
    }

    pub(super) fn restore(self) -> Result<(Vec<JoinKey>, Group), Error> {
        let (frame, mut group) = (Frame { keys: &self.keys, epoch: self.epoch }, Group::default());
        for stored in self.items {
            let restored = frame.restore_item(stored, group.items.last());
            group.items.push(restored.ok_or_else(malformed)?);
        }
        group.events = frame.restore_events(self.events).ok_or_else(malformed)?;
        self.first_seen.restore(group.presences_mut());
        Ok((self.keys, group))
    }
}

/// What the items' indexes and times refer to.
struct Frame<'a> {
    keys: &'a [JoinKey],
    epoch: Millis,
}

impl Frame<'_> {
    fn index(&self, key: &JoinKey) -> usize {
        self.keys.partition_point(|other| other < key)
    }

    fn store_time(&self, time: Option<Millis>) -> Option<Millis> {
        time.map(|time| time.wrapping_sub(self.epoch))
    }

    fn store_item(&self, items: &[JoinedItem], index: usize) -> StoredItem {
        let JoinedItem { item, content, presence, .. } = &items[index];
        let authorization = item.authorization().map(|id| self.index(&JoinKey::Authorization(id.clone())));
        let nonce_index = |&nonce: &ShortDigest| self.index(&JoinKey::Nonce(nonce));
        let store_record = |record: &RecordFacts| StoredRecord {
            authorization,
            authorized_at: self.store_time(record.authorized_at),
            terms: store_terms(&record.terms, items, index),
            record_id: record.record_id,
            identity: record.identity,
            other_hash: record.other_hash,
            strength: record.strength,
            nonce: record.nonce.as_ref().map(nonce_index),
            approval_nonces: record.approval_nonces.iter().map(nonce_index).collect(),
            had_policy: record.had_policy,
            anchor: record.anchor,
        };
        let body = match &item.body {
            ItemBody::Record(record) => StoredBody::Record(store_record(record)),
            ItemBody::InvalidRecord(record) => StoredBody::InvalidRecord(store_record(record)),
            ItemBody::Intent(intent) => StoredBody::Intent {
                authorization,
                terms: store_terms(&intent.terms, items, index),
                state: intent.state,
                resolution: intent.resolution,
                named_record: intent.named_record,
                was_finalized: intent.was_finalized,
            },
            ItemBody::Refusal => StoredBody::Refusal,
            ItemBody::Attestation(facts, _) => StoredBody::Attestation(*facts, authorization),
        };
        let transaction = self.index(&JoinKey::Transaction(item.transaction.clone()));
        StoredItem {
            transaction,
            time: self.store_time(item.time),
            content: *content,
            removed_in: presence.removed_in,
            body,
        }
    }

    /// `None` unless the events are the usual case.
    fn store_session(&self, events: &[Event]) -> Option<StoredEvents> {
        let (first, last) = (events.first()?, events.last()?);
        let transaction = events.iter().find_map(|event| event.facts.transaction.clone());
        let is_sound_chain = (first.position, first.previous) == (1, None)
            && is_unmarked(first)
            && events.windows(2).all(|pair| is_plain_successor(&pair[0], &pair[1]));
        let store = |Event { hash, facts, .. }: &Event| {
            let is_same_session = (&facts.authorization, facts.session)
                == (&first.facts.authorization, first.facts.session)
                && (facts.transaction.is_none() || facts.transaction == transaction);
            let time = self.store_time(facts.time).filter(|_| is_sound_chain && is_same_session)?;
            Some((hash.short(), facts.stage, time, facts.transaction.is_some()))
        };
        Some(StoredEvents::Session {
            events: events.iter().map(store).collect::<Option<_>>()?,
            authorization: self.index(&JoinKey::Authorization(first.facts.authorization.clone())),
            transaction: transaction.map(|id| self.index(&JoinKey::Transaction(id))),
            session: first.facts.session,
            rest_of_last_hash: *last.hash.0.last_chunk()?,
        })
    }

    fn store_event(&self, events: &[Event], index: usize) -> StoredEntry<StoredEvent> {
        let facts = &events[index].facts;
        let is_same_session = events[..index].last().is_some_and(|before| before.facts.session == facts.session);
        let event = StoredEvent {
            authorization: self.index(&JoinKey::Authorization(facts.authorization.clone())),
            transaction: facts.transaction.clone().map(|id| self.index(&JoinKey::Transaction(id))),
            session: (!is_same_session).then_some(facts.session),
            stage: facts.stage,
            time: self.store_time(facts.time),
        };
        StoredEntry::of(events, index, event)
    }

    fn id(&self, index: usize) -> Option<PackedId> {
        let (JoinKey::Transaction(id) | JoinKey::Authorization(id)) = self.keys.get(index)? else { return None };
        Some(id.clone())
    }

    fn nonce(&self, index: usize) -> Option<ShortDigest> {
        if let JoinKey::Nonce(nonce) = self.keys.get(index)? { Some(*nonce) } else { None }
    }

    fn restore_time(&self, time: Option<Millis>) -> Option<Millis> {
        time.map(|time| time.wrapping_add(self.epoch))
    }

    fn restore_item(&self, stored: StoredItem, before: Option<&JoinedItem>) -> Option<JoinedItem> {
        let body = match stored.body {
            StoredBody::Record(record) => ItemBody::Record(self.restore_record(record, before)?),
            StoredBody::InvalidRecord(record) => ItemBody::InvalidRecord(self.restore_record(record, before)?),
            StoredBody::Intent { authorization, terms, state, resolution, named_record, was_finalized } => {
                ItemBody::Intent(IntentFacts {
                    authorization: authorization.and_then(|index| self.id(index)),
                    terms: restore_terms(terms, before),
                    state,
                    resolution,
                    named_record,
                    was_finalized,
                    text: None,
                })
            }
            StoredBody::Refusal => ItemBody::Refusal,
            StoredBody::Attestation(facts, authorization) => {
                ItemBody::Attestation(facts, authorization.and_then(|index| self.id(index)))
            }
        };
        let item =
            TransactionItem { transaction: self.id(stored.transaction)?, time: self.restore_time(stored.time), body };
        Some(JoinedItem {
            item,
            content: stored.content,
            presence: Presence::earlier(stored.removed_in),
            is_valid: false,
        })
    }

    fn restore_record(&self, stored: StoredRecord, before: Option<&JoinedItem>) -> Option<RecordFacts> {
        Some(RecordFacts {
            authorization: stored.authorization.and_then(|index| self.id(index)),
            authorized_at: self.restore_time(stored.authorized_at),
            terms: restore_terms(stored.terms, before),
            record_id: stored.record_id,
            identity: stored.identity,
            other_hash: stored.other_hash,
            strength: stored.strength,
            nonce: stored.nonce.and_then(|index| self.nonce(index)),
            approval_nonces: stored
                .approval_nonces
                .into_iter()
                .map(|index| self.nonce(index))
                .collect::<Option<_>>()?,
            had_policy: stored.had_policy,
            anchor: stored.anchor,
        })
    }

    fn restore_events(&self, stored: StoredEvents) -> Option<Vec<Event>> {
        let mut restored: Vec<Event> = Vec::new();
        match stored {
            StoredEvents::Any(events) => {
                for event in &events {
                    let before = restored.last();
                    let facts = self.restore_event(event.facts(), before)?;
                    restored.push(event.restore(before.map(|before| before.hash.short()), facts).ok()?);
                }
            }
            StoredEvents::Session { authorization, transaction, session, events, rest_of_last_hash } => {
                for (position, &(hash, stage, time, names_transaction)) in (1..).zip(&events) {
                    let transaction = transaction.filter(|_| names_transaction);
                    let event =
                        StoredEvent { authorization, transaction, session: Some(session), stage, time: Some(time) };
                    let rest_of_hash = if position == events.len() as u64 { rest_of_last_hash } else { [0; 16] };
                    let (hash, link) =
                        (Digest::from_halves(hash, rest_of_hash), restored.last().map(|before| before.hash.short()));
                    restored.push(ChainEntry::new(
                        position,
                        hash,
                        link,
                        Presence::earlier(None),
                        self.restore_event(&event, None)?,
                    ));
                }
            }
        }
        Some(restored)
    }

    fn restore_event(&self, stored: &StoredEvent, before: Option<&Event>) -> Option<ExecutionEvent> {
        Some(ExecutionEvent {
            authorization: self.id(stored.authorization)?,
            transaction: stored.transaction.and_then(|index| self.id(index)),
            session: stored.session.or(before.map(|event| event.facts.session))?,
            stage: stored.stage,
            time: self.restore_time(stored.time),
            action: MemberHash::UNKNOWN,
        })
    }
}

fn digests_of(joined: Option<&JoinedItem>) -> Option<(ShortDigest, Binding)> {
    let terms = joined?.item.terms()?;
    terms.digest.zip(terms.binding)
}

fn store_terms(terms: &Terms, items: &[JoinedItem], index: usize) -> StoredTerms {
    let is_shared_with = |neighbour| digests_of(neighbour).map(|(digest, _)| digest) == terms.digest;
    match terms.digest.zip(terms.binding) {
        Some(_) if is_shared_with(items[..index].last()) => StoredTerms::AsThePrevious,
        Some((digest, binding)) if is_shared_with(items.get(index + 1)) => StoredTerms::AsTheNext(digest, binding),
        digests => StoredTerms::Alone(digests, terms.member_hashes),
    }
}

fn restore_terms(stored: StoredTerms, before: Option<&JoinedItem>) -> Terms {
    let unknown = [MemberHash::UNKNOWN; SHARED_MEMBERS.len()];
    let (digests, member_hashes) = match stored {
        StoredTerms::Alone(digests, member_hashes) => (digests, member_hashes),
        StoredTerms::AsTheNext(digest, binding) => (Some((digest, binding)), unknown),
        StoredTerms::AsThePrevious => (digests_of(before), unknown),
    };
    let (digest, binding) = digests.unzip();
    Terms { digest, binding, member_hashes }
}
