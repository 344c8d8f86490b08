//! An audit that answers questions about its transactions.

use std::sync::Arc;

use counterfoil::binding::{self, Question};
use counterfoil::{Controls, Error, Limits, ProviderStatement, RowFilter, StatementOptions};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::arguments::{File, Files, Text, members, string, unparsed, wrong_type};
use crate::bridge::{self, Object};
use crate::long_call;
use crate::named::NamedFile;
use crate::options::{self, Keywords};

/// A row takes about as long as this much evidence.
const BYTES_PER_ROW: usize = 1 << 10;

/// An audit, and a row for each transaction in its input. True only if the audit passed. Immutable and thread-safe.
///
/// If the audit failed, each question raises NotValidError unless it is given `allow_failed_audit=True`.
#[pyclass(frozen, module = "counterfoil")]
pub struct Ledger {
    pub core: Arc<counterfoil::Ledger>,
    /// The audit's report, with its state if `save_state` asked for one.
    #[pyo3(get)]
    pub audit: Py<PyAny>,
    pub limits: Limits,
}

/// The keywords of every question about some rows.
fn selection(keywords: Option<&Keywords<'_>>) -> PyResult<(RowFilter, bool)> {
    let (mut filter, mut allow_failed_audit) = (RowFilter::default(), false);
    for (name, value) in keywords.map(|keywords| members(keywords, "options")).transpose()?.unwrap_or_default() {
        match name.as_str() {
            "since" | "until" | "where" if value.is_none() => {}
            "since" => filter.since = Some(options::time(&value, &name)?),
            "until" => filter.until = Some(options::time(&value, &name)?),
            "where" => filter.conditions = options::texts(&value, &name)?,
            "allow_failed_audit" => allow_failed_audit = options::flag(&value, &name)?,
            _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument {name:?}"))),
        }
    }
    Ok((filter, allow_failed_audit))
}

fn texts_or_none(value: Option<&Object<'_>>, name: &str) -> PyResult<Option<Vec<String>>> {
    value.map(|value| options::texts(value, name)).transpose()
}

/// One byte past the limit is read, so that the core refuses a larger file.
fn read_file(value: &Object<'_>, name: &str, expected: &str, max_bytes: usize) -> PyResult<Text> {
    if let Some(text) = unparsed(value)? {
        return Ok(text);
    }
    let file = NamedFile::of(value)?.ok_or_else(|| wrong_type(name, expected, value))?;
    Ok(Text::Read { content: file.read_until(value.py(), max_bytes + 1)?, name: file.name })
}

/// One file or a list of them, each with its name.
fn read_statements(value: &Object<'_>) -> PyResult<Vec<(Option<String>, Text)>> {
    let read = |file: &Object<'_>| {
        let text =
            read_file(file, "statement", "a file or its content, or a list of them", ProviderStatement::MAX_BYTES)?;
        PyResult::Ok((text.name(), text))
    };
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return value.try_iter()?.map(|file| read(&file?)).collect();
    }
    Ok(vec![read(value)?])
}

/// Takes the keywords that say how to read a statement, and leaves the others.
fn take_reading(keywords: Option<&Keywords<'_>>) -> PyResult<StatementOptions> {
    let take = |name: &str| {
        let value = keywords.map(|keywords| keywords.call_method1("pop", (name, None::<bool>))).transpose()?;
        PyResult::Ok(value.filter(|value| !value.is_none()))
    };
    let texts = |name| texts_or_none(take(name)?.as_ref(), name).map(Option::unwrap_or_default);
    let text = |name| take(name)?.map(|value| string(&value, name)).transpose();
    let mut reading = StatementOptions::default();
    (reading.only, reading.scale) = (texts("only")?, texts("scale")?);
    (reading.timezone, reading.lag) = (text("timezone")?, text("lag")?);
    (reading.date_order, reading.encoding) = (text("date_order")?, text("encoding")?);
    Ok(reading)
}

impl Ledger {
    /// The answer, as the result class of that name.
    fn ask<'py>(
        &self,
        py: Python<'py>,
        class: &str,
        question: Question<Text, Vec<File>>,
        allow_failed_audit: bool,
    ) -> PyResult<Object<'py>> {
        let attached = match &question {
            Question::Reconcile { statements, .. } => statements.iter().map(|(_, file)| file.size()).sum(),
            Question::Sample { evidence: Some(files), .. } => {
                files.iter().map(File::size).fold(0, usize::saturating_add)
            }
            _ => 0,
        };
        let size = self.core.rows().len().saturating_mul(BYTES_PER_ROW).saturating_add(attached);
        let ledger = Arc::clone(&self.core);
        let answered = long_call::run(py, size, move |caller| {
            let question = question.resolve(Ok::<_, Error>, |files| Ok(caller.inputs(files).collect()))?;
            Ok(binding::ask_ledger(&ledger, question, allow_failed_audit))
        })?;
        let texts = match answered {
            Ok(texts) => texts,
            Err(error @ Error::NotValid(_)) => return Err(bridge::not_valid(self.audit.bind(py), &error)),
            Err(error) => return Err(bridge::raise(py, &error)),
        };
        py.import("counterfoil._answers")?.call_method1("from_texts", (bridge::class(py, class)?, texts))
    }
}

