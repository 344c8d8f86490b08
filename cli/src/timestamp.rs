//! `counterfoil timestamp`: asking for an RFC 3161 timestamp, and checking one. The user posts the request.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use counterfoil::{TimestampCheck, TimestampReport, TimestampRoots, timestamp_request, verify_timestamp};

use crate::output::{self, Safe};
use crate::{files, table};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write FILE.tsq, which asks an authority to stamp FILE, and print the curl command that posts it
    Request {
        /// The file to stamp. The request holds only its SHA-256
        file: PathBuf,
    },
    /// Check that a stamp is of this file, and by an authority that you trust
    Verify(VerifyArgs),
}

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// The stamped file; - for standard input
    file: PathBuf,
    /// The authority's response, or the token from one [default: FILE.tsr]
    stamp: Option<PathBuf>,
    /// Certificates to trust, every one of them. It may be repeated
    #[arg(long, value_name = "PEM", required = true)]
    timestamp_root: Vec<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(command: &Command) -> anyhow::Result<bool> {
    match command {
        Command::Request { file } => request(file),
        Command::Verify(args) => verify(args),
    }
}

pub fn load_roots(paths: &[PathBuf]) -> anyhow::Result<TimestampRoots> {
    let mut roots = TimestampRoots::default();
    for path in paths {
        let parsed = TimestampRoots::parse(files::read_at_most(path, TimestampRoots::MAX_BYTES)?);
        roots.merge(parsed.with_context(|| format!("cannot use the roots in {}", path.display()))?);
    }
    Ok(roots)
}

/// Of a stamp that is too large, enough for the core to say so.
pub fn read_stamp(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut stamp = Vec::new();
    let read = open(path)?.take(TimestampCheck::MAX_STAMP_BYTES as u64 + 1).read_to_end(&mut stamp);
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(stamp)
}

fn open(path: &Path) -> anyhow::Result<impl Read> {
    files::open(path).with_context(|| format!("cannot read {}", path.display()))
}

fn request(file: &Path) -> anyhow::Result<bool> {
    ensure!(file != "-", "the request is written beside the file. Name one");
    let (query, stamp) = (file.with_added_extension("tsq"), file.with_added_extension("tsr"));
    // The command printed below would replace it, and an earlier stamp can never be had again.
    ensure!(!stamp.exists(), "{} exists. Keep it under another name before you ask for another", stamp.display());
    let request = timestamp_request(open(file)?).with_context(|| file.display().to_string())?;
    output::write_file(&query, |out| out.write_all(&request))?;

    let name = file.to_str().filter(|name| name.chars().all(is_inert)).unwrap_or("FILE");
    let (curl, header) = (if cfg!(windows) { "curl.exe" } else { "curl" }, "Content-Type: application/timestamp-query");
    let mut out = io::stdout().lock();
    writeln!(out, "Wrote {}. Post it to an authority's URL:\n", Safe(query.display()))?;
    writeln!(out, r#"{curl} --fail -H "{header}" --data-binary "@{name}.tsq" -o "{name}.tsr" URL"#)?;
    Ok(true)
}

/// Whether a character stays text between double quotes, in every shell.
fn is_inert(character: char) -> bool {
    character.is_alphanumeric() || " ._-+=,:/".contains(character) || character == std::path::MAIN_SEPARATOR
}

fn verify(args: &VerifyArgs) -> anyhow::Result<bool> {
    let roots = load_roots(&args.timestamp_root)?;
    let stamp = read_stamp(&args.stamp.clone().unwrap_or_else(|| args.file.with_added_extension("tsr")))?;
    let report = verify_timestamp(stamp, open(&args.file)?, &roots).with_context(|| args.file.display().to_string())?;
    if args.json {
        let mut out = output::for_programs();
        output::write_json(&mut out, &report, true)?;
        out.flush()?;
    } else {
        let mut out = output::for_people();
        write_summary(&mut out, &report, &args.file)?;
        out.flush()?;
    }
    Ok(report.valid)
}

fn write_summary(out: &mut impl Write, report: &TimestampReport, file: &Path) -> io::Result<()> {
    let (headline, file) = (output::headline(report.verdict), Safe(file.display()));
    let Some(existed_by) = &report.existed_by else {
        writeln!(out, "{headline}  the stamp of {file}")?;
        return report.findings.iter().try_for_each(|finding| {
            output::write_finding(out, finding.severity, finding.code, &finding.path, &finding.message)
        });
    };
    writeln!(out, "{headline}  {file} existed by {existed_by}")?;
    let lines = [
        ("stamped at", report.time.clone()),
        ("accuracy", (!report.accuracy_stated).then(|| "not stated, so a minute is allowed".to_owned())),
        ("authority", report.authority.clone()),
        ("policy", report.policy.clone()),
        ("root", report.root.clone()),
    ];
    table::write_labelled(out, lines)?;
    writeln!(out, "\nA valid stamp does not prove:")?;
    TimestampReport::NOT_PROVED.iter().try_for_each(|limit| writeln!(out, "  - {limit}"))
}
