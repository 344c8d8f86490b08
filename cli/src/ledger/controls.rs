//! `counterfoil controls`: every row against what the business promised.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use counterfoil::ledger::{BlindSpots, ControlEntry, ControlResult, ControlsReport};
use counterfoil::{Controls, Verdict};
use counterfoil_presentation::controls as wording;
use counterfoil_presentation::workpaper::Workpaper;

use super::args::PeriodArgs;
use super::{basis, new_folder, workbook};
use crate::audit::args::AuditFlags;
use crate::audit::session::{OtherFiles, Session};
use crate::audit::summary;
use crate::output::{self, BOLD, Safe};
use crate::saving::folder;
use crate::{files, table};

const MAX_ENTRIES_PRINTED: usize = 20;
const MAX_TRANSACTIONS_PRINTED: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// The controls, in TOML
    #[arg(long, value_name = "FILE")]
    controls: PathBuf,
    #[command(flatten)]
    period: PeriodArgs,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// A new or empty folder, which gets workpaper.html and workpaper.xlsx, for a reviewer to sign off
    #[arg(long, value_name = "DIR")]
    workpaper: Option<PathBuf>,
    #[command(flatten)]
    audit: AuditFlags,
}

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let period = args.period.filter(&[])?;
    let file = files::read_at_most(&args.controls, Controls::MAX_BYTES)?;
    let controls = Controls::parse(&file).with_context(|| args.controls.display().to_string())?;
    args.workpaper.as_deref().map(new_folder::require).transpose()?;
    let session = Session::open(
        &args.audit,
        OtherFiles { inputs: std::slice::from_ref(&args.controls), ..OtherFiles::default() },
    )?;
    let ledger = session.ledger()?;
    let report = ledger.controls(&controls, period.since.as_deref(), period.until.as_deref())?;
    if let Some(folder) = &args.workpaper {
        let (name, command) = (args.controls.to_string_lossy(), command_line());
        let (ledger, controls, report, period) = (&ledger, &controls, &report, &period);
        save(&Workpaper { ledger, controls, report, period, file: (&name, &file), command: &command }, folder)?;
    }
    let remarks = [basis::remarks(ledger.audit(), BlindSpots::default()), report.remarks.clone()].concat();
    if args.json {
        let mut out = output::for_programs();
        output::write_json(&mut out, &report, true)?;
        out.flush()?;
        remarks.iter().for_each(output::complain);
    } else {
        let mut out = output::for_people();
        writeln!(out, "{BOLD}{}{BOLD:#}  {}", headline(&report), wording::overall(&report))?;
        write!(out, "The audit: ")?;
        summary::write_scope(&mut out, ledger.audit())?;
        write_results(&mut out, &report)?;
        output::write_paragraph(&mut out, &remarks)?;
        writeln!(out, "\nResult digest: {}", report.result_digest)?;
        args.workpaper
            .iter()
            .try_for_each(|folder| writeln!(out, "Wrote the workpaper to {}.", Safe(folder.display())))?;
        out.flush()?;
    }
    Ok(session.close(ledger.audit())? && report.held)
}

fn command_line() -> String {
    let arguments: Vec<String> = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    // No argument can hold the zero byte, which is all that cannot be quoted.
    format!("counterfoil {}", shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default())
}

fn save(workpaper: &Workpaper<'_>, dir: &Path) -> anyhow::Result<()> {
    folder::fill(dir, || {
        output::write_file(&dir.join("workpaper.html"), |file| workpaper.write_page(file))?;
        workbook::save(&dir.join("workpaper.xlsx"), workpaper.sheets(), workpaper.basis())
    })
}

fn headline(report: &ControlsReport) -> &'static str {
    match (report.held, report.audit_verdict) {
        (true, Verdict::Valid) => "HELD",
        (true, _) => "HELD, BUT THE AUDIT DID NOT PASS",
        (false, _) => "NOT HELD",
    }
}

fn write_results(out: &mut impl Write, report: &ControlsReport) -> io::Result<()> {
    let cells = |it: &ControlResult| {
        let counts = [it.population, it.passed, it.exceptions.len() as u64, it.untested.len() as u64];
        let counts = counts.map(|count| count.to_string());
        [it.id.clone(), it.status.to_string()].into_iter().chain(counts).chain([it.title.clone()]).collect()
    };
    let headings = ["control", "status", "population", "passed", "exceptions", "untested", "title"];
    table::write(out, &headings, report.controls.iter().map(cells))?;
    for control in report.controls.iter().filter(|it| wording::entries(it).next().is_some() || !it.remarks.is_empty()) {
        writeln!(out, "\n{BOLD}{}: {}{BOLD:#}", Safe(&control.id), Safe(&control.title))?;
        // Those that still need an answer come first, so that accepted ones never crowd them out.
        let mut entries = Vec::from_iter(wording::entries(control));
        entries.sort_by_key(|(_, entry)| entry.acceptance.is_some());
        entries
            .iter()
            .take(MAX_ENTRIES_PRINTED)
            .try_for_each(|(kind, entry)| write_entry(out, kind.as_str(), entry))?;
        if entries.len() > MAX_ENTRIES_PRINTED {
            writeln!(out, "  and {} more. --json and --workpaper list them all.", entries.len() - MAX_ENTRIES_PRINTED)?;
        }
        control.remarks.iter().try_for_each(|remark| writeln!(out, "  {}", Safe(remark)))?;
    }
    Ok(())
}

fn write_entry(out: &mut impl Write, kind: &str, entry: &ControlEntry) -> io::Result<()> {
    writeln!(out, "  {kind} {}: {}", entry.id, Safe(&entry.message))?;
    let ids = &entry.business_transaction_ids;
    ids.iter().take(MAX_TRANSACTIONS_PRINTED).try_for_each(|id| writeln!(out, "    transaction {}", Safe(id)))?;
    if ids.len() > MAX_TRANSACTIONS_PRINTED {
        writeln!(out, "    and {} more", ids.len() - MAX_TRANSACTIONS_PRINTED)?;
    }
    wording::acceptance(entry).into_iter().try_for_each(|acceptance| writeln!(out, "    {}", Safe(acceptance)))
}
