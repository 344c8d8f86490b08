//! A signal or an operand, as JavaScript sees it.

use crate::decision::budget::CannotTell;
use crate::json::value::Value;

/// Every JavaScript object has these, so they are never missing, and are no JSON.
const INHERITED: [&str; 12] = [
    "__proto__",
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "toString",
    "valueOf",
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
];

#[derive(Debug, Clone)]
pub(super) enum Datum {
    Null,
    Boolean(bool),
    Number(f64),
    /// In UTF-16 units.
    Text(Vec<u16>),
    List(Vec<Datum>),
    /// An object, or an array inside an array. No operator sees more of it than its size.
    Opaque(usize),
}

impl Datum {
    pub(super) fn of(value: Value<'_>) -> Self {
        if value.is_array() { Self::List(value.elements().map(Self::flat).collect()) } else { Self::flat(value) }
    }

    /// Enough of a value for [`Datum::is_same`].
    pub(super) fn flat(value: Value<'_>) -> Self {
        let scalar = (value.as_utf16().map(Self::Text))
            .or_else(|| value.as_bool().map(Self::Boolean))
            .or_else(|| value.as_f64().map(Self::Number));
        let is_container = value.is_object() || value.is_array();
        scalar.unwrap_or(if is_container { Self::Opaque(value.members().len()) } else { Self::Null })
    }

    /// JavaScript's `===` on parsed JSON, where an array or object equals nothing.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Boolean(one), Self::Boolean(other)) => one == other,
            (Self::Number(one), Self::Number(other)) => one == other,
            (Self::Text(one), Self::Text(other)) => one == other,
            _ => false,
        }
    }

    pub(super) fn size(&self) -> usize {
        match self {
            Self::Text(units) => units.len(),
            Self::List(elements) => elements.len(),
            Self::Opaque(size) => *size,
            Self::Null | Self::Boolean(_) | Self::Number(_) => 0,
        }
    }

    pub(super) fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Boolean(_) => "boolean",
            Self::Number(_) => "number",
            Self::Text(_) => "string",
            Self::List(_) => "array",
            Self::Opaque(_) => "object",
        }
    }

    /// A list's elements, or any other value by itself.
    pub(super) fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::List(elements) => elements,
            other => std::slice::from_mut(other),
        }
    }
}

/// A member's name from a policy, if looking it up in JSON gives what it gives in JavaScript.
pub(super) fn plain_name(name: &str) -> Result<String, CannotTell> {
    if INHERITED.contains(&name) {
        return Err("the policy reads a name that every JavaScript object inherits, such as `constructor`");
    }
    // It may stand for any lone surrogate.
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err("the policy reads a name that is not whole Unicode text");
    }
    Ok(name.to_owned())
}
