//! Public keys in every form that a caller may pass.

use std::sync::Arc;

use counterfoil::{Error, Limits};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use serde::{Deserialize, Serialize};

use crate::arguments::{self, each, is_array, is_bytes, members, string, unparsed, wrong_type};
use crate::bridge::{self, Object, OrRaise, Reduced};

/// The texts from which a set of keys is loaded, each with its id if it has one. A pickle holds these.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sources(Vec<(Option<String>, Vec<u8>)>);

impl Sources {
    /// One file of keys, as text, bytes or parsed. The core tells a map of PEMs from a trust file.
    fn of_file(file: &Object<'_>) -> PyResult<Self> {
        Ok(Self(vec![(None, key_file(file)?)]))
    }

    fn of_pems(pems: &[(String, Object<'_>)]) -> PyResult<Self> {
        let mut sources = Vec::new();
        for (id, value) in pems {
            for pem in one_or_several(value)? {
                let text = unparsed(&pem)?.ok_or_else(|| wrong_type("a PEM", "a str or bytes", &pem))?;
                sources.push((Some(id.clone()), text.as_ref().to_vec()));
            }
        }
        Ok(Self(sources))
    }

    pub fn load(&self) -> Result<counterfoil::Keys, Error> {
        let mut keys = counterfoil::Keys::default();
        self.0.iter().try_for_each(|(id, text)| keys.add(id.as_deref(), text))?;
        Ok(keys)
    }
}

fn key_file(file: &Object<'_>) -> PyResult<Vec<u8>> {
    let text = match unparsed(file)? {
        Some(text) => text,
        None if file.cast::<PyMapping>().is_ok() => arguments::record(file, &Limits::default())?,
        None => return Err(wrong_type("public keys", "a mapping of id to PEM, Keys, or the text of a key file", file)),
    };
    Ok(text.as_ref().to_vec())
}

fn one_or_several<'py>(value: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
    if is_array(value) { value.try_iter()?.collect() } else { Ok(vec![value.clone()]) }
}

/// Public keys by id, with the rules of any trust files. Immutable, thread-safe and picklable.
#[pyclass(frozen, module = "counterfoil")]
#[derive(Clone)]
pub struct Keys {
    pub loaded: Arc<counterfoil::Keys>,
    pub sources: Arc<Sources>,
}

impl Keys {
    /// Reads a `public_keys` argument.
    pub fn read(value: &Object<'_>) -> PyResult<Self> {
        if let Ok(keys) = value.cast::<Self>() {
            return Ok(keys.get().clone());
        }
        // The usual argument, which no key file looks like, skips the trip through JSON.
        let is_pem = |pem: Object<'_>| pem.extract::<&str>().is_ok_and(|text| text.starts_with("-----BEGIN"));
        if value.cast_exact::<PyDict>().is_ok_and(|pems| pems.iter().all(|(_, pem)| is_pem(pem))) {
            return Self::from_pems(value);
        }
        if let Ok(mapping) = value.cast::<PyMapping>() {
            for pems in mapping.values()? {
                // No parsed file holds bytes, so this mapping is not one.
                if one_or_several(&pems)?.iter().any(is_bytes) {
                    return Self::from_pems(value);
                }
            }
        }
        Self::parse(value)
    }

    pub fn load(py: Python<'_>, sources: Sources) -> PyResult<Self> {
        Ok(Self { loaded: Arc::new(sources.load().or_raise(py)?), sources: Arc::new(sources) })
    }
}

#[pymethods]
impl Keys {
    #[new]
    fn new(public_keys: &Object<'_>) -> PyResult<Self> {
        Self::read(public_keys)
    }

    /// Reads a PEM, which then answers to any id; a map of id to PEM; a key answer or key list; or a trust file.
    #[staticmethod]
    fn parse(file: &Object<'_>) -> PyResult<Self> {
        Self::load(file.py(), Sources::of_file(file)?)
    }

    /// Reads a mapping of key id to one PEM or several.
    #[staticmethod]
    fn from_pems(pems: &Object<'_>) -> PyResult<Self> {
        Self::load(pems.py(), Sources::of_pems(&members(pems, "pems")?)?)
    }

    /// Reads a trust file and refuses every other form, so that its rules cannot go missing unnoticed.
    #[staticmethod]
    fn from_trust_file(file: &Object<'_>) -> PyResult<Self> {
        let text = key_file(file)?;
        let loaded = counterfoil::Keys::from_trust_file(&text).or_raise(file.py())?;
        Ok(Self { loaded: Arc::new(loaded), sources: Arc::new(Sources(vec![(None, text)])) })
    }

    /// A new set with the keys of both. Where two trust files differ, the stricter rule wins.
    fn merge(&self, other: &Object<'_>) -> PyResult<Self> {
        Self::load(other.py(), Sources([&self.sources.0[..], &Self::read(other)?.sources.0].concat()))
    }

    /// Raises InvalidKeyError unless every key has one of these fingerprints.
    fn require_fingerprints(&self, fingerprints: &Object<'_>) -> PyResult<()> {
        let pins = each(fingerprints, "fingerprints")?.map(|pin| string(&pin?, "a fingerprint"));
        self.loaded.require_fingerprints(&pins.collect::<PyResult<Vec<_>>>()?).or_raise(fingerprints.py())
    }

    /// Every key, in order of id.
    fn list<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        bridge::result(py, "KeyInfo", &self.loaded.list())
    }

    pub fn __repr__(&self) -> String {
        let describe = |key: counterfoil::KeyInfo| match key.key_id {
            Some(id) => format!(" {id:?}:{}", key.algorithm),
            None => format!(" any:{}", key.algorithm),
        };
        format!("<Keys{}>", self.loaded.list().into_iter().map(describe).collect::<String>())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        bridge::reduce(this, &*this.get().sources)
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, format: &str, state: &str) -> PyResult<Self> {
        Self::load(py, bridge::restore(py, format, state)?)
    }
}

/// `sha256:` and the SHA-256 of a public key's SPKI DER, as trust files pin it.
#[pyfunction]
pub fn key_fingerprint(pem: &Object<'_>) -> PyResult<String> {
    counterfoil::key_fingerprint(key_file(pem)?).or_raise(pem.py())
}
