//! What is left out on purpose, and the list of all that was not taken.

use std::sync::{Mutex, PoisonError};

use counterfoil::input::Damage;

/// Says whether to leave a member out, given its archive's name and its path in that.
pub type Exclusion = Box<dyn Fn(&str, &str) -> bool + Send + Sync>;

pub(crate) struct LeftOut {
    pub(crate) exclusion: Option<Exclusion>,
    max_names: usize,
    list: Mutex<List>,
}

#[derive(Default)]
struct List {
    names: Vec<String>,
    has_overflowed: bool,
}

impl LeftOut {
    pub(crate) fn new(exclusion: Option<Exclusion>, max_names: usize) -> Self {
        Self { exclusion, max_names, list: Mutex::default() }
    }

    /// The first name for which there is no room gives the finding that stands for all of them.
    pub(crate) fn add(&self, name: String) -> Result<(), Damage> {
        let mut list = self.list.lock().unwrap_or_else(PoisonError::into_inner);
        if list.names.len() < self.max_names {
            list.names.push(name);
        } else if !std::mem::replace(&mut list.has_overflowed, true) {
            let limit = self.max_names;
            return Err(Damage::past_limit(format!("more than {limit} files were skipped, which is too many to name")));
        }
        Ok(())
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner).names.clone()
    }
}
