//! `counterfoil audit`: a whole set of evidence, and a result to hand over.

pub mod accept;
pub mod args;
mod heads_file;
mod page;
pub mod session;
pub mod state_file;
pub mod summary;

use std::io::Write;

use counterfoil::AuditReport;
pub use counterfoil_presentation::audit as wording;

use crate::output;
use args::{AlertOn, Args};
use session::{OtherFiles, Session};

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let session = Session::open(
        &args.audit,
        OtherFiles { page: args.html.as_deref(), adds_to_history: true, ..OtherFiles::default() },
    )?;
    // Only the page needs what each transaction was, which costs memory.
    let (ledger, alone);
    let report = if args.html.is_some() {
        ledger = session.ledger()?;
        ledger.audit()
    } else {
        alone = session.audit()?;
        &alone
    };
    print(report, args.json)?;
    let passed = session.close(report)?;
    Ok(match args.alert_on {
        AlertOn::Any => passed,
        AlertOn::New => !report.needs_attention,
    })
}

fn print(report: &AuditReport, as_json: bool) -> std::io::Result<()> {
    if as_json {
        let mut out = output::for_programs();
        output::write_json(&mut out, report, true)?;
        out.flush()
    } else {
        let mut out = output::for_people();
        summary::write(&mut out, report)?;
        out.flush()
    }
}
