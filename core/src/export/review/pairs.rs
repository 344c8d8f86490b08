//! Pairs the events that open something with the later ones that close it.

use std::collections::{HashMap, VecDeque};

use crate::json::value::Value;

/// Events are given by their index in the timeline.
#[derive(Default)]
pub(super) struct Pairs {
    /// By the id's canonical text, oldest first. An id stays once it has been met.
    open: HashMap<String, VecDeque<usize>>,
    /// Openings without an id, which nothing can close.
    nameless: Vec<usize>,
}

impl Pairs {
    pub(super) fn open(&mut self, id: Option<Value<'_>>, index: usize) {
        match id {
            Some(id) => self.open.entry(id.to_text()).or_default().push_back(index),
            None => self.nameless.push(index),
        }
    }

    /// The opening that this closes. Each is closed once, so a repeated id hides nothing.
    pub(super) fn close(&mut self, id: Option<Value<'_>>) -> Option<usize> {
        // An id counts as met even if nothing opened it.
        let openings = self.open.entry(id?.to_text()).or_default();
        openings.pop_front()
    }

    /// Whether an opening or a closing had this id.
    pub(super) fn has_met(&self, id: Value<'_>) -> bool {
        self.open.contains_key(&id.to_text())
    }

    /// Lets the newest opening with this id stay open.
    pub(super) fn excuse(&mut self, id: Value<'_>) {
        if let Some(openings) = self.open.get_mut(&id.to_text()) {
            openings.pop_back();
        }
    }

    pub(super) fn unclosed(self) -> impl Iterator<Item = usize> {
        self.open.into_values().flatten().chain(self.nameless)
    }
}
