//! Calls into the core, and its results and errors as the Python package's own types.

use std::panic::{AssertUnwindSafe, catch_unwind};

use counterfoil::Error;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Any Python value.
pub type Object<'py> = Bound<'py, PyAny>;

const PICKLE_FORMAT: &str = "counterfoil-pickle/1";

/// Runs the core with the GIL released. A panic becomes an ordinary exception, which pyo3's own is not.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
    match py.detach(|| catch_unwind(AssertUnwindSafe(work))) {
        Ok(result) => result.or_raise(py),
        Err(_) => Err(bug(py)),
    }
}

/// Writing parsed objects holds the GIL, so it pauses this often.
pub const BYTES_BETWEEN_PAUSES: usize = 1 << 20;

/// Lets other threads run, one of which may be about to interrupt this one, and raises if a signal came.
pub fn pause(py: Python<'_>) -> PyResult<()> {
    py.detach(|| ());
    py.check_signals()
}

pub fn bug(py: Python<'_>) -> PyErr {
    exception(py, "internal", "Counterfoil met a bug of its own, and verified nothing", None)
}

/// Turns the core's errors into the package's exceptions.
pub trait OrRaise<T> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T> {
        self.map_err(|error| raise(py, &error))
    }
}

pub fn raise(py: Python<'_>, error: &Error) -> PyErr {
    let cause = if let Error::InvalidJson { cause, .. } = error { Some(cause.as_str()) } else { None };
    exception(py, error.code(), &error.to_string(), cause)
}

pub fn invalid_option(py: Python<'_>, message: String) -> PyErr {
    raise(py, &Error::InvalidOption(message))
}

fn exception(py: Python<'_>, code: &str, message: &str, cause: Option<&str>) -> PyErr {
    let made = py.import("counterfoil._errors").and_then(|errors| errors.call_method1("make", (code, message, cause)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

/// The body of every `require_valid`: the exception carries the report.
pub fn require_valid(report: &Object<'_>, outcome: Result<(), Error>) -> PyResult<()> {
    outcome.map_err(|error| not_valid(report, &error))
}

pub fn not_valid(report: &Object<'_>, error: &Error) -> PyErr {
    let raised = raise(report.py(), error);
    raised.value(report.py()).setattr("report", report).err().unwrap_or(raised)
}

/// A result's class, or a list of names.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    py.import("counterfoil._types")?.getattr(name)
}

/// A value of the core's as the result class of that name. `None` stays `None`, and a list becomes a tuple.
pub fn result<'py>(py: Python<'py>, name: &str, value: &impl Serialize) -> PyResult<Object<'py>> {
    py.import("counterfoil._result")?.call_method1("from_json", (class(py, name)?, to_json(py, value)?))
}

pub fn to_json(py: Python<'_>, value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|fault| exception(py, "internal", &fault.to_string(), None))
}

pub fn from_json<T: DeserializeOwned>(py: Python<'_>, json: &str) -> PyResult<T> {
    serde_json::from_str(json).map_err(|fault| invalid_option(py, fault.to_string()))
}

pub fn parsed<'py>(py: Python<'py>, json: &str) -> PyResult<Object<'py>> {
    py.import("json")?.call_method1("loads", (json,))
}

/// What `__reduce__` returns.
pub type Reduced<'py> = (Object<'py>, (&'static str, String));

/// Pickles `object` as a call of its class's `_restore`.
pub fn reduce<'py>(object: &Object<'py>, state: &impl Serialize) -> PyResult<Reduced<'py>> {
    Ok((object.get_type().getattr("_restore")?, (PICKLE_FORMAT, to_json(object.py(), state)?)))
}

pub fn restore<T: DeserializeOwned>(py: Python<'_>, format: &str, state: &str) -> PyResult<T> {
    if format != PICKLE_FORMAT {
        return Err(invalid_option(py, format!("this pickle is {format:?}, and this version reads {PICKLE_FORMAT}")));
    }
    from_json(py, state)
}
