//! The second step of an audit: sorts transactions' items and execution events into groups.

use std::collections::HashMap;

use crate::audit::transactions::group::{Event, Group, JoinKey, JoinedItem};
use crate::crypto::digest::ShortDigest;

/// Items as they were read. Each has room for the number of its group, so that they can be sorted in place.
#[derive(Default)]
pub(crate) struct Unjoined {
    items: Vec<(usize, JoinedItem)>,
    events: Vec<(usize, Event)>,
}

impl Unjoined {
    pub(crate) fn add_item(&mut self, item: JoinedItem) {
        self.items.push((0, item));
    }

    pub(crate) fn add_event(&mut self, event: Event) {
        self.events.push((0, event));
    }

    pub(super) fn join(mut self) -> Joins {
        let mut keys = KeySets::default();
        for (number, joined) in &mut self.items {
            *number = keys.join(JoinKey::of_item(&joined.item));
        }
        for (number, event) in &mut self.events {
            *number = keys.join(JoinKey::of_event(&event.facts));
        }
        Joins { unjoined: self, keys, stored_as: Vec::new() }
    }
}

pub(super) struct Joins {
    unjoined: Unjoined,
    keys: KeySets,
    stored_as: Vec<(usize, (u64, ShortDigest))>,
}

impl Joins {
    pub(super) fn keys(&self) -> impl Iterator<Item = &JoinKey> {
        self.keys.numbers.keys()
    }

    pub(super) fn has_any(&self, keys: &[JoinKey]) -> bool {
        keys.iter().any(|key| self.keys.numbers.contains_key(key))
    }

    /// Adds a group of an earlier period, which has these keys.
    pub(super) fn add_earlier(&mut self, keys: Vec<JoinKey>, group: Group) {
        let number = self.keys.join(keys);
        self.unjoined.items.extend(group.items.into_iter().map(|item| (number, item)));
        self.unjoined.events.extend(group.events.into_iter().map(|event| (number, event)));
        self.stored_as.extend(group.stored_as.into_iter().map(|stored| (number, stored)));
    }

    pub(super) fn into_groups(self) -> impl Iterator<Item = Group> {
        let Self { unjoined: Unjoined { mut items, mut events }, mut keys, mut stored_as } = self;
        keys.sort_by_group(&mut items);
        keys.sort_by_group(&mut events);
        keys.sort_by_group(&mut stored_as);
        std::iter::from_fn(move || {
            let number = items.last().map(|last| last.0).max(events.last().map(|last| last.0))?;
            Some(Group {
                items: take_last(&mut items, number),
                events: take_last(&mut events, number),
                stored_as: take_last(&mut stored_as, number),
            })
        })
    }
}

/// Takes the items of the last group. Their room is given back as the report and the state grow.
fn take_last<T>(items: &mut Vec<(usize, T)>, group: usize) -> Vec<T> {
    let start = items.iter().rposition(|&(number, _)| number != group).map_or(0, |before| before + 1);
    let taken = items.drain(start..).map(|(_, item)| item).collect();
    if items.len() < items.capacity() / 4 * 3 {
        items.shrink_to_fit();
    }
    taken
}

/// A union-find over keys. A group's number is that of its root.
#[derive(Default)]
struct KeySets {
    numbers: HashMap<JoinKey, usize>,
    parents: Vec<usize>,
}

impl KeySets {
    /// Puts these keys in one group, and gives a number in it.
    fn join(&mut self, keys: impl IntoIterator<Item = JoinKey>) -> usize {
        let mut joined = self.parents.len();
        self.parents.push(joined);
        for key in keys {
            let number = *self.numbers.entry(key).or_insert(joined);
            let other = self.root(number);
            let (root, child) = (joined.min(other), joined.max(other));
            self.parents[child] = root;
            joined = root;
        }
        joined
    }

    fn sort_by_group<T>(&mut self, numbered: &mut [(usize, T)]) {
        numbered.iter_mut().for_each(|(number, _)| *number = self.root(*number));
        numbered.sort_unstable_by_key(|&(number, _)| number);
    }

    fn root(&mut self, mut number: usize) -> usize {
        while self.parents[number] != number {
            self.parents[number] = self.parents[self.parents[number]];
            number = self.parents[number];
        }
        number
    }
}
