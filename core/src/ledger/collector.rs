//! Follows an audit, and makes a ledger's entry of each transaction that it joins.

use std::collections::{HashMap, HashSet};

use crate::audit::fault::Fault;
use crate::audit::inputs::InputList;
use crate::audit::intents::step_to_close;
use crate::audit::observer::{Extract, Observer, Touch};
use crate::audit::presence::Presence;
use crate::audit::read_item::ReadItem;
use crate::audit::transactions::entry::{Signed, Transaction};
use crate::audit::transactions::group::JoinKey;
use crate::check::artifact::Artifact;
use crate::crypto::digest::ShortDigest;
use crate::finding::Verdict;
use crate::kinds::account::{Account, Ending};
use crate::kinds::facts::{Attestation, Facts};
use crate::kinds::intent_state::IntentState;
use crate::kinds::packed_id::PackedId;
use crate::kinds::registry::describe;
use crate::ledger::entry::{LedgerEntry, Part, Role, pack, unpack};
use crate::ledger::row::Outcome;
use crate::time::Millis;
use crate::trust::options::Rules;

pub(super) fn extract(artifact: &Artifact<'_>, rules: &Rules) -> Option<Extract> {
    describe(artifact.kind).map(|description| pack(&(description.account)(artifact.value, rules)))
}

#[derive(Default)]
pub(super) struct Collector {
    /// Of the valid items that are part of a transaction, by their signed content. No caller's event is.
    accounts: HashMap<ShortDigest, Extract>,
    /// People's approvals that were supplied by themselves, by nonce and then by content.
    approvals: HashMap<ShortDigest, HashMap<ShortDigest, Part>>,
    /// The transactions that items which are not valid name.
    claimed: HashSet<PackedId>,
    entries: Vec<LedgerEntry>,
    touches: Vec<Touch>,
    pub(super) input_names: Vec<String>,
}

impl Observer for Collector {
    fn item(&mut self, item: &ReadItem, extract: Option<Extract>) {
        let Some(facts) = &item.facts else { return };
        let Some((content, extract)) = item.content.map(|digest| digest.short()).zip(extract) else {
            return self.claimed.extend(facts.transaction().cloned());
        };
        match *facts {
            Facts::Transaction(..) | Facts::ExecutionEvent(..) => drop(self.accounts.insert(content, extract)),
            Facts::PersonApproval { nonce: Some(nonce), time } => {
                let part = Part { role: Role::PersonApproval, time, content, place: item.place };
                self.approvals.entry(nonce).or_default().entry(content).or_insert(part);
            }
            Facts::PersonApproval { .. }
            | Facts::CallerEvent { .. }
            | Facts::PolicyApproval(..)
            | Facts::Unconnected => {}
        }
    }

    fn transaction(&mut self, transaction: &Transaction<'_>) {
        // Only a state knows of it.
        if transaction.places.is_empty() {
            return;
        }
        let (mut parts, seen): (Vec<Part>, Vec<Presence>) =
            parts_of(transaction).filter(|(part, _)| self.accounts.contains_key(&part.content)).unzip();
        // The first part says most, and so decides whether an earlier period has counted this row.
        let seen_before = match parts.first().map(|part| part.role) {
            Some(Role::Record | Role::Refusal) => seen[0].is_repeated(),
            _ => !seen.is_empty() && seen.iter().all(|seen| seen.is_repeated()),
        };
        let account = self.take_account(&parts);
        let time = account.decided_at.or_else(|| time_without_decision(&parts));
        if parts.iter().any(|part| part.role == Role::Record) {
            let nonces = transaction.records.iter().flat_map(|record| &record.facts.approval_nonces);
            parts.extend(nonces.filter_map(|nonce| self.approvals.get(nonce)).flat_map(HashMap::values));
        }
        parts.sort_by_key(|part| (part.time, part.role, part.place, part.content));
        let was_recorded_earlier = transaction.records.iter().any(|record| record.seen.place.is_none());
        self.entries.push(LedgerEntry {
            id: transaction.id().cloned(),
            authorizations: authorizations_of(transaction),
            time,
            outcome: outcome(transaction, account.ending, &parts, was_recorded_earlier),
            resolution: transaction.intents.first().and_then(|intent| intent.facts.resolution),
            seen_before,
            was_recorded_earlier,
            verdict: if parts.is_empty() { Verdict::Unverifiable } else { Verdict::Valid },
            faults: Vec::new(),
            parts: parts.into(),
            packed_account: pack(&account),
        });
    }

    fn finish(&mut self, touches: Vec<Touch>, inputs: &InputList) {
        (self.touches, self.input_names) = (touches, inputs.names());
    }
}

