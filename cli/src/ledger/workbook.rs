//! Saving an answer as a workbook.

use std::path::Path;

use anyhow::Context;
use counterfoil::ledger::Grid;
use counterfoil_presentation::basis::Basis;
use counterfoil_presentation::workbook::build;

use crate::destinations::Destination;
use crate::output;
use crate::saving::whole::with_panics_as_errors;

pub fn destination(path: &Path) -> Destination<'_> {
    Destination::new("--xlsx", path)
}

pub fn save(path: &Path, grids: Vec<(&str, Grid<'_>)>, basis: Basis) -> anyhow::Result<()> {
    let bytes =
        with_panics_as_errors(|| build(grids, basis)).with_context(|| format!("cannot write {}", path.display()))?;
    output::write_file(path, |file| file.write_all(&bytes))
}
