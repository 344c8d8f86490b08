//! How the ledger follows an audit, so that both rest on the same joins.

use crate::audit::fault::FaultId;
use crate::audit::found_fault::CarriedFault;
use crate::audit::inputs::InputList;
use crate::audit::read_item::{Extract, ReadItem};
use crate::audit::transactions::entry::Transaction;
use crate::audit::transactions::group::JoinKey;
use crate::finding::Verdict;

/// An audit alone has the observer `()`.
pub(crate) trait Observer {
    /// Each item, in the order read.
    fn item(&mut self, _item: &ReadItem, _extract: Option<Extract>) {}
    /// Each transaction that is checked, once every item has been read.
    fn transaction(&mut self, _transaction: &Transaction<'_>) {}
    /// Once every item has been read: whether a supplied policy that has no approval is a fault.
    fn expects_policy_approvals(&self) -> bool {
        true
    }
    fn finish(&mut self, _touches: Vec<Touch>, _inputs: &InputList) {}
}

impl Observer for () {}

/// A fault, and a transaction that it bears on.
pub(crate) struct Touch {
    pub(crate) key: JoinKey,
    pub(crate) fault: FaultId,
    /// What the fault makes of that transaction, whether or not it is accepted.
    pub(crate) verdict: Verdict,
}

impl Touch {
    pub(crate) fn all_of(
        id: FaultId,
        fault: &CarriedFault,
        others: Vec<JoinKey>,
    ) -> impl Iterator<Item = Self> + use<> {
        let verdict = if fault.is_error() { fault.finding.code.verdict() } else { Verdict::Valid };
        fault.about.join_key().into_iter().chain(others).map(move |key| Self { key, fault: id, verdict })
    }
}
