//! Runs every check on every group that this input touches, or that an earlier period left unsettled.

use std::collections::BTreeMap;

use crate::audit::chains::check::check_chain;
use crate::audit::chains::entry::{UNCHAINED, merge_copies};
use crate::audit::chains::faults::Chain;
use crate::audit::chains::unchained::check_unchained;
use crate::audit::checks::Checks;
use crate::audit::found_fault::{About, Clearing, FoundFault};
use crate::audit::heads::{ChainId, ChainKind};
use crate::audit::intents::ListedIntent;
use crate::audit::observer::Observer;
use crate::audit::presence::Place;
use crate::audit::register::Register;
use crate::audit::state::update::StateUpdate;
use crate::audit::transactions::absences::{WithEvents, check_absences};
use crate::audit::transactions::backdating::Backdating;
use crate::audit::transactions::conflicts::check_conflicts;
use crate::audit::transactions::entry::{Transaction, owners_of_authorizations, transactions_of};
use crate::audit::transactions::group::{Event, Group};
use crate::audit::transactions::joins::Unjoined;
use crate::audit::transactions::lookups::Lookups;
use crate::audit::transactions::pending::AbsenceRule;
use crate::audit::transactions::receipts::check_receipts;
use crate::audit::transactions::removals::{find_removals, raise_removals};
use crate::audit::transactions::reuse::check_reuse;
use crate::audit::transactions::statuses::check_status;
use crate::code::Code;
use crate::error::Error;
use crate::finding::{Finding, Severity};
use crate::kinds::packed_id::PackedId;

pub(crate) struct TransactionChecks<'a> {
    pub(crate) absences: &'a mut AbsenceRule,
    pub(crate) backdating: Backdating<'a>,
    pub(crate) lookups: &'a mut Lookups,
    /// What to say of a record, by the number of its policy anchor.
    pub(crate) anchor_findings: &'a [Option<Finding>],
    pub(crate) observer: &'a mut dyn Observer,
    /// The open and the resolved intents, with their places in this input.
    pub(crate) listed: Vec<(ListedIntent, Option<Place>)>,
}

impl TransactionChecks<'_> {
    /// Unless it `rereads_all`, a settled group that the input does not touch stays in the state unread.
    pub(crate) fn run(
        &mut self,
        supplied: Unjoined,
        rereads_all: bool,
        state: &mut StateUpdate<'_>,
        checks: &mut Checks<'_>,
    ) -> Result<(), Error> {
        let mut joins = supplied.join();
        for earlier in state.read_groups((!rereads_all).then(|| joins.keys()))? {
            let (keys, group) = earlier?;
            if joins.has_any(&keys) {
                joins.add_earlier(keys, group);
            } else {
                self.check_and_save(group, state, checks)?;
            }
        }
        joins.into_groups().try_for_each(|group| self.check_and_save(group, state, checks))
    }

    fn check_and_save(
        &mut self,
        mut group: Group,
        state: &mut StateUpdate<'_>,
        checks: &mut Checks<'_>,
    ) -> Result<(), Error> {
        let is_settled = checks.settles(|checks| self.check_group(&mut group, checks));
        state.write_group(&group, is_settled)
    }

    fn check_group(&mut self, group: &mut Group, checks: &mut Checks<'_>) {
        checks.seen_before += group.merge_items();
        find_removals(group, &self.absences.supplied, checks);
        check_event_chains(group, checks);

        let transactions = transactions_of(group);
        let mut with_events = WithEvents::new();
        for event in &group.events {
            *with_events.entry(&event.facts.authorization).or_default() |= event.presence.is_supplied();
        }
        for transaction in &transactions {
            if !self.lookups.recognise(transaction, group) {
                self.check_transaction(transaction, &with_events, checks);
                self.observer.transaction(transaction);
            } else if !transaction.places.is_empty() {
                // It lacks nothing, whatever a period made of its first events.
                checks.register.note_arrival(transaction.any_id());
            }
        }
        check_reuse(&transactions, &mut checks.register);
    }

    fn check_transaction(
        &mut self,
        transaction: &Transaction<'_>,
        with_events: &WithEvents<'_>,
        checks: &mut Checks<'_>,
    ) {
        let register = &mut checks.register;
        let records = transaction.records.iter().map(|record| record.presence);
        if records.chain(transaction.intents.iter().map(|intent| intent.presence)).any(|presence| presence.is_new()) {
            let ids = transaction.id().into_iter().chain(transaction.authorizations.iter().copied());
            ids.for_each(|id| register.note_arrival(id));
        }
        check_conflicts(transaction, register);
        self.backdating.check(transaction, register);
        self.check_anchors(transaction, register);
        for intent in &transaction.intents {
            let listed = check_status(transaction, intent, self.absences, register);
            self.listed.extend(listed.map(|listed| (listed, intent.presence.place)));
        }
        raise_removals(transaction, register);
        let is_unjudged = check_absences(transaction, with_events, self.absences, register);
        let is_uncompared = check_receipts(transaction, checks.options.complete, self.absences, register);
        register.unsettled += u64::from(self.absences.is_waiting(transaction));
        let message = if is_unjudged {
            "part of this transaction's evidence is absent. \
             It may lie outside what was exported, so that is not counted as a fault."
        } else if is_uncompared {
            "this transaction has no Trust Record or intent here, so its release, authorization or \
             receipt could not be compared with one."
        } else {
            return;
        };
        if let Some(&place) = transaction.places.first() {
            register.remark(Finding::new(Severity::Note, Code::NotChecked, "", message), [place]);
        }
    }

    fn check_anchors(&self, transaction: &Transaction<'_>, register: &mut Register<'_>) {
        for record in &transaction.records {
            let finding = record.facts.anchor.and_then(|number| self.anchor_findings.get(number as usize)?.clone());
            let Some(finding) = finding else { continue };
            if finding.severity != Severity::Note {
                let id = transaction
                    .fault_id("anchor")
                    .text(finding.code.as_str())
                    .digests([record.facts.identity])
                    .finish();
                let fault = FoundFault::new(id, transaction.about(record.time), Clearing::NotFoundAgain);
                register.raise(fault.with(finding.severity, finding.code, finding.message, record.presence.place));
            } else if let Some(place) = record.presence.place {
                register.remark(finding, [place]);
            }
        }
    }
}

/// Leaves the events without copies, in order of authorization and position.
fn check_event_chains(group: &mut Group, checks: &mut Checks<'_>) {
    let owners = owners_of_authorizations(group).into_iter();
    let mut owners: BTreeMap<PackedId, PackedId> = owners.map(|(id, owner)| (id.clone(), owner.clone())).collect();
    let mut by_authorization: BTreeMap<PackedId, Vec<Event>> = BTreeMap::new();
    for event in group.events.drain(..) {
        by_authorization.entry(event.facts.authorization.clone()).or_default().push(event);
    }
    for (authorization, events) in by_authorization {
        let (mut unchained, mut chained): (Vec<_>, Vec<_>) =
            events.into_iter().partition(|event| event.position == UNCHAINED);
        let chain = Chain::of(ChainId::new(ChainKind::Authorization, &authorization), &mut chained, checks.options);
        checks.seen_before += merge_copies(&mut unchained) + merge_copies(&mut chained);
        let about = About { transaction: owners.remove(&authorization), ..About::default() };
        check_unchained(&mut unchained, &about, checks);
        check_chain(chain.in_transaction(about.transaction), &mut chained, checks);
        group.events.extend(unchained.into_iter().chain(chained));
    }
}
