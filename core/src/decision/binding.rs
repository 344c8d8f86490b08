//! Bound signals, which must be the same as a part of the request.

use crate::decision::budget::CannotTell;
use crate::decision::datum::{Datum, plain_name};
use crate::json::string::array_index;
use crate::json::value::Value;

/// A path into an array finds a function under each of these.
const ARRAY_METHODS: &str = "at concat copyWithin entries every fill filter find findIndex findLast findLastIndex flat \
    flatMap forEach includes indexOf join keys lastIndexOf map pop push reduce reduceRight reverse shift slice some \
    sort splice toReversed toSorted toSpliced unshift values with";

#[derive(Debug)]
pub(super) struct BoundSignal {
    pub(super) signal: String,
    path: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binding {
    Holds,
    /// Both sides are null, and a number that overflows is signed as null.
    MayHold,
    Broken,
}

impl BoundSignal {
    pub(super) fn new(signal: &str, dotted_path: &str) -> Result<Self, CannotTell> {
        Ok(Self {
            signal: plain_name(signal)?,
            path: dotted_path.split('.').map(plain_name).collect::<Result<_, _>>()?,
        })
    }

    pub(super) fn check(&self, signals: Value<'_>, request: Option<Value<'_>>) -> Result<Binding, CannotTell> {
        Ok(match (signals.get_any(&self.signal).map(Datum::flat), self.find_in(request)?) {
            (Some(Datum::Null), Some(Datum::Null)) => Binding::MayHold,
            (Some(declared), Some(requested)) if declared.is_same(&requested) => Binding::Holds,
            (None, None) => Binding::Holds,
            _ => Binding::Broken,
        })
    }

    fn find_in(&self, request: Option<Value<'_>>) -> Result<Option<Datum>, CannotTell> {
        let is_visible = self.path.first().is_some_and(|first| first == "target" || first == "parameters");
        let mut found = request.filter(|request| is_visible && request.is_object());
        for (steps, name) in (1..).zip(&self.path) {
            let Some(value) = found else { break };
            found = if !value.is_array() {
                value.get_any(name)
            } else if name == "length" {
                return Ok((steps == self.path.len()).then(|| Datum::Number(value.elements().len() as f64)));
            } else if ARRAY_METHODS.split(' ').any(|method| method == name) {
                return Err("a bound signal's path names a method of JavaScript's arrays");
            } else {
                array_index(name).and_then(|index| value.elements().nth(index as usize))
            };
        }
        Ok(found.map(Datum::flat))
    }
}
