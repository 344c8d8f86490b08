//! The files that `--heads` and `--save-heads` name.

use std::path::Path;

use anyhow::Context;
use counterfoil::Heads;

use crate::destinations::Destination;
use crate::{files, output};

pub fn read_heads(path: &Path, max_bytes: usize) -> anyhow::Result<Heads> {
    Heads::parse(files::read_at_most(path, max_bytes)?).with_context(|| path.display().to_string())
}

/// Where heads are to be saved.
pub struct HeadsFile<'a> {
    path: &'a Path,
    /// The heads that it holds now.
    saved: Option<Heads>,
}

impl<'a> HeadsFile<'a> {
    pub fn at(path: &'a Path, max_bytes: usize) -> anyhow::Result<Self> {
        // As an output, `-` is a file like any other.
        let file = if path == "-" { Path::new("./-") } else { path };
        let saved = if file.is_file() { Heads::parse(files::read_at_most(file, max_bytes)?).ok() } else { None };
        Ok(Self { path: file, saved })
    }

    pub fn destination(&self) -> Destination<'a> {
        Destination { flag: "--save-heads", path: self.path, holds_earlier_output: self.saved.is_some() }
    }

    /// An audit that did not pass has no `heads`.
    pub fn save(&self, heads: Option<&Heads>) -> anyhow::Result<()> {
        let name = self.path.display();
        let Some(heads) = heads else {
            output::complain(format_args!("the audit did not pass, so {name} was not written"));
            return Ok(());
        };
        if let Some(saved) = &self.saved {
            let remedy = || format!("{name} was not written. Audit with --heads {name}, or save to another file");
            heads.require_no_rollback(saved).with_context(remedy)?;
        }
        output::write_file(self.path, |file| file.write_all(heads.to_json().as_bytes()))
    }
}
