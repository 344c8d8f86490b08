//! Follows an audit, and makes a ledger's entry of each transaction that it joins.

use std::collections::{HashMap, HashSet};

use crate::audit::fault::Fault;
use crate::audit::inputs::InputList;
use crate::audit::intents::step_to_close;
use crate::audit::observer::{Observer, Touch};
use crate::audit::presence::Presence;
use crate::audit::read_item::{Extract, ReadItem};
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
use crate::ledger::entry::{LedgerEntry, Role, SignedItem, pack, unpack};
use crate::ledger::policy_approvals::PolicyApprovals;
use crate::ledger::row::Outcome;
use crate::report::Kind;
use crate::time::Millis;
use crate::trust::options::Rules;

pub(super) fn extract(artifact: &Artifact<'_>, rules: &Rules) -> Option<Extract> {
    describe(artifact.kind).map(|description| pack(&(description.account)(artifact.value, rules)))
}

/// Whether the input is one transaction's evidence by itself, whose holder cannot be expected to have policy approvals.
#[derive(Default)]
enum Company {
    #[default]
    NothingYet,
    Alone(PackedId),
    /// A second transaction or a policy approval.
    Accompanied,
}

#[derive(Default)]
pub(super) struct Collector {
    /// Of the signed items that belong to a transaction, by their signed content. No caller's event does.
    accounts: HashMap<ShortDigest, Extract>,
    /// The Trust Records among them of which no copy is valid.
    faulty: HashSet<ShortDigest>,
    /// People's approvals that were supplied by themselves, by nonce and then by content.
    approvals: HashMap<ShortDigest, HashMap<ShortDigest, SignedItem>>,
    /// The transactions that items which are not valid name, and whether one claims to be the Trust Record.
    claimed: HashMap<PackedId, bool>,
    company: Company,
    entries: Vec<LedgerEntry>,
    touches: Vec<Touch>,
    pub(super) policy_approvals: PolicyApprovals,
    pub(super) input_names: Vec<String>,
}