impl Collector {
    fn take_account(&mut self, parts: &[Part]) -> Account {
        let mut accounts = parts.iter().filter_map(|part| self.accounts.remove(&part.content)).map(|it| unpack(&it));
        let mut account = accounts.next().unwrap_or_default();
        accounts.for_each(|lesser| account.fill_from(lesser));
        account.ids.sort();
        account.ids.dedup();
        account
    }

    /// Oldest first, and then those that have no signed time.
    pub(super) fn take_entries(&mut self, faults: &[Fault]) -> Vec<LedgerEntry> {
        let mut entries = std::mem::take(&mut self.entries);
        for id in entries.iter().filter_map(|entry| entry.id.as_ref()) {
            self.claimed.remove(id);
        }
        entries.extend(self.claimed.drain().map(Some).map(LedgerEntry::claimed));
        self.attach_faults(&mut entries, faults);
        fn order(entry: &LedgerEntry) -> impl Ord {
            (entry.time.is_none(), entry.time, &entry.id, &entry.authorizations)
        }
        entries.sort_by(|one, other| order(one).cmp(&order(other)));
        entries
    }

    fn attach_faults(&self, entries: &mut [LedgerEntry], faults: &[Fault]) {
        let positions: HashMap<&str, usize> = faults.iter().enumerate().map(|(at, fault)| (&*fault.id, at)).collect();
        let mut touches: HashMap<&JoinKey, Vec<&Touch>> = HashMap::new();
        self.touches.iter().for_each(|touch| touches.entry(&touch.tie).or_default().push(touch));
        for entry in entries {
            let its_touches: Vec<&Touch> =
                entry.ties().filter_map(|tie| touches.get(&tie)).flatten().copied().collect();
            entry.verdict = its_touches.iter().map(|touch| touch.verdict).fold(entry.verdict, Verdict::max);
            entry.faults.extend(its_touches.iter().filter_map(|touch| positions.get(&*touch.fault.to_string())));
            entry.faults.sort();
            entry.faults.dedup();
        }
    }
}

/// The items that this input has of it, from the kind that says most to the one that says least.
fn parts_of<'a>(transaction: &'a Transaction<'_>) -> impl Iterator<Item = (Part, Presence)> + 'a {
    fn part<T>(role: Role, signed: &Signed<'_, T>) -> Option<(Part, Presence)> {
        Some((Part { role, time: signed.time, content: signed.content, place: signed.seen.place? }, signed.seen))
    }
    let records = transaction.records.iter().filter_map(|record| part(Role::Record, record));
    let refusals = transaction.refusals.iter().filter_map(|refusal| part(Role::Refusal, refusal));
    let intents = transaction.intents.iter().filter_map(|intent| part(Role::Intent, intent));
    let attestations = transaction.attestations.iter().filter_map(|attestation| match attestation.facts {
        Attestation::Release(_) => part(Role::Release, attestation),
        Attestation::Authorization(_) => part(Role::Authorization, attestation),
        Attestation::Receipt { .. } => part(Role::Receipt, attestation),
    });
    let events = transaction.events.iter().filter_map(|event| {
        let (role, time) = (Role::Event(event.says.stage), event.says.time);
        Some((Part { role, time, content: event.hash.short(), place: event.seen.place? }, event.seen))
    });
    records.chain(refusals).chain(intents).chain(attestations).chain(events)
}

fn time_without_decision(parts: &[Part]) -> Option<Millis> {
    let earliest =
        |is_wanted: fn(Role) -> bool| parts.iter().filter(|it| is_wanted(it.role)).filter_map(|it| it.time).min();
    earliest(|role| role == Role::Intent).or_else(|| earliest(|role| matches!(role, Role::Event(_))))
}

fn authorizations_of(transaction: &Transaction<'_>) -> Box<[PackedId]> {
    let presented = transaction.sessions.keys().map(|&(authorization, _)| authorization);
    let mut unused: Vec<&PackedId> = presented.filter(|id| !transaction.authorizations.contains(id)).collect();
    unused.dedup();
    transaction.authorizations.iter().copied().chain(unused).cloned().collect()
}

fn outcome(
    transaction: &Transaction<'_>,
    ending: Option<Ending>,
    parts: &[Part],
    was_recorded_earlier: bool,
) -> Outcome {
    let status = transaction.intents.first().map(|intent| intent.facts.state);
    match ending {
        Some(Ending::Completed) => Outcome::Completed,
        Some(Ending::Failed) => Outcome::Failed,
        // A state does not keep what that record said.
        _ if was_recorded_earlier || parts.is_empty() => Outcome::Unknown,
        Some(Ending::Refused) => Outcome::Refused,
        None if transaction.completion().is_some() => Outcome::Unrecorded,
        None if status == Some(Some(IntentState::Resolved)) => Outcome::Resolved,
        None if status.is_some_and(|state| step_to_close(state, !transaction.records.is_empty()).is_some()) => {
            Outcome::Open
        }
        None => Outcome::Unknown,
    }
}
