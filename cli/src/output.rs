//! Writing results. Text from evidence stays text on a terminal and in JSON.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use counterfoil::plain_text::visible;
use counterfoil::{Code, Severity, Verdict};
pub use counterfoil_presentation::{counted, write_json};

pub const BOLD: Style = Style::new().bold();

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

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.root_cause().downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Displays untrusted text on one line, with the characters that a reader would not see spelled out.
pub struct Safe<T>(pub T);

impl<T: Display> Display for Safe<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&visible(&self.0.to_string()))
    }
}

/// Writes a file whole or not at all, by renaming a finished temporary one beside it.
pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let attempt = || {
        // Renaming would replace a link or a device, not write to it.
        let target = path.canonicalize().map_or(Cow::Borrowed(path), Cow::Owned);
        if target.exists() && !target.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        // Opened like any file, so that it gets the usual permissions and not a temporary file's.
        let create = |path: &Path| std::fs::File::create_new(path);
        let mut file =
            BufWriter::new(tempfile::Builder::new().make_in(target.parent().unwrap_or(Path::new(".")), create)?);
        write(&mut file)?;
        let file = file.into_inner()?;
        if let Ok(existing) = target.metadata() {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(target)?;
        io::Result::Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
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
