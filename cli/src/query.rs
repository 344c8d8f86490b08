//! `counterfoil refusals`, `rejections` and `intents`: a table, JSON Lines or CSV.

use std::io::{self, Write};

use counterfoil::audit::Listing;
use counterfoil::ledger::{Grid, GridCell};
use counterfoil::{Filter, Input, NextStep, Options, Trail, Verifier};
use serde::Serialize;
use serde_json::Value;

use crate::args::EvidenceArgs;
use crate::output::{self, counted};
use crate::{config, table};
use counterfoil_presentation::omissions::Omissions;

#[derive(clap::Args)]
pub struct Args {
    /// Only rows signed at or after this date or time; a date is midnight UTC
    #[arg(long, value_name = "TIME")]
    since: Option<String>,
    /// Only rows signed before this date or time
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
    /// At most this many rows
    #[arg(long, value_name = "COUNT")]
    limit: Option<usize>,
    /// Print one JSON object a line
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV with a header
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    evidence: EvidenceArgs,
}

#[derive(clap::Args)]
pub struct RefusalArgs {
    /// Only the refusals of the policy of this name
    #[arg(long, value_name = "NAME")]
    policy: Option<String>,
    #[command(flatten)]
    query: Args,
}

#[derive(clap::Args)]
pub struct RejectionArgs {
    /// Only the requests of this caller
    #[arg(long, value_name = "ID")]
    caller: Option<String>,
    #[command(flatten)]
    query: Args,
}

/// Members of a row in CSV order, each with its heading if the table for people has it too.
type Columns = [(&'static str, Option<&'static str>)];

pub fn refusals(args: RefusalArgs) -> anyhow::Result<bool> {
    let columns = [
        ("createdAt", Some("TIME")),
        ("verdict", Some("VERDICT")),
        ("refusalRecordId", None),
        ("businessTransactionId", Some("TRANSACTION")),
        ("submittedBy", Some("CALLER")),
        ("policyName", Some("POLICY")),
        ("policyVersion", None),
        ("target", Some("TARGET")),
        ("reason", Some("REASON")),
    ];
    run(args.query, Trail::Refusals, &columns, "", |verifier, inputs, filter| {
        verifier.refusals(inputs, args.policy.as_deref(), filter)
    })
}

pub fn rejections(args: RejectionArgs) -> anyhow::Result<bool> {
    let columns = [
        ("occurredAt", Some("TIME")),
        ("verdict", Some("VERDICT")),
        ("type", Some("TYPE")),
        ("callerId", Some("CALLER")),
        ("capability", Some("CAPABILITY")),
        ("route", Some("ROUTE")),
        ("reason", Some("REASON")),
    ];
    run(args.query, Trail::CallerEvents, &columns, "", |verifier, inputs, filter| {
        verifier.rejections(inputs, args.caller.as_deref(), filter)
    })
}

pub fn intents(args: Args) -> anyhow::Result<bool> {
    let columns = [
        ("createdAt", Some("TIME")),
        ("verdict", Some("VERDICT")),
        ("businessTransactionId", Some("TRANSACTION")),
        ("state", Some("STATE")),
        ("action", Some("ACTION")),
        ("target", Some("TARGET")),
        ("failureReason", None),
        ("nextStep", Some("NEXT STEP")),
        ("request", Some("REQUEST")),
    ];
    let advice: String = NextStep::ALL.iter().map(|step| format!("{step}: {}\n", step.advice())).collect();
    let body =
        r#"The body of a resolve request is {"resolution": "EXECUTED" or "NOT_EXECUTED", "note": "what you checked"}."#;
    let footer = format!("\n{advice}{body}\nStates are not signed.\n");
    run(args, Trail::Intents, &columns, &footer, |verifier, inputs, filter| verifier.open_intents(inputs, filter))
}

fn run<Row: Serialize>(
    args: Args,
    trail: Trail,
    columns: &Columns,
    footer: &str,
    query: impl FnOnce(
        &Verifier,
        &mut (dyn Iterator<Item = Input<'static>> + Send),
        &Filter,
    ) -> Result<Listing<Row>, counterfoil::Error>,
) -> anyhow::Result<bool> {
    let mut filter = Filter::default();
    (filter.since, filter.until, filter.limit) = (args.since, args.until, args.limit);
    let (verifier, evidence) = args.evidence.open(Options::default(), &[])?;
    let Listing { rows, counts, items_of_trail, empty, unread, told_apart_by_row_id, .. } =
        query(&verifier, &mut evidence.inputs(), &filter)?;
    evidence.progress.finish_and_clear();
    let omissions = Omissions { unread, empty, skipped: evidence.skipped() };
    let mut remarks = omissions.lines();
    remarks.extend(config::remark());
    if items_of_trail == 0 {
        remarks.push(format!("Not supplied: the input holds no {}.", trail.label()));
    }
    if told_apart_by_row_id > 0 {
        let rows = counted(told_apart_by_row_id, "row");
        remarks
            .push(format!("The count rests on unsigned ids: nothing signed tells {rows} apart from an identical one."));
    }
    let not_valid = counts.invalid + counts.unverifiable;
    let passes = not_valid == 0 && counts.valid > 0;
    if args.json {
        let mut out = output::for_programs();
        rows.iter().try_for_each(|row| output::write_json(&mut out, row, false))?;
        out.flush()?;
        remarks.iter().for_each(output::complain);
    } else if args.csv {
        write_csv(&rows, columns)?;
        remarks.iter().for_each(output::complain);
    } else {
        let mut out = output::for_people();
        match (rows.is_empty(), passes) {
            (false, _) => write_table(&mut out, &rows, columns, footer)?,
            (true, true) => writeln!(out, "No rows.")?,
            (true, false) => {
                writeln!(out, "No answer: evidence is missing, unread or not valid, and the rest has nothing to list.")?
            }
        }
        output::write_paragraph(&mut out, &remarks)?;
        out.flush()?;
    }
    if not_valid > 0 {
        let items = counted(counts.valid + not_valid, "item");
        output::complain(format_args!(
            "of {items} read, {not_valid} not valid, so rows may be wrong or missing. `counterfoil verify` says why"
        ));
    } else if counts.valid == 0 {
        output::complain("nothing_verified: no evidence was found");
    }
    Ok(passes)
}

fn cell(row: &Value, member: &str) -> String {
    match &row[member] {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn write_csv(rows: &[impl Serialize], columns: &Columns) -> io::Result<()> {
    let cells = |row| {
        let row = serde_json::to_value(row).unwrap_or_default();
        let place = ["file", "line"].map(|member| cell(&row["source"], member));
        Ok(columns.iter().map(|(member, _)| cell(&row, member)).chain(place).map(GridCell::Text).collect())
    };
    let names = columns.iter().map(|(member, _)| *member).chain(["file", "line"]).map(String::from);
    let mut out = output::for_programs();
    Grid { columns: names.collect(), rows: Box::new(rows.iter().map(cells)) }.write_csv(&mut out)?;
    out.flush()
}

fn write_table(out: &mut impl Write, rows: &[impl Serialize], columns: &Columns, footer: &str) -> io::Result<()> {
    let (members, headings): (Vec<&str>, Vec<&str>) =
        columns.iter().filter_map(|&(member, heading)| Some((member, heading?))).unzip();
    let rows = rows.iter().map(serde_json::to_value).collect::<Result<Vec<_>, _>>()?;
    table::write(out, &headings, rows.iter().map(|row| members.iter().map(|member| cell(row, member)).collect()))?;
    out.write_all(footer.as_bytes())
}
