//! The questions that a ledger answers, from the plain values that every language has.

use serde::{Deserialize, Serialize};

use crate::binding::calls::input_name;
use crate::binding::ledger_answers::{Basis, RowsAnswer, SampleAnswer, ShowAnswer, TotalsAnswer};
use crate::error::Error;
use crate::input::named::Input;
use crate::ledger::controls::file::Controls;
use crate::ledger::row::Outcome;
use crate::ledger::sample::Draw;
use crate::ledger::selection::{BlindSpots, RowFilter};
use crate::ledger::statement::file::ProviderStatement;
use crate::ledger::statement::options::StatementOptions;
use crate::ledger::transactions::Ledger;

/// One question. `B` stands for bytes and `E` for evidence, which cross some boundaries beside the JSON.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
#[expect(missing_docs, reason = "the members are the arguments of the methods that each variant names")]
pub enum Question<B, E> {
    /// [`SelectedRows::rows`](crate::ledger::SelectedRows::rows).
    Rows { filter: RowFilter },
    /// [`SelectedRows::totals`](crate::ledger::SelectedRows::totals).
    Totals { filter: RowFilter, group_by: Vec<String>, sum: Vec<String> },
    /// [`Ledger::show`].
    Show { id: Option<String> },
    /// [`SelectedRows::reconcile`](crate::ledger::SelectedRows::reconcile). Each of `statements` is a file, with its name if it has one.
    Reconcile {
        filter: RowFilter,
        statements: Vec<(Option<String>, B)>,
        reading: StatementOptions,
        on: String,
        compare: Vec<String>,
    },
    /// [`SelectedRows::sample`](crate::ledger::SelectedRows::sample) and, with the evidence, [`Sample::items`](crate::ledger::Sample::items).
    Sample { filter: RowFilter, size: Option<u64>, seed: Option<String>, ids: Option<Vec<String>>, evidence: Option<E> },
    /// [`Ledger::controls`], with the content of a file of controls.
    Controls { controls: B, since: Option<String>, until: Option<String> },
}

impl<B, E> Question<B, E> {
    /// The same question, with bytes and inputs in the place of whatever stood for them.
    pub fn resolve<Bytes, Inputs, Fault>(
        self,
        bytes: impl Fn(B) -> Result<Bytes, Fault>,
        inputs: impl FnOnce(E) -> Result<Inputs, Fault>,
    ) -> Result<Question<Bytes, Inputs>, Fault> {
        Ok(match self {
            Self::Rows { filter } => Question::Rows { filter },
            Self::Totals { filter, group_by, sum } => Question::Totals { filter, group_by, sum },
            Self::Show { id } => Question::Show { id },
            Self::Reconcile { filter, statements, reading, on, compare } => {
                let statements = statements.into_iter().map(|(name, file)| Ok((name, bytes(file)?)));
                Question::Reconcile { filter, statements: statements.collect::<Result<_, _>>()?, reading, on, compare }
            }
            Self::Sample { filter, size, seed, ids, evidence } => {
                Question::Sample { filter, size, seed, ids, evidence: evidence.map(inputs).transpose()? }
            }
            Self::Controls { controls, since, until } => {
                Question::Controls { controls: bytes(controls)?, since, until }
            }
        })
    }
}

