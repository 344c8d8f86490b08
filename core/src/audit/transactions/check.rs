//! Runs every check on every cluster that this input touches, or that an earlier period left unsettled.

use std::collections::{BTreeMap, BTreeSet};

use crate::audit::chains::check::check_chain;
use crate::audit::chains::entry::{UNCHAINED, merge_copies};
use crate::audit::chains::tally::{ChainFaults, ChainTally};
use crate::audit::chains::unchained::check_unchained;
use crate::audit::heads::{ChainId, ChainKind};
use crate::audit::intents::ListedIntent;
use crate::audit::observer::Observer;
use crate::audit::presence::Place;
use crate::audit::raised::{About, Clearing, Raised};
use crate::audit::register::Register;
use crate::audit::state::feature::HAS_STATE;
use crate::audit::state::groups::StoredGroup;
use crate::audit::state::section::{Section, SectionWriter};
use crate::audit::transactions::absences::Absences;
use crate::audit::transactions::conflicts::check_conflicts;
use crate::audit::transactions::entry::{Transaction, owners_of_authorizations, transactions_of};
use crate::audit::transactions::group::{Event, Group};
use crate::audit::transactions::joins::Unjoined;
use crate::audit::transactions::pending::Horizon;
use crate::audit::transactions::receipts::check_receipts;
use crate::audit::transactions::reuse::check_reuse;
use crate::audit::transactions::statuses::check_status;
use crate::code::Code;
use crate::error::Error;
use crate::finding::{Finding, Severity};
use crate::kinds::facts::ItemBody;
use crate::kinds::packed_id::PackedId;

pub(crate) struct TransactionChecks<'a, 'o> {
    pub(crate) tally: &'a mut ChainTally<'o>,
    pub(crate) register: &'a mut Register<'o>,
    pub(crate) horizon: &'a mut Horizon,
    /// What to say of a record, by the number of its policy anchor.
    pub(crate) anchor_findings: &'a [Option<Finding>],
    pub(crate) next: &'a mut Option<SectionWriter>,
    pub(crate) observer: &'a mut dyn Observer,
    /// The open and the resolved intents, with their places in this input.
    pub(crate) listed: Vec<(ListedIntent, Option<Place>)>,
}

impl TransactionChecks<'_, '_> {
    /// Unless it `rereads_all`, a settled cluster of `earlier` that the input does not touch goes on unread.
    pub(crate) fn run(&mut self, supplied: Unjoined, earlier: Section<'_>, rereads_all: bool) -> Result<(), Error> {
        let mut joins = supplied.join();
        for stored in earlier.read::<StoredGroup<'_>>() {
            let (stored, range) = stored?;
            if joins.has_any(&stored.ties) {
                let cluster = stored.restore()?;
                joins.add_earlier(stored.ties, cluster);
            } else if rereads_all || !stored.is_settled {
                self.check_cluster(stored.restore()?)?;
            } else {
                self.tally.carried_forward += u64::from(stored.chains);
                if let Some(next) = self.next {
                    next.pass_on(earlier, range);
                }
            }
        }
        joins.into_clusters().try_for_each(|cluster| self.check_cluster(cluster))
    }

    fn check_cluster(&mut self, mut cluster: Group) -> Result<(), Error> {
        let found_before = self.register.found;
        self.tally.seen_before += cluster.merge_statements();
        if self.tally.options.complete {
            // No table holds an attestation, so the whole history need not.
            let kept_by_gateway =
                cluster.statements.iter_mut().filter(|kept| !matches!(kept.statement.body, ItemBody::Attestation(..)));
            kept_by_gateway.for_each(|kept| kept.seen.expect_in(self.tally.period));
        }
        self.check_events(&mut cluster);

        let transactions = transactions_of(&cluster);
        let with_events: BTreeSet<&PackedId> = cluster.events.iter().map(|event| &event.says.authorization).collect();
        transactions.iter().for_each(|transaction| self.check_transaction(transaction, &with_events));
        transactions.iter().for_each(|transaction| self.observer.transaction(transaction));
        check_reuse(&transactions, self.register);

        let Some(next) = self.next.as_mut().filter(|_| HAS_STATE) else { return Ok(()) };
        next.write(&StoredGroup::of(&cluster, self.register.found == found_before)?)
    }

    /// Leaves the events without copies, in order of authorization and position.
    fn check_events(&mut self, cluster: &mut Group) {
        let owners = owners_of_authorizations(cluster).into_iter();
        let mut owners: BTreeMap<PackedId, PackedId> = owners.map(|(id, owner)| (id.clone(), owner.clone())).collect();
        let mut by_authorization: BTreeMap<PackedId, Vec<Event>> = BTreeMap::new();
        for event in cluster.events.drain(..) {
            by_authorization.entry(event.says.authorization.clone()).or_default().push(event);
        }
        for (authorization, mut unchained) in by_authorization {
            self.tally.seen_before += merge_copies(&mut unchained);
            let mut chained = unchained.split_off(unchained.partition_point(|event| event.position == UNCHAINED));
            let about = About { transaction: owners.remove(&authorization), ..About::default() };
            check_unchained(&mut unchained, &about, self.tally, self.register);
            let chain = ChainFaults::new(ChainId::new(ChainKind::Authorization, &authorization), about.transaction);
            check_chain(chain, &mut chained, self.tally, self.register);
            cluster.events.extend(unchained.into_iter().chain(chained));
        }
    }

    fn check_transaction(&mut self, transaction: &Transaction<'_>, with_events: &BTreeSet<&PackedId>) {
        let records = transaction.records.iter().map(|record| record.seen);
        if records.chain(transaction.intents.iter().map(|intent| intent.seen)).any(|seen| seen.is_new()) {
            let ids = transaction.id().into_iter().chain(transaction.authorizations.iter().copied());
            ids.for_each(|id| self.register.note_arrival(id));
        }
        check_conflicts(transaction, self.register);
        self.check_anchors(transaction);
        for intent in &transaction.intents {
            let listed = check_status(transaction, intent, self.horizon, self.register);
            self.listed.extend(listed.map(|listed| (listed, intent.seen.place)));
        }
        let is_unjudged = Absences { transaction, horizon: self.horizon, register: self.register }.check(with_events);
        let is_uncompared = check_receipts(transaction, self.tally.options.complete, self.horizon, self.register);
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
            self.register.remark(Finding::new(Severity::Note, Code::NotChecked, "", message), [place]);
        }
    }

    fn check_anchors(&mut self, transaction: &Transaction<'_>) {
        for record in &transaction.records {
            let finding = record.facts.anchor.and_then(|number| self.anchor_findings.get(number as usize)?.clone());
            let Some(finding) = finding else { continue };
            if finding.severity != Severity::Note {
                let id = transaction
                    .fault_id("anchor")
                    .text(finding.code.as_str())
                    .digests([record.facts.identity])
                    .finish();
                let fault = Raised::new(id, transaction.about(record.time), Clearing::NotRaised);
                self.register.raise(fault.with(finding.severity, finding.code, finding.message, record.seen.place));
            } else if let Some(place) = record.seen.place {
                self.register.remark(finding, [place]);
            }
        }
    }
}
