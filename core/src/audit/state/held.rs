//! Which items a state holds.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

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
use crate::time::{self, Millis};
use crate::trust::witness::Witness;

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

    /// What it saw, to vouch for a key that leaked after it was saved.
    pub fn to_witness(&self) -> Result<Witness, Error> {
        if self.periods() == 0 {
            return Err(Error::InvalidOption("saved heads hold no items or times, so they cannot be a witness".into()));
        }
        let mut contents = HashSet::new();
        let newest = self.each_item(|content, _| _ = contents.insert(content))?;
        // A history that was exported says itself when it was last added to.
        let audited = self.audited_periods()?.into_iter().filter_map(|period| time::parse_millis(&period.audited_at));
        let newest = audited.chain(newest).max();
        Ok(Witness { contents: Arc::new(contents), newest: newest.unwrap_or(Millis::MIN), sha256: self.sha256() })
    }

    /// A time by which each item had been audited. Only a history records that.
    pub(crate) fn first_audited(&self) -> Result<HashMap<ShortDigest, Millis>, Error> {
        let (mut periods, mut latest) = (Vec::new(), Millis::MIN);
        for listed in self.audited_periods()? {
            // A clock that was set back must not date a period before an earlier one.
            latest = latest.max(time::millis_rounded_up(time::parse(&listed.audited_at).ok_or_else(malformed)?));
            periods.push((listed.period, latest));
        }
        let mut audited = HashMap::new();
        if !periods.is_empty() {
            // A period from before the history began has no time, and came before the first that has one.
            let listed_from = |period: Period| periods.get(periods.partition_point(|it| it.0 < period.get()));
            self.each_item(|content, period| audited.extend(listed_from(period).map(|&(_, time)| (content, time))))?;
        }
        Ok(audited)
    }

    /// Hands over the signed content of each item whose own signatures held, and the period that first saw it. Gives
    /// the latest of their times.
    fn each_item(&self, mut each: impl FnMut(ShortDigest, Period)) -> Result<Option<Millis>, Error> {
        let mut summary = Summary::of(self)?;
        let mut newest = summary.spans.newest();
        let state = StateUpdate::new(self, &mut summary, false);
        let mut held =
            |content, first_seen_in: Option<Period>| first_seen_in.into_iter().for_each(|period| each(content, period));
        for policy in summary.approvals.by_policy.values() {
            policy.approvals.iter().for_each(|approval| held(approval.content, approval.presence.first_seen_in));
            if let Some((_, hash)) = policy.saved_head {
                held(hash.short(), Some(Period::MIN));
            }
        }
        for group in state.read_groups(None::<std::iter::Empty<&JoinKey>>)? {
            let (_, group) = group?;
            let signed = group.items.iter().filter(|joined| !matches!(joined.item.body, ItemBody::InvalidRecord(_)));
            for joined in signed {
                held(joined.content, joined.presence.first_seen_in);
                newest = newest.max(joined.item.time);
            }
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
        Ok(newest)
    }
}
