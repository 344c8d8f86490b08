//! The `counterfoil` command: files, the terminal and exit codes. Every rule is in the core.

mod args;
mod audit;
mod bundle;
mod collect;
mod config;
mod destinations;
mod evidence;
mod exclusions;
mod export;
mod file_id;
mod files;
mod history;
mod key_args;
mod ledger;
mod listing;
mod output;
mod policies;
mod query;
mod saving;
mod table;
mod timestamp;
mod tools;
mod verify;
mod wildcards;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Verify the signed evidence of AI-agent gateways offline, with public keys alone.
#[derive(Parser)]
#[command(name = "counterfoil", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str = "Exit status: 0 when something was verified and all of it is valid; 1 when anything is invalid \
                           or unverifiable,\nor there was no evidence; 2 for a usage error, an unreadable path or unusable keys.";

#[derive(Subcommand)]
enum Command {
    /// Verify each record, event and table row on its own
    Verify(verify::Args),
    /// Verify a whole set of evidence, and look for items that were removed, replayed or left open
    Audit(Box<audit::args::Args>),
    /// Record who accepts an audit's faults and why, so that they no longer fail it
    Accept(audit::accept::Args),
    /// List, take back or export the periods that `audit --history` has kept
    #[command(subcommand)]
    History(history::Command),
    /// Tell the story of one transaction in plain sentences
    Show(Box<ledger::show::Args>),
    /// List what the agents did, or count and sum it
    Transactions(Box<ledger::transactions::Args>),
    /// Compare the completed transactions with the target system's statement
    Reconcile(Box<ledger::reconcile::Args>),
    /// Draw a repeatable sample of transactions, and copy their evidence to a folder
    Sample(Box<ledger::sample::Args>),
    /// Test every transaction against the business's controls, and write a workpaper
    Controls(Box<ledger::controls::Args>),
    /// List the requests that a policy refused, newest first
    Refusals(query::RefusalArgs),
    /// List the requests that were refused before any policy ran, newest first
    Rejections(query::RejectionArgs),
    /// List the actions that were begun and not closed, oldest first, with the API request that closes each
    Intents(query::Args),
    /// Print a psql script that exports the evidence and the policies from Parmana's database
    CollectScript,
    /// Verify or review an orchestration export
    #[command(subcommand)]
    Export(export::Command),
    /// Create or check the bundle that a reviewer of exports needs
    #[command(subcommand)]
    Bundle(bundle::Command),
    /// Ask for an RFC 3161 timestamp of a file, or check one
    #[command(subcommand)]
    Timestamp(timestamp::Command),
    /// Print the fingerprint of each public key in a file
    Fingerprint(tools::FingerprintArgs),
    /// Print a JSON file in canonical form, which is the exact bytes that a gateway would sign
    Canonical(tools::CanonicalArgs),
    /// Print a completion script for a shell
    Completions(tools::CompletionArgs),
}

fn main() -> ExitCode {
    saving::whole::survive_file_size_limit();
    match run() {
        Ok(all_valid) => ExitCode::from(u8::from(!all_valid)),
        Err(error) => {
            output::explain(&error);
            ExitCode::from(2)
        }
    }
}

/// Each command says whether all was valid.
fn run() -> anyhow::Result<bool> {
    match Cli::parse_from(config::arguments(&Cli::command())?).command {
        Command::Verify(args) => verify::run(args),
        Command::Audit(args) => audit::run(&args),
        Command::Accept(args) => audit::accept::run(&args),
        Command::History(command) => history::run(&command),
        Command::Show(args) => ledger::show::run(&args),
        Command::Transactions(args) => ledger::transactions::run(&args),
        Command::Reconcile(args) => ledger::reconcile::run(&args),
        Command::Sample(args) => ledger::sample::run(&args),
        Command::Controls(args) => ledger::controls::run(&args),
        Command::Refusals(args) => query::refusals(args),
        Command::Rejections(args) => query::rejections(args),
        Command::Intents(args) => query::intents(args),
        Command::CollectScript => collect::print_script(),
        Command::Export(command) => export::run(&command),
        Command::Bundle(command) => bundle::run(&command),
        Command::Timestamp(command) => timestamp::run(&command),
        Command::Fingerprint(args) => tools::fingerprint(&args),
        Command::Canonical(args) => tools::canonical(&args),
        Command::Completions(args) => tools::completions(&args, Cli::command()),
    }
}
