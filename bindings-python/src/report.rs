//! The report on one item. It keeps the core's, and makes Python objects only for the attributes that are read.

use std::hash::{Hash, Hasher};

use counterfoil::{Finding, Verdict};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::bridge::{self, Object, Reduced};

/// The result of verifying one item. True only when valid. Immutable, thread-safe and picklable.
#[pyclass(frozen, eq, hash, module = "counterfoil")]
#[derive(PartialEq)]
pub struct Report(pub counterfoil::Report);

impl Hash for Report {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.0.id, &self.0.findings, &self.0.source, &self.0.signed_content).hash(state);
    }
}

#[pymethods]
impl Report {
    /// Whether the verdict is `valid`.
    #[getter]
    fn valid(&self) -> bool {
        self.0.valid
    }

    /// Whether the stated hash equals a fresh one. True for a kind that states none.
    #[getter]
    fn hash_valid(&self) -> bool {
        self.0.hash_valid
    }

    /// Whether the single `signature` member verifies. None when a version 3 record has none.
    #[getter]
    fn legacy_signature_valid(&self) -> Option<bool> {
        self.0.legacy_signature_valid
    }

    /// Whether the `signatures` array verifies. None when there is none.
    #[getter]
    fn hybrid_signatures_valid(&self) -> Option<bool> {
        self.0.hybrid_signatures_valid
    }

    /// Whether verified signatures cover the whole of a Trust Record. None for other kinds.
    #[getter]
    fn coverage<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.0.coverage.map(|coverage| bridge::class(py, "Coverage")?.call1((coverage.as_str(),))).transpose()
    }

    /// The algorithms in the order checked, as a new list.
    #[getter]
    fn algorithms_checked(&self) -> Vec<&'static str> {
        self.0.algorithms_checked.iter().map(|algorithm| algorithm.as_str()).collect()
    }

    /// The messages of the findings of severity `error`, as a new list.
    #[getter]
    fn errors(&self) -> &[String] {
        &self.0.errors
    }

    /// What the findings add up to.
    #[getter]
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        bridge::class(py, "Verdict")?.call1((self.0.verdict.as_str(),))
    }

    /// What the item is: one of `Kind`.
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind.as_str()
    }

    /// The artifact's own id. Audit events have none.
    #[getter]
    fn id(&self) -> Option<&str> {
        self.0.id.as_deref()
    }

    /// Everything found: the errors, then the rest, each in the order checked.
    #[getter]
    fn findings<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        bridge::result(py, "Finding", &self.0.findings)
    }

    /// JSON Pointers to the content that no verified signature covers.
    #[getter]
    fn unsigned<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.0.unsigned)
    }

    /// The keys that verified.
    #[getter]
    fn signers<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        bridge::result(py, "Signer", &self.0.signers)
    }

    /// The ids of the people whose signatures on approvals verified. Findings say whether those approvals fit.
    #[getter]
    fn approvers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.0.approvers)
    }

    /// Whether ML-DSA-65 is among the signers.
    #[getter]
    fn post_quantum(&self) -> bool {
        self.0.post_quantum
    }

    /// What the evidence is about, on a valid report.
    #[getter]
    fn subject<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        bridge::result(py, "Subject", &self.0.subject)
    }

    /// Where `verify_all` read the item.
    #[getter]
    fn source<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        bridge::result(py, "Source", &self.0.source)
    }

    /// What was signed, as canonical JSON, on a valid report.
    #[getter]
    fn signed_content(&self) -> Option<&str> {
        self.0.signed_content.as_deref()
    }

    /// The signed value at a JSON Pointer. `default` when the report is not valid or nothing signed is there.
    #[pyo3(signature = (pointer, default=None))]
    fn get<'py>(&self, py: Python<'py>, pointer: &str, default: Option<Object<'py>>) -> PyResult<Option<Object<'py>>> {
        self.0.get(pointer).map_or(Ok(default), |json| bridge::parsed(py, &json).map(Some))
    }

    /// Raises NotValidError unless the verdict is `valid`.
    fn require_valid(this: &Bound<'_, Self>) -> PyResult<()> {
        bridge::require_valid(this, this.get().0.require_valid())
    }

    /// The report as the command line prints it, without the signed content.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        bridge::parsed(py, &bridge::to_json(py, &self.0)?)
    }

    fn __bool__(&self) -> bool {
        self.0.valid
    }

    fn __repr__(&self) -> String {
        let report = &self.0;
        let id = report.id.as_ref().map(|id| format!(" id={id:?}")).unwrap_or_default();
        let mut codes: Vec<_> = report.findings.iter().map(|finding| finding.code.as_str()).collect();
        codes.dedup();
        format!("<Report {} {}{id} findings=[{}]>", report.verdict, report.kind, codes.join(", "))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let report = &this.get().0;
        bridge::reduce(this, &(report, &report.signed_content, &report.signed_root))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, format: &str, state: &str) -> PyResult<Self> {
        let (mut report, content, root): (counterfoil::Report, _, _) = bridge::restore(py, format, state)?;
        (report.signed_content, report.signed_root) = (content, root);
        Ok(Self(report))
    }
}

/// For the results that Python holds. `findings` is their JSON.
#[pyfunction]
pub fn require_valid(report: &Object<'_>, verdict: &str, findings: &str) -> PyResult<()> {
    let findings: Vec<Finding> = bridge::from_json(report.py(), findings)?;
    bridge::require_valid(report, verdict.parse().and_then(|verdict: Verdict| verdict.require_valid(&findings)))
}
