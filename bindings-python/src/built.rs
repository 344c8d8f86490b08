//! A dict as `json.loads` gives it, straight to the core's parsed form. Any other value goes through `writer`.

use counterfoil::Limits;
use counterfoil::binding::{Builder, Built, BuiltValue};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString};

use crate::bridge::Object;

pub fn record(value: &Object<'_>, limits: &Limits) -> Option<Built> {
    value.is_exact_instance_of::<PyDict>().then(|| Built::new(limits, |builder| build(builder, value)))?
}

/// Exact types run no Python code, so nothing changes while it is read.
fn build(builder: &mut Builder, value: &Object<'_>) -> Option<BuiltValue> {
    if let Ok(text) = value.cast_exact::<PyString>() {
        builder.string(text.to_str().ok()?)
    } else if let Ok(dict) = value.cast_exact::<PyDict>() {
        builder.object(dict.iter(), |builder, (name, member)| {
            builder.member(name.cast_exact::<PyString>().ok()?.to_str().ok()?, |builder| build(builder, &member))
        })
    } else if let Ok(list) = value.cast_exact::<PyList>() {
        builder.array(list.iter(), |builder, element| build(builder, &element))
    } else if value.is_none() {
        builder.null()
    } else if let Ok(flag) = value.cast_exact::<PyBool>() {
        builder.boolean(flag.is_true())
    } else if value.is_exact_instance_of::<PyInt>() {
        builder.integer(value.extract().ok()?)
    } else {
        builder.float(value.cast_exact::<PyFloat>().ok()?.value())
    }
}
