//! Parsed objects back to JSON text. `json.dumps` would recurse, turn keys into strings and know no size limit.

use std::collections::HashSet;
use std::fmt::Write;

use counterfoil::binding::{signed_value, write_string, write_utf16_string};
use counterfoil::{Code, Error};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyIterator, PyList, PyMapping, PyString};

use crate::arguments::{is_array, type_name};
use crate::bridge::{BYTES_BETWEEN_PAUSES, Object, pause, raise};

/// Stands for every number beyond a double's range, to which the core gives one answer.
const OUT_OF_RANGE: &str = "1e999";
/// Marks where writing stopped. It is not JSON, so a part can never pass for the whole.
const CUT: &str = "#";
/// A cycle shows as depth, so shallow values need no search for one.
const FIRST_CYCLE_SEARCH: usize = 32;
const MAX_STEPS_SHOWN: usize = 16;

/// What to do with a number that JavaScript would change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    /// Write it, for the core to report.
    Any,
    /// Raise.
    Exact,
}

/// The JSON of a value. Past a limit it is cut short, and still past that limit, so the core refuses it as usual.
pub fn write(value: &Object<'_>, max_bytes: usize, max_depth: usize, numbers: Numbers) -> PyResult<String> {
    let mut writer = Writer { out: String::with_capacity(8 << 10), open: Vec::with_capacity(16), max_bytes, numbers };
    let mut next_cycle_search = FIRST_CYCLE_SEARCH;
    let (py, mut next_pause) = (value.py(), BYTES_BETWEEN_PAUSES);
    let mut next = Some(value.clone());
    while let Some(value) = next {
        writer.value(value)?;
        if writer.out.len() > max_bytes || writer.open.len() > max_depth {
            return writer.cut();
        }
        if writer.open.len() == next_cycle_search {
            writer.refuse_cycle()?;
            next_cycle_search *= 2;
        }
        if writer.out.len() >= next_pause {
            pause(py)?;
            next_pause = writer.out.len() + BYTES_BETWEEN_PAUSES;
        }
        next = writer.advance()?;
    }
    // A caller may hold many of these at once.
    writer.out.shrink_to_fit();
    Ok(writer.out)
}

/// The code units of a string that has lone surrogates, and so no UTF-8.
pub fn utf16(text: &Bound<'_, PyString>) -> PyResult<Vec<u16>> {
    let encoded = text.py().get_type::<PyString>().call_method1("encode", (text, "utf-16-le", "surrogatepass"))?;
    Ok(encoded.cast::<PyBytes>()?.as_bytes().as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit)).collect())
}

enum Children<'py> {
    /// With its size at the start.
    Dict(<Bound<'py, PyDict> as IntoIterator>::IntoIter, Bound<'py, PyDict>, usize),
    List(<Bound<'py, PyList> as IntoIterator>::IntoIter),
    /// Other containers may override iteration, and what they show their user is what must be verified.
    Items(Bound<'py, PyIterator>),
    Elements(Bound<'py, PyIterator>),
}

impl Children<'_> {
    fn brackets(&self) -> (char, char) {
        if matches!(self, Self::Dict(..) | Self::Items(_)) { ('{', '}') } else { ('[', ']') }
    }
}

/// A container that is being written.
struct Open<'py> {
    container: Object<'py>,
    children: Children<'py>,
    taken: usize,
    key: Option<Bound<'py, PyString>>,
}

impl<'py> Open<'py> {
    /// The next child, with its key in an object.
    fn next(&mut self) -> PyResult<Option<(Option<Object<'py>>, Object<'py>)>> {
        let keyed = |(key, value)| (Some(key), value);
        Ok(match &mut self.children {
            // pyo3 panics on a dict that changes under it.
            Children::Dict(_, dict, size) if dict.len() != *size => {
                return Err(PyRuntimeError::new_err("a dict changed size while it was being read"));
            }
            Children::Dict(_, _, size) if self.taken == *size => None,
            Children::Dict(members, ..) => members.next().map(keyed),
            Children::List(elements) => elements.next().map(|element| (None, element)),
            Children::Items(items) => items.next().map(|item| item?.extract()).transpose()?.map(keyed),
            Children::Elements(elements) => elements.next().transpose()?.map(|element| (None, element)),
        })
    }
}

struct Writer<'py> {
    out: String,
    open: Vec<Open<'py>>,
    max_bytes: usize,
    numbers: Numbers,
}

impl<'py> Writer<'py> {
    /// Writes a scalar, or opens a container.
    fn value(&mut self, value: Object<'py>) -> PyResult<()> {
        if let Ok(text) = value.cast_exact::<PyString>() {
            self.string(text)?;
        } else if let Ok(dict) = value.cast_exact::<PyDict>() {
            self.begin(Children::Dict(dict.iter(), dict.clone(), dict.len()), value);
        } else if let Ok(list) = value.cast_exact::<PyList>() {
            self.begin(Children::List(list.iter()), value);
        } else if value.is_none() {
            self.out += "null";
        } else if let Ok(flag) = value.cast_exact::<PyBool>() {
            self.out += if flag.is_true() { "true" } else { "false" };
        } else if value.is_instance_of::<PyInt>() {
            self.integer(&value)?;
        } else if let Ok(number) = value.cast::<PyFloat>() {
            self.float(value.py(), number.value())?;
        } else {
            self.uncommon(value)?;
        }
        Ok(())
    }

