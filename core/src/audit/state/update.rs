//! One period's use of a state: it reads what its input touches, and writes what it changes.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::audit::chains::entry::{ChainEntry, Predecessor, UNCHAINED};
use crate::audit::fault::FaultId;
use crate::audit::presence::{Period, Presence};
use crate::audit::state::caller_pages::{ReadPages, StoredCaller, decode_page, encode_page, page_of};
use crate::audit::state::groups::StoredGroup;
use crate::audit::state::keys::{Section, caller_key, group_in, id_in, index_entry, index_prefix, page_key};
use crate::audit::state::segments::State;
use crate::audit::state::summary::{Summary, Unsettled};
use crate::audit::state::table::{Changes, Entry};
use crate::audit::state::values::{decode, encode, malformed, unreadable};
use crate::audit::transactions::group::{Group, JoinKey};
use crate::crypto::digest::{Digest, ShortDigest};
use crate::error::Error;

type Entries<'a, T = Entry> = Box<dyn Iterator<Item = Result<T, Error>> + 'a>;

pub(crate) struct StateUpdate<'a> {
    earlier: &'a State,
    pub(crate) period: Period,
    was_unsettled: Unsettled,
    unsettled: Unsettled,
    groups: u64,
    /// `None` if no state is to be saved.
    changes: Option<Changes>,
}

impl<'a> StateUpdate<'a> {
    pub(crate) fn new(earlier: &'a State, summary: &mut Summary, saves: bool) -> Self {
        Self {
            earlier,
            period: Period::MIN.saturating_add(earlier.periods()),
            was_unsettled: std::mem::take(&mut summary.unsettled),
            unsettled: Unsettled::default(),
            groups: summary.groups,
            changes: saves.then(Changes::default),
        }
    }

