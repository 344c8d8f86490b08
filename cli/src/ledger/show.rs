//! `counterfoil show`: one transaction's story, and then its details.

use std::io::{self, Write};
use std::path::PathBuf;

use askama::Template;
use counterfoil::ledger::{BlindSpots, TransactionStory};
use counterfoil::{AuditReport, Outcome, Verdict};

use super::basis::{self, Basis};
use super::labels;
use crate::audit::args::AuditFlags;
use crate::audit::session::{OtherFiles, Session};
use crate::audit::summary;
use crate::destinations::Destination;
use crate::output::{self, BOLD, Safe};
use crate::table;
use counterfoil_presentation::html::text;

const MAX_ROWS: usize = 200;
const LINE_WIDTH: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// Any id of the transaction, or its target. It is not needed if the input holds one transaction
    #[arg(long, value_name = "ID_OR_TARGET")]
    id: Option<String>,
    /// Print the row as one JSON object, with its story, timeline and faults
    #[arg(long)]
    json: bool,
    /// Also write the story as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    audit: AuditFlags,
}

/// It may go to a customer, so it names no file, and leaves out faults' messages, which may name other transactions.
#[derive(Template)]
#[template(path = "transaction.html")]
struct Page<'a> {
    told: &'a TransactionStory,
    details: Vec<(&'static str, Option<String>)>,
    basis: Basis,
}

pub fn run(args: &Args) -> anyhow::Result<bool> {
    let files = OtherFiles { output: args.html.as_deref().map(Destination::page), ..OtherFiles::default() };
    let mut session = Session::open(&args.audit, files)?;
    session.options.requires_approved_policies = false;
    let ledger = session.ledger()?;
    let audit = ledger.audit();
    // The fault is then the evidence's, and not the caller's.
    if ledger.rows().len() == 0 && !audit.valid {
        output::complain("no transaction could be made out, and the audit did not pass");
        summary::write(&mut anstream::stderr(), audit)?;
        return session.close(audit);
    }
    let told = ledger.show(args.id.as_deref())?;
    if let Some(path) = &args.html {
        let page = Page { told: &told, details: details(&told), basis: basis::of_audit(audit) };
        output::write_file(path, |file| page.write_into(file))?;
    }
    let remarks = remarks(&told, audit);
    if args.json {
        let mut out = output::for_programs();
        output::write_json(&mut out, &told, true)?;
        out.flush()?;
        remarks.iter().for_each(output::complain);
    } else {
        let mut out = output::for_people();
        write(&mut out, &told)?;
        output::write_paragraph(&mut out, &remarks)?;
        out.flush()?;
    }
    session.close(audit)
}

fn remarks(told: &TransactionStory, audit: &AuditReport) -> Vec<String> {
    let mut blind_spots = BlindSpots::default();
    blind_spots.unrecorded = (told.row.outcome == Outcome::Unrecorded).into();
    blind_spots.seen_before = told.row.seen_before.into();
    basis::remarks(audit, blind_spots)
}

fn details(TransactionStory { row, .. }: &TransactionStory) -> Vec<(&'static str, Option<String>)> {
    vec![
        ("transaction", row.business_transaction_id.clone()),
        ("verdict", Some(row.verdict.to_string())),
        ("outcome", Some(labels::outcome(row.outcome))),
        ("parameters", row.parameters.as_ref().map(ToString::to_string)),
        ("policy", row.policy.as_ref().map(labels::policy)),
        ("approved by", labels::approvers(&row.approved_by, row.approval_checked)),
        ("response", row.response.as_ref().map(ToString::to_string)),
    ]
}

fn write(out: &mut impl Write, told: &TransactionStory) -> io::Result<()> {
    for paragraph in told.story.lines() {
        writeln!(out, "{}\n", textwrap::fill(paragraph, textwrap::Options::new(LINE_WIDTH).break_words(false)))?;
    }
    writeln!(out, "{BOLD}Details{BOLD:#}")?;
    table::write_labelled(out, details(told))?;
    if !told.timeline.is_empty() {
        writeln!(out, "\n{BOLD}Timeline{BOLD:#}")?;
    }
    for item in &told.timeline {
        writeln!(out, "  {:<24}  {:<28}  {}", text(&item.time).to_string(), item.shows, Safe(&item.source))?;
    }
    if !told.row.faults.is_empty() {
        writeln!(out, "\n{BOLD}Faults{BOLD:#}")?;
    }
    told.row.faults.iter().try_for_each(|fault| summary::write_fault(out, fault))
}
