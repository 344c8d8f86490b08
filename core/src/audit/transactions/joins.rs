//! Sorts statements and execution events into clusters.

use std::collections::HashMap;

use crate::audit::transactions::group::{Event, Group, JoinKey, JoinedItem};

/// Items as they were read. Each has room for the number of its cluster, so that they can be sorted in place.
#[derive(Default)]
pub(crate) struct Unjoined {
    statements: Vec<(usize, JoinedItem)>,
    events: Vec<(usize, Event)>,
}

impl Unjoined {
    pub(crate) fn add_statement(&mut self, statement: JoinedItem) {
        self.statements.push((0, statement));
    }

    pub(crate) fn add_event(&mut self, event: Event) {
        self.events.push((0, event));
    }

    pub(super) fn join(mut self) -> Joins {
        let mut ties = KeySets::default();
        for (number, kept) in &mut self.statements {
            *number = ties.join(JoinKey::of_statement(&kept.statement));
        }
        for (number, event) in &mut self.events {
            *number = ties.join(JoinKey::of_event(&event.says));
        }
        Joins { items: self, ties }
    }
}

pub(super) struct Joins {
    items: Unjoined,
    ties: KeySets,
}

impl Joins {
    pub(super) fn has_any(&self, ties: &[JoinKey]) -> bool {
        ties.iter().any(|tie| self.ties.numbers.contains_key(tie))
    }

    /// Adds a cluster of an earlier period, which has these ties.
    pub(super) fn add_earlier(&mut self, ties: Vec<JoinKey>, cluster: Group) {
        let number = self.ties.join(ties);
        self.items.statements.extend(cluster.statements.into_iter().map(|statement| (number, statement)));
        self.items.events.extend(cluster.events.into_iter().map(|event| (number, event)));
    }

    pub(super) fn into_clusters(self) -> impl Iterator<Item = Group> {
        let Self { items: Unjoined { mut statements, mut events }, mut ties } = self;
        statements.iter_mut().for_each(|(number, _)| *number = ties.root(*number));
        events.iter_mut().for_each(|(number, _)| *number = ties.root(*number));
        statements.sort_unstable_by_key(|&(number, _)| number);
        events.sort_unstable_by_key(|&(number, _)| number);
        std::iter::from_fn(move || {
            let number = statements.last().map(|last| last.0).max(events.last().map(|last| last.0))?;
            Some(Group { statements: take_last(&mut statements, number), events: take_last(&mut events, number) })
        })
    }
}

/// Takes the items of the last cluster. Their room is given back as the report and the state grow.
fn take_last<T>(items: &mut Vec<(usize, T)>, cluster: usize) -> Vec<T> {
    let start = items.iter().rposition(|&(number, _)| number != cluster).map_or(0, |before| before + 1);
    let taken = items.drain(start..).map(|(_, item)| item).collect();
    if items.len() < items.capacity() / 4 * 3 {
        items.shrink_to_fit();
    }
    taken
}

/// A union-find over ties. A cluster's number is that of its root.
#[derive(Default)]
struct KeySets {
    numbers: HashMap<JoinKey, usize>,
    parents: Vec<usize>,
}

impl KeySets {
    /// Puts these ties in one cluster, and gives a number in it.
    fn join(&mut self, ties: impl IntoIterator<Item = JoinKey>) -> usize {
        let mut joined = self.parents.len();
        self.parents.push(joined);
        for tie in ties {
            let number = *self.numbers.entry(tie).or_insert(joined);
            let other = self.root(number);
            let (root, child) = (joined.min(other), joined.max(other));
            self.parents[child] = root;
            joined = root;
        }
        joined
    }

    fn root(&mut self, mut number: usize) -> usize {
        while self.parents[number] != number {
            self.parents[number] = self.parents[self.parents[number]];
            number = self.parents[number];
        }
        number
    }
}
