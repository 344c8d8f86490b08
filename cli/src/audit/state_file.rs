//! The files that `--state` and `--save-state` name.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use counterfoil::State;

use crate::destinations::Destination;
use crate::file_id::FileId;
use crate::{files, output};

pub fn read_state(path: &Path, max_bytes: usize) -> anyhow::Result<State> {
    State::parse(files::read_at_most(path, max_bytes)?).with_context(|| path.display().to_string())
}

/// Where a state is to be saved.
pub struct StateFile<'a> {
    path: &'a Path,
    holds_state: bool,
}

impl<'a> StateFile<'a> {
    /// Refuses to replace a state by one that would know fewer periods, as when `--state` is forgotten.
    pub fn at(path: &'a Path, previous: Option<(&Path, &State)>) -> anyhow::Result<Self> {
        let saved_periods = periods_in(path);
        let new_periods = previous.map_or(0, |(_, state)| state.periods()).saturating_add(1);
        let name = path.display();
        ensure!(
            saved_periods <= Some(new_periods),
            "{name} sums up more periods than the new state would. Audit with --state {name}, or save to another file"
        );
        // Saved heads may be replaced by the state that continues them.
        let is_previous =
            previous.is_some_and(|(read, _)| FileId::of(read).is_some_and(|id| FileId::of(path) == Some(id)));
        Ok(Self { path, holds_state: saved_periods.is_some() || is_previous })
    }

    pub fn destination(&self) -> Destination<'a> {
        Destination { flag: "--save-state", path: self.path, holds_earlier_output: self.holds_state }
    }

    pub fn save(&self, state: &State) -> anyhow::Result<()> {
        output::write_file(self.path, |file| state.write_to(file))
    }
}

fn periods_in(path: &Path) -> Option<u32> {
    // Opening a pipe would wait for its writer.
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let mut start = Vec::new();
    file.take(State::START_BYTES as u64).read_to_end(&mut start).ok()?;
    State::periods_in(&start)
}
