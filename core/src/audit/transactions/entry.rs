//! One entry for each transaction: its intent, record, refusal, authorization, sessions and outcome.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::audit::fault::{FaultId, FaultIdParts};
use crate::audit::heads::{ChainId, ChainKind};
use crate::audit::presence::{Place, Presence};
use crate::audit::raised::About;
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

/// A statement of one kind.
pub(crate) struct Signed<'a, Facts> {
    pub(crate) facts: &'a Facts,
    pub(crate) content: ShortDigest,
    pub(crate) time: Option<Millis>,
    pub(crate) seen: Presence,
}

/// One attempt to use an authorization.
pub(crate) struct Session<'a> {
    /// The event that says most about how it ended.
    pub(crate) outcome: &'a Event,
}

/// A gateway writes at most one record, intent and refusal. More than one is a conflict.
pub(crate) struct Transaction<'a> {
    pub(crate) name: KnownBy<'a>,
    /// Without those that are another with signatures stripped.
    pub(crate) records: Vec<Signed<'a, RecordFacts>>,
    pub(crate) intents: Vec<Signed<'a, IntentFacts>>,
    pub(crate) refusals: Vec<Signed<'a, ()>>,
    pub(crate) attestations: Vec<Signed<'a, Attestation>>,
    /// Those that it used. One that was only presented and rejected is not among them.
    pub(crate) authorizations: BTreeSet<&'a PackedId>,
    pub(crate) sessions: BTreeMap<(&'a PackedId, SessionId), Session<'a>>,
    pub(crate) events: Vec<&'a Event>,
    pub(crate) began: Option<Millis>,
    pub(crate) last_active: Option<Millis>,
    /// Where this input has its items.
    pub(crate) places: Vec<Place>,
}

pub(crate) fn transactions_of(cluster: &Group) -> Vec<Transaction<'_>> {
    let mut by_name = BTreeMap::new();
    for kept in &cluster.statements {
        let name = KnownBy::Transaction(&kept.statement.transaction);
        by_name.entry(name).or_insert_with(|| Transaction::new(name)).add_statement(kept);
    }
    let owners = owners_of_authorizations(cluster);
    for event in &cluster.events {
        let authorization = &event.says.authorization;
        let id = event.says.transaction.as_ref().or_else(|| owners.get(authorization).copied());
        let name = id.map_or(KnownBy::Authorization(authorization), KnownBy::Transaction);
        by_name.entry(name).or_insert_with(|| Transaction::new(name)).add_event(event);
    }
    let mut transactions: Vec<_> = by_name.into_values().collect();
    transactions.iter_mut().for_each(Transaction::drop_stripped_records);
    transactions.sort_by_key(|transaction| transaction.began);
    transactions
}

/// The transaction of each authorization: the first that named it, if more than one did.
pub(crate) fn owners_of_authorizations(cluster: &Group) -> BTreeMap<&PackedId, &PackedId> {
    let statements = cluster.statements.iter().map(|kept| &kept.statement);
    let stated = statements.filter_map(|one| Some((one.time, one.authorization()?, &one.transaction)));
    let events = cluster.events.iter().map(|event| &event.says);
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

    fn add_statement(&mut self, kept: &'a JoinedItem) {
        let (content, time, seen) = (kept.content, kept.statement.time, kept.seen);
        match &kept.statement.body {
            ItemBody::Record(facts) => self.records.push(Signed { facts, content, time, seen }),
            ItemBody::Intent(facts) => self.intents.push(Signed { facts, content, time, seen }),
            ItemBody::Refusal => self.refusals.push(Signed { facts: &(), content, time, seen }),
            ItemBody::Attestation(facts, _) => self.attestations.push(Signed { facts, content, time, seen }),
        }
        self.authorizations.extend(kept.statement.authorization());
        self.note_item(time, seen);
    }

    fn add_event(&mut self, event: &'a Event) {
        let says = &event.says;
        let session = self.sessions.entry((&says.authorization, says.session)).or_insert(Session { outcome: event });
        if says.stage > session.outcome.says.stage {
            session.outcome = event;
        }
        if matches!(says.stage, Stage::Began | Stage::Completed) {
            self.authorizations.insert(&says.authorization);
        }
        self.events.push(event);
        self.note_item(says.time, event.seen);
    }

    fn note_item(&mut self, time: Option<Millis>, seen: Presence) {
        self.began = self.began.into_iter().chain(time).min();
        self.last_active = self.last_active.max(time);
        self.places.extend(seen.place);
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

    /// The event that ends each session which got this far and no further.
    pub(crate) fn sessions_at(&self, stage: Stage) -> impl Iterator<Item = &'a Event> {
        self.sessions.values().map(|session| session.outcome).filter(move |event| event.says.stage == stage)
    }

    /// The first event that says that it ran to its end.
    pub(crate) fn completion(&self) -> Option<&'a Event> {
        self.sessions_at(Stage::Completed).min_by_key(|event| event.says.time)
    }

    pub(crate) fn id(&self) -> Option<&'a PackedId> {
        if let KnownBy::Transaction(id) = self.name { Some(id) } else { None }
    }

    /// Its id, or else its authorization's.
    pub(crate) fn any_id(&self) -> &'a PackedId {
        let (KnownBy::Transaction(id) | KnownBy::Authorization(id)) = self.name;
        id
    }

    pub(crate) fn tie(&self) -> JoinKey {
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
