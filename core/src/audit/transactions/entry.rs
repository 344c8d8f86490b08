//! One entry for each transaction: its intent, record, refusal, authorization, sessions and outcome.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::audit::fault::{FaultId, FaultIdParts};
use crate::audit::found_fault::About;
use crate::audit::heads::{ChainId, ChainKind};
use crate::audit::presence::{Place, Presence};
use crate::audit::transactions::group::{Event, Group, JoinKey, JoinedItem};
use crate::crypto::digest::ShortDigest;
use crate::json::string::quoted;
use crate::kinds::facts::{Attestation, IntentFacts, ItemBody, RecordFacts, SessionId, Stage};
use crate::kinds::packed_id::PackedId;
use crate::time::Millis;

/// What a transaction is known by. Early execution events name only their authorization.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum KnownBy<'a> {
    Transaction(&'a PackedId),
    Authorization(&'a PackedId),
}

/// An item of one kind.
pub(crate) struct Signed<'a, Facts> {
    pub(crate) facts: &'a Facts,
    pub(crate) content: ShortDigest,
    pub(crate) time: Option<Millis>,
    pub(crate) presence: Presence,
}

/// A gateway writes at most one record, intent and refusal. More than one is a conflict.
pub(crate) struct Transaction<'a> {
    pub(crate) name: KnownBy<'a>,
    /// Without those that are another with signatures stripped.
    pub(crate) records: Vec<Signed<'a, RecordFacts>>,
    /// What records claim whose signatures fail. Nothing else here counts them.
    pub(crate) invalid_records: Vec<Signed<'a, RecordFacts>>,
    pub(crate) intents: Vec<Signed<'a, IntentFacts>>,
    pub(crate) refusals: Vec<Signed<'a, ()>>,
    pub(crate) attestations: Vec<Signed<'a, Attestation>>,
    /// Those that it used. One that was only presented and rejected is not among them.
    pub(crate) authorizations: BTreeSet<&'a PackedId>,
    /// Each attempt to use an authorization, as the event that says most about how it ended.
    pub(crate) sessions: BTreeMap<(&'a PackedId, SessionId), &'a Event>,
    pub(crate) events: Vec<&'a Event>,
    pub(crate) began: Option<Millis>,
    pub(crate) last_active: Option<Millis>,
    /// Where this input has its items.
    pub(crate) places: Vec<Place>,
}

pub(crate) fn transactions_of(group: &Group) -> Vec<Transaction<'_>> {
    let mut by_name = BTreeMap::new();
    for joined in &group.items {
        let name = KnownBy::Transaction(&joined.item.transaction);
        by_name.entry(name).or_insert_with(|| Transaction::new(name)).add_item(joined);
    }
    let owners = owners_of_authorizations(group);
    for event in &group.events {
        let authorization = &event.facts.authorization;
        let id = event.facts.transaction.as_ref().or_else(|| owners.get(authorization).copied());
        let name = id.map_or(KnownBy::Authorization(authorization), KnownBy::Transaction);
        by_name.entry(name).or_insert_with(|| Transaction::new(name)).add_event(event);
    }
    let mut transactions: Vec<_> = by_name.into_values().collect();
    transactions.iter_mut().for_each(Transaction::drop_stripped_records);
    transactions.sort_by_key(|transaction| transaction.began.or_else(|| transaction.invalid_records.first()?.time));
    transactions
}

/// The transaction of each authorization: the first that named it, if more than one did.
pub(crate) fn owners_of_authorizations(group: &Group) -> BTreeMap<&PackedId, &PackedId> {
    let items =
        group.items.iter().map(|joined| &joined.item).filter(|item| !matches!(item.body, ItemBody::InvalidRecord(_)));
    let stated = items.filter_map(|one| Some((one.time, one.authorization()?, &one.transaction)));
    let events = group.events.iter().map(|event| &event.facts);
    let mut uses: Vec<_> = stated
        .chain(events.filter_map(|one| Some((one.time, &one.authorization, one.transaction.as_ref()?))))
        .collect();
    uses.sort();
    let mut owners = BTreeMap::new();
    for (_, authorization, transaction) in uses {
        owners.entry(authorization).or_insert(transaction);
    }
    owners
}

impl<'a> Transaction<'a> {
    fn new(name: KnownBy<'a>) -> Self {
        Self {
            name,
            records: Vec::new(),
            invalid_records: Vec::new(),
            intents: Vec::new(),
            refusals: Vec::new(),
            attestations: Vec::new(),
            authorizations: BTreeSet::new(),
            sessions: BTreeMap::new(),
            events: Vec::new(),
            began: None,
            last_active: None,
            places: Vec::new(),
        }
    }