#[pymethods]
impl Ledger {
    /// The rows that the filter passes, oldest first. `pandas.DataFrame` takes them as they are.
    #[pyo3(signature = (**selecting))]
    fn rows<'py>(&self, py: Python<'py>, selecting: Option<&Keywords<'py>>) -> PyResult<Object<'py>> {
        let (filter, allow_failed_audit) = selection(selecting)?;
        self.ask(py, "Rows", Question::Rows { filter }, allow_failed_audit)
    }

    /// Counts and exact sums. A sum is always apart for each outcome, verdict and currency.
    #[pyo3(signature = (*, group_by=None, sum=None, **selecting))]
    fn totals<'py>(
        &self,
        py: Python<'py>,
        group_by: Option<&Object<'py>>,
        sum: Option<&Object<'py>>,
        selecting: Option<&Keywords<'py>>,
    ) -> PyResult<Object<'py>> {
        let (filter, allow_failed_audit) = selection(selecting)?;
        let group_by = texts_or_none(group_by, "group_by")?.unwrap_or_default();
        let sum = texts_or_none(sum, "sum")?.unwrap_or_default();
        self.ask(py, "Totals", Question::Totals { filter, group_by, sum }, allow_failed_audit)
    }

    /// The story of the one transaction that has this id or target, or of the only one.
    #[pyo3(signature = (id=None, *, allow_failed_audit=false))]
    fn show<'py>(&self, py: Python<'py>, id: Option<&Object<'py>>, allow_failed_audit: bool) -> PyResult<Object<'py>> {
        let id = id.map(|id| string(id, "id")).transpose()?;
        self.ask(py, "Shown", Question::Show { id }, allow_failed_audit)
    }

    /// Compares the completed, valid rows with a statement. `on` and each of `compare` are `COLUMN=FIELD`.
    #[pyo3(signature = (statement, *, on, compare=None, **selecting))]
    fn reconcile<'py>(
        &self,
        statement: &Object<'py>,
        on: &Object<'py>,
        compare: Option<&Object<'py>>,
        selecting: Option<&Keywords<'py>>,
    ) -> PyResult<Object<'py>> {
        let reading = take_reading(selecting)?;
        let (py, (filter, allow_failed_audit)) = (statement.py(), selection(selecting)?);
        let (on, compare) = (string(on, "on")?, texts_or_none(compare, "compare")?.unwrap_or_default());
        let question = Question::Reconcile { filter, statements: read_statements(statement)?, reading, on, compare };
        self.ask(py, "Reconciliation", question, allow_failed_audit)
    }

    /// Draws `size` rows by `seed`, or takes `ids`. Given the ledger's `evidence` again, it has their items too.
    #[pyo3(signature = (*, size=None, seed=None, ids=None, evidence=None, **selecting))]
    fn sample<'py>(
        &self,
        py: Python<'py>,
        size: Option<&Object<'py>>,
        seed: Option<&Object<'py>>,
        ids: Option<&Object<'py>>,
        evidence: Option<&Object<'py>>,
        selecting: Option<&Keywords<'py>>,
    ) -> PyResult<Object<'py>> {
        let (filter, allow_failed_audit) = selection(selecting)?;
        let question = Question::Sample {
            filter,
            size: size.map(|size| options::count(size, "size")).transpose()?.map(|size| size as u64),
            seed: seed.map(|seed| string(seed, "seed")).transpose()?,
            ids: texts_or_none(ids, "ids")?,
            evidence: evidence.map(|files| Files::new(&self.limits).all(files, "evidence")).transpose()?,
        };
        self.ask(py, "Sample", question, allow_failed_audit)
    }

    /// Tests the rows against a file of controls in TOML. The result is true only if they held and the audit passed.
    #[pyo3(signature = (controls, *, since=None, until=None, allow_failed_audit=false))]
    fn controls<'py>(
        &self,
        controls: &Object<'py>,
        since: Option<&Object<'py>>,
        until: Option<&Object<'py>>,
        allow_failed_audit: bool,
    ) -> PyResult<Object<'py>> {
        let question = Question::Controls {
            controls: read_file(controls, "controls", "a TOML file or its content", Controls::MAX_BYTES)?,
            since: since.map(|time| options::time(time, "since")).transpose()?,
            until: until.map(|time| options::time(time, "until")).transpose()?,
        };
        self.ask(controls.py(), "ControlsReport", question, allow_failed_audit)
    }

    fn __bool__(&self) -> bool {
        self.core.audit().valid
    }

    fn __repr__(&self) -> String {
        format!("<Ledger {} rows={}>", self.core.audit().verdict, self.core.rows().len())
    }
}
