//! `counterfoil sample`: a folder of some transactions' evidence, to hand over without the rest.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use counterfoil::ledger::{Sample, SampledItem};
use counterfoil::{AuditReport, Draw};

use super::args::SelectionArgs;
use super::basis::{self, FileNames};
use super::{new_folder, workbook};
use crate::audit::session::{OtherFiles, Session};
use crate::audit::summary;
use crate::output::{self, Safe, counted};
use crate::saving::folder;

#[derive(clap::Args)]
pub struct Args {
    /// How many transactions to draw
    #[arg(long, value_name = "N", requires = "seed", required_unless_present = "id")]
    size: Option<usize>,
    /// Any text that the supplier of the evidence could not have known. The same seed gives the same draw
    #[arg(long, value_name = "TEXT", requires = "size")]
    seed: Option<String>,
    /// Take the transactions with these ids, and draw none
    #[arg(long, value_name = "ID", num_args = 1.., conflicts_with_all = ["size", "seed"])]
    id: Vec<String>,
    /// A new or empty folder, which gets evidence/, sample.xlsx and manifest.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let filter = args.selection.filter()?;
    let draw = match args.size.zip(args.seed.clone()) {
        Some((size, seed)) => Draw::Seeded { size, seed },
        None => Draw::Chosen(args.id.clone()),
    };
    let name = args.out.display();
    new_folder::require(&args.out)?;
    let files =
        OtherFiles { page: args.selection.html.as_deref(), handed_over: Some(&args.out), ..OtherFiles::default() };
    let mut session = Session::open(&args.selection.audit, files)?;
    ensure!(session.evidence.can_rewind(), "a sample reads its evidence twice, so save it to a file first");

    let ledger = session.ledger()?;
    let (audit, sample) = (ledger.audit(), ledger.select(&filter)?.sample(&draw)?);
    session.evidence.rewind();
    let items = sample.items(session.evidence.inputs())?;
    session.evidence.progress.finish_and_clear();
    let write = || write_folder(&args.out, &sample, &items, audit).with_context(|| format!("cannot write {name}"));
    folder::fill(&args.out, write)?;

    let mut out = output::for_people();
    summary::write_scope(&mut out, audit)?;
    let (taken, population) = (sample.transactions.len(), counted(sample.population, "transaction"));
    writeln!(out, "Wrote {taken} of {population} to {}, with {}.", Safe(name), counted(items.len(), "item"))?;
    output::write_paragraph(&mut out, &basis::remarks(audit, sample.blind_spots))?;
    out.flush()?;
    session.close(audit)
}

/// The manifest comes last, so that a folder which has one is whole.
fn write_folder(folder: &Path, sample: &Sample<'_>, items: &[SampledItem], audit: &AuditReport) -> anyhow::Result<()> {
    let evidence = folder.join("evidence");
    fs::create_dir_all(&evidence)?;
    let digits = sample.transactions.len().to_string().len();
    for items in items.chunk_by(|one, other| one.transaction == other.transaction) {
        // Numbered as in the manifest, since an id could be any text.
        let numbered = |position: usize| format!("{:0digits$}.jsonl", position + 1);
        let name = items[0].transaction.map_or_else(|| "policy-approvals.jsonl".to_owned(), numbered);
        fs::write(evidence.join(name), items.iter().flat_map(|item| [&item.json, "\n"]).collect::<String>())?;
    }
    let mut basis =
        vec![("Population", sample.population.to_string()), ("Its digest", sample.population_digest.clone())];
    basis.extend(sample.seed.clone().map(|seed| ("Seed", seed)));
    let names = FileNames::AllBut(sample.inputs_named_after_others());
    basis.extend(basis::of_selection(audit, &sample.filter, sample.blind_spots, names));
    workbook::save(&folder.join("sample.xlsx"), vec![("Sample", sample.rows.grid()?)], basis)?;
    output::write_file(&folder.join("manifest.json"), |mut file| output::write_json(&mut file, sample, true))
}
