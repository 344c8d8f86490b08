//! Public keys in every form that a caller may pass.

use counterfoil::binding::{KeyMember, KeySet, KeyText};
use counterfoil::{Error, Limits};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};

use crate::arguments::{self, Text, each, is_array, is_bytes, members, string, unparsed, wrong_type};
use crate::bridge::{self, Object, OrRaise, Reduced};
use crate::named::NamedFile;

/// A mapping's value that is a key or a list of keys, by its type.
struct Member {
    id: String,
    texts: Vec<Text>,
    is_list: bool,
}

impl Member {
    fn read(id: &str, value: &Object<'_>) -> PyResult<Self> {
        let text = |key: &Object<'_>| match is_text_or_file(key)? {
            true => arguments::record(key, &Limits::default()),
            false => Err(wrong_type("a PEM", "a str or bytes", key)),
        };
        let texts = one_or_several(value)?.iter().map(text).collect::<PyResult<_>>()?;
        Ok(Self { id: id.to_owned(), texts, is_list: is_array(value) })
    }

    fn lend(&self) -> KeyMember<'_> {
        KeyMember { name: &self.id, texts: self.texts.iter().map(key_text).collect(), is_list: self.is_list }
    }
}

fn key_text(text: &Text) -> KeyText<'_> {
    match text {
        Text::Str(text) => KeyText::Text(text),
        Text::Written(text) => KeyText::Text(text),
        bytes => KeyText::Bytes(bytes.as_ref()),
    }
}

fn is_text_or_file(value: &Object<'_>) -> PyResult<bool> {
    Ok(value.is_instance_of::<PyString>() || is_bytes(value) || NamedFile::of(value)?.is_some())
}

fn key_file(file: &Object<'_>) -> PyResult<Text> {
    if unparsed(file)?.is_none() && file.cast::<PyMapping>().is_err() && NamedFile::of(file)?.is_none() {
        return Err(wrong_type("public keys", "a mapping of id to PEM, Keys, or a key file or its text", file));
    }
    arguments::record(file, &Limits::default())
}

fn one_or_several<'py>(value: &Object<'py>) -> PyResult<Vec<Object<'py>>> {
    if is_array(value) { value.try_iter()?.collect() } else { Ok(vec![value.clone()]) }
}

/// Public keys by id, with the rules of any trust files. Immutable, thread-safe and picklable.
#[pyclass(frozen, module = "counterfoil")]
pub struct Keys(pub KeySet);

impl Keys {
    /// Reads a `public_keys` argument.
    pub fn read(value: &Object<'_>) -> PyResult<Self> {
        if let Ok(keys) = value.cast::<Self>() {
            return Ok(Self(keys.get().0.clone()));
        }
        let Ok(mapping) = value.cast::<PyMapping>() else { return Self::parse(value) };
        for member in mapping.values()? {
            for key in one_or_several(&member)? {
                if !is_text_or_file(&key)? {
                    return Self::parse(value);
                }
            }
        }
        Self::from_members(value, KeySet::from_mapping)
    }

    fn from_members(mapping: &Object<'_>, load: fn(&[KeyMember<'_>]) -> Result<KeySet, Error>) -> PyResult<Self> {
        let members = members(mapping, "public keys")?;
        let members = members.iter().map(|(id, value)| Member::read(id, value)).collect::<PyResult<Vec<_>>>()?;
        load(&members.iter().map(Member::lend).collect::<Vec<_>>()).map(Self).or_raise(mapping.py())
    }
}

#[pymethods]
impl Keys {
    #[new]
    fn new(public_keys: &Object<'_>) -> PyResult<Self> {
        Self::read(public_keys)
    }

    /// Reads a file of keys in any form. A key that has no id there answers to any id.
    #[staticmethod]
    fn parse(file: &Object<'_>) -> PyResult<Self> {
        KeySet::from_file(key_file(file)?.as_ref()).map(Self).or_raise(file.py())
    }

    /// Reads a mapping of key id to one PEM or several.
    #[staticmethod]
    fn from_pems(pems: &Object<'_>) -> PyResult<Self> {
        Self::from_members(pems, KeySet::from_ids)
    }

    /// Reads a trust file and refuses every other form, so that its rules cannot go missing unnoticed.
    #[staticmethod]
    fn from_trust_file(file: &Object<'_>) -> PyResult<Self> {
        KeySet::from_trust_file(key_file(file)?.as_ref()).map(Self).or_raise(file.py())
    }

    /// A new set with the keys of both. Where two trust files differ, the stricter rule wins.
    fn merge(&self, other: &Object<'_>) -> PyResult<Self> {
        KeySet::union(&[self.0.clone(), Self::read(other)?.0]).map(Self).or_raise(other.py())
    }

    /// Raises InvalidKeyError unless every key has one of these fingerprints.
    fn require_fingerprints(&self, fingerprints: &Object<'_>) -> PyResult<()> {
        let pins = each(fingerprints, "fingerprints")?.map(|pin| string(&pin?, "a fingerprint"));
        self.0.keys().require_fingerprints(&pins.collect::<PyResult<Vec<_>>>()?).or_raise(fingerprints.py())
    }

    /// Every key, in order of id.
    fn list<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        bridge::result(py, "KeyInfo", &self.0.keys().list())
    }

    pub fn __repr__(&self) -> String {
        let describe = |key: counterfoil::results::KeyInfo| match key.key_id {
            Some(id) => format!(" {id:?}:{}", key.algorithm),
            None => format!(" any:{}", key.algorithm),
        };
        format!("<Keys{}>", self.0.keys().list().into_iter().map(describe).collect::<String>())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        bridge::reduce(this, &this.get().0)
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, format: &str, state: &str) -> PyResult<Self> {
        bridge::restore(py, format, state).map(Self)
    }
}

/// `sha256:` and the SHA-256 of a public key's SPKI DER, as trust files pin it.
#[pyfunction]
pub fn key_fingerprint(pem: &Object<'_>) -> PyResult<String> {
    counterfoil::key_fingerprint(key_file(pem)?).or_raise(pem.py())
}
