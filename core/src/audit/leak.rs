//! The witnesses that only an audit has, which are its history and the stamped copies of an item, and the count of all.

use std::collections::{HashMap, HashSet};

use crate::audit::read_item::{Extract, ReadItem};
use crate::audit::report::Leak;
use crate::audit::state::segments::State;
use crate::crypto::digest::ShortDigest;
use crate::error::Error;
use crate::examine::witnessing::note;
use crate::kinds::facts::Facts;
use crate::report::Exposure;
use crate::time::Millis;

const BY_HISTORY: &str = "its key may have leaked, but the history saw it in a period that was audited before that.";
const BY_COPY: &str = "its key may have leaked, but a timestamp shows that a copy of it existed before that.";

/// Every item passes through it, and an unwitnessed one is held back, since a stamped copy may still come.
pub(crate) struct Witnessing<'a> {
    history: &'a State,
    /// When each of its items was first audited. That takes reading it all, so it waits for an item that needs it.
    audited: Option<Result<HashMap<ShortDigest, Millis>, Error>>,
    /// The time by which each stamped item existed.
    stamped: HashMap<ShortDigest, Millis>,
    held_back: Vec<(ReadItem, Option<Extract>)>,
    counted: HashSet<ShortDigest>,
    counts: Leak,
}

impl<'a> Witnessing<'a> {
    pub(crate) fn new(history: &'a State) -> Self {
        let (stamped, held_back, counted, counts) = Default::default();
        Self { history, audited: None, stamped, held_back, counted, counts }
    }

    /// Gives the item as it stands, unless it is held back.
    pub(crate) fn take(&mut self, item: ReadItem, extract: Option<Extract>) -> Option<(ReadItem, Option<Extract>)> {
        let item = match item.exposure {
            None => item,
            Some(Exposure::Witnessed { stamped, .. }) => {
                if let Some((content, time)) = item.stated_content.zip(stamped) {
                    self.stamped.entry(content).and_modify(|earliest| *earliest = time.min(*earliest)).or_insert(time);
                }
                self.counts.witnessed += self.one_unless_counted(&item);
                item
            }
            Some(Exposure::Unwitnessed { leak, .. }) if self.was_audited_before(&item, leak) => {
                self.as_witnessed(item, BY_HISTORY)
            }
            Some(Exposure::Unwitnessed { .. }) => {
                self.held_back.push((item, extract));
                return None;
            }
        };
        Some((item, extract))
    }

    /// Hands over the items that were held back.
    pub(crate) fn finish(mut self, mut each: impl FnMut(ReadItem, Option<Extract>)) -> Result<Leak, Error> {
        self.audited.take().transpose()?;
        for (item, extract) in std::mem::take(&mut self.held_back) {
            let Some(Exposure::Unwitnessed { leak, .. }) = item.exposure else { continue };
            if item.stated_content.and_then(|content| self.stamped.get(&content)).is_some_and(|&time| time <= leak) {
                each(self.as_witnessed(item, BY_COPY), extract);
                continue;
            }
            let count = self.one_unless_counted(&item);
            match item.facts.as_ref().and_then(Facts::time) {
                Some(time) if time >= leak => self.counts.signed_after += count,
                _ => self.counts.unwitnessed_before += count,
            }
            each(item, extract);
        }
        Ok(self.counts)
    }

    fn was_audited_before(&mut self, item: &ReadItem, leak: Millis) -> bool {
        let audited = self.audited.get_or_insert_with(|| self.history.first_audited()).as_ref().ok();
        item.stated_content.and_then(|content| audited?.get(&content)).is_some_and(|&time| time <= leak)
    }

    fn as_witnessed(&mut self, item: ReadItem, how: &str) -> ReadItem {
        self.counts.witnessed += self.one_unless_counted(&item);
        let Some(Exposure::Unwitnessed { mut if_witnessed, .. }) = item.exposure else { return item };
        if_witnessed.findings.push(note(how));
        ReadItem { place: item.place, ..*if_witnessed }
    }

    /// Copies count once.
    fn one_unless_counted(&mut self, item: &ReadItem) -> u64 {
        u64::from(item.stated_content.is_none_or(|content| self.counted.insert(content)))
    }
}
