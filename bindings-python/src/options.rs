//! Keyword options. The core names them, and this converts each form of value.

use counterfoil::binding::{Call, Form, Given, Value};
use counterfoil::{EarlierRoot, Limits};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyString};

use crate::arguments::{self, each, is_array, members, string, unparsed, wrong_type};
use crate::bridge::{self, Object, OrRaise, invalid_option};
use crate::keys::Keys;
use crate::named::NamedFile;
use crate::writer::{self, Numbers};

/// Of a state or heads that are read from a file, which may never end.
const MAX_SAVED_BYTES: usize = 1 << 30;

/// A function's `**options`.
pub type Keywords<'py> = Bound<'py, PyDict>;

/// Reads a call's options, and gives them with the limits that result from laying them over `usual`.
pub fn read(call: Call, keywords: Option<&Keywords<'_>>, usual: Limits) -> PyResult<(Given, Limits)> {
    let mut given = Given::default();
    let Some(keywords) = keywords else { return Ok((given, usual)) };
    let py = keywords.py();
    let mut options = Vec::new();
    for (name, value) in members(keywords, "options")? {
        match call.options().find(|option| option.name == name) {
            Some(option) => options.push((option, value)),
            None => return Err(PyTypeError::new_err(format!("unexpected keyword argument {name:?}"))),
        }
    }
    // Limits come first, since other values are written under them.
    options.sort_by_key(|(option, _)| option.form != Form::Count);
    let mut limits = usual;
    for (option, value) in options {
        let may_be_none = !matches!(option.form, Form::Flag | Form::Count);
        if !(may_be_none && value.is_none()) {
            given.push(call, option.name, convert(option.form, &value, option.name, &limits)?).or_raise(py)?;
            limits = given.limits(usual).or_raise(py)?;
        }
    }
    Ok((given, limits))
}

fn convert(form: Form, value: &Object<'_>, name: &str, limits: &Limits) -> PyResult<Value> {
    Ok(match form {
        Form::Flag => Value::Flag(flag(value, name)?),
        Form::Count => Value::Count(count(value, name)?),
        Form::Text => Value::Text(string(value, name)?),
        Form::Time => Value::Text(time(value, name)?),
        Form::Texts => Value::Texts(texts(value, name)?),
        Form::Duration => Value::Count(seconds(value, name)?),
        Form::Saved => Value::Bytes(saved(value, name)?),
        Form::File => Value::Bytes(saved(value, name)?),
        Form::Files => Value::Files(each(value, name)?.map(|file| saved(&file?, name)).collect::<PyResult<_>>()?),
        Form::Json => Value::Bytes(json(value)?),
        Form::Expect => expect(value, limits)?,
        Form::Approvers | Form::Policies if is_file(value)? => Value::Bytes(json(value)?),
        Form::Approvers if is_array(value) => Value::Bytes(json(value)?),
        Form::Approvers => {
            let approver = |(id, keys)| Ok((id, Keys::read(&keys)?.0));
            Value::Approvers(members(value, name)?.into_iter().map(approver).collect::<PyResult<_>>()?)
        }
        Form::Policies => Value::Policies(each(value, name)?.map(|one| policy(&one?)).collect::<PyResult<_>>()?),
        Form::Root => Value::Root(root(value, name)?),
    })
}

fn is_file(value: &Object<'_>) -> PyResult<bool> {
    Ok(unparsed(value)?.is_some() || NamedFile::of(value)?.is_some())
}

/// A document in any form.
pub fn json(value: &Object<'_>) -> PyResult<Vec<u8>> {
    Ok(arguments::export(value, &Limits::default())?.into_bytes())
}

/// A state, or heads in any form.
pub fn saved(value: &Object<'_>, name: &str) -> PyResult<Vec<u8>> {
    let py = value.py();
    if value.is_none() {
        return Err(wrong_type(name, "bytes or a file", value));
    }
    if value.is_instance(&bridge::class(py, "Heads")?)? {
        return json(&value.call_method0("to_dict")?);
    }
    let Some(file) = NamedFile::of(value)? else { return json(value) };
    let content = file.read_until(py, MAX_SAVED_BYTES + 1)?;
    if content.len() > MAX_SAVED_BYTES {
        let message = format!("the file given as {name} has more than {MAX_SAVED_BYTES} bytes. Pass its bytes instead");
        return Err(invalid_option(py, message));
    }
    Ok(content)
}

fn expect(expect: &Object<'_>, limits: &Limits) -> PyResult<Value> {
    let (mut kind, mut values) = (None, Vec::new());
    for (name, member) in members(expect, "expect")? {
        match name.as_str() {
            "kind" => kind = Some(string(&member, "the expected kind")?),
            "values" => {
                for (pointer, value) in members(&member, "the expected values")? {
                    let json = writer::write(&value, limits.max_record_bytes, limits.max_depth, Numbers::Any)?;
                    values.push((pointer, json));
                }
            }
            _ => return Err(invalid_option(expect.py(), format!(r#"expect takes "kind" and "values", not {name:?}"#))),
        }
    }
    Ok(Value::Expect(kind, values))
}

fn policy(value: &Object<'_>) -> PyResult<(String, String, Vec<u8>)> {
    let (name, version, content): (String, String, Object<'_>) =
        value.extract().map_err(|_| wrong_type("each policy", "a Policy(name, version, content)", value))?;
    Ok((name, version, arguments::document(&content, &Limits::default())?.into_bytes()))
}

fn root(value: &Object<'_>, name: &str) -> PyResult<EarlierRoot> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_str()?.parse().or_raise(value.py());
    }
    let (revision, hash): (Object<'_>, String) =
        value.extract().map_err(|_| wrong_type(name, "an EarlierRoot(revision, hash)", value))?;
    Ok(EarlierRoot { revision: count(&revision, "the earlier root's revision")? as u64, hash })
}

pub fn flag(value: &Object<'_>, name: &str) -> PyResult<bool> {
    value.extract().map_err(|_| wrong_type(name, "True or False", value))
}

pub fn texts(value: &Object<'_>, name: &str) -> PyResult<Vec<String>> {
    each(value, name)?.map(|text| string(&text?, name)).collect()
}

pub fn count(value: &Object<'_>, name: &str) -> PyResult<usize> {
    if !value.is_instance_of::<PyInt>() || value.is_instance_of::<PyBool>() {
        return Err(wrong_type(name, "an int", value));
    }
    value.extract().map_err(|_| invalid_option(value.py(), format!("{name} must be from 0 to {}", usize::MAX)))
}

/// A number is refused, since nothing would say its unit.
fn seconds(value: &Object<'_>, name: &str) -> PyResult<usize> {
    let py = value.py();
    let timedelta = py.import("datetime")?.getattr("timedelta")?;
    if !value.is_instance(&timedelta)? {
        return Err(wrong_type(name, "a timedelta", value));
    }
    let (whole, fraction): (i64, Object<'_>) = value.divmod(timedelta.call1((0, 1))?)?.extract()?;
    match usize::try_from(whole) {
        Ok(seconds) if !fraction.is_truthy()? => Ok(seconds),
        _ => Err(invalid_option(py, format!("{name} must be a whole number of seconds from 0 up"))),
    }
}

pub fn time(value: &Object<'_>, name: &str) -> PyResult<String> {
    let is_date = value.is_instance(&value.py().import("datetime")?.getattr("date")?)?;
    if is_date { value.call_method0("isoformat")?.extract() } else { string(value, name) }
}
