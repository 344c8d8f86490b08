//! Keys and options loaded once.

use std::sync::Arc;

use counterfoil::binding::{self, Call, Given, KeySet};
use counterfoil::{AuditReport, Limits};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyTuple};

use crate::arguments::{self, File, Files, Text, each};
use crate::bridge::{self, Object, OrRaise, Reduced};
use crate::keys::Keys;
use crate::ledger::Ledger;
use crate::options::{self, Keywords};
use crate::report::Report;
use crate::{built, first_pickle, long_call};

/// `verify_many` holds about this much text at once.
const BATCH_BYTES: usize = 16 << 20;
const BATCH_ITEMS: usize = 4096;
const PICKLE_FORMAT: &str = "counterfoil-pickle/2";

/// Verifies evidence of any kind: bare, in a wrapper or as a table row. Immutable, thread-safe and picklable.
///
/// Each method takes the options too, and lays them over the verifier's own for that call.
#[pyclass(frozen, module = "counterfoil")]
pub struct Verifier {
    core: Arc<counterfoil::Verifier>,
    keys: Keys,
    given: Given,
}

impl Verifier {
    fn load(py: Python<'_>, keys: Keys, given: Given) -> PyResult<Self> {
        let core = given.options().and_then(|options| counterfoil::Verifier::new(keys.0.keys().clone(), options));
        Ok(Self { core: Arc::new(core.or_raise(py)?), keys, given })
    }

    fn for_call(&self, py: Python<'_>, options: Option<&Keywords<'_>>) -> PyResult<Arc<counterfoil::Verifier>> {
        if options.is_none() {
            return Ok(Arc::clone(&self.core));
        }
        let (given, _) = options::read(Call::Verify, options, self.core.limits())?;
        Ok(Arc::new(given.verifier(&self.core).or_raise(py)?.into_owned()))
    }
}

fn verify_batch(py: Python<'_>, verifier: &Arc<counterfoil::Verifier>, batch: Vec<Text>) -> PyResult<Vec<Report>> {
    let (verifier, size) = (Arc::clone(verifier), batch.iter().map(Text::size).sum());
    long_call::run(py, size, move |_| {
        let reports = verifier.verify_many(&batch).into_iter().zip(&batch);
        Ok(reports.map(|(report, text)| Report(binding::with_name(report, text.name()))).collect())
    })
}

/// The arguments of an audit or a ledger.
struct Auditing {
    verifier: counterfoil::Verifier,
    files: Vec<File>,
    given: Given,
    limits: Limits,
}

impl Auditing {
    /// Of `items`, the argument called `name`, by `usual` under the call's options.
    fn read(
        call: Call,
        usual: &counterfoil::Verifier,
        items: &Object<'_>,
        name: &str,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Self> {
        let (given, limits) = options::read(call, options, usual.limits())?;
        let verifier = given.auditor(usual).or_raise(items.py())?.into_owned();
        Ok(Self { verifier, files: Files::new(&limits).all(items, name)?, given, limits })
    }

    fn size(&self) -> usize {
        self.files.iter().map(File::size).fold(self.given.size(), usize::saturating_add)
    }
}

/// The audit of `items`, the argument called `name`, by `usual` under the call's options.
pub fn audit<'py>(
    call: Call,
    usual: &counterfoil::Verifier,
    items: &Object<'py>,
    name: &str,
    options: Option<&Keywords<'py>>,
) -> PyResult<Object<'py>> {
    let auditing = Auditing::read(call, usual, items, name, options)?;
    let report = long_call::run(items.py(), auditing.size(), move |caller| {
        let Auditing { verifier, files, given, limits } = auditing;
        verifier.audit_inputs(caller.inputs(files), &given.into_audit_options(limits)?)
    })?;
    audit_result(items.py(), &report)
}

/// The state is no part of the report's JSON, and is written once, into the bytes that the caller gets.
fn audit_result<'py>(py: Python<'py>, report: &AuditReport) -> PyResult<Object<'py>> {
    let result = bridge::result(py, "AuditReport", report)?;
    let Some(state) = &report.state else { return Ok(result) };
    let bytes = PyBytes::new_with(py, state.size(), |room| Ok(state.write_to(room)?))?;
    py.import("dataclasses")?.call_method("replace", (result,), Some(&[("state", bytes)].into_py_dict(py)?))
}

#[pymethods]
impl Verifier {
    #[new]
    #[pyo3(signature = (keys, **options))]
    fn new(keys: &Object<'_>, options: Option<&Keywords<'_>>) -> PyResult<Self> {
        let (py, keys) = (keys.py(), Keys::read(keys)?);
        Self::load(py, keys, options::read(Call::Verify, options, Limits::default())?.0)
    }

