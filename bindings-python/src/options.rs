//! Keyword options.

use std::collections::BTreeMap;

use counterfoil::{AuditOptions, EarlierRoot, Error, ExportOptions, Heads, Kind, Limits, Options, Policy};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyString};
use serde::{Deserialize, Serialize};

use crate::arguments::{self, each, members, string, wrong_type};
use crate::bridge::{self, Object, OrRaise, invalid_option};
use crate::keys::{Keys, Sources};
use crate::writer::{self, Numbers};

/// A function's `**options`.
pub type Keywords<'py> = Bound<'py, PyDict>;

/// The options of a verification, in a form that can be pickled.
#[derive(Default, Serialize, Deserialize)]
pub struct Settings {
    deep: bool,
    require_hybrid: bool,
    hybrid_required_from: Option<String>,
    require_full_coverage: bool,
    expected_kind: Option<Kind>,
    expected_values: Vec<(String, String)>,
    approver_keys: BTreeMap<String, Sources>,
    pub limits: Limits,
    threads: usize,
}

impl Settings {
    pub fn read(keywords: Option<&Keywords<'_>>) -> PyResult<Self> {
        let mut settings = Self::default();
        let mut expect = None;
        for (name, value) in given(keywords)? {
            match name.as_str() {
                "deep" => settings.deep = flag(&value, &name)?,
                "require_hybrid" => settings.require_hybrid = flag(&value, &name)?,
                "require_full_coverage" => settings.require_full_coverage = flag(&value, &name)?,
                "hybrid_required_from" | "expect" | "approver_keys" if value.is_none() => {}
                "hybrid_required_from" => settings.hybrid_required_from = Some(time(&value, &name)?),
                "expect" => expect = Some(value),
                "approver_keys" => {
                    for (approver, keys) in members(&value, &name)? {
                        settings.approver_keys.insert(approver, Sources::clone(&Keys::read(&keys)?.sources));
                    }
                }
                "threads" => settings.threads = count(&value, &name)?,
                _ => set_limit(&mut settings.limits, &name, &value)?,
            }
        }
        // Last, since its values are written under the limits.
        expect.map_or(Ok(()), |expect| settings.read_expect(&expect))?;
        Ok(settings)
    }

    fn read_expect(&mut self, expect: &Object<'_>) -> PyResult<()> {
        let py = expect.py();
        for (name, member) in members(expect, "expect")? {
            match name.as_str() {
                "kind" => self.expected_kind = Some(string(&member, "the expected kind")?.parse().or_raise(py)?),
                "values" => {
                    for (pointer, value) in members(&member, "the expected values")? {
                        let Limits { max_record_bytes, max_depth, .. } = self.limits;
                        let json = writer::write(&value, max_record_bytes, max_depth, Numbers::Any)?;
                        self.expected_values.push((pointer, json));
                    }
                }
                _ => return Err(invalid_option(py, format!(r#"expect takes "kind" and "values", not {name:?}"#))),
            }
        }
        Ok(())
    }

    pub fn load(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        options.deep = self.deep;
        options.require_hybrid = self.require_hybrid;
        options.hybrid_required_from.clone_from(&self.hybrid_required_from);
        options.require_full_coverage = self.require_full_coverage;
        options.expect.kind = self.expected_kind;
        options.expect.values.clone_from(&self.expected_values);
        for (approver, sources) in &self.approver_keys {
            options.approver_keys.insert(approver.clone(), sources.load()?);
        }
        options.limits = self.limits;
        options.threads = self.threads;
        Ok(options)
    }
}

/// Limits among the keywords change those of `limits`.
pub fn audit(keywords: Option<&Keywords<'_>>, limits: &mut Limits) -> PyResult<AuditOptions> {
    let mut options = AuditOptions::default();
    for (name, value) in given(keywords)? {
        match name.as_str() {
            "heads" if value.is_none() => {}
            "heads" => options.heads = Some(heads(&value)?),
            "complete" => options.complete = flag(&value, &name)?,
            "accept_starts" => options.accept_starts = flag(&value, &name)?,
            "allow_unsigned" => options.allow_unsigned = flag(&value, &name)?,
            "policies" => options.policies = each(&value, &name)?.map(|one| policy(&one?)).collect::<PyResult<_>>()?,
            _ => set_limit(limits, &name, &value)?,
        }
    }
    options.limits = Some(*limits);
    Ok(options)
}

pub fn export(keywords: Option<&Keywords<'_>>) -> PyResult<ExportOptions> {
    let mut options = ExportOptions::default();
    for (name, value) in given(keywords)? {
        match name.as_str() {
            "fingerprint" | "earlier_root" if value.is_none() => {}
            "fingerprint" => options.fingerprint = Some(string(&value, &name)?),
            "earlier_root" => options.earlier_root = Some(earlier_root(&value)?),
            _ => set_limit(&mut options.limits, &name, &value)?,
        }
    }
    Ok(options)
}

pub fn limits(keywords: Option<&Keywords<'_>>) -> PyResult<Limits> {
    let mut limits = Limits::default();
    given(keywords)?.iter().try_for_each(|(name, value)| set_limit(&mut limits, name, value))?;
    Ok(limits)
}

pub fn heads(value: &Object<'_>) -> PyResult<Heads> {
    let is_result = value.is_instance(&bridge::public(value.py(), "Heads")?)?;
    let value = if is_result { &value.call_method0("to_dict")? } else { value };
    Heads::parse(arguments::export(value, &Limits::default())?).or_raise(value.py())
}

fn policy(value: &Object<'_>) -> PyResult<Policy> {
    let (name, version, content): (String, String, Object<'_>) =
        value.extract().map_err(|_| wrong_type("each policy", "a Policy(name, version, content)", value))?;
    Ok(Policy::new(name, version, arguments::document(&content, &Limits::default())?.as_ref()))
}

fn earlier_root(value: &Object<'_>) -> PyResult<EarlierRoot> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_str()?.parse().or_raise(value.py());
    }
    let (revision, hash): (Object<'_>, String) =
        value.extract().map_err(|_| wrong_type("earlier_root", "an EarlierRoot(revision, hash)", value))?;
    Ok(EarlierRoot { revision: count(&revision, "the earlier root's revision")? as u64, hash })
}

fn given<'py>(keywords: Option<&Keywords<'py>>) -> PyResult<Vec<(String, Object<'py>)>> {
    keywords.map_or(Ok(Vec::new()), |keywords| members(keywords, "options"))
}

fn set_limit(limits: &mut Limits, name: &str, value: &Object<'_>) -> PyResult<()> {
    let limit = match name {
        "max_record_bytes" => &mut limits.max_record_bytes,
        "max_export_bytes" => &mut limits.max_export_bytes,
        "max_depth" => &mut limits.max_depth,
        _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument {name:?}"))),
    };
    *limit = count(value, name)?;
    Ok(())
}

fn flag(value: &Object<'_>, name: &str) -> PyResult<bool> {
    value.extract().map_err(|_| wrong_type(name, "True or False", value))
}

fn count(value: &Object<'_>, name: &str) -> PyResult<usize> {
    if !value.is_instance_of::<PyInt>() || value.is_instance_of::<PyBool>() {
        return Err(wrong_type(name, "an int", value));
    }
    value.extract().map_err(|_| invalid_option(value.py(), format!("{name} must be from 0 to {}", usize::MAX)))
}

fn time(value: &Object<'_>, name: &str) -> PyResult<String> {
    let is_date = value.is_instance(&value.py().import("datetime")?.getattr("date")?)?;
    if is_date { value.call_method0("isoformat")?.extract() } else { string(value, name) }
}
