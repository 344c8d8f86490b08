//! One transaction as a ledger keeps it: packed, since there may be millions.

use crate::audit::fault::Fault;
use crate::audit::presence::Place;
use crate::audit::read_item::Extract;
use crate::audit::transactions::group::JoinKey;
use crate::crypto::digest::ShortDigest;
use crate::finding::Verdict;
use crate::json::verbatim::JsonText;
use crate::kinds::account::{Account, Approvals};
use crate::kinds::facts::Stage;
use crate::kinds::intent_state::Resolution;
use crate::kinds::packed_id::PackedId;
use crate::ledger::row::{Outcome, PolicyVersion, TransactionRow};
use crate::time::{self, Millis};

/// The role that an item plays in its transaction. Within one instant, they happen in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    PersonApproval,
    Refusal,
    Authorization,
    Intent,
    Release,
    Event(Stage),
    Record,
    Receipt,
}

/// An item of the input whose own signatures hold.
#[derive(Clone, Copy)]
pub(super) struct SignedItem {
    pub(super) role: Role,
    pub(super) time: Option<Millis>,
    pub(super) content: ShortDigest,
    pub(super) place: Place,
    /// False of a Trust Record that fails on something inside it, such as an approval or a receipt.
    pub(super) is_valid: bool,
}

pub(super) struct LedgerEntry {
    pub(super) id: Option<PackedId>,
    /// Those that it used come first.
    pub(super) authorizations: Box<[PackedId]>,
    pub(super) time: Option<Millis>,
    pub(super) outcome: Outcome,
    /// Unsigned.
    pub(super) resolution: Option<Resolution>,
    pub(super) seen_before: bool,
    /// Only a state knows of its Trust Record.
    pub(super) was_recorded_earlier: bool,
    /// An item that is not valid claims to be its Trust Record.
    pub(super) has_claimed_record: bool,
    pub(super) verdict: Verdict,
    /// Positions among the audit's faults.
    pub(super) faults: Vec<usize>,
    /// In order of time.
    pub(super) items: Box<[SignedItem]>,
    pub(super) packed_account: Extract,
}

pub(super) fn pack(account: &Account) -> Extract {
    postcard::to_allocvec(account).unwrap_or_default().into()
}

pub(super) fn unpack(extract: &[u8]) -> Account {
    postcard::from_bytes(extract).unwrap_or_default()
}

impl LedgerEntry {
    /// A transaction that only items which are not valid name.
    pub(super) fn claimed(id: Option<PackedId>) -> Self {
        Self {
            id,
            authorizations: Box::default(),
            time: None,
            outcome: Outcome::Unknown,
            resolution: None,
            seen_before: false,
            was_recorded_earlier: false,
            has_claimed_record: false,
            verdict: Verdict::Unverifiable,
            faults: Vec::new(),
            items: Box::default(),
            packed_account: pack(&Account::default()),
        }
    }

    /// Its id, or else its authorization's.
    pub(super) fn name(&self) -> String {
        self.id.as_ref().or(self.authorizations.first()).map(PackedId::to_string).unwrap_or_default()
    }

    pub(super) fn join_keys(&self) -> impl Iterator<Item = JoinKey> {
        let authorizations = self.authorizations.iter().cloned().map(JoinKey::Authorization);
        self.id.clone().map(JoinKey::Transaction).into_iter().chain(authorizations)
    }

    pub(super) fn account(&self) -> Account {
        unpack(&self.packed_account)
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.items.iter().any(|item| item.role == role)
    }

    /// No approval in such a record counts, since the fault may lie in that very approval.
    pub(super) fn has_faulty_record(&self) -> bool {
        self.items.iter().any(|item| !item.is_valid)
    }

    /// Its Trust Record fails on something inside it, or is only claimed by an item that is not valid.
    pub(super) fn has_invalid_record(&self) -> bool {
        self.has_faulty_record() || self.has_claimed_record && !self.has(Role::Record)
    }

    pub(super) fn has_conflicting_records(&self) -> bool {
        self.items.iter().filter(|item| item.role == Role::Record).count() > 1
    }

    /// It was refused, and nothing says that the gateway went on to act.
    pub(super) fn was_only_refused(&self) -> bool {
        let acts =
            [Role::Intent, Role::Release, Role::Event(Stage::Began), Role::Event(Stage::Completed), Role::Receipt];
        let may_have_acted =
            self.has_conflicting_records() || self.has_invalid_record() || acts.into_iter().any(|it| self.has(it));
        self.outcome == Outcome::Refused && !may_have_acted
    }

    /// It failed, and no other Trust Record says otherwise.
    pub(super) fn has_only_failed(&self) -> bool {
        self.outcome == Outcome::Failed && !self.has_conflicting_records()
    }

    /// Of a row that no Trust Record describes: the log says that it ran, or a record that may say so is not valid.
    pub(super) fn may_have_completed(&self) -> bool {
        self.outcome == Outcome::Unrecorded || self.has_claimed_record
    }

    pub(super) fn row<F>(&self, faults: &[Fault], describe: impl Fn(&Fault) -> F) -> TransactionRow<F> {
        let account = self.account();
        let approvals = if self.has_faulty_record() { Approvals::default() } else { account.approvals };
        let has_content = !self.items.is_empty();
        TransactionRow {
            business_transaction_id: self.id.as_ref().map(PackedId::to_string),
            time: self.time.and_then(time::spell_millis),
            caller: account.caller,
            action: account.action,
            target: account.target,
            parameters: account.parameters.map(JsonText),
            policy: account.policy_name.map(|name| PolicyVersion { name, version: account.policy_version }),
            reason: account.reason,
            reperformed: account.reperformed,
            outcome: self.outcome,
            outcome_unsigned: self.outcome.is_unsigned(),
            approved_by: approvals.by(),
            approval_checked: approvals.are_verified(),
            response: account.response.map(JsonText),
            authorization_id: self.authorizations.first().filter(|_| has_content).map(PackedId::to_string),
            seen_before: self.seen_before,
            verdict: self.verdict,
            faults: self.faults.iter().map(|&position| describe(&faults[position])).collect(),
        }
    }
}
