//! Which items a state holds.

use std::collections::{BTreeMap, HashSet};

use crate::audit::found_fault::Clearing;
use crate::audit::presence::Period;
use crate::audit::state::keys::{Section, id_in};
use crate::audit::state::segments::State;
use crate::audit::state::summary::Summary;
use crate::audit::state::update::StateUpdate;
use crate::audit::state::values::{decode, malformed};
use crate::audit::transactions::group::JoinKey;
use crate::code::Code;
use crate::crypto::digest::ShortDigest;
use crate::error::Error;
use crate::finding::Verdict;
use crate::kinds::facts::ItemBody;

impl State {
    /// Whether saving this state over `existing` loses nothing: it is its successor, or holds all that it held.
    pub fn may_replace(&self, existing: &Self) -> bool {
        self.previous == Some(existing.digest) || self == existing || self.holds_all_of(existing).unwrap_or(false)
    }

    /// Every item, and every fault that shows an alteration. One that only lacked evidence or a key is no loss.
    fn holds_all_of(&self, other: &Self) -> Result<bool, Error> {
        let faults = Summary::of(self)?.faults;
        let keeps_faults = Summary::of(other)?.faults.iter().all(|(id, fault)| {
            let is_absence = matches!(fault.clearing, Clearing::NotFoundAgain | Clearing::EvidenceArrives);
            let was_removal = fault.finding.code == Code::EvidenceRemoved;
            faults.contains_key(id)
                || is_absence && !was_removal
                || fault.finding.code.verdict() == Verdict::Unverifiable
        });
        let mut lacking = HashSet::new();
        other.each_item(|content, _| _ = lacking.insert(content))?;
        self.each_item(|content, _| _ = lacking.remove(&content))?;
        Ok(keeps_faults && lacking.is_empty())
    }

    /// The signed content of each item whose own signatures held, and the period that first saw it.
    pub(crate) fn each_item(&self, mut each: impl FnMut(ShortDigest, Period)) -> Result<(), Error> {
        let mut summary = Summary::of(self)?;
        let state = StateUpdate::new(self, &mut summary, false);
        let mut held =
            |content, first_seen_in: Option<Period>| first_seen_in.into_iter().for_each(|period| each(content, period));
        for policy in summary.approvals.by_policy.values() {
            policy.approvals.iter().for_each(|approval| held(approval.content, approval.presence.first_seen_in));
            held(
                policy.saved_head.map(|(_, hash)| hash.short()).unwrap_or_default(),
                policy.saved_head.map(|_| Period::MIN),
            );
        }
        for group in state.read_groups(None::<std::iter::Empty<&JoinKey>>)? {
            let (_, group) = group?;
            let signed = group.items.iter().filter(|joined| !matches!(joined.item.body, ItemBody::InvalidRecord(_)));
            signed.for_each(|joined| held(joined.content, joined.presence.first_seen_in));
            group.events.iter().for_each(|event| held(event.hash.short(), event.presence.first_seen_in));
        }
        let (mut chains, mut unchained) = (BTreeMap::new(), Vec::new());
        state.read_callers(&mut chains, true, true)?;
        state.read_unchained(&mut unchained, true)?;
        chains
            .values()
            .flatten()
            .chain(&unchained)
            .for_each(|event| held(event.hash.short(), event.presence.first_seen_in));
        for entry in self.all_in(Section::PersonApprovals) {
            let (key, period) = entry?;
            held(ShortDigest(id_in(&key).ok_or_else(malformed)?), Some(decode(&period)?));
        }
        Ok(())
    }
}