    fn add_item(&mut self, joined: &'a JoinedItem) {
        let (content, time, presence) = (joined.content, joined.item.time, joined.presence);
        match &joined.item.body {
            ItemBody::Record(facts) => self.records.push(Signed { facts, content, time, presence }),
            ItemBody::InvalidRecord(facts) => {
                return self.invalid_records.push(Signed { facts, content, time, presence });
            }
            ItemBody::Intent(facts) => self.intents.push(Signed { facts, content, time, presence }),
            ItemBody::Refusal => self.refusals.push(Signed { facts: &(), content, time, presence }),
            ItemBody::Attestation(facts, _) => self.attestations.push(Signed { facts, content, time, presence }),
        }
        self.authorizations.extend(joined.item.authorization());
        self.note_item(time, presence);
    }

    fn add_event(&mut self, event: &'a Event) {
        let facts = &event.facts;
        let outcome = self.sessions.entry((&facts.authorization, facts.session)).or_insert(event);
        if facts.stage > outcome.facts.stage {
            *outcome = event;
        }
        if matches!(facts.stage, Stage::Began | Stage::Completed) {
            self.authorizations.insert(&facts.authorization);
        }
        self.events.push(event);
        self.note_item(facts.time, event.presence);
    }

    fn note_item(&mut self, time: Option<Millis>, presence: Presence) {
        self.began = self.began.into_iter().chain(time).min();
        self.last_active = self.last_active.max(time);
        self.places.extend(presence.place);
    }

    fn drop_stripped_records(&mut self) {
        if self.records.len() < 2 {
            return;
        }
        let mut strongest: HashMap<ShortDigest, u8> = HashMap::new();
        for Signed { facts, .. } in &self.records {
            let strength = strongest.entry(facts.identity).or_default();
            *strength = facts.strength.max(*strength);
        }
        self.records.retain(|record| strongest.get(&record.facts.identity) == Some(&record.facts.strength));
    }

    /// Where each of its items is.
    pub(crate) fn presences(&self) -> impl Iterator<Item = Presence> {
        let records = self.records.iter().map(|record| record.presence);
        let intents = self.intents.iter().map(|intent| intent.presence);
        let refusals = self.refusals.iter().map(|refusal| refusal.presence);
        let attestations = self.attestations.iter().map(|attestation| attestation.presence);
        records.chain(intents).chain(refusals).chain(attestations).chain(self.events.iter().map(|event| event.presence))
    }

    pub(crate) fn has_record_or_intent(&self) -> bool {
        !self.records.is_empty() || !self.intents.is_empty()
    }

    /// The event that ends each session which got this far and no further.
    pub(crate) fn sessions_at(&self, stage: Stage) -> impl Iterator<Item = &'a Event> {
        self.sessions.values().copied().filter(move |event| event.facts.stage == stage)
    }

    /// The first event that says that it ran to its end.
    pub(crate) fn completion(&self) -> Option<&'a Event> {
        self.sessions_at(Stage::Completed).min_by_key(|event| event.facts.time)
    }

    pub(crate) fn id(&self) -> Option<&'a PackedId> {
        if let KnownBy::Transaction(id) = self.name { Some(id) } else { None }
    }

    /// Its id, or else its authorization's.
    pub(crate) fn any_id(&self) -> &'a PackedId {
        let (KnownBy::Transaction(id) | KnownBy::Authorization(id)) = self.name;
        id
    }

    pub(crate) fn join_key(&self) -> JoinKey {
        match self.name {
            KnownBy::Transaction(id) => JoinKey::Transaction(id.clone()),
            KnownBy::Authorization(id) => JoinKey::Authorization(id.clone()),
        }
    }

    /// For a sentence.
    pub(crate) fn label(&self) -> String {
        let noun = if self.id().is_some() { "transaction" } else { "authorization" };
        format!("the {noun} {}", quoted(&self.any_id().to_string()))
    }

    pub(crate) fn fault_id(&self, cause: &str) -> FaultIdParts {
        FaultId::of(cause).id(self.any_id())
    }

    pub(crate) fn about(&self, time: Option<Millis>) -> About {
        let chain = self.id().is_none().then(|| ChainId::new(ChainKind::Authorization, self.any_id()));
        About { transaction: self.id().cloned(), chain, time }
    }
}
