//! Writing results. Text from evidence stays text on a terminal and in JSON.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use counterfoil::{Code, Severity, Verdict};
pub use counterfoil_presentation::{Safe, counted, write_json};

use crate::saving::kept::Kept;
use crate::saving::whole;

pub const BOLD: Style = Style::new().bold();

thread_local! {
    static SAVED_LAST: RefCell<Vec<String>> = RefCell::default();
}

/// Standard output for people: buffered, and in colour only on a terminal. The caller flushes it.
pub fn for_people() -> impl Write {
    BufWriter::new(anstream::stdout().lock())
}

/// Standard output for programs: buffered and unfiltered. The caller flushes it.
pub fn for_programs() -> impl Write {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

/// One line on standard error. If that is closed too, there is no one left to tell.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "counterfoil: {}", Safe(message));
}

/// Notes a file that is saved only once the result has been printed.
pub fn will_save(path: &Path) {
    SAVED_LAST.with_borrow_mut(|names| names.push(path.display().to_string()));
}

/// Says why a run ended. A reader that left early needs no message, unless that kept a file from being saved.
pub fn explain(error: &anyhow::Error) {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    if cause.is_none_or(|cause| cause.kind() != io::ErrorKind::BrokenPipe) {
        return complain(format_args!("{error:#}"));
    }
    for name in SAVED_LAST.take() {
        complain(format_args!("the pipe was closed before the whole result was printed, so {name} was not written"));
    }
}

/// Writes a result to a file, whole or not at all.
pub fn write_file(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    Kept::protect(path, &[])?;
    whole::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// The verdict in capitals, and in colour on a terminal.
pub fn headline(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::Valid => AnsiColor::Green,
        Verdict::Unverifiable => AnsiColor::Yellow,
        Verdict::Invalid => AnsiColor::Red,
    };
    let style = colour.on_default().bold();
    format!("{style}{}{style:#}", verdict.as_str().to_uppercase())
}

/// A finding as an indented line.
pub fn write_finding(
    out: &mut impl Write,
    severity: Severity,
    code: Code,
    path: &str,
    message: &str,
) -> io::Result<()> {
    let place = if path.is_empty() { String::new() } else { format!(" at {}", Safe(path)) };
    writeln!(out, "  {severity} {BOLD}{code}{BOLD:#}{place}: {}", Safe(message))
}

/// Untrusted lines after a blank one, or nothing if there are none.
pub fn write_paragraph(out: &mut impl Write, lines: &[String]) -> io::Result<()> {
    if !lines.is_empty() {
        writeln!(out)?;
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", Safe(line)))
}
