//! The files that `--heads` and `--save-heads` name.

use std::path::Path;

use anyhow::{Context, ensure};
use counterfoil::{AuditReport, Heads};

use crate::destinations::Destination;
use crate::saving::kept::{Kept, Update};
use crate::{files, output};

const REPLACEABLE: &[Kept] = &[Kept::Heads];

pub fn read_heads(path: &Path, max_bytes: usize) -> anyhow::Result<Heads> {
    Heads::parse(files::read_at_most(path, max_bytes)?).with_context(|| path.display().to_string())
}

/// Where heads are to be saved.
pub struct HeadsFile<'a> {
    path: &'a Path,
    max_bytes: usize,
}

impl<'a> HeadsFile<'a> {
    pub fn at(path: &'a Path, max_bytes: usize) -> Self {
        output::will_save(path);
        Self { path: files::as_output(path), max_bytes }
    }

    pub fn destination(&self) -> Destination<'a> {
        Destination::kept("--save-heads", self.path, REPLACEABLE)
    }

    pub fn save(&self, report: &AuditReport) -> anyhow::Result<()> {
        let name = self.path.display();
        let Some(heads) = report.heads.as_ref().filter(|_| report.counts.valid > 0) else {
            let cause = if report.valid { "nothing was valid" } else { "the audit did not pass" };
            output::complain(format_args!("{cause}, so {name} was not written"));
            return Ok(());
        };
        let json = heads.to_json();
        let size = json.len();
        ensure!(
            size <= self.max_bytes,
            "{name} was not written, since its {size} bytes could not be read back. Raise --max-heads-bytes"
        );
        let update = Update::begin(self.path, REPLACEABLE)?;
        if Kept::in_file(self.path)?.is_some() {
            let remedy = || format!("{name} was not written. Audit with --heads {name}, or save to another file");
            heads.require_no_rollback(&read_heads(self.path, self.max_bytes)?).with_context(remedy)?;
        }
        update.finish(|file| file.write_all(json.as_bytes()))
    }
}