    /// The entries that have these keys, or else all of their section.
    fn read(&self, section: Section, keys: Option<impl Iterator<Item = Vec<u8>>>) -> Result<Entries<'a>, Error> {
        Ok(match keys {
            Some(keys) => Box::new(self.earlier.find(keys)?.into_iter().map(Ok)),
            None => Box::new(self.earlier.all_in(section)),
        })
    }

    /// Each group with its join keys: every one, or the unsettled ones and those that may have one of `keys`.
    pub(crate) fn read_groups<'k, Keys: Iterator<Item = &'k JoinKey>>(
        &self,
        keys: Option<Keys>,
    ) -> Result<Entries<'a, (Vec<JoinKey>, Group)>, Error> {
        let index = keys.map(|keys| self.earlier.find(keys.map(index_prefix))).transpose()?;
        let numbers = index.map(|index| {
            index.into_keys().filter_map(|entry| group_in(&entry)).chain(self.was_unsettled.groups.clone())
        });
        let entries =
            self.read(Section::Groups, numbers.map(|numbers| numbers.map(|number| Section::Groups.numbered(number))))?;
        let was_absorbed = |entry: &Result<Entry, Error>| entry.as_ref().is_ok_and(|(_, value)| value.is_empty());
        Ok(Box::new(entries.filter(move |entry| !was_absorbed(entry)).map(|entry| {
            let (key, value) = entry?;
            let (keys, mut group) = decode::<StoredGroup>(&value)?.restore()?;
            group.stored_as.push((u64::from_be_bytes(id_in(&key).ok_or_else(malformed)?), Digest::of(value).short()));
            Ok((keys, group))
        })))
    }

    pub(crate) fn write_group(&mut self, group: &Group, is_settled: bool) -> Result<(), Error> {
        let Some(changes) = &mut self.changes else { return Ok(()) };
        let number = group.stored_as.iter().map(|&(number, _)| number).min().unwrap_or(self.groups);
        self.groups = self.groups.max(number.saturating_add(1));
        self.unsettled.groups.extend((!is_settled).then_some(number));

        let stored = StoredGroup::of(group, self.period);
        let value = encode(&stored)?;
        if matches!(group.stored_as[..], [(_, digest)] if digest == Digest::of(&value).short()) {
            return Ok(());
        }
        changes.put(&Section::Groups.numbered(number), &value);
        stored.keys.iter().for_each(|key| changes.put(&index_entry(key, number), &[]));
        for &(absorbed, _) in group.stored_as.iter().filter(|&&(other, _)| other != number) {
            changes.put(&Section::Groups.numbered(absorbed), &[]);
        }
        Ok(())
    }

    /// Adds to `chains` what their checks need, and the unsettled chains or `every_chain`.
    pub(crate) fn read_callers(
        &self,
        chains: &mut BTreeMap<String, Vec<ChainEntry>>,
        every_chain: bool,
        every_page: bool,
    ) -> Result<BTreeMap<String, ReadPages>, Error> {
        let callers = chains.keys().chain(&self.was_unsettled.callers).map(|caller| caller_key(caller));
        let mut wanted = Vec::new();
        for entry in self.read(Section::Callers, (!every_chain).then_some(callers))? {
            let stored: StoredCaller = decode(&entry?.1)?;
            let supplied = chains.get(&stored.caller).into_iter().flatten().map(|entry| entry.position);
            let lowest_supplied = if every_page { 0 } else { supplied.min().unwrap_or(u64::MAX) };
            wanted.push((stored.pages_needed(lowest_supplied).collect::<BTreeSet<_>>(), stored));
        }
        let keys = wanted.iter().flat_map(|(pages, stored)| pages.iter().map(|&page| page_key(&stored.caller, page)));
        let mut values = self.earlier.find(keys)?;

        let mut read = BTreeMap::new();
        for (needed, stored) in wanted {
            let (entries, mut digests) = (chains.entry(stored.caller.clone()).or_default(), BTreeMap::new());
            let mut follows_unread_page = false;
            for page in stored.pages() {
                if needed.contains(&page) {
                    let value = values.remove(&page_key(&stored.caller, page)).ok_or_else(malformed)?;
                    let mut in_page = decode_page(&value)?;
                    if let Some(first) = in_page.first_mut().filter(|_| follows_unread_page) {
                        first.predecessor = Predecessor::NotRead;
                    }
                    entries.append(&mut in_page);
                    digests.insert(page, Digest::of(value).short());
                }
                follows_unread_page = !needed.contains(&page);
            }
            read.insert(stored.caller.clone(), ReadPages { stored, digests });
        }
        Ok(read)
    }

    pub(crate) fn write_caller(
        &mut self,
        caller: &str,
        entries: &[ChainEntry],
        read: ReadPages,
        is_settled: bool,
    ) -> Result<(), Error> {
        let Some(changes) = &mut self.changes else { return Ok(()) };
        self.unsettled.callers.extend((!is_settled).then(|| caller.to_owned()));
        for in_page in entries.chunk_by(|one, other| page_of(one.position) == page_of(other.position)) {
            let (page, value) = (page_of(in_page[0].position), encode_page(in_page, self.period)?);
            if read.digests.get(&page) != Some(&Digest::of(&value).short()) {
                changes.put(&page_key(caller, page), &value);
            }
        }
        let stored = StoredCaller::of(caller, entries, &read);
        if stored != read.stored {
            changes.put(&caller_key(caller), &encode(&stored)?);
        }
        Ok(())
    }

    /// Adds to `events` the earlier copies of them, and the removed ones or `every_one`.
    pub(crate) fn read_unchained(&self, events: &mut Vec<ChainEntry>, every_one: bool) -> Result<(), Error> {
        let hashes =
            events.iter().map(|event| event.hash.short()).chain(self.was_unsettled.unchained_events.iter().copied());
        let keys = hashes.map(|hash| Section::UnchainedEvents.key(&hash.0));
        for entry in self.read(Section::UnchainedEvents, (!every_one).then_some(keys))? {
            let (key, value) = entry?;
            let hash = Digest::from_halves(ShortDigest(id_in(&key).ok_or_else(malformed)?), [0; 16]);
            let (first_seen_in, removed_in) = decode(&value)?;
            let presence = Presence { place: None, first_seen_in: Some(first_seen_in), removed_in };
            events.push(ChainEntry::new(UNCHAINED, hash, None, presence, ()));
        }
        Ok(())
    }

    pub(crate) fn write_unchained(&mut self, events: &[ChainEntry]) -> Result<(), Error> {
        let Some(changes) = &mut self.changes else { return Ok(()) };
        for ChainEntry { hash, presence, .. } in events {
            let hash = hash.short();
            self.unsettled.unchained_events.extend(presence.is_removed().then_some(hash));
            if presence.is_new() || presence.is_removed() != self.was_unsettled.unchained_events.contains(&hash) {
                let periods = (presence.first_seen_in.unwrap_or(self.period), presence.removed_in);
                changes.put(&Section::UnchainedEvents.key(&hash.0), &encode(&periods)?);
            }
        }
        Ok(())
    }

    /// Gives how many of them an earlier period had.
    pub(crate) fn add_person_approvals(&mut self, contents: &BTreeSet<ShortDigest>) -> Result<u64, Error> {
        let keys = || contents.iter().map(|content| Section::PersonApprovals.key(&content.0));
        let (known, period) = (self.earlier.find(keys())?, encode(&self.period)?);
        if let Some(changes) = &mut self.changes {
            keys().filter(|key| !known.contains_key(key)).for_each(|key| changes.put(&key, &period));
        }
        Ok(known.len() as u64)
    }

    /// Those of these warnings that an earlier period reported.
    pub(crate) fn reported_earlier(&self, warnings: impl Iterator<Item = FaultId>) -> Result<HashSet<FaultId>, Error> {
        let found = self.earlier.find(warnings.map(|id| Section::Warnings.key(&id.0.0)))?;
        Ok(found.keys().filter_map(|key| id_in(key)).map(|id| FaultId(ShortDigest(id))).collect())
    }

    /// The next state, if one is to be saved.
    pub(crate) fn finish(self, summary: Summary, new_warnings: &[FaultId]) -> Result<Option<State>, Error> {
        let periods = self.period.get();
        self.finish_as(periods, summary, new_warnings)
    }

    /// The same, for a state that sums up so many periods.
    pub(super) fn finish_as(
        self,
        periods: u32,
        summary: Summary,
        new_warnings: &[FaultId],
    ) -> Result<Option<State>, Error> {
        let Some(mut changes) = self.changes else { return Ok(None) };
        new_warnings.iter().for_each(|id| changes.put(&Section::Warnings.key(&id.0.0), &[]));
        let summary = Summary { groups: self.groups, unsettled: self.unsettled, ..summary };
        changes.put(&Section::Summary.key(&[]), &summary.encode(self.period)?);
        changes
            .into_segment(periods)
            .and_then(|segment| self.earlier.followed_by(segment))
            .map(Some)
            .map_err(unreadable)
    }
}