/// The answer's JSON, with `rows` empty, and then that of each row: they may be too many for one string.
///
/// A program has no exit code to warn it, so a failed audit is [`Error::NotValid`] unless the caller allows one.
pub fn ask_ledger(
    ledger: &Ledger,
    question: Question<impl AsRef<[u8]>, Vec<Input<'_>>>,
    allow_failed_audit: bool,
) -> Result<Vec<String>, Error> {
    if !allow_failed_audit {
        require_passed_audit(ledger)?;
    }
    let basis = |blind_spots| Basis { audit_verdict: ledger.audit().verdict, blind_spots };
    let (answer, selected) = match question {
        Question::Rows { filter } => {
            let selected = ledger.select(&filter)?;
            (json(&RowsAnswer { rows: Vec::new(), basis: basis(selected.blind_spots) })?, Some(selected))
        }
        Question::Totals { filter, group_by, sum } => {
            let selected = ledger.select(&filter)?;
            let totals = selected.totals(&group_by, &sum)?;
            (json(&TotalsAnswer { totals, basis: basis(selected.blind_spots) })?, None)
        }
        Question::Show { id } => {
            let transaction = ledger.show(id.as_deref())?;
            let basis = basis(BlindSpots {
                left_out: 0,
                unrecorded: (transaction.row.outcome == Outcome::Unrecorded).into(),
                seen_before: transaction.row.seen_before.into(),
            });
            (json(&ShowAnswer { transaction, basis })?, None)
        }
        Question::Reconcile { filter, statements, reading, on, compare } => {
            (json(&ledger.select(&filter)?.reconcile(&statement(&statements, &reading)?, &on, &compare)?)?, None)
        }
        Question::Sample { filter, size, seed, ids, evidence } => {
            let manifest = ledger.select(&filter)?.sample(&draw(size, seed, ids)?)?;
            let items = evidence.map(|inputs| manifest.items(inputs)).transpose().map_err(other_evidence)?;
            let answer = SampleAnswer { basis: basis(manifest.blind_spots), manifest, rows: Vec::new(), items };
            (json(&answer)?, Some(answer.manifest.rows))
        }
        Question::Controls { controls, since, until } => {
            (json(&ledger.controls(&read_controls(controls.as_ref())?, since.as_deref(), until.as_deref())?)?, None)
        }
    };
    let rows = selected.iter().flat_map(|selected| selected.rows()).map(|row| json(&row));
    [Ok(answer)].into_iter().chain(rows).collect()
}

fn require_passed_audit(ledger: &Ledger) -> Result<(), Error> {
    ledger.audit().require_valid().map_err(|failure| {
        Error::NotValid(format!(
            "the audit did not pass, so rows may be missing. For an answer all the same, set allow_failed_audit \
             (allowFailedAudit in JavaScript). The audit: {failure}"
        ))
    })
}

fn statement(
    files: &[(Option<String>, impl AsRef<[u8]>)],
    reading: &StatementOptions,
) -> Result<ProviderStatement, Error> {
    let mut statement = ProviderStatement::new(reading)?;
    for (position, (name, file)) in files.iter().enumerate() {
        if is_file_name(file.as_ref()) {
            let message = "the statement is a file's content, not its name. Python also takes a Path";
            return Err(Error::InvalidOption(message.into()));
        }
        let name = if files.len() > 1 { input_name(position, name.clone()) } else { name.clone().unwrap_or_default() };
        statement.add(&name, file)?;
    }
    Ok(statement)
}

/// The command line takes a statement by name, so callers try that here.
fn is_file_name(text: &[u8]) -> bool {
    let extension = text.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
    !text.iter().any(|byte| b"\r\n".contains(byte))
        && ["csv", "tsv", "txt", "xlsx", "xls", "ods"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known.as_bytes()))
}

fn read_controls(file: &[u8]) -> Result<Controls, Error> {
    if file.ends_with(b".toml") && !file.contains(&b'\n') {
        return Err(Error::InvalidOption(
            "the controls are a file's content, not its name. Python also takes a Path".into(),
        ));
    }
    Controls::parse(file)
}

fn draw(size: Option<u64>, seed: Option<String>, ids: Option<Vec<String>>) -> Result<Draw, Error> {
    match (size, seed, ids) {
        (Some(size), Some(seed), None) => Ok(Draw::Seeded { size: size.try_into().unwrap_or(usize::MAX), seed }),
        (None, None, Some(ids)) => Ok(Draw::Chosen(ids)),
        _ => Err(Error::InvalidOption("a sample takes a size and a seed, or else ids".into())),
    }
}

/// A binding reports its own failures to read, so this one means that the caller passed other inputs.
fn other_evidence(error: Error) -> Error {
    match error {
        Error::Unreadable(cause) => Error::InvalidOption(format!("{cause}. Pass the inputs that made the ledger")),
        other => other,
    }
}

fn json(value: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(value).map_err(|fault| Error::Unreadable(format!("an answer cannot be written: {fault}")))
}