    /// Verifies one item: bytes, text, a parsed object, a path or an open file.
    #[pyo3(signature = (evidence, **options))]
    fn verify(&self, evidence: &Object<'_>, options: Option<&Keywords<'_>>) -> PyResult<Report> {
        let verifier = self.for_call(evidence.py(), options)?;
        if let Some(built) = built::record(evidence, &verifier.limits()) {
            return bridge::run(evidence.py(), || Ok(Report(binding::verify_built(&verifier, &built))));
        }
        let text = arguments::record(evidence, &verifier.limits())?;
        long_call::run(evidence.py(), text.size(), move |_| {
            Ok(Report(binding::with_name(verifier.verify(&text), text.name())))
        })
    }

    /// Gives one report for each item, in order.
    #[pyo3(signature = (items, **options))]
    fn verify_many(&self, items: &Object<'_>, options: Option<&Keywords<'_>>) -> PyResult<Vec<Report>> {
        let (py, verifier) = (items.py(), self.for_call(items.py(), options)?);
        let (mut reports, mut batch, mut bytes) = (Vec::new(), Vec::new(), 0);
        for item in each(items, "items")? {
            py.check_signals()?;
            let text = arguments::record(&item?, &verifier.limits())?;
            bytes += text.size();
            batch.push(text);
            if bytes >= BATCH_BYTES || batch.len() == BATCH_ITEMS {
                reports.extend(verify_batch(py, &verifier, std::mem::take(&mut batch))?);
                bytes = 0;
            }
        }
        reports.extend(verify_batch(py, &verifier, batch)?);
        Ok(reports)
    }

    /// Verifies every item in a file or its content: JSON Lines, an array or CSV. The list is never empty.
    #[pyo3(signature = (file, *, stamp = None, **options))]
    fn verify_all(
        &self,
        file: &Object<'_>,
        stamp: Option<&Object<'_>>,
        options: Option<&Keywords<'_>>,
    ) -> PyResult<Vec<Report>> {
        let (py, verifier) = (file.py(), self.for_call(file.py(), options)?);
        let file = Files::new(&verifier.limits()).one(file)?;
        let stamp = stamp.map(|stamp| options::saved(stamp, "stamp")).transpose()?;
        long_call::run(py, file.size(), move |caller| {
            let input = caller.input(file.name().unwrap_or_default(), file);
            Ok(binding::verify_file(&verifier, input, stamp.as_deref())?.into_iter().map(Report).collect())
        })
    }

    /// Verifies each item deeply, then what holds between them. An item is one artifact, a file or its content.
    #[pyo3(signature = (items = None, **options))]
    fn audit<'py>(
        &self,
        py: Python<'py>,
        items: Option<Object<'py>>,
        options: Option<&Keywords<'py>>,
    ) -> PyResult<Object<'py>> {
        audit(Call::Audit, &self.core, &items.unwrap_or_else(|| PyTuple::empty(py).into_any()), "items", options)
    }

    /// Verifies some of an audit's inputs, and gives their facts for `audit(parts=...)`.
    #[pyo3(signature = (items, **options))]
    fn audit_part(&self, items: &Object<'_>, options: Option<&Keywords<'_>>) -> PyResult<Vec<u8>> {
        let auditing = Auditing::read(Call::Audit, &self.core, items, "items", options)?;
        long_call::run(items.py(), auditing.size(), move |caller| {
            let Auditing { verifier, files, given, limits } = auditing;
            verifier.audit_part(caller.inputs(files), &given.into_audit_options(limits)?)
        })
    }

    /// An audit that also keeps what each transaction was, and answers questions about them.
    #[pyo3(signature = (items, **options))]
    fn ledger(&self, items: &Object<'_>, options: Option<&Keywords<'_>>) -> PyResult<Ledger> {
        let auditing = Auditing::read(Call::Audit, &self.core, items, "items", options)?;
        let limits = auditing.limits;
        let ledger = long_call::run(items.py(), auditing.size(), move |caller| {
            let Auditing { verifier, files, given, limits } = auditing;
            verifier.ledger_inputs(caller.inputs(files), &given.into_audit_options(limits)?)
        })?;
        Ok(Ledger { audit: audit_result(items.py(), ledger.audit())?.unbind(), core: Arc::new(ledger), limits })
    }

    fn __repr__(&self) -> String {
        format!("<Verifier {}>", self.keys.__repr__())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let (restore, (_, state)) = bridge::reduce(this, &(&this.get().keys.0, &this.get().given))?;
        Ok((restore, (PICKLE_FORMAT, state)))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, format: &str, state: &str) -> PyResult<Self> {
        let (keys, given) = if format == PICKLE_FORMAT {
            bridge::from_json(py, state)?
        } else {
            let (keys, settings): (KeySet, first_pickle::Settings) = bridge::restore(py, format, state)?;
            (keys, settings.into_given().or_raise(py)?)
        };
        Self::load(py, Keys(keys), given)
    }
}
