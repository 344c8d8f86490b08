//! The files that `--state` and `--save-state` name.

use std::path::Path;

use anyhow::{Context, ensure};
use counterfoil::{AuditReport, State};

use crate::destinations::Destination;
use crate::saving::kept::{Kept, Update};
use crate::{files, output};

/// Saved heads give way to the state that continues them.
const REPLACEABLE: &[Kept] = &[Kept::State, Kept::Heads];

pub fn read_state(path: &Path, max_bytes: usize) -> anyhow::Result<State> {
    State::parse(files::read_at_most(path, max_bytes)?).with_context(|| path.display().to_string())
}

/// Where a state is to be saved.
pub struct StateFile<'a> {
    path: &'a Path,
    max_bytes: usize,
}

impl<'a> StateFile<'a> {
    pub fn at(path: &'a Path, max_bytes: usize) -> Self {
        output::will_save(path);
        Self { path: files::as_output(path), max_bytes }
    }

    pub fn destination(&self) -> Destination<'a> {
        Destination::kept("--save-state", self.path, REPLACEABLE)
    }

    pub fn save(&self, report: &AuditReport) -> anyhow::Result<()> {
        let Some(state) = &report.state else {
            output::complain(format_args!("nothing was valid, so {} was not written", self.path.display()));
            return Ok(());
        };
        self.write(state)
    }

    pub fn write(&self, state: &State) -> anyhow::Result<()> {
        let (name, size) = (self.path.display(), state.size());
        ensure!(
            size <= self.max_bytes,
            "{name} was not written, since its {size} bytes could not be read back. Raise --max-state-bytes"
        );
        let update = Update::begin(self.path, REPLACEABLE)?;
        // Read only now, since another audit may have saved it while this one ran.
        if Kept::in_file(self.path)?.is_some() {
            let existing = read_state(self.path, self.max_bytes).with_context(|| format!("{name} was not written"))?;
            ensure!(
                state.may_replace(&existing),
                "{name} was not written, since it holds what the new state lacks. Audit with --state {name}, or save \
                 to another file"
            );
        }
        update.finish(|file| state.write_to(file))
    }
}
