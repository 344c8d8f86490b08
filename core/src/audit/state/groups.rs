//! A cluster of transactions, as a state keeps it. Each id is kept once, and each time as a distance from one.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::audit::chains::entry::UNCHAINED;
use crate::audit::presence::{Period, Presence};
use crate::audit::state::entries::StoredEntry;
use crate::audit::state::section::{encode, malformed};
use crate::audit::transactions::group::{Event, Group, JoinKey, JoinedItem};
use crate::crypto::digest::ShortDigest;
use crate::error::Error;
use crate::kinds::facts::{
    Attestation, ExecutionEvent, IntentFacts, ItemBody, RecordFacts, SessionId, Stage, TransactionItem,
};
use crate::kinds::intent_state::{IntentState, Resolution};
use crate::kinds::packed_id::PackedId;
use crate::kinds::shared_terms::{Binding, MemberHash, SHARED_MEMBERS, Terms};
use crate::time::Millis;

/// Enough to tell whether an audit needs the rest.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredGroup<'a> {
    /// Sorted. The items name them by index.
    pub(crate) ties: Vec<JoinKey>,
    /// It had no fault.
    pub(crate) is_settled: bool,
    pub(crate) chains: u32,
    /// A [`StoredItems`].
    #[serde(borrow)]
    items: Cow<'a, [u8]>,
}

#[derive(Serialize, Deserialize)]
struct StoredItems {
    epoch: Millis,
    statements: Vec<StoredItem>,
    events: Vec<StoredEntry<StoredEvent>>,
}

#[derive(Serialize, Deserialize)]
struct StoredItem {
    transaction: usize,
    time: Option<Millis>,
    content: ShortDigest,
    removed_in: Option<Period>,
    body: StoredBody,
}

#[derive(Serialize, Deserialize)]
enum StoredBody {
    Record {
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
    },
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
}

/// An intent and a record that agree are stored side by side, with one digest between them.
#[derive(Serialize, Deserialize)]
enum StoredTerms {
    Alone(Option<(ShortDigest, Binding)>, [MemberHash; SHARED_MEMBERS.len()]),
    AsTheNext(ShortDigest, Binding),
    AsThePrevious,
}

#[derive(Serialize, Deserialize)]
struct StoredEvent {
    authorization: usize,
    transaction: Option<usize>,
    /// `None` for that of the event before.
    session: Option<SessionId>,
    stage: Stage,
    time: Option<Millis>,
}

impl StoredGroup<'_> {
    pub(crate) fn of(cluster: &Group, is_settled: bool) -> Result<Self, Error> {
        let Group { statements, events } = cluster;
        let of_statements = statements.iter().flat_map(|kept| JoinKey::of_statement(&kept.statement));
        let ties: BTreeSet<JoinKey> =
            of_statements.chain(events.iter().flat_map(|event| JoinKey::of_event(&event.says))).collect();
        let ties = Vec::from_iter(ties);
        let times = statements.iter().map(|kept| kept.statement.time).chain(events.iter().map(|event| event.says.time));
        let frame = Frame { ties: &ties, epoch: times.flatten().min().unwrap_or_default() };
        let items = StoredItems {
            epoch: frame.epoch,
            statements: (0..statements.len()).map(|index| frame.store_statement(statements, index)).collect(),
            events: (0..events.len()).map(|index| frame.store_event(events, index)).collect(),
        };
        let by_authorization = events.chunk_by(|one, other| one.says.authorization == other.says.authorization);
        let chains = by_authorization.filter(|events| events.iter().any(|event| event.position != UNCHAINED)).count();
        Ok(Self {
            ties,
            is_settled,
            chains: chains.try_into().unwrap_or(u32::MAX),
            items: encode(&items, Vec::new())?.into(),
        })
    }

    pub(crate) fn restore(&self) -> Result<Group, Error> {
        let items: StoredItems = postcard::from_bytes(&self.items).map_err(|_| malformed())?;
        let (frame, mut cluster) = (Frame { ties: &self.ties, epoch: items.epoch }, Group::default());
        for stored in items.statements {
            let restored = frame.restore_statement(stored, cluster.statements.last());
            cluster.statements.push(restored.ok_or_else(malformed)?);
        }
        for stored in &items.events {
            let before = cluster.events.last();
            let says = frame.restore_happening(stored.says(), before).ok_or_else(malformed)?;
            cluster.events.push(stored.restore(before.map(|event| event.hash.short()), says)?);
        }
        Ok(cluster)
    }
}

/// What the items' indexes and times refer to.
struct Frame<'a> {
    ties: &'a [JoinKey],
    epoch: Millis,
}

