//! Authorizations and approvals that were used more than once. Each replay is a fault of its own.

use std::collections::{BTreeMap, HashSet};

use crate::audit::found_fault::{Clearing, FoundFault};
use crate::audit::register::Register;
use crate::audit::transactions::entry::{Signed, Transaction};
use crate::code::Code;
use crate::crypto::digest::ShortDigest;
use crate::finding::Severity;
use crate::json::string::quoted;
use crate::kinds::facts::{RecordFacts, Stage};
use crate::kinds::packed_id::PackedId;

/// `transactions` are those of one group, oldest first.
pub(super) fn check_reuse(transactions: &[Transaction<'_>], register: &mut Register<'_>) {
    transactions.iter().for_each(|transaction| check_sessions(transaction, register));
    if transactions.len() < 2 {
        return;
    }
    check_authorizations(transactions, register);
    check_nonces(transactions, "authorization", |_| true, |record| record.nonce.as_slice(), register);
    // An approval's nonce is used up only if the policy read that approval, which the record alone does not say.
    check_nonces(
        transactions,
        "person's approval",
        |record| record.had_policy,
        |record| &record.approval_nonces,
        register,
    );
}

fn check_sessions(transaction: &Transaction<'_>, register: &mut Register<'_>) {
    let completed: Vec<_> = transaction.sessions_at(Stage::Completed).collect();
    let by_authorization = completed.chunk_by(|one, other| one.facts.authorization == other.facts.authorization);
    for sessions in by_authorization.filter(|sessions| sessions.len() > 1) {
        let id =
            transaction.fault_id("completed_twice").digests(sessions.iter().map(|event| event.hash.short())).finish();
        let time = sessions.iter().filter_map(|event| event.facts.time).max();
        let (authorization, count) = (quote(&sessions[0].facts.authorization), sessions.len());
        let message = format!(
            "the authorization {authorization} was completed in {count} sessions, so its action may have run again."
        );
        let places = sessions.iter().filter_map(|event| event.presence.place);
        let fault = FoundFault::new(id, transaction.about(time), Clearing::Never);
        register.raise(fault.with(Severity::Warning, Code::AuthorizationReused, message, places));
    }
}

fn check_authorizations(transactions: &[Transaction<'_>], register: &mut Register<'_>) {
    let unnamed = PackedId::new("");
    let mut first_users = BTreeMap::new();
    for transaction in transactions {
        for &authorization in transaction.authorizations.iter().filter(|&&id| *id != unnamed) {
            let first: &Transaction<'_> = first_users.entry(authorization).or_insert(transaction);
            if first.name == transaction.name {
                continue;
            }
            let id = transaction.fault_id("authorization_reused").id(authorization).finish();
            let (label, authorization) = (transaction.label(), quote(authorization));
            let message = format!(
                "{label} used the authorization {authorization}, which {} had already used. It was replayed.",
                first.label()
            );
            let places = [first, transaction].into_iter().filter_map(|user| user.places.first().copied());
            let fault =
                FoundFault::new(id, transaction.about(transaction.began), Clearing::Never).touching([first.join_key()]);
            register.raise(fault.with(Severity::Error, Code::AuthorizationReused, message, places));
        }
    }
}

fn check_nonces(
    transactions: &[Transaction<'_>],
    holder: &str,
    is_sure_of_use: fn(&RecordFacts) -> bool,
    nonces_of: fn(&RecordFacts) -> &[ShortDigest],
    register: &mut Register<'_>,
) {
    let mut users: BTreeMap<ShortDigest, Vec<(&Transaction<'_>, &Signed<'_, RecordFacts>)>> = BTreeMap::new();
    let genuine: HashSet<ShortDigest> =
        transactions.iter().flat_map(|transaction| &transaction.records).map(|record| record.facts.identity).collect();
    for transaction in transactions {
        // An altered record still uses up its nonces, unless the record that it was made from is here.
        let altered = transaction.invalid_records.iter().filter(|record| !genuine.contains(&record.facts.identity));
        for record in transaction.records.iter().chain(altered) {
            for &nonce in nonces_of(record.facts) {
                users.entry(nonce).or_default().push((transaction, record));
            }
        }
    }
    for (nonce, mut users) in users {
        users.dedup_by_key(|(transaction, _)| transaction.name);
        let [(first, first_record), (second, _), ..] = users[..] else { continue };
        if !users.iter().any(|(_, record)| genuine.contains(&record.facts.identity)) {
            continue;
        }
        let message = format!(
            "{} transactions, among them {} and {}, used the single-use nonce of one {holder}. It was replayed.",
            users.len(),
            quote(first.any_id()),
            quote(second.any_id()),
        );
        for &(replay, record) in &users[1..] {
            let is_sure = is_sure_of_use(first_record.facts) && is_sure_of_use(record.facts);
            let severity = if is_sure { Severity::Error } else { Severity::Warning };
            let id = replay.fault_id("nonce_reused").text(holder).digests([nonce]).finish();
            let fault = FoundFault::new(id, replay.about(replay.began), Clearing::Never).touching([first.join_key()]);
            register.raise(fault.with(
                severity,
                Code::NonceReused,
                &message,
                first_record.presence.place.into_iter().chain(record.presence.place),
            ));
        }
    }
}

fn quote(id: &PackedId) -> String {
    quoted(&id.to_string())
}
