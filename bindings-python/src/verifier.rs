//! Keys and options loaded once.

use pyo3::prelude::*;

use crate::arguments::{self, Files, Text, each};
use crate::bridge::{self, Object, OrRaise, Reduced, run};
use crate::keys::Keys;
use crate::options::{self, Keywords, Settings};
use crate::report::Report;

/// `verify_many` holds about this much text at once, and lets Ctrl-C through between batches.
const BATCH_BYTES: usize = 16 << 20;
const BATCH_ITEMS: usize = 4096;

/// Verifies evidence of any kind: bare, in a wrapper or as a table row. Immutable, thread-safe and picklable.
#[pyclass(frozen, module = "counterfoil")]
pub struct Verifier {
    core: counterfoil::Verifier,
    keys: Keys,
    settings: Settings,
}

impl Verifier {
    fn load(py: Python<'_>, keys: Keys, settings: Settings) -> PyResult<Self> {
        let core = settings.load().and_then(|options| counterfoil::Verifier::new((*keys.loaded).clone(), options));
        Ok(Self { core: core.or_raise(py)?, keys, settings })
    }

    fn verify_batch(&self, py: Python<'_>, batch: &[Text]) -> PyResult<impl Iterator<Item = Report> + use<>> {
        py.check_signals()?;
        Ok(run(py, || Ok(self.core.verify_many(batch)))?.into_iter().map(Report))
    }
}

#[pymethods]
impl Verifier {
    #[new]
    #[pyo3(signature = (keys, **options))]
    fn new(keys: &Object<'_>, options: Option<&Keywords<'_>>) -> PyResult<Self> {
        Self::load(keys.py(), Keys::read(keys)?, Settings::read(options)?)
    }

    /// Verifies one item: bytes, text or a parsed object.
    fn verify(&self, evidence: &Object<'_>) -> PyResult<Report> {
        let text = arguments::record(evidence, &self.settings.limits)?;
        run(evidence.py(), || Ok(Report(self.core.verify(&text))))
    }

    /// Gives one report for each item, in order.
    fn verify_many(&self, items: &Object<'_>) -> PyResult<Vec<Report>> {
        let (mut reports, mut batch, mut bytes) = (Vec::new(), Vec::new(), 0);
        for item in each(items, "items")? {
            let text = arguments::record(&item?, &self.settings.limits)?;
            bytes += text.as_ref().len();
            batch.push(text);
            if bytes >= BATCH_BYTES || batch.len() == BATCH_ITEMS {
                reports.extend(self.verify_batch(items.py(), &batch)?);
                (batch, bytes) = (Vec::new(), 0);
            }
        }
        reports.extend(self.verify_batch(items.py(), &batch)?);
        Ok(reports)
    }

    /// Verifies every item in a file's content: JSON Lines, an array or CSV. The list is never empty.
    fn verify_all(&self, file: &Object<'_>) -> PyResult<Vec<Report>> {
        let text = Files::new(&self.settings.limits).one(file)?;
        run(file.py(), || Ok(self.core.verify_all(&text).into_iter().map(Report).collect()))
    }

    /// Verifies each item deeply, then what holds between them. An item is one artifact or a file's content.
    #[pyo3(signature = (items, **options))]
    fn audit<'py>(&self, items: &Object<'py>, options: Option<&Keywords<'py>>) -> PyResult<Object<'py>> {
        let (py, mut limits) = (items.py(), self.settings.limits);
        let options = options::audit(options, &mut limits)?;
        let items = Files::new(&limits).all(items, "items")?;
        bridge::result(py, "AuditReport", &run(py, || self.core.audit(&items, &options))?)
    }

    fn __repr__(&self) -> String {
        format!("<Verifier {}>", self.keys.__repr__())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        bridge::reduce(this, &(&*this.get().keys.sources, &this.get().settings))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, format: &str, state: &str) -> PyResult<Self> {
        let (sources, settings) = bridge::restore(py, format, state)?;
        Self::load(py, Keys::load(py, sources)?, settings)
    }
}
