//! RFC 3161 timestamps.

use counterfoil::{TimestampCheck, TimestampRoots};
use pyo3::prelude::*;

use crate::arguments::{File, Text, is_bytes, unparsed, wrong_type};
use crate::bridge::{self, Object};
use crate::long_call;
use crate::named::NamedFile;

/// The request that asks an authority to stamp this data: bytes, a path or an open binary file.
#[pyfunction]
pub fn timestamp_request(data: &Object<'_>) -> PyResult<Vec<u8>> {
    let (py, data) = (data.py(), exact_bytes(data, "data")?);
    long_call::run(py, data.size(), move |caller| counterfoil::timestamp_request(caller.reader(data)))
}

/// Checks that a stamp is of this data, and by an authority that a certificate in `roots` vouches for.
#[pyfunction]
pub fn verify_timestamp<'py>(stamp: &Object<'py>, data: &Object<'py>, roots: &Object<'py>) -> PyResult<Object<'py>> {
    let py = stamp.py();
    let stamp = read_past(py, exact_bytes(stamp, "stamp")?, TimestampCheck::MAX_STAMP_BYTES)?;
    let roots = read_past(py, text_or_file(roots, "roots")?, TimestampRoots::MAX_BYTES)?;
    let data = exact_bytes(data, "data")?;
    let report = long_call::run(py, data.size(), move |caller| {
        counterfoil::verify_timestamp(stamp, caller.reader(data), &TimestampRoots::parse(roots)?)
    })?;
    bridge::result(py, "TimestampReport", &report)
}

/// A `str` is refused, or a file's name would be stamped in place of its content.
fn exact_bytes(value: &Object<'_>, name: &str) -> PyResult<File> {
    match text_or_file(value, name)? {
        File::Held(_) if !is_bytes(value) => Err(wrong_type(name, "bytes, a Path or an open file", value)),
        file => Ok(file),
    }
}

fn text_or_file(value: &Object<'_>, name: &str) -> PyResult<File> {
    match unparsed(value)? {
        Some(text) => Ok(File::Held(text)),
        None => NamedFile::of(value)?.map(File::Named).ok_or_else(|| wrong_type(name, "bytes or a file", value)),
    }
}

/// The whole file, or enough of it for the core to refuse it.
fn read_past(py: Python<'_>, file: File, max_bytes: usize) -> PyResult<Text> {
    match file {
        File::Held(text) => Ok(text),
        File::Named(file) => Ok(Text::Read { content: file.read_until(py, max_bytes + 1)?, name: None }),
    }
}
