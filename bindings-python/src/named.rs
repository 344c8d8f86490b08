//! Paths and open files.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::arguments::{Text, unparsed, wrong_type};
use crate::bridge::Object;

/// A file that has not been read yet.
pub struct NamedFile {
    /// A file in memory has none.
    pub name: Option<String>,
    chunks: Py<PyAny>,
    pub may_never_end: bool,
}

impl NamedFile {
    /// `None` unless the value is a path or an open file.
    pub fn of(value: &Object<'_>) -> PyResult<Option<Self>> {
        if value.is_exact_instance_of::<PyDict>() || value.is_exact_instance_of::<PyList>() || value.is_none() {
            return Ok(None);
        }
        let files = value.py().import("counterfoil._files")?;
        let found: Option<(Option<String>, Object<'_>)> = files.call_method1("named_chunks", (value,))?.extract()?;
        let Some((name, chunks)) = found else { return Ok(None) };
        let may_never_end = files.call_method1("may_never_end", (value,))?.extract()?;
        Ok(Some(Self { name, chunks: chunks.unbind(), may_never_end }))
    }

    /// `None` at the end of the file.
    pub fn next_chunk(&self, py: Python<'_>) -> PyResult<Option<Text>> {
        py.check_signals()?;
        let Some(chunk) = self.chunks.bind(py).try_iter()?.next().transpose()? else { return Ok(None) };
        unparsed(&chunk)?.ok_or_else(|| wrong_type("what a file's read() gives", "bytes or a str", &chunk)).map(Some)
    }

    /// The whole file, or enough of it for the core to refuse it as more than `max_bytes`.
    pub fn read_within(&self, py: Python<'_>, max_bytes: usize) -> PyResult<Vec<u8>> {
        // UTF-16 may take twice the bytes that the limit counts, and a byte-order mark does not count.
        self.read_until(py, max_bytes.saturating_add(2).saturating_mul(2))
    }

    /// The whole file, or at least `enough` bytes of it.
    pub fn read_until(&self, py: Python<'_>, enough: usize) -> PyResult<Vec<u8>> {
        let mut content = Vec::new();
        while content.len() < enough
            && let Some(chunk) = self.next_chunk(py)?
        {
            content.extend_from_slice(chunk.as_ref());
        }
        Ok(content)
    }
}