impl Observer for Collector {
    fn item(&mut self, item: &ReadItem, extract: Option<Extract>) {
        let Some(facts) = &item.facts else { return };
        self.company.add(facts);
        if let Facts::PolicyApproval(approval, _) = facts {
            return self.policy_approvals.add(approval, &item.findings);
        }
        let signed_content = item.content.or(item.faulty_content).map(|digest| digest.short());
        let Some((content, extract)) = signed_content.zip(extract) else {
            if let Some(id) = facts.transaction() {
                *self.claimed.entry(id.clone()).or_default() |= item.kind == Kind::TrustRecord;
            }
            return;
        };
        match *facts {
            Facts::Transaction(..) | Facts::ExecutionEvent(..) => {
                let is_first_copy = self.accounts.insert(content, extract).is_none();
                if item.verdict == Verdict::Valid {
                    self.faulty.remove(&content);
                } else if is_first_copy {
                    self.faulty.insert(content);
                }
            }
            Facts::PersonApproval { nonce: Some(nonce), time } => {
                let approval =
                    SignedItem { role: Role::PersonApproval, time, content, place: item.place, is_valid: true };
                self.approvals.entry(nonce).or_default().entry(content).or_insert(approval);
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
        let (mut items, seen): (Vec<SignedItem>, Vec<Presence>) =
            items_of(transaction).filter(|(item, _)| self.accounts.contains_key(&item.content)).unzip();
        items.iter_mut().for_each(|item| item.is_valid = !self.faulty.contains(&item.content));
        // The first item says most, and so decides whether an earlier period has counted this row.
        let seen_before = match items.first().map(|item| item.role) {
            Some(Role::Record | Role::Refusal) => seen[0].is_repeated(),
            _ => !seen.is_empty() && seen.iter().all(|seen| seen.is_repeated()),
        };
        let account = self.take_account(&items);
        let time = account.decided_at.or_else(|| time_without_decision(&items));
        if items.iter().any(|item| item.role == Role::Record) {
            let nonces = transaction.records.iter().flat_map(|record| &record.facts.approval_nonces);
            items.extend(nonces.filter_map(|nonce| self.approvals.get(nonce)).flat_map(HashMap::values));
        }
        items.sort_by_key(|item| (item.time, item.role, item.place, item.content));
        let was_recorded_earlier = transaction.records.iter().any(|record| !record.presence.is_supplied());
        self.entries.push(LedgerEntry {
            id: transaction.id().cloned(),
            authorizations: authorizations_of(transaction),
            time,
            outcome: outcome(transaction, account.ending, &items, was_recorded_earlier),
            resolution: transaction.intents.first().and_then(|intent| intent.facts.resolution),
            seen_before,
            was_recorded_earlier,
            has_claimed_record: false,
            verdict: if items.is_empty() { Verdict::Unverifiable } else { Verdict::Valid },
            faults: Vec::new(),
            items: items.into(),
            packed_account: pack(&account),
        });
    }

    fn expects_policy_approvals(&self) -> bool {
        !matches!(self.company, Company::Alone(_))
    }

    fn finish(&mut self, touches: Vec<Touch>, inputs: &InputList) {
        (self.touches, self.input_names) = (touches, inputs.names());
    }
}

impl Company {
    fn add(&mut self, facts: &Facts) {
        match (&*self, facts) {
            (Self::NothingYet, Facts::Transaction(signed, _)) => *self = Self::Alone(signed.transaction.clone()),
            (Self::Alone(id), Facts::Transaction(signed, _)) if *id == signed.transaction => {}
            (_, Facts::Transaction(..) | Facts::PolicyApproval(..)) => *self = Self::Accompanied,
            _ => {}
        }
    }
}

impl Collector {
    fn take_account(&mut self, items: &[SignedItem]) -> Account {
        let mut accounts = items.iter().filter_map(|item| self.accounts.remove(&item.content)).map(|it| unpack(&it));
        let mut account = accounts.next().unwrap_or_default();
        accounts.for_each(|lesser| account.fill_from(lesser));
        account.ids.sort();
        account.ids.dedup();
        account
    }

    /// Oldest first, and then those that have no signed time.
    pub(super) fn take_entries(&mut self, faults: &[Fault]) -> Vec<LedgerEntry> {
        let mut entries = std::mem::take(&mut self.entries);
        for entry in &mut entries {
            entry.has_claimed_record = entry.id.as_ref().and_then(|id| self.claimed.remove(id)).unwrap_or_default();
        }
        let claimed = |(id, has_claimed_record)| LedgerEntry { has_claimed_record, ..LedgerEntry::claimed(Some(id)) };
        entries.extend(self.claimed.drain().map(claimed));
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
        self.touches.iter().for_each(|touch| touches.entry(&touch.key).or_default().push(touch));
        for entry in entries {
            let its_touches: Vec<&Touch> =
                entry.join_keys().filter_map(|key| touches.get(&key)).flatten().copied().collect();
            entry.verdict = its_touches.iter().map(|touch| touch.verdict).fold(entry.verdict, Verdict::max);
            entry.faults.extend(its_touches.iter().filter_map(|touch| positions.get(&*touch.fault.to_string())));
            entry.faults.sort();
            entry.faults.dedup();
        }
    }
}

/// The items that this input has of it, from the kind that says most to the one that says least.
fn items_of<'a>(transaction: &'a Transaction<'_>) -> impl Iterator<Item = (SignedItem, Presence)> + 'a {
    fn item<T>(role: Role, signed: &Signed<'_, T>) -> Option<(SignedItem, Presence)> {
        Some((
            SignedItem {
                role,
                time: signed.time,
                content: signed.content,
                place: signed.presence.place?,
                is_valid: true,
            },
            signed.presence,
        ))
    }
    let records = transaction.records.iter().filter_map(|record| item(Role::Record, record));
    let refusals = transaction.refusals.iter().filter_map(|refusal| item(Role::Refusal, refusal));
    let intents = transaction.intents.iter().filter_map(|intent| item(Role::Intent, intent));
    let attestations = transaction.attestations.iter().filter_map(|attestation| match attestation.facts {
        Attestation::Release(_) => item(Role::Release, attestation),
        Attestation::Authorization(_) => item(Role::Authorization, attestation),
        Attestation::Receipt { .. } => item(Role::Receipt, attestation),
    });
    let events = transaction.events.iter().filter_map(|event| {
        let (role, time) = (Role::Event(event.facts.stage), event.facts.time);
        Some((
            SignedItem { role, time, content: event.hash.short(), place: event.presence.place?, is_valid: true },
            event.presence,
        ))
    });
    records.chain(refusals).chain(intents).chain(attestations).chain(events)
}

fn time_without_decision(items: &[SignedItem]) -> Option<Millis> {
    let earliest =
        |is_wanted: fn(Role) -> bool| items.iter().filter(|it| is_wanted(it.role)).filter_map(|it| it.time).min();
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
    items: &[SignedItem],
    was_recorded_earlier: bool,
) -> Outcome {
    let status = transaction.intents.first().map(|intent| intent.facts.state);
    match ending {
        Some(Ending::Completed) => Outcome::Completed,
        Some(Ending::Failed) => Outcome::Failed,
        // A state does not keep what that record said.
        _ if was_recorded_earlier || items.is_empty() => Outcome::Unknown,
        Some(Ending::Refused) => Outcome::Refused,
        None if transaction.completion().is_some() => Outcome::Unrecorded,
        None if status == Some(Some(IntentState::Resolved)) => Outcome::Resolved,
        None if status.is_some_and(|state| step_to_close(state, !transaction.records.is_empty()).is_some()) => {
            Outcome::Open
        }
        None => Outcome::Unknown,
    }
}