impl Frame<'_> {
    fn index(&self, tie: &JoinKey) -> usize {
        self.ties.partition_point(|other| other < tie)
    }

    fn store_time(&self, time: Option<Millis>) -> Option<Millis> {
        time.map(|time| time.wrapping_sub(self.epoch))
    }

    fn store_statement(&self, statements: &[JoinedItem], index: usize) -> StoredItem {
        let JoinedItem { statement, content, seen, .. } = &statements[index];
        let authorization = statement.authorization().map(|id| self.index(&JoinKey::Authorization(id.clone())));
        let nonce_index = |&nonce: &ShortDigest| self.index(&JoinKey::Nonce(nonce));
        let body = match &statement.body {
            ItemBody::Record(record) => StoredBody::Record {
                authorization,
                authorized_at: self.store_time(record.authorized_at),
                terms: store_terms(&record.terms, statements, index),
                record_id: record.record_id,
                identity: record.identity,
                other_hash: record.other_hash,
                strength: record.strength,
                nonce: record.nonce.as_ref().map(nonce_index),
                approval_nonces: record.approval_nonces.iter().map(nonce_index).collect(),
                had_policy: record.had_policy,
                anchor: record.anchor,
            },
            ItemBody::Intent(intent) => StoredBody::Intent {
                authorization,
                terms: store_terms(&intent.terms, statements, index),
                state: intent.state,
                resolution: intent.resolution,
                named_record: intent.named_record,
                was_finalized: intent.was_finalized,
            },
            ItemBody::Refusal => StoredBody::Refusal,
            ItemBody::Attestation(says, _) => StoredBody::Attestation(*says, authorization),
        };
        let transaction = self.index(&JoinKey::Transaction(statement.transaction.clone()));
        StoredItem {
            transaction,
            time: self.store_time(statement.time),
            content: *content,
            removed_in: seen.removed_in,
            body,
        }
    }

    fn store_event(&self, events: &[Event], index: usize) -> StoredEntry<StoredEvent> {
        let says = &events[index].says;
        let is_same_session = events[..index].last().is_some_and(|before| before.says.session == says.session);
        let event = StoredEvent {
            authorization: self.index(&JoinKey::Authorization(says.authorization.clone())),
            transaction: says.transaction.clone().map(|id| self.index(&JoinKey::Transaction(id))),
            session: (!is_same_session).then_some(says.session),
            stage: says.stage,
            time: self.store_time(says.time),
        };
        StoredEntry::of(events, index, event)
    }

    fn id(&self, index: usize) -> Option<PackedId> {
        let (JoinKey::Transaction(id) | JoinKey::Authorization(id)) = self.ties.get(index)? else { return None };
        Some(id.clone())
    }

    fn nonce(&self, index: usize) -> Option<ShortDigest> {
        if let JoinKey::Nonce(nonce) = self.ties.get(index)? { Some(*nonce) } else { None }
    }

    fn restore_time(&self, time: Option<Millis>) -> Option<Millis> {
        time.map(|time| time.wrapping_add(self.epoch))
    }

    fn restore_statement(&self, stored: StoredItem, before: Option<&JoinedItem>) -> Option<JoinedItem> {
        let body = match stored.body {
            StoredBody::Record {
                authorization,
                authorized_at,
                terms,
                record_id,
                identity,
                other_hash,
                strength,
                nonce,
                approval_nonces,
                had_policy,
                anchor,
            } => ItemBody::Record(RecordFacts {
                authorization: authorization.and_then(|index| self.id(index)),
                authorized_at: self.restore_time(authorized_at),
                terms: restore_terms(terms, before),
                record_id,
                identity,
                other_hash,
                strength,
                nonce: nonce.and_then(|index| self.nonce(index)),
                approval_nonces: approval_nonces.into_iter().map(|index| self.nonce(index)).collect::<Option<_>>()?,
                had_policy,
                anchor,
            }),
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
            StoredBody::Attestation(says, authorization) => {
                ItemBody::Attestation(says, authorization.and_then(|index| self.id(index)))
            }
        };
        let statement =
            TransactionItem { transaction: self.id(stored.transaction)?, time: self.restore_time(stored.time), body };
        Some(JoinedItem {
            statement,
            content: stored.content,
            seen: Presence::earlier(stored.removed_in),
            is_valid: false,
        })
    }

    fn restore_happening(&self, stored: &StoredEvent, before: Option<&Event>) -> Option<ExecutionEvent> {
        Some(ExecutionEvent {
            authorization: self.id(stored.authorization)?,
            transaction: stored.transaction.and_then(|index| self.id(index)),
            session: stored.session.or(before.map(|event| event.says.session))?,
            stage: stored.stage,
            time: self.restore_time(stored.time),
        })
    }
}

fn digests_of(kept: Option<&JoinedItem>) -> Option<(ShortDigest, Binding)> {
    let terms = kept?.statement.terms()?;
    terms.digest.zip(terms.binding)
}

fn store_terms(terms: &Terms, statements: &[JoinedItem], index: usize) -> StoredTerms {
    let is_shared_with = |neighbour| digests_of(neighbour).map(|(digest, _)| digest) == terms.digest;
    match terms.digest.zip(terms.binding) {
        Some(_) if is_shared_with(statements[..index].last()) => StoredTerms::AsThePrevious,
        Some((digest, binding)) if is_shared_with(statements.get(index + 1)) => StoredTerms::AsTheNext(digest, binding),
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