    fn uncommon(&mut self, value: Object<'py>) -> PyResult<()> {
        let py = value.py();
        if let Ok(text) = value.cast::<PyString>() {
            self.string(text)?;
        } else if is_array(&value) {
            self.begin(Children::Elements(value.try_iter()?), value);
        } else if value.cast::<PyMapping>().is_ok() {
            self.begin(Children::Items(value.call_method0("items")?.try_iter()?), value);
        } else {
            let helpers = py.import("counterfoil._foreign")?;
            if let Some(digits) = helpers.call_method1("decimal_text", (&value,))?.extract::<Option<String>>()? {
                return self.number(py, &digits.replace("Infinity", OUT_OF_RANGE));
            }
            if helpers.call_method1("is_naive_time", (&value,))?.is_truthy()? {
                return Err(PyTypeError::new_err(format!(
                    "the datetime at {:?} has no time zone, so the signed time is unknown. Read the column as \
                     timestamptz, or set tzinfo.",
                    pointer(&self.open)
                )));
            }
            if let Ok(text) = helpers.call_method1("column_text", (&value,))?.cast_into::<PyString>() {
                return self.string(&text);
            }
            match helpers.call_method1("object_json", (&value,))?.cast_into::<PyDict>() {
                Ok(json) => self.begin(Children::Dict(json.iter(), json.clone(), json.len()), value),
                Err(_) => return Err(not_json(&format!("a value of type {}", type_name(&value)), &self.open)),
            }
        }
        Ok(())
    }

    fn begin(&mut self, children: Children<'py>, container: Object<'py>) {
        self.out.push(children.brackets().0);
        self.open.push(Open { container, children, taken: 0, key: None });
    }

    /// Closes finished containers, and writes what stands before the next value.
    fn advance(&mut self) -> PyResult<Option<Object<'py>>> {
        while let Some(open) = self.open.last_mut() {
            let Some((key, value)) = open.next()? else {
                self.out.push(open.children.brackets().1);
                self.open.pop();
                continue;
            };
            if open.taken > 0 {
                self.out.push(',');
            }
            open.taken += 1;
            match key.map(|key| key.cast_into::<PyString>()) {
                None => {}
                Some(Ok(key)) => {
                    string(&mut self.out, &key, self.max_bytes)?;
                    self.out.push(':');
                    open.key = Some(key);
                }
                Some(Err(refused)) => {
                    self.open.pop();
                    return Err(not_json(&format!("a key of type {}", type_name(&refused.into_inner())), &self.open));
                }
            }
            return Ok(Some(value));
        }
        Ok(None)
    }

    fn string(&mut self, text: &Bound<'py, PyString>) -> PyResult<()> {
        string(&mut self.out, text, self.max_bytes)
    }

    fn integer(&mut self, value: &Object<'py>) -> PyResult<()> {
        if let Ok(small) = value.extract::<i64>()
            && small.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS
        {
            // Writing to a String cannot fail.
            let _ = write!(self.out, "{small}");
            return Ok(());
        }
        // Through `int` itself, whatever a subclass overrides. Python refuses to print a very long one.
        let int = value.py().get_type::<PyInt>();
        if int.call_method1("bit_length", (value,))?.gt(f64::MAX_EXP)? {
            return self.number(value.py(), OUT_OF_RANGE);
        }
        self.number(value.py(), int.call_method1("__repr__", (value,))?.extract()?)
    }

    fn float(&mut self, py: Python<'py>, number: f64) -> PyResult<()> {
        if !number.is_finite() {
            return self.number(py, if number.is_nan() { "NaN" } else { OUT_OF_RANGE });
        }
        // Rust's own shortest digits break ties another way, which the core would call ambiguous.
        self.out += ryu_js::Buffer::new().format_finite(number);
        Ok(())
    }

    /// Writes a number that the signer may be unable to write.
    fn number(&mut self, py: Python<'py>, literal: &str) -> PyResult<()> {
        if self.numbers == Numbers::Exact && signed_value(literal, "", "").is_none() {
            let cause = if literal.contains("NaN") { Code::MalformedJson } else { Code::AmbiguousNumber };
            let message = format!("JavaScript would change the number at {:?}. Pass it as a str.", pointer(&self.open));
            return Err(raise(py, &Error::InvalidJson { cause, message }));
        }
        self.out += literal;
        Ok(())
    }

    fn refuse_cycle(&self) -> PyResult<()> {
        let mut seen = HashSet::new();
        match self.open.iter().position(|open| !seen.insert(open.container.as_ptr())) {
            Some(depth) => Err(not_json("a cycle", &self.open[..depth])),
            None => Ok(()),
        }
    }

    /// Balances the brackets, so that the next item of a file is still found.
    fn cut(mut self) -> PyResult<String> {
        self.refuse_cycle()?;
        self.out += CUT;
        self.out.extend(self.open.iter().rev().map(|open| open.children.brackets().1));
        Ok(self.out)
    }
}

/// Of a long string, only enough is written to pass the limit.
fn string(out: &mut String, text: &Bound<'_, PyString>, max_bytes: usize) -> PyResult<()> {
    match text.to_str() {
        Ok(text) if text.len() <= max_bytes => write_string(out, text),
        Ok(text) => write_string(out, &text[..text.ceil_char_boundary(max_bytes)]),
        Err(_) => {
            let units = utf16(text)?;
            write_utf16_string(out, &units[..units.len().min(max_bytes)]);
        }
    }
    Ok(())
}

fn not_json(what: &str, path: &[Open<'_>]) -> PyErr {
    PyTypeError::new_err(format!("JSON cannot hold {what} (at {:?})", pointer(path)))
}

fn pointer(path: &[Open<'_>]) -> String {
    let step = |open: &Open<'_>| match &open.key {
        Some(key) => format!("/{}", key.to_string_lossy().replace('~', "~0").replace('/', "~1")),
        None => format!("/{}", open.taken.saturating_sub(1)),
    };
    let shown: String = path.iter().take(MAX_STEPS_SHOWN).map(step).collect();
    if path.len() > MAX_STEPS_SHOWN { shown + "/..." } else { shown }
}
