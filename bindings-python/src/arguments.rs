//! Evidence as bytes, text, a parsed object or a file, as the bytes that the core reads.

use counterfoil::Limits;
use counterfoil::binding::{require_parsed_total, text_from_utf16};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyByteArray, PyBytes, PyIterator, PyList, PyMapping, PyMemoryView, PyString, PyTuple};

use crate::bridge::{BYTES_BETWEEN_PAUSES, Object, OrRaise, pause};
use crate::named::NamedFile;
use crate::writer::{self, Numbers};

/// Bytes that stay unchanged while the GIL is released. Those of a `str` or `bytes` are not copied.
pub enum Text {
    Bytes(PyBackedBytes),
    Str(PyBackedStr),
    Written(String),
    Read { name: Option<String>, content: Vec<u8> },
}

impl Text {
    pub fn size(&self) -> usize {
        self.as_ref().len()
    }

    /// Copies only what Python owns.
    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Written(text) => text.into_bytes(),
            Self::Read { content, .. } => content,
            Self::Bytes(_) | Self::Str(_) => self.as_ref().to_vec(),
        }
    }

    /// The name of the file that it was read from.
    pub fn name(&self) -> Option<String> {
        if let Self::Read { name, .. } = self { name.clone() } else { None }
    }
}

/// An input that may hold any number of items.
pub enum File {
    Held(Text),
    Named(NamedFile),
}

impl File {
    /// The largest possible, for a file that is still to be read.
    pub fn size(&self) -> usize {
        if let Self::Held(text) = self { text.size() } else { usize::MAX }
    }

    pub fn name(&self) -> Option<String> {
        if let Self::Named(file) = self { file.name.clone() } else { None }
    }

    pub fn read_whole(self, py: Python<'_>) -> PyResult<Text> {
        match self {
            Self::Held(text) => Ok(text),
            Self::Named(file) => Ok(Text::Read { content: file.read_within(py, usize::MAX)?, name: file.name }),
        }
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Bytes(bytes) => bytes,
            Self::Str(text) => text.as_bytes(),
            Self::Written(text) => text.as_bytes(),
            Self::Read { content, .. } => content,
        }
    }
}

pub fn is_bytes(value: &Object<'_>) -> bool {
    value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>() || value.is_instance_of::<PyMemoryView>()
}

pub fn is_array(value: &Object<'_>) -> bool {
    value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()
}

/// `None` unless the value is text or bytes.
pub fn unparsed(value: &Object<'_>) -> PyResult<Option<Text>> {
    Ok(Some(if let Ok(text) = value.cast::<PyString>() {
        match PyBackedStr::try_from(text.clone()) {
            Ok(text) => Text::Str(text),
            Err(_) => Text::Written(text_from_utf16(&writer::utf16(text)?)),
        }
    } else if value.is_instance_of::<PyMemoryView>() {
        Text::Bytes(value.call_method0("tobytes")?.extract()?)
    } else if is_bytes(value) {
        Text::Bytes(value.extract()?)
    } else {
        return Ok(None);
    }))
}

fn text(value: &Object<'_>, max_bytes: usize, max_depth: usize, numbers: Numbers) -> PyResult<Text> {
    if let Some(text) = unparsed(value)? {
        return Ok(text);
    }
    match NamedFile::of(value)? {
        Some(file) => Ok(Text::Read { content: file.read_within(value.py(), max_bytes)?, name: file.name }),
        None => writer::write(value, max_bytes, max_depth, numbers).map(Text::Written),
    }
}

/// One item, whose every number the core judges.
pub fn record(value: &Object<'_>, limits: &Limits) -> PyResult<Text> {
    text(value, limits.max_record_bytes, limits.max_depth, Numbers::Any)
}

pub fn export(value: &Object<'_>, limits: &Limits) -> PyResult<Text> {
    text(value, limits.max_export_bytes, limits.max_depth, Numbers::Any)
}

/// JSON to canonicalize, where the core would round a number without a word.
pub fn document(value: &Object<'_>, limits: &Limits) -> PyResult<Text> {
    text(value, limits.max_export_bytes, limits.max_depth, Numbers::Exact)
}

/// Reads the whole files of one call. Their parsed objects share one allowance, since all are written before any is
/// read.
pub struct Files<'a> {
    limits: &'a Limits,
    written: usize,
    next_pause: usize,
}

impl<'a> Files<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, written: 0, next_pause: BYTES_BETWEEN_PAUSES }
    }

    pub fn all(mut self, files: &Object<'_>, name: &str) -> PyResult<Vec<File>> {
        each(files, name)?.map(|file| self.one(&file?)).collect()
    }

    /// The limits on a record hold for each element of a parsed list, as they do in a file.
    pub fn one(&mut self, file: &Object<'_>) -> PyResult<File> {
        if let Some(text) = unparsed(file)? {
            return Ok(File::Held(text));
        }
        if let Some(named) = NamedFile::of(file)? {
            return Ok(File::Named(named));
        }
        if !is_array(file) {
            return Ok(File::Held(Text::Written(self.item(file)?)));
        }
        let mut array = String::from("[");
        for (index, item) in file.try_iter()?.enumerate() {
            array += if index == 0 { "" } else { "," };
            array += &self.item(&item?)?;
        }
        Ok(File::Held(Text::Written(array + "]")))
    }

    fn item(&mut self, item: &Object<'_>) -> PyResult<String> {
        if self.written >= self.next_pause {
            pause(item.py())?;
            self.next_pause = self.written + BYTES_BETWEEN_PAUSES;
        }
        let text = writer::write(item, self.limits.max_record_bytes, self.limits.max_depth, Numbers::Any)?;
        self.written += text.len();
        require_parsed_total(self.written, self.limits.max_export_bytes).or_raise(item.py())?;
        Ok(text)
    }
}

/// Iterates a list of items. One item in its place would be taken apart into characters or keys.
pub fn each<'py>(items: &Object<'py>, name: &str) -> PyResult<Bound<'py, PyIterator>> {
    let is_path = items.get_type().hasattr("__fspath__")?;
    if is_path || items.is_instance_of::<PyString>() || is_bytes(items) || items.cast::<PyMapping>().is_ok() {
        return Err(wrong_type(name, "a list (put a single one in brackets)", items));
    }
    items.try_iter()
}

/// The members of a mapping whose keys are strings.
pub fn members<'py>(mapping: &Object<'py>, name: &str) -> PyResult<Vec<(String, Object<'py>)>> {
    let mapping = mapping.cast::<PyMapping>().map_err(|_| wrong_type(name, "a mapping", mapping))?;
    let member = |pair: Object<'py>| {
        let (key, value): (Object<'py>, Object<'py>) = pair.extract()?;
        Ok((string(&key, &format!("a key of {name}"))?, value))
    };
    mapping.items()?.iter().map(member).collect()
}

pub fn string(value: &Object<'_>, name: &str) -> PyResult<String> {
    Ok(value.cast::<PyString>().map_err(|_| wrong_type(name, "a str", value))?.to_str()?.to_owned())
}

pub fn wrong_type(name: &str, wanted: &str, value: &Object<'_>) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {wanted}, not {}", type_name(value)))
}

pub fn type_name(value: &Object<'_>) -> String {
    value.get_type().name().map(|name| name.to_string()).unwrap_or_default()
}
